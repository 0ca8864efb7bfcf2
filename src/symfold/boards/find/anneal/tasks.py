"""The tasks of annealing. Work is counted in visits to a cell or to one of its neighbours."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints
from symfold.boards.model.patterns import first_board, repaired
from symfold.boards.model.penalty import penalty_edges
from symfold.boards.model.shape import Shape

if TYPE_CHECKING:
    from symfold.boards.find.anneal.state import AnnealState

WORK_PER_SECOND = 40_000_000
WINDOW_SETUP_WORK = 20_000
SMALLEST_WINDOW = 24
WINDOW_STEP = 100
FEWEST_SWEEPS = 200
SWEEPS_STEP = 800


def sweep_work(shape: Shape) -> int:
    return shape.size + 2 * len(shape.edges)


class Cooled(NamedTuple):
    values: Ints  # where the next stretch starts; they may have errors
    board: Board | None  # the best valid board met; the last stretch always has one


@dataclass(frozen=True)
class Cool:
    """One stretch of a cooling of the whole board, which takes `total` sweeps from melt to cold."""

    shape: Shape
    values: Ints
    unit: float
    done: int
    sweeps: int
    total: int
    seed: int

    @property
    def effort(self) -> float:
        return self.sweeps * sweep_work(self.shape) / WORK_PER_SECOND

    @property
    def is_last(self) -> bool:
        return self.done + self.sweeps == self.total

    def __call__(self) -> Cooled:
        from symfold.boards.find.anneal.state import ANY_GAIN, AnnealState, schedule

        shape = self.shape
        end = self.done + self.sweeps
        state = AnnealState(shape, self.values, self.unit, np.random.default_rng(self.seed))
        plan = schedule(shape, self.unit, self.sweeps, self.done / self.total, end / self.total)
        if not self.is_last or self.sweeps < plan.overtime:  # a huge board: keep the task short
            plan = plan._replace(overtime=min(plan.overtime, self.sweeps))
        best = state.cool(np.arange(shape.size), shape.size, plan, ANY_GAIN)
        if best is None and self.is_last:
            best = state.values
        return Cooled(state.values, None if best is None else repaired(shape, best))


class Gain(NamedTuple):
    """New values for a window, which raised the score of the board that they were found on."""

    cells: Ints
    values: Ints


class Reheated(NamedTuple):
    board: Board
    gains: list[Gain]


@dataclass(frozen=True)
class Reheat:
    """Melt and cool windows of a valid board, keeping each that ends valid and no worse.

    `gains` were found by other tasks, perhaps on other boards, and are grafted on where they fit.
    A higher `patience` means wider windows and slower cooling.
    """

    board: Board
    gains: tuple[Gain, ...]
    unit: float
    patience: int
    work: int
    seed: int

    @property
    def effort(self) -> float:
        return self.work / WORK_PER_SECOND

    def __call__(self) -> Reheated:
        from symfold.boards.find.anneal.state import AnnealState, schedule

        shape = self.board.shape
        rng = np.random.default_rng(self.seed)
        state = AnnealState(shape, self.board.values, self.unit, rng)
        for gain in self.gains:
            _graft(state, gain)
        centres = _centres(state.board())
        gains = []
        spent = 0
        while spent < self.work:
            size = _between(rng, SMALLEST_WINDOW, WINDOW_STEP * (1 + self.patience))
            cells, movable = _window(shape, int(rng.choice(centres)), size, rng)
            per_sweep = len(cells) + int(shape.degrees[cells].sum())
            sweeps = _between(rng, FEWEST_SWEEPS, SWEEPS_STEP << self.patience)
            sweeps = min(sweeps, self.work // per_sweep + 1)
            window = cells[:movable]
            before = state.values[cells[:movable]]
            plan = schedule(shape, self.unit, sweeps, start=rng.uniform(0, 0.6))
            after = state.cool(cells, movable, plan._replace(overtime=min(sweeps, 70)), 0)
            state.assign(window, before if after is None else after)
            if after is not None and state.worth(after) > state.worth(before):
                gains.append(Gain(window, after))
            spent += sweeps * per_sweep + shape.size // 8 + WINDOW_SETUP_WORK
        return Reheated(state.board(), gains)


class Regrown(NamedTuple):
    board: Board
    rise: int


@dataclass(frozen=True)
class Regrow:
    """Carry on with a rival to the best board, or begin one from a fresh ideal pattern.

    Windows cannot change the pattern that fills a large grid, and some patterns suit a border
    better than others.
    """

    shape: Shape
    rival: Board | None
    unit: float
    work: int
    seed: int

    @property
    def effort(self) -> float:
        return self.work / WORK_PER_SECOND

    def __call__(self) -> Regrown:
        start = self.rival or first_board(self.shape, np.random.default_rng(self.seed))
        board = Reheat(start, (), self.unit, int(bool(self.rival)), self.work, self.seed)().board
        return Regrown(board, board.score - start.score)


def _graft(state: AnnealState, gain: Gain) -> None:
    before = state.values[gain.cells]
    if state.worth(gain.values) > state.worth(before) and state.assign(*gain):
        state.assign(gain.cells, before)


def _centres(board: Board) -> Ints:
    """Where a window may gain: at a defect, or with weights anywhere."""
    defects = penalty_edges(board).ravel()
    return defects if defects.size and not board.shape.weights else np.arange(board.shape.size)


def _between(rng: np.random.Generator, low: int, high: int) -> int:
    """A number drawn evenly on a logarithmic scale."""
    return int(low * (high / low) ** rng.random())


def _window(shape: Shape, centre: int, size: int, rng: np.random.Generator) -> tuple[Ints, int]:
    """Up to `size` cells nearest the centre, followed by their neighbours; and the first count."""
    starts, neighbours = shape.adjacency
    cells = [centre]
    met = {centre}
    movable = 0
    while movable < min(size, len(cells)):
        around = neighbours[starts[cells[movable]] : starts[cells[movable] + 1]].tolist()
        fresh = [other for other in around if other not in met]
        rng.shuffle(fresh)
        met.update(fresh)
        cells += fresh
        movable += 1
    return np.array(cells), movable
