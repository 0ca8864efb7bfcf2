"""Graphviz's DOT language, parsed by Lark. Attributes and ports play no part in the graph."""

import re
from itertools import chain, pairwise
from typing import Any

from symfold.boards.formats.limits import require_shallow_brackets, require_small_graph
from symfold.boards.formats.shape_text import ShapeText
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError
from symfold.text.escape import quoted

_GRAMMAR = r"""
    start: graph+
    graph: "strict"i? ("graph"i | "digraph"i) [id] block
    block: "{" (statement ";"?)* "}"
    statement: operand (("--" | "->") operand)* attributes* -> path
        | ("graph"i | "node"i | "edge"i) attributes+ -> setting
        | id "=" id -> setting
    operand: node ("," node)* -> nodes
        | ["subgraph"i [id]] block -> subgraph
    node: id (":" id)~0..2
    attributes: "[" (id ("=" id)? ("," | ";")?)* "]" -> setting
    id: NAME -> name | NUMERAL -> name | HTML -> html | QUOTED ("+" QUOTED)* -> text

    NAME: /[^\W\d]\w*/i
    NUMERAL: /-?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?![\w.])/
    QUOTED: /"[^"\\]*(?:\\.[^"\\]*)*"/s
    HTML: /<[^<>]*(?:<[^<>]*>[^<>]*)*>/
    %ignore /\s+/
    %ignore /(?:\/\/|#).*/
    %ignore /\/\*.*?\*\//s
"""


class _Collector:
    """Lark calls the method of each rule as it ends. Those of statements return their nodes."""

    def __init__(self) -> None:
        self.edges: list[list[str]] = []
        self.subgraphs: dict[str, list[str]] = {}

    def name(self, tokens: list[str]) -> str:
        return str(tokens[0])

    def html(self, tokens: list[str]) -> str:
        return tokens[0][1:-1]

    def text(self, tokens: list[str]) -> str:
        return "".join(token[1:-1] for token in tokens).replace('\\"', '"').replace("\\\n", "")

    def node(self, ids: list[str]) -> str:
        return ids[0]

    def nodes(self, names: list[str]) -> list[str]:
        return names

    def setting(self, _: object) -> list[str]:
        return []

    def path(self, operands: list[list[str]]) -> list[str]:
        for tails, heads in pairwise(operands):
            require_small_graph(0, len(self.edges) + len(tails) * len(heads))
            self.edges += ([tail, head] for tail in tails for head in heads)
        return list(chain(*operands))

    def block(self, statements: list[list[str]]) -> list[str]:
        return list(dict.fromkeys(chain(*statements)))

    def subgraph(self, parts: list[Any]) -> list[str]:
        """One that is opened again by its name still has its earlier nodes."""
        name, nodes = parts
        if name is not None:
            nodes = self.subgraphs[name] = self.block([self.subgraphs.get(name, []), nodes])
        return list(nodes)

    def graph(self, parts: list[Any]) -> list[str]:
        return list(parts[-1])

    def start(self, graphs: list[list[str]]) -> list[str]:
        if len(graphs) > 1:
            raise InputError("the file holds a second graph; give one per file")
        return graphs[0]


def read_dot(file: ShapeText) -> Shape:
    import lark

    text = re.sub(r"(?m)^```\w*$", "", file.raw)  # the fences of Markdown
    require_shallow_brackets(text)
    collector = _Collector()
    parser = lark.Lark(_GRAMMAR, parser="lalr", transformer=collector)
    try:
        nodes: Any = parser.parse(text)
    except lark.UnexpectedInput as error:
        is_cut = isinstance(error, lark.UnexpectedToken) and error.token.type == "$END"
        rest = text[error.pos_in_stream :].partition("\n")[0]
        cause = "it ends too soon" if is_cut else f"cannot read {quoted(rest)}"
        raise InputError(f"damaged DOT: {cause}", line=error.line) from None
    return file.graph(nodes, collector.edges)
