"""Gives the rows of one board their shape."""

from dataclasses import replace
from itertools import accumulate

from symfold.boards.formats import outline
from symfold.boards.formats.cells import BLOCKED, PADDING, unpadded
from symfold.boards.formats.cut import Draft
from symfold.boards.formats.scan import Row
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError


def fit(draft: Draft, given: Shape | None) -> Shape:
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
    if not any(BLOCKED in row.cells for row in draft.rows):
        return shape
    if shape.kind == "graph":
        raise InputError("a graph has no blocked cells")
    cells = (cell for row in draft.rows for cell in unpadded(row.cells))
    return replace(shape, blocked=frozenset(i for i, cell in enumerate(cells) if cell == BLOCKED))


def _inferred(rows: list[Row]) -> Shape:
    shape = outline.grid_of([len(unpadded(row.cells)) for row in rows])
    assert shape is not None  # `cut` keeps only rows that make a grid
    if shape.kind == "square":
        _require_straight_columns(rows)
    if shape.height == 1 and (other := _grid_of_size(shape.size)):
        raise InputError(
            f"one row of {shape.size} cells may be {other} or {shape.name}; say which with --shape"
        )
    return shape


def _require_straight_columns(rows: list[Row]) -> None:
    """Padding is harmless in a rectangle only if it shifts every row alike."""
    first = _gaps(rows[0])
    for row in rows:
        if _gaps(row) != first:
            cause = "a cell is empty; give it a value, or write x if it is blocked"
            raise InputError(cause, line=row.line if _gaps(row) else rows[0].line)


def _gaps(row: Row) -> list[int]:
    if PADDING not in row.cells:
        return []
    filled = [column for column, cell in enumerate(row.cells) if cell]
    return [column for column in range(filled[-1]) if not row.cells[column]]


def _grid_of_size(size: int) -> str | None:
    for order in range(2, 501):
        if size == 3 * order * (order - 1) + 1:
            return f"hex:{order}"
        if size == order * order and order > 2:
            return f"square:{order}"
    return None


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
