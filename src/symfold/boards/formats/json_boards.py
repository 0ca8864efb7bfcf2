"""Boards in the JSON that `--json` prints."""

import json
import re
from collections.abc import Iterator
from typing import Any

from symfold.boards.formats.by_node import in_order_of_nodes
from symfold.boards.formats.cells import BLOCKED, Cells, Draft, Row
from symfold.boards.formats.header import parse_grid, parse_weights
from symfold.boards.formats.limits import require_few_cells
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError

_START = re.compile(r'^[ \t]*+((?:\[\s{0,99})?\{\s{0,99}".*)', re.MULTILINE)
_FIELD = re.compile(r'"(?:rows|values)"\s{0,9}:')


def json_drafts(text: str, shape: Shape | None) -> list[Draft]:
    """The rows of each object that has `rows`, or `values` by node."""
    drafts = []
    for line, record in _records(text) if _FIELD.search(text) else ():
        try:
            if isinstance(record, dict) and record.keys() & {"rows", "values"}:
                rows = [Row(line, cells) for cells in _rows(record, shape)]
                drafts.append(Draft(rows, bracketed=True, header=_header(record, shape)))
        except InputError as error:
            raise InputError(error.cause, line=line) from None
    return drafts


def _records(text: str) -> Iterator[tuple[int, object]]:
    position = 0
    line = 1
    while start := _START.search(text, position):
        line += text.count("\n", position, start.start())
        require_few_cells(start[1].count(",") // 4, line)
        try:
            value, position = json.JSONDecoder().raw_decode(text, start.start(1))
        except json.JSONDecodeError as error:
            raise InputError(f"damaged JSON: {error.msg.lower()}", line=error.lineno) from None
        except (RecursionError, ValueError):
            raise InputError("JSON nested too deep, or with a huge number", line=line) from None
        for record in value if isinstance(value, list) else [value]:
            yield line, record
        line += text.count("\n", start.start(), position)


def _rows(record: dict[str, Any], shape: Shape | None) -> list[Cells]:
    rows = record.get("rows", record.get("values"))
    if isinstance(rows, dict):
        return [in_order_of_nodes({node: _cell(value) for node, value in rows.items()}, shape)]
    if isinstance(rows, list) and rows and not isinstance(rows[0], list):
        rows = [rows]
    if not (rows and isinstance(rows, list) and all(row and isinstance(row, list) for row in rows)):
        raise InputError('"rows" must be a list of rows, each a list of values')
    require_few_cells(sum(map(len, rows)))
    return [tuple(map(_cell, row)) for row in rows]


def _cell(value: object) -> str:
    if isinstance(value, list | dict):
        raise InputError("a cell holds a list where a value belongs")
    return BLOCKED if value is None else str(value).removesuffix(".0") or "''"


def _header(record: dict[str, Any], given: Shape | None) -> Shape | None:
    shape = parse_grid(str(record.get("shape"))) or given
    cap = record.get("max_value")
    weights = record.get("weights")
    if not isinstance(cap, int | None) or not isinstance(weights, list | None):
        raise InputError('"max_value" must be a number, and "weights" a list')
    if shape is None:
        return None
    weights = weights and parse_weights(",".join(map(_cell, weights)))
    return shape.with_rules(wrap=bool(record.get("wrap")), max_value=cap, weights=weights)
