"""Decides what kind of board file a text is, finds its boards, and accounts for all other lines.

A hexagon's outline shows where it ends, and a header or a given shape says so. Any other board is
open ended: if it has lost a row it still looks whole, so text that touches it gets a message.
"""

import re
from dataclasses import dataclass
from itertools import pairwise

from symfold.boards.formats import limits, records
from symfold.boards.formats.cut import counts_up, cut, facts
from symfold.boards.formats.header import HEADER_LINE, parse_header
from symfold.boards.formats.rows import BLOCKED, TAKEN, Draft, find_lines, find_lists, undecorated
from symfold.boards.model.shape import Shape
from symfold.text.comments import split_comments
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.notices import Notices

_ROW_WITH_HASHES = re.compile(r"^(?=.*#)[#0-9?*x \t,;|()\[\].]++$", re.MULTILINE)
_RULES = re.compile(r"\b(?:king|wrap(?:ped)?|torus|toroidal|max.value|weights)\b", re.IGNORECASE)
_CELLS = re.compile(r"(?<![\w.:])[\d?](?:[ \t,;|()\[\]]++[\d?](?![\w.:])){2}|^\W*+[1-9]{5,}+\W*$")
_CAPTION = re.compile(r"^\W*+(?:total|sum|score|raw)|(?:[0-9]{2}[-/:.]){2}[0-9]", re.IGNORECASE)
_WIDE_GAP = re.compile(r"[0-9][ ,;\t][0-9](?: {3,}+|[,;\t]{2,}+)[0-9][ ,;\t][0-9]")


@dataclass
class Drafter:
    """Reads with one set of options. `marks` is for partial boards, where `*` is a cell."""

    shape: Shape | None
    zero_based: bool
    marks: bool
    notices: Notices

    def drafts(self, text: str, name: str) -> list[Draft]:
        """At least one draft: from JSON, from values by node, or from rows."""
        limits.require_small_boards(text)
        has_field = re.search(r'"(?:rows|values)"\s{0,9}:', text)
        if has_field and (runs := records.json_drafts(text, self.shape)):
            return [draft for run in runs for draft in self._cut(run, run.header)]
        matches = enumerate(map(HEADER_LINE.match, text.split("\n")), 1)
        headers = {line: parse_header(found[1], line) for line, found in matches if found}
        plain = HEADER_LINE.sub("", text)
        if self.shape is not None and self.shape.blocked:
            plain = _ROW_WITH_HASHES.sub(lambda row: row[0].replace("#", BLOCKED), plain)
        live, commented, remarks = split_comments(plain)
        if not headers and self.shape is not None and self.shape.kind == "graph":
            lines = {n: line.strip() for n, line in enumerate(live.split("\n"), 1) if line.strip()}
            draft = records.node_table(lines, self.shape)
            if not (draft or self.marks or self.zero_based):
                draft = records.pace_solution(lines, self.shape, name, self.notices)
            if draft:
                return [draft]
        drafts = self._read(live, headers, [commented, remarks])
        drafts = drafts or self._read(commented, headers, [live, remarks])
        if not drafts:
            raise _no_board(text, self.shape)
        if not (headers or self.shape) and (rule := _RULES.search(text)):
            cause = f"skipped {quoted(rule[0])}; --shape and the other options set the rules"
            self.notices.add(cause, text.count("\n", 0, rule.start()) + 1)
        return self._each_once(drafts)

    def _read(self, text: str, headers: dict[int, Shape], comments: list[str]) -> list[Draft]:
        """The boards in a text, with an account of all its other lines and of its comments."""
        lines = undecorated(text, stars_are_cells=self.marks).split("\n")
        drafts = []
        unused = []
        for start, end in pairwise(sorted({1, *headers, len(lines) + 1})):
            section = "\n".join(lines[start - 1 : end - 1])
            found, rest = self._section(section, start, headers.get(start), asides=False)
            if not found:
                found, rest = self._section(section, start, headers.get(start), asides=True)
            if not found and start in headers and text.strip():
                raise InputError(f"no board of {headers[start].name} follows this", line=start)
            drafts += found
            unused += rest.replace(TAKEN, " ").split("\n")
        if not drafts:
            return []
        left = "".join(unused)
        if sum(map(left.count, "([{")) > sum(map(left.count, ")]}")):
            cause = "a bracket is never closed, so the board may be cut short"
            if len(drafts[-1].rows) == 1:
                raise InputError(cause, line=drafts[-1].rows[-1].line)
            self.notices.add(cause, drafts[-1].rows[-1].line)
        for row in (row for draft in drafts if not draft.bracketed for row in draft.rows):
            unused[row.line - 1] = ""
        open_ended = [draft for draft in drafts if not (self.shape or _shows_its_end(draft))]
        _account(unused, open_ended, self.notices, is_live=True)
        for comment in comments:
            _account(comment.split("\n"), open_ended, self.notices, is_live=False)
        _review(open_ended, lines, self.marks, self.notices)
        return drafts

    def _section(
        self, text: str, line: int, header: Shape | None, asides: bool
    ) -> tuple[list[Draft], str]:
        """The boards up to the next header, and the text without its lists."""
        shape = self.shape or header
        runs, rest = find_lists(text, line, shape.size if shape else 0, asides)
        runs = sorted(runs + find_lines(rest, line), key=lambda run: run.rows[0].line)
        drafts: list[Draft] = []
        for run in runs:
            drafts += self._cut(run, None if drafts else header)  # a header covers one board
        if drafts:
            drafts[0].header = header
        elif asides and not shape and [len(run.rows) for run in runs] == [1]:
            cells = runs[0].rows[0].filled
            is_board = cells == ("1",) or len("".join(cells)) == len(cells) > 1  # of one row
            drafts = runs if is_board else []
        return drafts, rest

    def _cut(self, run: Draft, header: Shape | None) -> list[Draft]:
        return cut(run, self.shape or header, self.zero_based, self.notices)

    def _each_once(self, drafts: list[Draft]) -> list[Draft]:
        """A log shows a board as a picture and again as a line. Twins in a list are both kept."""
        kept = drafts[:1]
        for last, draft in pairwise(drafts):
            above = [row.filled for row in last.rows]
            below = [row.filled for row in draft.rows]
            agree = None in (last.header, draft.header) or last.header == draft.header
            if above == below and agree and not re.search(r";|[)\]}],", last.ending):
                kept[-1].header = kept[-1].header or draft.header
                continue
            is_alike = list(map(len, above)) == list(map(len, below))
            if is_alike and kept[-1].header and not (draft.header or self.shape):
                cause = "read this board by the plain rules; a header covers one board only"
                self.notices.add(cause, draft.rows[0].line)
            kept.append(draft)
        return kept


