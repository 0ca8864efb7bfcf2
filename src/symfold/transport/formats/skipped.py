"""The text of a layout's file that belongs to no floor. It is skipped only if it cannot matter."""

import re

from symfold.text.escape import quoted
from symfold.transport.formats.building import Building
from symfold.transport.formats.items import Row, floor_number, names_item, words
from symfold.transport.formats.page import Page
from symfold.transport.formats.rows import LABEL_THE_FLOORS
from symfold.transport.formats.sentences import FLOOR

_HALF_A_FLOOR = re.compile(
    r"""[^\w\n]*+(?:
        (?:the\ +)?\w+\ +(?:fl\w{1,4}\b|\w+\ +contains\b)  # a heading with a word misspelt
        | (?:the\ +\w+(?:\ f\w*)?|th?e?|floor)\s*$          # a heading cut short
        | (?:f|[^\W\d]\d\d?|f[^\s\d])(?:\s|$)               # a damaged label
    )
    | .*(?:(?<!\S)\.\ +\.(?!\S)|\ \.\ |\[\ ?\](?!\s*\w))    # empty cells, or an empty list
    | .*floor\ contains\b                                    # a heading with no number
    | .*\belevator["']?\ *[:=]                              # a start that is no number
    | .*\(\d+,\s                                            # a number beside the list of floors
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SUBJECT = re.compile(r"floor|\blevel|elev|vator|\bele.ator|\blift|capacity", re.IGNORECASE)
_GOAL = re.compile(rf"\W*{FLOOR} is the (?:goal|top)\W*", re.IGNORECASE)
_EMPTY_FLOOR = re.compile(r"(?i)\s*+(?:f?\d*:?(?: *\.)+|\[?\],?)\s*$|.*floor contains")
_BLANK_OR_RULE = re.compile(r"\s*+(?:`{3}\w*|[-=~+]{3,})?\s*")
_JOINED_ITEMS = re.compile(r"\w{1,3}[GM][a-z\d]\w{1,3}[GM]\b")


def account_for_rest(rest: Page, blocks: list[list[Row]], top: int, *, strict: bool) -> None:
    """Speak up for each line of `rest` that could be part of the layout.

    A line that names an item is an error if it lies within a block of rows or half fits a floor,
    or anywhere if `strict`. Other lines about items, floors or the elevator get a warning.
    """
    strays = []
    for offset, line in rest.lines():
        shown = quoted(line.strip())
        if names_item(line):
            at = offset + len(line) - len(line.lstrip())
            if _HALF_A_FLOOR.match(line):
                raise rest.error(f"cannot tell which floor {shown} describes", offset)
            if strict or any(rows[0].start < at and offset <= rows[-1].stop for rows in blocks):
                raise rest.error(f"{shown} names an item but belongs to no floor", offset)
            strays.append((offset, shown))
        elif _is_about_floors(line, top):
            rest.warn(f"skipped a remark that is not understood: {shown}", offset)
    if strays:
        offset, shown = strays[0]
        more = f" and {len(strays) - 1} more" if strays[1:] else ""
        rest.warn(f"skipped {shown}{more}: these items belong to no floor", offset)


def account_for_neighbours(building: Building, rows: list[Row], *, bare: bool) -> None:
    """Speak up for a line that touches rows with no `F`, since it may be a damaged one of them.

    Bare rows count their floors, so one that is taken for a title would move all the others.
    """
    page = building.page
    *_, above = page.lines(0, max(rows[0].start - 1, 0))
    below, *_ = page.lines(rows[-1].stop + 1)
    if re.search(r"[(\[{]\s*$", above[1]) and re.match(r"\s*[)\]}]", below[1]):
        return  # brackets around the rows
    for offset, line in (above, below):
        if _BLANK_OR_RULE.fullmatch(line) or (not bare and re.search(r"\w{3}|,,|--", line)):
            continue
        if bare and words(line) and (building.unpartnered or _JOINED_ITEMS.search(line)):
            cause = f"is {quoted(line.strip())} a title or a floor? Correct it, or "
            raise page.error(cause + LABEL_THE_FLOORS, offset)
        page.warn(f"skipped {quoted(line.strip())}, which is taken to be no floor", offset)


def account_for_comments(comments: Page) -> None:
    for offset, line in comments.lines():
        if names_item(line) or _EMPTY_FLOOR.match(line):
            comments.warn("skipped a commented line that looks like part of the layout", offset)
            return


def _is_about_floors(line: str, top: int) -> bool:
    """Whether the line half fits a floor, or gives a number to a floor or to the elevator."""
    if goal := _GOAL.fullmatch(line):
        return floor_number(goal["ordinal"] or goal["cardinal"]) != top
    if _HALF_A_FLOOR.match(line):
        return True
    if not _SUBJECT.search(line):
        return False
    written = re.findall(r"\w+", re.sub(r"(?i)(?:day|part) ?\w+|20\d\d", "", line))
    return any(floor_number(word) is not None or word in ("top", "bottom") for word in written)
