"""Formats that count their nodes and then refer to them by number.

NetworkX has a reader for Pajek alone. It needs a line for every vertex, merges vertices with one
label, and takes a second section's heading for an edge, so it is not used.
"""

import re
from itertools import chain

from symfold.boards.formats.doubts import doubt
from symfold.boards.formats.graphs.edges import edge_rows
from symfold.boards.formats.graphs.heading import known_ends
from symfold.boards.formats.graphs.strays import is_end_marker
from symfold.boards.formats.limits import require_small_graph
from symfold.boards.formats.shape_text import Fields, ShapeText, in_order, is_count
from symfold.boards.model.shape import MAX_CELLS_READ, Shape
from symfold.text.errors import InputError
from symfold.text.escape import quoted

KONECT_LINE = r"%[ \t]*(bip|sym|asym)[ \t]+([a-z]*(?:weighted|signed)|positive|dynamic|rating)\b"
_SECOND_GRAPH = "a second graph starts here; give one per file"
_PAJEK_DATA = ("partition", "vector", "permutation", "cluster", "hierarchy")


def read_dimacs(file: ShapeText) -> Shape:
    """`p edge NODES EDGES`, then `e 1 2` for each edge, or just `1 2` as in PACE."""
    first = 0
    rows = {}
    for line, text in file.live.items():
        kind, *words = text.lower().split()
        if kind == "p" and len(words) == 3 and words[0] not in ("cnf", "wcnf", "hs", "sc"):
            if first:
                raise InputError(_SECOND_GRAPH, line=line)
            first = line
            size, promised = counts(words[1:], line)
        elif kind in ("e", "a") or (kind.isdecimal() and len(words) < 3):
            if not first:
                raise InputError("an edge comes before the line `p edge NODES EDGES`", line=line)
            rows[line] = [kind, *words] if kind.isdecimal() else words
        elif kind == "n":
            file.notices.add("ignored the lines `n`: nodes have no weights here")
        elif first and kind[0] != "c" and kind not in ("d", "v", "x"):  # these tell how it was made
            raise InputError(f"{quoted(text)} is not a line of a DIMACS graph", line=line)
    if not first:
        raise InputError("found no line `p edge NODES EDGES`")
    shape = file.graph(numbers(size), edges_within(rows, size))
    require_count(promised, first, len(rows), len(shape.links))
    return shape


def read_konect(file: ShapeText) -> Shape:
    """`% bip unweighted`, `% EDGES LEFT RIGHT`, then edges. Under `bip` each side counts from 1."""
    found = re.search(rf"(?im)^{KONECT_LINE}.*(?:\s*%([ \t0-9]+)$)?", "\n".join(file.lines[:99]))
    if not found:
        raise InputError("expected a first line such as `% bip unweighted`")
    first = found.string.count("\n", 0, found.end()) + 1
    if found[2].lower() == "dynamic":
        raise InputError("edges come and go in a dynamic network; list those of one moment")
    edges = edges_within(file.fields, MAX_CELLS_READ)
    sizes = [max(int(edge[end]) for edge in edges) for end in (0, 1)]
    if stated := (found[3] or "").split():
        require_count(counts(["0", stated[0]], first)[1], first, len(edges))
        sizes = [counts([size, "0"], first)[0] for size in stated[1:3]] or sizes
    if found[1].lower() != "bip":
        require_small_graph(max(sizes), 0, first)
        return file.graph(numbers(max(sizes)), edges_within(file.fields, max(sizes)))
    require_small_graph(sum(sizes), 0, first)
    for end, size in enumerate([sizes[0], sizes[-1]]):
        edges_within({line: [row[end]] * 2 for line, row in file.fields.items()}, size)
    nodes = [f"L{n}" for n in numbers(sizes[0])] + [f"R{n}" for n in numbers(sizes[-1])]
    return file.graph(nodes, [[f"L{left}", f"R{right}"] for left, right in edges])


