"""A layout as one row for each floor: a diagram, nested lists, or bare rows of items."""

import re
from itertools import islice

from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.transport.elevator.layout import MAX_FLOORS
from symfold.transport.formats import nesting
from symfold.transport.formats.building import MAX_ITEMS, Building
from symfold.transport.formats.items import (
    FILLERS,
    NOTHING,
    Row,
    ends_item,
    floor_number,
    read_items,
    words,
)
from symfold.transport.formats.page import Page

LABEL_THE_FLOORS = "label the rows F1, F2 and so on"
STEP_NUMBER = r"(?:(?:\((?:step )?\d+\)|step \d+)[ \t]*+)?$"  # as in `F1 E HG HM   (0)`

_DIAGRAM_LABEL = re.compile(
    r"^[^\w\n]*+(?:\d+[^\w\n]+)?[FL] ?(\d{1,9})\b(?:[ \t]+(?:contains|has)\b)?",
    re.IGNORECASE | re.MULTILINE,
)
_ROW_END = re.compile(STEP_NUMBER, re.IGNORECASE | re.MULTILINE)
_NUMBER_LABEL = re.compile(r"\W*+(\d{1,9})\b(?![ -]*(?i:generator|microchip|compatible|[gm])\b)")
_EMPTY_ROW = re.compile(r"""[\s,;|"']*+(?:(?:\.|--?|\[ ?\]|\{ ?\}|\( ?\))(?:[\s,;|"']++|$))++""")
_GROUP_BREAK = re.compile(r"""[;|/]|["'],\s*["']""")


def diagram_rows(page: Page) -> list[Row]:
    """The rows that are labelled F1, F2 and so on."""
    rows = []
    for label in islice(_DIAGRAM_LABEL.finditer(page.text), MAX_FLOORS + 1):
        stop = next(_ROW_END.finditer(page.text, label.end())).start()
        rows.append(Row(int(label[1]), label.start(), label.end(), stop))
    return _checked(page, rows)


def list_rows(page: Page) -> list[Row]:
    """The inner lists of a nested list, from the first floor up unless they have keys."""
    outer = nesting.nested_list(page)
    if not outer or not any(map(ends_item, words(page.text[outer.start : outer.stop]))):
        return []
    if _NUMBER_LABEL.match(page.text[: outer.start].rpartition("\n")[2]):
        return []  # one numbered row, with its items in groups
    if len(outer.children) == 1 and outer.children[0].children:
        raise page.error("nested too deeply: expected one list for each floor", outer.start)
    if page.text.count('"', outer.start, outer.stop) % 2:
        raise page.error("a quotation mark in this list is never closed", outer.start)
    entries = list(nesting.entries(page, outer))
    rows: list[Row] = []
    for position, (key, group) in enumerate(entries, 1):
        floor: int | None = position
        if key or entries[0][0]:
            floor = floor_number(re.sub(r"(?i)\s*floor\s*", "", key))
        if floor is None:
            raise page.error(f"expected a floor's number or list, not {quoted(key)}", group.start)
        rows.append(Row(floor, rows[-1].stop if rows else outer.start, group.start, group.stop))
    return _checked(page, rows)


def numbered_rows(page: Page) -> list[Row]:
    """The rows that start with their floor's number, if one of them holds an item."""
    rows = []
    filled = False
    for offset, line in page.lines():
        label = _NUMBER_LABEL.match(line)
        if label and line[label.end() :].strip():
            row = Row(int(label[1]), offset, offset + label.end(), offset + len(line))
            if (count := _count_items(page, row.items_start, row.stop)) is not None:
                rows.append(row)
                filled |= count > 0
    return _checked(page, rows) if filled else []


def bare_rows(page: Page) -> list[Row]:
    """Rows of items with no labels, from the first floor up. Every line among them is a floor."""
    lines = list(page.lines())
    filled = {at for at, line in lines if _count_items(page, at, at + len(line))}
    if not filled:
        return []
    floors = filled | {at for at, line in lines if _marks_empty(line)}
    first = min(floors)
    last = max(floors)
    rows: list[Row] = []
    for offset, line in lines:
        if not first <= offset <= last:
            continue
        if not words(line) and not _marks_empty(line):
            cause = "is this line an empty floor? Write '.' for one, or remove the line"
            raise page.error(cause, offset)
        if len(rows) == MAX_FLOORS:
            raise page.error(f"more rows of items than the limit of {MAX_FLOORS} floors", offset)
        if filled == {offset} and _has_groups(line):
            cause = "is this one floor or several? Give each floor a line, or nest the lists"
            raise page.error(cause, offset)
        rows.append(Row(len(rows) + 1, offset, offset, offset + len(line)))
    for mark in ".#":  # in one row alone, it may be an empty floor or a line end that was lost
        odd = [at for at, line in lines if at in filled and mark in line]
        if len(odd) == 1 < len(filled):
            page.warn(f"skipped a stray '{mark}': is this line one floor?", odd[0])
    return _checked(page, rows)


def require_plain_order(building: Building, rows: list[Row]) -> None:
    """Refuse bare rows that may run from the top floor down, or may start or end in a title."""
    page = building.page
    if building.elevator not in (None, 1):
        cause = f"cannot tell which row is the first floor: {LABEL_THE_FLOORS}"
        raise page.error(cause, rows[0].start)
    for row in (rows[0], rows[-1]):
        word, *more = words(page.text[row.start : row.stop]) or [""]
        if not more and any(row.start <= item.offset < row.stop for item in building.unpartnered):
            cause = f"is {quoted(word)} a title or an item? If an item, {LABEL_THE_FLOORS}"
            raise page.error(cause, row.start)


def _count_items(page: Page, start: int, stop: int) -> int | None:
    """How many items a stretch of the page holds, or None if it is no list of items."""
    try:
        return len(list(islice(read_items(page, start, stop), MAX_ITEMS)))
    except InputError:
        return None


def _marks_empty(line: str) -> bool:
    written = set(words(line.lower()))
    return bool(_EMPTY_ROW.fullmatch(line) or (written & NOTHING and written <= NOTHING | FILLERS))


def _has_groups(line: str) -> bool:
    """Whether a line divides its items as `HG HM; LG LM` and `[HG], [HM]` do."""
    sizes = [sum(map(ends_item, words(part))) for part in _GROUP_BREAK.split(line)]
    return sum(sizes) > max(sizes) > 1 or bool(nesting.SIDE_BY_SIDE.search(line))


def _checked(page: Page, rows: list[Row]) -> list[Row]:
    """The rows, provided that each floor has one and that every bracket in them is closed."""
    seen = set()
    for row in rows:
        if row.floor in seen:
            cause = f"floor {row.floor} has a second row: keep one layout in a file"
            raise page.error(cause, row.items_start)
        seen.add(row.floor)
    if rows:
        nesting.require_closed(page, rows[0].items_start, rows[-1].stop)
        *others, last = (page.text[row.items_start : row.stop].split() for row in rows)
        widths = {len(cells) for cells in others}
        if len(widths) == 1 and "." in others[0][1:] and len(last) < len(others[0]):
            page.warn("the last row has fewer cells than the others", rows[-1].stop)
    return rows
