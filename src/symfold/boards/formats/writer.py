"""Boards in the format of Al Zimmermann's contest."""

from collections.abc import Iterable

from symfold.boards.formats.header import format_header
from symfold.boards.model.board import Board
from symfold.boards.model.marks import Marks
from symfold.boards.model.shape import Shape

Content = int | str  # a value, or a mark as it is written: "?", "*" or "5+6+7"


def format_boards(boards: Iterable[Board | Marks]) -> str:
    """Write boards as text that `parse_boards` reads back the same.

    Args:
        boards: The boards, of any shapes. Partial ones are read back by `read_boards_or_marks`.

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


def format_rows(board: Board | Marks) -> str:
    """The rows alone. A blocked cell is `x`, and a graph is one row in the order of its nodes."""
    shape = board.shape
    words = list(map(str, contents(board)))
    if isinstance(board, Marks):  # there, a 12 that is too high would be read as 1 or 2
        highest = max(9, shape.top_value)
        too_high = {word for word in words if word.isdigit() and int(word) > highest}
        words = [f"{word}+{word}" if word in too_high else word for word in words]
    if shape.kind == "graph":
        return f"({','.join(words)})"
    remaining = iter(words)
    outline = Board(shape, [1] * shape.size).rows
    rows = [[next(remaining) if is_cell else "x" for is_cell in row] for row in outline]
    return ", ".join(f"({','.join(row)})" for row in rows)


def contents(board: Board | Marks) -> list[Content]:
    """What each cell of a whole or a partial board holds."""
    if isinstance(board, Board):
        return list(board.values.tolist())
    cells = [_content(allowed) for allowed in board.allowed]
    for cell in board.outside:
        cells[cell] = "*"
    return cells


def _content(allowed: frozenset[int] | None) -> Content:
    if allowed is None:
        return "?"
    if len(allowed) == 1:
        return min(allowed)
    return "+".join(map(str, sorted(allowed)))


def needs_header(shape: Shape) -> bool:
    if shape.kind in ("king", "graph") or min(shape.height, shape.width) == 1:
        return True
    return bool(shape.wrap or shape.blocked or shape.max_value or shape.weights)
