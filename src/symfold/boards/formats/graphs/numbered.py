"""Formats that count their nodes and then refer to them by number.

NetworkX reads none of these but Pajek. Its reader of that needs a line for every vertex, merges
vertices with one label, and takes a second section's heading for an edge, so it is not used.
"""

import re
from collections import Counter

from symfold.boards.formats.graphs.table import (
    Edge,
    Record,
    ShapeText,
    each_once,
    is_count,
    simple_graph,
)
from symfold.boards.formats.limits import require_small_graph
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.notices import Notices


def read_dimacs(file: ShapeText, notices: Notices) -> Shape:
    """`p edge NODES EDGES`, then `e 1 2` for each edge, or just `1 2` as in PACE."""
    size = None
    promised = 0
    edges = []
    for line, words in _words(file):
        kind = words[0].lower()
        if kind == "p":
            if size is not None or len(words) != 4 or words[1].lower() in ("cnf", "wcnf", "hs"):
                raise InputError("expected one line `p edge NODES EDGES`", line=line)
            size, promised = _counts(Record(line, words[2:]))
        elif kind in ("e", "a") or kind.isdecimal():
            if size is None:
                raise InputError("an edge comes before the line `p edge NODES EDGES`", line=line)
            edges.append(_edge(Record(line, words if kind.isdecimal() else words[1:]), size))
        elif kind == "n" or (size is None and kind != "c"):
            notices.add(f"skipped {quoted(' '.join(words))}", line)
        elif kind != "c":
            raise InputError(f"{quoted(' '.join(words))} is not a line of DIMACS", line=line)
    if size is None:
        raise InputError("found no line `p edge NODES EDGES`")
    shape = simple_graph(edges, _numbers(size), notices)
    if promised not in (len(edges), len(shape.links)):
        raise InputError(f"the `p` line promises {promised} edges, but there are {len(edges)}")
    return shape


def read_matrix_market(file: ShapeText, notices: Notices) -> Shape:
    """`ROWS COLUMNS ENTRIES`, then the row and column of each entry."""
    if re.search(r"MatrixMarket\s++matrix\s++array", file.lines[0], re.IGNORECASE):
        raise InputError("a dense Matrix Market array is not read; use coordinates", line=1)
    (line, words), *entries = _words(file)
    if len(words) != 3 or words[0] != words[1]:
        raise InputError("expected `NODES NODES ENTRIES`: a graph's matrix is square", line=line)
    size, promised = _counts(Record(line, words[1:]))
    _require_as_promised(promised, len(entries), "entries", line)
    edges = each_once([_edge(entry, size) for entry in entries])
    return simple_graph(edges, _numbers(size), notices)


def looks_counted(file: ShapeText) -> bool:
    return all(map(is_count, file.records[0].fields))


def read_counted(file: ShapeText, notices: Notices) -> Shape:
    """An edge list under the number of nodes, and perhaps of edges, on one line or two."""
    (line, words), *records = file.records
    if len(words) == 1 and records and len(records[0].fields) == 1:
        words = words + records.pop(0).fields
    if len(words) == 3 and words[0] == words[1]:
        words = words[1:]
    if len(words) > 2 or not (records or file.is_named):
        raise InputError("expected the numbers of nodes and of edges, then the edges", line=line)
    size, promised = _counts(Record(line, [*words, str(len(records))][:2]))
    _require_as_promised(promised, len(records), "edges", line)
    first = 0 if any("0" in record.fields[:2] for record in records) else 1
    if len({len(record.fields) for record in records}) > 1:
        raise InputError("the lines under the counts differ in length", line=line)
    edges = [_edge(record, size, first) for record in records]
    return simple_graph(edges, _numbers(size, first), notices)


