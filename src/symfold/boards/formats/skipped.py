"""Accounts for the text that is in no board.

A hexagon's outline shows where it ends, and a header or `shape` says so. Any other board is open
ended: if it has lost a row it still looks whole, so what touches it and half fits gets a message.
"""

import re
from functools import cache
from itertools import pairwise

from symfold.boards.formats.cells import Draft, Row, counts_up
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.notices import Notices

_CELLS = re.compile(
    r"(?<![\w.:])[0-9?](?:[ \t,;|()\[\]]++[0-9?](?![\w.:])){2}|^\W*+[1-9]{5,}+\W*+$"
)
_WORD = re.compile(r"[^\W\d_]{2}")
_CAPTION = re.compile(r"^\W*+(?:total|sum|score|raw)|(?:[0-9]{2}[-/:.]){2}[0-9]", re.IGNORECASE)
_WIDE_GAP = re.compile(r"[0-9][ ,;\t][0-9](?: {3,}+|[,;\t]{2,}+)[0-9][ ,;\t][0-9]")


def facts(rows: list[Row]) -> list[str]:
    """What a caption may say of a board: its sum, its raw score, or its size."""
    values = [int(cell[:9]) for row in rows for cell in row.cells if cell.isdecimal()]
    sizes = [f"{len(rows)}{by}{len(rows[0].filled)}" for by in (" ", " x ", "x")]
    return [str(sum(values)), str(sum(values) - len(values)), *sizes]


def account(lines: list[str], open_ended: list[Draft], notices: Notices, comments: bool) -> None:
    """Tell of each of the unused lines, or of the comments, that could hold cells."""
    near = {
        line: draft
        for draft in open_ended
        for line in range(draft.rows[0].line - 2, draft.last_line + 3)
    }
    known = cache(lambda line: facts(near[line].rows))
    for line, text in enumerate(map(str.strip, lines), 1):
        if line not in near or not _half_fits(text, near[line]):
            if _CELLS.search(text) and "weights" not in text:
                notices.add(f"skipped {quoted(text)}, which is in no board", line)
            continue
        draft = near[line]
        words = re.findall(r"[^\s,;|]+", text)
        is_fact = len(words) < 3 and not {*words, text}.isdisjoint(known(draft.last_line))
        if is_fact and len(words) == 1 < len(text) and not draft.run_together:
            continue  # no row, whole or cut short, looks like this
        if _may_be_whole_row(text, line, draft) and not (comments or is_fact or counts_up(words)):
            cause = f"cannot tell whether {quoted(text)} is a row of the board"
            advice = "mend its brackets" if draft.bracketed else "mend it"
            raise InputError(f"{cause}; {advice}, or start it with #", line=line)
        notices.add(f"skipped {quoted(text)}, which may be part of the board", line)


def review_outlines(open_ended: list[Draft], lines: list[str], notices: Notices) -> None:
    """Say where the rows could have been parted into boards in another way."""
    for draft in open_ended:
        first = draft.rows[0].line
        steps = [below.line - above.line for above, below in pairwise(draft.rows)]
        if not steps:
            notices.add("read this line as a board of one row", first)
        elif max(steps) > max(1, min(steps)) and not draft.bracketed:
            notices.add("read the rows above and below the gap as one board", first)
        elif draft.ending == "," and first == draft.last_line:
            notices.add("the last row ends with a comma, so the board may be cut short", first)
        elif all(len(cell) > 1 and cell.isdecimal() for row in draft.rows for cell in row.filled):
            notices.add("read each run of digits as one cell", first)
        elif all(_WIDE_GAP.search(lines[row.line - 1]) for row in draft.rows):
            notices.add("read one board; if two stand side by side, put one below", first)
    for above, below in pairwise(open_ended):
        line = below.rows[0].line
        width = len(above.rows[0].filled)
        is_entry = ";" in above.ending and above.rows[0].line == above.last_line < line
        is_apart = line > above.last_line + 1 or (
            above.bracketed and (line > above.last_line or ";" in above.ending)
        )
        differ = width != len(below.rows[0].filled) or width in (1, len(above.rows))
        if not (is_entry or above.ending[-2:] in ("],", "),", "},") or (is_apart and differ)):
            notices.add(f"began a new board here, after {len(above.rows)} rows", line)


def _may_be_whole_row(text: str, line: int, draft: Draft) -> bool:
    """A board that is already square has the benefit of the doubt, and a triangle has its apex."""
    top = len(draft.rows[0].filled)
    bottom = len(draft.rows[-1].filled)
    digits = sum(map(str.isdecimal, text))
    if top < bottom:
        return line > draft.last_line and digits >= bottom
    return len(draft.rows) != top and digits >= max(2, top - 1)


def _half_fits(text: str, draft: Draft) -> bool:
    """Whether the text has a cell and no words, or has nearly all the cells of a row."""
    if _CAPTION.search(text):
        return False
    if draft.bracketed:
        has_cell = re.search(r"[(\[{] *+[0-9?*]|[0-9?*] *+[)\]}]", text) is not None
        return has_cell and not _WORD.search(text)
    if not _WORD.search(text):
        return re.search(r"[0-9?*x]", text) is not None
    words = re.findall(r"[^\s,;|]+", text)
    width = len(draft.rows[-1].filled)
    if len(draft.rows[0].filled) < width:
        width += 1  # the next row of a triangle
    cells = sum(word in set("0123456789?") for word in words)
    return cells >= max(2, width - 1) and len(words) <= width + 2
