"""What masks and graph files share: a file's lines as fields, and a shape from nodes and edges."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice

import numpy as np

from symfold.boards.formats.limits import MAX_DEPTH, require_shallow_brackets, require_small_graph
from symfold.boards.model.shape import Shape
from symfold.text.comments import split_comments
from symfold.text.notices import Notices
from symfold.text.plural import counted

Fields = dict[int, list[str]]  # by line

_NO_CONTENT = re.compile(r"[-:|,;\s]*|sep=.|```\w*")  # a rule, Excel's hint, a fence
_GROUP = r"[(\[{][^()\[\]{}]*[)\]}]"
for _ in range(MAX_DEPTH):
    _GROUP = rf"[(\[{{][^()\[\]{{}}]*(?:{_GROUP}[^()\[\]{{}}]*)*[)\]}}]"
_DATA = r"\{'[\w ]+':.*"  # NetworkX's, whose strings may hold any bracket
_WHOLE = re.compile(rf""""[^"]*(?:""[^"]*)*"|(?<![^\s,;(\[{{])'[^']{{0,999}}'|{_DATA}|{_GROUP}""")
_PLAIN = re.compile(r"\w+(?:-\w+|([,;\t ])\w+(?:\1(?:[\w.]+|\{\}))*)")
_ARROW = re.compile(r"<?--?>|--|(?<=\s)-(?=\s)|\u2192|\u2194")
_SPACES = re.compile(r"\s+")
_SEPARATORS = (_ARROW, *map(re.compile, (r"\t", ";", ",", r"\|")))
_NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:[.,][0-9]*)?|\.[0-9]+|inf|nan)(?:e[-+]?[0-9]+)?", re.I)
_NUMBER_IN_NAME = re.compile(r"(?=.*[\t,;])[^#]*[^\W\d] #\d")  # as in `Hall,Room #1`


@dataclass
class ShapeText:
    """A mask or graph file, with what the options say of it."""

    raw: str
    lines: list[str]
    is_named: bool  # an option gave its format
    header: bool | None  # whether its first line holds column names, if an option says
    notices: Notices = field(default_factory=Notices)

    @cached_property
    def live(self) -> dict[int, str]:
        """The lines that are neither blank nor comments, by number."""
        live = {}
        for line, text in enumerate(split_comments("\n".join(self.lines)).live.split("\n"), 1):
            whole = self.lines[line - 1]
            if text and text != whole:
                is_open = text.count('"') % 2 or text.count("{") > text.count("}")
                if is_open or _NUMBER_IN_NAME.match(whole):
                    text = whole  # the mark of a comment stood inside a name or data
            if text[:1].isdecimal() or not _NO_CONTENT.fullmatch(text):
                live[line] = text.strip()
        return live

    @cached_property
    def usual_separator(self) -> re.Pattern[str]:
        top = [_masked(text.rstrip(",;")) for text in islice(self.live.values(), 99)]
        return max(_SEPARATORS, key=lambda mark: sum(bool(mark.search(text)) for text in top))

    def separator_of(self, line: int) -> str:
        """What parts the fields of the line: a space, or else a pattern."""
        outside = _masked(self.live[line].rstrip("|,; \t"))
        return _separator(outside, self.usual_separator).pattern.replace(_SPACES.pattern, " ")

    @cached_property
    def fields(self) -> Fields:
        require_shallow_brackets("\n".join(self.lines))
        usual = self.usual_separator
        fields = {line: split_fields(text, usual) for line, text in self.live.items()}
        if re.search(r"[-\t,;|]", self.raw):  # a line may be one name with spaces or a hyphen
            names = {name for row in fields.values() if all(row[:2]) for name in row}
            fields |= {line: [text] for line, text in self.live.items() if text in names}
        return fields

    def graph(self, nodes: Iterable[str], edges: list[list[str]]) -> Shape:
        """The graph with no loops or repeated edges, each of which is told."""
        index = {name: number for number, name in enumerate(nodes)}
        require_small_graph(len(index), len(edges))
        pairs = np.fromiter(map(index.__getitem__, chain.from_iterable(edges)), np.int64)
        pairs = np.sort(pairs.reshape(-1, 2))
        ends = pairs[pairs[:, 0] != pairs[:, 1]]
        keys = np.unique(ends[:, 0] * len(index) + ends[:, 1])
        cells = np.arange(len(index)).astype(object)  # one int for each node, shared by its links
        low, high = (cells[end].tolist() for end in np.divmod(keys, max(1, len(index))))
        links = tuple(zip(low, high, strict=True))
        if loops := len(edges) - len(ends):
            self.notices.add(f"dropped {counted(loops, 'self-loop')}: no cell supports itself")
        if repeats := len(ends) - len(links):
            self.notices.add(f"dropped {counted(repeats, 'repeated edge')}")
        return Shape("graph", nodes=tuple(index), links=links)


def split_fields(text: str, usual: re.Pattern[str] = _ARROW) -> list[str]:
    """The line cut at the file's usual separator or else its own, outside quotes and brackets."""
    if plain := _PLAIN.fullmatch(text):
        return text.split(plain[1] or "-")
    text = text.removeprefix("- ").removeprefix("|").rstrip("|,; \t").lstrip()
    outside = _masked(text)
    separator = _separator(outside, usual)
    cuts = [0, *(end for found in separator.finditer(outside) for end in found.span()), len(text)]
    if separator is _ARROW and (len(cuts) > 4 or "," in outside):
        return [text, "", ""]  # a chain of arrows, which no format takes
    return [_unquoted(text[a:b].strip()) for a, b in zip(cuts[::2], cuts[1::2], strict=True)]


def in_order(names: Iterable[str]) -> list[str]:
    """Each name once: in numeric order if all are numbers, and else as they first appear."""
    nodes = list(dict.fromkeys(names))
    return sorted(nodes, key=int) if all(map(is_count, nodes)) else nodes


def is_count(word: str) -> bool:
    return word.isdecimal() and len(word) < 19


def is_number(word: str) -> bool:
    return word.isdecimal() or _NUMBER.fullmatch(word) is not None


def form_of(name: str) -> str:
    """What the names of a series share: `0` for numbers, `a` for letters, `v0` for v1, v2, ...

    It is empty for a name that is in no series.
    """
    if is_number(name) and not name[-1].isalpha():  # not NaN, which stands for a missing one
        return "0"
    if len(name) == 1:
        return "a"
    form, numbers = re.subn(r"-?[0-9]+", "0", name)
    return form if numbers else ""


def _separator(outside: str, usual: re.Pattern[str]) -> re.Pattern[str]:
    return next((mark for mark in (usual, *_SEPARATORS) if mark.search(outside)), _SPACES)


def _masked(text: str) -> str:
    return _WHOLE.sub(lambda whole: "_" * len(whole[0]), text)


def _unquoted(word: str) -> str:
    if len(word) > 1 and word[0] == word[-1] and word[0] in "\"'":
        return word[1:-1].replace('""', '"')
    return word
