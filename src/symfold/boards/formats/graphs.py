"""Graph files: edge lists, DIMACS and graph6."""

import csv
import re
from collections.abc import Iterator

import numpy as np

from symfold.boards.formats.cells import as_integer
from symfold.boards.formats.header import HEADER_LINE, parse_header
from symfold.boards.model.shape import MAX_CELLS_READ, Shape, graph
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.notices import Notices

MAX_EDGES = 2_000_000

_LINE = re.compile(r"^[ \t]*+(?!#(?![A-Z/0]+[!?]|N/A)|%|//)(\S.*)", re.M)
_DIMACS = re.compile(r"^[ \t]*+(?:p[ \t]+[a-z]+|e)[ \t]+[0-9]+[ \t]+[0-9]+", re.M | re.I)
_NUMBER = re.compile(r"[-+]?[0-9]++(?:\.[0-9]*+)?(?:e[-+]?[0-9]++)?", re.I)
_ARROW = re.compile(r"<?-{1,2}>|--|(?<=\s)-(?=\s)|\u2192|\u2194")
_COLUMN = r"source|target|src|dst|from|to|head|tail|(?:node|vertex|id)[ _]?[12ab]"
_COLUMN_NAMES = re.compile(_COLUMN, re.I)

Edge = tuple[str, str]
Rows = list[tuple[int, list[str]]]  # each line's number and fields


def parse_graph(text: str, file_name: str, notices: Notices) -> Shape:
    """The graph in a text of any of the three formats. Loops and repeated edges are dropped."""
    if header := HEADER_LINE.search(text):  # a saved board holds its whole graph
        shape = parse_header(header[1])
        if shape.kind != "graph":
            raise InputError("this is a board, where a mask or a graph is needed")
        return shape
    if _DIMACS.search(text):
        return _dimacs(text, notices)
    first = _LINE.search(text)
    if first is None:
        raise InputError("found no mask or graph: the file is empty, or all comments")
    suffix = file_name.lower().rpartition(".")[2]
    if first[1].startswith((":", ">>sparse6", ">>digraph6", "&")) or suffix == "s6":
        raise InputError("sparse6 and digraph6 are not read; convert the graph to graph6")
    lone_words = not re.search(r"[^?-~\s]|\S[ \t]+\S", text[first.start() :])
    if suffix in ("g6", "graph6") or first[1].startswith(">>graph6<<") or lone_words:
        return _graph6(text)
    return _edge_list(text, notices)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    line, position = 1, 0
    for found in _LINE.finditer(text):
        line += text.count("\n", position, found.start())
        position = found.start()
        yield line, found[1].rstrip()


def _simple_graph(edges: list[Edge], nodes: list[str], notices: Notices) -> Shape:
    shape = graph(edges, nodes)
    loops = sum(a == b for a, b in edges)
    if loops:
        notices.add(f"dropped {loops} self-loop{'s' * (loops > 1)}: a cell cannot support itself")
    if repeats := len(edges) - loops - len(shape.links):
        notices.add(f"dropped {repeats} repeated edge{'s' * (repeats > 1)}")
    return shape


def _require_within_limits(nodes: int, edges: int, line: int) -> None:
    if nodes > MAX_CELLS_READ:
        raise InputError(
            f"the graph has more nodes than the limit of {MAX_CELLS_READ:,}", line=line
        )
    if edges > MAX_EDGES:
        raise InputError(f"the graph has more edges than the limit of {MAX_EDGES:,}", line=line)


def _dimacs(text: str, notices: Notices) -> Shape:
    size, promised, edges = None, 0, []
    for line, content in _lines(text):
        kind, *words = content.lower().split(None, 4)
        if kind == "p":
            if size is not None or not _are_counts(words[1:]) or words[0] in ("cnf", "wcnf"):
                raise InputError("expected one line `p edge NODES EDGES`", line=line)
            size, promised = int(words[1]), int(words[2])
            _require_within_limits(size, promised, line)
        elif kind in ("e", "a") or kind.isdecimal():
            ends = [kind, *words][:2] if kind.isdecimal() else words[:2]
            if size is None:
                raise InputError("an edge comes before the line `p edge NODES EDGES`", line=line)
            if not _are_counts(ends) or not all(1 <= int(end) <= size for end in ends):
                raise InputError(f"{quoted(content)} must join two nodes of 1 to {size}", line=line)
            edges.append((str(int(ends[0])), str(int(ends[1]))))
        elif kind == "n" or (size is None and kind != "c"):
            notices.add(f"skipped {quoted(content)}", line)
        elif kind != "c":
            raise InputError(f"{quoted(content)} is not a line of a DIMACS graph", line=line)
    shape = _simple_graph(edges, [str(node + 1) for node in range(size or 0)], notices)
    if promised not in (len(edges), len(shape.links)):
        raise InputError(f"the `p` line promises {promised} edges, but there are {len(edges)}")
    return shape


def _are_counts(words: list[str]) -> bool:
    return len(words) == 2 and all(word.isdecimal() and len(word) < 19 for word in words)


