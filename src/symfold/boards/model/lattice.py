"""The grids that shapes are cut from, in (row, column) coordinates.

Hexagons and triangles lie on the six-neighbour grid, sheared so that the cells below (r, c) are
(r+1, c) and (r+1, c+1).
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]

HEX_STEPS = ((0, 1), (1, 1), (1, 0), (0, -1), (-1, -1), (-1, 0))  # clockwise from the right
SQUARE_STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
KING_STEPS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
STEPS = {"hex": HEX_STEPS, "triangle": HEX_STEPS, "square": SQUARE_STEPS, "king": KING_STEPS}


def places(kind: str, height: int, width: int) -> Ints:
    """The coordinates of a whole grid, in reading order."""
    if kind == "hex":
        row, column = np.indices((2 * height - 1, 2 * height - 1))
        return np.argwhere(abs(row - column) < height)
    if kind == "triangle":
        return np.argwhere(np.tri(height))
    return np.argwhere(np.ones((height, width)))


def place_count(kind: str, height: int, width: int) -> int:
    if kind == "hex":
        return 3 * height * (height - 1) + 1
    return height * (height + 1) // 2 if kind == "triangle" else height * width


def hex_distance(offsets: Ints) -> Ints:
    """The number of steps that each (row, column) offset spans on the six-neighbour grid."""
    row = offsets[..., 0]
    column = offsets[..., 1]
    distance: Ints = np.maximum(np.maximum(abs(row), abs(column)), abs(row - column))
    return distance


def wrapped(kind: str, height: int, width: int, points: Ints) -> Ints:
    """Each point's twin on the board, when copies of the board tile the plane."""
    if kind != "hex":
        return np.asarray(points % np.array([height, width]))
    # The copies' centres are the points where this linear form is a multiple of the cell count.
    form = np.array([1, 3 * height - 2])
    count = place_count(kind, height, width)
    home = places(kind, height, width)
    twins: Ints = home[np.argsort(home @ form % count)][points @ form % count]
    return twins


def point_group(kind: str) -> list[Ints]:
    """The grid's rotations and mirrors about the origin, as matrices, the identity first."""
    six = STEPS[kind] is HEX_STEPS
    turn = np.array([[1, 1], [-1, 0]] if six else [[0, 1], [-1, 0]])
    turns = [np.linalg.matrix_power(turn, power) for power in range(6 if six else 4)]
    return turns + [matrix[::-1] for matrix in turns]
