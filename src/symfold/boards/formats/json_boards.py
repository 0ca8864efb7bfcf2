"""Boards in the JSON that `--json` prints."""

import json
import re
from collections.abc import Iterator
from typing import Any

from symfold.boards.formats.cells import BLOCKED, Cells
from symfold.boards.formats.header import parse_grid, parse_weights
from symfold.boards.formats.limits import TOO_MANY_CELLS
from symfold.boards.formats.scan import Row, Run
from symfold.boards.model.shape import MAX_CELLS_READ, Shape
from symfold.text.errors import InputError
from symfold.text.escape import quoted

_START = re.compile(r'^[ \t]*+(?:\[\s{0,99})?\{\s{0,99}"', re.M)
_FIELD = re.compile(r'"(?:rows|values)"\s{0,9}:')


def json_runs(text: str, shape: Shape | None) -> list[Run]:
    """A run for each object with `rows`, or with `values` by node. None if the text is not JSON."""
    if not _FIELD.search(text):
        return []
    runs = []
    for line, record in _objects(text):
        try:
            if isinstance(record, dict) and record.keys() & {"rows", "values"}:
                rows = [Row(line, cells) for cells in _rows(record, shape)]
                runs.append(Run(True, _header(record, shape), rows, closed=True))
        except InputError as error:
            raise InputError(error.cause, line=line) from None
    return runs


def by_node(values: dict[str, Any], shape: Shape | None) -> Cells:
    """The cells of a graph, from the value of each node."""
    if shape is None or shape.kind != "graph":
        raise InputError("values by node need their graph; name its file with --shape")
    for name in sorted(values.keys() ^ set(shape.nodes)):
        fault = "is not in the graph" if name in values else "has no value"
        raise InputError(f"node {quoted(name)} {fault}")
    return tuple(_cell(values[name]) for name in shape.nodes)


def _objects(text: str) -> Iterator[tuple[int, object]]:
    position, line = 0, 1
    while start := _START.search(text, position):
        line += text.count("\n", position, start.start())
        if text.count(",", start.start(), _end_of_line(text, start.end())) > 8 * MAX_CELLS_READ:
            raise InputError(TOO_MANY_CELLS, line=line)
        try:
            value, position = json.JSONDecoder().raw_decode(text, start.start() + _indent(start[0]))
        except json.JSONDecodeError as error:
            raise InputError(f"damaged JSON: {error.msg.lower()}", line=error.lineno) from None
        except (RecursionError, ValueError):
            raise InputError("JSON nested too deep, or with a huge number", line=line) from None
        for record in value if isinstance(value, list) else [value]:
            yield line, record
        line += text.count("\n", start.start(), position)


def _end_of_line(text: str, position: int) -> int:
    return text.find("\n", position) % (len(text) + 1)


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())


def _rows(record: dict[str, Any], shape: Shape | None) -> list[Cells]:
    rows = record.get("rows", record.get("values"))
    if isinstance(rows, dict):
        return [by_node(rows, shape)]
    if isinstance(rows, list) and rows and not isinstance(rows[0], list):
        rows = [rows]
    if not (rows and isinstance(rows, list) and all(row and isinstance(row, list) for row in rows)):
        raise InputError('"rows" must be a list of rows, each a list of values')
    if sum(map(len, rows)) > 4 * MAX_CELLS_READ:
        raise InputError(TOO_MANY_CELLS)
    return [tuple(map(_cell, row)) for row in rows]


def _cell(value: object) -> str:
    if isinstance(value, list | dict):
        raise InputError("a cell holds a list where a value belongs")
    return BLOCKED if value is None else str(value).removesuffix(".0") or "''"


def _header(record: dict[str, Any], given: Shape | None) -> Shape | None:
    name = record.get("shape")
    shape = parse_grid(name) if isinstance(name, str) else None
    shape, cap, weights = shape or given, record.get("max_value"), record.get("weights")
    if not isinstance(cap, int | None) or not isinstance(weights, list | None):
        raise InputError('"max_value" must be a number, and "weights" a list')
    if shape is None:
        return None
    weights = weights and parse_weights(",".join(map(_cell, weights)))
    return shape.with_rules(wrap=bool(record.get("wrap")), max_value=cap, weights=weights)
