"""A layout in words: "The first floor contains a barium generator and ..."."""

import re
from itertools import chain, pairwise

from symfold.transport.formats.items import NOTHING, Row, ends_item, floor_number, names_item, words
from symfold.transport.formats.page import Page

FLOOR = (
    r"(?:the\s+)?(?:(?P<ordinal>\w+)\s+(?:floor|level)\b"
    r"|(?:floor|level)[ \t]*#?(?P<cardinal>\d+|(?<=\s)[a-z]+)\b)"
)
# A floor, and then a verb or a colon. At the margin it needs neither, unless prose follows.
_HEADING = re.compile(
    rf"(?P<margin>^[^\w\n]*(?:\d+[^\w\n]+(?=the\s))?)?(?<![\w'])(?<!\w-){FLOOR}"
    r"(?:\s+(?:also\s+)?(?P<verb>contains?|has|holds|is(?=\s+empty))\b"
    r"|(?(margin)(?!\.|[ \t]+(?:[a-z]{5}|(?:is|was|will|must|of|to)\b))|(?=[ \t]*:)))",
    re.IGNORECASE | re.MULTILINE,
)
_ELEVATOR_START = re.compile(
    r"\b(?:the\s+)?(?:elevator|lift)(?:\s+(?:is|will|starts?|begins?|initially|located)){0,3}"
    rf"""(?:\s+(?:on|at)\s+|["']?[ \t]*[:=][ \t"']*)(?:{FLOOR}|(?P<bare>f?\d+))\.?""",
    re.IGNORECASE,
)
LIST_NUMBER = re.compile(r"^[ \t>]*\(?\d+[.)][ \t]", re.MULTILINE)
_FULL_STOP = re.compile(r"""(?<=[\w"')*])[.!](?![^\W\d][gm]\b)""", re.IGNORECASE)


def elevator_rows(page: Page) -> list[Row]:
    """Sentences such as "The elevator starts on floor 2"."""
    rows = []
    for match in _ELEVATOR_START.finditer(page.text):
        floor = floor_number(match["ordinal"] or match["cardinal"] or match["bare"])
        if floor is None:
            raise page.error("cannot tell on which floor the elevator starts", match.start())
        rows.append(Row(floor, match.start(), match.end(), match.end()))
    return rows


def sentence_rows(page: Page) -> list[Row]:
    """The floors that the page describes in words. A second sentence adds to its floor."""
    headings = [row for match in _HEADING.finditer(page.text) if (row := _heading(page, match))]
    limits = chain((heading.start for heading in headings), [len(page.text)])
    rows = [
        heading._replace(stop=_end_of_list(page, heading.stop, limit))
        for heading, (_, limit) in zip(headings, pairwise(limits), strict=True)
    ]
    firsts = {row.floor: row for row in reversed(rows)}
    repeats = {row.floor: row for row in rows if row != firsts[row.floor]}
    if len(repeats) == len(firsts) > 1:
        cause = "every floor is described twice: keep one layout in a file"
        raise page.error(cause, min(row.items_start for row in repeats.values()))
    for floor, row in repeats.items():
        page.warn(f"floor {floor} is described again; the items are added to it", row.items_start)
    if rows and _is_cut_short(page, rows):
        page.warn("the last sentence is unfinished: is the file cut short?", rows[-1].stop)
    return rows


def _heading(page: Page, match: re.Match[str]) -> Row | None:
    """The floor that a heading names, or None if it is only a remark about floors."""
    if not match["verb"] and match["margin"] is None:
        before = page.text[max(0, match.start() - 20) : match.start()].rstrip()
        if before[-1:].isalpha() and not ends_item(before.split()[-1]):
            return None
    floor = floor_number(match["ordinal"] or match["cardinal"])
    return None if floor is None else Row(floor, match.start(), match.end(), match.end())


def _end_of_list(page: Page, start: int, limit: int) -> int:
    """Where a floor's items end: at a full stop, or before a line that does not carry them on.

    Items listed below their heading may each have a full stop.
    """
    lines = list(page.lines(start, limit))
    first_line = lines[0][1]
    listed = not words(first_line)
    end = start + len(first_line) if listed else start
    unfinished = False
    for offset, line in lines:
        if not (written := words(line)):
            continue
        after_gap = page.text.count("\n", end, offset) > 1
        may_follow = not after_gap or (listed and not _FULL_STOP.search(page.text, end - 3, end))
        if offset > start and not unfinished and not (may_follow and _is_items(line)):
            break
        full_stop = _FULL_STOP.search(line)
        if full_stop and not listed:
            return offset + full_stop.end()
        end = offset + len(line.rstrip())
        if written[-1].lower() in NOTHING:
            break
        unfinished = not full_stop and not ends_item(written[-1])
    return end


def _is_items(line: str) -> bool:
    """Whether the line reads as more items, of which the last may be wrapped at its hyphen."""
    written = words(line)
    return (
        names_item(line)
        or written[0].lower() in ("a", "an", "and", *NOTHING)
        or all(map(ends_item, written))
        or line.rstrip().endswith("-")
    )


def _is_cut_short(page: Page, rows: list[Row]) -> bool:
    """Whether the last list lacks the ending that the others have: a full stop, or an item."""
    *others, last = (page.text[row.items_start : row.stop].lower() for row in rows)
    if _FULL_STOP.search(last) or NOTHING.intersection(words(last)):
        return False
    if others and all(map(_FULL_STOP.search, others)):
        return True
    has_verb = page.text[rows[-1].start : rows[-1].items_start].endswith(("s", "contain"))
    return has_verb and not any(map(ends_item, words(last)[-1:]))
