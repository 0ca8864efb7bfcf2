"""What the graph formats share: a file's lines as fields, and a graph from its edges."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from symfold.boards.formats.limits import MAX_DEPTH, TOO_DEEP, require_small_graph
from symfold.boards.model.shape import Shape, graph
from symfold.text.comments import Comments, split_comments
from symfold.text.decode import tidy
from symfold.text.errors import InputError
from symfold.text.notices import Notices
from symfold.text.plural import counted

Edge = tuple[str, str]

_QUOTED = re.compile(r""""(?:[^"]|"")*+"|(?<![^\s,;(\[{])'[^']{0,999}+'""")
_BRACKETED = re.compile(r"[(\[{][^()\[\]{}]*+[)\]}]")
_ARROW = r"<?--?>|--|(?<=\s)-(?=\s)|\u2192|\u2194"
_SEPARATORS = tuple(map(re.compile, (_ARROW, r"\t", ";", ",", r"\|", r"\s+")))


class Record(NamedTuple):
    line: int
    fields: list[str]


@dataclass
class ShapeText:
    """A mask or graph file. `is_named` says that an option gave its format."""

    text: str
    is_named: bool = False

    @cached_property
    def lines(self) -> list[str]:
        return tidy(self.text).split("\n")

    @cached_property
    def comments(self) -> Comments:
        return split_comments("\n".join(self.lines))

    @cached_property
    def live(self) -> dict[int, str]:
        """The lines that are neither blank nor comments, by number."""
        live = {}
        for line, text in enumerate(self.comments.live.split("\n"), 1):
            if text.count('"') % 2 or text.count("{") > text.count("}"):
                text = self.lines[line - 1]  # the mark of a comment stood inside a name or data
            if not re.fullmatch(r"[-:|,;\s]*+|sep=.|```\w*+", text):  # a rule, a hint, a fence
                live[line] = text.strip()
        return live

    @cached_property
    def records(self) -> list[Record]:
        """The fields of each line."""
        records = [Record(line, split_fields(text, line)) for line, text in self.live.items()]
        names = {name for _, fields in records for name in fields}
        for line, fields in records:
            if self.live[line] in names:  # one name with spaces, among names between commas
                fields[:] = [self.live[line]]
        return records


def split_fields(text: str, line: int) -> list[str]:
    """The line cut at its first kind of separator, but never inside quotes or brackets."""
    if text.replace(" ", "").isalnum():
        return text.split()
    text = text.removeprefix("- ").removeprefix("|").rstrip("|,; \t").lstrip()
    if re.fullmatch(r"\w++-\w++", text):
        return text.split("-")
    outside = _QUOTED.sub(_hidden, text)
    for _ in range(MAX_DEPTH + 1):
        outside, count = _BRACKETED.subn(_hidden, outside)
        if count == 0:
            break
    else:
        raise InputError(f"brackets are {TOO_DEEP}", line=line)
    separator = next((mark for mark in _SEPARATORS if mark.search(outside)), _SEPARATORS[-1])
    if separator is _SEPARATORS[0] and len(re.findall(f"{_ARROW}|,", outside)) > 1:
        raise InputError("expected just the two ends of an edge on this line", line=line)
    fields = []
    start = 0
    for found in separator.finditer(outside):
        fields.append(_unquoted(text[start : found.start()].strip()))
        start = found.end()
    return [*fields, _unquoted(text[start:].strip())]


def simple_graph(edges: list[Edge], nodes: Iterable[str], notices: Notices) -> Shape:
    """The graph with no loops or repeated edges, each of which is told."""
    nodes = list(nodes)
    require_small_graph(len(nodes), len(edges))
    shape = graph(edges, nodes)
    loops = sum(a == b for a, b in edges)
    if loops:
        notices.add(f"dropped {counted(loops, 'self-loop')}: a cell cannot support itself")
    if repeats := len(edges) - loops - len(shape.links):
        notices.add(f"dropped {counted(repeats, 'repeated edge')}")
    return shape


def each_once(arcs: list[Edge]) -> list[Edge]:
    """The edges of a format in which both ends may list the same edge."""
    return list(dict.fromkeys((min(arc), max(arc)) for arc in arcs))


def in_order(names: Iterable[str]) -> list[str]:
    """Each name once: in numeric order if all are numbers, and else as they first appear."""
    nodes = list(dict.fromkeys(names))
    if all(map(is_count, nodes)):
        nodes.sort(key=int)
    return nodes


def is_count(word: str) -> bool:
    return word.isdecimal() and len(word) < 19


def _hidden(found: re.Match[str]) -> str:
    return "_" * len(found[0])


def _unquoted(field: str) -> str:
    if len(field) > 1 and field[0] == field[-1] and field[0] in "\"'":
        return field[1:-1].replace('""', '"')
    return field
