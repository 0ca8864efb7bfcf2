"""A plan in lines: which of them are trips, which show states, and which are only prose."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from symfold.text.errors import InputError
from symfold.transport.formats.passage import Passage
from symfold.transport.formats.plans import states
from symfold.transport.formats.plans.draft import TWO_PLANS, Draft
from symfold.transport.formats.plans.grammar import MAX_LINE, Said, read_trips, restates
from symfold.transport.formats.plans.prose import (
    account_for,
    is_heading,
    is_summary,
    looks_like_trip,
)
from symfold.transport.formats.plans.vocabulary import Token, Vocabulary

_LEAD = r"[^\w<>→←\n]*"
_NUMBER = re.compile(
    rf"(?i){_LEAD}(?:(?:step|trip|crossing)[ #]*(\d{{1,9}})\b|move[ #]*(\d{{1,9}})(?=\**[.:)]| - )"
    r"|(\d{1,9})(?=[.:](?!\d)|[)\]] *[^\s,]| +(?:up|down)\b))[.:)\]* ]*(?:- )?"
)
_BARE_NUMBER = re.compile(rf'(?i){_LEAD}(?:move )?(\d{{1,9}})\b"?(?: *[,;|\t] *| +(?:- )?|$)')
_NO_ITEM = re.compile(r"""\W*?(?:\[ ?\]|\( ?\))|\s*(?:[-.]|""|''),?\s*$""")
_BETWEEN_TUPLES = re.compile(r"(?<=[\w\"'][)\]>])\s*(?:-+>|=>|→|,)?\s*(?=[(\[<][\w\"'])")
_STEP_IN_LINE = re.compile(r"(?i)(?<!\S)(?:step (\d{1,9})[.:)]|(\d{1,9})[.)]) (?=\D|\d+ )")
_BOLD_HEADING = re.compile(r"[ *-]*([^*]{1,200}?)(?:[.:]\*\*|\*\*(?::| -)) +(.+)")
_RESTATED = "does this step say one trip twice, or make two? Say each trip once"
_MOST_REMEMBERED = 20_000


class Meaning(NamedTuple):
    """What a line says, without its number. It may be both a trip and a row of a state."""

    trips: tuple[Said, ...] = ()
    row: states.Shown | None = None
    tuples: tuple[list[Token], ...] = ()
    error: str = ""


class Line(NamedTuple):
    place: Passage
    number: int | None
    meaning: Meaning


class LineReader:
    """Reads the lines of plans for one puzzle. Lines recur, so it remembers what they mean."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._meanings: dict[str, Meaning] = {}

    def meaning(self, text: str) -> Meaning:
        if (known := self._meanings.get(text)) is None:
            if len(self._meanings) > _MOST_REMEMBERED:
                self._meanings.clear()
            known = self._meanings[text] = self._interpret(text)
        return known

    def read(
        self,
        passages: Iterable[Passage],
        draft: Draft,
        tick: Callable[[], object],
        is_all_plan: bool = False,
    ) -> None:
        """Add the trips of the lines to the draft, and account for all the other lines."""
        lines = []
        for place, number, text in self._numbered(passages, tick):
            tick()
            meaning = self.meaning(text)
            if number is not None and not meaning.trips and self._closes_or_opens(text):
                number, meaning = None, Meaning()
            lines.append(Line(place, number, meaning))
        if _are_all_tuples(lines):
            lines = [line._replace(meaning=line.meaning._replace(trips=())) for line in lines]
        if any(line.meaning.row for line in lines):
            lines = list(self._with_whole_states(lines))
        has_trips = any(line.meaning.trips for line in lines)
        first, last = (0, len(lines)) if is_all_plan else _body(lines, has_trips)
        body = lines[first:last]
        draft.is_delimited |= bool(body) and body[0].number in (0, 1)
        if has_trips:
            self._read_trips(body, draft)
            _doubt_the_odd_one(lines, draft)
        elif body:
            self._read_states(body, draft)
        elif failed := [line for line in lines[:1000] if line.meaning.error]:
            culprit = next(filter(self._is_failed_trip, failed), failed[0])
            raise culprit.place.error(f"found no trips: {culprit.meaning.error}")
        for outside, is_after in ((lines[:first], False), (lines[last:], True)):
            for place, _, meaning in outside if body else ():
                question = f"is {place} a trip of the plan? Number it, or take it out"
                if not all(said.doubt for said in meaning.trips):
                    raise place.error(question)
                if meaning.error or meaning.trips:
                    account_for(place, meaning.error or question, is_after, self.vocabulary, draft)

    def is_state(self, lists: list[Passage]) -> bool:
        """Whether some lists show every item once, with a list for each place."""
        if len(lists) != len(self.vocabulary.puzzle.places):
            return False
        row = self.meaning(", ".join(each.text for each in lists)).row
        return row is not None and not states.what_is_amiss(row, self.vocabulary)

    def _interpret(self, text: str) -> Meaning:
        vocabulary = self.vocabulary
        if is_heading(text, vocabulary):
            return Meaning()
        row = None
        tuples: tuple[list[Token], ...] = ()
        if len(text) <= MAX_LINE:
            if first := states.tuple_of((parts := _BETWEEN_TUPLES.split(text))[0], vocabulary):
                found = [first, *(states.tuple_of(part, vocabulary) for part in parts[1:])]
                tuples = tuple(filter(None, found)) if all(found) else ()
                if tuples and not self._may_be_a_load(text):
                    return Meaning(tuples=tuples)
            if (row := states.read_row(text, vocabulary)) and row.is_drawn:
                return Meaning(row=row)
        try:
            return Meaning(self._trips(text), row, tuples)
        except InputError as error:
            return Meaning(tuples=tuples) if tuples else Meaning(row=row, error=error.cause)

    def _trips(self, text: str) -> tuple[Said, ...]:
        """The trips of a line, in which a heading in bold may be said again as a sentence."""
        if parts := _BOLD_HEADING.fullmatch(text):
            with suppress(InputError):
                heading, trips = (read_trips(part, self.vocabulary) for part in parts.groups())
                if len(heading) == len(trips) == 1 and restates(
                    heading[0], trips[0], self.vocabulary
                ):
                    return (trips[0]._replace(doubt=_RESTATED),)
        return read_trips(text, self.vocabulary)

    def _may_be_a_load(self, text: str) -> bool:
        """Whether a tuple names kinds, as `(1M, 1C, R)` does, and not every item."""
        sizes = [token.value.size for token in self.vocabulary.tokens(text) if token.sort == "I"]
        return bool(sizes) and sum(sizes) < len(self.vocabulary.puzzle.starts)

    def _closes_or_opens(self, text: str) -> bool:
        """Whether a numbered line is no step, but only says how the plan begins or ends."""
        if self.meaning(text).error:
            return is_summary(text, self.vocabulary)
        return bool(re.fullmatch(r"(?i)\W*(?:done|solved|end)\W*", text))

    def _numbered(
        self, given: Iterable[Passage], tick: Callable[[], object]
    ) -> Iterator[tuple[Passage, int | None, str]]:
        """Each line with its trip's number set apart.

        In `Move 2 cannibals` or `1, 2 ->`, the number is the trip's only if all such numbers count
        up from the first, and either go on for long or leave lines that cannot be read with them.
        """
        passages = []
        marks = []
        for line in given:
            tick()
            passages.append(line)
            marks.append(_NUMBER.match(line.text))
        if not any(marks):
            marks = [_BARE_NUMBER.match(line.text) for line in passages]
            found = [mark for mark in marks if mark]
            numbers = [int(mark[1]) for mark in found]
            counts_up = numbers in ([*range(len(found))], [*range(1, len(found) + 1)])
            if not counts_up or (len(found) < 4 and all(self._is_read(m.string) for m in found)):
                marks = [None] * len(passages)
        for line, mark in zip(passages, marks, strict=True):
            if mark:
                yield line, int(mark[mark.lastindex or 1]), line.text[mark.end() :]
            else:
                yield line, None, line.text

    def _is_read(self, text: str) -> bool:
        meaning = self.meaning(text)
        return not meaning.error and not any(said.is_loose for said in meaning.trips)

    def _is_failed_trip(self, line: Line) -> bool:
        return bool(line.meaning.error) and looks_like_trip(line.place.text, self.vocabulary)

    def _with_whole_states(self, lines: list[Line]) -> Iterator[Line]:
        """The lines, with the rows of each state as one. A place's second row starts another."""
        is_numbered = any(line.number is not None and line.meaning.trips for line in lines)
        block: list[Line] = []
        rows: list[states.Shown] = []
        for line in [*lines, Line(Passage(""), None, Meaning())]:
            row = line.meaning.row
            is_repeat = row and any(row.contents.keys() & other.contents.keys() for other in rows)
            if block and (not row or is_repeat or line.number is not None):
                state = states.joined(rows)
                is_whole = len(state.contents) > 1 and not states.what_is_amiss(
                    state, self.vocabulary
                )
                if is_whole or state.is_drawn or (is_numbered and block[0].number is None):
                    yield block[0]._replace(meaning=Meaning(row=state))
                else:
                    yield from (
                        each._replace(meaning=each.meaning._replace(row=None)) for each in block
                    )
                block, rows = [], []
            if row:
                block.append(line)
                rows.append(row)
            elif line.place.text:
                yield line

    def _read_trips(self, body: list[Line], draft: Draft) -> None:
        """States among trips are notes on them."""
        waiting = None  # a numbered line whose trip has not come yet
        is_numbered = body[0].number is not None
        for line in body:
            place, number, (trips, row, tuples, error) = line
            if number is not None:
                if waiting:
                    break
                waiting = place if number else None
            if trips and number is None and is_numbered and self._is_restated(trips, draft):
                draft.doubt(place, _RESTATED)
            elif trips:
                if number is None and is_numbered and not waiting:
                    draft.doubt(place, f"is {place} a trip, or a note? Number it, or take it out")
                waiting = None
                for said in trips:
                    draft.trips.append((said, place))
            elif row:
                if (amiss := states.what_is_amiss(row, self.vocabulary)) and not is_numbered:
                    draft.doubt(place, f"is {place} a trip or a state? As a state, {amiss}")
            elif error:
                if number is not None or not is_numbered or self._is_failed_trip(line):
                    raise place.error(error)
                draft.doubt(place, f"is {place} a trip, or a note? Put '# ' before a note")
            elif not tuples and not is_numbered and _is_trip_of_nothing(place, self.vocabulary):
                waiting = place
                break
        if waiting:
            raise waiting.error("this trip names no item: write 'alone' or 'empty'")

    def _is_restated(self, trips: tuple[Said, ...], draft: Draft) -> bool:
        """Whether a line only says again the step above it, which is a heading in bold."""
        if len(trips) > 1 or not draft.trips:
            return False
        heading, place = draft.trips[-1]
        return place.text.rstrip().endswith("**") and restates(heading, trips[0], self.vocabulary)

    def _read_states(self, body: list[Line], draft: Draft) -> None:
        shown = [(line.meaning.row, line.place) for line in body if line.meaning.row]
        tuples = [(each, line.place) for line in body for each in line.meaning.tuples]
        if culprit := next((line for line in body if line.meaning.error), None):
            raise culprit.place.error(culprit.meaning.error)
        if not tuples and not shown:
            return
        if tuples and shown:
            raise shown[0][1].error("write all the states in one way")
        if tuples:
            if start := states.missing_start(tuples[0][0], self.vocabulary):
                tuples.insert(0, (start, tuples[0][1]))
                draft.doubt(tuples[0][1], "the first state must be the start, such as (3, 3, L)")
            shown = list(states.tuples_as_states(tuples, self.vocabulary))
            if shown[0][0].vehicle is None:
                draft.doubt(tuples[0][1], "in which order are the items? Name them instead")
            elif len({len(members) for members in self.vocabulary.kinds.values()}) == 1:
                other = list(states.tuples_as_states(tuples, self.vocabulary, order=-1))
                draft.rival = Draft(draft.notices, [*states.trips_between(other, self.vocabulary)])
        draft.trips += states.trips_between(shown, self.vocabulary)


