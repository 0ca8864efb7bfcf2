"""The words in which a person can write one trip of a given puzzle."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from symfold.text.decode import tidy
from symfold.text.escape import quoted
from symfold.transport.elevator.layout import Layout
from symfold.transport.formats.tables import suggestion
from symfold.transport.pictures.scenes import short_labels
from symfold.transport.plan import Place, Setting
from symfold.transport.puzzle import Puzzle
from symfold.transport.search.symmetry import twin_names

Words = tuple[str, ...]
Meaning = TypeVar("Meaning")

_WORD = r"<-+|<=+|(?<![-=])[-=]++>|\d+|[^\W\d_]+|[^\x00-\x7f]|[,;]"
_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "both": 2, "three": 3, "four": 4, "five": 5}
_DIRECTIONS = {"up": 1, "↑": 1, "->": 1, "→": 1, "down": -1, "↓": -1, "<-": -1, "←": -1}
_MOVES = {"back", "return", "returns", "alone", "across", "over", "nothing", "empty", "nobody"}
_FILLER_WORDS = (
    "and the with to from on in at of then take takes bring brings carry carries move moves go "
    "goes come comes cross crosses row rows send ferry ferries boat elevator items , ; •"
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
    unknown: str = ""  # the first word that is not understood

    @property
    def has_load(self) -> bool:
        return bool(self.items or self.kinds)

    @property
    def is_trip(self) -> bool:
        return self.has_load or (self.is_move and not self.unknown)


class Vocabulary:
    """A puzzle's names as runs of words, so that case, spacing and punctuation do not count.

    They do count in names that differ in nothing else, such as `G1` and `g1`, or `C` and `C++`.
    """

    def __init__(self, puzzle: Setting) -> None:
        self.puzzle = puzzle
        self.kinds: dict[str, list[str]] = defaultdict(list)
        self.has_brackets = any(
            set(str(name)) & set("([{]") for name in (*puzzle.starts, *puzzle.places)
        )
        items = [(name, name) for name in puzzle.starts]
        places = [(str(place), place) for place in puzzle.places]
        if isinstance(puzzle, Layout):
            items += _short_forms(puzzle, None)
            guesses = [form for size in (1, 2, 3) for form in _short_forms(puzzle, size)]
            labels = [(label, name) for name, label in short_labels(puzzle).items()]
            short_places = [(f"{word} {n}", n) for n in puzzle.places for word in ("floor", "f")]
        else:
            guesses = []
            labels = []
            short_places = [(str(place).split()[0], place) for place in puzzle.places]
            for name in puzzle.starts:
                if numbered := re.fullmatch(r"(.+) \d+", name):
                    self.kinds[numbered[1]].append(name)
        exact = sorted({*_needing_spelling(items), *_needing_spelling(places)}, key=len)
        spellings = "|".join(map(re.escape, reversed(exact))) or "(?!)"
        self._token = re.compile(rf"(?<![\w<])({spellings})(?![\w>])|({_WORD})")
        self._items = self._table(guesses) | self._table(labels) | self._table(items)
        self._places = self._table(short_places) | self._table(places)
        self._kinds = self._table([(form, kind) for kind in self.kinds for form in _forms(kind)])
        self._title = self._words(tidy(puzzle.title))
        self._lengths = {len(name) for name in [*self._items, *self._places, *self._kinds]}
        self._lengths |= {len(kind) + 1 for kind in self._kinds}  # with a count before it

    def item(self, name: object) -> str:
        """The item that a JSON value names, or else a KeyError that holds the value."""
        if isinstance(name, str) and name in self.puzzle.starts:
            return name
        return self._look_up(self._items, name)

    def place(self, name: object) -> Place:
        if isinstance(name, str) and name in self.puzzle.places:
            return name
        return self._look_up(self._places, name)

    def is_title(self, line: str) -> bool:
        return self._words(line) == self._title and self._title not in self._items

    def complaint(self, word: str, where: str = "") -> str:
        known = {word.removeprefix("=") for name in self._items for word in name}
        return f"{quoted(word)}{where} is no item or place of this puzzle{suggestion(word, known)}"

    def are_alike(self, kind: str) -> bool:
        return any(twins.issuperset(self.kinds[kind]) for twins in self._twins)

    def read(self, line: str, offset: int) -> Phrases:
        words = self._words(line)
        found = Phrases(offset)
        at = 0
        while at < len(words):
            at += self._read_name(words, at, found) or self._read_word(words[at], found)
        return found

    def _read_name(self, words: Words, at: int, found: Phrases) -> int:
        """Record the longest name that starts at a word, and return its length: 0 if none does."""
        word = words[at]
        count = int(word) if word.isdecimal() and len(word) < 9 else _COUNTS.get(word)
        for length in sorted(self._lengths, reverse=True):
            phrase = words[at : at + length]
            if count and phrase[1:] in self._kinds:
                found.kinds.append((self._kinds[phrase[1:]], count))
            elif phrase in self._items:
                found.items.append(self._items[phrase])
            elif phrase in self._kinds:
                kind = self._kinds[phrase]
                singular = phrase == self._words(kind)
                found.kinds.append((kind, 1 if singular else len(self.kinds[kind])))
            elif phrase in self._places:
                before = [word for word in words[max(0, at - 2) : at] if word != "the"][-1:]
                found.places.append(self._places[phrase])
                points_back = before in (["<-"], ["←"]) and len(found.places) == 2
                found.leaves = before == ["from"] or points_back
                found.is_move |= before == ["to"]
            else:
                continue
            return len(phrase)
        return 0

    def _read_word(self, word: str, found: Phrases) -> int:
        if word in _DIRECTIONS or word in _MOVES:
            found.is_move = True
            sideways = word in ("->", "→", "<-", "←")  # which says nothing of up or down
            if not (sideways and isinstance(self.puzzle, Layout)):
                found.direction = _DIRECTIONS.get(word, found.direction)
        elif word not in _FILLERS:
            found.unknown = found.unknown or word.removeprefix("=")
        return 1

    def _words(self, text: str) -> Words:
        """The words in lower case. A name whose spelling counts is one word, with "=" before it."""
        words = []
        for exact, word in self._token.findall(text):
            if exact:
                words.append(f"={exact}")
            elif word[0] == "<" or word[-1] == ">":
                words.append("<-" if word[0] == "<" else "->")
            elif word.casefold() != "compatible":
                words.append(word.casefold())
        return tuple(words)

    def _table(self, names: list[tuple[str, Meaning]]) -> dict[Words, Meaning]:
        """The meaning of each name that has only one."""
        meanings = defaultdict(set)
        for name, meaning in names:
            meanings[self._words(tidy(name))].add(meaning)
        return {words: each.pop() for words, each in meanings.items() if words and len(each) == 1}

    def _look_up(self, meanings: dict[Words, Meaning], name: object) -> Meaning:
        text = tidy(str(name)) if isinstance(name, str | int) else "?"
        if self._words(text) not in meanings:
            raise KeyError(text)
        return meanings[self._words(text)]

    @cached_property
    def _twins(self) -> list[set[str]]:
        assert isinstance(self.puzzle, Puzzle)
        return twin_names(self.puzzle)


def _needing_spelling(names: list[tuple[str, Meaning]]) -> list[str]:
    """The names that have no words, or the same words as the name of something else."""
    alike = defaultdict(list)
    for name, meaning in names:
        alike[tuple(re.findall(_WORD, tidy(name).casefold()))].append((tidy(name), meaning))
    return [
        name
        for words, group in alike.items()
        if not words or len({meaning for _, meaning in group}) > 1
        for name, _ in group
        if name
    ]


def _short_forms(layout: Layout, letters: int | None) -> list[tuple[str, str]]:
    """Each item as `tinG` and `tin gen`, with so many letters of its element."""
    forms = []
    for name in layout.starts:
        element, _, kind = name.rpartition(" ")
        forms.append((element[:letters] + kind[0].upper(), name))
        forms.append((f"{element[:letters]} {'chip' if kind == 'microchip' else 'gen'}", name))
    return forms


def _forms(kind: str) -> list[str]:
    """A kind's name and its likely plurals."""
    endings = {"y": "ies", "fe": "ves", "f": "ves", "man": "men", "child": "children", "s": "ses"}
    plurals = [kind.removesuffix(end) + new for end, new in endings.items() if kind.endswith(end)]
    return [kind, f"{kind}s", f"{kind}es", *plurals]
