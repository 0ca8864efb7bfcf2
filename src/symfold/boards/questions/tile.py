"""The best periodic patterns of an infinite grid, and boards cut from them.

Mikhail Markeyev built his contest entry from such patterns.
"""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import Literal, Unpack

import numpy as np

from symfold.boards.model import lattice
from symfold.boards.model.board import Board
from symfold.boards.model.check import verified
from symfold.boards.model.lattice import Ints
from symfold.boards.model.patterns import cosets, repaired
from symfold.boards.model.shape import Shape
from symfold.boards.prove.optimal_boards import distinct, optimal_boards, sampled_boards
from symfold.boards.questions.context import Context, Running, ShapeLike, open_context, searchable
from symfold.boards.questions.prove import find_optimum
from symfold.boards.questions.question import Question
from symfold.boards.questions.result import Result
from symfold.boards.questions.tiling import Pattern, Tiling
from symfold.boards.search.goal import Goal
from symfold.boards.tiling.torus import Torus
from symfold.run.progress import Progress
from symfold.text.errors import InputError
from symfold.text.escape import quoted

Grid = Literal["hex", "hexagon", "triangle", "square", "king"]
TILE_SECONDS = 60
MAX_PERIOD_CELLS = 900
_MAX_CELLS_REPAIRED = 200_000
_SEARCH_SHARE = 0.8  # of the time that is left, when the patterns are to be cut afterwards


def tile(
    grid: Grid,
    period: tuple[int, int],
    *,
    max_value: int | None = None,
    weights: Sequence[int] | None = None,
    listed: int = 100,
    cut: ShapeLike | None = None,
    **running: Unpack[Running],
) -> Tiling:
    """Find the best periodic patterns of an infinite grid.

    Args:
        grid: "hex" (or "triangle", which is the same grid), "square" or "king".
        period: The rows and columns after which a pattern repeats; at most 900 cells.
        max_value: The highest value allowed.
        weights: What the values 1, 2, ... are worth. No higher value is allowed.
        listed: The most patterns to return. If there are more, the result holds a sample.
        cut: A shape on this grid. The patterns are laid over it in many positions and repaired at
            the border, and the best board becomes the result's `cut`. Its cap and weights hold
            for the patterns too.
        running: As for `solve`. The default `budget` is 60 s.

    Returns:
        The optimal patterns, or if the budget runs out, the best one found and a proved bound.

    Raises:
        InputError, ConnectionError: As for `solve`, or the grid, the period or `cut` is unfit.
    """
    if listed < 1:
        raise InputError(f"the number of patterns to list must be 1 or more, not {listed}")
    shape = None
    if cut is not None:
        shape = searchable(cut).with_rules(max_value=max_value, weights=weights)
        if lattice.STEPS.get(shape.kind) != lattice.STEPS[_grid(grid)]:
            raise InputError(f"{shape.name} is not cut from the {_grid(grid)} grid")
        max_value = shape.max_value
        weights = shape.weights
    torus = Torus(_grid(grid), *_period(period), max_value, tuple(weights) if weights else None)
    with open_context(TILE_SECONDS, **running) as context:
        share = _SEARCH_SHARE if shape else 1.0
        standing = partial(_standing, torus, "tiling")
        result = find_optimum(context, Question(torus.shape), _ideal(torus), share, standing)
        boards, is_complete = _list_optimal(context, torus, result, listed, share)
        patterns = tuple(_pattern(torus, board) for board in boards[:listed])
        cut_result = _cut(context, patterns, shape) if shape else None
        return Tiling(
            patterns,
            result.board.score,
            result.bound,
            is_complete,
            context.driver.interrupted,
            context.driver.lost,
            bool(weights),
            cut_result,
        )


def best_cut(patterns: Sequence[Pattern], shape: Shape, seed: int, tries: int) -> Board:
    """The best valid board made by laying a pattern over the shape and repairing the border."""
    layings = islice(_layings(patterns, shape, np.random.default_rng(seed)), tries)
    return max((repaired(shape, values) for values in layings), key=lambda board: board.score)


def _standing(torus: Torus, doing: str, result: Result) -> Progress:
    measure = "weighted sum" if torus.weights else "raw score"
    stage = f"{doing} the {torus.grid} grid, period {torus.height}x{torus.width}, {measure}"
    return Progress(stage=stage, lower_bound=result.board.score, upper_bound=result.bound)


def _list_optimal(
    context: Context, torus: Torus, result: Result, listed: int, share: float
) -> tuple[Sequence[Board], bool]:
    """Patterns as good as the result, and whether they are known to be all."""
    boards: Sequence[Board] = [verified(torus.canonical(result.board))]
    if not result.optimal:
        return boards, False
    standing = _standing(torus, "listing the patterns of", result)
    # Where the patterns are many, a sample fills the list and the full search is spared.
    sample = partial(_sample, torus, boards, listed + 1, context.seed)
    boards = context.driver.call(sample, standing, share) or boards
    if len(boards) > listed:
        return boards, False
    every = context.driver.call(partial(_all_the_best, torus, boards, listed + 1), standing, share)
    if every is None:
        return boards, False
    return every, len(every) <= listed


def _cut(context: Context, patterns: Sequence[Pattern], shape: Shape) -> Result:
    driver = context.driver
    tries = 1 + _MAX_CELLS_REPAIRED // shape.size
    call = partial(best_cut, patterns, shape, context.seed, tries)
    board = driver.call(call, Progress(stage=f"cutting {shape.name}"))
    board = verified(board or best_cut(patterns, shape, context.seed, tries=1))
    with driver.interruptible():
        context.store.add(board, "tile")
    seconds = driver.clock.elapsed
    return Result(
        board, shape.ceiling, "tile", seconds, driver.interrupted, driver.lost, context.seed
    )


def _pattern(torus: Torus, board: Board) -> Pattern:
    rows = board.values.reshape(torus.height, torus.width).tolist()
    return Pattern(torus.grid, tuple(map(tuple, rows)))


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


def _all_the_best(torus: Torus, known: Sequence[Board], most: int) -> tuple[Board, ...]:
    boards = optimal_boards(Goal(torus.shape), known[0].score)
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
