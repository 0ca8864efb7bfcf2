"""What the cells of a whole or a partial board show."""

from symfold.boards.model.board import Board
from symfold.boards.model.marks import Marks

Content = int | str  # a value, or an open cell as it is written: "?", "*" or "5+6+7"


def contents(board: Board | Marks) -> list[Content]:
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
