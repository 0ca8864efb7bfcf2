"""Refusals of text that has two readings. Each names the line, both readings and the way out."""

import re
from collections.abc import Callable, Collection, Hashable, Sequence

from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError

_RULES: dict[str, Callable[[Shape], object]] = {  # the words for each, and whether a shape has it
    r"kings?": lambda shape: shape.kind == "king",
    r"wrap(?:ped|s|.?around)?|torus|toroidal": lambda shape: shape.wrap,
    r"max.value": lambda shape: shape.max_value,
    r"weights": lambda shape: shape.weights,
}
_DENIAL = r"\W{1,4}(?:false|no|null|none|off)\b"


class Doubt(InputError):
    """The text does fit a format, but in two ways. So no other format may claim it."""


def doubt(subject: str, readings: str, remedy: str, line: int | None) -> Doubt:
    return Doubt(f"cannot tell whether {subject} is {readings}; {remedy}", line=line)


def is_two_copies(rows: Sequence[Hashable]) -> bool:
    half = len(rows) // 2
    return rows[:half] == rows[half:] and len(set(rows)) > 1


def refuse_unread_rules(text: str, shapes: Collection[Shape], remedy: str) -> None:
    """A title or a comment may speak of a rule that none of the shapes read from the text has."""
    text = text.lower()
    for words, holds in _RULES.items():
        if any(map(holds, shapes)) or not re.search(words, text):
            continue
        if found := re.search(rf"\b(?<!\bno )(?:{words})\b(?!{_DENIAL})", text):
            line = text.count("\n", 0, found.start()) + 1
            raise doubt(repr(found[0]), "a rule or a remark", remedy, line)
