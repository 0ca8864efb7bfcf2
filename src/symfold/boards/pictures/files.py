"""Pictures of boards, as text and as files."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from symfold.boards.model.board import Board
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


def board_svg(
    board: Board, *, view: View | None = None, layer: int | None = None, cell: str | None = None
) -> str:
    """The board as an SVG document. See `draw` for the views."""
    return to_svg(_figure([board], chosen_view(view, layer, cell), layer, cell))


def draw(
    boards: Board | Iterable[Board],
    path: str | os.PathLike[str],
    *,
    view: View | None = None,
    layer: int | None = None,
    cell: str | None = None,
) -> None:
    """Write a board, or a contact sheet of several, to a .svg, .png or .html file.

    The views are "values", "penalty", "chains", "bad", "layer" (of the value `layer`) and
    "dependents" (of `cell`, which is "ROW,CELL" counted from 1, or a node's name).
    """
    listed = [boards] if isinstance(boards, Board) else list(boards)
    suffix, view = Path(path).suffix.lower(), chosen_view(view, layer, cell)
    if suffix not in SUFFIXES:
        raise InputError("a picture's name must end in .svg, .png or .html", os.fspath(path))
    require_writable(path)
    _require_within_limits(listed)
    if suffix == ".svg":
        write_atomically(path, to_svg(_figure(listed, view, layer, cell)))
    elif suffix == ".png":
        from symfold.drawing.png import to_png

        write_atomically(path, to_png(_figure(listed, view, layer, cell)))
    else:
        write_atomically(path, board_page(listed, view, layer, cell))


def _figure(boards: Sequence[Board], view: View, layer: int | None, cell: str | None) -> Figure:
    return compose(boards, [emphasis(board, view, layer, cell) for board in boards])


def _require_within_limits(boards: Sequence[Board]) -> None:
    if not boards:
        raise InputError("there is no board to draw")
    if len(boards) > MAX_BOARDS:
        raise InputError(f"{len(boards):,} boards; the limit for one picture is {MAX_BOARDS:,}")
    if (cells := sum(board.shape.size for board in boards)) > MAX_CELLS_READ:
        raise InputError(f"{cells:,} cells in all; the limit for one picture is {MAX_CELLS_READ:,}")
