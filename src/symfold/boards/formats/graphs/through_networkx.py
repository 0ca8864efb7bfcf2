"""The formats that NetworkX reads, once they are known to keep the limits."""

import re
import warnings
from collections import Counter
from itertools import chain
from typing import Any

from symfold.boards.formats import limits
from symfold.boards.formats.doubts import doubt
from symfold.boards.formats.graphs.strays import refuse_more_nodes, refuse_strays
from symfold.boards.formats.shape_text import Fields, ShapeText, in_order, split_fields
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError
from symfold.text.escape import quoted

_GML_PART = re.compile(r'"[^"]*"|#.*|\bgraph\s*\[')


def read_gml(file: ShapeText) -> Shape:
    """Nodes are named by their labels if each has its own, and else by their ids."""
    bare = re.sub(r'"[^"]*"|#.*', lambda found: "\n" * found[0].count("\n"), file.raw)
    limits.require_shallow_brackets(bare)
    blocks = Counter(re.findall(r"(node|edge)\s*\[", bare))
    limits.require_small_graph(blocks["node"], blocks["edge"])
    if re.search(r"\bisGroup\s+1", bare):
        raise InputError("a group is a node in GML, but none in the drawing; ungroup its nodes")
    network = _networkx("GML", "parse_gml", _GML_PART.sub(_for_networkx, file.raw), label=None)
    names = {node: str(label) for node, label in network.nodes(data="label") if label is not None}
    return _shape(file, network, names if len(set(names.values())) == len(network) else {})


def _for_networkx(part: re.Match[str]) -> str:
    """It needs each string on one line, and takes a repeated edge only in a multigraph."""
    if part[0].startswith("graph"):
        return f"{part[0]} multigraph 1 "
    if part[0].startswith("#"):
        return ""
    return part[0].replace("\n", " ") + "\n" * part[0].count("\n")


