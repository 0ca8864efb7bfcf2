"""The words in which a person can write a trip, and the whole trips that they stand for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from symfold.text.decode import tidy
from symfold.text.escape import quoted
from symfold.text.notices import Notices
from symfold.transport.formats.names import Names
from symfold.transport.formats.passage import Passage
from symfold.transport.model.layout import Layout
from symfold.transport.model.plan import Place, Setting, Trip
from symfold.transport.model.puzzle import Puzzle
from symfold.transport.model.scenes import short_labels
from symfold.transport.search.symmetry import twin_names

_WORD = r"(?i)(\d+|(?<![^\W\d_])(?!(?:the|compatible)\b)[^\W\d_]+|[^\x00-\x7f]|[,;]|<[-=]|[-=]>)"
_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "both": 2, "three": 3, "four": 4, "five": 5}
_PLURALS = {"": "s", "y": "ies", "fe": "ves", "f": "ves", "man": "men", "child": "children"}
_ARROWS = {"→": 1, "->": 1, "=>": 1, "←": -1, "<-": -1, "<=": -1}
_DIRECTIONS = {"up": 1, "↑": 1, "down": -1, "↓": -1, **_ARROWS}
_MOVES = "back return returns alone across over nothing empty nobody"
_FILLERS = (
    "and with to from on in at of then take takes bring brings carry carries move moves go goes "
    "come comes cross crosses row rows send ferry ferries boat elevator items , ; •"
)


@dataclass
class Phrases:
    """What a line or a list says about a trip."""

    said: Passage
    items: list[str] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    kinds: list[tuple[str, int]] = field(default_factory=list)  # so many of any of a kind
    leaves: bool = False  # the last place named is the one that the trip leaves
    direction: int = 0
    is_move: bool = False
    unknown: str = ""  # the first word that is not understood

    @property
    def is_trip(self) -> bool:
        return bool(self.items or self.kinds) or (self.is_move and not self.unknown)


class Vocabulary:
    """A puzzle's names as runs of words, so that case, spacing and punctuation do not count."""

    def __init__(self, puzzle: Setting) -> None:
        self.puzzle = puzzle
        self.kinds: dict[str, list[str]] = {}  # `wife` has `wife 1` and `wife 2`
        for name in puzzle.starts:
            if numbered := re.fullmatch(r"(.+) \d+", name):
                self.kinds.setdefault(numbered[1], []).append(name)
        self.names = Names("item or place", plain_words)
        learn = self.names.learn  # each call overrules those before it
        learn((word, ("filler", 0)) for word in (*_FILLERS.split(), *_COUNTS))
        learn((word, ("move", _DIRECTIONS.get(word))) for word in (*_MOVES.split(), *_DIRECTIONS))
        learn((str(place).split()[0], ("place", place)) for place in puzzle.places)
        learn((str(place), ("place", place)) for place in puzzle.places)
        if isinstance(puzzle, Layout):
            learn((arrow, ("move", 0)) for arrow in _ARROWS)  # which say nothing of up or down
            learn((f"{word} {n}", ("place", n)) for n in puzzle.places for word in ("floor", "f"))
            learn(form for letters in (1, 2, 3) for form in _short_forms(puzzle, letters))
            learn((label, ("item", name)) for name, label in short_labels(puzzle).items())
            learn(_short_forms(puzzle, None))
        for kind, items in self.kinds.items():
            counts = _COUNTS | {str(count): count for count in range(1, len(items) + 1)}
            plurals = [re.sub(f"{old}$", new, kind, count=1) for old, new in _PLURALS.items()]
            for form in (*plurals, f"{kind}es", kind):
                learn([(form, ("kind", (kind, 1 if form == kind else len(items))))])
                learn((f"{word} {form}", ("kind", (kind, count))) for word, count in counts.items())
        learn((name, ("item", name)) for name in puzzle.starts)
        self._lengths = sorted({name.count(" ") + 1 for name in self.names.spellings}, reverse=True)

    def read(self, said: Passage, ignoring: str = "^") -> Phrases:
        """What the text says, apart from whatever fits the pattern `ignoring`."""
        found = Phrases(said)
        before = ""
        for plain, written in self._phrases(re.sub(ignoring, " ", said.text)):
            match self.names.get(written):
                case ("item", name):
                    found.items.append(name)
                case ("kind", kind_and_count):
                    found.kinds.append(kind_and_count)
                case ("place", place):
                    found.places.append(place)
                    points_back = _ARROWS.get(before) == -1 and len(found.places) == 2
                    found.leaves = before == "from" or points_back
                    found.is_move |= before == "to"
                case ("move", direction):
                    found.is_move = True
                    found.direction = direction or found.direction
                case None:
                    found.unknown = found.unknown or written.strip(" \t.:!|'\"()[]{}")
            before = plain
        return found

    def understood(self, trip: Phrases, where: str = "this trip") -> Phrases:
        """The trip, provided that it has no unknown word."""
        if trip.unknown:
            self.names.find(trip.unknown, where, trip.said.line)  # which raises the error
        return trip

    def _phrases(self, text: str) -> Iterator[tuple[str, str]]:
        """Each longest name or else word: plain, and as written with the punctuation around it."""
        pieces = re.split(_WORD, text)
        words = [word.casefold() for word in pieces[1::2]]
        at = 0
        while at < len(words):
            names = (" ".join(words[at : at + length]) for length in self._lengths)
            plain = next(filter(self.names.spellings.__contains__, names), words[at])
            stop = at + plain.count(" ") + 1
            yield plain, "".join(pieces[2 * at : 2 * stop + 1])
            at = stop


