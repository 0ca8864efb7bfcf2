"""A last look at the lines that no board used, so that none that matters is dropped in silence."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from symfold.boards.formats.cells import unpadded
from symfold.boards.formats.cut import Draft
from symfold.boards.formats.notices import Notices
from symfold.text.errors import InputError
from symfold.text.escape import quoted

_CELLS = re.compile(r"(?<![\w.:])[0-9?](?:[ \t,;|]++[0-9?](?![\w.:])){2}|^[#/ \t]*+[1-9]{5}", re.M)
_RULES = re.compile(r"\b(?:king|wrap(?:ped)?|torus|toroidal|max.value|weights)\b", re.I)
_TOTALS = re.compile(r"\W*(?:total|sum|score|raw|best)", re.I)
_MOST_LOOKED_AT = 10_000


def review(
    original: str, bare: str, drafts: list[Draft], shape_given: bool, notices: Notices
) -> None:
    """`bare` is the original text with no comments, labels or headers."""
    spans = [(draft.rows[0].line, draft.rows[-1].line) for draft in drafts]
    used = {row.line for draft in drafts for row in draft.rows}
    for line, text in _lines_with(_CELLS, original):
        index = bisect_left(spans, (line, line)) - 1
        wrapped = index >= 0 and line <= spans[index][1] + 1 and re.search(r"^[^(]*\)", text)
        if line not in used and not wrapped and not text.lstrip().lower().startswith("shape"):
            if not re.search(
                r"weights|^[\s0-9,]*$" if _is_within(spans, line) else "weights", text
            ):
                notices.add(f"skipped {quoted(text.strip())}, which is in no board", line)
    open_ended = [draft for draft in drafts if draft.header is None and not shape_given]
    if open_ended:
        _refuse_lost_rows(bare.split("\n", max(used) + 1), open_ended, used)
    if len(open_ended) == len(drafts) and (rule := _RULES.search(original)):
        line = original.count("\n", 0, rule.start()) + 1
        advice = "--shape, --wrap, --max-value and --weights set the rules"
        notices.add(f"skipped the word {quoted(rule[0])}; {advice}", line)


def _is_within(spans: list[tuple[int, int]], line: int) -> bool:
    index = bisect_left(spans, (line, line)) - 1
    return index >= 0 and line <= spans[index][1]


def _lines_with(pattern: re.Pattern[str], text: str) -> Iterator[tuple[int, str]]:
    line, position = 1, 0
    for _ in range(_MOST_LOOKED_AT):
        found = pattern.search(text, position)
        if not found:
            return
        line += text.count("\n", position, found.start())
        end = text.find("\n", found.end())
        position = len(text) if end < 0 else end
        yield line, text[text.rfind("\n", 0, found.start()) + 1 : position]


def _refuse_lost_rows(lines: list[str], drafts: list[Draft], used: set[int]) -> None:
    """A rectangle or a triangle less one row still looks whole, so look at the lines beside it."""
    for draft in drafts:
        first, last = draft.rows[0], draft.rows[-1]
        top, bottom = len(unpadded(first.cells)), len(unpadded(last.cells))
        if top == bottom and any(len(unpadded(row.cells)) != top for row in draft.rows):
            continue  # a hexagon
        if top == bottom == len(draft.rows):
            continue  # a square
        beside = range(first.line - (top == bottom), min(last.line + 1, len(lines)) + 1)
        for line in beside:
            text = lines[line - 1] if line > 0 and line not in used else ""
            if _resembles_row(text, bottom + (top != bottom), draft):
                cause = f"cannot tell whether {quoted(text.strip())} is a row of the board"
                raise InputError(f"{cause}; mend it, or start it with #", line=line)


def _resembles_row(text: str, width: int, draft: Draft) -> bool:
    if width < 2 or re.search(r"[()\[\]{}]", text):
        return False
    words = re.findall(r"[^\s,;|]+", text)
    if len(words) == 1:
        cells = [cell for row in draft.rows for cell in row.cells if cell.isdecimal()]
        total = sum(int(cell[:9]) for cell in cells)
        is_score = words[0] in (str(total), str(total - len(cells)))
        digits = sum(map(str.isdecimal, words[0]))
        return not is_score and len(words[0]) == width and digits >= max(3, width) - 1
    digits = sum(len(word) == 1 and word.isdecimal() for word in words)
    is_caption = (_TOTALS.match(text) and digits != width) or re.search(
        r"[0-9] ?(x|by) ?[0-9]", text
    )
    return not is_caption and digits >= max(2, width - 1) and len(words) >= width