def _graph6(text: str) -> Shape:
    """Brendan McKay's format: the size, then half the adjacency matrix, 6 bits a byte."""
    lines = _lines(text)
    line, content = next(lines)
    content = content.removeprefix(">>graph6<<") or next(lines, (0, ""))[1]
    if not re.fullmatch(r"[?-~]+", content):
        raise InputError("not graph6, which has only the characters from ? to ~", line=line)
    data = np.frombuffer(content.encode(), dtype=np.uint8) - 63
    start, end = (2, 8) if content[:2] == "~~" else (1, 4) if content[0] == "~" else (0, 1)
    size = sum(int(digit) << 6 * place for place, digit in enumerate(data[start:end][::-1]))
    if len(data) - end != (size * (size - 1) // 2 + 5) // 6:
        cause = "is no edge, and has the wrong length for graph6"
        raise InputError(f"{quoted(content)} {cause}", line=line)
    if second := next(lines, None):
        raise InputError("a second graph starts here; give one graph per file", line=second[0])
    _require_within_limits(size, int(np.count_nonzero(data[end:])), line)
    filled = np.flatnonzero(data[end:])
    byte, bit = np.nonzero(np.unpackbits(data[end:][filled, None], axis=1)[:, 2:])
    _require_within_limits(size, len(bit), line)
    bits, column_starts = 6 * filled[byte] + bit, np.arange(size).cumsum()
    high = np.searchsorted(column_starts, bits, side="right")
    if (high >= size).any():
        raise InputError("not graph6: bits are set past the last pair of nodes", line=line)
    return graph(
        zip((bits - column_starts[high - 1]).tolist(), high.tolist(), strict=True), range(size)
    )


def _edge_list(text: str, notices: Notices) -> Shape:
    rows, names = [], set()
    for line, content in _lines(text):
        if fields := _fields(content, line):
            rows.append((line, fields))
            names.update(fields[:2])
            _require_within_limits(len(names) - 10, len(rows), line)
    rows = _with_whole_numbers(_without_titles(rows, notices))
    widths = {len(fields) for _, fields in rows} - {1}
    for line, fields in rows:
        is_weight = len(fields) == 3 and widths == {3} and _NUMBER.fullmatch(fields[2])
        if (len(fields) > 2 and not is_weight) or "" in fields or fields[0].startswith("#"):
            cause = f"expected the two ends of an edge, not {quoted(' '.join(fields))}"
            raise InputError(cause, line=line)
    if not widths:
        notices.add("the graph has no edges: each line names one node")
    if widths == {3}:
        notices.add("ignored the third column: edges have no weights here")
    edges = [(fields[0], fields[1]) for _, fields in rows if len(fields) > 1]
    nodes = list(dict.fromkeys(name for _, fields in rows for name in fields[:2]))
    if all(name.isdecimal() and len(name) < 19 for name in nodes):
        nodes.sort(key=int)
        _note_count_line(rows, nodes, notices)
    return _simple_graph(edges, nodes, notices)


def _fields(content: str, line: int) -> list[str]:
    """The names on a line. NetworkX's `{...}` of attributes and a comment are left off."""
    if len(content) > 10_000:
        raise InputError("the line is too long for an edge; give one edge per line", line=line)
    if content.replace(" ", "").isalnum():
        return content.split()
    content = re.split(r"\s(?:#|//|\{)", content)[0].rstrip(",; \t").removeprefix("- ")
    if content[:1] + content[-1:] in ("()", "[]", "{}") and "," in content:
        content = content[1:-1]
    if re.fullmatch(r"\w+-\w+", content) or _ARROW.search(content):
        fields = _ARROW.split(content) if _ARROW.search(content) else content.split("-")
    else:
        delimiter = next((mark for mark in "\t;," if mark in content), " ")
        fields = next(csv.reader([content], delimiter=delimiter, skipinitialspace=True), [])
    return [field.strip().strip("\"'") for field in fields]


def _with_whole_numbers(rows: Rows) -> Rows:
    """Nodes written `2.0` or `2E+00` are the node 2, unless other nodes have names."""
    names = {name: as_integer(name) for _, fields in rows for name in fields[:2]}
    if all(map(str.isdecimal, names)) or not all(map(str.isdecimal, names.values())):
        return rows
    return [(line, [names.get(field, field) for field in fields]) for line, fields in rows]


def _without_titles(rows: Rows, notices: Notices) -> Rows:
    """Column names are no edge. Nor are words above or below edges between numbered nodes."""
    for index, (_, fields) in enumerate(rows[:5]):
        if len(fields) > 1 and all(map(_COLUMN_NAMES.fullmatch, fields[:2])):
            titles, rows = rows[:index], rows[index + 1 :]
            if len(fields) > 2:
                notices.add(f"ignored the columns from {quoted(fields[2])} on")
                rows = [(line, row[:2]) for line, row in rows]
            for line, title in titles:
                notices.add(f"skipped {quoted(' '.join(title))}, above the column names", line)
            break
    numeric = [i for i, (_, row) in enumerate(rows) if all(map(str.isdecimal, row[:2]))]
    if 2 * len(numeric) <= len(rows) or numeric[-1] - numeric[0] >= len(numeric):
        return rows
    outside = rows[: numeric[0]] + rows[numeric[-1] + 1 :]
    if any(len(row) == 2 and any(map(str.isdecimal, row)) for _, row in outside):
        return rows  # an edge from a named node to a numbered one
    for line, fields in outside:
        notices.add(f"skipped {quoted(' '.join(fields))}, since other nodes are numbers", line)
    return rows[numeric[0] : numeric[-1] + 1]


def _note_count_line(rows: Rows, nodes: list[str], notices: Notices) -> None:
    if len(rows) > 1 and int(rows[0][1][0]) >= int(nodes[-2 if len(nodes) > 1 else 0]):
        line, first = rows[0]
        if first[1:] in ([], [str(len(rows) - 1)]):
            what = "an edge" if first[1:] else "a node"
            notices.add(
                f"read {quoted(' '.join(first))} as {what}; if it counts them, remove it", line
            )