def read_metis(file: ShapeText, notices: Notices) -> Shape:
    """`NODES EDGES [FLAGS [WEIGHTS]]`, then each node's neighbours, on a line that may be blank."""
    first = next(iter(file.live))
    words = file.live[first].split()
    if not 2 <= len(words) <= 4 or not all(map(is_count, words)):
        raise InputError("expected `NODES EDGES`", line=first)
    size, promised = _counts(Record(first, words[:2]))
    flags = "".join(words[2:3]).zfill(3)  # nodes have sizes; nodes have weights; edges have weights
    skipped = int(flags[-3] == "1")
    if flags[-2] == "1":
        skipped += int(words[3]) if len(words) == 4 else 1
    lines = [n for n in range(first + 1, len(file.lines) + 1) if file.lines[n - 1][:1] != "%"]
    if len(lines) < size or any(line in file.live for line in lines[size:]):
        raise InputError(f"expected a line for each of {size} nodes", line=first)
    arcs = []
    for node, line in enumerate(lines[:size], 1):
        others = file.live.get(line, "").split()[skipped :: 2 if flags[-1] == "1" else 1]
        arcs += [_edge(Record(line, [str(node), other]), size) for other in others]
    for a, b in Counter(arcs) - Counter((b, a) for a, b in arcs):
        raise InputError(f"node {a} lists {b}, but {b} does not list {a}", line=lines[int(a) - 1])
    edges = each_once(arcs)
    _require_as_promised(promised, len(edges), "edges", first)
    return simple_graph(edges, _numbers(size), notices)


def read_pajek(file: ShapeText, notices: Notices) -> Shape:
    """`*Vertices NODES`, perhaps with labels, then sections of edges, arcs or lists of either."""
    size = 0
    section = ""
    labels = {}
    edges = []
    for line, words in _words(file):
        if words[0].startswith("*"):
            section = words[0][1:].lower()
            if not re.fullmatch(r"network|vertices|(?:edges|arcs)(?:list)?", section):
                raise InputError(f"Pajek's section {quoted(words[0])} is not read", line=line)
            if section == "vertices" and size:
                raise InputError("a second graph starts here; give one per file", line=line)
            if section == "vertices":
                size, _ = _counts(Record(line, ["".join(words[1:2]), "0"]))
        elif section == "vertices":
            node, _ = _edge(Record(line, words[:1] * 2), size)
            label = re.match(r'\S+\s+(?:"(.*?)"|(\S+))', file.live[line])
            labels[node] = (label[1] or label[2] or node) if label else node
        else:
            others = words[1:] if section.endswith("list") else ["".join(words[1:2])]
            edges += [_edge(Record(line, [words[0], other]), size) for other in others]
    names = {node: labels.get(node, node) for node in _numbers(size)}
    if len(set(names.values())) < size:
        notices.add("some vertices share a label, so all are named by their numbers")
        return simple_graph(edges, names, notices)
    return simple_graph([(names[a], names[b]) for a, b in edges], names.values(), notices)


def _words(file: ShapeText) -> list[Record]:
    return [Record(line, text.split()) for line, text in file.live.items()]


def _counts(record: Record) -> tuple[int, int]:
    if not all(map(is_count, record.fields)):
        raise InputError("expected whole numbers that count the nodes and edges", line=record.line)
    nodes, edges = map(int, record.fields)
    require_small_graph(nodes, edges, record.line)
    return nodes, edges


def _edge(record: Record, size: int, first: int = 1) -> Edge:
    ends = [int(word) for word in record.fields[:2] if is_count(word)]
    if len(ends) < 2 or min(ends) < first or max(ends) >= first + size:
        cause = f"must join two nodes of {first} to {first + size - 1}"
        raise InputError(f"{quoted(' '.join(record.fields))} {cause}", line=record.line)
    return str(ends[0]), str(ends[1])


def _numbers(size: int, first: int = 1) -> list[str]:
    return [str(number) for number in range(first, first + size)]


def _require_as_promised(promised: int, found: int, noun: str, line: int) -> None:
    if promised != found:
        raise InputError(f"this line promises {promised} {noun}, but there are {found}", line=line)