def read_counted(file: ShapeText) -> Shape:
    """Edges under the numbers of nodes and of edges, on one line or two, or under one of them."""
    rows = dict(file.fields)
    first = min(rows)
    words = top = rows.pop(first)
    if len(top) == 1 and rows and len(rows[min(rows)]) == 1:
        words = top + rows.pop(min(rows))
    if len(words) == 3 and words[0] == words[1]:  # as above a matrix
        words = words[1:]
    if len(words) > 2 or not (rows or file.is_named):  # one line alone is an edge
        raise InputError("expected the numbers of nodes and of edges, then the edges", line=first)
    if len(words) == 1:
        return _under_one_count(counts([*words, "0"], first)[0], rows, file)
    size, promised = counts(words, first)
    if len(rows) > promised and known_ends(rows[min(rows)]) == [0, 1]:
        del rows[min(rows)]
    has_marker = len(rows) == promised + 1 and is_end_marker(rows[max(rows)])
    if has_marker:
        rows.popitem()
    require_count(promised, first, len(rows))
    widths = set(map(len, rows.values()))
    if len(widths) > 1 or widths == {1}:
        raise InputError("expected two ends on each line below the counts", line=first)
    nodes, edges = _counted_graph(size, rows, first)
    # As an edge, the first line must look like the others, and name no node far past them.
    is_like_edge = widths == {len(top)} and promised <= size + 1 and all(map(is_count, nodes))
    if is_like_edge and not (has_marker or file.is_named):
        named = set(chain(top[:2], *edges))
        if named != set(nodes) or set(top[:2]) not in map(set, edges):
            remedy = "give --format counted or --format edges"
            raise doubt(quoted(file.live[first]), "the counts or an edge", remedy, first)
    return file.graph(nodes, edges)


def _under_one_count(count: int, rows: Fields, file: ShapeText) -> Shape:
    """The count may be of the nodes or of the edges. Under `--format` it is first of the nodes."""
    first = min(file.live)
    if len(rows) > 1 and rows[max(rows)] == ["0"] and list(chain(*rows.values())).count("0") == 1:
        rows.popitem()  # an end marker
    rows = edge_rows(rows, file) if rows else rows
    named = in_order(chain(*rows.values()))
    edges = {line: row for line, row in rows.items() if len(row) == 2}
    has_room = len(named) < count and all(is_count(name) and int(name) <= count for name in named)
    if count == len(named) or (count == len(edges) and not has_room):
        return file.graph(named, list(edges.values()))
    nodes, pairs = _counted_graph(count, edges, first)
    if not file.is_named and (count == len(edges) or nodes != in_order([*named, str(count)])):
        readings = "the number of nodes, of which some have no edge, or something else"
        raise doubt(str(count), readings, "give --format counted, or delete it", first)
    return file.graph(nodes, pairs)


def _counted_graph(size: int, rows: Fields, line: int) -> tuple[list[str], list[list[str]]]:
    """Numbered nodes count from 0 if a 0 occurs. Any other nodes must all be in an edge."""
    named = in_order(name for row in rows.values() for name in row[:2])
    if len(named) == size:
        return named, [row[:2] for row in rows.values()]
    if not all(map(is_count, named)):
        raise InputError(f"this line promises {size} nodes, but {len(named)} are named", line=line)
    lowest = int("0" not in named)
    return numbers(size, lowest), edges_within(rows, size, lowest)