def plain_words(text: str) -> str:
    return " ".join(re.findall(_WORD, tidy(text))).casefold()


def _short_forms(layout: Layout, letters: int | None) -> Iterator[tuple[str, tuple[str, str]]]:
    """Each item as `tinG` and `tin gen`, with so many letters of its element."""
    for name in layout.starts:
        element, _, kind = name.rpartition(" ")
        yield element[:letters] + kind[0].upper(), ("item", name)
        yield f"{element[:letters]} {'chip' if kind == 'microchip' else 'gen'}", ("item", name)


def whole_trips(written: list[Phrases], vocabulary: Vocabulary, notices: Notices) -> Iterator[Trip]:
    """Fill in what each trip leaves to be understood from the trips before it."""
    puzzle = vocabulary.puzzle
    vehicle = puzzle.vehicle_start
    places = dict(puzzle.starts)
    driver = _unspoken_driver(written, puzzle, notices)
    twins = twin_names(puzzle) if isinstance(puzzle, Puzzle) and vocabulary.kinds else []
    for trip in written:
        origin, vehicle = _ends(trip, puzzle, vehicle)
        items = [*trip.items, *(name for name in driver if name not in trip.items)]
        for kind, count in trip.kinds:  # such as "2 cannibals"
            free = [name for name in vocabulary.kinds[kind] if name not in items]
            here = [name for name in free if places[name] == origin]
            if count > len(free):
                raise trip.said.error(f"there are not {count} of {quoted(kind)} to carry")
            if len(here) > count and not any(alike.issuperset(free) for alike in twins):
                raise trip.said.error(f"say which {quoted(kind)} goes, such as {quoted(here[0])}")
            items += [*dict.fromkeys(here + free)][:count]
        yield Trip(origin, vehicle, tuple(items))
        places.update(dict.fromkeys(items, vehicle))


def _unspoken_driver(written: list[Phrases], puzzle: Setting, notices: Notices) -> list[str]:
    """The only driver, for a plan that never names them except to say that they go alone."""
    if not isinstance(puzzle, Puzzle) or len(driver := list(puzzle.drivers or ())) != 1:
        return []
    others = [trip for trip in written if trip.items != driver]
    is_named = any(trip.kinds or driver[0] in trip.items for trip in others)
    if is_named or not others or (puzzle.empty and not all(trip.items for trip in others)):
        return []
    notices.add(f"{driver[0]} is the only driver, and is taken to be on every trip")
    return driver


def _ends(trip: Phrases, puzzle: Setting, vehicle: Place) -> tuple[Place, Place]:
    if len(trip.places) > 2:
        raise trip.said.error("this line names more than two places: write one trip a line")
    if len(trip.places) == 2 or (trip.places and not trip.leaves):
        first, second = [vehicle, *trip.places][-2:]
        return (second, first) if trip.leaves else (first, second)
    origin = trip.places[0] if trip.places else vehicle
    targets = [*puzzle.neighbours(origin)]
    if trip.direction and origin in puzzle.places:
        ahead = puzzle.places[:: trip.direction]
        targets = [place for place in ahead[ahead.index(origin) :] if place in targets]
        if not targets:  # kept, so that the replay names this trip as the illegal one
            return origin, origin + trip.direction if isinstance(origin, int) else origin
    if len(targets) != 1:
        raise trip.said.error("say where this trip goes: there is more than one way")
    return origin, targets[0]
