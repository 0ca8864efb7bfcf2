"""A layout as one row for each floor: a diagram with labels from F1, or bare rows of items."""

import re
from itertools import islice
from typing import NamedTuple

from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.transport.elevator.layout import MAX_FLOORS, MAX_PAIRS
from symfold.transport.formats.items import NOTHING, Building, Item, mention, read_items, words
from symfold.transport.formats.page import Page, blank_out
from symfold.transport.formats.sentences import report_skipped

_DIAGRAM_ROW = re.compile(
    r"^[^\w\n]*(?:\d+[^\w\n]+)?[FL] ?(\d{1,9})\b(?:[ \t]+(?:contains|has)\b)?(.*)",
    re.IGNORECASE | re.MULTILINE,
)
_NUMBERED = r"\W*(\d{1,9})\b(?![ -]*(?i:generator|microchip|compatible|[gm])\b)"
_PLACEHOLDER = r"""[\s,;|"']*(?:(?:\.|-{1,2}|\[ ?\]|\{ ?\}|\( ?\))(?:[\s,;|"']+|$))+"""
_LABEL_THE_FLOORS = "label the rows F1, F2 and so on"


class Row(NamedTuple):
    """A line that could be a floor. `items` is None if it is blank or cannot be read."""

    offset: int
    text: str
    label: int | None
    items: list[Item] | None


def take_diagram(page: Page) -> tuple[Page, Building | None]:
    """The page without its rows labelled F1, F2 and so on, and the floors that they show."""
    building, end = Building(page), None
    for row in _DIAGRAM_ROW.finditer(page.text):
        _describe_once(building, int(row[1]), row.start(1))
        if end is not None:
            report_skipped(page, end, row.start(), inside=True)
        for item in read_items(page, row[2], row.start(2)):
            building.place(item, int(row[1]))
        end = row.end()
    if not building.described:
        return page, None
    return page.with_text(_DIAGRAM_ROW.sub(blank_out, page.text)), building


def read_bare_rows(page: Page) -> Building | None:
    """Rows of items, from the first floor up unless each starts with its floor's number."""
    rows = _block(_rows(page), page)
    if not rows:
        return None
    building = Building(page)
    numbered = any(row.label is not None for row in rows)
    if numbered:
        rows = [row for row in rows if any(words(row.text))]
    for floor, row in enumerate(rows, 1):
        if row.items is None:
            list(read_items(page, row.text, row.offset))  # raises if a word is to blame
            cause = "is this line an empty floor? Write '.' for one, or remove the line"
            raise page.error(cause, row.offset)
        if numbered and row.label is None:
            raise page.error("this row has no floor number, but others have", row.offset)
        floor = floor if row.label is None else row.label
        _describe_once(building, floor, row.offset)
        for item in row.items:
            building.place(item, floor)
    if not numbered:
        _require_plain_order(building, rows)
    return building


def _describe_once(building: Building, floor: int, offset: int) -> None:
    if floor in building.described:
        cause = f"floor {floor} has a second row: keep one diagram in a file"
        raise building.page.error(cause, offset)
    building.describe(floor, offset)


def _rows(page: Page) -> list[Row]:
    rows, filled = [], 0
    for offset, line in page.lines():
        rows.append(row := _row(page, offset, line))
        filled += bool(row.items)
        if filled > MAX_FLOORS:
            cause = f"more rows of items than the limit of {MAX_FLOORS} floors"
            raise page.error(cause, row.offset)
    return rows


def _row(page: Page, offset: int, line: str) -> Row:
    number = re.match(_NUMBERED, line)
    label, cut = (int(number[1]), number.end()) if number else (None, 0)
    offset, text = offset + cut, line[cut:]
    try:  # on a page of its own, since counting lines for errors that are dropped would be slow
        found = read_items(page.with_text(""), text, offset)
        items = list(islice(found, 2 * MAX_PAIRS + 6))
    except InputError:
        return Row(offset, text, label, None)
    empty = (
        (label is not None and not any(words(text)) and bool(text.strip()))
        or any(word.lower() in NOTHING for word, _ in words(text[:100]))
        or re.fullmatch(_PLACEHOLDER, text)
    )
    return Row(offset, text, label, items if items or empty else None)


def _block(rows: list[Row], page: Page) -> list[Row]:
    """The rows from the first floor's to the last's. Dropping one would move the others."""
    filled = [index for index, row in enumerate(rows) if row.items]
    if not filled:
        return []
    first, last = filled[0], filled[-1]
    numbered = rows[first].label is not None

    def is_floor(row: Row) -> bool:
        return row.items is not None and (row.label is not None) == numbered

    while first > 0 and is_floor(rows[first - 1]):
        first -= 1
    while last + 1 < len(rows) and is_floor(rows[last + 1]):
        last += 1
    elements = {item.element.lower() for row in rows for item in row.items or ()} - {""}
    for row in rows[:first] + rows[last + 1 :]:
        near = (word[:-1].lower() in elements for word, _ in words(row.text) if len(word) > 1)
        if is_floor(row):
            raise page.error(f"is this line an empty floor? If so, {_LABEL_THE_FLOORS}", row.offset)
        if mention(row.text) or (len(row.text) < 10_000 and all(near) and any(words(row.text))):
            list(read_items(page, row.text, row.offset))
    return rows[first : last + 1]


def _require_plain_order(building: Building, rows: list[Row]) -> None:
    """Refuse bare rows that may run from the top floor down, or may start or end in a title."""
    if building.elevator not in (None, 1):
        cause = f"cannot tell which row is the first floor: {_LABEL_THE_FLOORS}"
        raise building.page.error(cause, rows[0].offset)
    alone = set(building.unpartnered())
    for row in (rows[0], rows[-1]):
        if row.items and alone.issuperset(row.items) and len(list(words(row.text))) == 1:
            cause = f"is {quoted(row.text.strip())} a title or an item? If an item, "
            raise building.page.error(cause + _LABEL_THE_FLOORS, row.offset)
