"""The words in which a person can write one trip of a given puzzle."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from symfold.transport.elevator.layout import Layout
from symfold.transport.formats.tables import suggestion
from symfold.transport.pictures.scenes import short_labels
from symfold.transport.plan import Place, Setting
from symfold.transport.puzzle import Puzzle
from symfold.transport.search.symmetry import twin_names

Words = tuple[str, ...]
Meaning = TypeVar("Meaning")

_WORD = re.compile(r"<-+|<=+|[-=]+>|[←→↑↓]|\d+|[^\W\d_]+|[^\x00-\x7f]|[,;]")
_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "both": 2, "three": 3, "four": 4, "five": 5}
_DIRECTIONS = {"up": 1, "↑": 1, "->": 1, "→": 1, "down": -1, "↓": -1, "<-": -1, "←": -1}
_MOVES = {"back", "return", "returns", "alone", "across", "over", "nothing", "empty", "nobody"}
_FILLER_WORDS = (
    "and the with to from on in at of then take takes bring brings carry carries move moves go "
    "goes come comes cross crosses row rows send ferry ferries boat elevator , ; •"
)
_FILLERS = {*_FILLER_WORDS.split(), *_COUNTS}


@dataclass
class Phrases:
    """What one line says about a trip."""

    offset: int | None
    items: list[str] = field(default_factory=list)
    kinds: list[tuple[str, int]] = field(default_factory=list)  # so many of any of a kind
    places: list[Place] = field(default_factory=list)
    leaves: bool = False  # the last place named is the one that the trip leaves
    direction: int = 0
    is_move: bool = False
    unknown: str = ""

    @property
    def reversed(self) -> bool:
        return self.leaves and len(self.places) == 2


class Vocabulary:
    """A puzzle's names as runs of words, so that case, spacing and punctuation do not count."""

    def __init__(self, puzzle: Setting) -> None:
        self._puzzle = puzzle
        self.kinds: dict[str, list[str]] = defaultdict(list)
        self._items = _unambiguous([(name, name) for name in puzzle.starts])
        self._places = _unambiguous([(str(place), place) for place in puzzle.places])
        if isinstance(puzzle, Layout):
            self._items = _unambiguous(_other_item_names(puzzle)) | self._items
            forms = [(f"{word} {n}", n) for n in puzzle.places for word in ("floor", "f")]
            self._places |= _unambiguous(forms)
        else:
            firsts = [(str(place).split()[0], place) for place in puzzle.places]
            self._places = _unambiguous(firsts) | self._places
            for name in puzzle.starts:
                if numbered := re.fullmatch(r"(.+) \d+", name):
                    self.kinds[numbered[1]].append(name)
        self._kinds = _unambiguous([(form, kind) for kind in self.kinds for form in _forms(kind)])
        self._longest = max(map(len, [(), *self._items, *self._places, *self._kinds]))

    def item(self, name: object) -> str:
        """The item that a JSON value names, or else a KeyError that holds the value."""
        if isinstance(name, str) and name in self._puzzle.starts:
            return name
        return _look_up(self._items, name)

    def place(self, name: object) -> Place:
        if isinstance(name, str) and name in self._puzzle.places:
            return name
        return _look_up(self._places, name)

    def is_title(self, line: str) -> bool:
        title = _words(self._puzzle.title)
        return len(line) < 1000 and _words(line) == title and title not in self._items

    def suggestion(self, word: str) -> str:
        return suggestion(word, {word for name in self._items for word in name})

    def are_alike(self, kind: str) -> bool:
        return any(twins.issuperset(self.kinds[kind]) for twins in self._twins)

    def read(self, line: str, offset: int) -> Phrases:
        words, found, at = _words(line), Phrases(offset), 0
        while at < len(words):
            at += self._read_phrase(words, at, found)
        return found

    def _read_phrase(self, words: Words, at: int, found: Phrases) -> int:
        """Record the longest phrase that starts at a word, and return its length."""
        word = words[at]
        count = int(word) if word.isdecimal() and len(word) < 9 else _COUNTS.get(word)
        for length in range(min(self._longest + 1, len(words) - at), 0, -1):
            phrase = words[at : at + length]
            if count and phrase[1:] in self._kinds:
                found.kinds.append((self._kinds[phrase[1:]], count))
            elif phrase in self._items:
                found.items.append(self._items[phrase])
            elif phrase in self._kinds:
                kind = self._kinds[phrase]
                found.kinds.append((kind, 1 if phrase == _words(kind) else len(self.kinds[kind])))
            elif phrase in self._places:
                before = [word for word in words[max(0, at - 2) : at] if word != "the"][-1:]
                found.places.append(self._places[phrase])
                found.leaves = before == ["from"] or (
                    before in (["<-"], ["←"]) and len(found.places) == 2
                )
            else:
                continue
            return length
        if word in _DIRECTIONS or word in _MOVES:
            found.direction, found.is_move = _DIRECTIONS.get(word, found.direction), True
            if isinstance(self._puzzle, Layout) and word in ("->", "→", "<-", "←"):
                found.direction = 0  # a sideways arrow says nothing of up or down
        elif word not in _FILLERS:
            found.unknown = found.unknown or word
        return 1

    @cached_property
    def _twins(self) -> list[set[str]]:
        assert isinstance(self._puzzle, Puzzle)
        return twin_names(self._puzzle)


def _words(text: str) -> Words:
    found = _WORD.findall(text.casefold())
    return tuple(
        "<-" if word[0] == "<" else "->" if word[-1] == ">" else word
        for word in found
        if word != "compatible"
    )


def _unambiguous(names: list[tuple[str, Meaning]]) -> dict[Words, Meaning]:
    meanings = defaultdict(set)
    for name, meaning in names:
        meanings[_words(name)].add(meaning)
    return {words: each.pop() for words, each in meanings.items() if words and len(each) == 1}


def _look_up(meanings: dict[Words, Meaning], name: object) -> Meaning:
    text = str(name) if isinstance(name, str | int) else "?"
    if _words(text) not in meanings:
        raise KeyError(text)
    return meanings[_words(text)]


def _other_item_names(layout: Layout) -> list[tuple[str, str]]:
    names = [(label, name) for name, label in short_labels(layout).items()]
    for name in layout.starts:
        element, _, kind = name.rpartition(" ")
        short = "chip" if kind == "microchip" else "gen"
        forms = [f"{element} {short}", *(f"{stem}{kind[0]}" for stem in _stems(element))]
        names += [(form, name) for form in forms]
    return names


def _stems(element: str) -> set[str]:
    return {element, element[:1], element[:2], element[:3]}


def _forms(kind: str) -> list[str]:
    """A kind's name and its likely plurals."""
    endings = {"y": "ies", "fe": "ves", "f": "ves", "man": "men", "child": "children", "s": "ses"}
    plurals = [kind.removesuffix(end) + new for end, new in endings.items() if kind.endswith(end)]
    return [kind, f"{kind}s", f"{kind}es", *plurals]
