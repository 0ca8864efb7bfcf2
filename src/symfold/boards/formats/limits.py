"""Quick refusals, made before a text is taken apart."""

import re

import numpy as np

from symfold.boards.model.shape import MAX_CELLS_READ
from symfold.text.errors import InputError

MAX_DEPTH = 32
MAX_EDGES = 2_000_000
MAX_BOARD_LINES = 1_000_000

_NUMBERS = r"[0-9 \t\n,;|()\[\]{}]"
_LONG_STRETCH = re.compile(rf"(?<!{_NUMBERS}){_NUMBERS}{{{MAX_CELLS_READ},}}")
_END_OF_BOARD = re.compile(r"[)\]}][ \t]*\n|\n[ \t,]*\n|[)\]}]{2}")


def require_within(count: int, limit: int, what: str, line: int | None = None) -> None:
    if count > limit:
        raise InputError(f"past the limit of {limit:,} {what}", line=line)


def require_few_cells(count: int, line: int | None = None) -> None:
    """Labels and padding still count here, so the exact limit is left to the shape."""
    require_within(count // 2 - 2_000, MAX_CELLS_READ, "cells", line)


def require_small_graph(nodes: int, edges: int, line: int | None = None) -> None:
    require_within(nodes, MAX_CELLS_READ, "nodes", line)
    require_within(edges, MAX_EDGES, "edges", line)


def require_small_boards(text: str) -> None:
    require_within(text.count("\n"), MAX_BOARD_LINES, "lines")
    for stretch in _LONG_STRETCH.finditer(text):
        numbers = stretch[0][: 12 * MAX_CELLS_READ].strip()
        entry = re.split(r"[)\]}\s];|;[ \t]*\n", numbers, maxsplit=1)[0]
        require_within(len(re.findall(r"[0-9].*", entry)), MAX_CELLS_READ, "rows")
        require_few_cells(len(re.findall(r"[0-9]+", _END_OF_BOARD.split(entry, maxsplit=1)[0])))
    require_shallow_brackets(text)


def require_shallow_brackets(text: str) -> None:
    codes = np.frombuffer(text.encode("ascii", "replace"), dtype=np.uint8)
    step_of = np.array([(code in b"([{") - (code in b")]}") for code in range(128)], np.int8)
    depths = np.cumsum(step_of[codes], dtype=np.int32)
    depths -= np.minimum.accumulate(np.minimum(depths, 0))  # a spare `)` closes nothing
    for place in np.flatnonzero(depths > MAX_DEPTH)[:1]:
        require_within(depths[place], MAX_DEPTH, "nested brackets", text.count("\n", 0, place) + 1)
