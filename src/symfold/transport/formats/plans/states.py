"""Rows that show where everything is, and the trips from each such state to the next."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from symfold.text.escape import quoted
from symfold.transport.formats.passage import Passage
from symfold.transport.formats.plans.grammar import Said
from symfold.transport.formats.plans.vocabulary import Choice, Token, Vocabulary, sorts_of
from symfold.transport.model.layout import Layout
from symfold.transport.model.plan import Place

Members = tuple[str, ...]
Contents = dict[Place, Counter[Members]]

_BANK = r"[Iv&E.]*"
_LABELLED = re.compile(rf"[|:&>]*(?:P:{_BANK}\|*)+|\|P{_BANK}")
_FLOOR = re.compile(rf"\|?P{_BANK}N?")
_STATED = re.compile(r"(?:[Iv&]+OP[&.|]*)+")
_BANKS = re.compile(rf"{_BANK}(?:\|+{_BANK})+")
_START_OR_GOAL = re.compile(r"(?i)\b(?:start|initial|goal|final|end)(?: state)?\b:?")
_TWO_LISTS = re.compile(r"[)\]}][ ,]{0,9}[(\[{]")
_BOAT = Token("?", "B")  # in a row, if it is no name
_TUPLE = re.compile(r"[NP](?:&?[NP]){2,}[&.]?")


class Shown(NamedTuple):
    """What one row shows: the items of some places, and perhaps the vehicle's place."""

    contents: Contents
    vehicle: Place | None = None
    is_drawn: bool = True  # and so cannot be a trip such as `right bank: goat`


def read_row(text: str, vocabulary: Vocabulary) -> Shown | None:
    """The part of a state that a line shows, if it is such a row."""
    text = re.sub(
        r"\[ \]|(?<= ) > |\(step \d+\)", lambda sign: " boat " * ("p" not in sign[0]), text
    )
    if "|" not in text and _TWO_LISTS.search(text):
        row = read_row(_TWO_LISTS.sub("| none ", text), vocabulary)
        return row if row and not what_is_amiss(row, vocabulary) else None
    tokens = [Token("v") if token == _BOAT else token for token in vocabulary.tokens(text)]
    sorts = sorts_of(tokens)
    places = vocabulary.puzzle.places
    is_floor = isinstance(vocabulary.puzzle, Layout) and _FLOOR.fullmatch(sorts)
    if _LABELLED.fullmatch(sorts) or is_floor:
        parts = [tokens[slice(*part.span())] for part in re.finditer("P[^P]*", sorts)]
        banks = [(part[0].value, part) for part in parts]
    elif _STATED.fullmatch(sorts):
        parts = [tokens[slice(*part.span())] for part in re.finditer("[^P]*P", sorts)]
        banks = [(part[-1].value, part) for part in parts]
    elif _BANKS.fullmatch(sorts) and len(re.findall(r"\|+", sorts)) == len(places) - 1:
        edges = [0, *(bar.end() for bar in re.finditer(r"\|+", sorts)), len(sorts)]
        banks = [(place, tokens[edges[at] : edges[at + 1]]) for at, place in enumerate(places)]
    else:
        return None
    if len(dict(banks)) < len(banks):
        return None
    contents: Contents = {place: Counter() for place, _ in banks}
    for place, bank in banks:
        for choice in (token.value for token in bank if token.sort == "I"):
            contents[place][choice.members] += choice.size
    vehicle = next((place for place, bank in banks if "v" in sorts_of(bank)), None)
    return Shown(contents, vehicle, not re.fullmatch(r"P:?[I&E]+\.?", sorts))


def joined(rows: list[Shown]) -> Shown:
    contents = {place: items for row in rows for place, items in row.contents.items()}
    vehicle = next((row.vehicle for row in rows if row.vehicle is not None), None)
    return Shown(contents, vehicle, any(row.is_drawn for row in rows))


def what_is_amiss(state: Shown, vocabulary: Vocabulary) -> str:
    """Why a state does not show each item once. Empty if it does."""
    totals = sum(state.contents.values(), Counter())
    shown = Counter(name for members in totals for name in members)
    wrong = [members[0] for members, total in totals.items() if total != len(members)]
    wrong += [name for name in vocabulary.puzzle.starts if shown[name] != 1]
    return f"this diagram does not show {quoted(wrong[0])} once" if wrong else ""


