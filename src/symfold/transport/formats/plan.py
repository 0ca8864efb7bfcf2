"""The one reader of plans: a trip on each line in loose words, or the JSON of `--json`."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from symfold.text.decode import read_text, source_name
from symfold.text.escape import quoted
from symfold.transport.formats.page import OnWarning, Page, open_page, split_comments
from symfold.transport.formats.vocabulary import Phrases, Vocabulary
from symfold.transport.plan import Place, Plan, Setting, Trip
from symfold.transport.puzzle import Puzzle

MAX_LINE = 200_000

_STEP_NUMBER = re.compile(
    r"[^\w<>]*(?:(?:step|trip|move)\s*#?\d+\b|\d+(?=[.):\]]|\s*[,;|\t]))", re.IGNORECASE
)
_PART = re.compile(r"\W*part\s*([12])\b", re.IGNORECASE)
# Lines that `--plan` prints besides its trips.
_REPORT = re.compile(
    r"\s*+(?:F\d+ +[E.] |\| [^|]*$|(?:shortest plans|states searched|interchangeable):"
    r"|.*: \d+ trips?\b)"
)


def read_plan(
    path: str | os.PathLike[str],
    puzzle: Setting,
    *,
    part: int = 1,
    on_warning: OnWarning | None = None,
) -> Plan:
    """The plan in a file, or on standard input for "-". See `parse_plan`."""
    text, source = read_text(path), source_name(path)
    return parse_plan(text, puzzle, source=source, part=part, on_warning=on_warning)


def parse_plan(
    text: str,
    puzzle: Setting,
    *,
    source: str | None = None,
    part: int = 1,
    on_warning: OnWarning | None = None,
) -> Plan:
    """The trips in a text, legal or not: `Plan.fault` judges them.

    `part` chooses among the plans of a text that has one for each part of the elevator puzzle.
    """
    page, vocabulary = open_page(text, source, on_warning), Vocabulary(puzzle)
    if re.match(r'\s*(?:\[\s*)?\{\s*"', page.text):
        written = list(_json_trips(page, vocabulary, part))
    else:
        live, commented = split_comments(page)
        page = live if live.text.strip() else commented
        written = _written_trips(page, vocabulary, part)
    if not written and puzzle.starts != puzzle.goals:
        raise page.error("found no trips: write one on each line, with the items that it carries")
    return Plan(puzzle, tuple(_trips(page, puzzle, vocabulary, written)))


def _written_trips(page: Page, vocabulary: Vocabulary, part: int) -> list[Phrases]:
    """The lines that are trips. Others may stand above or below them, but not among them."""
    trips: list[Phrases] = []
    section, skipped = part, None
    for offset, line in page.lines():
        if heading := _PART.match(line):
            section = int(heading[1])
        if heading or section != part or _REPORT.match(line) or vocabulary.is_title(line):
            continue
        if len(line) > MAX_LINE:
            raise page.error(f"a line longer than the limit of {MAX_LINE:,} letters", offset)
        line = re.sub(r" \(time [\d.e+-]+\)$", "", line)
        number = _STEP_NUMBER.match(line)
        trip = vocabulary.read(line[number.end() :] if number else line, offset)
        if not (trip.items or trip.kinds or (trip.is_move and not trip.unknown)):
            skipped = skipped or (trip if trips and trip.unknown else None)
            continue
        if faulty := skipped or (trip if trip.unknown else None):
            cause = f"{quoted(faulty.unknown)} is no item or place of this puzzle"
            raise page.error(cause + vocabulary.suggestion(faulty.unknown), faulty.offset)
        if not trips:
            _report_title(page, offset)
        trips.append(trip)
    if skipped:
        page.warn("skipped the text after the last trip, which names no item", skipped.offset)
    return trips


def _report_title(page: Page, stop: int) -> None:
    """A first trip with its item misspelt looks like a title, so say that it was skipped."""
    above = page.text[:stop].removesuffix("\n").rpartition("\n")[2]
    if any(map(str.isalpha, above)) and not _REPORT.match(above) and not _PART.match(above):
        page.warn(f"skipped {quoted(above.strip())}, which is not a trip", stop - 1)


def _json_trips(page: Page, vocabulary: Vocabulary, part: int) -> Iterator[Phrases]:
    for record in _json_records(page):
        if isinstance(record, dict) and record.get("part", part) != part:
            continue
        trips = record.get("plan", [record]) if isinstance(record, dict) else record
        for number, trip in enumerate(trips if isinstance(trips, list) else [], 1):
            if not isinstance(trip, dict) or not isinstance(trip.get("items"), list):
                raise page.error(f"trip {number} needs 'from', 'to' and a list of 'items'")
            try:
                places = [vocabulary.place(trip[key]) for key in ("from", "to") if key in trip]
                items = [vocabulary.item(name) for name in trip["items"]]
            except KeyError as error:
                cause = (
                    f"{quoted(error.args[0])} in trip {number} is no item or place of this puzzle"
                )
                raise page.error(cause) from None
            yield Phrases(None, items, places=places, leaves="to" not in trip)


def _json_records(page: Page) -> list[Any]:
    try:
        with suppress(json.JSONDecodeError):
            return [json.loads(page.text)]
        records = []
        for offset, line in page.lines():
            try:
                records += [json.loads(line)] if line.strip() else []
            except json.JSONDecodeError as error:
                raise page.error(f"not valid JSON: {error.msg.lower()}", offset) from error
        return records
    except (RecursionError, ValueError) as error:
        if error.__cause__:
            raise
        raise page.error("nested too deeply, or holds a number that is too long") from None


def _trips(
    page: Page, puzzle: Setting, vocabulary: Vocabulary, written: list[Phrases]
) -> Iterator[Trip]:
    """Fill in what each line leaves to be understood from the trips before it."""
    vehicle, places = puzzle.vehicle_start, dict(puzzle.starts)
    driver = _unspoken_driver(page, puzzle, written)
    for line in written:
        origin, target = _ends(page, puzzle, line, vehicle)
        items = [*line.items, *(name for name in driver if name not in line.items)]
        for kind, count in line.kinds:
            items += _any_of(page, vocabulary, line, kind, count, items, places, origin)
        yield Trip(origin, target, tuple(items))
        vehicle = target
        places.update(dict.fromkeys(items, target))


def _unspoken_driver(page: Page, puzzle: Setting, written: list[Phrases]) -> list[str]:
    """The only driver, for a plan that never names them except to say that they go alone."""
    if not isinstance(puzzle, Puzzle) or len(puzzle.drivers or ()) != 1 or not written:
        return []
    driver = [*(puzzle.drivers or ())]
    if any(line.kinds or (driver[0] in line.items and line.items != driver) for line in written):
        return []
    if any(line.items != driver for line in written):
        page.warn(f"{driver[0]} is the only driver, and is taken to be on every trip")
    return driver


def _ends(page: Page, puzzle: Setting, line: Phrases, vehicle: Place) -> tuple[Place, Place]:
    if len(line.places) > 2:
        raise page.error("this line names more than two places: write one trip a line", line.offset)
    if len(line.places) == 2:
        first, second = line.places
        origin, target = (second, first) if line.reversed else (first, second)
    elif line.places and not line.leaves:
        origin, target = vehicle, line.places[0]
    else:
        origin = line.places[0] if line.places else vehicle
        targets = [*puzzle.neighbours(origin)]
        if line.direction and origin in puzzle.places:
            ahead = puzzle.places[:: line.direction]
            targets = [place for place in ahead[ahead.index(origin) :] if place in targets]
            if not targets:  # kept, so that the replay names this trip as the illegal one
                return origin, origin + line.direction if isinstance(origin, int) else origin
        if len(targets) != 1:
            raise page.error("say where this trip goes: there is more than one way", line.offset)
        target = targets[0]
    return origin, target


def _any_of(
    page: Page,
    vocabulary: Vocabulary,
    line: Phrases,
    kind: str,
    count: int,
    taken: list[str],
    places: dict[str, Place],
    origin: Place,
) -> list[str]:
    """Items for a phrase such as "2 cannibals", where it makes no difference which."""
    free = [name for name in vocabulary.kinds[kind] if name not in taken]
    here = [name for name in free if places[name] == origin]
    if count > len(free):
        raise page.error(f"there are not {count} of {quoted(kind)} to carry", line.offset)
    if len(here) > count and not vocabulary.are_alike(kind):
        example = quoted(here[0])
        raise page.error(f"say which {quoted(kind)} goes, such as {example}", line.offset)
    return sorted(free, key=lambda name: places[name] != origin)[:count]
