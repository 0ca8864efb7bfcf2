"""Many cycles on one board: a technique from every root, a walk, or walks in small windows."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from symfold.boards.drag import stages
from symfold.boards.drag.grid import Found, Grid, Morph
from symfold.boards.drag.layout import BACKWARD, CHAIN, FORWARD
from symfold.boards.drag.techniques import PLAIN, WALK, Reduction, Technique
from symfold.boards.model import lattice
from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid
from symfold.text.errors import InputError

_TRIES_FOR_EQUAL = 3
_MAX_BOARD_WORK = 10_000_000  # keeps a task short on the largest boards
_REDUCTION_WORK = 3_000  # what a reduction in Python is taken to cost
_WINDOW_RADII = (3, 4, 6, 8, 10)
_WINDOW_WORK = 20_000  # per step of radius


class Walked(NamedTuple):
    last: Board  # where the walk ended
    best: Board  # the stored form of the best that it met
    cycles: int


class Processor:
    """Runs one technique on boards, one after another."""

    def __init__(self, first: Board, technique: Technique | Reduction, seed: int) -> None:
        self._technique = technique
        self._rng = np.random.default_rng(seed)
        settings = technique if isinstance(technique, Technique) else PLAIN
        self._grid = Grid(first, settings, _seed(self._rng))
        self._reductions = 0

    @property
    def cycles(self) -> int:
        return self._grid.cycles

    @property
    def work(self) -> int:
        return self._grid.work + _REDUCTION_WORK * self._reductions

    def process(self, board: Board, keeps_equal: bool) -> list[Board]:
        """The stored forms of the first better board, and if asked of one new equal board.

        With no more than that from one source, a batch does not fill up with one board's kin.
        """
        grid = self._grid
        grid.begin(board)
        original = grid.morph()
        grid.stir()
        source = grid.found
        results = [source]
        last_work = self.work + _MAX_BOARD_WORK
        for _ in self._cycles(board):
            if grid.score >= source.score and grid.has_changed:
                results.append(grid.found)
            grid.undo(source.score)
            if results[-1].score > source.score or self.work > last_work:
                break
        forms = []
        if results[-1].score > board.raw:
            forms.append(self._stored_form(results[-1]))
        if keeps_equal:
            equal = [found for found in results if found.score == board.raw]
            forms += self._most_unlike(board, original, equal)
        return [form.board(board.shape) for form in forms]

    def _cycles(self, board: Board) -> Iterator[None]:
        """Leaves the result of one cycle after another on the grid, for the caller to undo."""
        grid = self._grid
        technique = self._technique
        if isinstance(technique, Technique) and technique.clear is None:
            for root in self._roots(technique):
                for first in (FORWARD, BACKWARD):
                    grid.cycle(root, first)
                    yield
            return
        for hollow in self._reduced_boards(board):
            self._reductions += 1
            for first in (FORWARD, BACKWARD):
                grid.change_to(hollow.values)
                grid.settle(first)
                yield

    def _reduced_boards(self, board: Board) -> Iterator[Board]:
        technique = self._technique
        if not isinstance(technique, Technique):
            yield from _checked(technique, board)
            return
        board = self._grid.board
        for root in self._roots(technique):
            seed = _seed(self._rng)
            mixed = stages.shuffled(board, root, technique, seed) if technique.shuffles else board
            yield stages.reduced_or_refilled(mixed, root, technique, seed)

    def _roots(self, technique: Technique) -> list[int]:
        roots: list[int] = self._rng.permutation(self._grid.roots()).tolist()
        return roots[: technique.max_roots]

    def _most_unlike(self, board: Board, original: Morph, equal: list[Found]) -> list[Morph]:
        """The stored form of the result that differs most from the board, yet is no mere morph."""
        values = np.minimum(board.values, CHAIN)
        equal.sort(key=lambda found: -np.count_nonzero(found.values != values))
        for found in equal[:_TRIES_FOR_EQUAL]:
            form = self._stored_form(found)
            if form != original:
                return [form]
        return []

    def _stored_form(self, found: Found) -> Morph:
        self._grid.load(found)
        self._grid.join()
        return min(self._grid.morphs())


def _checked(reduction: Reduction, board: Board) -> Iterator[Board]:
    """What a caller's function makes of the board. The kernels rely on valid boards."""
    name = getattr(reduction, "__name__", "a technique")
    made = reduction(board)
    if isinstance(made, Board):
        made = [made]
    if not isinstance(made, Iterable):
        raise InputError(f"{name} must return or yield boards, not {type(made).__name__}")
    for hollow in made:
        if not isinstance(hollow, Board) or hollow.shape != board.shape:
            raise InputError(f"{name} must make boards of {board.shape.title}, not {hollow!r}")
        if not is_valid(hollow):
            remedy = "`drag.reduced(board, cells)` also lowers what depends on the cells"
            raise InputError(f"{name} made an invalid board; {remedy}")
        yield hollow


def walked(board: Board, work: int, hot: float, cold: float, rng: np.random.Generator) -> Walked:
    grid = Grid(board, WALK, _seed(rng))
    best = grid.walk(np.arange(board.shape.size), work, hot, cold)
    last = grid.board
    grid.load(best)
    return Walked(last, grid.stored_form(), grid.cycles)


def windowed(board: Board, work: int, hot: float, cold: float, rng: np.random.Generator) -> Walked:
    """Walk around one wasted edge at a time, so that a gain here is not lost to heat elsewhere."""
    grid = Grid(board, WALK, _seed(rng))
    places = board.shape.places
    while work > 0 and (wasteful := grid.wasteful()).size:
        radius = int(rng.choice(_WINDOW_RADII))
        window = lattice.hex_distance(places - places[rng.choice(wasteful)]) <= radius
        share = min(work, radius * _WINDOW_WORK)
        grid.load(grid.walk(np.flatnonzero(window), share, hot, cold))
        work -= share
    return Walked(grid.board, grid.stored_form(), grid.cycles)


def _seed(rng: np.random.Generator) -> int:
    return int(rng.integers(2**31))
