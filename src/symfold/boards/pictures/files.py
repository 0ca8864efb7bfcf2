"""Pictures of boards, as text and as files."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Protocol

from symfold.boards.model.board import Board
from symfold.boards.model.marks import Marks
from symfold.boards.model.shape import MAX_CELLS_READ
from symfold.boards.pictures.page import board_page
from symfold.boards.pictures.panel import compose
from symfold.boards.pictures.views import View, chosen_view, emphasis
from symfold.drawing.figure import Figure
from symfold.drawing.svg import to_svg
from symfold.text.atomic import require_writable, write_atomically
from symfold.text.errors import InputError

SUFFIXES = (".svg", ".png", ".html", ".htm")
MAX_BOARDS = 1_200


def as_svg(
    board: Board, *, view: View | None = None, layer: int | None = None, cell: str | None = None
) -> str:
    """The board as an SVG document. See `draw` for the views."""
    return to_svg(_figure([board], chosen_view(view, layer, cell), layer, cell))


class HasBoard(Protocol):
    """A search's result."""

    @property
    def board(self) -> Board | None: ...


Boards = Board | HasBoard | Iterable[Board | HasBoard]
BoardsOrMarks = Board | Marks | HasBoard | Iterable[Board | Marks | HasBoard]


def listed_boards(boards: Boards) -> list[Board]:
    """What a caller gave as boards: one or several, each by itself or inside a result."""
    return [_board_in(each) for each in _each_of(boards)]


def drawable_boards(boards: BoardsOrMarks) -> list[Board | Marks]:
    """The same, with partial boards too, once they are seen to fit in one picture."""
    listed = [each if isinstance(each, Marks) else _board_in(each) for each in _each_of(boards)]
    _require_within_limits(listed)
    return listed


def _each_of(given: object) -> Iterable[object]:
    if isinstance(given, Iterable) and not isinstance(given, str):
        return given
    return [given]


def _board_in(given: object) -> Board:
    board = getattr(given, "board", given)
    if not isinstance(board, Board):
        raise InputError(f"expected a board, or a result with one, not {type(given).__name__}")
    return board


def draw(
    boards: BoardsOrMarks,
    path: str | os.PathLike[str],
    *,
    view: View | None = None,
    layer: int | None = None,
    cell: str | None = None,
) -> None:
    """Write a picture of a board, or a contact sheet of several.

    Args:
        boards: A board, a partial board or a search's result, or several of them.
        path: A .svg or .png file, or an .html file for a page on which to edit the boards.
        view: What to bring out: "values", "penalty", "chains", "bad", "layer" or "dependents".
            By default it is "values", or what `layer` or `cell` implies.
        layer: Show the cells that hold this value.
        cell: Show the cells that depend on this one: "ROW,CELL" counted from 1, or a node's name.

    Raises:
        InputError: The file cannot be written, the options disagree, or the boards are too many.
    """
    listed = drawable_boards(boards)
    suffix = Path(path).suffix.lower()
    view = chosen_view(view, layer, cell)
    if suffix not in SUFFIXES:
        raise InputError("a picture's name must end in .svg, .png or .html", os.fspath(path))
    require_writable(path)
    if suffix == ".svg":
        write_atomically(path, to_svg(_figure(listed, view, layer, cell)))
    elif suffix == ".png":
        from symfold.drawing.png import to_png

        write_atomically(path, to_png(_figure(listed, view, layer, cell)))
    else:
        write_atomically(path, board_page(listed, view, layer, cell))


def _figure(
    boards: Sequence[Board | Marks], view: View, layer: int | None, cell: str | None
) -> Figure:
    return compose(boards, [emphasis(board, view, layer, cell) for board in boards])


def _require_within_limits(boards: Sequence[Board | Marks]) -> None:
    if not boards or not all(board.shape.size for board in boards):
        raise InputError("there is no board to draw")
    if len(boards) > MAX_BOARDS:
        raise InputError(f"{len(boards):,} boards; the limit for one picture is {MAX_BOARDS:,}")
    if (cells := sum(board.shape.size for board in boards)) > MAX_CELLS_READ:
        raise InputError(f"{cells:,} cells in all; the limit for one picture is {MAX_CELLS_READ:,}")
