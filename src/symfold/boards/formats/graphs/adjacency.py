"""Adjacency lists: a node and then its neighbours, on one line or, from NetworkX, on several."""

import re
from collections import Counter

from symfold.boards.formats.graphs.table import (
    ShapeText,
    each_once,
    in_order,
    is_count,
    simple_graph,
    split_fields,
)
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError
from symfold.text.notices import Notices

_COLON = re.compile(r":(?:\s++|$)")


def is_surely_adjacency(file: ShapeText) -> bool:
    """NetworkX signs its lists with the time, and a colon after each node says as much."""
    lists = _lists(file)
    nodes = {names[0] for names in lists}
    if _is_signed(file):  # so are old edge lists, whose lines are all alike
        has_data = [names[-1].endswith("}") for names in lists]
        is_edge_list = all(has_data) or (len(set(map(len, lists))) == 1 and not any(has_data))
        return _is_closed(lists) or not is_edge_list
    return _has_colons(file) and any(name in nodes for names in lists for name in names[1:])


def looks_like_adjacency(file: ShapeText) -> bool:
    """Whether each node has one line, and all edges are listed by one end, or all by both."""
    lists = [record.fields for record in file.records]
    if not _is_closed(lists):
        return False
    listed = Counter(frozenset((names[0], name)) for names in lists for name in names[1:])
    is_wide = max(map(len, lists)) > 2  # or else an edge list says the same
    return is_wide and len(set(listed.values())) == 1 and all(len(edge) == 2 for edge in listed)


def read_adjacency(file: ShapeText, notices: Notices) -> Shape:
    lists = _lists(file)
    if any("" in names for names in lists) or (_is_signed(file) and not _is_closed(lists)):
        raise InputError("cannot tell the names in this adjacency list apart; use GraphML or GML")
    arcs = [(names[0], name) for names in lists for name in names[1:]]
    nodes = in_order([*(names[0] for names in lists), *(name for _, name in arcs)])
    return simple_graph(each_once(arcs), nodes, notices)


def _lists(file: ShapeText) -> list[list[str]]:
    rows = [record.fields for record in file.records]
    if _is_signed(file) and _is_multiline(rows):
        lists: list[list[str]] = []
        for name, detail in rows:
            if detail.startswith("{") and lists:
                lists[-1].append(name)
            else:
                lists.append([name])
        return lists
    if not _has_colons(file):
        return rows
    lists = []
    for line, text in file.live.items():
        node, others = _COLON.split(text, maxsplit=1)
        others = others.rstrip(",; ").removeprefix("[").removesuffix("]")
        lists.append([node.strip(" \"'"), *filter(None, split_fields(others, line))])
    return lists


def _is_multiline(rows: list[list[str]]) -> bool:
    """There a node's line counts the lines below it, each with a neighbour and a dictionary."""
    counts = [row[-1] for row in rows if not row[-1].startswith("{")]
    are_counts = all(len(row) == 2 for row in rows) and all(map(is_count, counts))
    return are_counts and sum(map(int, counts)) == len(rows) - len(counts)


def _has_colons(file: ShapeText) -> bool:
    return all(_COLON.search(text) and "{" not in text for text in file.live.values())


def _is_signed(file: ShapeText) -> bool:
    return any(line.startswith("# GMT ") for line in file.lines[:9])


def _is_closed(lists: list[list[str]]) -> bool:
    """Whether each node has exactly one line."""
    nodes = {names[0] for names in lists}
    return len(nodes) == len(lists) and all(nodes.issuperset(names) for names in lists)
