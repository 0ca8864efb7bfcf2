"""The best periodic patterns of an infinite grid, and boards cut from them.

Mikhail Markeyev built his contest entry from such patterns.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice

import numpy as np

from symfold.boards.model import lattice
from symfold.boards.model.board import Board
from symfold.boards.model.check import verified
from symfold.boards.model.lattice import Ints
from symfold.boards.model.patterns import cosets, repaired
from symfold.boards.model.shape import Shape
from symfold.boards.proofs.census import distinct, optimal_boards, sampled_boards
from symfold.boards.proofs.torus import Torus
from symfold.boards.questions.prove import prove, run_alone
from symfold.boards.questions.solve import StorePath, require_searchable, with_default_time
from symfold.run.budget import Budget, Clock
from symfold.text.errors import InputError
from symfold.text.escape import quoted

TILE_SECONDS = 60
MAX_PERIOD_CELLS = 900
_MAX_CELLS_REPAIRED = 200_000


@dataclass(frozen=True)
class Pattern:
    """One period. On the six-neighbour grid, (r+1, c) and (r+1, c+1) lie below (r, c)."""

    grid: str
    rows: tuple[tuple[int, ...], ...]

    @property
    def mean(self) -> float:
        return float(np.mean(self.rows))

    @property
    def raw(self) -> int:
        return int((np.array(self.rows) - 1).sum())

    @property
    def penalty(self) -> int:
        """The unused edges of the infinite grid, per period."""
        return int(np.size(self.rows)) * len(lattice.STEPS[self.grid]) // 2 - self.raw


@dataclass(frozen=True)
class Tiling:
    """Equally good patterns, no two alike under shifts, rotations and mirrors."""

    patterns: tuple[Pattern, ...]
    score: int  # of one period: its weighted sum if there are weights, else its raw score
    bound: int
    complete: bool  # whether these are all the optimal patterns
    interrupted: bool = False

    @property
    def optimal(self) -> bool:
        return self.score >= self.bound


def tile(
    grid: str,
    period: tuple[int, int],
    *,
    max_value: int | None = None,
    weights: Sequence[int] | None = None,
    listed: int = 100,
    budget: Budget | None = None,
    seed: int = 0,
    workers: int | None = None,
    store: StorePath = None,
    scheduler: str | None = None,
) -> Tiling:
    """Up to `listed` of the best patterns that repeat after `period` rows and columns.

    `grid` is "hex", "triangle", "square" or "king". If the budget (by default 60 s) runs out, the
    result holds the best found.
    """
    if listed < 1:
        raise InputError(f"the number of patterns to list must be 1 or more, not {listed}")
    torus = Torus(_grid(grid), *_period(period), max_value, tuple(weights) if weights else None)
    budget = with_default_time(budget, TILE_SECONDS)
    clock = Clock(budget)
    result = prove(
        torus.shape,
        budget=budget,
        start=_ideal(torus),
        seed=seed,
        workers=workers,
        store=store,
        scheduler=scheduler,
    )
    boards: Sequence[Board] = [verified(torus.canonical(result.board))]
    interrupted, complete = result.interrupted, False
    # Where the patterns are many, a sample fills the list and the full search is spared.
    for listing in (_sample, _all_the_best):
        if interrupted or not result.optimal or clock.expired or len(boards) > listed:
            break
        left = replace(budget, seconds=budget.seconds and max(clock.remaining, 1e-3))
        try:
            found = run_alone(partial(listing, torus, boards, listed + 1, seed), left, scheduler)
        except KeyboardInterrupt:
            found, interrupted = None, True
        boards = found or boards
        complete = bool(found) and listing is _all_the_best and len(boards) <= listed
    rows = (board.values.reshape(period).tolist() for board in boards[:listed])
    patterns = tuple(Pattern(torus.grid, tuple(map(tuple, each))) for each in rows)
    return Tiling(patterns, result.board.score, result.bound, complete, interrupted)


def cut_patterns(
    patterns: Sequence[Pattern], shape: Shape, *, seed: int = 0, seconds: float = math.inf
) -> Board:
    """The best valid board made by laying a pattern over the shape and repairing the border.

    It tries the patterns' shifts, rotations and mirrors: all if they are few, else a sample.
    """
    if not patterns:
        raise InputError("there is no pattern to cut")
    for pattern in patterns:
        require_cuttable(pattern.grid, shape)
    clock = Clock(Budget(max(seconds, 1e-3)))
    layings = _layings(patterns, shape, np.random.default_rng(seed))
    best = repaired(shape, next(layings))
    for values in islice(layings, _MAX_CELLS_REPAIRED // shape.size):
        if clock.expired:
            break
        best = max(best, repaired(shape, values), key=lambda board: board.score)
    return verified(best)


def require_cuttable(grid: str, shape: Shape) -> None:
    if lattice.STEPS.get(shape.kind) != lattice.STEPS[_grid(grid)]:
        raise InputError(f"{shape.name} is not cut from the {_grid(grid)} grid")
    require_searchable(shape)


def _grid(name: str) -> str:
    grid = {"triangle": "hex", "hexagon": "hex"}.get(name.lower(), name.lower())
    if grid not in lattice.STEPS:
        raise InputError(f"{quoted(name)} is not a grid; the grids are {', '.join(lattice.STEPS)}")
    return grid


def _period(period: tuple[int, int]) -> tuple[int, int]:
    height, width = period
    if min(height, width) < 1:
        raise InputError(f"period {height}x{width}: each side must be 1 or more")
    if height * width > MAX_PERIOD_CELLS:
        raise InputError(f"period {height}x{width} is past the limit of {MAX_PERIOD_CELLS} cells")
    return height, width


def _ideal(torus: Torus) -> Board:
    """An ideal pattern, repaired at the seams if it does not have this period."""
    order = max(torus.height, torus.width)
    patch = Shape(torus.grid, order, order)
    return repaired(torus.shape, cosets(patch)[patch.cells_at(torus.places)] + 1)


def _sample(torus: Torus, known: Sequence[Board], most: int, seed: int) -> tuple[Board, ...]:
    sample = sampled_boards(torus.shape, known[0].score, 2 * most, seed)
    return distinct(chain(known, sample), torus.canonical, most)


def _all_the_best(torus: Torus, known: Sequence[Board], most: int, seed: int) -> tuple[Board, ...]:
    boards = optimal_boards(torus.shape, known[0].score)
    return distinct(chain(known, boards), torus.canonical, most)


def _layings(patterns: Sequence[Pattern], shape: Shape, rng: np.random.Generator) -> Iterator[Ints]:
    """The values that each placing of each pattern puts on the shape, in random order."""
    turned = [shape.places @ matrix for matrix in lattice.point_group(shape.kind)]
    tiles = [np.array(pattern.rows) for pattern in patterns]
    counts = len(tiles), len(turned), max(tile.size for tile in tiles)
    total = math.prod(counts)
    for choice in rng.choice(total, min(total, _MAX_CELLS_REPAIRED), replace=False):
        which, turn, shift = np.unravel_index(choice, counts)
        values = tiles[which]
        row, column = ((turned[turn] + divmod(shift, values.shape[1])) % values.shape).T
        yield values[row, column]
