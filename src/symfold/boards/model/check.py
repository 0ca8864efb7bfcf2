"""The rule itself. This module knows nothing of any search, and every result passes through it."""

from typing import NamedTuple

import numpy as np

from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints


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
    values = board.values.astype(np.int64)
    edges = board.shape.edges
    cell, other = np.concatenate([edges, edges[:, ::-1]]).T
    base = int(values.max())
    pairs = np.sort((cell * base + values[other])[values[other] < values[cell]])
    distinct = pairs[np.diff(pairs, prepend=-1) > 0]
    lower_values_seen = np.bincount(distinct // base, minlength=values.size)
    return np.flatnonzero((lower_values_seen != values - 1) | (values > _cap(board)))
