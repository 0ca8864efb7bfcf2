"""Starting boards: an ideal pattern, a patch along each side, and corners by exhaustive search."""

from functools import lru_cache

import numpy as np

from symfold.boards.drag.chains import with_chain_values
from symfold.boards.drag.layout import CHAIN, require_hexagon
from symfold.boards.drag.refill import refilled
from symfold.boards.model import lattice, patterns
from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape
from symfold.boards.model.symmetry import canonical

_STEPS = np.array(lattice.HEX_STEPS)
_PERIOD = 7
_TIES = 3  # equally good patches to choose from
# The triples of cosets whose cells touch in threes.
_TRIANGLES = [{k, (k + middle) % 7, (k + 3) % 7} for k in range(7) for middle in (1, 2)]


def starting_boards(
    shape: Shape, rng: np.random.Generator, tries: int = 200, *, triangles: bool | None = None
) -> list[Board]:
    """The boards from `tries` random patterns, best first, no two of them images of each other.

    `triangles` asks for patterns whose 5, 6 and 7 form triangles (True) or long chains (False).
    """
    require_hexagon(shape)
    boards = (_patched(shape, ideal_pattern(rng, triangles), rng) for _ in range(tries))
    return sorted(dict.fromkeys(map(canonical, boards)), key=lambda board: -board.raw)


def ideal_pattern(rng: np.random.Generator, triangles: bool | None = None) -> Ints:
    """A value for each of the seven cosets. On the infinite grid any such pattern is perfect."""
    while True:
        pattern = rng.permutation(_PERIOD) + 1
        if triangles in (None, set(np.flatnonzero(pattern >= CHAIN).tolist()) in _TRIANGLES):
            return pattern


def _patched(shape: Shape, pattern: Ints, rng: np.random.Generator) -> Board:
    pattern = np.minimum(pattern, CHAIN)
    values = pattern[patterns.cosets(shape)]
    for side in range(6):
        _patch_side(shape, values, pattern, side, rng)
    if not _fill_corners(shape, values, rng):
        # No corner joins these patches: lower what lacks support, and try again.
        values = patterns.repaired(shape.with_rules(max_value=CHAIN), values).values.copy()
        _fill_corners(shape, values, rng)
    return with_chain_values(shape, values)


def _patch_side(
    shape: Shape, values: Ints, pattern: Ints, side: int, rng: np.random.Generator
) -> None:
    along, inward = _STEPS[side], _STEPS[(side + 1) % 6]
    row, column = np.indices((4, _PERIOD))[..., None]
    strip = pattern[((row + 1 - shape.height) * inward + column * along) @ (1, 2) % _PERIOD]
    shift = int(strip[0].argmin())  # patterns that differ by a slide along the side share a patch
    patch = _patch(tuple(np.roll(strip, -shift, axis=1).flat), int(rng.integers(_TIES)))
    for depth in range(2):
        columns = np.arange(shape.height - 1 - depth)
        points = _corner(shape, side) + depth * inward + np.outer(columns, along)
        values[shape.cells_at(points)] = patch[depth, (columns - shift) % _PERIOD]


@lru_cache(maxsize=1024)
def _patch(strip: tuple[int, ...], tie: int) -> Ints:
    """The best two rows, repeating every 7 cells, for an endless side over these four rows."""
    free = np.arange(2 * _PERIOD)[::-1]  # the second row first: the third all but dictates it
    rng = np.random.default_rng([tie, *strip])
    patch = refilled(np.array(strip), _strip_neighbours(), free, rng)
    return np.reshape(strip if patch is None else patch, (4, _PERIOD))


def _fill_corners(shape: Shape, values: Ints, rng: np.random.Generator) -> bool:
    """Give each 3x3 corner its best values. Tells whether the board is then valid."""
    for free in _corner_cells(shape):
        filled = refilled(values, _neighbours(shape), free, rng)
        if filled is not None:
            values[:] = filled
    seen = np.bitwise_or.reduce(1 << np.append(values, 0)[_neighbours(shape)], axis=1) | 1
    return not (((1 << values) - 1) & ~seen).any()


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


@lru_cache(maxsize=32)
def _neighbours(shape: Shape) -> Ints:
    return shape.cells_at(shape.places[:, None] + _STEPS)


@lru_cache(maxsize=1)
def _strip_neighbours() -> Ints:
    """Four rows of 7 cells, the border first, closed into a ring."""
    steps = np.array([(0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)])
    row, column = np.indices((4, _PERIOD)).reshape(2, -1, 1) + steps.T[:, None]
    return np.where((row >= 0) & (row < 4), row * _PERIOD + column % _PERIOD, -1)
