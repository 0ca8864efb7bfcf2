"""The reader of plans: JSON, nested lists, a trip on each line, or a diagram of each state."""

import json
import os
import re
from collections.abc import Iterator

from symfold.text.decode import read_text, source_name, tidy, with_line_feeds
from symfold.text.errors import InputError
from symfold.text.escape import printable, quoted
from symfold.text.notices import Notices, OnWarning
from symfold.transport.formats.passage import Passage, inner_lists, reading, set_comments_apart
from symfold.transport.formats.rows import STEP_NUMBER
from symfold.transport.formats.trips import Phrases, Vocabulary, plain_words, whole_trips
from symfold.transport.model.layout import Layout
from symfold.transport.model.plan import Place, Plan, Setting, place_name, written_name

_JSON = r'(?s)\s*+(?:\[\s*+)?\{\s*+(?=").*?"(?:items|from|to|status|steps)"'
_TRIP_NUMBER = (
    r'(?i)^[^\w<>]*+(?:(?:step|trip|move)\s*#?\d+\b|\d+(?=[.):\]]|"?\s*[,;|\t]| +(?:up|down)\b))'
)
_EMPTY_TRIP = _TRIP_NUMBER + r"""|\W*?(?:\[ ?\]|\( ?\))|\s*+(?:[-.]|""|''),?\s*$"""
_REPORT = (  # what the commands print besides trips and diagrams
    r"\s*+(?:(?:shortest|shortest plans|states searched|interchangeable|best found|still needed"
    r"|hint|dead end|graph|Not valid):|(?!\d+\. .* -> ).*: \d+ trips?\b)"
)
_DIAGRAM_ROW = r"\s*+(?:F\d+ +[E.](?:\s|$)|\| [^|]*$)"
_FLOOR_ROW = _DIAGRAM_ROW + r"|\s*+F\d+\b(?!.*(?:\bF\d+\b|>|\bto\b|:))"  # a label, and no route
_NAME = r'"(?:[^"\\]|\\.)*+"|[^",]+?'
_PRINTED_TRIP = rf"\s*+\d++\. (?>({_NAME}) -> )(?>({_NAME}): )(.*)"
_CARRIED = rf"({_NAME})(?:, |$)"
_VEHICLE_SIGN = r"\\_/|-\*-|\[ \]| > |(?<=\s)E\b(?! ?(?:gen|micro|chip))"
_VEHICLE = ""  # its name among the items of a diagram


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
        on_warning: Told of what is skipped or assumed. The default is Python's `warnings`.

    Returns:
        The trips, legal or not: `Plan.fault` judges them.

    Raises:
        InputError: The text holds no plan, names something that the puzzle lacks, or is ambiguous.
    """
    with reading(text, source, on_warning) as notices:
        vocabulary = Vocabulary(puzzle)
        written = _printed_trips(_one_part(with_line_feeds(text), puzzle, part), puzzle)
        if not written and re.match(_JSON, tidy(text)):
            written = list(_json_trips(text, vocabulary, part))
        elif not written:
            live, commented, _ = set_comments_apart(text)
            page = _one_part(live.text if live.text.strip() else commented.text, puzzle, part)
            written = _listed_trips(page, vocabulary) or _trips_by_line(page, vocabulary, notices)
            if len(written) == 1:
                _require_one_trip(written[0])
        if not written and puzzle.starts != puzzle.goals:
            raise InputError("found no trips: write one on each line, with the items it carries")
        return Plan(puzzle, tuple(whole_trips(written, vocabulary, notices)))


def _one_part(text: str, puzzle: Setting, part: int) -> Passage:
    """The text without the other part's plan, and without what the commands print around trips."""
    lines = re.sub(r"(?m) \(time [\d.e+-]+\)$", "", text).split("\n")
    section = part
    for index, line in enumerate(lines):
        if label := isinstance(puzzle, Layout) and re.match(r"(?i)\W*+part\s*([12])\b", line):
            section = int(label[1])
        if label or section != part or re.match(_REPORT, line):
            lines[index] = ""
    return Passage("\n".join(lines))


def _require_one_trip(trip: Phrases) -> None:
    has_groups = re.search(r"[)\]}][\s,;]*+[(\[{]", trip.said.text)
    if has_groups or len(set(trip.items)) < len(trip.items):
        raise trip.said.error("is this one trip or several? Give each trip a line or a list")


def _listed_trips(page: Passage, vocabulary: Vocabulary) -> list[Phrases]:
    """The inner lists of a nested list, unless items stand outside it too."""
    entries, rest = inner_lists(page)
    if not entries or any(vocabulary.read(outside).items for outside in rest):
        return []
    for key, entry in entries:
        if not re.fullmatch(r"(?i)(?:step|trip|move)?\d*", key):
            raise entry.error(f"{quoted(key)} needs brackets of its own")
    return [vocabulary.understood(vocabulary.read(entry)) for _, entry in entries]


