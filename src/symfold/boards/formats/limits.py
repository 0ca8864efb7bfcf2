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
_CLASSES = bytes.maketrans(b"23456789\t\n,()[]{}", b"11111111         ")


def require_within_limits(text: str) -> None:
    if deep := _TOO_DEEP.search(text):
        line = text.count("\n", 0, deep.start()) + 1
        raise InputError(f"brackets are nested past the limit of {MOST_DEPTH} deep", line=line)
    for stretch in _LONG_STRETCH.finditer(text):
        numbers = stretch[0][: 10 * MOST_CELLS].strip().encode()
        end = _END_OF_BOARD.search(numbers)
        classes = numbers[: end and end.start()].translate(_CLASSES)
        if classes.count(b" 1") > MOST_WORDS or classes.count(b"1") > 7 * MOST_CELLS:
            raise InputError(TOO_MANY_CELLS, line=text.count("\n", 0, stretch.start()) + 1)
