"""The line that says what a board's rows cannot: `shape=king:4 wrap max-value=5 weights=1,3,9`.

A graph adds `edges=1-2,2-3`, which counts nodes from 1, and `nodes=a,b,c` if they have names.
"""

import re
from dataclasses import replace
from urllib.parse import quote, unquote

from symfold.boards.model.shape import MAX_CELLS_READ, Shape, graph
from symfold.text.errors import InputError
from symfold.text.escape import quoted

KINDS = {
    **dict.fromkeys(["hex", "hexagon"], "hex"),
    **dict.fromkeys(["square", "rect", "rectangle"], "square"),
    **dict.fromkeys(["triangle", "tri"], "triangle"),
    "king": "king",
}
HEADER_LINE = re.compile(r"""^[ \t#/%>*"'-]*+(shape[ \t]*=[ \t]*[a-z]+ *:.*)""", re.I | re.M)
_GRID = re.compile(r"(?:([a-z]+) *[: ] *)?([0-9]{1,12})(?: *[x\xd7] *([0-9]{1,12}))?")
_SETTINGS = ("shape", "wrap", "max-value", "weights", "nodes", "edges")


def parse_grid(name: str) -> Shape | None:
    """The grid called `hex:12`, `12` or `square:5x6`, or None if the name is not of that form."""
    found = _GRID.fullmatch(name.strip().lower())
    if not found or (found[1] or "hex") not in KINDS:
        return None
    kind = KINDS[found[1] or ("square" if found[3] else "hex")]
    if found[3] and kind in ("hex", "triangle"):
        raise InputError(f"{quoted(name)}: this shape has one size, as in {kind}:{found[2]}")
    return Shape(kind, int(found[2]), int(found[3] or found[2]))


def parse_weights(text: str) -> tuple[int, ...]:
    """Read what the values 1, 2, ... are worth.

    Args:
        text: A list of whole numbers, such as `10,20,30`.

    Returns:
        The weights, for `Shape.with_rules`.

    Raises:
        InputError: An item of the list is not a whole number.
    """
    words = re.split(r"\s*[,;]\s*|\s+", " ".join(text.strip("()[] \t").split()))
    for word in words:
        if not re.fullmatch(r"[-+]?[0-9]{1,18}", word):
            raise InputError(f"weights are whole numbers, as in 10,20,30; found {quoted(word)}")
    return tuple(map(int, words))


def format_header(shape: Shape) -> str:
    words = [f"shape={shape.name}"]
    if shape.wrap:
        words.append("wrap")
    if shape.max_value:
        words.append(f"max-value={shape.max_value}")
    if shape.weights:
        words.append("weights=" + ",".join(map(str, shape.weights)))
    if shape.kind == "graph":
        if shape.nodes != _numbered(shape.size):
            names = (quote(node, safe="", errors="surrogatepass") for node in shape.nodes)
            words.append("nodes=" + ",".join(name or "%" for name in names))
        words.append("edges=" + (",".join(f"{a + 1}-{b + 1}" for a, b in shape.links) or "none"))
    return " ".join(words)


def parse_header(text: str, line: int | None = None) -> Shape:
    """The shape that a header describes. Blocked cells are not in it: the rows show them."""
    try:
        return _shape(_settings(text))
    except InputError as error:
        raise InputError(error.cause, line=line) from None


def _shape(settings: dict[str, str]) -> Shape:
    name = settings["shape"].lower()
    shape = _graph(name, settings) if name.startswith("graph:") else parse_grid(name)
    if shape is None:
        raise InputError(f"the header names an unknown shape, {quoted(name)}")
    if not re.fullmatch(r"[0-9]{1,9}", settings.get("max-value", "1")):
        raise InputError("the header's max-value must be a whole number")
    wrap = settings.get("wrap", "no").lower()
    if wrap not in ("", "yes", "true", "no", "false"):
        raise InputError("the header's wrap must be yes or no")
    return replace(
        shape,
        wrap=wrap not in ("no", "false"),
        max_value=int(settings["max-value"]) if "max-value" in settings else None,
        weights=parse_weights(settings["weights"]) if "weights" in settings else None,
    )


def _settings(line: str) -> dict[str, str]:
    line = re.sub(r" ?([=,:]) ?", r"\1", " ".join(line.split()).rstrip("\"',; "))
    settings = {}
    for word in line.partition(" #")[0].split():
        key, _, value = word.partition("=")
        key = key.lower().replace("_", "-")
        if key not in _SETTINGS or key in settings:
            raise InputError(f"the header has an unknown or repeated setting, {quoted(key)}")
        settings[key] = value
    return settings


def _graph(name: str, settings: dict[str, str]) -> Shape:
    size = int(name[6:]) if re.fullmatch(r"graph:[0-9]{1,9}", name) else 0
    if not 1 <= size <= MAX_CELLS_READ or "edges" not in settings:
        raise InputError(f"a graph's header needs from 1 to {MAX_CELLS_READ:,} nodes, and edges=")
    nodes = _numbered(size)
    if "nodes" in settings:
        nodes = tuple(map(_node_name, settings["nodes"].split(",")))
    if len(set(nodes)) != size or len(nodes) != size:
        raise InputError(f"the header must name {size} different nodes")
    edges = []
    for edge in settings["edges"].split(",") if settings["edges"].lower() != "none" else ():
        ends = re.fullmatch(r"([1-9][0-9]{0,8})-([1-9][0-9]{0,8})", edge)
        if not ends or max(int(ends[1]), int(ends[2])) > size:
            raise InputError(f"the header's edge {quoted(edge)} does not join two of its nodes")
        edges.append((nodes[int(ends[1]) - 1], nodes[int(ends[2]) - 1]))
    return graph(edges, nodes)


def _node_name(encoded: str) -> str:
    """A lone `%` is the empty name."""
    try:
        return "" if encoded == "%" else unquote(encoded, errors="surrogatepass")
    except UnicodeDecodeError:
        raise InputError(f"the node name {quoted(encoded)} is not percent-encoded UTF-8") from None


def _numbered(size: int) -> tuple[str, ...]:
    return tuple(map(str, range(1, size + 1)))
