"""A last look at the lines that no board used, so that none that matters is dropped in silence."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from symfold.boards.formats.cells import unpadded
from symfold.boards.formats.cut import Draft
from symfold.boards.formats.header import HEADER_LINE
from symfold.boards.formats.tables import counts_up
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.notices import Notices

_CELLS = re.compile(
    r"(?<![\w.:])[0-9?](?:[ \t,;|]++[0-9?](?![\w.:])){2}|^[#/ \t.]*+[1-9]{5}(?![0-9]*+[a-z])", re.M
)
_HASH_AMONG_CELLS = re.compile(r"^(?=.*#)(?=.*[0-9])(?:[ \t,;|]*+[0-9#](?![^\s,;|])){3,}+ *$", re.M)
_RULES = re.compile(r"\b(?:king|wrap(?:ped)?|torus|toroidal|max.value|weights)\b", re.I)
_CAPTION = re.compile(
    r"\W*+(?:total|sum|score|raw)|.{0,80}(?:[0-9] ?(?:x|by) ?[0-9]|(?:[0-9]{2}[-/:.]){2}[0-9])",
    re.I,
)
_WORD = re.compile(r"[^\W\d_]{2}")


def review(text: str, bare: str, drafts: list[Draft], shape_given: bool, notices: Notices) -> None:
    """`bare` is the text with no comments, labels or headers."""
    used = {row.line for draft in drafts for row in draft.rows}
    bare_lines = bare.split("\n", max(*used, drafts[-1].last_line) + 2)
    inferred = [draft for draft in drafts if draft.header is None and not shape_given]
    for draft in inferred:
        _look_for_lost_row(draft, bare_lines, used)
    for above, below in pairwise(inferred):
        is_close = not above.closed and below.rows[0].line <= above.rows[-1].line + 1
        if is_close and not (_is_unmistakable(above) and _is_unmistakable(below)):
            notices.add("began a new board here, since the rows change", below.rows[0].line)
    starts = [draft.rows[0].line for draft in drafts]
    for line, content in _lines_with(_CELLS, text):
        above = drafts[max(0, bisect_right(starts, line) - 1)]
        is_wrapped = above.rows[0].line < line <= above.last_line and bare_lines[line - 1].strip()
        if not (line in used or is_wrapped or HEADER_LINE.match(content) or "weights" in content):
            notices.add(f"skipped {quoted(content.strip())}, which is in no board", line)
            used.add(line)
    for line, _ in _lines_with(_HASH_AMONG_CELLS, text) if "#" in text else ():
        if line not in used or bare_lines[min(line, len(bare_lines)) - 1].strip():
            notices.add("read # as the start of a comment; a blocked cell is written x", line)
    if len(inferred) == len(drafts) and (rule := _RULES.search(text)):
        advice = "--shape, --wrap, --max-value and --weights set the rules"
        line = text.count("\n", 0, rule.start()) + 1
        notices.add(f"skipped the word {quoted(rule[0])}; {advice}", line)


def _is_unmistakable(draft: Draft) -> bool:
    """A hexagon, a square or a fair triangle is unlikely to be a piece of a damaged board."""
    top, bottom = (len(unpadded(draft.rows[end].cells)) for end in (0, -1))
    return len(draft.rows) > 2 and len(draft.rows) in (bottom, 2 * top - 1)


def _lines_with(pattern: re.Pattern[str], text: str) -> Iterator[tuple[int, str]]:
    line, position = 1, 0
    while found := pattern.search(text, position):
        line += text.count("\n", position, found.start())
        end = text.find("\n", found.end())
        position = len(text) if end < 0 else end
        yield line, text[text.rfind("\n", 0, found.start()) + 1 : position]


def _look_for_lost_row(draft: Draft, lines: list[str], used: set[int]) -> None:
    """A rectangle or a triangle less one row still looks whole, so look at what lies beside it."""
    lengths = [len(unpadded(row.cells)) for row in draft.rows]
    if lengths[-1] < max(lengths):  # a hexagon's outline shows where it ends
        return
    width = lengths[-1] + (lengths[0] < lengths[-1])
    is_square = lengths[0] == width == len(lengths)
    for line, text in draft.beside if draft.last_line else _lines_beside(draft, lines, used):
        words = re.findall(r"[^\s,;|]+", text)
        if _is_caption(text, words, draft):
            continue
        small_numbers = sum(len(word) == 1 and word.isdecimal() for word in words)
        most_words = width if is_square else width + 2
        has_typo = small_numbers >= max(2, width - 1) and len(words) <= most_words
        is_garbled = sum(map(str.isdecimal, text)) >= max(2, width - 1) and not _WORD.search(text)
        if (has_typo and not draft.last_line) or (is_garbled and not is_square):
            cause = f"cannot tell whether {quoted(text.strip())} is a row of the board"
            raise InputError(f"{cause}; mend it, or start it with #", line=line)


def _lines_beside(draft: Draft, lines: list[str], used: set[int]) -> list[tuple[int, str]]:
    first, last = draft.rows[0].line, draft.rows[-1].line
    near = range(max(first - 2, 1), min(last + 2, len(lines)) + 1)
    return [(n, lines[n - 1]) for n in near if n not in used and lines[n - 1].strip()]


def _is_caption(text: str, words: list[str], draft: Draft) -> bool:
    """Whether the text is a date, a total, column numbers, or the board's size and scores."""
    if _CAPTION.match(text) or counts_up(tuple(words)) or not re.search(r"[0-9]", text):
        return True
    values = [int(cell[:9]) for row in draft.rows for cell in row.cells if cell.isdecimal()]
    width = len(unpadded(draft.rows[-1].cells))
    scores = {str(sum(values)), str(sum(values) - len(values))}
    size = [str(len(draft.rows)), str(width)]
    return words in (size, [size[0], "x", size[1]]) or bool(scores & set(words) and len(words) < 3)