def read_six(file: ShapeText, name: str) -> Shape:
    """Brendan McKay's graph6 and sparse6: the size, then the edges, 6 bits to a letter."""
    codes = {line: text.removeprefix(f">>{name}<<") for line, text in file.live.items()}
    line, *others = [line for line in codes if codes[line]] or codes
    found = re.fullmatch(r":?(?:([?-}])|~~([?-~]{6})|~([?-}][?-~]{2}))([?-~]*)", codes[line])
    if not found:
        raise InputError(f"not {name}, which has only the characters from ? to ~", line=line)
    size = 0
    for letter in found[1] or found[2] or found[3]:
        size = 64 * size + ord(letter) - 63
    if name == "sparse6":  # each step is an edge, or a move to a later node
        edges = 6 * len(found[4]) // (1 + max(1, (size - 1).bit_length())) - size - 3
    elif len(found[4]) == (size * (size - 1) // 2 + 5) // 6:
        edges = sum(found[4].count(chr(63 + bits)) * bits.bit_count() for bits in range(64))
    else:
        cause = "is no edge, and has the wrong length for graph6"
        raise InputError(f"{quoted(codes[line])} {cause}", line=line)
    if others:
        raise InputError("a second graph starts here; give one per file", line=others[0])
    limits.require_small_graph(size, edges, line)
    network = _networkx(name, f"from_{name}_bytes", codes[line].encode())
    if name == "graph6" and network.number_of_edges() != edges:
        raise InputError("not graph6: bits are set past the last pair of nodes", line=line)
    return _shape(file, network, {})


def read_adjacency(file: ShapeText) -> Shape:
    """A node and then its neighbours: on one line, after a colon, or on lines of their own."""
    lines = _after_colons(file) or file.fields
    rows = list(lines.values())
    if is_multiline := _is_multiline(file):
        rows = [row[:1] if row[-1].startswith("{") else row for row in rows]  # without the data
    if "" in chain(*rows) or (is_signed(file) and not is_multiline and not is_closed(rows)):
        raise InputError("cannot tell the names in this adjacency list apart; use GraphML or GML")
    limits.require_small_graph(len({row[0] for row in rows}), sum(map(len, rows)) // 3)
    if not (is_signed(file) or is_multiline):
        _refuse_heading(lines, file)
        _refuse_notes(lines, file)
        refuse_strays(lines, file, "adjacency")
    function = "parse_multiline_adjlist" if is_multiline else "parse_adjlist"
    network = _networkx("list", function, map("\0".join, rows), comments="\n", delimiter="\0")
    refuse_more_nodes(len(network), lines, file)
    return file.graph(in_order(network), list(map(list, network.edges)))


def _refuse_heading(lines: Fields, file: ShapeText) -> None:
    """A count or column names would be a node with neighbours."""
    line = min(lines)
    first, *others = lines.values()
    has_own_line = any(row[0] == first[0] and row != first for row in others)
    is_apart = set(first).isdisjoint(chain(*others)) and first != ["0"]
    is_lone_node = len(first) == 1 and (file.live[line][-1] == ":" or first == ["1"])
    is_title = re.fullmatch(r"(?i)nodes?|vertex|vertices|edges|note", first[0])
    if others and not file.is_named and (has_own_line or is_title or is_apart > is_lone_node):
        remedy = "start a heading with #, or give --format adjacency"
        raise doubt(quoted(file.live[line]), "a heading or a node's line", remedy, line)


def _refuse_notes(lines: Fields, file: ShapeText) -> None:
    """Where edges are listed from both ends, a neighbour with no line of its own may be a note."""
    nodes = {row[0] for row in lines.values()}
    arcs = {(row[0], name): line for line, row in lines.items() for name in row[1:]}
    if not file.is_named and 2 * sum((b, a) in arcs for a, b in arcs) > len(arcs):
        for (_, name), line in arcs.items():
            if name not in nodes:
                remedy = "give it a line or delete it, or give --format adjacency"
                raise doubt(quoted(name), "a node or a note", remedy, line)


def is_surely_adjacency(file: ShapeText) -> bool:
    """NetworkX signs its lists with the time, and a colon after each node says as much."""
    rows = list(file.fields.values())
    if is_signed(file):  # so are old edge lists, whose lines are all alike
        forms = {row[-1].endswith("}") or len(row) for row in rows}
        return is_closed(rows) or _is_multiline(file) or len(forms) > 1
    rows = list(_after_colons(file).values())
    return not {row[0] for row in rows}.isdisjoint(chain(*(row[1:] for row in rows)))


def _after_colons(file: ShapeText) -> Fields:
    """The lines as `node: a, b` or `node: [a, b]`. Empty unless all are of that form."""
    rows = {}
    for line, text in file.live.items():
        if not (found := re.fullmatch(r"""["']?([^{:]+?)["']?:(?:\s|$)(.*)""", text)):
            return {}
        rows[line] = [found[1].strip(), *filter(None, split_fields(found[2].strip("[],; \t")))]
    return rows


def _is_multiline(file: ShapeText) -> bool:
    """There a node's line counts the lines below it, each with a neighbour and a dictionary."""
    ends = [row[-1] for row in file.fields.values() if len(row) == 2]
    has_data = any(end.startswith("{") for end in ends)
    return has_data or (is_signed(file) and ends == ["0"] * len(file.fields))


def is_signed(file: ShapeText) -> bool:
    return any(line.startswith("# GMT ") for line in file.lines[:9])


def is_closed(rows: list[list[str]]) -> bool:
    """Whether each node has exactly one line."""
    nodes = {row[0] for row in rows}
    return len(nodes) == len(rows) and all(map(nodes.issuperset, rows))


def _networkx(name: str, function: str, text: object, **options: object) -> Any:
    import networkx

    try:
        with warnings.catch_warnings(action="ignore"):  # about attributes, which play no part
            return getattr(networkx, function)(text, **options)
    except Exception as error:  # its readers let out whatever a damaged file causes
        raise InputError(f"damaged {name}: {quoted(str(error), 120)}") from None


def _shape(file: ShapeText, network: Any, names: dict[object, str]) -> Shape:
    names = names or {node: str(node) for node in network}
    if len(set(names.values())) < len(names):
        raise InputError("two different nodes have the same name")
    return file.graph(names.values(), [[names[a], names[b]] for a, b in network.edges()])
