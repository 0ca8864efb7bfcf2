"""The reader of plans. It finds the kind of the text, and lets no doubt make a plan invalid."""

import os
import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from symfold.text.decode import read_text, source_name, tidy, with_line_feeds
from symfold.text.errors import InputError
from symfold.text.notices import Notices, OnWarning
from symfold.transport.formats.passage import MAX_LINES, Passage, reading
from symfold.transport.formats.plans.columns import cells_as_words, without_tables
from symfold.transport.formats.plans.data import ExactReader, has_actions, json_plans, nested_lists
from symfold.transport.formats.plans.draft import TWO_PLANS, Draft
from symfold.transport.formats.plans.excerpt import final_answer, one_part, without_comments
from symfold.transport.formats.plans.grammar import Said
from symfold.transport.formats.plans.lines import LineReader, numbered_steps
from symfold.transport.formats.plans.prose import account_for
from symfold.transport.formats.plans.times import check_names
from symfold.transport.formats.plans.trips import TripMaker
from symfold.transport.formats.plans.vocabulary import Choice, Vocabulary
from symfold.transport.model.plan import Fault, Plan, Setting, Trip, starts_at_goal

_FLAT_LIST = re.compile(r"(?:\w+ ?= ?)?\[?([^()\[\]{}.\n]+)\]?")  # a whole plan on one line
_LABEL = re.compile(
    r"(?i)(?:moves|plan|solution|answer|trips|steps|boxed)(?: is| are)?[\W_]*(?:json|python)?\W*$"
)


def read_plan(
    path: str | os.PathLike[str],
    puzzle: Setting,
    *,
    part: int = 1,
    on_warning: OnWarning | None = None,
) -> Plan:
    """Read a plan from a file.

    Args:
        path: The file, or "-" for standard input.
        puzzle: The `Layout` or `Puzzle` that the plan is for.
        part: As for `parse_plan`.
        on_warning: As for `parse_plan`.

    Returns:
        The trips, legal or not: `Plan.fault` judges them.

    Raises:
        InputError: The file cannot be read, or `parse_plan` refuses its text.
    """
    text = read_text(path)
    return parse_plan(text, puzzle, source=source_name(path), part=part, on_warning=on_warning)


def parse_plan(
    text: str,
    puzzle: Setting,
    *,
    source: str | None = None,
    part: int = 1,
    on_warning: OnWarning | None = None,
) -> Plan:
    """Read a plan from text.

    Args:
        text: A trip on each line, nested lists, JSON, rows of states, or a planner's actions.
        puzzle: The `Layout` or `Puzzle` that the plan is for.
        source: What messages call the text, such as its file's name.
        part: Which plan to read, if the text has one for each part of the elevator puzzle.
        on_warning: Told of prose that is skipped. The default is Python's `warnings`.

    Returns:
        The trips, legal or not: `Plan.fault` judges them.

    Raises:
        InputError: The text is no plan that can be read in one way.
    """
    return PlanReader(puzzle, part).read(text, source, on_warning)[0]


