"""The formats that NetworkX reads, once they are known to keep the limits."""

import io
import re
import warnings
from collections import Counter
from itertools import chain
from typing import Any
from xml.etree import ElementTree

from symfold.boards.formats import limits
from symfold.boards.formats.graph_text import ShapeText, in_order, split_fields
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError
from symfold.text.escape import quoted

_ATTRIBUTES = {"node": {"id"}, "edge": {"source", "target"}}  # that GraphML requires


def read_gml(file: ShapeText) -> Shape:
    """Nodes are named by their labels if each has its own, and else by their ids."""
    bare = re.sub(r'"[^"]*"|#.*', lambda found: "\n" * found[0].count("\n"), file.raw)
    limits.require_shallow_brackets(bare)
    blocks = Counter(re.findall(r"(node|edge)\s*\[", bare))
    limits.require_small_graph(blocks["node"], blocks["edge"])
    # NetworkX refuses a repeated edge unless the file calls itself a multigraph.
    text = re.sub(r"^[ \t]*graph\s*\[", r"\g<0> multigraph 1 ", file.raw, count=1, flags=re.M)
    network = _networkx("GML", "parse_gml", text, label=None)
    names = {node: str(label) for node, label in network.nodes(data="label") if label is not None}
    return _shape(file, network, names if len(set(names.values())) == len(network) else {})


def read_graphml(file: ShapeText) -> Shape:
    if "<!ENTITY" in file.raw:
        raise InputError("XML entities are not read")
    text = file.raw.lstrip()
    opened: Counter[str] = Counter()
    depth = 0
    try:
        for event, element in ElementTree.iterparse(io.StringIO(text), ("start", "end")):
            tag = element.tag.rpartition("}")[2]
            opened[tag] += event == "start"
            depth += 1 if event == "start" else -1
            limits.require_within(depth, limits.MAX_DEPTH, "nested elements")
            limits.require_small_graph(opened["node"], opened["edge"])
            for name in _ATTRIBUTES.get(tag, set()) - element.attrib.keys():
                raise InputError(f"damaged GraphML: {tag} number {opened[tag]} has no {name}")
    except ElementTree.ParseError as error:
        raise InputError(f"damaged GraphML: {error}") from None
    if opened["graph"] > 1:
        raise InputError("the file holds a second graph; give one per file")
    return _shape(file, _networkx("GraphML", "parse_graphml", text), {})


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
    rows = _after_colons(file) or list(file.fields.values())
    if is_multiline := _is_multiline(file):
        rows = [row[:1] if row[-1].startswith("{") else row for row in rows]  # without the data
    if "" in chain(*rows) or (is_signed(file) and not is_multiline and not is_closed(rows)):
        raise InputError("cannot tell the names in this adjacency list apart; use GraphML or GML")
    limits.require_small_graph(len({row[0] for row in rows}), sum(map(len, rows)) // 3)
    function = "parse_multiline_adjlist" if is_multiline else "parse_adjlist"
    network = _networkx("list", function, map("\0".join, rows), comments="\n", delimiter="\0")
    return file.graph(in_order(network), list(map(list, network.edges)))


def is_surely_adjacency(file: ShapeText) -> bool:
    """NetworkX signs its lists with the time, and a colon after each node says as much."""
    rows = list(file.fields.values())
    if is_signed(file):  # so are old edge lists, whose lines are all alike
        forms = {row[-1].endswith("}") or len(row) for row in rows}
        return is_closed(rows) or _is_multiline(file) or len(forms) > 1
    rows = _after_colons(file)
    return not {row[0] for row in rows}.isdisjoint(chain(*(row[1:] for row in rows)))


def _after_colons(file: ShapeText) -> list[list[str]]:
    """The lines as `node: a, b` or `node: [a, b]`. Empty unless all are of that form."""
    rows = []
    for text in file.live.values():
        if not (found := re.fullmatch(r"""["']?([^{:]+?)["']?:(?:\s+|$)(.*)""", text)):
            return []
        rows.append([found[1].strip(), *filter(None, split_fields(found[2].strip("[],; ")))])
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
