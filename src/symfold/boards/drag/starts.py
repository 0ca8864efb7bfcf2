"""Starting boards: an ideal pattern, a patch along each side, and corners by exhaustive search."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from symfold.boards.drag.chains import changed_to, with_chain_values
from symfold.boards.drag.layout import CHAIN, require_hexagon
from symfold.boards.drag.refill import best_values, keeps_rule, neighbour_table
from symfold.boards.model import lattice, patterns
from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid
from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape
from symfold.boards.model.symmetry import canonical
from symfold.text.errors import InputError

_STEPS = np.array(lattice.HEX_STEPS)
_PERIOD = 7
_TIES = 3  # equally good patches to choose from
# The triples of cosets whose cells touch in threes.
_TRIANGLES = [{k, (k + middle) % 7, (k + 3) % 7} for k in range(7) for middle in (1, 2)]


def starting_boards(
    shape: Shape, rng: np.random.Generator, tries: int = 200, *, triangles: bool | None = None
) -> list[Board]:
    """Run `ideal_pattern`, `patched_sides`, `patched_corners` and `filled_chains` many times.

    Args:
        shape, rng, triangles: As for `ideal_pattern`.
        tries: The number of patterns.

    Returns:
        Valid boards, the best first. Each is `canonical`, and no two are images of each other.

    Raises:
        InputError: As for `ideal_pattern`.
    """
    require_hexagon(shape)
    boards = []
    for _ in range(tries):
        boards.append(canonical(patched_pattern(shape, _random_pattern(rng, triangles), rng)))
    return sorted(dict.fromkeys(boards), key=lambda board: -board.raw)


def ideal_pattern(
    shape: Shape, rng: np.random.Generator, *, triangles: bool | None = None
) -> Board:
    """A random pattern that wastes no edge of the endless grid, cut to a hexagon.

    Args:
        shape: A plain hexagon.
        rng: The source of the random choices.
        triangles: Whether the 5, 6 and 7 form triangles, or endless chains. None allows both.

    Returns:
        A board on which each inner cell and its neighbours hold 1 to 7. Cells of the border lack
        some of their neighbours, so as a rule it is invalid.

    Raises:
        InputError: The shape is not a plain hexagon of order 100 or less.
    """
    require_hexagon(shape)
    return Board(shape, _random_pattern(rng, triangles)[patterns.cosets(shape)])


def patched_sides(board: Board, rng: np.random.Generator) -> Board:
    """The pattern with the two border rows of each side replaced by those of least penalty.

    Args:
        board: What `ideal_pattern` returned.
        rng: Chooses among equally good patches.

    Returns:
        A board that may still break the rule near its corners. Further in than the patches, only
        chains that they touch are renumbered.

    Raises:
        InputError: The board is not such a pattern.
    """
    require_hexagon(board.shape)
    cosets = patterns.cosets(board.shape)
    pattern = np.ones(_PERIOD, dtype=np.int64)
    pattern[cosets] = board.values
    is_pattern = np.array_equal(pattern[cosets], board.values)
    if board.shape.size > 1 and not (is_pattern and sorted(pattern) == [1, 2, 3, 4, 5, 6, 7]):
        raise InputError("sides are patched on a board from `ideal_pattern`")
    return changed_to(board, _with_sides(board.shape, pattern, rng))


def patched_corners(board: Board, rng: np.random.Generator) -> Board:
    """The board with the best values in each 3x3 corner, by exhaustive search.

    If no corner can join two sides, the cells that lack support are lowered first.

    Args:
        board: What `patched_sides` returned, or any other board of a plain hexagon.
        rng: Chooses among equally good corners.

    Returns:
        A valid board. Its chains may be renumbered.

    Raises:
        InputError: As for `ideal_pattern`.
    """
    require_hexagon(board.shape)
    values = _with_corners(board.shape, np.minimum(board.values, CHAIN), rng)
    result = changed_to(board, values)
    return result if is_valid(result) else with_chain_values(board.shape, values)


def patched_pattern(
    shape: Shape, pattern: Sequence[int] | Ints, rng: np.random.Generator, ties: int = _TIES
) -> Board:
    """The stages in one go, which spares renumbering the chains between them."""
    values = _with_sides(shape, np.array(pattern), rng, ties)
    return with_chain_values(shape, _with_corners(shape, values, rng))


def _random_pattern(rng: np.random.Generator, triangles: bool | None) -> Ints:
    """A value for each of the seven cosets."""
    while True:
        pattern = rng.permutation(_PERIOD) + 1
        has_triangles = set(np.flatnonzero(pattern >= CHAIN).tolist()) in _TRIANGLES
        if triangles in (None, has_triangles):
            return pattern


def _with_sides(shape: Shape, pattern: Ints, rng: np.random.Generator, ties: int = _TIES) -> Ints:
    pattern = np.minimum(pattern, CHAIN)
    values: Ints = pattern[patterns.cosets(shape)]
    for side in range(6):
        _patch_side(shape, values, pattern, side, int(rng.integers(ties)))
    return values


def _with_corners(shape: Shape, values: Ints, rng: np.random.Generator) -> Ints:
    if not _fill_corners(shape, values, rng):
        values = patterns.repaired(shape.with_rules(max_value=CHAIN), values).values.copy()
        _fill_corners(shape, values, rng)
    return values


def _patch_side(shape: Shape, values: Ints, pattern: Ints, side: int, tie: int) -> None:
    along = _STEPS[side]
    inward = _STEPS[(side + 1) % 6]
    row, column = np.indices((4, _PERIOD))[..., None]
    strip = pattern[((row + 1 - shape.height) * inward + column * along) @ (1, 2) % _PERIOD]
    shift = int(strip[0].argmin())  # patterns that differ by a slide along the side share a patch
    patch = _side_patch(tuple(np.roll(strip, -shift, axis=1).flat), tie)
    for depth in range(2):
        columns = np.arange(shape.height - 1 - depth)
        points = _corner(shape, side) + depth * inward + np.outer(columns, along)
        values[shape.cells_at(points)] = patch[depth, (columns - shift) % _PERIOD]


@lru_cache(maxsize=4096)
def _side_patch(strip: tuple[int, ...], tie: int) -> Ints:
    """The best two rows, repeating every 7 cells, for an endless side over these four rows."""
    free = np.arange(2 * _PERIOD)[::-1]  # the second row first: the third all but dictates it
    rng = np.random.default_rng([tie, *strip])
    patch = best_values(np.array(strip), _strip_neighbours(), free, rng)
    return np.reshape(strip if patch is None else patch, (4, _PERIOD))


def _fill_corners(shape: Shape, values: Ints, rng: np.random.Generator) -> bool:
    """Give each 3x3 corner its best values. Tells whether the board is then valid."""
    for free in _corner_cells(shape):
        filled = best_values(values, neighbour_table(shape), free, rng)
        if filled is not None:
            values[:] = filled
    return keeps_rule(values.astype(np.int32), neighbour_table(shape))


def _corner(shape: Shape, side: int) -> Ints:
    """The place at which a side begins, going clockwise."""
    place: Ints = (shape.height - 1) * (1 - _STEPS[(side + 1) % 6])
    return place


@lru_cache(maxsize=32)
def _corner_cells(shape: Shape) -> list[Ints]:
    inside_out = np.array(sorted(np.ndindex(3, 3), key=sum, reverse=True))
    corners = (
        shape.cells_at(_corner(shape, side) + inside_out @ _STEPS[[side, (side + 2) % 6]])
        for side in range(6)
    )
    return [cells[cells >= 0] for cells in corners]


@lru_cache(maxsize=1)
def _strip_neighbours() -> Ints:
    """Four rows of 7 cells, the border first, closed into a ring."""
    steps = np.array([(0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)])
    row, column = np.indices((4, _PERIOD)).reshape(2, -1, 1) + steps.T[:, None]
    return np.where((row >= 0) & (row < 4), row * _PERIOD + column % _PERIOD, -1)
