"""The tasks of the two searches. They import the kernels only when a worker calls them.

Work is counted in cells examined, so a task does the same on any machine.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from symfold.boards.drag.lattices import LATTICES, NARROW, WIDE, WIDTHS, Widths
from symfold.boards.drag.techniques import Reduction, Technique, drift_of
from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape

WORK_PER_SECOND = 30_000_000
TASK_WORK = 4_000_000

# At heat h, a cycle that loses one point is kept with probability exp(-1/h).
HOT = 0.85  # enough to rearrange the stripes of a whole board
WARM = 0.5  # keeps most of what a board has reached
_WARMER = 0.05  # in each round; a longer walk has the time to win back more
COLD = 0.25
_WALK_WORK_PER_ORDER = 30_000  # nearly all penalties lie near the border
_LONGER = 2  # each round's walk is this many times the last one's
_START_WORK = 100_000
_TRIES_PER_START = 5  # on a large board, the best starting boards also end best
_STORING_WORK = 20_000  # per board, and 40 more for each of its cells


@dataclass(frozen=True)
class Outcome:
    """What a task found, and what that took."""

    boards: Sequence[Board]
    work: int
    cycles: int = 0
    better: int = 0  # of the boards, those that beat the one that they came from
    done: int = 0  # of a batch, the boards that were processed


class _KnownWork(ABC):
    """A task whose work can be told before it runs."""

    @property
    @abstractmethod
    def _work(self) -> int: ...

    @property
    def effort(self) -> float:
        return self._work / WORK_PER_SECOND


@dataclass(frozen=True)
class Starts(_KnownWork):
    """Patch some patterns, and return the best of them."""

    shape: Shape
    count: int
    triangles: bool | None
    seed: int

    @property
    def _work(self) -> int:
        return _TRIES_PER_START * self.count * (_START_WORK + _storing_work(self.shape))

    def __call__(self) -> Outcome:
        from symfold.boards.drag.starts import starting_boards

        rng = np.random.default_rng(self.seed)
        tries = _TRIES_PER_START * self.count
        boards = starting_boards(self.shape, rng, tries, triangles=self.triangles)
        return Outcome(boards[: self.count], self._work)


@dataclass(frozen=True)
class Ready:
    """Hand in starting boards that were made ahead of time."""

    outcome: Outcome
    effort = 0.0

    def __call__(self) -> Outcome:
        return self.outcome


@dataclass(frozen=True)
class Batch:
    """Try one technique on boards of one score, until enough are better or the task is long."""

    boards: tuple[Board, ...]
    tag: str
    technique: Technique | Reduction
    wanted: int  # better boards
    keeps_equal: bool  # whether to keep a new board of the same score from each
    seed: int

    @property
    def effort(self) -> float:
        shape = self.boards[0].shape
        board_work = _storing_work(shape) + (drift_of(self.technique) or 30_000) * shape.height
        return min(len(self.boards) * board_work, TASK_WORK + board_work) / WORK_PER_SECOND

    def __call__(self) -> Outcome:
        from symfold.boards.drag.processor import Processor

        first = self.boards[0]
        processor = Processor(first, self.technique, self.seed)
        found: dict[Board, None] = {}
        done = 0
        better = 0
        work = 0
        while done < len(self.boards) and better < self.wanted and work < TASK_WORK:
            found.update(dict.fromkeys(processor.process(self.boards[done], self.keeps_equal)))
            done += 1
            better = sum(board.raw > first.raw for board in found)
            work = processor.work + (done + len(found)) * _storing_work(first.shape)
        return Outcome(list(found), work, processor.cycles, better, done)


@dataclass(frozen=True)
class Windows:
    """Walk in small windows of one of the best boards."""

    board: Board
    seed: int

    @property
    def effort(self) -> float:
        return TASK_WORK / WORK_PER_SECOND

    def __call__(self) -> Outcome:
        from symfold.boards.drag.walks import windowed

        rng = np.random.default_rng(self.seed)
        widths = WIDTHS[rng.integers(len(WIDTHS))]
        walk = windowed(self.board, TASK_WORK, HOT, COLD, rng, widths)
        return Outcome([walk.best], TASK_WORK, walk.cycles, int(walk.best.raw > self.board.raw))


@dataclass(frozen=True)
class Runner:
    """A board on its way through the race. A long walk is cut into legs of a task each."""

    round: int = 0
    leg: int = 0
    board: Board | None = None  # where the walk stands; None before a starting board is made
    best: Board | None = None
    lattice: int | None = None  # in the first round, the place of its lattice in `LATTICES`
    explores: bool = False  # whether its first walk is wide, and stays warm

    def legs(self, shape: Shape) -> int:
        return max(1, round(self._whole_work(shape) / TASK_WORK))

    def work(self, shape: Shape) -> int:
        """The work of one leg."""
        return self._whole_work(shape) // self.legs(shape)

    def heats(self, shape: Shape) -> tuple[float, float]:
        """The heat at the start of the present leg, and at its end."""
        first = min(WARM + _WARMER * self.round, HOT) if self.round else HOT
        last = WARM if self.explores else COLD
        step = (first - last) / self.legs(shape)
        return first - step * self.leg, first - step * (self.leg + 1)

    def widths(self, rng: np.random.Generator) -> Widths:
        """A short walk does best on a narrow lattice, but the best boards stray further."""
        if self.round:
            choices = WIDTHS[: self.round + 2][-3:]
            return choices[rng.integers(len(choices))]
        return WIDE if self.explores else NARROW

    def _whole_work(self, shape: Shape) -> int:
        return int(_WALK_WORK_PER_ORDER * shape.height * _LONGER**self.round)


@dataclass(frozen=True)
class Legs(_KnownWork):
    """Take each runner one leg further."""

    shape: Shape
    runners: tuple[Runner, ...]
    seed: int

    @property
    def _work(self) -> int:
        return sum(runner.work(self.shape) + _START_WORK for runner in self.runners)

    def __call__(self) -> tuple[list[Runner], Outcome]:
        from symfold.boards.drag.starts import patched_pattern
        from symfold.boards.drag.walks import walked

        rng = np.random.default_rng(self.seed)
        advanced = []
        bests = []
        cycles = 0
        better = 0
        for runner in self.runners:
            board = runner.board
            if board is None:
                pattern = LATTICES[runner.lattice or 0].random_pattern(rng)
                board = patched_pattern(self.shape, pattern, rng, ties=1)
            hot, cold = runner.heats(self.shape)
            walk = walked(board, runner.work(self.shape), hot, cold, rng, runner.widths(rng))
            before = runner.best or board
            best = walk.best if walk.best.raw >= before.raw else before
            advanced.append(replace(runner, leg=runner.leg + 1, board=walk.last, best=best))
            bests.append(best)
            cycles += walk.cycles
            better += best.raw > before.raw
        return advanced, Outcome(bests, self._work, cycles, better)


def _storing_work(shape: Shape) -> int:
    """What it takes to renumber a board's chains, and to verify and store it."""
    return _STORING_WORK + 40 * shape.size
