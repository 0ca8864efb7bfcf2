"""The reader of plans: JSON, nested lists, a trip on each line, or a diagram of each state."""

import json
import os
import re
from collections.abc import Iterator
from typing import Any

from symfold.text.decode import read_text, source_name, tidy, with_line_feeds
from symfold.text.errors import InputError
from symfold.text.escape import printable, quoted
from symfold.transport.formats import nesting
from symfold.transport.formats.page import OnWarning, Page, open_page
from symfold.transport.formats.printed import TIME, printed_trips
from symfold.transport.formats.states import trips_between
from symfold.transport.formats.trips import whole_trips
from symfold.transport.formats.vocabulary import Phrases, Vocabulary
from symfold.transport.plan import Plan, Setting, Trip

MAX_LINE = 200_000

_STEP_NUMBER = re.compile(
    r"""[^\w<>]*+(?:(?:step|trip|move)\s*#?\d+\b|\d+(?=[.):\]]|"?\s*[,;|\t]))""", re.IGNORECASE
)
_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+(?=").*?"(?:plan|items|from|to|status)"', re.DOTALL)
_PART = re.compile(r"\W*+part\s*([12])\b", re.IGNORECASE)
_REPORT = re.compile(  # what the commands print besides trips and diagrams
    r"\s*+(?:(?:shortest|shortest plans|states searched|interchangeable|best found|still needed"
    r"|hint|dead end|graph|Not valid):|.*: \d+ trips?\b)"
)
_DIAGRAM_ROW = re.compile(r"\s*+(?:F\d+ +[E.](?:\s|$)|\| [^|]*$)")
_FLOOR_ROW = re.compile(r"\s*+F\d+\b(?!.*(?:\bF\d+\b|>|\bto\b|:))")  # and no route
_PRINTED = "\0"  # stands in for a printed trip, so that no name in it is taken for a comment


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
        text: A trip on each line, nested lists, a diagram of each state, or what `--json` prints.
        puzzle: The `Layout` or `Puzzle` that the plan is for.
        source: What messages call the text, such as its file's name.
        part: Which plan to read, if the text has one for each part of the elevator puzzle.
        on_warning: Told of each thing skipped or assumed that could matter. By default these go
            to Python's `warnings`.

    Returns:
        The trips, legal or not: `Plan.fault` judges them.

    Raises:
        InputError: The text holds no plan, names something that the puzzle lacks, or is ambiguous.
    """
    page = open_page(text, source, on_warning)
    vocabulary = Vocabulary(puzzle)
    printed = printed_trips(with_line_feeds(text).split("\n"), puzzle)
    if not printed and _JSON.match(page.text):
        written = list(_json_trips(page, vocabulary, part, text))
    else:
        page = _one_part(page, puzzle, part, printed)
        written = _listed_trips(page, vocabulary) or _written_trips(page, vocabulary, printed)
    if not written and puzzle.starts != puzzle.goals:
        raise page.error("found no trips: write one on each line, with the items that it carries")
    plan = Plan(puzzle, tuple(whole_trips(page, vocabulary, written)))
    page.deliver()
    return plan


def _one_part(page: Page, puzzle: Setting, part: int, printed: dict[int, Trip]) -> Page:
    """The page without its comments, the other part's plan, and what was printed around trips."""
    lines = page.text.split("\n")
    printed_beside = (tidy(f"{printable(puzzle.title)}: ").lstrip(), "| ")
    for index, line in enumerate(lines):
        if index in printed:
            lines[index] = _PRINTED
        elif len(line) > MAX_LINE and not nesting.NESTED.search(line):
            cause = f"a line longer than the limit of {MAX_LINE:,} letters"
            raise InputError(cause, page.source, index + 1)
        elif printed and line.lstrip().startswith(printed_beside):
            lines[index] = ""
        else:
            lines[index] = TIME.sub("", line)
    live, commented, _ = page.with_text("\n".join(lines)).split_comments()
    lines = (live if live.text.strip() else commented).text.split("\n")
    section = part
    for index, line in enumerate(lines):
        if heading := _PART.match(line):
            section = int(heading[1])
        if heading or section != part or _REPORT.match(line):
            lines[index] = ""
    return page.with_text("\n".join(lines))


def _listed_trips(page: Page, vocabulary: Vocabulary) -> list[Phrases]:
    """The inner lists of a nested list, unless trips stand outside it too."""
    if not (outer := nesting.nested_list(page)):
        return []
    rest = page.without([(outer.start, outer.stop)]).text
    if _PRINTED in rest or vocabulary.read(rest, 0).items:
        return []
    if not vocabulary.has_brackets:
        nesting.require_closed(page, outer.stop, outer.stop)
    trips = []
    for key, group in nesting.entries(page, outer):
        if key and not _STEP_NUMBER.fullmatch(key) and not key.isdecimal():
            raise page.error(f"{quoted(key)} needs brackets of its own", group.start)
        trips.append(trip := vocabulary.read(page.text[group.start : group.stop], group.start))
        if trip.unknown:
            raise page.error(vocabulary.complaint(trip.unknown), group.start)
    return trips


def _written_trips(page: Page, vocabulary: Vocabulary, printed: dict[int, Trip]) -> list[Phrases]:
    """The lines that are trips, or if there are none, the trips that the diagrams show."""
    lines = []
    rows = []
    drawn = any(_DIAGRAM_ROW.match(line) for _, line in page.lines())
    for index, (offset, line) in enumerate(page.lines()):
        if line.strip() == _PRINTED and index in printed:
            origin, target, items = printed[index]
            lines.append((line, Phrases(offset, [*items], places=[origin, target], is_move=True)))
        elif drawn and (_DIAGRAM_ROW.match(line) or _FLOOR_ROW.match(line)):
            rows.append((offset, line))
        elif not vocabulary.is_title(line):
            number = _STEP_NUMBER.match(line)
            lines.append((line, vocabulary.read(line[number.end() if number else 0 :], offset)))
    if not drawn or any(trip.has_load and not trip.unknown for _, trip in lines):
        if doubtful := [offset for offset, line in rows if not _DIAGRAM_ROW.match(line)]:
            page.warn("skipped this line as a row of a diagram", doubtful[0])
        return _trips_among(page, vocabulary, lines)
    for line, trip in lines:
        if trip.has_load or trip.places:
            page.warn(f"skipped {quoted(line.strip())}, which is no row of a diagram", trip.offset)
    return list(trips_between(page, vocabulary, rows))


def _trips_among(
    page: Page, vocabulary: Vocabulary, lines: list[tuple[str, Phrases]]
) -> list[Phrases]:
    """Other text may stand above or below the trips, but not among them.

    It gets a warning, since a first or last trip with its item misspelt looks just like it.
    """
    if not (found := [index for index, (_, trip) in enumerate(lines) if trip.is_trip]):
        return []
    for index, (line, trip) in enumerate(lines):
        among = found[0] <= index <= found[-1]
        if among and trip.unknown:
            raise page.error(vocabulary.complaint(trip.unknown), trip.offset)
        if trip.is_trip or not (trip.unknown or trip.places or _STEP_NUMBER.match(line)):
            continue
        if among:
            raise page.error("this trip names no item: write 'alone' or 'empty'", trip.offset)
        page.warn(f"skipped {quoted(line.strip())}, which is not a trip", trip.offset)
    trips = [lines[index][1] for index in found]
    if not vocabulary.has_brackets:
        nesting.require_closed(page, trips[0].offset or 0, trips[-1].offset or 0)
    for line, trip in (lines[index] for index in found):
        repeats = len(set(trip.items)) < len(trip.items)
        grouped = nesting.SIDE_BY_SIDE.search(line)
        if (repeats and grouped) or (len(found) == 1 and (repeats or grouped)):
            cause = "is this one trip or several? Give each trip a line, or nest the lists"
            raise page.error(cause, trip.offset)
    return trips


def _json_trips(page: Page, vocabulary: Vocabulary, part: int, text: str) -> Iterator[Phrases]:
    for record in _json_records(page, text):
        if isinstance(record, dict) and record.get("part", part) != part:
            continue
        trips = record.get("plan", [record]) if isinstance(record, dict) else record
        for number, trip in enumerate(trips if isinstance(trips, list) else [], 1):
            if isinstance(trip, list):
                trip = {"items": trip}
            if not isinstance(trip, dict) or not isinstance(trip.get("items"), list):
                raise page.error(f"trip {number} needs 'from', 'to' and a list of 'items'")
            try:
                places = [vocabulary.place(trip[key]) for key in ("from", "to") if key in trip]
                items = [vocabulary.item(name) for name in trip["items"]]
                direction = vocabulary.read(str(trip.get("direction", "")), 0).direction
            except KeyError as error:
                raise page.error(
                    vocabulary.complaint(error.args[0], f" in trip {number}")
                ) from None
            yield Phrases(None, items, places=places, leaves="to" not in trip, direction=direction)


def _json_records(page: Page, text: str) -> Iterator[Any]:
    """The JSON values, one after another. Clean JSON is not tidied, which could change a name."""
    text = text.lstrip("\ufeff")
    if not re.match(r'[ \t\r\n\[]*+\{[ \t\r\n]*+"[a-z]+": ', text):
        text = page.text
    position = 0
    while value := re.compile(r"\S").search(text, position):
        try:
            record, position = json.JSONDecoder().raw_decode(text, value.start())
        except json.JSONDecodeError as error:
            cause = f"not valid JSON: {error.msg.lower()}"
            raise InputError(cause, page.source, error.lineno) from None
        except (RecursionError, ValueError):
            raise page.error("nested too deeply, or holds a number that is too long") from None
        yield record