def numbered_steps(line: Passage) -> Iterator[Passage]:
    """The steps of a line that holds a whole numbered list, or else the line."""
    may_count = "3" in line.text and "2" in line.text and "1" in line.text
    marks = [*_STEP_IN_LINE.finditer(line.text)] if may_count else []
    if len(marks) < 3 or [int(mark[1] or mark[2]) for mark in marks] != [*range(1, len(marks) + 1)]:
        return iter([line])
    return (step for step in line.cut(mark.start() for mark in marks) if step.text.strip())


def _are_all_tuples(lines: list[Line]) -> bool:
    """After a start such as `(3M, 3C, L)`, lines of that form are states and not loads."""
    meanings = [line.meaning for line in lines if line.meaning.trips or line.meaning.tuples]
    return bool(meanings) and not meanings[0].trips and all(each.tuples for each in meanings)


def _doubt_the_odd_one(lines: list[Line], draft: Draft) -> None:
    """A few trips among many states, or a few bare lists among sentences, may be remarks."""
    shown = sum(len(line.meaning.tuples) or bool(line.meaning.row) for line in lines)
    bare = [place for said, place in draft.trips if said.is_bare]
    if draft.trips and len(draft.trips) + 1 < shown and len(draft.trips) < 3:
        odd = draft.trips[0][1]
    elif bare and not draft.is_delimited and _are_bare_ones_odd([s for s, _ in draft.trips]):
        odd = bare[0]
    else:
        return
    draft.doubt(odd, f"is {odd} a trip, or a remark? Write it as the others, or put '# ' before it")