def tuple_of(text: str, vocabulary: Vocabulary) -> list[Token] | None:
    """The entries of a state such as `(3, 3, L)`, in a puzzle of two places and no times."""
    puzzle = vocabulary.puzzle
    if len(puzzle.places) != 2 or puzzle.is_timed or isinstance(puzzle, Layout):
        return None
    tokens = vocabulary.tokens(_START_OR_GOAL.sub("", text).strip(" <>-=→"))
    kinds = [token.value.members for token in tokens if token.sort == "I"]
    if re.search(r"[(\[<]\d", text) and kinds == [*vocabulary.kinds.values()]:  # as (3M, 3C, L)
        tokens = [Token("N", token.value.size) if token.sort == "I" else token for token in tokens]
    if not _TUPLE.fullmatch(sorts_of(tokens)):
        return None
    counts = [token for token in tokens if token.sort == "N"]
    sides = [token for token in tokens if token.sort == "P"]
    sizes = [len(members) for members in vocabulary.kinds.values()]
    if len(sides) == 1 and len(counts) == 2 * len(sizes):  # both sides, as in (3, 1, R, 0, 2)
        here, there = counts[: len(sizes)], counts[len(sizes) :]
        totals = [one.value + other.value for one, other in zip(here, there, strict=True)]
        return here + sides if totals == sizes else None
    return [token for token in tokens if token.sort in "NP"]


def missing_start(first: list[Token], vocabulary: Vocabulary) -> list[Token] | None:
    """The tuple of the start, if the first one has the vehicle on the other side by name."""
    home = vocabulary.puzzle.vehicle_start
    if sorts_of(first) != "N" * len(vocabulary.kinds) + "P" or first[-1].value == home:
        return None
    counts = [Token("N", len(members)) for members in vocabulary.kinds.values()]
    is_start = first[:-1] == counts or not any(token.value for token in first[:-1])
    return None if is_start else [*counts, Token("P", home)]


def tuples_as_states(
    rows: list[tuple[list[Token], Passage]], vocabulary: Vocabulary, order: int = 1
) -> Iterator[tuple[Shown, Passage]]:
    """Each kind's count on one side and then the vehicle's side, or else each item's side.

    The first row is the start, which tells what the marks for the sides mean. With an `order` of
    -1, the kinds are taken in the reverse of the puzzle's order.
    """
    puzzle = vocabulary.puzzle
    home = puzzle.vehicle_start
    away = puzzle.neighbours(home)[0]
    kinds = list(vocabulary.kinds.values())[::order]
    first = [token.value for token in rows[0][0]]
    has_counts = len(first) == len(kinds) + 1 and sum(map(len, kinds)) == len(puzzle.starts)
    counts_home = first[:-1] == [len(members) for members in kinds]
    is_start = (counts_home or not any(first[:-1])) if has_counts else len(set(first)) == 1
    if not is_start or (not has_counts and len(first) != len(puzzle.starts)):
        raise rows[0][1].error("the first state must be the start, such as (3, 3, L)")
    marks = {first[-1]}
    for tokens, line in rows:
        values = [token.value for token in tokens]
        marks.update(values[-1:] if has_counts else values)
        if len(values) != len(first) or len(marks) > 2 or "P" in sorts_of(tokens[:-1]) * has_counts:
            raise line.error("this state is not written as the first one is")
        sides = [home if value == first[-1] else away for value in values]
        contents: Contents = {home: Counter(), away: Counter()}
        if has_counts:
            for members, count in zip(kinds, values, strict=False):
                contents[home if counts_home else away][members] = count
                contents[away if counts_home else home][members] = len(members) - count
        else:
            for name, side in zip(puzzle.starts, sides, strict=True):
                contents[side][name,] = 1
        yield Shown(contents, sides[-1] if has_counts else None), line


def trips_between(
    states: list[tuple[Shown, Passage]], vocabulary: Vocabulary
) -> Iterator[tuple[Said, Passage]]:
    """The trips from each state to the next. The start may be left out, and a state repeated."""
    puzzle = vocabulary.puzzle
    before: Contents = {place: Counter() for place in puzzle.places}
    for members in sum(states[0][0].contents.values(), Counter()):
        for name in members:
            before[puzzle.starts[name]][members] += 1
    vehicle = puzzle.vehicle_start
    for state, line in states:
        if amiss := what_is_amiss(state, vocabulary):
            raise line.error(amiss)
        after = {place: state.contents.get(place, Counter()) for place in puzzle.places}
        lost = {place: gone for place in after if (gone := before[place] - after[place])}
        gained = {place: come for place in after if (come := after[place] - before[place])}
        before = after
        if not lost and state.vehicle in (None, vehicle):
            continue
        origin, load = next(iter(lost.items()), (vehicle, Counter()))
        target = next(iter(gained), state.vehicle)
        is_one_trip = not lost or (len(lost) == 1 and [*gained.values()] == [load])
        if target is None or not is_one_trip or state.vehicle not in (None, target):
            raise line.error("no one trip leads to this diagram from the state before")
        choices = tuple(Choice(members, count) for members, count in load.items())
        yield Said(choices, origin, target), line
        vehicle = target
