"""The best known scores, for reports only: no search may import this module.

The figures are from Tomas Rokicki's write-up of Al Zimmermann's Hexagonal Neighbors contest.
"""

import math
from collections.abc import Iterable

from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid
from symfold.boards.model.shape import Shape

CONTEST_ORDERS = range(3, 28)
_BEST_RAW = (
    *(39, 87, 147, 227, 325, 442, 576, 728, 902, 1090, 1292, 1517, 1761),
    *(2023, 2297, 2602, 2910, 3240, 3595, 3961, 4346, 4755, 5175, 5613, 6077),
)


def best_known(shape: Shape) -> int | None:
    """The best known raw score of `shape`, or None if it is not one of the contest's hexagons."""
    if shape.is_plain_hexagon and shape.height in CONTEST_ORDERS:
        return _BEST_RAW[CONTEST_ORDERS.index(shape.height)]
    return None


def points(board: Board) -> float | None:
    """The contest points of `board`: its raw score over the best known, or 0 if it is invalid.

    Returns:
        None if the shape is not one of the contest's hexagons.
    """
    best = best_known(board.shape)
    if best is None:
        return None
    return board.raw / best if is_valid(board) else 0.0


def total_points(boards: Iterable[Board]) -> float:
    """The points of an entry made of `boards`, in which the best board of each order counts."""
    by_order: dict[int, float] = {}
    for board in boards:
        order = board.shape.height
        by_order[order] = max(by_order.get(order, 0.0), points(board) or 0.0)
    return sum(by_order.values())


def format_points(value: float) -> str:
    """The `value` cut, not rounded, after four decimals: 25.0000 means that no record is missed."""
    return f"{math.floor(value * 10_000 + 1e-7) / 10_000:.4f}"
