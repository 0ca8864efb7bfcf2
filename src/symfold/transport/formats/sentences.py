"""A layout in words: "The first floor contains a barium generator and ..."."""

import re
from itertools import chain, pairwise

from symfold.text.escape import quoted
from symfold.transport.formats.items import (
    NOTHING,
    Building,
    Item,
    ends_item,
    mention,
    read_items,
    words,
)
from symfold.transport.formats.page import Page, blank_out

_ORDINALS = (
    "ground first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
    "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_CARDINALS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen"
)
_NUMBERS = {"forth": 4} | {
    word: number for names in (_ORDINALS, _CARDINALS) for number, word in enumerate(names.split())
}
_FLOOR = (
    r"(?:the\s+)?(?:(?P<ordinal>\w+)\s+(?:floor|level)\b"
    r"|(?:floor|level)[ \t]*#?(?P<cardinal>\d+|(?<=\s)[a-z]+)\b)"
)
_HEADING = re.compile(
    rf"(?P<margin>^[^\w\n]*(?:\d+[^\w\n]+(?=the\s))?)?(?<![\w'])(?<!\w-){_FLOOR}"
    r"(?:\s+(?:also\s+)?(?P<verb>contains?|has|holds|is(?=\s+empty))\b"
    r"|(?(margin)(?!\.|[ \t]+(?:[a-z]{5}|(?:is|was|will|must|of|to)\b))|(?=[ \t]*:)))",
    re.IGNORECASE | re.MULTILINE,
)
_START = (
    r"\b(?:the\s+)?(?:elevator|lift)(?:\s+(?:is|will|starts?|begins?|initially|located)){0,3}"
    r"(?:\s+(?:on|at)\s+|[ \t]*[:=][ \t]*)"
    rf"(?:{_FLOOR}|f?(?P<bare>\d+))\.?"
)
_ELEVATOR_REMARK = r"(?i)(?:elevator|lift)\b.{0,40}(?:floor\W{1,3}\d|(?:nd|rd|th) floor)"
_LIST_NUMBER = re.compile(r"^[ \t>]*\(?\d+[.)][ \t]", re.MULTILINE)
_FULL_STOP = re.compile(r"""(?<=[\w"')*])[.!](?![^\W\d][gm]\b)""", re.IGNORECASE)
_NEAR_HEADING = r"(?im)^[^\w\n]*(?:the[ \t]+)?\w+[ \t]+(?:fl\w{1,4}\b|\w+[ \t]+contains\b).*"


def take_elevator(page: Page) -> tuple[Page, tuple[int, Item] | None]:
    """The page without a sentence such as "The elevator starts on floor 2", and what it says."""
    if "elevator" not in (lower := page.text.lower()) and "lift" not in lower:
        return page, None
    start = None
    for match in re.finditer(_START, page.text, re.IGNORECASE):
        floor = _number(match["ordinal"] or match["cardinal"] or match["bare"])
        if floor is None or (start and start[0] != floor):
            raise page.error("cannot tell on which floor the elevator starts", match.start())
        start = floor, Item("", "elevator", match.start())
    return page.with_text(re.sub(_START, blank_out, page.text, flags=re.IGNORECASE)), start


def read_sentences(page: Page) -> Building | None:
    """The floors that the page describes in words, or None if it describes none."""
    page = page.with_text(_LIST_NUMBER.sub(blank_out, page.text))
    headings = (
        (heading, floor)
        for heading in _HEADING.finditer(page.text)
        if (floor := _heading_floor(page, heading)) is not None
    )
    building, repeats, outside = Building(page), {}, []
    for current, following in pairwise(chain(headings, [None])):
        assert current is not None
        heading, floor = current
        if not building.described:
            outside.append((0, heading.start()))
        if floor in building.described:
            repeats[floor] = heading.end()
        building.describe(floor, heading.end())
        stop = following[0].start() if following else len(page.text)
        end = _end_of_list(page, heading.end(), stop)
        for item in read_items(page, page.text[heading.end() : end], heading.end()):
            building.place(item, floor)
        rest_of_line = page.text[end:stop].partition("\n")[0]
        if following or mention(rest_of_line):
            report_skipped(page, end, stop, inside=True)
        else:
            outside.append((end, stop))
    for start, stop in outside:  # with a floor missing, items outside the layout may well be its
        report_skipped(page, start, stop, inside=max(building.described) > len(building.described))
    if len(repeats) == len(building.described) > 1:
        cause = "every floor is described twice: keep one layout in a file"
        raise page.error(cause, min(repeats.values()))
    for floor, offset in repeats.items():
        page.warn(f"floor {floor} is described again; the items are added to it", offset)
    return building if building.described else None


def report_skipped(page: Page, start: int, stop: int, *, inside: bool = False) -> None:
    """Speak up if text that belongs to no floor names an item. Inside a layout that is an error."""
    text = page.text[start:stop]
    if remark := re.search(_ELEVATOR_REMARK, text):
        cause = "skipped a remark on the elevator; write 'The elevator starts on floor N.'"
        page.warn(cause, start + remark.start())
    if not (found := mention(text)):
        return
    if near := re.search(_NEAR_HEADING, text):
        cause = f"cannot tell which floor {quoted(near[0].strip())} describes"
        raise page.error(cause, start + near.start())
    line = quoted(text[text.rfind("\n", 0, found.start()) + 1 :].partition("\n")[0].strip())
    if inside:
        raise page.error(f"{line} names an item but belongs to no floor", start + found.start())
    count = sum(bool(mention(line)) for line in text.split("\n"))
    more = f" and {count - 1} more such line{'s' * (count > 2)}" if count > 1 else ""
    page.warn(f"skipped {line}{more}: these items belong to no floor", start + found.start())


def _heading_floor(page: Page, heading: re.Match[str]) -> int | None:
    """The floor that a heading names, or None if it is only a remark about floors."""
    if not heading["verb"] and heading["margin"] is None:
        before = page.text[max(0, heading.start() - 20) : heading.start()].rstrip()
        if before[-1:].isalpha() and not ends_item(before.split()[-1]):
            return None
    return _number(heading["ordinal"] or heading["cardinal"])


def _number(word: str) -> int | None:
    digits = re.fullmatch(r"(\d{1,9})(?:st|nd|rd|th)?", word.lower())
    return int(digits[1]) if digits else _NUMBERS.get(word.lower())


def _end_of_list(page: Page, start: int, stop: int) -> int:
    """Where a floor's items end: at a full stop, or before a line that does not carry them on.

    Items listed below their heading may each have a full stop.
    """
    end, unfinished, closed, gap, listed = start, True, False, False, False
    for offset, line in page.lines(start, stop):
        first = next(words(line), ("", 0))[0].lower()
        if not first:
            listed, gap = listed or offset == start, offset > start
            continue
        carries_on = mention(line) or first in ("a", "an", "and", *NOTHING) or _is_short(line)
        adjoins = not (gap and (closed or not listed))
        if offset > start and not (unfinished and end > start) and not (carries_on and adjoins):
            break
        full_stop = _FULL_STOP.search(line)
        if full_stop and not listed:
            return offset + full_stop.end()
        end, closed, gap = offset + len(line), bool(full_stop), False
        last = [first, *(word for word, _ in words(line[-200:]))][-1]
        if last.lower() in NOTHING:
            return end
        unfinished = not closed and not ends_item(last)
    return end


def _is_short(line: str) -> bool:
    """Whether the line holds only short forms, or a name that is wrapped at its hyphen."""
    written = [word for word, _ in words(line[:200])]
    return all(map(ends_item, written)) or line.rstrip().endswith(("-", "compatible"))
