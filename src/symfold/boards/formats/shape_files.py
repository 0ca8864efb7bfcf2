"""Decides the format of a mask or graph file: by option, signature, suffix, or what alone fits."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import PurePath
from typing import Literal, NamedTuple

from symfold.boards.formats import limits, masks
from symfold.boards.formats.doubts import Doubt, doubt
from symfold.boards.formats.graphs import declared, dot, edges, matrices, numbered
from symfold.boards.formats.graphs import through_networkx as networkx
from symfold.boards.formats.header import HEADER_LINE, parse_header
from symfold.boards.formats.shape_text import ShapeText, is_count
from symfold.boards.model.shape import MAX_CELLS_READ, Shape
from symfold.text.comments import split_comments
from symfold.text.decode import tidy
from symfold.text.errors import InputError
from symfold.text.notices import Notices

ShapeFormat = Literal[
    "edges", "counted", "adjacency", "dimacs", "graph6", "sparse6", "gml", "graphml", "pajek",
    "mtx", "metis", "konect", "dot", "json", "matrix", "mask",
]  # fmt: skip


class _Format(NamedTuple):
    title: str
    read: Callable[[ShapeText], Shape]
    suffixes: str = ""
    signature: str = "(?!)"  # how one of its lines begins


_P_LINE = r"p[ \t]+[a-z]+(?:[ \t]+\d+){2}"
_read_graph6 = partial(networkx.read_six, name="graph6")
_read_sparse6 = partial(networkx.read_six, name="sparse6")
_GRAPHML = r"(?:<[?!].{0,999})?<(?:\w+:)?graphml"
_GML = r"(?:\w+ +(?:\"[^\"\n]*\"|[0-9.]+) +){0,9}graph\s*\[\s*(?:[#\]]|\w+\b(?!\s*=))"
_DOT = r"(?:strict\s+)?(?:di)?graph\b\s*(?:(?:[\w.]+|\".*\")\s*)?\{(?!\}\s*\S|')"
FORMATS: dict[ShapeFormat, _Format] = {
    "graphml": _Format("GraphML", declared.read_graphml, "graphml", _GRAPHML),
    "dot": _Format("Graphviz DOT", dot.read_dot, "dot gv", _DOT),
    "gml": _Format("GML", networkx.read_gml, "gml", _GML),
    "mtx": _Format("Matrix Market", matrices.read_matrix_market, "mtx", r"%+ ?MatrixMarket"),
    "konect": _Format("KONECT", numbered.read_konect, "", numbered.KONECT_LINE),
    "pajek": _Format("Pajek", numbered.read_pajek, "net paj pajek", r"\*vertices\s"),
    "dimacs": _Format("DIMACS", numbered.read_dimacs, "dimacs col clq gr", _P_LINE),
    "json": _Format("node-link JSON", declared.read_node_link, "json"),
    "matrix": _Format("an adjacency matrix", matrices.read_matrix),
    "graph6": _Format("graph6", _read_graph6, "g6 graph6", ">>graph6<<"),
    "sparse6": _Format("sparse6", _read_sparse6, "s6 sparse6", r">>sparse6<<|:[?-~]+$"),
    "metis": _Format("METIS", numbered.read_metis, "graph metis"),
    "adjacency": _Format("an adjacency list", networkx.read_adjacency, "adjlist adj"),
    "counted": _Format("an edge list under its counts", numbered.read_counted),
    "edges": _Format("an edge list", edges.read_edges, "edgelist"),
    "mask": _Format("a mask", masks.read_mask, "mask"),
}
_NOT_READ = {  # each by how its text begins
    "GEXF": r"(?:<\?.{0,99}\s*)?<gexf",
    "XML other than GraphML": r"<\?xml|<!doctype|<(?:html|svg|table|gxl)\b",
    "a Python dictionary": r"(?:\[\s*)?\{\s*(?:'[^']*'|\d+)\s*:",
    "LEDA": r"LEDA\.GRAPH",
    "digraph6": r">>digraph6<<|&[?-~]+$",
    "TSPLIB": r"NAME\s*:.*\s*(?:COMMENT|TYPE)\s*:",
    "SteinLib STP": r"33D32945",
    "UCINET DL": r"dl[\s,]+n\s*=",
    "Cytoscape SIF": r"(?:\S+\sp[pd]\s.+\s*){2}",
    "GDF": r"nodedef>",
    "Tulip": r"\(tlp\b",
    "Mermaid": r"(?:graph|flowchart) (?:TD|TB|BT|LR|RL)\b",
    "LaTeX": r"\\(?:documentclass|begin)\b",
    "NetworkX's drawing in text": r"[\u2559\u255f]\u2500",
    "Trivial Graph Format": r"(?:\d+ [^\d\s].*\n)+\n\d+ \d",  # its `#` is a comment
    "YAML": r"---$|!!python",
}
_PACKED = re.compile(r"\.(?:gz|bz2|xz|zip)$", re.IGNORECASE)
_PLAIN_EDGE = re.compile(r"^(\w+)[ \t,](\w+)(?:[ \t,](?:\{.*|[0-9]+\.[0-9]+))?$", re.M)
_BOARD = re.compile(r"(?:\([1-9x](?:,[1-9x])*\)(?:, |;\n|;?\Z)){2,}\Z")


def read_shape_file(
    raw: str, name: str, chosen: ShapeFormat | None, header: bool | None
) -> tuple[str, Shape, Notices]:
    """The format's title, the shape, and the warnings."""
    text = tidy(raw)
    if "[" not in text and text.count("\n") > MAX_CELLS_READ // 2:  # a glance at a long edge list
        limits.require_small_graph(0, text.count("\n") - 2 * MAX_CELLS_READ)
        limits.require_small_graph(len(set(chain(*_PLAIN_EDGE.findall(text)))) - 10, 0)
    file = ShapeText(raw, text.split("\n"), is_named=chosen is not None, header=header)
    saved = set(HEADER_LINE.findall(text)) if "=" in text and chosen != "mask" else set()
    if any("graph" in line[:20].lower() for line in saved):
        shape, *others = set(map(parse_header, saved))
        if others:
            raise InputError("the file holds boards of several shapes; give one graph per file")
        return "a saved board", shape, Notices()
    if chosen := chosen or _by_signature(text[:100_000]):
        return _only_fit(file, [chosen])
    if header:
        return _only_fit(file, ["matrix" if matrices.looks_like_matrix(file) else "edges"])
    suffix = PurePath(_PACKED.sub("", name)).suffix[1:].lower()
    named = [name for name, format in FORMATS.items() if suffix in format.suffixes.split()]
    if not named or (named != ["mask"] and _is_square_of_digits(file)):
        return _only_fit(file, _candidates(file))
    try:
        return _only_fit(file, named)
    except InputError as error:  # suffixes such as .graph and .net are also put on edge lists
        if not isinstance(error, Doubt):
            with suppress(InputError):
                return _only_fit(file, _candidates(file))
        raise


