"""Decides what kind of board file a text is, and finds the rows of each board in it."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from symfold.boards.formats import by_node, frames, limits, skipped
from symfold.boards.formats.cells import BLOCKED, Cells, Draft, Row
from symfold.boards.formats.cut import Cutter
from symfold.boards.formats.decoration import undecorated
from symfold.boards.formats.header import HEADER_LINE, parse_header
from symfold.boards.formats.json_boards import json_drafts
from symfold.boards.formats.lines import find_lines
from symfold.boards.formats.lists import TAKEN, find_lists
from symfold.boards.model.shape import Shape
from symfold.text.comments import split_comments
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.notices import Notices

_ROW_WITH_HASHES = re.compile(r"^(?=.*#)[#0-9?*x \t,;|()\[\].]++$", re.MULTILINE)
_SPREADSHEET_ERROR = re.compile(r"#(?=(?:DIV/0|REF|VALUE|NUM|NULL)!|N/A|NAME\?)")
_RULES = re.compile(r"\b(?:king|wrap(?:ped)?|torus|toroidal|max.value|weights)\b", re.IGNORECASE)


@dataclass
class Drafter:
    """Reads with one set of options. `marks` is for partial boards, where `*` is a cell."""

    shape: Shape | None
    zero_based: bool
    marks: bool
    notices: Notices

    def drafts(self, text: str, name: str) -> list[Draft]:
        """At least one draft, from JSON, from values by node, or from rows."""
        limits.require_small_boards(text)
        if records := json_drafts(text, self.shape):
            return [draft for run in records for draft in self._cut(run, run.header)]
        headers = _headers(text)
        plain = _SPREADSHEET_ERROR.sub("", HEADER_LINE.sub("", text))
        if self.shape is not None and self.shape.blocked:
            plain = _ROW_WITH_HASHES.sub(lambda row: row[0].replace("#", BLOCKED), plain)
        live, commented, remarks = split_comments(plain)
        if not headers and (draft := self._by_node(live, name)):
            return [draft]
        drafts = self._read(live, headers, [commented, remarks])
        drafts = drafts or self._read(commented, headers, [live, remarks])
        if not drafts:
            raise _no_board(text, self.shape)
        if not headers and not self.shape:
            self._note_rules(text)
        return self._each_once(drafts)

    def _by_node(self, text: str, name: str) -> Draft | None:
        if self.shape is None or self.shape.kind != "graph":
            return None
        lines = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
        if self.marks or self.zero_based:
            return by_node.node_table(lines, self.shape)
        solution = by_node.pace_solution(lines, self.shape, name, self.notices)
        return solution or by_node.node_table(lines, self.shape)

    def _read(self, text: str, headers: dict[int, Shape], comments: list[str]) -> list[Draft]:
        """The boards in a text, with an account of all its other lines and of its comments."""
        lines = undecorated(text, stars_are_cells=self.marks).split("\n")
        drafts = []
        rest = []
        for start, end in pairwise(sorted({1, *headers, len(lines) + 1})):
            runs, unlisted = find_lists("\n".join(lines[start - 1 : end - 1]), start)
            runs += find_lines(unlisted, start)
            runs.sort(key=lambda run: run.rows[0].line)
            drafts += self._boards_under(headers.get(start), runs)
            rest += unlisted.split("\n")
        if not drafts:
            return []
        covered = {id(draft.header) for draft in drafts}
        for line, header in headers.items():
            if id(header) not in covered:
                raise InputError(f"no board of {header.name} follows this header", line=line)
        lone_rows = [draft for draft in drafts if len(draft.rows) == 1 and self._is_open(draft)]
        for draft in lone_rows if len(drafts) > 1 else ():
            if draft.bracketed or len(lone_rows) > 1:
                raise InputError("this row belongs to no board", line=draft.last_line)
            drafts.remove(draft)
        self._account(drafts, lines, rest, comments)
        return drafts

    def _account(
        self, drafts: list[Draft], lines: list[str], rest: list[str], comments: list[str]
    ) -> None:
        """`rest` is `lines` without its lists."""
        unused = [
            line if re.search(r"[(\[{]", line) else left.replace(TAKEN, " ")
            for line, left in zip(lines, rest, strict=True)
        ]
        for draft in drafts:
            if draft.bracketed:
                for index in range(draft.rows[0].line - 1, draft.last_line):
                    unused[index] = rest[index].replace(TAKEN, " ")
            else:
                for row in draft.rows:
                    unused[row.line - 1] = ""
        open_ended = list(filter(self._is_open, drafts))
        skipped.account(unused, open_ended, self.notices, comments=False)
        for comment in comments:
            skipped.account(comment.split("\n"), open_ended, self.notices, comments=True)
        skipped.review_outlines(open_ended, lines, self.notices)
        text = "".join(rest)
        if sum(map(text.count, "([{")) > sum(map(text.count, ")]}")):
            cause = "a bracket is never closed, so the board may be cut short"
            if len(drafts[-1].rows) == 1 and open_ended:
                raise InputError(cause, line=drafts[-1].last_line)
            self.notices.add(cause, drafts[-1].last_line)

    def _is_open(self, draft: Draft) -> bool:
        """Whether nothing tells where the board ends."""
        is_hexagon = len(draft.rows[len(draft.rows) // 2].filled) > len(draft.rows[-1].filled)
        return not (self.shape or draft.header or is_hexagon)

    def _boards_under(self, header: Shape | None, runs: list[Draft]) -> list[Draft]:
        """A header covers the next board only. Asides count only where there is no other board."""
        drafts: list[Draft] = []
        asides = []  # such as "swap (1,2), (3,4)"
        lone_rows = []
        for written in runs:
            shape = self.shape or (None if drafts else header)
            try:
                run = self._unframed(written, shape)
            except InputError as error:
                raise InputError(error.cause, line=written.rows[0].line) from None
            cells = run.rows[0].filled
            is_lone = len(run.rows) == 1 and not (run.bracketed and len(cells) > 1)
            is_short = len(written.rows) < 3 and (run.in_prose or len(written.rows) < len(run.rows))
            is_whole = shape is not None and _is_flat_list(cells, shape)
            stands_out = len(cells) > 2 or (run.bracketed and not run.in_prose)
            if not (is_lone or is_short) or (is_whole and stands_out):
                drafts += self._cut(run, shape)
            elif len(run.rows) > 1:
                asides.append(run)
            elif not run.in_prose and (run.bracketed or _are_digits(cells)):
                lone_rows.append(run)
        if not drafts:
            drafts = [draft for run in asides or lone_rows for draft in self._cut(run, header)]
        if drafts:
            drafts[0].header = header
        return drafts

    def _cut(self, run: Draft, header: Shape | None) -> list[Draft]:
        return Cutter(run, self.shape or header).boards()

    def _unframed(self, run: Draft, shape: Shape | None) -> Draft:
        """The run with its cells apart, and with no padding or numbering."""
        if shape is not None and (shape.kind == "graph" or shape.width == 1 or shape.size == 1):
            return run
        rows = run.rows
        is_flat = shape is not None and _is_flat_list(rows[0].filled, shape)
        is_number = shape is None and len(rows) == len(rows[0].filled) == 1
        if not is_flat and not is_number:
            rows = frames.with_digits_apart(rows)
        run = replace(run, rows=rows, run_together=rows != run.rows)
        fillers = ("-1",) if self.zero_based else ("-1", "0")
        if shape is not None and shape.blocked:
            run.rows = [
                Row(line, tuple(BLOCKED if cell in fillers else cell for cell in cells))
                for line, cells in rows
            ]
        elif shape is None or sum(len(row.filled) for row in rows) != shape.size:
            run.rows = frames.without_frame(rows, fillers, self.notices)
        return run

    def _each_once(self, drafts: list[Draft]) -> list[Draft]:
        """A log shows a board as a picture and again as a line. Twins in a list are both kept."""
        kept = drafts[:1]
        for draft in drafts[1:]:
            last = kept[-1]
            above = [row.filled for row in last.rows]
            below = [row.filled for row in draft.rows]
            agree = None in (last.header, draft.header) or last.header == draft.header
            if above == below and agree and not re.search(r";|[)\]}],", last.ending):
                last.header = last.header or draft.header
                last.ending = draft.ending
                continue
            is_alike = list(map(len, above)) == list(map(len, below))
            if is_alike and last.header and not draft.header and not self.shape:
                cause = "read this board by the plain rules; a header covers one board only"
                self.notices.add(cause, draft.rows[0].line)
            kept.append(draft)
        return kept

    def _note_rules(self, text: str) -> None:
        if rule := _RULES.search(text):
            advice = "--shape, --wrap, --max-value and --weights set the rules"
            line = text.count("\n", 0, rule.start()) + 1
            self.notices.add(f"skipped the word {quoted(rule[0])}; {advice}", line)


def _headers(text: str) -> dict[int, Shape]:
    lines = enumerate(text.split("\n"), 1) if "=" in text else ()
    return {n: parse_header(found[1], n) for n, line in lines if (found := HEADER_LINE.match(line))}


def _is_flat_list(cells: Cells, shape: Shape) -> bool:
    return shape.size in (len(cells), len(cells) - cells.count(BLOCKED))


def _are_digits(cells: Cells) -> bool:
    return set(cells) <= set("0123456789?*x") and cells != (BLOCKED,)


def _no_board(text: str, shape: Shape | None) -> InputError:
    first = re.search(r"\S.*", text)
    if first is None:
        return InputError("found no board: the text is empty")
    wanted = "rows of numbers such as (2,1,2), (4,3,4), (1,2,1)"
    if shape is not None:
        wanted = f"the {shape.size} values of {shape.title}"
    cause = f"found no board; expected {wanted}, not {quoted(first[0].rstrip())}"
    return InputError(cause, line=text.count("\n", 0, first.start()) + 1)
