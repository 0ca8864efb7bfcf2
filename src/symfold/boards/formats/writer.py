"""Boards in the format of Al Zimmermann's contest."""

from collections.abc import Iterable

from symfold.boards.board import Board
from symfold.boards.formats.header import format_header
from symfold.boards.shape import Shape


def format_boards(boards: Iterable[Board]) -> str:
    """One board per line, under a header where its rows alone would not describe it.

    Semicolons separate the boards. The text does not end with a line feed.
    """
    lines, headed = [], False
    for board in boards:
        # Once a file has headers, a plain square under a king's board should say that it is one.
        headed = needs_header(board.shape) or (headed and board.shape.kind != "hex")
        lines.append(f"{format_header(board.shape)}\n" * headed + format_rows(board))
    return ";\n".join(lines)


def format_rows(board: Board) -> str:
    """The rows alone. A blocked cell is `x`, and a graph is one row in the order of its nodes."""
    rows = [board.values.tolist()] if board.shape.kind == "graph" else board.rows
    return ", ".join(f"({','.join(str(value or 'x') for value in row)})" for row in rows)


def needs_header(shape: Shape) -> bool:
    if shape.kind in ("king", "graph") or min(shape.height, shape.width) == 1:
        return True
    return bool(shape.wrap or shape.blocked or shape.max_value or shape.weights)
