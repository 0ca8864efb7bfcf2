"""Decides what kind of board file a text is, and finds its boards."""

import re
from dataclasses import dataclass
from itertools import pairwise

from symfold.boards.formats import limits, open_ended, records
from symfold.boards.formats.cut import cut
from symfold.boards.formats.doubts import doubt
from symfold.boards.formats.header import HEADER_LINE, parse_header
from symfold.boards.formats.outline import grid_of
from symfold.boards.formats.rows import (
    BLOCKED,
    TAKEN,
    Draft,
    find_lines,
    find_lists,
    undecorated,
)
from symfold.boards.model.shape import Shape
from symfold.text.comments import split_comments
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.notices import Notices

_ROW_WITH_HASHES = re.compile(r"^(?=.*#)[#0-9?*x \t,;|()\[\].]+$", re.MULTILINE)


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
        if has_field:
            runs, rest = records.json_drafts(text, self.shape)
            if runs:
                open_ended.account_for_cells(rest.split("\n"), runs, self.notices)
                return [draft for run in runs for draft in self._cut(run, run.header)]
        matches = enumerate(map(HEADER_LINE.match, text.split("\n")), 1)
        headers = {line: parse_header(found[1], line) for line, found in matches if found}
        plain = HEADER_LINE.sub("", text)
        if self.shape is not None and self.shape.blocked:
            plain = _ROW_WITH_HASHES.sub(lambda row: row[0].replace("#", BLOCKED), plain)
        live, commented, _ = split_comments(plain)
        if not headers and self.shape is not None and self.shape.kind == "graph":
            lines = {n: line.strip() for n, line in enumerate(live.split("\n"), 1) if line.strip()}
            draft = records.node_table(lines, self.shape)
            if not (draft or self.marks or self.zero_based):
                draft = records.pace_solution(lines, self.shape, name)
            if draft:
                return [draft]
        drafts = self._read(live, headers, commented)
        drafts = drafts or self._read(commented, headers, live)
        if not drafts:
            raise _no_board(text, self.shape)
        drafts = _each_once(drafts)
        if self.shape is None:
            _refuse_shared_header(drafts)
        return drafts

    def _read(self, text: str, headers: dict[int, Shape], comments: str) -> list[Draft]:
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
        for row in (row for draft in drafts if not draft.bracketed for row in draft.rows):
            unused[row.line - 1] = ""
        self._account(drafts, lines, unused, comments.split("\n"))
        return drafts

    def _account(
        self, drafts: list[Draft], lines: list[str], unused: list[str], comments: list[str]
    ) -> None:
        """Refuse a text in which the boards could have been others."""
        unsure = [] if self.shape else list(filter(open_ended.is_open_ended, drafts))
        open_ended.refuse_rows_beside(unsure, unused, lines)
        if unsure and unsure[-1] is drafts[-1]:
            open_ended.refuse_open_bracket(drafts[-1], unused)
        open_ended.refuse_rows_in_comments(unsure, comments, lines)
        open_ended.account_for_cells(unused, drafts, self.notices)
        open_ended.refuse_tiny_boards(unsure, drafts)
        open_ended.refuse_other_partings(unsure, lines, self.marks)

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


def _each_once(drafts: list[Draft]) -> list[Draft]:
    """A log shows a board as a picture and again as a line. Twins in a list are both kept."""
    kept = drafts[:1]
    for last, draft in pairwise(drafts):
        agree = None in (last.header, draft.header) or last.header == draft.header
        if agree and not last.is_listed and last.cells == draft.cells:
            kept[-1].header = kept[-1].header or draft.header
        else:
            kept.append(draft)
    return kept


def _refuse_shared_header(drafts: list[Draft]) -> None:
    """A header covers one board, but its writer may have meant it for the next one too."""
    for last, draft in pairwise(drafts):
        if last.header and not draft.header:
            lengths = list(map(len, draft.cells))
            if lengths == list(map(len, last.cells)) and last.header != grid_of(lengths):
                readings = "plain or under the header above"
                raise doubt("this board", readings, "give it its own header", draft.rows[0].line)


def _no_board(text: str, shape: Shape | None) -> InputError:
    first = re.search(r"\S.*", text)
    if first is None:
        return InputError("found no board: the text is empty")
    wanted = f"the {shape.size} values of {shape.title}" if shape else "rows such as (2,1), (1,2)"
    cause = f"found no board; expected {wanted}, not {quoted(first[0].rstrip())}"
    return InputError(cause, line=text.count("\n", 0, first.start()) + 1)