def _are_bare_ones_odd(trips: list[Said]) -> bool:
    """Whether the bare lists are few, or each follows a trip in words and so may show a bank."""
    is_bare = [said.is_bare for said in trips]
    follows_words = all(not (one and other) for one, other in pairwise([True, *is_bare]))
    return follows_words or 3 * sum(is_bare) < len(trips)


def _is_trip_of_nothing(line: Passage, vocabulary: Vocabulary) -> bool:
    """Whether a line among trips is a mark such as `-`, or only a verb or a place."""
    has_words = any(token.sort in "VP" for token in vocabulary.tokens(line.text))
    return bool(_NO_ITEM.match(line.text)) or has_words


def _body(lines: list[Line], has_trips: bool) -> tuple[int, int]:
    """Where the plan starts and ends: at its numbered list, or else at its first and last line."""
    is_content = [bool(m.trips if has_trips else m.row or m.tuples) for _, _, m in lines]
    if not any(is_content):
        return 0, 0
    lists: list[list[int]] = []
    previous = 0
    for index, (_, number, _) in enumerate(lines):
        if number is not None:
            if not lists or (number <= 1 and previous > number):
                lists.append([])
            lists[-1].append(index)
            previous = number
    spans = [(found[0], _end_of_step(found[-1], lines, is_content)) for found in lists]
    spans = [span for span in spans if any(is_content[slice(*span)])]
    if len(spans) > 1:
        raise lines[spans[1][0]].place.error(TWO_PLANS)
    first = is_content.index(True)
    last = len(lines) - is_content[::-1].index(True)
    if spans and has_trips:
        return spans[0]
    return (min(first, spans[0][0]), max(last, spans[0][1])) if spans else (first, last)


def _end_of_step(index: int, lines: list[Line], is_content: list[bool]) -> int:
    """After the last number, the list goes on to that step's trip, or over indented trips."""
    end = index + 1
    if lines[index].meaning.error:
        return end
    while end < len(lines) and lines[end].number is None:
        is_indented = is_content[end] and lines[end].place.text.startswith((" ", "\t", "-", "*"))
        if any(is_content[index:end]) and not is_indented:
            break
        end += 1
    return end
