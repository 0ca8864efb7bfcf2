"""Quick refusals, made before any text is taken apart."""

import re

from symfold.boards.shape import MOST_CELLS
from symfold.text.errors import InputError

MOST_DEPTH = 32
TOO_MANY_CELLS = f"the board has more cells than the limit of {MOST_CELLS:,}"
# Row numbers and captions count as cells at first; the shape itself keeps the exact limit.
MOST_WORDS = MOST_CELLS + 2_000

_TOO_DEEP = re.compile(rf"[(\[{{](?:[^()\[\]{{}}]*+[(\[{{]){{{MOST_DEPTH}}}")
_NUMBERS = r"[0-9 \t\n,()\[\]{}]"
_LONG_STRETCH = re.compile(rf"(?<!{_NUMBERS}){_NUMBERS}{{{MOST_CELLS},}}+")
_END_OF_BOARD = re.compile(rb"\n[ \t,]*+\n|[)\]}][ \t]*+\n|[)\]}]{2}")
_LINES_OF_ROWS = re.compile(  # a row on each line, all written in one manner
    "|".join(
        rf"^(?:[ \t]*+{row}\n(?:[ \t]*+\n)*+){{1,{MOST_WORDS + 1}}}+"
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
        raise InputError(f"brackets are nested past the limit of {MOST_DEPTH} deep", line=line)
    for stretch in _LONG_STRETCH.finditer(text):
        numbers = stretch[0][: 10 * MOST_CELLS].strip().encode()
        end = _END_OF_BOARD.search(numbers)
        classes = numbers[: end and end.start()].translate(_CLASSES)
        if classes.count(b" 1") > MOST_WORDS or classes.count(b"1") > 7 * MOST_CELLS:
            raise InputError(TOO_MANY_CELLS, line=text.count("\n", 0, stretch.start()) + 1)


def _require_few_rows(text: str) -> None:
    """Blank lines hide the size of a board from the count of cells, but not from that of rows."""
    if text.count("\n") <= MOST_WORDS:
        return
    for lines in _LINES_OF_ROWS.finditer(text):
        rows = lines[0]
        if len(rows) > MOST_WORDS and len(re.findall(r"\S.*", rows)) > MOST_WORDS:
            raise InputError(TOO_MANY_CELLS, line=text.count("\n", 0, lines.start()) + 1)
