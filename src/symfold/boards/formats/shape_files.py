"""Decides the format of a mask or graph file: by option, signature, suffix, or what alone fits."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from symfold.boards.formats import limits, masks
from symfold.boards.formats.graphs import adjacency, edges, numbered
from symfold.boards.formats.graphs import through_networkx as networkx
from symfold.boards.formats.graphs.table import ShapeText
from symfold.boards.formats.header import HEADER_LINE, parse_header
from symfold.boards.model.shape import MAX_CELLS_READ, Shape
from symfold.text.errors import InputError
from symfold.text.notices import Notices

ShapeFormat = Literal[
    "edges", "counted", "adjacency", "dimacs", "graph6", "sparse6", "gml", "graphml", "pajek",
    "mtx", "metis", "mask",
]  # fmt: skip


class _Format(NamedTuple):
    title: str
    read: Callable[[ShapeText, Notices], Shape]
    suffixes: str = ""
    signature: str = ""  # how one of its lines begins


class Reading(NamedTuple):
    title: str
    shape: Shape
    notices: Notices


FORMATS: dict[ShapeFormat, _Format] = {
    "graphml": _Format("GraphML", networkx.read_graphml, "graphml", r"(?:<\?.{0,99})?<graphml"),
    "gml": _Format("GML", networkx.read_gml, "gml", r"graph\s*+\[\s*+[\w#\]]++(?!\s*=)"),
    "mtx": _Format("Matrix Market", numbered.read_matrix_market, "mtx", r"%++ ?MatrixMarket"),
    "pajek": _Format("Pajek", numbered.read_pajek, "net paj pajek", r"\*vertices\s"),
    "dimacs": _Format(
        "DIMACS", numbered.read_dimacs, "dimacs col clq gr", r"p[ \t]++[a-z]++(?:[ \t]++\d++){2}"
    ),
    "graph6": _Format("graph6", networkx.read_graph6, "g6 graph6", ">>graph6<<"),
    "sparse6": _Format("sparse6", networkx.read_sparse6, "s6 sparse6", r">>sparse6<<|:[?-~]++$"),
    "metis": _Format("METIS", numbered.read_metis, "graph metis"),
    "adjacency": _Format("an adjacency list", adjacency.read_adjacency, "adjlist adj"),
    "counted": _Format("an edge list under its counts", numbered.read_counted),
    "edges": _Format("an edge list", edges.read_edges, "edgelist"),
    "mask": _Format("a mask", masks.read_mask, "mask"),
}
_NOT_READ = {  # each by how its text begins
    "Graphviz DOT": r"(?:strict\s++)?(?:di)?graph\b[^{\n]*+\s*+\{(?!\}|')",
    "GEXF": r"(?:<\?.{0,99}\s*+)?<gexf",
    "XML other than GraphML": r"<\?xml|<!doctype|<(?:html|svg|table|gxl)\b",
    "JSON or a Python dictionary": r"""(?:\[\s*+)?\{\s*+(?:"[^"]*+"|'[^']*+'|\d++)\s*+:""",
    "LEDA": r"LEDA\.GRAPH",
    "digraph6": r">>digraph6<<|&[?-~]++$",
    "TSPLIB": r"NAME\s*+:.*+\s*+(?:COMMENT|TYPE)\s*+:",
    "SteinLib STP": r"33D32945",
    "UCINET DL": r"dl[\s,]++n\s*+=",
    "GDF": r"nodedef>",
    "Tulip": r"\(tlp\b",
    "Mermaid": r"(?:graph|flowchart) (?:TD|TB|BT|LR|RL)\b",
    "LaTeX": r"\\(?:documentclass|begin)\b",
    "NetworkX's drawing in text": r"[\u2559\u255f]\u2500",
    "Trivial Graph Format": r"(?:\d++ [^\d\s].*+\n)++\n\d++ \d",  # its `#` is a comment
    "YAML": r"---$|!!python",
}
_STATED = re.compile(
    r"^(?:p [a-z]++(?= \d++ \d)|\*vertices) ++([0-9]{1,99})(?: ++([0-9]{1,99}))?", re.I | re.M
)
_PLAIN_EDGE = re.compile(r"^(\w++)[ \t,](\w++)(?:[ \t,](?:\{.*|[0-9]++\.[0-9]++))?$", re.M)
_BOARD = re.compile(r"(?:\([1-9x](?:,[1-9x])*+\)(?:, |;\n|;?\Z)){2,}+\Z")


def read_shape_file(text: str, file_name: str, chosen: ShapeFormat | None) -> Reading:
    _refuse_large_graph(text)
    file = ShapeText(text, is_named=chosen is not None)
    if not text.strip():
        raise InputError("found no mask or graph: the file is empty")
    header = HEADER_LINE.search("\n".join(file.lines))
    if header and "graph" in header[1][:20].lower() and chosen != "mask":
        return Reading("a saved board", parse_header(header[1]), Notices())
    if chosen := chosen or _by_signature(file):
        return _read(file, chosen)
    suffix = file_name.lower().rpartition(".")[2] if "." in file_name else ""
    named = next((name for name in FORMATS if suffix in FORMATS[name].suffixes.split()), None)
    if named is None:
        return _only_fit(file)
    try:
        return _read(file, named)
    except InputError as error:  # suffixes such as .graph and .net are also put on edge lists
        try:
            reading = _only_fit(file)
        except InputError:
            raise error from None
        reading.notices.add(f"not {FORMATS[named].title}, despite its suffix: {error}")
        return reading


def _refuse_large_graph(text: str) -> None:
    """What a glance shows: the counts that the file states, its lines, or its plain edges."""
    if stated := _STATED.search(text[:100_000]):
        line = text.count("\n", 0, stated.end()) + 1
        limits.require_small_graph(int(stated[1]), int(stated[2] or 0), line)
    lines = text.count("\n")
    if "[" not in text:
        limits.require_small_graph(0, lines - 2 * MAX_CELLS_READ)
    if 2 * lines > MAX_CELLS_READ:
        names = {name for edge in _PLAIN_EDGE.findall(text) for name in edge}
        limits.require_small_graph(len(names) - 10, 0)  # a few may be titles


def _by_signature(file: ShapeText) -> ShapeFormat | None:
    """The format that the text announces. One that is not read is refused by its name."""
    text = "\n".join(file.lines)[:100_000]
    start = ShapeText(text).comments.live.strip()
    for name, signature in FORMATS.items():
        if signature.signature and re.search(rf"(?im)^[ \t]*+(?:{signature.signature})", text):
            return name
    for title, beginning in _NOT_READ.items():
        if re.match(beginning, start, re.IGNORECASE | re.MULTILINE):
            advice = "save the graph as GraphML, GML or an edge list"
            raise InputError(f"this is {title}, which is not read; {advice}")
    return None


def _only_fit(file: ShapeText) -> Reading:
    """The one graph or mask that the formats with no signature make of the text."""
    candidates = _candidates(file)
    readings: dict[ShapeFormat, Reading] = {}
    error = InputError("found no mask or graph in a known format; --format names one")
    for name in candidates:
        try:
            readings[name] = _read(file, name)
        except InputError as refusal:
            error = refusal  # the last candidate is the most likely
    if not readings:
        raise error
    if len({reading.shape for reading in readings.values()}) > 1:
        titles = " or as ".join(reading.title for reading in readings.values())
        options = " or ".join(f"--format {name}" for name in readings)
        raise InputError(f"this can be read as {titles}, which differ; give {options}")
    return min(readings.values(), key=lambda reading: reading.notices.count)


def _candidates(file: ShapeText) -> list[ShapeFormat]:
    if _BOARD.search("\n".join(file.live.values())[-100_000:]) and len(file.live) < 3:
        raise InputError("this is a board, where a mask or a graph is needed")
    if masks.looks_like_mask(file):
        return ["graph6", "mask"]
    if re.match(r"(?:\w++ ?[=(] ?)?\[\s*+[(\[]", "".join(file.live.values())):
        raise InputError("this is a nested list, which is not read; give one edge per line")
    if HEADER_LINE.search(file.text):
        raise InputError("this is a board, where a mask or a graph is needed")
    if not file.live:
        raise InputError("found no mask or graph: the file is all comments")
    if networkx.looks_like_graph6(file):
        return ["graph6"]
    if re.match(r"[eE](?:[ \t]++[0-9]++){2}", next(iter(file.live.values()))):
        return ["dimacs"]
    if adjacency.is_surely_adjacency(file):
        return ["adjacency"]
    candidates: list[ShapeFormat] = []
    if numbered.looks_counted(file):
        candidates += ["metis", "counted"]
    if adjacency.looks_like_adjacency(file):
        candidates.append("adjacency")
    if edges.looks_like_edges(file):
        candidates.append("edges")
    return candidates


def _read(file: ShapeText, name: ShapeFormat) -> Reading:
    if name not in ("mask", "gml", "graphml") and not file.live:
        raise InputError("found no graph: the file is all comments")
    notices = Notices()
    return Reading(FORMATS[name].title, FORMATS[name].read(file, notices), notices)
