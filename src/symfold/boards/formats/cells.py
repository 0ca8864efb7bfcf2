"""Rows of cells as they are written, and what separates the cells of a row."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from symfold.boards.formats.limits import require_few_cells
from symfold.boards.model.shape import Shape

Cells = tuple[str, ...]

BLOCKED = "x"
PADDING = ""
SPELLINGS = {
    **dict.fromkeys(["X", "null", "None", "NULL", "NONE", "none", "\u25a0", "\u2588"], BLOCKED),
    **dict.fromkeys([".", "_", "-", "\xb7", "nan", "NaN"], PADDING),
}

_WHOLE_FLOAT = re.compile(r"([0-9]++)(?:\.0*+)?(?:[eE]\+0++)?")
_DECIMAL_COMMAS = re.compile(r"[ ;\t]*+(?:[0-9]++,0++(?:[ ;\t]++|$))++")
_DRAWN_EDGE = re.compile(r"--+|[\u2500\u2501\u2550]+|\\+(?:hline)?|(?<=\b[0-9])[-:](?=[0-9]\b)")
_DELIMITERS = ";|\t&,/"  # where a line has two, the earlier one separates rows
_PLAIN = str.maketrans("\n\u2502\u2503\u2551", " |||", "\"'`")


class Row(NamedTuple):
    line: int
    cells: Cells

    @property
    def filled(self) -> Cells:
        """The cells without padding."""
        return tuple(filter(None, self.cells))


@dataclass
class Draft:
    """Rows written in one manner: at first all that follow each other, then those of one board."""

    rows: list[Row]
    bracketed: bool = False
    in_prose: bool = False  # words stand on the line of its first row
    run_together: bool = False  # no separators, so a row may really be one number
    ending: str = ""  # the brackets, comma or semicolon that follow its last row
    header: Shape | None = None

    @property
    def last_line(self) -> int:
        return self.rows[-1].line


@lru_cache(maxsize=256)
def split_rows(text: str) -> tuple[Cells, ...]:
    """The rows in a line or a pair of brackets: one, unless it is like `1 2; 3 4`."""
    require_few_cells(max(map(text.count, _DELIMITERS)) // 2)
    require_few_cells(len(text.split(maxsplit=2**20)))
    text = _DRAWN_EDGE.sub(" ", text.translate(_PLAIN))
    if _DECIMAL_COMMAS.fullmatch(text) and re.search(r"[;\t]|0 +[0-9]", text):
        text = text.replace(",", ".")
    text = text.rstrip(_DELIMITERS + " ")
    outer = next((mark for mark in _DELIMITERS if mark in text.lstrip()), None)
    fields = [field.strip() for field in text.split(outer)]
    if outer in (";", "|", "/"):
        rows = [re.split(r"\s*+,\s*+|\s++", field) for field in fields if field]
        if len(rows) > 1 and all(len(row) > 1 for row in rows[1:]):  # the first may be an apex
            return tuple(map(_spelled, rows))
    if outer == "\t" and any(" " in field or "," in field for field in fields):
        fields = text.replace(",", " ").split()
    return (_spelled(fields),)


def as_integer(word: str) -> str:
    """`2` for `2.0` or `2E+00`, as programs and spreadsheets print it. Other words stay."""
    number = _WHOLE_FLOAT.fullmatch(word)
    return number[1] if number else word


def counts_up(words: Cells | list[str]) -> bool:
    """Whether the words are 0, 1, 2, ... or 1, 2, 3, ..."""
    first = 1 if "1" in words[:1] else 0
    return all(word == str(number) for number, word in enumerate(words, first))


def _spelled(fields: list[str]) -> Cells:
    spellings = {field: SPELLINGS.get(field, as_integer(field)) for field in set(fields)}
    return tuple(map(spellings.__getitem__, fields))
