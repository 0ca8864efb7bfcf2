"""Boards given as records: the JSON that `--json` prints, values by node, and PACE's solutions."""

import json
import re
from typing import Any

from symfold.boards.formats.doubts import doubt
from symfold.boards.formats.header import parse_grid, parse_weights
from symfold.boards.formats.rows import BLOCKED, Draft, Row
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError
from symfold.text.escape import quoted

_JSON_START = re.compile(r'^[ \t]*((?:\[\s{0,99})?\{\s{0,99}")', re.MULTILINE)
_PAD = r"""[ \t"']"""
_NODE_LINE = re.compile(
    rf"{_PAD}*(?!{_PAD})(.{{0,199}}?(?!{_PAD}).)"
    rf"(?:{_PAD}*[,;:=]|{_PAD}){_PAD}*([0-9+?*]+)[ \t\",;]*"
)


def json_drafts(text: str, shape: Shape | None) -> tuple[list[Draft], str]:
    """The rows of each object that has `rows`, or `values` by node; and the text between them."""
    drafts = []
    rest = []
    position = 0
    line = 1
    while start := _JSON_START.search(text, position):
        line += text.count("\n", position, start.start())
        rest.append(text[position : start.start()])
        try:
            value, position = json.JSONDecoder().raw_decode(text, start.start(1))
            for record in value if isinstance(value, list) else [value]:
                if isinstance(record, dict) and record.keys() & {"rows", "values"}:
                    drafts.append(_json_draft(record, line, shape))
        except json.JSONDecodeError as error:
            raise InputError(f"damaged JSON: {error.msg.lower()}", line=error.lineno) from None
        except (RecursionError, ValueError) as error:
            cause = error.cause if isinstance(error, InputError) else "JSON past its limits"
            raise InputError(cause, line=line) from None
        rest.append("\n" * text.count("\n", start.start(), position))
        line += len(rest[-1])
    return drafts, "".join(rest) + text[position:]


def _json_draft(record: dict[str, Any], line: int, given: Shape | None) -> Draft:
    rows = record.get("rows", record.get("values"))
    if "outside" in record:
        cause = "the JSON of an area does not tell * from a blocked cell"
        raise InputError(f"{cause}; use the plain output")
    if isinstance(rows, dict):
        rows = _in_order_of_nodes(rows, given)
    if not isinstance(rows, list) or not rows or [] in rows:
        raise InputError('"rows" must be a list of rows, such as [[2,1],[1,2]]')
    if not all(isinstance(row, list) for row in rows):
        rows = [rows]
    cap = record.get("max_value")
    weights = record.get("weights")
    if not isinstance(cap, int | None) or record.get("wrap") not in (True, False, None):
        raise InputError('"max_value" must be a number, and "wrap" true or false')
    name = record.get("shape")
    shape = parse_grid(str(name)) or given
    if shape is None and isinstance(name, str):
        raise InputError(f"{quoted(name)} is no grid; give the shape with --shape")
    if shape is not None:
        weights = parse_weights(str(weights)) if weights else None
        shape = shape.with_rules(wrap=bool(record.get("wrap")), max_value=cap, weights=weights)
    return Draft([Row(line, tuple(map(_cell, row))) for row in rows], True, header=shape)


def _cell(value: object) -> str:
    return BLOCKED if value is None else str(value).removesuffix(".0") or "''"


def _in_order_of_nodes(values: dict[str, Any], shape: Shape | None) -> list[Any]:
    if shape is None or shape.kind != "graph":
        raise InputError("values by node need their graph; name its file with --shape")
    for name in sorted(values.keys() ^ set(shape.nodes)):
        fault = "is not in the graph" if name in values else "has no value"
        raise InputError(f"node {quoted(name)} {fault}")
    return [values[name] for name in shape.nodes]


def node_table(lines: dict[int, str], shape: Shape) -> Draft | None:
    """A name and a value on each line. None unless most of the graph's nodes have such a line."""
    pairs = [(found[1], found[2]) for found in map(_NODE_LINE.fullmatch, lines.values()) if found]
    values = dict(pairs)
    if len(pairs) < 2 or 2 * len(values.keys() & shape.nodes) <= shape.size:
        return None
    if len(values) < len(pairs):
        raise InputError("a node is given a value twice")
    return Draft([Row(0, tuple(_in_order_of_nodes(values, shape)))])


def pace_solution(lines: dict[int, str], shape: Shape, name: str) -> Draft | None:
    """The size of a set, then a node on each line, as a board of 1 in the set and 2 outside it."""
    values = dict.fromkeys(shape.nodes, "2")
    lines = {n: text for n, text in lines.items() if text in values or text.split()[0] != "c"}
    if not lines or not all(text in values or text.isdecimal() for text in lines.values()):
        return None
    (first, size), *members = lines.items()
    is_counted = size == str(len(members))
    is_named = name.lower().endswith(".sol")
    is_column = len(lines) == shape.size and all(map(str.isdecimal, lines.values()))
    if is_column and not (is_named and is_counted):
        if is_counted and len({node for _, node in members} & values.keys()) == len(members):
            remedy = "name the file .sol, or put the values on one line"
            raise doubt("this", "a PACE solution or a value for each node", remedy, first)
        return None
    if not is_counted and is_named and members:
        raise InputError(f"the size is {quoted(size)}, but it lists {len(members)}", line=first)
    for line, node in members if is_counted else ():
        if values.get(node) != "2":
            fault = "is listed twice" if node in values else "is not in the graph"
            raise InputError(f"node {quoted(node)} {fault}", line=line)
        values[node] = "1"
    rows = [Row(first, tuple(values.values()))]
    return Draft(rows, header=shape.with_rules(max_value=2)) if is_counted else None
