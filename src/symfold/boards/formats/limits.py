"""Quick refusals, made before a text is taken apart."""

import re

import numpy as np

from symfold.boards.model.shape import MAX_CELLS_READ
from symfold.text.errors import InputError

MAX_DEPTH = 32
MAX_EDGES = 2_000_000
MAX_BOARD_LINES = 1_000_000
TOO_DEEP = f"nested past the limit of {MAX_DEPTH} deep"

_NUMBERS = r"[0-9 \t\n,;|()\[\]{}]"
_LONG_STRETCH = re.compile(rf"(?<!{_NUMBERS}){_NUMBERS}{{{MAX_CELLS_READ},}}+")
_END_OF_BOARD = re.compile(r"\n[ \t,]*+\n|[)\]}][ \t]*+\n|[)\]}]{2}")


def require_small_boards(text: str) -> None:
    if text.count("\n") > MAX_BOARD_LINES:
        raise InputError(f"longer than the limit of {MAX_BOARD_LINES:,} lines")
    for stretch in _LONG_STRETCH.finditer(text):
        numbers = stretch[0][: 12 * MAX_CELLS_READ].strip()
        numbers = re.split(r"[)\]}\s];|;[ \t]*+\n", numbers, maxsplit=1)[0]  # an entry may be long
        first_board = _END_OF_BOARD.split(numbers, maxsplit=1)[0]
        rows = len(re.findall(r"[0-9].*", numbers))
        cells = len(re.findall(r"[0-9]++", first_board))
        start = stretch.end() - len(stretch[0].lstrip())
        require_few_cells(max(cells, 2 * rows), text.count("\n", 0, start) + 1)
    require_shallow_brackets(text)


def require_few_cells(count: int, line: int | None = None) -> None:
    """Labels and padding still count here, so the exact limit is left to the shape."""
    if count > 2 * MAX_CELLS_READ + 4_000:
        cause = f"the board has more cells than the limit of {MAX_CELLS_READ:,}"
        raise InputError(cause, line=line)


def require_small_graph(nodes: int, edges: int, line: int | None = None) -> None:
    if nodes > MAX_CELLS_READ:
        cause = f"the graph has more nodes than the limit of {MAX_CELLS_READ:,}"
        raise InputError(cause, line=line)
    if edges > MAX_EDGES:
        raise InputError(f"the graph has more edges than the limit of {MAX_EDGES:,}", line=line)


def require_shallow_brackets(text: str) -> None:
    step_of = np.zeros(128, dtype=np.int8)
    step_of[list(b"([{")] = 1
    step_of[list(b")]}")] = -1
    steps = step_of[np.frombuffer(text.encode("ascii", "replace"), dtype=np.uint8)]
    depths = np.cumsum(steps, dtype=np.int32)
    depths -= np.minimum.accumulate(np.minimum(depths, 0))  # a spare `)` closes nothing
    if depths.max(initial=0) > MAX_DEPTH:
        line = text.count("\n", 0, int(np.argmax(depths > MAX_DEPTH))) + 1
        raise InputError(f"brackets are {TOO_DEEP}", line=line)
