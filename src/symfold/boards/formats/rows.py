"""The two grammars of rows: a list of rows in brackets, and a row to a line."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from symfold.boards.formats.limits import require_few_cells
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError

Cells = tuple[str, ...]

BLOCKED = "x"
PADDING = ""
SPELLINGS = {
    **dict.fromkeys(["X", "null", "None", "NULL", "NONE", "none", "\u25a0", "\u2588"], BLOCKED),
    **dict.fromkeys([".", "_", "-", "\xb7", "nan", "NaN"], PADDING),
}
TAKEN = "\ufffc"  # stands in the text where a list was

_TIME = r"\[?(?:[0-9-]{10}[ T])?[0-9]{2}:[0-9]{2}:[0-9]{2}[0-9.,Z]*\]?"
_NUMBERING = r"(?:(?:row|line|r) ?[0-9]{1,4}[.:)=,;\t]|[0-9]{1,4}(?::|\)(?![,;])|\.(?! +[0-9]+\.)))"
_DECORATION = re.compile(
    rf"""^(?:\ *(?:[>\u2022\u25e6\u25aa\u2023]  # a bullet, or a quotation in mail
            | (?:[-+] | {_TIME} | \[?(?:info|debug)\]?:?)(?=[ \t])
            | (?=[a-z])(?-x:{_NUMBERING}) | (?-x:{_NUMBERING})(?=[ \t]+[^\s,;)\]]))\t?){{1,8}}
        | \[/?(?:code|pre|quote|tt|b)\] | </?(?:code|pre|tt|b|p|br)\ ?/?>
        | (?:<-|\u2190|(?:\#|//)\ ?[^\W\d]{{2}}(?![A-Z/0]*[!?])).*  # a remark
        | \[(?<=[^\W\d].)[0-9]+\](?:\[[0-9]+\])*  # subscripts
        | \ (?<=[^\W\d].)\([0-9]+(?:,\ ?[0-9]+)?\)$  # numbers that end a sentence""",
    re.MULTILINE | re.IGNORECASE | re.VERBOSE,
)
_STARS = re.compile(r"^[ \t]*\*(?:(?=[ \t])|\**$)|(?<!\*)\*+(?=[0-9])|(?<=[0-9])\*+", re.M)
_BOXED_CELLS = re.compile(r"^(?:[ \t]*\[ ?[0-9?*]+ ?\])+[ \t]*$", re.MULTILINE)

_ANY = r"[(\[{][^()\[\]{}]*[)\]}]"  # among rows, this is a row with a typo
_FILLER = r"""\s,;|&/.+"'#_\-"""
_SPELLED = r"(?:[Nn]one|null|NULL|[Nn]a[Nn]|[eE]\+)"
# A character can be matched in one way only, so text that is no row is rejected in linear time.
_BEFORE_CELL = rf"[{_FILLER}]*(?:{_SPELLED}[{_FILLER}]*)*"
_AFTER_CELL = rf"[{_FILLER}0-9?*xX]*(?:{_SPELLED}[{_FILLER}0-9?*xX]*)*"
_ROW = rf"[(\[{{]{_BEFORE_CELL}[0-9?*xX]{_AFTER_CELL}[)\]}}]"
_FIRST = rf"(?:{_ROW}|(?=.[^()\[\]{{}},]{{0,9}},){_ANY}(?=\s*,\s*{_ROW}))"
_GLUE = r"""[\s,"']*(?:[^\w\s,"';()\[\]{}][\s,"']*)?"""  # one stray mark is no break
_LONE_ROW = rf"\s*;\s*{_ROW}(?![\s,]*{_ROW})"  # in `(1,2); (3,4)` the semicolon parts rows
_NEXT = rf"(?:{_GLUE}{_ROW}|\s*,\s*{_ANY})"
_LAST = rf"[ \t]*,[ \t]*{_ROW}(?=[ \t]*\n\s*[(\[{{])"  # ends a line of rows with no comma
_LIST = re.compile(rf"(?=[(\[{{]){_FIRST}(?:{_LONE_ROW})*(?:(?!{_LAST}){_NEXT})*(?:{_LAST})?")
_LETTER = re.compile(r"[^\W\d]")
_GROUP = re.compile(r"([^(\[{]*).([^)\]}]*).")
_ENDING = re.compile(r"(?:[\s,]*[)\]}])*\s*[;,]?")

_OUTER_BRACKETS = re.compile(r"^(?:[^=]*=)?[ \t]*[(\[{][(\[{ ]*|(?<![)\]}])[)\]}]+[;, ]*$")
_RUN_TOGETHER = re.compile(r"[0-9xX?*._\xb7-]+")
_CELL = re.compile(r"[0-9]+(?:\+[0-9]+)*|[x?*]")
_TYPO = re.compile(r"[^=]|[-+]?[0-9][0-9., ]*\w?|\w[0-9]")
_FLOAT = re.compile(r"[0-9]{1,18}(?:\.[0-9]*|(?:\.[0-9]*)?[eE]\+0*[0-9]{1,2})")
_DECIMAL_COMMAS = re.compile(r"(?=.*(?:[;\t]|0 +[0-9]))[ ;\t]*(?:[0-9]+,0+(?:[ ;\t]+|$))+")
_DRAWN_EDGE = re.compile(r"--+|[\u2500\u2501\u2550]+|\\+(?:hline)?|(?<=\b[0-9])[-:](?=[0-9]\b)")
_DELIMITERS = ";|\t&,/"  # where a line has two, the earlier one separates rows
_PLAIN = str.maketrans("\n\u2502\u2503\u2551", " |||", "\"'`")


class Row(NamedTuple):
    line: int
    cells: Cells

    @property
    def filled(self) -> Cells:
        """The cells without padding."""
        return tuple(filter(None, self.cells)) if PADDING in self.cells else self.cells


@dataclass
class Draft:
    """Rows written in one manner: at first all that follow each other, then those of one board."""

    rows: list[Row]
    bracketed: bool = False
    ending: str = ""  # the brackets, comma or semicolon that follow its last row
    header: Shape | None = None

    @property
    def is_listed(self) -> bool:
        """Whether a semicolon ends it, or it is an item of a list of boards."""
        return ";" in self.ending or self.ending[-2:] in ("),", "],", "},")

    @property
    def cells(self) -> list[Cells]:
        return [row.filled for row in self.rows]


def undecorated(text: str, *, stars_are_cells: bool) -> str:
    """The text without what mail, logs, forums and source code put around rows. No line moves."""
    if "*" in text and not stars_are_cells:
        text = _STARS.sub(" ", text)
    text = _DECORATION.sub("", text)
    if "[" in text and any(row.count("[") > 1 for row in _BOXED_CELLS.findall(text)):
        text = _BOXED_CELLS.sub(lambda row: re.sub(r"[\[\]]", " ", row[0]), text)
    return text


def find_lists(text: str, line: int, size: int, asides: bool) -> tuple[list[Draft], str]:
    """The lists in a text that starts at `line`, and the text with `TAKEN` on their lines.

    Rows belong together while only commas and white space part them. Any other bracket ends the
    list, so each inner list of a nested one is a board. One or two rows in a sentence, as in
    "swap (1,2), (3,4)", are an aside, unless they are a flat list of the `size` cells wanted.
    """
    drafts = []
    pieces = []
    position = 0
    for found in _LIST.finditer(text):
        before = text[position : found.start()]
        line += before.count("\n")
        position = found.end()
        rows = []
        groups = _GROUP.findall(found[0])
        for glue, inside in groups:
            line += glue.count("\n")
            for cells in _split(inside.strip()):
                rows.append(Row(line, cells))
            line += inside.count("\n")
        if len(rows) > len(groups) > 1 and re.search(r"[)\]}],", found[0]):
            raise InputError("a row of this list holds a separator of rows", line=rows[0].line)
        in_sentence = not asides and _LETTER.search(before, before.rfind("\n") + 1)
        is_flat = len(rows) == 1 and len(rows[0].filled) == size and (size > 2 or not in_sentence)
        if is_flat or len(rows) > (2 if in_sentence else 1):
            ending = _ENDING.match(text, position)
            drafts.append(Draft(rows, True, "".join(ending[0].split()) if ending else ""))
            pieces += [before, TAKEN, f"\n{TAKEN}" * found[0].count("\n")]
        else:
            pieces += [before, found[0]]  # it may hold a line, or several as in MATLAB
    return drafts, "".join(pieces) + text[position:]


def find_lines(text: str, first_line: int) -> list[Draft]:
    """The rows on lines of their own. Blank lines and text do not end a run of them; lists do."""
    drafts = [Draft([])]
    for line, content in enumerate(text.split("\n"), first_line):
        rows = _rows_on(content)
        drafts[-1].rows += [Row(line, cells) for cells in rows]
        require_few_cells(2 * len(drafts[-1].rows), line)
        if TAKEN in content or (len(rows) > 1 and not re.search(r"[^)\]}];\s*$", content)):
            drafts.append(Draft([]))
    return [draft for draft in drafts if draft.rows]


def as_integer(word: str) -> str:
    """`20` for `20.0` or `2E+01`, as programs and spreadsheets print it. Other words stay."""
    if _FLOAT.fullmatch(word) and (number := Decimal(word)) == int(number):
        return str(int(number))
    return word


@lru_cache(maxsize=4096)
def _rows_on(content: str) -> tuple[Cells, ...]:
    """A row with a typo is still a row, so that it is refused and not skipped as text."""
    if TAKEN in content or not re.search(r"[0-9?*]|^[ \t,;]*[xX][xX \t,;]*$", content):
        return ()
    rows = _split(_OUTER_BRACKETS.sub("", content))
    words = list(filter(None, rows[0]))
    if len(words) < 2:
        return rows if _RUN_TOGETHER.fullmatch("".join(words)) else ()
    odd = [word for word in words if not _CELL.fullmatch(word)]
    most_are_cells = 2 * len(odd) + any(map(str.isalpha, odd)) <= len(words)
    return rows if most_are_cells and all(map(_TYPO.fullmatch, odd)) else ()


@lru_cache(maxsize=4096)
def _split(text: str) -> tuple[Cells, ...]:
    """The rows in a line or a pair of brackets: one, unless it is like `1 2; 3 4`."""
    require_few_cells(max(map(text.count, _DELIMITERS + " ")) // 4)
    text = _DRAWN_EDGE.sub(" ", text.translate(_PLAIN))
    if _DECIMAL_COMMAS.fullmatch(text):
        text = text.replace(",", ".")
    text = text.rstrip(_DELIMITERS + " ")
    outer = next((mark for mark in _DELIMITERS if mark in text.lstrip()), None)
    rows = [[field.strip() for field in text.split(outer)]]
    if outer in (";", "|", "/"):
        inner = [re.split(r"\s*,\s*|\s+", field) for field in rows[0] if field]
        if len(inner) > 1 and all(len(row) > 1 for row in inner[1:]):  # the first may be an apex
            rows = inner
    elif outer == "\t" and any(" " in field or "," in field for field in rows[0]):
        rows = [text.replace(",", " ").split()]
    return tuple(tuple(SPELLINGS.get(word, as_integer(word)) for word in row) for row in rows)
