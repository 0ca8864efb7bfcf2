"""The reader of elevator layouts. It skips only text that cannot matter, and never guesses."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace

from symfold.text.decode import read_text, source_name
from symfold.text.notices import Notices, OnWarning
from symfold.transport.formats.layout_checks import (
    account_for,
    check_comments,
    check_partners,
    check_rows,
)
from symfold.transport.formats.layout_settings import FLOOR, Stated, take_settings
from symfold.transport.formats.passage import MAX_LETTERS, Passage, reading, set_comments_apart
from symfold.transport.formats.rows import (
    Row,
    divide,
    is_generator,
    names_item,
    read_entries,
    without_markup,
)
from symfold.transport.model.layout import MAX_PAIRS, PART_TWO_ELEMENTS, Layout, Pair

_PUZZLE_FILE = r'(?m)^ *\[vehicle\]|"vehicle" *:'
_FLOOR_HEADING = rf"(?im)^##{{1,5}} (?={FLOOR}:? *\r?\n\s*[^#\s])"  # in Markdown, and so no comment


def read_layout(
    path: str | os.PathLike[str],
    *,
    floors: int | None = None,
    capacity: int | None = None,
    start_floor: int | None = None,
    on_warning: OnWarning | None = None,
    on_read: Callable[[str], object] | None = None,
) -> Layout:
    """Read the start of an elevator puzzle from a file.

    Args:
        path: The file, or "-" for standard input.
        floors: As for `parse_layout`.
        capacity: As for `parse_layout`.
        start_floor: As for `parse_layout`.
        on_warning: As for `parse_layout`.
        on_read: As for `parse_layout`.

    Returns:
        The layout.

    Raises:
        InputError: The file cannot be read, or `parse_layout` refuses its text.
    """
    return parse_layout(
        read_text(path),
        source=source_name(path),
        floors=floors,
        capacity=capacity,
        start_floor=start_floor,
        on_warning=on_warning,
        on_read=on_read,
    )


def parse_layout(
    text: str,
    *,
    source: str | None = None,
    floors: int | None = None,
    capacity: int | None = None,
    start_floor: int | None = None,
    on_warning: OnWarning | None = None,
    on_read: Callable[[str], object] | None = None,
) -> Layout:
    """Read the start of an elevator puzzle from text.

    Args:
        text: Sentences, a diagram, both, nested lists, a row of items for each floor, or the TOML
            or JSON that `write_puzzle` writes.
        source: What messages call the text, such as its file's name.
        floors: The number of floors, whatever the text says.
        capacity: The most items on one trip, whatever the text says.
        start_floor: Where the elevator starts, counted from 1, whatever the text says.
        on_warning: Told of oddities that leave one reading. The default is Python's `warnings`.
        on_read: Given one line that says what was read: the format, and the items on each floor.

    Returns:
        The layout.

    Raises:
        InputError: The text holds no layout, has two readings, or has a part that could change the
            answer and is not understood.
    """
    given = {"floors": floors, "capacity": capacity, "elevator": start_floor}
    options = {name: value for name, value in given.items() if value is not None}
    with reading(text, source, on_warning) as notices:
        if re.search(_PUZZLE_FILE, text):
            from symfold.transport.formats.tables import layout_in_tables

            kind = "a puzzle file"
            layout = replace(layout_in_tables(text, notices), **options)  # type: ignore[arg-type]
        else:
            kind, layout = _read_rows(text, options, notices)
    if on_read:
        counts = ", ".join(str([*layout.starts.values()].count(floor)) for floor in layout.places)
        where = f"floors 1 to {layout.floors}, elevator on floor {layout.elevator}"
        load = "" if layout.capacity == Layout.capacity else f", capacity {layout.capacity}"
        on_read(f"read {source or 'the text'} as {kind}: {counts} items on {where}{load}")
    return layout


def _read_rows(text: str, options: dict[str, int], notices: Notices) -> tuple[str, Layout]:
    """The kind of the text, and its layout."""
    text = re.sub("--(?=floors|capacity|start-floor)", "", text)  # an option is no comment
    text = re.sub(_FLOOR_HEADING, "", text)
    live, commented, remarks = set_comments_apart(text)
    stated, page = take_settings(without_markup(live))
    rows, rest = divide(page)
    if not rows and len(commented.text) <= MAX_LETTERS:
        stated, page = take_settings(without_markup(commented))
        rows, rest = divide(page)
        rest.append(live)
        commented = Passage("")
    if not rows:
        expected = "sentences such as 'The first floor contains a barium generator.'"
        culprit = next((line for line in live.lines() if names_item(line.text)), live)
        raise culprit.error(f"found no layout: expected {expected} or rows such as 'F1 E BG'")
    kind = rows[0].kind
    is_from_zero = any(row.floor == 0 for row in rows)
    if is_from_zero:
        rows = [row._replace(floor=row.floor + 1) for row in rows]
        for name in stated.keys() & {"elevator", "goal"}:
            stated[name] = stated[name]._replace(value=stated[name].value + 1)
    diagram = [row for row in rows if row.kind != kind]
    main = rows[: len(rows) - len(diagram)]
    account_for([line for piece in rest for line in piece.lines()], main, notices)
    check_rows(main, is_from_zero, notices)
    pairs = _pairs(main)
    if diagram and Counter(p[1:] for p in _pairs(diagram)) != Counter(p[1:] for p in pairs):
        raise diagram[0].items.error("the diagram and the sentences give different layouts")
    check_comments(commented.lines() + remarks.lines(), main, notices)
    check_partners(pairs, main, notices)
    layout = Layout(
        tuple(pairs),
        options["floors"] if "floors" in options else _floors(rows, stated),
        options.get("capacity", stated["capacity"].value if "capacity" in stated else 2),
        options["elevator"] if "elevator" in options else _start_floor(rows, stated),
    )
    return kind + " and a diagram" * bool(diagram) + ", with 0 as floor 1" * is_from_zero, layout


def _floors(rows: list[Row], stated: dict[str, Stated]) -> int:
    """Fewer than the usual four floors may be the whole building, or just its part with items."""
    top = max(rows, key=lambda row: row.floor)
    if said := stated.get("floors") or stated.get("goal"):
        if said.value < top.floor or stated.get("goal", said).value != said.value:
            cause = f"{said.words} does not fit the rest: the goal is always the top floor"
            raise said.words.error(cause)
        return said.value
    if top.floor >= Layout.floors or (top.is_empty and top.kind not in ("sentences", "bare rows")):
        return top.floor
    if top.floor == 1 or (top.kind == "bare rows" and not top.is_empty):
        return Layout.floors  # one floor is no building, and blank rows at the end do not show
    cause = f"is floor {top.floor} the top, or are there the usual four floors?"
    raise top.items.error(f"{cause} Give --floors {top.floor} or --floors 4")


def _start_floor(rows: list[Row], stated: dict[str, Stated]) -> int:
    claims = [
        Stated(row.floor, row.items)
        for row in rows
        if any(entry["elevator"] for entry in read_entries(row.items))
    ]
    if said := stated.get("elevator"):
        if rows[0].kind == "nested lists" and not re.search(
            r"(?i)floor (?!:)|floor\W*$|f\d", said.words.text
        ):
            is_state = "," in said.words.text
            if said.value > 1 or (is_state and said.value == 1):
                floors = f"floor {said.value} or, counted from 0, floor {said.value + 1}"
                raise said.words.error(f"the elevator may start on {floors}: give --start-floor")
            said = said._replace(value=1)
        claims.append(said)
    for floor, words in claims:
        if floor != claims[0].value:
            raise words.error(f"the elevator is on floors {claims[0].value} and {floor}")
    if not claims and rows[0].kind in ("nested lists", "bare rows") and rows[0].is_empty:
        cause = "is this empty row the first floor or the top? Label the rows F1, F2 and so on"
        raise rows[0].items.error(f"{cause}, or give --start-floor")
    return claims[0].value if claims else 1


def _pairs(rows: list[Row]) -> list[Pair]:
    by_element = defaultdict(list)
    for row in rows:
        for entry in read_entries(row.items):
            if spelling := entry["name"] or entry["stem"]:
                by_element[spelling.casefold()].append((spelling, entry, row))
            if len(by_element) > MAX_PAIRS + len(PART_TWO_ELEMENTS):
                raise row.items.error(f"more than the limit of {MAX_PAIRS:,} pairs")
    return [pair for items in by_element.values() for pair in _pairs_spelt_alike(items)]


def _pairs_spelt_alike(items: list[tuple[str, re.Match[str], Row]]) -> list[Pair]:
    """Case tells elements apart only where each spelling has a whole pair: CoG CoM COG COM."""
    by_case = len(items) > 2 and set(Counter(item[0] for item in items).values()) == {2}
    first, entry, _ = items[0]
    longest_symbol = 3 if entry["stem"] else 2
    usual = first.upper() if len(first) <= longest_symbol else first.lower()
    is_spelt_out = entry["kind"] in ("generator", "microchip")
    if is_spelt_out and len(first) <= 3 and not (first.istitle() and first.isalpha()):
        usual = first
    floors: dict[str, dict[str, int]] = defaultdict(dict)
    for spelling, entry, row in items:
        element = spelling if by_case else usual
        kind = "generator" if is_generator(entry) else "microchip"
        if kind in floors[element]:
            cause = f"the {element} {kind} ({element}{kind[0].upper()}) is listed twice"
            raise row.items.error(f"{cause}; give each element a name of its own", entry.end())
        floors[element][kind] = row.floor
    if len(items) == 1 and row[:2] == ("bare rows", 1) and row.items.text.strip() == entry[0]:
        raise row.items.error(f"is {row.items} a title or an item? If an item, label it F1")
    return [Pair(name, at.get("generator"), at.get("microchip")) for name, at in floors.items()]