def _shows_its_end(draft: Draft) -> bool:
    is_hexagon = len(draft.rows[len(draft.rows) // 2].filled) > len(draft.rows[-1].filled)
    return is_hexagon or draft.header is not None


def _account(lines: list[str], open_ended: list[Draft], notices: Notices, is_live: bool) -> None:
    """Tell of each of the unused lines that could hold cells. Refuse what may be a whole row."""
    near = {n: d for d in open_ended for n in range(d.rows[0].line - 2, d.rows[-1].line + 3)}
    for line, text in enumerate(map(str.strip, lines), 1):
        if not (text and line in near and _half_fits(text, near[line])):
            if _CELLS.search(text) and "weights" not in text:
                notices.add(f"skipped {quoted(text)}, which is in no board", line)
            continue
        rows = near[line].rows
        words = re.findall(r"[^\s,;|]+", text)
        is_outside = not rows[0].line < line < rows[-1].line
        is_fact = is_outside and {words[0], words[-1], "".join(words)} & {*facts(rows)}
        is_whole = sum(map(str.isdecimal, text)) >= max(2, len(rows[-1].filled) - 1)
        top = len(rows[0].filled)
        has_room = len(rows) != top and (top > 1 or line > rows[-1].line)  # no square, no apex
        if is_live and is_whole and has_room and not (is_fact or counts_up(words)):
            cause = f"cannot tell whether {quoted(text)} is a row of the board"
            raise InputError(f"{cause}; mend it, or start it with #", line=line)
        if not (is_fact and len(words) == 1 < len(text) and (line < rows[0].line or not has_room)):
            notices.add(f"skipped {quoted(text)}, which may be part of the board", line)


def _half_fits(text: str, draft: Draft) -> bool:
    """Whether the text has a cell and no words, or has nearly all the cells of a row."""
    if _CAPTION.search(text):
        return False
    if not re.search(r"[^\W\d_]{2}|\([a-z]\)", text):
        cell = r"[(\[{] *+[0-9?*]|[0-9?*] *+[)\]}]" if draft.bracketed else r"[0-9?*x]"
        return re.search(cell, text) is not None
    words = re.findall(r"[^\s,;|]+", text)
    width = len(draft.rows[-1].filled)
    cells = sum(word in set("0123456789?") for word in words)
    return not draft.bracketed and cells >= max(2, width - 1) and len(words) <= width + 2


def _review(open_ended: list[Draft], lines: list[str], marks: bool, notices: Notices) -> None:
    """Say where the rows could have been parted into boards in another way."""
    for draft in open_ended:
        first = draft.rows[0].line
        steps = [below.line - above.line for above, below in pairwise(draft.rows)]
        if not steps:
            notices.add("read this line as a board of one row", first)
        elif max(steps) > max(1, min(steps)) and not draft.bracketed:
            notices.add("read the rows above and below the gap as one board", first)
        elif draft.ending == "," and not any(steps):
            notices.add("the last row ends with a comma, so the board may be cut short", first)
        elif not (draft.bracketed or marks) and _may_be_caption(draft):
            notices.add(
                "read each number here as a cell; if a line is a caption, start it with #", first
            )
        elif all(_WIDE_GAP.search(lines[row.line - 1]) for row in draft.rows):
            notices.add("read one board; if two stand side by side, put one below", first)
    for above, below in pairwise(open_ended):
        step = below.rows[0].line - above.rows[-1].line
        width = len(above.rows[0].filled)
        is_entry = ";" in above.ending and step > 0 and above.rows[0].line == above.rows[-1].line
        is_apart = step > 1 or (above.bracketed and (step > 0 or ";" in above.ending))
        differ = width != len(below.rows[0].filled) or width in (1, len(above.rows))
        if not (is_entry or above.ending[-2:] in ("],", "),", "},") or (is_apart and differ)):
            notices.add(f"began a new board here, after {len(above.rows)} rows", below.rows[0].line)


def _may_be_caption(draft: Draft) -> bool:
    """Whether the first row gives the size or scores of the rest, or a number is past any cell."""
    first = draft.rows[0].filled
    total, raw, *sizes = facts(draft.rows[1:])
    has_number = any(len(cell) > 1 and cell.isdecimal() for row in draft.rows for cell in row.cells)
    return has_number or "".join(first) in sizes or first == (total, raw)


def _no_board(text: str, shape: Shape | None) -> InputError:
    first = re.search(r"\S.*", text)
    if first is None:
        return InputError("found no board: the text is empty")
    wanted = f"the {shape.size} values of {shape.title}" if shape else "rows such as (2,1), (1,2)"
    cause = f"found no board; expected {wanted}, not {quoted(first[0].rstrip())}"
    return InputError(cause, line=text.count("\n", 0, first.start()) + 1)
