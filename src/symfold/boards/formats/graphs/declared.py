"""GraphML and node-link JSON, in which every node is declared and edges refer to them.

The standard library parses both. NetworkX's readers of them make up a node for an end that was
never declared, and refuse some GraphML that the specification allows.
"""

import json
import re
from typing import Any
from xml.parsers import expat

from symfold.boards.formats import limits
from symfold.boards.formats.shape_text import ShapeText
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError
from symfold.text.escape import quoted

Mention = tuple[int | None, list[str]]  # the line, and a node's name or an edge's two ends

_CHILDREN = {  # of each element of GraphML that holds structure, beside `data` and `desc`
    "": {"graphml"},
    "graphml": {"key", "graph"},
    "graph": {"node", "edge"},
    "node": {"port"},
    "edge": set(),
}
_ATTRIBUTES = {"node": ["id"], "edge": ["source", "target"]}
_NOT_READ = {
    "graph": "a second graph starts here; give one per file, with no graph nested in it",
    "hyperedge": "a hyperedge is not read; give edges with two ends",
    "locator": "a graph that is kept in another file is not read",
}


def read_graphml(file: ShapeText) -> Shape:
    parser = expat.ParserCreate(namespace_separator=" ")
    text = file.raw.lstrip()  # XML allows nothing before its declaration
    lines_above = file.raw[: -len(text)].count("\n")
    found: dict[str, list[Mention]] = {"graph": [], "node": [], "edge": []}
    path = [""]  # the open elements; those that hold no structure are `data`

    def start(name: str, attributes: dict[str, str]) -> None:
        line = lines_above + parser.CurrentLineNumber
        space, _, tag = name.rpartition(" ")
        limits.require_within(len(path), limits.MAX_DEPTH, "nested elements", line)
        is_foreign = space and "graphdrawing.org" not in space and tag not in _CHILDREN
        if path[-1] not in _CHILDREN or tag in ("data", "desc") or is_foreign:
            tag = "data"
        elif tag not in _CHILDREN[path[-1]] or (tag == "graph" and found[tag]):
            cause = f"damaged GraphML: {quoted(tag)} does not belong here"
            raise InputError(_NOT_READ.get(tag, cause), line=line)
        path.append(tag)
        for missing in set(_ATTRIBUTES.get(tag, ())) - attributes.keys():
            raise InputError(f"damaged GraphML: this {tag} has no {missing}", line=line)
        if tag in found:
            found[tag].append((line, [attributes[key] for key in _ATTRIBUTES.get(tag, ())]))
            limits.require_small_graph(len(found["node"]), len(found["edge"]), line)

    def refuse_entity(*_: object) -> None:
        raise InputError("XML entities are not read")

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: path.pop()
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        cause = f"damaged GraphML: {expat.ErrorString(error.code)}"
        raise InputError(cause, line=lines_above + error.lineno) from None
    if not found["graph"]:
        raise InputError("damaged GraphML: it holds no graph")
    return _declared(found["node"], found["edge"], file)


def read_node_link(file: ShapeText) -> Shape:
    """`nodes`, each with an `id`, and `links` or `edges`, each with a `source` and a `target`.

    Where nodes have no `id`, as in D3's older files, the ends are their places in the list.
    """
    text = re.sub(r"(?m)^[ \t]*(?:```\w*|(?://|#).*)$", "", file.raw)  # fences and comments
    try:
        data = json.loads(text, object_pairs_hook=_with_each_key_once)
    except json.JSONDecodeError as error:
        raise InputError(f"damaged JSON: {error.msg.lower()}", line=error.lineno) from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        raise InputError("JSON past its limits") from None
    lists = [key for key in ("links", "edges") if isinstance(data, dict) and key in data]
    if len(lists) != 1 or not all(isinstance(data.get(key), list) for key in ["nodes", *lists]):
        cause = 'this JSON is no node-link graph, which has "nodes" and either "links" or "edges"'
        raise InputError(cause)
    nodes = data["nodes"]
    ends = [[_field(edge, "source"), _field(edge, "target")] for edge in data[lists[0]]]
    if any(not isinstance(node, dict) or "id" in node for node in nodes):
        ids = [_field(node, "id") if isinstance(node, dict) else node for node in nodes]
    elif all(isinstance(end, int) for pair in ends for end in pair):
        ids = list(range(len(nodes)))
    else:
        ids = [_field(node, "key" if "key" in node else "name") for node in nodes]
    declared: list[Mention] = [(None, [_name(node)]) for node in ids]
    return _declared(declared, [(None, list(map(_name, pair))) for pair in ends], file)


def _with_each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        raise InputError("damaged JSON: an object has the same key twice")
    return fields


def _field(record: Any, key: str) -> Any:
    if not isinstance(record, dict) or record.get(key) is None:
        raise InputError(f'{quoted(json.dumps(record))} has no "{key}"')
    return record[key]


def _name(node: object) -> str:
    """NetworkX writes a tuple as a list, and D3 may put the whole node in place of its id."""
    if isinstance(node, dict):
        node = _field(node, "id")
    return str(node).replace("[", "(").replace("]", ")") if isinstance(node, list) else str(node)


def _declared(nodes: list[Mention], edges: list[Mention], file: ShapeText) -> Shape:
    names: dict[str, None] = {}
    for line, (name,) in nodes:
        if name in names:
            raise InputError(f"the node {quoted(name)} is declared twice", line=line)
        names[name] = None
    for line, ends in edges:
        for name in ends:
            if name not in names:
                cause = f"an edge ends at the node {quoted(name)}, which is not declared"
                raise InputError(cause, line=line)
    return file.graph(names, [ends for _, ends in edges])
