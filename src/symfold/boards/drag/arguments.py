"""Checks of the boards and cells that a caller gives to a stage."""

from collections.abc import Iterable
from numbers import Integral

from symfold.boards.drag.grid import Grid
from symfold.boards.drag.layout import require_hexagon
from symfold.boards.drag.refill import keeps_rule, neighbour_table
from symfold.boards.drag.techniques import PLAIN, Technique
from symfold.boards.model.board import Board
from symfold.boards.model.check import violations
from symfold.text.errors import InputError


def require_draggable(board: Board) -> None:
    if not isinstance(board, Board):
        raise InputError(f"expected a board, not {type(board).__name__}")
    require_hexagon(board.shape)
    if not keeps_rule(board.values, neighbour_table(board.shape)):
        bad = len(violations(board))
        raise InputError(f"only a valid board can be dragged; {bad} cells break the rule")


def loaded(board: Board, technique: Technique = PLAIN, seed: int = 0) -> Grid:
    require_draggable(board)
    return Grid(board, technique, seed)


def checked_cells(board: Board, root: int | Iterable[int]) -> list[int]:
    given = root if isinstance(root, Iterable) else [root]
    return [checked_cell(board, cell) for cell in given]


def checked_cell(board: Board, root: int) -> int:
    if not isinstance(root, int | Integral) or not 0 <= root < board.shape.size:
        last = board.shape.size - 1
        raise InputError(f"the cells of {board.shape.name} run from 0 to {last}, not to {root!r}")
    return int(root)
