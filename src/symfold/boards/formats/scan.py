"""Finds the rows in a text, and groups them in runs that no board reaches across."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from symfold.boards.formats.cells import Cells, is_row, split_rows, unpadded
from symfold.boards.formats.limits import MAX_WORDS, TOO_MANY_CELLS
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError

_OPENING, _CLOSING, _NEITHER = r"[(\[{]", r"[)\]}]", r"[^()\[\]{}]"
_GROUP = re.compile(rf"{_OPENING}({_NEITHER}*+){_CLOSING}")
_NEXT_GROUP = re.compile(rf"[\s,]*+{_OPENING}\s*+[0-9?*x]")
_BROKEN_AFTER = re.compile(
    rf"\s*+,\s*+(?:{_OPENING}\s*+(?:[0-9]|\Z)|[0-9]++\s*+,\s*+[0-9])|\s*+{_OPENING}\s*+[0-9]++,"
)
_BROKEN_BEFORE = re.compile(rf"(?:[0-9]|,\s?[0-9]{_CLOSING}),\s*+\Z")
_LINE_OF_CELLS = re.compile(r"^(?:[^\n0-9?*]*+[0-9?*].*|[ \t,;]*+[xX][xX \t,;]*+$)", re.M)
_GLUE = re.compile(r"""[\s,"']*+(?:[^\w;()\[\]{}][\s,"']*+)?""")  # one stray mark is no break
_BROKEN = "a row lacks one of its brackets"
_PROSE = re.compile(r"[^\W\d_][\w=]|[^\W\d_] ?=")
_LETTER = re.compile(r"[^\W\d_]")


class Row(NamedTuple):
    line: int
    cells: Cells


@dataclass
class Run:
    """Rows written in one manner. Only blank lines and lines of text lie between them."""

    bracketed: bool
    header: Shape | None = None
    rows: list[Row] = field(default_factory=list)
    in_prose: bool = False  # words stand on the line of its first row
    spread: bool = False  # digits were run together, so a row may really be one number
    closed: bool = False  # a semicolon follows
    last_line: int = 0  # of its last bracket
    beside: list[tuple[int, str]] = field(default_factory=list)  # the text next to its brackets


def scan(text: str, first_line: int = 1) -> list[Run]:
    """The runs of a text that has no comments or headers."""
    scanner = _Scanner(first_line)
    try:
        scanner.read(text)
    except InputError as error:
        raise InputError(error.cause, line=scanner.line) from None
    return scanner.runs


def _groups(text: str) -> Iterator[re.Match[str]]:
    """The innermost pairs of brackets that hold a row each."""
    end = subscript_end = None
    for group in _GROUP.finditer(text):
        start, inside = group.start(), group[1].strip()
        if inside.isdecimal() and (start == subscript_end or text[start - 1 : start].isalpha()):
            subscript_end = group.end()
            continue
        follows = end is not None and text[end:start].strip(" \t\n") == ","
        precedes = _NEXT_GROUP.match(text, group.end()) is not None
        holds_all_rows = "\n" in inside and not precedes
        is_in_list = follows or (precedes and inside[:1].isdecimal() and "," in inside)
        if is_in_list or (not holds_all_rows and is_row(split_rows(inside)[0])):
            yield group
            end = group.end()
        else:
            end = None


class _Scanner:
    def __init__(self, line: int) -> None:
        self.line = line
        self.runs: list[Run] = []
        self.open: Run | None = None
        self.cells_in_block = 0
        self.commas_on_line = False  # between the rows of the current line

    def read(self, text: str) -> None:
        position = 0
        for group in _groups(text):
            between = text[position : group.start()]
            self._read_between(between, after_group=position > 0, before_group=True)
            starts_run = self.open is None or not self.open.bracketed
            for cells in split_rows(group[1].strip()):
                self._add(cells, bracketed=True)
            if starts_run:
                around = between.rpartition("\n")[2] + text[group.end() : group.end() + 3]
                self.runs[-1].in_prose = _PROSE.search(around) is not None
                self.runs[-1].beside.append((self.line, _nearest_text(between[-400:], -1)))
            self.line += group[1].count("\n")
            self.runs[-1].last_line, position = self.line, group.end()
        self._read_between(text[position:], after_group=position > 0, before_group=False)

    def _read_between(self, text: str, *, after_group: bool, before_group: bool) -> None:
        if after_group and before_group and _GLUE.fullmatch(text):
            self._join(text)
            return
        if after_group:
            self._end_bracketed_run(text)
        start = text.find("\n") + 1 if after_group else 0
        end = text.rfind("\n") + 1 if before_group else len(text)
        is_broken = before_group and _BROKEN_BEFORE.search(text[-40:])
        if is_broken and not _LETTER.search(text.rstrip().rpartition("\n")[2]):
            self.line += text.rstrip().count("\n")
            raise InputError(_BROKEN)
        first_line = self.line
        if start or not after_group:
            self.line += after_group
            self._read_lines(text[start:end])
        self.line = first_line + text.count("\n")
        if before_group:
            self.open = None

    def _join(self, glue: str) -> None:
        """Between two rows in brackets. A line of rows that ends with no comma ends its board."""
        if "\n" not in glue:
            self.commas_on_line = "," in glue
            return
        if self.commas_on_line and "," not in glue:
            self.open = None
        self.commas_on_line = False
        self.line += glue.count("\n")

    def _end_bracketed_run(self, following: str) -> None:
        run = self.runs[-1]
        broken = _BROKEN_AFTER.match(following)
        if broken and not (run.in_prose and len(run.rows) == 1):
            self.line += broken[0].count("\n")
            raise InputError(_BROKEN)
        run.beside.append((self.line, _nearest_text(following[:400], 0)))
        run.closed = following.lstrip(", \t\n)]}").startswith(";")
        self.open, self.commas_on_line = None, False

    def _read_lines(self, text: str) -> None:
        position = 0
        for found in _LINE_OF_CELLS.finditer(text):
            self.line += text.count("\n", position, found.start())
            position = found.start()
            rows = split_rows(_without_outer_brackets(found[0]))
            if rows and is_row(rows[0]):
                for cells in rows:
                    self._add(cells, bracketed=False)
                if len(rows) > 1 and not found[0].rstrip().endswith(";"):
                    self.open = None

    def _add(self, cells: Cells, *, bracketed: bool) -> None:
        if self.open is None or self.open.bracketed != bracketed:
            self.open = Run(bracketed)
            self.runs.append(self.open)
        rows = self.open.rows
        if not rows or self.line > rows[-1].line + 1:
            self.cells_in_block = 0
        rows.append(Row(self.line, cells))
        self.cells_in_block += len(unpadded(cells))
        if self.cells_in_block > 2 * MAX_WORDS or len(rows) > MAX_WORDS:  # half may be filler
            raise InputError(TOO_MANY_CELLS)


def _nearest_text(text: str, end: int) -> str:
    """The first (0) or last (-1) line, if it has a bracket and so may be a damaged row."""
    lines = text.strip(", \t\n").split("\n")
    return lines[end] if re.search(r"[()\[\]{}]", lines[end]) else ""


def _without_outer_brackets(line: str) -> str:
    """The cells of `board = [1 2 3` or of `7 8 9];`."""
    opening = max(line.rfind("["), line.rfind("{"), line.rfind("("))
    if opening >= 0 and line[:opening].rstrip(" [{(")[-1:] in ("", "="):
        line = line[opening + 1 :]
    return line.rstrip("; ").rstrip(")]} ") if line.rstrip("; ")[-1:] in ")]}" else line
