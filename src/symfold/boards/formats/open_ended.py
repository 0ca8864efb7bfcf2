"""Accounts for the text around boards, and refuses boards that could be parted in another way.

A hexagon's outline shows where it ends, and a header or a given shape says so. Any other board is
open ended: with a row more or less it still looks whole.
"""

import re
from itertools import pairwise

from symfold.boards.formats.cut import counts_up, facts
from symfold.boards.formats.doubts import doubt, is_two_copies
from symfold.boards.formats.rows import Draft
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.notices import Notices

_CELLS = re.compile(r"(?<![\w.:])[\d?](?:[ \t,;|()\[\]]+[\d?](?![\w.:])){2}|^\W*[1-9]{5,}\W*$")
_CAPTION = re.compile(r"^\W*(?:total|sum|score|raw)|(?:[0-9]{2}[-/:.]){2}[0-9]", re.IGNORECASE)
_WIDE_GAP = re.compile(r"[0-9][ ,;\t][0-9](?: {3,}|[,;\t]{2,})[0-9][ ,;\t][0-9]")
_WEIGHTS = re.compile(r"weights(?: -?[0-9]+)+")  # as a summary line has them
_WORD = re.compile(r"[^\W\d_]{2}|\([a-z]\)")
_SAY_WHICH = "say which with --shape"