def _is_square_of_digits(file: ShapeText) -> bool:
    """Whether it may be a matrix, which a suffix such as .adj does not rule out."""
    rows = [re.sub(r"[\s,;]", "", text) for text in islice(file.live.values(), 3)]
    return (
        len(rows) == 3
        and all(re.fullmatch(r"[01]{3,}", row) for row in rows[1:])
        and (len(rows[-1]) >= len(file.live) - 1)
    )


def _by_signature(text: str) -> ShapeFormat | None:
    """The format that the text announces. One that is not read is refused by its name."""
    for name, format in FORMATS.items():
        if re.search(rf"(?im)^[ \t]*(?:{format.signature})", text):
            return name
    start = split_comments(text).live.strip()
    start = re.sub(r"^```\w*\s+", "", start)
    if re.match(r'(?:\[\s*)?\{\s*"[^"]*"\s*:', start):
        return "json"
    for title, beginning in _NOT_READ.items():
        if re.match(beginning, start, re.IGNORECASE | re.MULTILINE):
            raise InputError(f"this is {title}, which is not read; use GraphML or an edge list")
    return None


def _only_fit(file: ShapeText, candidates: list[ShapeFormat]) -> tuple[str, Shape, Notices]:
    """The one graph or mask that the formats make of the text. The last is the most likely."""
    readings = {}
    error = InputError("found no mask or graph: the file is empty, or all comments")
    for name in candidates:
        file.notices = Notices()
        try:
            if name == "mask" or file.live:
                readings[name] = FORMATS[name].title, FORMATS[name].read(file), file.notices
        except Doubt as unsure:
            others = "".join(f"; or for {FORMATS[n].title}, --format {n}" for n in readings)
            raise Doubt(unsure.cause + others, line=unsure.line) from None
        except InputError as refusal:
            error = refusal.with_traceback(None)  # whose frames would keep the whole file alive
    if not readings:
        raise error
    if len({shape for _, shape, _ in readings.values()}) > 1:
        titles = " or ".join(FORMATS[name].title for name in readings)
        options = " or ".join(f"--format {name}" for name in readings)
        raise doubt("this", titles, f"give {options}", min(file.live, default=None))
    return min(readings.values(), key=lambda reading: reading[2].count)


def _candidates(file: ShapeText) -> list[ShapeFormat]:
    """The formats with no signature whose general form the text has."""
    top = "\n".join(islice(file.live.values(), 3))
    if not (_BOARD.match(top) or networkx.is_signed(file)) and masks.looks_like_mask(file):
        return ["graph6", "mask"]
    if _BOARD.match(top) or any(map(HEADER_LINE.match, file.lines[:9])):
        raise InputError("this is a board, where a mask or a graph is needed")
    if re.match(r"(?:\w+ ?[=(] ?)?\[\s*[(\[]", top):
        raise InputError("this is a nested list; give one edge per line, or --format matrix")
    if all(re.fullmatch(r"[?-~]+", text) for text in file.live.values()):
        return ["graph6"]
    if re.match(r"[eE](?:[ \t]+[0-9]+){2}", top):
        return ["dimacs"]
    if matrices.looks_like_matrix(file):
        return ["matrix"]
    rows = list(file.fields.values())
    if networkx.is_surely_adjacency(file):
        return ["adjacency"]
    candidates: list[ShapeFormat] = ["metis", "counted"] if all(map(is_count, rows[0])) else []
    if max(map(len, rows)) > 2 and networkx.is_closed(rows):
        listed = Counter(frozenset((row[0], name)) for row in rows for name in row[1:])
        if len(set(listed.values())) == 1 and min(map(len, listed)) == 2:  # by one end, or by both
            candidates.append("adjacency")
    return [*candidates, "edges"]
