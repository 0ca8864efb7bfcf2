"""The rule itself. This module knows nothing of any search, and every result passes through it."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints

_BAD_CELLS: WeakKeyDictionary[Board, Ints] = WeakKeyDictionary()


class Violation(NamedTuple):
    """A cell that breaks the rule."""

    cell: int
    value: int
    missing: tuple[int, ...]  # lower values that no neighbour holds, up to the shape's top value
    over_cap: bool


def is_valid(board: Board) -> bool:
    """Whether every cell of `board` has all the lower values beside it, and keeps to any cap."""
    return not _bad_cells(board).size


def violations(board: Board) -> list[Violation]:
    """Every cell of `board` that breaks the rule, with the values that it lacks."""
    if is_valid(board):
        return []
    shape = board.shape
    values = board.values.tolist()
    cap = _cap(board)
    starts, cells = shape.adjacency
    highest_listed = int(shape.degrees.max()) + 1
    found = []
    for cell in _bad_cells(board).tolist():
        seen = {values[other] for other in cells[starts[cell] : starts[cell + 1]].tolist()}
        needed = range(1, min(values[cell], highest_listed + 1))
        missing = tuple(value for value in needed if value not in seen)
        found.append(Violation(cell, values[cell], missing, values[cell] > cap))
    return found


def verified(board: Board) -> Board:
    """The board that a search produced, once it is seen to keep the rule."""
    if not is_valid(board):
        raise AssertionError(f"a search produced an invalid board on {board.shape.title}")
    return board


def _cap(board: Board) -> float:
    return min(board.shape.max_value or np.inf, len(board.shape.weights or ()) or np.inf)


def _bad_cells(board: Board) -> Ints:
    """Found once for each board, which cannot change: a report asks several times."""
    if (bad := _BAD_CELLS.get(board)) is None:
        bad = _BAD_CELLS[board] = _find_bad_cells(board)
    return bad


def _find_bad_cells(board: Board) -> Ints:
    """A cell is good if the different lower values beside it are as many as it needs."""
    values = board.values
    cell = np.arange(values.size, dtype=np.int64).repeat(board.shape.degrees)
    beside = values[board.shape.adjacency[1]]
    pairs = (cell << 32 | beside)[beside < values[cell]]
    pairs.sort()
    repeated = pairs[1:][pairs[1:] == pairs[:-1]]
    seen = np.bincount(pairs >> 32, minlength=values.size)
    seen -= np.bincount(repeated >> 32, minlength=values.size)
    return np.flatnonzero((seen != values - 1) | (values > _cap(board)))
