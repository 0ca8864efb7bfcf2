"""GML, GraphML, graph6 and sparse6. NetworkX reads them, once they are known to keep the limits."""

import re
import warnings
from collections import Counter
from typing import Any
from xml.parsers import expat

from symfold.boards.formats import limits
from symfold.boards.formats.graphs.table import ShapeText, simple_graph
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.notices import Notices


def read_gml(file: ShapeText, notices: Notices) -> Shape:
    """Nodes are named by their labels if each has its own, and else by their ids."""
    bare = re.sub(r'"[^"]*+"|#.*', lambda found: "\n" * found[0].count("\n"), file.text)
    limits.require_shallow_brackets(bare)
    blocks = Counter(re.findall(r"(node|edge)\s*+\[", bare))
    limits.require_small_graph(blocks["node"], blocks["edge"])
    # NetworkX refuses a repeated edge unless the file calls itself a multigraph.
    text = re.sub(r"^[ \t]*+graph\s*+\[", r"\g<0> multigraph 1 ", file.text, count=1, flags=re.M)
    network = _networkx("GML", "parse_gml", text, label=None)
    names = {node: str(label) for node, label in network.nodes(data="label") if label is not None}
    return _shape(network, notices, names if len(set(names.values())) == len(network) else {})


def read_graphml(file: ShapeText, notices: Notices) -> Shape:
    text = file.text.lstrip()
    parser = expat.ParserCreate()
    open_tags: list[str] = []
    counts: Counter[str] = Counter()

    def start(tag: str, attributes: dict[str, str]) -> None:
        line = parser.CurrentLineNumber
        open_tags.append(tag)
        counts[tag] += 1
        limits.require_small_graph(counts["node"], counts["edge"], line)
        if len(open_tags) > limits.MAX_DEPTH:
            raise InputError(f"elements are {limits.TOO_DEEP}", line=line)
        if counts["graph"] > 1:
            raise InputError("a second graph starts here; give one per file", line=line)
        for name in {"node": ["id"], "edge": ["source", "target"]}.get(tag, []):
            if name not in attributes:
                raise InputError(f"this {tag} has no {name}", line=line)

    def refuse_entity(*_: object) -> None:
        raise InputError("XML entities are not read", line=parser.CurrentLineNumber)

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: open_tags.pop()
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        cause = f"damaged GraphML: {expat.ErrorString(error.code)}"
        raise InputError(cause, line=error.lineno) from None
    return _shape(_networkx("GraphML", "parse_graphml", text), notices, {})


def looks_like_graph6(file: ShapeText) -> bool:
    return all(re.fullmatch(r"[?-~]++", text) for text in file.live.values())


def read_graph6(file: ShapeText, notices: Notices) -> Shape:
    """Brendan McKay's format: the size, then half the adjacency matrix, 6 bits to a letter."""
    line, size, code, rest = _code(file, "graph6", "")
    if len(rest) != (size * (size - 1) // 2 + 5) // 6:
        cause = "is no edge, and has the wrong length for graph6"
        raise InputError(f"{quoted(code)} {cause}", line=line)
    edges = sum(rest.count(chr(63 + bits)) * bits.bit_count() for bits in range(64))
    limits.require_small_graph(size, edges, line)
    network = _networkx("graph6", "from_graph6_bytes", code.encode())
    if network.number_of_edges() != edges:
        raise InputError("not graph6: bits are set past the last pair of nodes", line=line)
    return _shape(network, notices, {})


def read_sparse6(file: ShapeText, notices: Notices) -> Shape:
    """McKay's format for sparse graphs. Each step in it is an edge, or a move to a later node."""
    line, size, code, rest = _code(file, "sparse6", ":")
    steps = 6 * len(rest) // (1 + max(1, (size - 1).bit_length()))
    limits.require_small_graph(size, steps - size - 3, line)
    return _shape(_networkx("sparse6", "from_sparse6_bytes", code.encode()), notices, {})


def _code(file: ShapeText, name: str, mark: str) -> tuple[int, int, str, str]:
    """The graph's line, its number of nodes, its letters, and those after the number."""
    codes = [(line, text.removeprefix(f">>{name}<<")) for line, text in file.live.items()]
    (line, code), *others = [entry for entry in codes if entry[1]] or codes
    found = re.fullmatch(rf"{mark}(?:([?-}}])|~~([?-~]{{6}})|~([?-}}][?-~]{{2}}))([?-~]*+)", code)
    if not found:
        raise InputError(f"not {name}, which has only the characters from ? to ~", line=line)
    if others:
        raise InputError("a second graph starts here; give one per file", line=others[0][0])
    size = 0
    for letter in found[1] or found[2] or found[3]:
        size = 64 * size + ord(letter) - 63
    return line, size, code, found[4]


def _networkx(name: str, function: str, text: str | bytes, **options: object) -> Any:
    import networkx

    try:
        with warnings.catch_warnings(action="ignore"):  # about attributes, which play no part
            return getattr(networkx, function)(text, **options)
    except Exception as error:  # its readers let out whatever a damaged file causes
        raise InputError(f"damaged {name}: {quoted(str(error), 120)}") from None


def _shape(network: Any, notices: Notices, names: dict[object, str]) -> Shape:
    names = names or {node: str(node) for node in network}
    if len(set(names.values())) < len(names):
        raise InputError("two different nodes have the same name")
    return simple_graph([(names[a], names[b]) for a, b in network.edges()], names.values(), notices)