def is_open_ended(draft: Draft) -> bool:
    is_hexagon = len(draft.rows[len(draft.rows) // 2].filled) > len(draft.rows[-1].filled)
    return not is_hexagon and draft.header is None


def refuse_rows_beside(open_ended: list[Draft], unused: list[str], lines: list[str]) -> None:
    """Text near a board may be one of its rows, damaged or cut short."""
    for line, text, draft in _near(open_ended, unused, lines):
        if _may_be_row(text, line, draft, lines):
            remedy = f"mend or delete it, or {_SAY_WHICH}"
            raise doubt(quoted(text), "a row of the board or a caption", remedy, line)


def refuse_rows_in_comments(open_ended: list[Draft], comments: list[str], lines: list[str]) -> None:
    """Where a comment lacks just one cell or bracket of a row, the mark may be a slip."""
    for line, text, draft in _near(open_ended, comments, lines):
        first, last = draft.rows[0], draft.rows[-1]
        cells = list(text) if _is_run_together(draft, lines) else re.findall(r"[^\s,;|]+", text)
        width = len(last.filled) + (len(first.filled) < len(last.filled))
        is_row = len(cells) == width - 1 and all(len(cell) == 1 for cell in cells)
        if draft.bracketed:
            is_row = re.fullmatch(r"[0-9?*x, ]+[)\]}][,;]?", text) is not None
        is_fact = not first.line < line < last.line and "".join(cells) in facts(draft.rows)
        if is_row and not is_fact and first.line - 1 <= line <= last.line + 1:
            remedy = f"mend or delete it, or {_SAY_WHICH}"
            raise doubt("this line", "a comment or a row of the board", remedy, line)


def account_for_cells(unused: list[str], drafts: list[Draft], notices: Notices) -> None:
    """Cells in no board may be what is left of one. Among words they are a part of the text."""
    for line, text in enumerate(map(str.strip, unused), 1):
        if not (text and _CELLS.search(_WEIGHTS.sub("", text))):
            continue
        cells = re.findall(r"[0-9?]+", text)
        is_score = len(cells) == 1 and any(cells[0] in facts(draft.rows) for draft in drafts[:99])
        if _WORD.search(text) or (counts_up(cells) and "(" not in text):
            notices.add(f"skipped {quoted(text)}, which is in no board", line)
        elif not is_score:
            remedy = "mend it, or start it with #"
            raise doubt(quoted(text), "a damaged board or a caption", remedy, line)


def refuse_open_bracket(last: Draft, unused: list[str]) -> None:
    left = "".join(unused)
    opened = len(re.findall(r"(?<![-:])[(\[{](?![^\W\d])", left))  # not those of prose
    if opened > sum(map(left.count, ")]}")):
        cause = "a bracket is never closed, so the board may be cut short; close it"
        raise InputError(f"{cause}, or give --shape", line=last.rows[-1].line)


def refuse_tiny_boards(open_ended: list[Draft], drafts: list[Draft]) -> None:
    """Two short lines of numbers directly above a larger board may be its counts."""
    starts = {draft.rows[0].line: draft for draft in drafts}
    for draft in open_ended:
        below = starts.get(draft.rows[-1].line + 1)
        if below and not draft.bracketed and len(draft.rows) == 2 < len(below.rows):
            raise doubt("this", "a board or a caption", _SAY_WHICH, draft.rows[0].line)


def refuse_other_partings(open_ended: list[Draft], lines: list[str], marks: bool) -> None:
    for draft in open_ended:
        if readings := _two_readings(draft, lines, marks):
            raise doubt("this", readings, _SAY_WHICH, draft.rows[0].line)
    for above, below in pairwise(open_ended):
        if not _are_apart(above, below):
            remedy = f"put each board on a line that ends with a semicolon, or {_SAY_WHICH}"
            readings = "a new board or more of the one above"
            raise doubt("this", readings, remedy, below.rows[0].line)


def _may_be_row(text: str, line: int, draft: Draft, lines: list[str]) -> bool:
    first, last = draft.rows[0].line, draft.rows[-1].line
    width = len(draft.rows[-1].filled)
    is_square = len(draft.rows) == len(draft.rows[0].filled)
    words = re.findall(r"[^\s,;|]+", text)
    known = set(facts(draft.rows))
    if first < line < last:
        return True
    if "".join(words) in known or known.issuperset(words):
        return len(text) == 1 and line > last and not is_square  # a digit may be a row cut short
    if len(text) > 1 and text.isdecimal() and not _is_run_together(draft, lines):
        return len(text) == width  # any other number is no row without its spaces
    if line < first and len(words) > 2 and counts_up(words):
        return False
    is_whole = len(re.findall(r"[0-9?]", text)) >= max(2, width - 1)
    return is_whole or first - _spacing(draft) <= line <= last + _spacing(draft)


def _two_readings(draft: Draft, lines: list[str], marks: bool) -> str | None:
    rows = draft.rows
    height = len(rows)
    width = len(rows[0].filled)
    if height == 1:
        return None
    if draft.bracketed:
        is_cut = draft.ending == "," and rows[0].line == rows[-1].line
        return "a whole board or, since it ends with a comma, one cut short" if is_cut else None
    gaps = [at for at in range(1, height) if rows[at].line - rows[at - 1].line > _spacing(draft)]
    if gaps and width > 1 and (height != width or any(1 < at < height - 1 for at in gaps)):
        return "one board with a gap between its rows or two things"
    if width != height and is_two_copies(draft.cells):
        return "one board or two copies of a smaller one"
    if not marks and _may_have_caption(draft):
        return "a board or a smaller one with a caption of numbers"
    if all(_WIDE_GAP.search(lines[row.line - 1]) for row in rows):
        return "one board or two side by side"
    return None


def _are_apart(above: Draft, below: Draft) -> bool:
    """Whether both are whole by their outlines, or are written as two boards always are."""
    first, last = above.rows[0].line, above.rows[-1].line
    step = below.rows[0].line - last
    is_entry = ";" in above.ending and first == last and step > 0
    if is_entry or (above.is_listed and ";" not in above.ending) or above.cells == below.cells:
        return True
    height = len(above.rows)
    width = len(above.rows[0].filled)
    if not above.is_listed and step <= (0 if above.bracketed else 1):
        return False
    if width == 1 or width != len(below.rows[0].filled):
        return True
    if width == height and above.bracketed and above.ending != ",":
        return True
    are_halves = height == 2 != width or 2 * height == width
    return height == len(below.rows) and not are_halves


def _may_have_caption(draft: Draft) -> bool:
    """Whether an outer row gives the size or scores of the rest, or numbers the columns."""
    first = draft.rows[0].filled
    total, raw, *sizes = facts(draft.rows[1:])
    has_number = any(len(cell) > 1 and cell.isdecimal() for cell in first + draft.rows[-1].filled)
    # No corner holds 4, but 1 2 3 is an ordinary top row.
    is_numbering = counts_up(first) and (len(first) > 3 or len(first) == len(draft.rows) - 1 == 3)
    is_fact = len(draft.rows) > 2 and ("".join(first) in sizes or first == (total, raw))
    return has_number or is_numbering or is_fact


def _near(
    open_ended: list[Draft], rest: list[str], lines: list[str]
) -> list[tuple[int, str, Draft]]:
    """Those of the rest that lie within two lines of a board, and half fit one of its rows."""
    texts = {line: text.strip() for line, text in enumerate(rest, 1) if text.strip(" \t;")}
    return [
        (line, texts[line], draft)
        for draft in (open_ended if texts else ())
        for line in range(draft.rows[0].line - 2, draft.rows[-1].line + 3)
        if line in texts and _half_fits(texts[line], draft, lines)
    ]


def _half_fits(text: str, draft: Draft, lines: list[str]) -> bool:
    """Whether the text has a cell and no words, or has nearly all the cells of a row."""
    if _CAPTION.search(text):
        return False
    if not _WORD.search(text):
        cell = r"[(\[{] *[0-9?*]|[0-9?*] *[)\]}]" if draft.bracketed else r"[0-9?*x]"
        return re.search(cell, text) is not None
    width = len(draft.rows[-1].filled)
    if draft.bracketed:
        row = rf"[(\[{{] *(?:[0-9?*x][ ,]*){{{max(3, width)},{width + 2}}}(?<!\d\d)[)\]}}]"
        return re.search(row, text) is not None
    if _is_run_together(draft, lines):
        return re.match(rf"[0-9?*x]{{{width},{width + 1}}}\s", text) is not None
    words = re.findall(r"[^\s,;|]+", text)
    is_cell = [word in set("0123456789?") for word in words]
    is_brief = len(words) <= width + 2
    return sum(is_cell if is_brief else is_cell[:width]) >= max(2, width - 1)


def _spacing(draft: Draft) -> int:
    """How many lines each row lies below the one before, where there is no gap."""
    steps = (below.line - above.line for above, below in pairwise(draft.rows))
    return max(1, min(steps, default=1))


def _is_run_together(draft: Draft, lines: list[str]) -> bool:
    last = draft.rows[-1]
    return "".join(last.filled) in lines[last.line - 1]
