"""Lists of generators and microchips, and the floors that they are read into."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from symfold.text.escape import quoted
from symfold.transport.elevator.layout import MAX_FLOORS, MAX_PAIRS, PART_TWO_ELEMENTS, Pair
from symfold.transport.formats.page import Page

MAX_NAME = 60
KINDS = {
    **dict.fromkeys(["generator", "gen", "rtg", "g"], "generator"),
    **dict.fromkeys(["microchip", "chip", "m"], "microchip"),
}
NOTHING = {"nothing", "none", "empty", "relevant"}
ELEVATOR = {"e", "elevator", "lift"}
FILLERS = {"a", "an", "the", "and", "one", "also", "plus", "only"}

# A name may hold hyphens, but not the one that joins it to "compatible" or to its kind.
_WORD = re.compile(
    r"<\w+>|\[\w+\](?=[ -](?:compatible|gen|micro|chip))"
    r"|\w+(?:[&'+]\w+|-(?!(?:compatible|generator|microchip|chip|g|m)\b)\w+){0,9}",
    re.IGNORECASE,
)
_ABBREVIATION = re.compile(r"(\w{1,3})([gmGM])|(\w*[a-z\d])([GM])")
_MENTION = re.compile(
    r"(?i:\bgen[a-z]{1,5}[oe]r\b|chip\b|compatible\b|\bmicroc[a-z]{0,3}p\b)"
    r"|\b[A-Z\d][A-Za-z\d]?[GM]\b"
)


class Item(NamedTuple):
    """An item as written. The elevator has the kind "elevator" and no element."""

    element: str
    kind: str
    offset: int


def words(text: str, offset: int = 0) -> Iterator[tuple[str, int]]:
    for match in _WORD.finditer(text):
        if match[0].lower() not in ("compatible", "micro"):
            yield match[0], offset + match.start()


def mention(text: str) -> re.Match[str] | None:
    """The first word that looks like part of an item, even a misspelt one."""
    return _MENTION.search(text)


def ends_item(word: str) -> bool:
    return word.lower() in (*KINDS, *NOTHING, *ELEVATOR) or bool(_ABBREVIATION.fullmatch(word))


def read_items(page: Page, text: str, offset: int) -> Iterator[Item]:
    """The items in a stretch of the page. Any word that is not understood is an error."""
    neighbours = pairwise(chain(words(text, offset), [("", 0)]))
    for (word, at), (following, following_at) in neighbours:
        lower, kind = word.lower(), KINDS.get(following.lower())
        if len(word) > MAX_NAME:
            raise page.error(f"{quoted(word)} is longer than the limit of {MAX_NAME} letters", at)
        if kind and lower not in ("and", "the", "generator", "microchip"):
            next(neighbours)
            yield Item(word.upper() if len(word) <= 2 else lower, kind, at)
        elif lower in ELEVATOR:
            yield Item("", "elevator", at)
        elif lower in FILLERS or lower in NOTHING:
            continue
        elif lower in KINDS:
            raise page.error(f"{quoted(word)} has no element before it", at)
        elif short := _ABBREVIATION.fullmatch(word):
            element = short[1].upper() if short[1] else short[3].lower()
            yield Item(element, KINDS[word[-1].lower()], at)
        else:
            phrase = quoted(f"{word} {following}".strip(), 2 * MAX_NAME)
            raise page.error(
                f"cannot read {phrase}: expected 'ELEMENT generator', 'ELEMENT microchip', "
                "or a short form such as HG or HM",
                following_at if mention(following) else at,
            )


class Building:
    """The floors described so far, and what is on them."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.described: dict[int, int] = {}  # the offset at which each floor is first described
        self.elevator: int | None = None
        self._elements: dict[str, str] = {}
        self._found: dict[tuple[str, str], tuple[int, int]] = {}

    def describe(self, floor: int, offset: int) -> None:
        if floor == 0:
            raise self.page.error("there is no floor 0: number the floors from 1", offset)
        if floor > MAX_FLOORS:
            raise self.page.error(f"floor {floor} is past the limit of {MAX_FLOORS} floors", offset)
        self.described.setdefault(floor, offset)

    def place(self, item: Item, floor: int) -> None:
        if item.kind == "elevator":
            if self.elevator not in (None, floor):
                cause = f"the elevator is on both floor {self.elevator} and floor {floor}"
                raise self.page.error(cause, item.offset)
            self.elevator = floor
            return
        element = self._elements.setdefault(item.element.casefold(), item.element)
        if len(self._elements) > MAX_PAIRS + len(PART_TWO_ELEMENTS):
            raise self.page.error(f"more than the limit of {MAX_PAIRS:,} pairs", item.offset)
        if earlier := self._found.get((element, item.kind)):
            written = next(words(self.page.text[item.offset : item.offset + MAX_NAME]))[0]
            raise self.page.error(
                f"the {element} {item.kind} ({quoted(written)}) is listed twice, first on line "
                f"{self.page.line_at(earlier[1])}; give each element a name of its own",
                item.offset,
            )
        self._found[element, item.kind] = floor, item.offset

    def pairs(self) -> tuple[Pair, ...]:
        def floor(element: str, kind: str) -> int | None:
            return self._found.get((element, kind), (None,))[0]

        return tuple(
            Pair(element, floor(element, "generator"), floor(element, "microchip"))
            for element in self._elements.values()
        )

    def unpartnered(self) -> list[Item]:
        partner = {"generator": "microchip", "microchip": "generator"}
        return [
            Item(element, kind, offset)
            for (element, kind), (_, offset) in self._found.items()
            if (element, partner[kind]) not in self._found
        ]
