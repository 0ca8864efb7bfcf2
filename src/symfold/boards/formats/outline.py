"""The lengths of a grid's rows, and the grid that rows of given lengths make."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, pairwise
from operator import eq
from statistics import mode

from symfold.boards.formats.doubts import doubt
from symfold.boards.formats.rows import BLOCKED, PADDING, Draft, Row
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError
from symfold.text.plural import counted


def row_lengths(kind: str, height: int, width: int) -> list[int]:
    if kind == "hex":
        return [*range(height, 2 * height - 1), *range(2 * height - 1, height - 1, -1)]
    return list(range(1, height + 1)) if kind == "triangle" else [width] * height


def hexagon_starts(lengths: Sequence[int], start: int = 0) -> bool:
    """Whether the rows from `start` begin with a whole hexagon of order 2 or more."""
    order = lengths[start] if start < len(lengths) else 0
    return 2 <= order <= (len(lengths) - start + 1) // 2 and all(
        lengths[start + row] == 2 * order - 1 - abs(order - 1 - row) for row in range(2 * order - 1)
    )


def grid_of(lengths: Sequence[int]) -> Shape | None:
    """The grid with exactly these rows. Equal rows are a square grid."""
    return _grid_of(tuple(lengths))


@lru_cache(maxsize=64)
def _grid_of(lengths: tuple[int, ...]) -> Shape | None:
    if not lengths or min(lengths) < 1:
        return None
    if len(set(lengths)) == 1:
        return Shape("square", len(lengths), lengths[0])
    if hexagon_starts(lengths) and len(lengths) == 2 * lengths[0] - 1:
        return Shape("hex", lengths[0], lengths[0])
    if all(length == row for row, length in enumerate(lengths, 1)):
        return Shape("triangle", len(lengths), len(lengths))
    return None


def misfit(lengths: Sequence[int], name: str = "", wanted: Sequence[int] = ()) -> tuple[int, str]:
    """The first row that departs from the wanted ones, or else from the nearest grid, and how."""
    if not wanted:
        for copies in range(2, 9):
            grid = grid_of([length // copies for length in lengths])
            if grid and grid.kind != "square" and not any(length % copies for length in lengths):
                return 0, f"{copies} boards seem to stand side by side; put one below the other"
        name, wanted = _nearest_grid(lengths)
    for row, (length, right) in enumerate(zip(lengths, wanted, strict=False)):
        if length != right:
            return row, f"row {row + 1} has {counted(length, 'cell')} where {name} has {right}"
    cause = f"the board has {counted(len(lengths), 'row')} where {name} has {len(wanted)}"
    return min(len(lengths) - 1, len(wanted)), cause


def _nearest_grid(lengths: Sequence[int]) -> tuple[str, list[int]]:
    count = len(lengths)
    orders = [order for order in (lengths[0], (count + 1) // 2) if order > 1]
    grids = {"a rectangle like the rest": [mode(lengths)] * count}
    grids |= {f"a hexagon of order {order}": row_lengths("hex", order, order) for order in orders}
    grids[f"a triangle of order {count}"] = row_lengths("triangle", count, count)
    return max(grids.items(), key=lambda grid: (sum(map(eq, grid[1], lengths)), -len(grid[1])))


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
    line = next((row.line for row in draft.rows if BLOCKED in row.cells), None)
    if shape.blocked or line is None:
        return shape
    if shape.kind == "graph":
        raise InputError("a graph has no blocked cells")
    if given is None and draft.header is None:
        remedy = f"give --shape {shape.name} if it is blocked, or else write ? or its value"
        raise doubt("x", "a blocked cell or an unknown one", remedy, line)
    cells = (cell for row in draft.rows for cell in row.filled)
    return replace(shape, blocked=frozenset(i for i, cell in enumerate(cells) if cell == BLOCKED))


def _inferred(rows: list[Row]) -> Shape:
    shape = grid_of([len(row.filled) for row in rows])
    if shape is None:
        raise InputError("this row has no cells")
    if shape.height == 1 < shape.width:
        readings = f"{shape.name} or a flat list of another shape's cells"
        raise doubt("this row", readings, "say which with --shape", rows[0].line)
    if shape.kind != "square" or all(PADDING not in row.cells for row in rows):
        return shape
    columns = [[column for column, cell in enumerate(row.cells) if cell] for row in rows]
    for row, filled in zip(rows, columns, strict=True):
        if filled != columns[0]:  # padding must shift every row alike
            line = row.line if filled[-1] >= len(filled) else rows[0].line
            raise InputError("a cell is empty; give it a value, or x if blocked", line=line)
    return shape


def _require_same_blocks(rows: list[Row], shape: Shape) -> None:
    lengths = row_lengths(shape.kind, shape.height, shape.width)
    spans = pairwise(accumulate(lengths, initial=0))
    patterns = [[place in shape.blocked for place in range(*span)] for span in spans]
    patterns = [pattern for pattern in patterns if not all(pattern)]
    for row, pattern in zip(rows, patterns, strict=False):
        shown = [cell in (BLOCKED, PADDING) for cell in row.cells]
        if len(rows) == len(patterns) and len(shown) == len(pattern) and shown != pattern:
            raise InputError("the row's blocked cells are not those of the mask", line=row.line)
