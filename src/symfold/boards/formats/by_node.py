"""A graph's board given node by node: a table of values, or a dominating set from PACE."""

import re
from collections.abc import Mapping

from symfold.boards.formats.cells import Cells, Draft, Row
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.notices import Notices

_PAD = r"""[ \t"']"""
_NODE_LINE = re.compile(
    rf"{_PAD}*+(.{{0,199}}?(?!{_PAD}).)(?:{_PAD}*+[,;:=]|{_PAD}){_PAD}*+([0-9+?*]++)[ \t\",;]*+"
)
Lines = list[tuple[int, str]]


def in_order_of_nodes(values: Mapping[str, str], shape: Shape | None) -> Cells:
    if shape is None or shape.kind != "graph":
        raise InputError("values by node need their graph; name its file with --shape")
    for name in sorted(values.keys() ^ set(shape.nodes)):
        fault = "is not in the graph" if name in values else "has no value"
        raise InputError(f"node {quoted(name)} {fault}")
    return tuple(values[name] for name in shape.nodes)


def node_table(lines: Lines, shape: Shape) -> Draft | None:
    """A name and a value on each line. None unless most of the graph's nodes have such a line."""
    pairs = [(found[1], found[2]) for _, text in lines if (found := _NODE_LINE.fullmatch(text))]
    nodes = set(shape.nodes)
    if len(pairs) < 2 or 2 * sum(name in nodes for name, _ in pairs) <= len(nodes):
        return None
    values = dict(pairs)
    if len(values) < len(pairs):
        raise InputError("a node is given a value twice")
    return Draft([Row(0, in_order_of_nodes(values, shape))])


def pace_solution(lines: Lines, shape: Shape, name: str, notices: Notices) -> Draft | None:
    """The size of a set, then a node on each line, as a board of 1 in the set and 2 outside it."""
    nodes = set(shape.nodes)
    lines = [(line, text) for line, text in lines if text in nodes or text.split()[0] != "c"]
    if not lines or not all(text in nodes or text.isdecimal() for _, text in lines):
        return None
    (first, size), *members = lines
    is_counted = size == str(len(members))
    chosen = {text for _, text in members}
    is_column_of_values = len(lines) == len(nodes) and all(text.isdecimal() for _, text in lines)
    if not name.lower().endswith(".sol"):
        if is_counted and is_column_of_values and chosen <= nodes and len(chosen) == len(members):
            notices.add("read a value for each node; name the file .sol if it is a PACE solution")
        if is_column_of_values or not is_counted:
            return None
    elif not is_counted:
        if is_column_of_values or not members:
            return None
        cause = f"the solution's size is given as {quoted(size)}, but it lists {len(members)}"
        raise InputError(cause, line=first)
    values = dict.fromkeys(shape.nodes, "2")
    for line, node in members:
        if values.get(node) != "2":
            fault = "is listed twice" if node in nodes else "is not in the graph"
            raise InputError(f"node {quoted(node)} {fault}", line=line)
        values[node] = "1"
    return Draft([Row(first, tuple(values.values()))], header=shape.with_rules(max_value=2))