class PlanReader:
    """Reads and replays any number of plans for one puzzle.

    Attributes:
        puzzle: The puzzle.
        tick: Called for each line and each trip. It may raise an error to end the reading.
    """

    def __init__(self, puzzle: Setting, part: int = 1, allow_unsafe_start: bool = True) -> None:
        self.tick: Callable[[], object] = tuple
        self.puzzle = puzzle
        self._part = part
        self._allow_unsafe_start = allow_unsafe_start
        self._exact = ExactReader(puzzle)

    def read(
        self, written: str | Sequence[Any], source: str | None, on_warning: OnWarning | None
    ) -> tuple[Plan, Fault | None]:
        """The plan of a text or of a list of trips, and its fault. `InputError` if unreadable."""
        draft = Draft(Notices())
        try:
            with reading(
                written if isinstance(written, str) else "[]", source, on_warning
            ) as notices:
                draft.notices = notices
                return self._replayed(written, draft)
        except InputError as error:
            if draft.is_a_list and error.line:
                raise InputError(f"trip {error.line}: {error.cause}", source) from None
            raise

    def _replayed(self, written: str | Sequence[Any], draft: Draft) -> tuple[Plan, Fault | None]:
        if isinstance(written, str):
            trips = self._from_text(written, draft)
        else:
            trips = self._from_entries(written, draft)
        plan = Plan(self.puzzle, tuple(trips or self._maker.trips(draft, self.tick)))
        if not plan.trips and not starts_at_goal(self.puzzle):
            raise InputError("found no trips: write one on each line, with the items it carries")
        fault = plan.fault(allow_unsafe_start=self._allow_unsafe_start, tick=self.tick)
        if fault:
            if draft.rival and self._is_valid(draft.rival):
                order = ", ".join(self._vocabulary.kinds)
                draft.doubt(
                    draft.trips[0][1], f"in which order are the counts? Give them as {order}"
                )
            if doubt := draft.doubt_about(plan, fault):
                raise doubt
        return plan, fault

    def _is_valid(self, draft: Draft) -> bool:
        plan = Plan(self.puzzle, tuple(self._maker.trips(draft, self.tick)))
        return not plan.fault(allow_unsafe_start=True, tick=self.tick)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self.puzzle)

    @cached_property
    def _lines(self) -> LineReader:
        return LineReader(self._vocabulary)

    @cached_property
    def _maker(self) -> TripMaker:
        return TripMaker(self._vocabulary)

    def _from_text(self, text: str, draft: Draft) -> list[Trip]:
        """The trips, if they are given to the letter. Otherwise the draft gets them."""
        if not text.lstrip().startswith(("{", "[")):  # in JSON, a name may hold a line separator
            text = with_line_feeds(text)
        if trips := self._printed(text):
            return trips
        text = final_answer(text, self._vocabulary)
        if self.puzzle.is_timed:
            check_names(Passage(tidy(text)), self._vocabulary)
        if has_actions(text):
            return list(self._exact.actions(Passage(tidy(text))))
        if "{" in text and (in_json := json_plans(text, self._part)):
            plans, around = in_json
            if any(plan != plans[0] for plan in plans):
                raise around[1].error(TWO_PLANS)
            self._account_for(around[0], around[-1], draft)
            if plans and isinstance(plans[0], str):
                return self._from_text(plans[0], draft)
            return self._from_entries(plans[0], draft) if plans else []
        page = one_part(without_comments(text), self.puzzle, self._part)
        if not self._from_nested_lists(Passage(page), draft):
            self._from_lines(page, draft)
        return []

    def _printed(self, text: str) -> list[Trip]:
        """The trips of a text that is just what `--plan` or `--draw` prints, and printed once."""
        if " -> " not in text:
            return []
        text = one_part(text, self.puzzle, self._part)
        trips = []
        for trip in self._exact.printed(text.split("\n")):
            self.tick()
            if trip is None:
                return []
            trips.append(trip)
        return trips if len(re.findall(r"(?m)^ *1\. ", text)) < 2 else []

    def _from_lines(self, page: str, draft: Draft) -> None:
        if not re.search(r"(?m)^(?!> |>?$)", page):
            page = re.sub(r"(?m)^>", "", page)  # all of it is quoted, so these are no arrows
        if flat := _FLAT_LIST.fullmatch(page.strip()):
            entries = [entry.strip() for entry in re.split("[,;]", flat[1])]
            if len(entries) > 3 and len(set(entries)) < len(entries) and all(entries):
                line = Passage(page).lines()[page.count("\n", 0, page.index(flat[0]))]
                draft.doubt(line, "is this one trip or several? Give each trip a line or a list")
                self._read_entries([line._replace(text=entry) for entry in entries], draft)
                return
        lines = (Passage(text, at) for at, text in enumerate(page.split("\n"), 1) if text.strip())
        steps = (step for line in lines for step in numbered_steps(line))
        self._lines.read(without_tables(steps, self._vocabulary), draft, self.tick)

    def _from_nested_lists(self, page: Passage, draft: Draft) -> bool:
        """Read the one list of lists that holds trips. False if the plan is not such a list."""
        chosen: list[tuple[Passage, list[Passage], Passage]] = []
        for before, entries, after in nested_lists(page):
            is_on_a_trip = self._lines.meaning(before.text.rpartition("\n")[2]).trips
            is_numbered = re.search(r"(?m)^\W*\d+[.:)] *\Z", before.text[-200:])
            meanings = (self._lines.meaning(entry.text) for entry in entries)
            if is_on_a_trip or is_numbered or not any(m.trips or m.tuples for m in meanings):
                continue
            if self._lines.is_state(entries):
                continue
            if chosen and _without_spaces(entries) != _without_spaces(chosen[0][1]):
                raise entries[0].error(TWO_PLANS)
            chosen.append((before, entries, after))
        if not chosen:
            return False
        before, entries, after = chosen[-1]
        self._account_for(before, after, draft)
        self._read_entries(entries, draft)
        return True

    def _account_for(self, before: Passage, after: Passage, draft: Draft) -> None:
        """The text around a list. Before one that is called the answer, it is only thought."""
        draft.is_delimited = True
        is_labelled = draft.is_labelled = bool(_LABEL.search(before.text[-200:]))
        for outside in [after] if is_labelled else [before, after]:
            for line in outside.lines():
                self.tick()
                meaning = self._lines.meaning(re.sub(r"^\W*\d+[.:)]", "", line.text))
                if meaning.trips and not is_labelled:
                    question = f"is {line} a trip of the plan? Put it in the list, or take it out"
                    if outside is after or any(said.is_bare for said in meaning.trips):
                        raise line.error(question)
                    draft.doubt(line, question)
                elif meaning.error or meaning.trips:
                    account_for(line, meaning.error, outside is after, self._vocabulary, draft)

    def _from_entries(self, entries: Sequence[Any], draft: Draft) -> list[Trip]:
        """The trips of a list, whose entries are objects, lists or lines."""
        if len(entries) > MAX_LINES:
            raise InputError(f"longer than the limit of {MAX_LINES:,} trips")
        trips = []
        for entry in entries:
            self.tick()
            if not (trip := self._exact.record(entry)):
                break
            trips.append(trip)
        else:
            return trips
        draft.is_delimited = draft.is_a_list = True
        if all(isinstance(entry, str) for entry in entries):
            text = "\n".join(entry.replace("\n", " ").strip() or "empty" for entry in entries)
            if has_actions(text):
                return list(self._exact.actions(Passage(text)))
            if trips := self._printed(text):
                return trips
            self._lines.read(Passage(tidy(text)).lines(), draft, self.tick, is_all_plan=True)
            return []
        starts = self.puzzle.starts
        if all(type(e) is list and all(type(n) is str and n in starts for n in e) for e in entries):
            for number, entry in enumerate(entries, 1):
                said = Said(tuple([Choice((name,)) for name in entry]))
                draft.trips.append((said, Passage("", number)))
        else:
            lines = [Passage(tidy(self._words(entry)), n) for n, entry in enumerate(entries, 1)]
            self._read_entries(lines, draft)
        return []

    def _words(self, value: object) -> str:
        if isinstance(value, dict):
            cells = ((str(key), self._words(cell)) for key, cell in value.items())
            return cells_as_words(cells, self._vocabulary)
        if isinstance(value, list | tuple):
            parts = [
                f"[{self._words(v)}]" if isinstance(v, list) else self._words(v) for v in value
            ]
            return ", ".join(parts)
        return "" if value is None else str(value).replace("\n", " ")

    def _read_entries(self, entries: list[Passage], draft: Draft) -> None:
        """Each entry is a trip or a state, so one with no words is a trip with no load."""
        lines = [
            Passage(text.replace("\n", " ") if text.strip("()[]{}'\", \n") else "empty", line)
            for text, line in entries
        ]
        self._lines.read(lines, draft, self.tick, is_all_plan=True)


def _without_spaces(entries: list[Passage]) -> list[str]:
    return ["".join(entry.text.split()) for entry in entries]
