"""The drag method's tasks. They import the kernels only when a worker calls them.

Work is counted in cells examined, so a task does the same on any machine.
"""

from dataclasses import dataclass, replace

import numpy as np

from symfold.boards.drag.techniques import SWEEPS
from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape

WORK_PER_SECOND = 25_000_000
TASK_WORK = 20_000_000

# At heat h, a cycle that loses one point is kept with probability exp(-1/h).
HOT, WARM, COLD = 0.85, 0.6, 0.25
_WALK_WORK_PER_ORDER = 100_000
_LONGER = 3  # each round's walk is this many times the last one's
_STARTS = 100
BATCH_WALK = "walk"


@dataclass(frozen=True)
class Starts:
    """Patch many patterns, and return the best."""

    shape: Shape
    seed: int
    effort = TASK_WORK / WORK_PER_SECOND

    def __call__(self) -> list[Board]:
        from symfold.boards.drag.starts import starting_boards

        tries = min(_STARTS, 300_000 // self.shape.size)
        return starting_boards(self.shape, np.random.default_rng(self.seed), tries)[:20]


@dataclass(frozen=True)
class Batch:
    """Try one technique on some boards of one score."""

    boards: tuple[Board, ...]
    technique: str  # a key of SWEEPS, or BATCH_WALK
    equals: int  # new boards of the same score to keep from each
    seed: int

    @property
    def effort(self) -> float:
        return len(self.boards) * batch_work(self.boards[0].shape, self.technique) / WORK_PER_SECOND

    def __call__(self) -> list[Board]:
        from symfold.boards.drag.improve import swept, walked

        rng, found = np.random.default_rng(self.seed), []
        for board in self.boards:
            if self.technique == BATCH_WALK:
                _, best = walked(board, _walk_work(board.shape), WARM, COLD, rng)
                found += [best] * (self.equals > 0 or best.raw > board.raw)
            else:
                found += swept(board, SWEEPS[self.technique], self.equals, rng)
        return list(dict.fromkeys(found))


@dataclass(frozen=True)
class Windows:
    """Walk in small windows of one of the best boards."""

    board: Board
    seed: int
    effort = TASK_WORK / WORK_PER_SECOND

    def __call__(self) -> list[Board]:
        from symfold.boards.drag.improve import windowed

        return [windowed(self.board, TASK_WORK, HOT, COLD, np.random.default_rng(self.seed))]


@dataclass(frozen=True)
class Runner:
    """A board on its way through the race. A long walk is cut into legs of a task each."""

    round: int = 0
    leg: int = 0
    board: Board | None = None  # where the walk stands; None before a starting board is made
    best: Board | None = None

    def legs(self, shape: Shape) -> int:
        return max(1, round(self._whole_work(shape) / TASK_WORK))

    def work(self, shape: Shape) -> int:
        """The work of one leg."""
        return self._whole_work(shape) // self.legs(shape)

    def _whole_work(self, shape: Shape) -> int:
        return int(_walk_work(shape) * _LONGER**self.round)


@dataclass(frozen=True)
class Legs:
    """Take each runner one leg further."""

    shape: Shape
    runners: tuple[Runner, ...]
    seed: int

    @property
    def effort(self) -> float:
        return sum(runner.work(self.shape) for runner in self.runners) / WORK_PER_SECOND

    def __call__(self) -> list[Runner]:
        rng = np.random.default_rng(self.seed)
        return [self._advanced(runner, rng) for runner in self.runners]

    def _advanced(self, runner: Runner, rng: np.random.Generator) -> Runner:
        from symfold.boards.drag.improve import walked
        from symfold.boards.drag.starts import starting_boards

        board = runner.board or starting_boards(self.shape, rng, 1)[0]
        step = (HOT - COLD) / runner.legs(self.shape)
        hot = HOT - step * runner.leg
        last, best = walked(board, runner.work(self.shape), hot, hot - step, rng)
        if runner.best and runner.best.raw > best.raw:
            best = runner.best
        return replace(runner, leg=runner.leg + 1, board=last, best=best)


def batch_work(shape: Shape, technique: str) -> int:
    """An estimate of the work on one board of a batch."""
    if technique == BATCH_WALK:
        return _walk_work(shape)
    roots = shape.size // 7 if technique == "plain" else 12 * shape.height
    return 100_000 + 150 * shape.size + 2_000 * roots


def _walk_work(shape: Shape) -> int:
    """The shortest walk. Nearly all penalties lie on the border, so it grows with the order."""
    return _WALK_WORK_PER_ORDER * shape.height
