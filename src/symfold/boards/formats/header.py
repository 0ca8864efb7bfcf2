"""The line that says what a board's rows cannot: `shape=king:4 wrap max-value=5 weights=1,3,9`.

A graph adds `edges=1-2,2-3`, which counts nodes from 1, and `nodes=a,b,c` if they have names.
"""

import re
from urllib.parse import quote, unquote

from symfold.boards.formats.doubts import doubt
from symfold.boards.formats.limits import require_small_graph
from symfold.boards.model.shape import Shape, graph
from symfold.text.errors import InputError
from symfold.text.escape import quoted

KINDS = {
    **dict.fromkeys(["hex", "hexagon"], "hex"),
    **dict.fromkeys(["square", "rect", "rectangle"], "square"),
    **dict.fromkeys(["triangle", "tri"], "triangle"),
    "king": "king",
}
HEADER_LINE = re.compile(r"""^[ \t#/%>*"'-]*(shape[ \t]*=[ \t]*[a-z]+ *:.*)""", re.I | re.M)
_GRID = re.compile(r"(?:([a-z]+) *[: ] *)?([0-9]{1,12})(?: *[x\xd7] *([0-9]{1,12}))?")
_SETTINGS = {  # each with the form of its value
    **dict.fromkeys(["shape", "weights", "nodes"], ".*"),
    "wrap": "|yes|true|no|false",
    "max-value": "[0-9]{1,9}",
    "edges": "none|(?:[1-9][0-9]{0,8}-[1-9][0-9]{0,8}(?:,|$))+",
}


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
    text = re.sub(r" ?([,;]) ?", r"\1", " ".join(text.strip("()[] \t").split()))
    if "," in text and re.search(r"[; ]|,0[0-9]", text):
        remedy = "write whole numbers between commas, as in 10,20,3000"
        raise doubt(f"a comma in {quoted(text)}", "within a weight or after it", remedy, None)
    words = re.split(r"[,; ]", text)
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
    text = re.sub(r" ?([=,:]) ?", r"\1", " ".join(text.split()).rstrip("\"',; "))
    settings: dict[str, str] = {}
    try:
        for word in text.partition(" #")[0].split():
            key, _, value = word.partition("=")
            key = key.lower().replace("_", "-")
            if key in settings or not re.fullmatch(_SETTINGS.get(key, "(?!)"), value, re.I):
                raise InputError(f"the header's {quoted(word)} is unknown, malformed or repeated")
            settings[key] = value
        shape = parse_grid(settings["shape"]) or _graph(settings)
        return shape.with_rules(
            wrap=settings.get("wrap", "no").lower() not in ("no", "false"),
            max_value=int(settings["max-value"]) if "max-value" in settings else None,
            weights=parse_weights(settings["weights"]) if "weights" in settings else None,
        )
    except InputError as error:
        raise InputError(error.cause, line=line) from None
    except UnicodeDecodeError:
        raise InputError("a node's name is not percent-encoded UTF-8", line=line) from None


def _graph(settings: dict[str, str]) -> Shape:
    found = re.fullmatch(r"graph:([0-9]{1,9})", settings["shape"].lower())
    if not found or "edges" not in settings:
        raise InputError(f"{quoted(settings['shape'])} is no grid, nor a graph with its edges=")
    size = int(found[1])
    require_small_graph(size, 0)
    nodes = _numbered(size)
    if "nodes" in settings:
        names = (name.removesuffix("%") for name in settings["nodes"].split(","))  # `%` is empty
        nodes = tuple(unquote(name, errors="surrogatepass") for name in names)
    ends = [int(end) - 1 for end in re.findall(r"[0-9]+", settings["edges"])]
    if not max(ends, default=0) < len(set(nodes)) == len(nodes) == size:
        raise InputError(f"the header must name {size} different nodes, and edges between them")
    return graph([(nodes[a], nodes[b]) for a, b in zip(ends[::2], ends[1::2], strict=True)], nodes)


def _numbered(size: int) -> tuple[str, ...]:
    return tuple(map(str, range(1, size + 1)))
