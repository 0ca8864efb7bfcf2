"""One row of text as cells, whatever separates them."""

import re
from functools import lru_cache

from symfold.boards.formats.limits import TOO_MANY_CELLS
from symfold.boards.model.shape import MAX_CELLS_READ
from symfold.text.errors import InputError

Cells = tuple[str, ...]

BLOCKED = "x"
PADDING = ""

_SPELLINGS = {
    **dict.fromkeys(["X", "null", "None", "NULL", "NONE", "none", "\u25a0", "\u2588"], BLOCKED),
    **dict.fromkeys([".", "_", "-", "\xb7", "nan", "NaN"], PADDING),
}
_CELL = re.compile(r"[0-9]+(?:\+[0-9]+)*+|[x?*]|")
_RUN_TOGETHER = re.compile(r"[0-9xX?*._\xb7-]+")
_WHOLE_FLOAT = re.compile(r"([0-9]++)(?:\.0*+)?(?:[eE]\+0++)?")
_DECIMAL_COMMAS = re.compile(r"[ ;\t]*+(?:[0-9]++,0++(?:[ ;\t]++|$))++")
_DRAWN_EDGE = re.compile(r"--+|[\u2500\u2501\u2550]+|\\+(?:hline)?|(?<=\b[0-9])[-:](?=[0-9]\b)")
_DELIMITERS = ";|\t&,/"  # where a line has two, the earlier one separates rows
_PLAIN = {"\n": " ", **dict.fromkeys("\"'`", ""), **dict.fromkeys("\u2502\u2503\u2551", "|")}


@lru_cache(maxsize=256)
def split_rows(text: str) -> tuple[Cells, ...]:
    """The rows in a line or a pair of brackets: one, unless it is like `1 2; 3 4`."""
    if sum(map(text.count, _DELIMITERS + " ")) > MAX_CELLS_READ:
        _refuse_if_too_long(text)
    for mark, plain in _PLAIN.items():
        text = text.replace(mark, plain)
    if any(mark in text for mark in "-:\\") or not text.isascii():
        text = _DRAWN_EDGE.sub(" ", text)
    if _DECIMAL_COMMAS.fullmatch(text) and re.search(r"[;\t]|0 +[0-9]", text):
        text = text.replace(",", ".")
    text = text.rstrip(_DELIMITERS + " ")
    outer = next((mark for mark in _DELIMITERS if mark in text.lstrip()), None)
    fields = [field.strip() for field in text.split(outer)]
    if outer in (";", "|", "/") and _are_rows([field for field in fields if field]):
        return tuple(_spelled(re.split(r"\s*,\s*|\s+", field)) for field in fields if field)
    if outer == "\t" and any(" " in field or "," in field for field in fields):
        fields = text.replace(",", " ").split()
    return (_spelled(fields),)


def _are_rows(fields: list[str]) -> bool:
    """Whether each field holds several cells. The first may be a triangle's apex."""
    return len(fields) > 1 and all(re.search(r"\S[ ,\t]+\S", field) for field in fields[1:])


def _refuse_if_too_long(text: str) -> None:
    numbers = re.finditer(r"[0-9?*]+", text)
    if any(count >= MAX_CELLS_READ for count, _ in enumerate(numbers)):
        raise InputError(TOO_MANY_CELLS)
    if (
        sum(map(text.count, _DELIMITERS)) > 4 * MAX_CELLS_READ
        or len(text.split(None, 2**20)) > 2**20
    ):
        raise InputError(TOO_MANY_CELLS)


def _spelled(fields: list[str]) -> Cells:
    spellings = {field: _SPELLINGS.get(field, as_integer(field)) for field in set(fields)}
    return tuple(map(spellings.__getitem__, fields))


def as_integer(word: str) -> str:
    """`2` for `2.0` or `2E+00`, as programs and spreadsheets print it. Other words stay."""
    number = _WHOLE_FLOAT.fullmatch(word)
    return number[1] if number else word


def unpadded(cells: Cells) -> Cells:
    return tuple(filter(None, cells)) if PADDING in cells else cells


def is_cell(word: str) -> bool:
    return _CELL.fullmatch(word) is not None


def spread(word: str) -> Cells:
    """Digits run together, as a cell each."""
    if len(word) > MAX_CELLS_READ:
        raise InputError(TOO_MANY_CELLS)
    return tuple([_SPELLINGS.get(letter, letter) for letter in word])


@lru_cache(maxsize=256)
def is_row(cells: Cells) -> bool:
    """Whether these are cells, or cells with a slip of the finger, and not a line of text."""
    words = unpadded(cells)
    if len(words) == 1:
        return _RUN_TOGETHER.fullmatch(words[0]) is not None
    odd = {word for word in set(words) if not is_cell(word)}
    slips = sum(word in odd for word in words) if odd else 0
    most_are_cells = 2 * slips + any(map(str.isalpha, odd)) <= len(words)
    return bool(words) and most_are_cells and all(map(_is_slip, odd))


def _is_slip(word: str) -> bool:
    return len(word) == 1 or re.fullmatch(r"[-+]?[0-9][0-9., ]*\w?|\w[0-9]", word) is not None
