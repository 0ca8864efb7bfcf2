"""Boards in the format of Al Zimmermann's contest."""

from collections.abc import Iterable

from symfold.boards.formats.header import format_header
from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape


def format_boards(boards: Iterable[Board]) -> str:
    """Write boards as text that `parse_boards` reads back the same.

    Args:
        boards: The boards, of any shapes.

    Returns:
        A board per line, under a header where its rows alone would not describe it. Semicolons
        separate the boards. The text does not end with a line feed.
    """
    entries = []
    headed_height = None
    for board in boards:
        shape = board.shape
        # Under a board of the same outline with a header, a plain one should say that it is plain.
        if needs_header(shape) or shape.height == headed_height:
            entries.append(f"{format_header(shape)}\n{format_rows(board)}")
            headed_height = shape.height
        else:
            entries.append(format_rows(board))
            headed_height = None
    return ";\n".join(entries)


def format_rows(board: Board) -> str:
    """The rows alone. A blocked cell is `x`, and a graph is one row in the order of its nodes."""
    rows = [board.values.tolist()] if board.shape.kind == "graph" else board.rows
    return ", ".join(f"({','.join(str(value or 'x') for value in row)})" for row in rows)


def needs_header(shape: Shape) -> bool:
    if shape.kind in ("king", "graph") or min(shape.height, shape.width) == 1:
        return True
    return bool(shape.wrap or shape.blocked or shape.max_value or shape.weights)