def read_metis(file: ShapeText) -> Shape:
    """`NODES [EDGES [FLAGS [WEIGHTS]]]`, then each node's neighbours on a line, which may be blank.

    METIS itself needs EDGES, and counts from 1. With NODES alone, nodes may count from 0.
    """
    first = min(file.live)
    words = file.live[first].split()
    size, promised = counts([*words, "0"][:2], first)
    flags = "".join(words[2:3]).zfill(3)  # nodes have sizes; nodes have weights; edges have weights
    lines = [n for n in range(first + 1, len(file.lines) + 1) if file.lines[n - 1][:1] != "%"]
    if len(lines) < size or file.live.keys() & lines[size:] or not all(map(is_count, words)):
        raise InputError(f"expected a line for each of {size} nodes", line=first)
    skipped = int(flags[-3]) + int(flags[-2]) * int("".join(words[3:4]) or 1)
    lowest = int(len(words) > 1 or all("0" not in file.fields.get(line, ()) for line in lines))
    arcs = {}
    for node, line in enumerate(lines[:size], lowest):
        for other in file.fields.get(line, [])[skipped :: 1 + int(flags[-1])]:
            arcs[tuple(*edges_within({line: [str(node), other]}, size, lowest))] = line
    for (a, b), line in arcs.items():
        if (b, a) not in arcs:
            raise InputError(f"node {a} lists {b}, but {b} does not list {a}", line=line)
    if len(words) > 1:
        require_count(promised, first, len(arcs) // 2)
    return file.graph(numbers(size, lowest), [[a, b] for a, b in arcs if a <= b])


def read_pajek(file: ShapeText) -> Shape:
    """`*Vertices NODES`, perhaps with labels, then sections of edges, lists or matrices."""
    names: dict[str, str] = {}
    first_mode = 0
    edges = []
    for section, head, rows in _pajek_sections(file):
        if section == "vertices":
            if names:
                raise InputError(_SECOND_GRAPH, line=head)
            size, first_mode = counts([*file.live[head].split()[1:3], "0"][:2], head)
            names = _pajek_labels(size, rows, file)
        elif section in ("edges", "arcs"):
            edges += edges_within(rows, len(names))
        elif section in ("edgeslist", "arcslist"):
            for line, (node, *others) in rows.items():
                edges += [edges_within({line: [node, other]}, len(names))[0] for other in others]
        elif section == "matrix":
            edges += _pajek_matrix(len(names), first_mode, rows, head)
        elif section != "network" or rows:
            raise InputError(f"{quoted(file.live[head])} starts no section of Pajek", line=head)
    if len(set(names.values())) < len(names):
        file.notices.add("some vertices share a label, so all are named by their numbers")
        return file.graph(names, edges)
    return file.graph(names.values(), [[names[a], names[b]] for a, b in edges])


def _pajek_sections(file: ShapeText) -> list[tuple[str, int, Fields]]:
    """The name, line and rows of each. A project's partitions and the like are left out."""
    sections: list[tuple[str, int, Fields]] = []
    rows: Fields = {}
    is_data = False
    for line, text in file.live.items():
        if not text.startswith("*"):
            if not (sections or is_data):
                raise InputError(f"expected `*Vertices`, not {quoted(text)}", line=line)
            rows[line] = text.split()
            continue
        section = text.split()[0][1:].lower()
        is_data = section in _PAJEK_DATA or (is_data and section == "vertices")
        rows = {}
        if not is_data:
            sections.append((section, line, rows))
    return sections


def _pajek_labels(size: int, rows: Fields, file: ShapeText) -> dict[str, str]:
    labels = {}
    for line, row in rows.items():
        ((node, _),) = edges_within({line: row[:1] * 2}, size)
        if node in labels:
            raise InputError(f"vertex {node} is listed twice; edges need `*Edges`", line=line)
        label = re.match(r'\S+\s+(?:"(.*?)"|(\S+))', file.live[line])
        labels[node] = label and (label[1] or label[2])
    return {node: labels.get(node) or node for node in numbers(size)}


def _pajek_matrix(size: int, first_mode: int, rows: Fields, line: int) -> list[list[str]]:
    """A row may run over several lines. With two modes, one has the rows and one the columns."""
    height, width = first_mode or size, size - first_mode
    entries = list(chain(*rows.values()))
    are_numbers = all(re.fullmatch(r"-?[0-9.]+", entry) for entry in set(entries))
    if len(entries) != height * width or not are_numbers:
        raise InputError(f"expected a matrix of {height} by {width} numbers", line=line)
    places = (divmod(at, width) for at, entry in enumerate(entries) if entry.strip("-0."))
    ends = {tuple(sorted([row + 1, first_mode + column + 1])) for row, column in places}
    return [[str(a), str(b)] for a, b in ends]


def counts(words: list[str], line: int) -> tuple[int, int]:
    """The numbers of nodes and of edges, if they keep the limits."""
    if len(words) != 2 or not all(map(is_count, words)):
        raise InputError("expected whole numbers that count the nodes and edges", line=line)
    require_small_graph(int(words[0]), int(words[1]), line)
    return int(words[0]), int(words[1])


def edges_within(rows: Fields, size: int, lowest: int = 1) -> list[list[str]]:
    """The first two fields of each row, which must be among the numbered nodes."""
    edges = []
    for line, row in rows.items():
        ends = [int(word) for word in row[:2] if is_count(word)]
        if len(ends) < 2 or min(ends) < lowest or max(ends) >= lowest + size:
            cause = f"must join two nodes of {lowest} to {lowest + size - 1}"
            raise InputError(f"{quoted(' '.join(row))} {cause}", line=line)
        edges.append([str(ends[0]), str(ends[1])])
    return edges


def numbers(size: int, lowest: int = 1) -> list[str]:
    return [str(number) for number in range(lowest, lowest + size)]


def require_count(promised: int, line: int, *found: int, what: str = "edges") -> None:
    if promised not in found:
        raise InputError(f"this line promises {promised} {what}, not {found[0]}", line=line)
