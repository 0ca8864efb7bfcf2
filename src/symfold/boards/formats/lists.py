"""Rows in brackets, as in the contest's format and in source code.

Rows belong together while only commas and white space lie between them. Any other bracket ends
the list, so each inner list of a nested one is a board of its own.
"""

import re

from symfold.boards.formats.cells import Draft, Row, split_rows
from symfold.boards.formats.limits import require_few_cells
from symfold.text.errors import InputError
from symfold.text.escape import quoted

TAKEN = "\ufffc"  # stands in the text where a list was

_OPEN = r"[(\[{]"
_CLOSE = r"[)\]}]"
_INSIDE = r"[^()\[\]{}]"
_FILLER = r"""[\s,;|&/.+"'#_-]|[Nn]one|null|NULL|[Nn]a[Nn]|[eE]\+"""
_ROW = rf"{_OPEN}(?:{_FILLER})*+[0-9?*xX](?:[0-9?*xX,]++|{_FILLER})*+{_CLOSE}"
_ANY = rf"{_OPEN}{_INSIDE}*+{_CLOSE}"  # among rows, this is a row with a typo
_FIRST = rf"(?>{_ROW}|(?={_OPEN}[^()\[\]{{}},]{{0,9}},){_ANY}(?=\s*+,\s*+{_ROW}))"
_GLUE = r"""[\s,"']*+(?:[^\w;()\[\]{}][\s,"']*+)?"""  # one stray mark is no break
_LONE_ROW = rf"\s*+;\s*+{_ROW}(?![\s,]*+{_ROW})"  # in `(1,2); (3,4)` the semicolon parts rows
_LIST = re.compile(rf"{_FIRST}(?:{_LONE_ROW})*+(?:{_GLUE}{_ROW}|\s*+,\s*+{_ANY})*+")
_GROUP = re.compile(rf"([^(\[{{]*+){_OPEN}({_INSIDE}*+){_CLOSE}")
_ENDING = re.compile(rf"[\s,]*+(?:{_CLOSE}\s*+)*+[;,]?")
_PROSE = re.compile(r"[^\W\d_](?:\w| ?=)")


def find_lists(text: str, line: int) -> tuple[list[Draft], str]:
    """The lists in a text that starts at `line`, and the text with `TAKEN` on their lines."""
    drafts: list[Draft] = []
    rest = []
    position = 0
    for found in _LIST.finditer(text):
        if "\n" in found[0] and re.fullmatch(_ANY, found[0]):
            continue  # one pair of brackets around a row per line, as in MATLAB
        before = text[position : found.start()]
        line += before.count("\n")
        position = found.end()
        after = text[position : position + 3].partition("\n")[0]
        in_prose = _PROSE.search(before.rpartition("\n")[2] + after)
        lists = _read_rows(found[0], line)
        lists[0].in_prose = in_prose is not None
        if ending := _ENDING.match(text, position):
            lists[-1].ending = "".join(ending[0].split())
        line += found[0].count("\n")
        drafts += lists
        rest += [before, TAKEN, f"\n{TAKEN}" * found[0].count("\n")]
    return drafts, "".join(rest) + text[position:]


def _read_rows(text: str, line: int) -> list[Draft]:
    """One list, or one for each line of rows that ends with no comma."""
    drafts = [Draft([], bracketed=True)]
    commas_on_line = False
    count = 0
    for group in _GROUP.finditer(text):
        glue, inside = group.groups()
        if "\n" in glue and "," not in glue and commas_on_line:
            drafts.append(Draft([], bracketed=True))
            count = 0
        commas_on_line = "," in glue and "\n" not in glue
        line += glue.count("\n")
        rows = split_rows(inside.strip())
        if len(rows) > 1 and "," in glue + text[group.end() : group.end() + 1]:
            raise InputError(f"{quoted(inside)} is one row of a list, yet holds several", line=line)
        for cells in rows:
            drafts[-1].rows.append(Row(line, cells))
            count += len(cells) + 1
        require_few_cells(count, drafts[-1].rows[0].line)
        line += inside.count("\n")
    return drafts
