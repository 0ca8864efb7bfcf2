"""Formats that count their nodes and then refer to them by number.

NetworkX has a reader for Pajek alone. It needs a line for every vertex, merges vertices with one
label, and takes a second section's heading for an edge, so it is not used.
"""

import re

from symfold.boards.formats.graph_text import Fields, ShapeText, is_count
from symfold.boards.formats.limits import require_small_graph
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError
from symfold.text.escape import quoted


def read_dimacs(file: ShapeText) -> Shape:
    """`p edge NODES EDGES`, then `e 1 2` for each edge, or just `1 2` as in PACE."""
    first = 0
    rows = {}
    for line, text in file.live.items():
        kind, *words = text.lower().split()
        if kind == "p" and not first and len(words) == 3 and words[0] not in ("cnf", "wcnf", "hs"):
            first = line
            size, promised = _counts(words[1:], line)
        elif kind in ("e", "a") or kind.isdecimal():
            if not first:
                raise InputError("an edge comes before the line `p edge NODES EDGES`", line=line)
            rows[line] = [kind, *words] if kind.isdecimal() else words
        elif kind != "c" and first and kind != "n":
            raise InputError(f"{quoted(text)} is not a line of a DIMACS graph", line=line)
        elif kind != "c":
            file.notices.add(f"skipped {quoted(text)}", line)
    if not first:
        raise InputError("found no line `p edge NODES EDGES`")
    shape = file.graph(_numbers(size), _edges(rows, size))
    _require_as_promised(promised, first, len(rows), len(shape.links))
    return shape


def read_counted(file: ShapeText, is_matrix: bool = False) -> Shape:
    """Edges under the number of nodes, and perhaps of edges. A matrix counts its nodes twice."""
    rows = dict(file.fields)
    first = min(rows)
    words = rows.pop(first)
    if len(words) == 1 and rows and len(rows[min(rows)]) == 1:
        words = words + rows.pop(min(rows))
    if len(words) == 3 and words[0] == words[1]:
        words = words[1:]
    elif is_matrix:
        raise InputError("expected `NODES NODES ENTRIES`, of a square sparse matrix", line=first)
    is_meant = bool(rows) or file.is_named or is_matrix  # one line alone is an edge
    if len(words) > 2 or len(set(map(len, rows.values()))) > 1 or not is_meant:
        raise InputError("expected the numbers of nodes and of edges, then the edges", line=first)
    size, promised = _counts([*words, str(len(rows))][:2], first)
    _require_as_promised(promised, first, len(rows))
    lowest = 1 if is_matrix or all("0" not in row[:2] for row in rows.values()) else 0
    edges = _edges(rows, size, lowest)
    return file.graph(_numbers(size, lowest), _each_once(edges) if is_matrix else edges)


def read_metis(file: ShapeText) -> Shape:
    """`NODES EDGES [FLAGS [WEIGHTS]]`, then each node's neighbours, on a line that may be blank."""
    first = min(file.live)
    words = file.live[first].split()
    size, promised = _counts(words[:2], first)
    flags = "".join(words[2:3]).zfill(3)  # nodes have sizes; nodes have weights; edges have weights
    lines = [n for n in range(first + 1, len(file.lines) + 1) if file.lines[n - 1][:1] != "%"]
    if len(lines) < size or file.live.keys() & lines[size:] or not all(map(is_count, words)):
        raise InputError(f"expected a line for each of {size} nodes", line=first)
    skipped = int(flags[-3]) + int(flags[-2]) * int("".join(words[3:4]) or 1)
    arcs = {}
    for node, line in enumerate(lines[:size], 1):
        for other in file.live.get(line, "").split()[skipped :: 1 + int(flags[-1])]:
            arcs[tuple(*_edges({line: [str(node), other]}, size))] = line
    for (a, b), line in arcs.items():
        if (b, a) not in arcs:
            raise InputError(f"node {a} lists {b}, but {b} does not list {a}", line=line)
    _require_as_promised(promised, first, len(arcs) // 2)
    return file.graph(_numbers(size), [[a, b] for a, b in arcs if a <= b])


def read_pajek(file: ShapeText) -> Shape:
    """`*Vertices NODES`, perhaps with labels, then sections of edges, arcs or lists of either."""
    section = ""
    names: dict[str, str] = {}
    edges = []
    for line, text in file.live.items():
        node, *words = text.split()
        if node.startswith("*"):
            section = node[1:].lower()
            if section == "vertices" and not names:
                names = {number: number for number in _numbers(_counts([*words[:1], "0"], line)[0])}
            elif not re.fullmatch(r"network|(?:edges|arcs)(?:list)?", section):
                raise InputError(f"{quoted(node)} is not read; give one graph's edges", line=line)
        elif section == "vertices":
            ((node, _),) = _edges({line: [node, node]}, len(names))
            label = re.match(r'\S+\s+(?:"(.*?)"|(\S+))', text)
            names[node] = (label and (label[1] or label[2])) or node
        else:
            for other in words if section.endswith("list") else words[:1] or [""]:
                edges += _edges({line: [node, other]}, len(names))
    if len(set(names.values())) < len(names):
        file.notices.add("some vertices share a label, so all are named by their numbers")
        return file.graph(names, edges)
    return file.graph(names.values(), [[names[a], names[b]] for a, b in edges])


def _counts(words: list[str], line: int) -> tuple[int, int]:
    if len(words) != 2 or not all(map(is_count, words)):
        raise InputError("expected whole numbers that count the nodes and edges", line=line)
    require_small_graph(int(words[0]), int(words[1]), line)
    return int(words[0]), int(words[1])


def _edges(rows: Fields, size: int, lowest: int = 1) -> list[list[str]]:
    edges = []
    for line, row in rows.items():
        ends = [int(word) for word in row[:2] if is_count(word)]
        if len(ends) < 2 or min(ends) < lowest or max(ends) >= lowest + size:
            cause = f"must join two nodes of {lowest} to {lowest + size - 1}"
            raise InputError(f"{quoted(' '.join(row))} {cause}", line=line)
        edges.append([str(ends[0]), str(ends[1])])
    return edges


def _each_once(arcs: list[list[str]]) -> list[list[str]]:
    return list({frozenset(arc): arc for arc in arcs}.values())


def _numbers(size: int, lowest: int = 1) -> list[str]:
    return [str(number) for number in range(lowest, lowest + size)]


def _require_as_promised(promised: int, line: int, *found: int) -> None:
    if promised not in found:
        raise InputError(f"this line promises {promised} edges, not {found[0]}", line=line)