def _trips_by_line(page: Passage, vocabulary: Vocabulary, notices: Notices) -> list[Phrases]:
    """The lines that are trips, or if there are none, the trips that diagrams show.

    Text above or below the trips gets a warning, since a misspelt trip looks just like it.
    """
    titles = {plain_words(vocabulary.puzzle.title)} - vocabulary.names.spellings.keys()
    worded = [line for line in page.lines() if not re.match(_DIAGRAM_ROW, line.text)]
    untitled = [line for line in worded if plain_words(line.text) not in titles]
    lines = [vocabulary.read(line, ignoring=_TRIP_NUMBER) for line in untitled]
    trips = [line for line in lines if line.is_trip]
    prose = [line for line in lines if not re.match(_FLOOR_ROW, line.said.text)]
    rows = [line for line in page.lines() if re.match(_FLOOR_ROW, line.text)]
    is_drawn = any(re.match(_DIAGRAM_ROW, row.text) for row in rows)
    if is_drawn and all(line.unknown or not (line.items or line.kinds) for line in prose):
        lines = prose
        trips = []
    for line in lines:
        if trips and trips[0].said.line <= line.said.line <= trips[-1].said.line:
            vocabulary.understood(line).said.require_closed()
            if not line.is_trip and (line.places or re.match(_EMPTY_TRIP, line.said.text)):
                raise line.said.error("this trip names no item: write 'alone' or 'empty'")
        elif line.unknown or line.places:
            notices.add(f"skipped {line.said}, which is not a trip", line.said.line)
    return trips or list(_trips_between(rows, vocabulary))


def _json_trips(text: str, vocabulary: Vocabulary, part: int) -> Iterator[Phrases]:
    """One value, or one on each line. Clean JSON is not tidied, which could change a name."""
    text = text if re.match(r'[ \r\n\[]*+\{[ \r\n]*+"[a-z]+": ', text) else tidy(text)
    try:
        records = json.loads("[" + re.sub(r"(?<=[}\]])(?=[ \r]*\n\s*+[{\[])", ",", text) + "]")
    except ValueError as error:
        cause = f"not valid JSON: {str(error).partition(':')[0].lower()}"
        raise InputError(cause, line=getattr(error, "lineno", None)) from None
    items = {name: name for name in vocabulary.puzzle.starts}
    places = {str(place): place for place in vocabulary.puzzle.places}
    for record in records:
        if isinstance(record, dict):
            record = record.get("plan", [record]) if record.get("part", part) == part else []
        for number, trip in enumerate(record if isinstance(record, list) else [], 1):
            if not isinstance(trip, dict) or not isinstance(trip.get("items"), list):
                raise InputError(f"trip {number} needs 'from', 'to' and a list of 'items'")
            try:
                ends = [places[str(trip["from"])], places[str(trip["to"])]]
                yield Phrases(Passage("", 0), [items[str(name)] for name in trip["items"]], ends)
            except KeyError:  # not as `--json` prints it, so it is read as words
                route = [f"{key} {trip.get(key, '')}" for key in ("from", "to")]
                words = map(str, [*route, *trip["items"], trip.get("direction", "")])
                said = Passage(tidy(", ".join(words)), 0)
                yield vocabulary.understood(vocabulary.read(said), f"trip {number}")


def _printed_trips(page: Passage, puzzle: Setting) -> list[Phrases]:
    """The trips of a text that is just what `Plan.describe` writes, whatever the names are."""
    items = {printable(written_name(name)): name for name in puzzle.starts}
    places = {printable(written_name(place_name(place))): place for place in puzzle.places}
    trips = []
    for line in page.lines():
        trip = re.fullmatch(_PRINTED_TRIP, line.text)
        load = [name for name in re.findall(_CARRIED, trip[3] if trip else "") if name in items]
        if trip and {trip[1], trip[2]} <= places.keys() and trip[3] == (", ".join(load) or "empty"):
            ends = [places[trip[1]], places[trip[2]]]
            trips.append(Phrases(line, [items[name] for name in load], ends))
        elif not re.match(r"\s*+(?:$|\| |F\d+ +[E.] )", line.text):
            return []
    return trips


def _trips_between(rows: list[Passage], vocabulary: Vocabulary) -> Iterator[Phrases]:
    """The trips from each diagram to the next. The diagram of the start may be left out."""
    before = {**vocabulary.puzzle.starts, _VEHICLE: vocabulary.puzzle.vehicle_start}
    for top, after in _diagrams(rows, vocabulary).items():
        if missing := vocabulary.puzzle.starts.keys() - after.keys():
            raise top.error(f"this diagram does not show {quoted(min(missing))}")
        moved = [name for name in before if name != _VEHICLE and after[name] != before[name]]
        routes = {(before[name], after[name]) for name in (*moved, _VEHICLE) if name in after}
        if moved or top is not rows[0]:
            if len(routes) != 1:
                raise top.error("no one trip leads to this diagram from the state before")
            origin, target = routes.pop()
            yield Phrases(top, moved, [origin, target])
            before |= after | {_VEHICLE: target}


def _diagrams(rows: list[Passage], vocabulary: Vocabulary) -> dict[Passage, dict[str, Place]]:
    """Where each diagram shows everything, by its top row. A place's second row starts another."""
    diagrams: dict[Passage, dict[str, Place]] = {}
    drawn: set[Place] = set()
    for row in rows:
        found = vocabulary.understood(vocabulary.read(row, f"{_VEHICLE_SIGN}|{STEP_NUMBER}"))
        if not drawn or drawn.intersection(found.places):
            drawn = set()
            shown = diagrams[row] = {}
        here = found.items + [_VEHICLE for _ in re.findall(_VEHICLE_SIGN, row.text)]
        if len(found.places) != 1 or shown.keys() & here:
            raise row.error("a row must name one place, and nothing that its diagram has shown")
        drawn.update(found.places)
        shown.update(dict.fromkeys(here, found.places[0]))
    return diagrams
