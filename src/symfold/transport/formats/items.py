"""The words of a layout: generators, microchips, the elevator, and the numbers of floors."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from symfold.text.escape import quoted
from symfold.transport.formats.page import Page

MAX_NAME = 60
KINDS = {
    **dict.fromkeys(["generator", "gen", "rtg", "g"], "generator"),
    **dict.fromkeys(["microchip", "chip", "m"], "microchip"),
}
NOTHING = {"nothing", "none", "empty", "relevant"}
ELEVATOR = {"e", "elevator", "lift"}
FILLERS = {"a", "an", "the", "and", "one", "also", "plus", "only"}

_ORDINALS = (
    "ground first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
    "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_CARDINALS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen"
)
_NUMBERS = {"forth": 4} | {
    word: number for names in (_ORDINALS, _CARDINALS) for number, word in enumerate(names.split())
}
# A name may hold hyphens, but not the one that joins it to "compatible" or to its kind.
_WORD = re.compile(
    r"<\w+>|\[\w+\](?=[ -](?:compatible|gen|micro|chip))"
    r"|(?!(?:compatible|micro)\b)\b\w+"
    r"(?:[&'+]\w+|-(?!(?:compatible|generator|microchip|chip|g|m)\b)\w+){0,9}",
    re.IGNORECASE,
)
_SHORT_FORM = re.compile(r"(\w{1,3})[gmGM]|(\w*[a-z\d])[GM]")
_MENTION = re.compile(
    r"(?i:\bgen[a-z]{1,5}[oe]r\b|chip\b|compatible\b|\bmicroc[a-z]{0,3}p\b)"
    r"|\b[A-Z\d][A-Za-z\d]?[GM]\b"
)


class Item(NamedTuple):
    """An item. The elevator has the kind "elevator" and no element."""

    spelling: str  # the element as it is written
    element: str  # the same in its usual case: `HE`, or `helium`
    kind: str
    offset: int


class Row(NamedTuple):
    """What the page says of one floor: where that starts, and where its list of items lies."""

    floor: int
    start: int
    items_start: int
    stop: int


def words(text: str) -> list[str]:
    return _WORD.findall(text)


def floor_number(word: str) -> int | None:
    """The floor that `2`, `F2`, `2nd`, `two` or `second` stands for."""
    digits = re.fullmatch(r"f?(\d{1,9})(?:st|nd|rd|th)?", word.lower())
    return int(digits[1]) if digits else _NUMBERS.get(word.lower())


def names_item(text: str) -> bool:
    """Whether a word looks like part of an item, even a misspelt one, or most words do."""
    written = words(text[:200])
    short_forms = sum(bool(_SHORT_FORM.fullmatch(word)) for word in written)
    return bool(_MENTION.search(text)) or short_forms >= max(2, len(written) / 2)


def ends_item(word: str) -> bool:
    return word.lower() in (*KINDS, *NOTHING, *ELEVATOR) or bool(_SHORT_FORM.fullmatch(word))


def read_items(page: Page, start: int, stop: int) -> Iterator[Item]:
    """The items in a stretch of the page. Any word that is not understood is an error."""
    located = ((word[0], word.start()) for word in _WORD.finditer(page.text, start, stop))
    neighbours = pairwise(chain(located, [("", stop)]))
    for (word, at), (following, following_at) in neighbours:
        lower = word.lower()
        if len(word) > MAX_NAME:
            raise page.error(f"{quoted(word)} is longer than the limit of {MAX_NAME} letters", at)
        if (kind := _kind(following)) and lower not in ("and", "the", "generator", "microchip"):
            next(neighbours)
            yield Item(word, word.upper() if len(word) <= 2 else lower, kind, at)
        elif lower in ELEVATOR:
            yield Item("", "", "elevator", at)
        elif _kind(word):
            raise page.error(f"{quoted(word)} has no element before it", at)
        elif short := _SHORT_FORM.fullmatch(word):
            element = short[1].upper() if short[1] else short[2].lower()
            yield Item(word[:-1], element, KINDS[word[-1].lower()], at)
        elif lower not in FILLERS | NOTHING:
            phrase = quoted(f"{word} {following}".strip(), 2 * MAX_NAME)
            raise page.error(
                f"cannot read {phrase}: expected 'ELEMENT generator', 'ELEMENT microchip', "
                "or a short form such as HG or HM",
                following_at if names_item(following) else at,
            )


def _kind(word: str) -> str | None:
    return None if word == "RtG" else KINDS.get(word.lower())  # RtG is the generator of Rt
