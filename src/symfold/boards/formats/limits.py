"""Quick refusals, made before any text is taken apart."""

import re

from symfold.boards.model.shape import MAX_CELLS_READ
from symfold.text.errors import InputError

MAX_DEPTH = 32
TOO_MANY_CELLS = f"the board has more cells than the limit of {MAX_CELLS_READ:,}"
# Row numbers and captions count as cells at first; the shape itself keeps the exact limit.
MAX_WORDS = MAX_CELLS_READ + 2_000

_TOO_DEEP = re.compile(rf"[(\[{{](?:[^()\[\]{{}}]*+[(\[{{]){{{MAX_DEPTH}}}")
_NUMBERS = r"[0-9 \t\n,()\[\]{}]"
_LONG_STRETCH = re.compile(rf"(?<!{_NUMBERS}){_NUMBERS}{{{MAX_CELLS_READ},}}+")
_END_OF_BOARD = re.compile(rb"\n[ \t,]*+\n|[)\]}][ \t]*+\n|[)\]}]{2}")
_LINES_OF_ROWS = re.compile(  # a row on each line, all written in one manner
    "|".join(
        rf"^(?:[ \t]*+{row}\n(?:[ \t]*+\n)*+){{1,{MAX_WORDS + 1}}}+"
        for row in (
            r"[0-9][0-9 \t,]*+",
            r"[0-9][0-9;|]*+",
            r"[(\[{] ?[0-9][0-9 ,]*+[)\]}],? *+",
        )
    ),
    re.M,
)
_CLASSES = bytes.maketrans(b"23456789\t\n,()[]{}", b"11111111         ")


def require_within_limits(text: str) -> None:
    _require_few_rows(text)
    if deep := _TOO_DEEP.search(text):
        line = text.count("\n", 0, deep.start()) + 1
        raise InputError(f"brackets are nested past the limit of {MAX_DEPTH} deep", line=line)
    for stretch in _LONG_STRETCH.finditer(text):
        numbers = stretch[0][: 10 * MAX_CELLS_READ].strip().encode()
        end = _END_OF_BOARD.search(numbers)
        classes = numbers[: end and end.start()].translate(_CLASSES)
        if classes.count(b" 1") > MAX_WORDS or classes.count(b"1") > 7 * MAX_CELLS_READ:
            raise InputError(TOO_MANY_CELLS, line=text.count("\n", 0, stretch.start()) + 1)


def _require_few_rows(text: str) -> None:
    """Blank lines hide the size of a board from the count of cells, but not from that of rows."""
    if text.count("\n") <= MAX_WORDS:
        return
    for lines in _LINES_OF_ROWS.finditer(text):
        rows = lines[0]
        if len(rows) > MAX_WORDS and len(re.findall(r"\S.*", rows)) > MAX_WORDS:
            raise InputError(TOO_MANY_CELLS, line=text.count("\n", 0, lines.start()) + 1)
