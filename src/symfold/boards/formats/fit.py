"""Gives the rows of one board their shape."""

from dataclasses import replace
from itertools import accumulate

from symfold.boards.formats import outline
from symfold.boards.formats.cells import BLOCKED, PADDING, Draft, Row
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError
from symfold.text.notices import Notices


def fit(draft: Draft, given: Shape | None, notices: Notices) -> Shape:
    """The shape that was given, or else the header's, or else the one that the rows make."""
    shape = given or draft.header or _inferred(draft.rows)
    if given is not None and draft.header is not None:
        shape = shape.with_rules(
            wrap=draft.header.wrap,
            max_value=given.max_value or draft.header.max_value,
            weights=given.weights or draft.header.weights,
        )
    if shape.blocked:
        _require_same_blocks(draft.rows, shape)
        return shape
    line = next((row.line for row in draft.rows if BLOCKED in row.cells), None)
    if line is None:
        return shape
    if shape.kind == "graph":
        raise InputError("a graph has no blocked cells")
    if draft.header is None:
        notices.add("read x as a blocked cell", line)
    cells = (cell for row in draft.rows for cell in row.filled)
    return replace(shape, blocked=frozenset(i for i, cell in enumerate(cells) if cell == BLOCKED))


def _inferred(rows: list[Row]) -> Shape:
    shape = outline.grid_of([len(row.filled) for row in rows])
    if shape is None:
        raise InputError("this row has no cells")
    if shape.kind == "square":  # padding is harmless only if it shifts every row alike
        columns = [[column for column, cell in enumerate(row.cells) if cell] for row in rows]
        for row, filled in zip(rows, columns, strict=True):
            if filled != columns[0]:
                line = row.line if filled[-1] >= len(filled) else rows[0].line
                raise InputError("a cell is empty; give it a value, or x if blocked", line=line)
    for order in range(2, 501) if shape.height == 1 else ():
        if shape.size == 3 * order * (order - 1) + 1 or shape.size == order * order > 4:
            other = f"square:{order}" if shape.size == order * order else f"hex:{order}"
            cause = f"one row of {shape.size} cells may be {other} or {shape.name}"
            raise InputError(f"{cause}; say which with --shape")
    return shape


def _require_same_blocks(rows: list[Row], shape: Shape) -> None:
    lengths = outline.row_lengths(shape.kind, shape.height, shape.width)
    patterns = [
        [place in shape.blocked for place in range(end - length, end)]
        for length, end in zip(lengths, accumulate(lengths), strict=True)
    ]
    patterns = [pattern for pattern in patterns if not all(pattern)]
    for row, pattern in zip(rows, patterns, strict=False):
        shown = [cell in (BLOCKED, PADDING) for cell in row.cells]
        if len(rows) == len(patterns) and len(shown) == len(pattern) and shown != pattern:
            raise InputError("the row's blocked cells are not those of the mask", line=row.line)
