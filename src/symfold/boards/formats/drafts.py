"""From a text to the rows of each board in it."""

import re
from collections.abc import Iterator

from symfold.boards.formats import comments, skipped, tables
from symfold.boards.formats.cells import BLOCKED, is_cell, unpadded
from symfold.boards.formats.cut import Draft, cut
from symfold.boards.formats.header import HEADER_LINE, parse_header
from symfold.boards.formats.json_boards import by_node, json_runs
from symfold.boards.formats.limits import require_within_limits
from symfold.boards.formats.scan import Row, Run, scan
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.notices import Notices

_PAD = r"""[ \t"']"""
_NODE_LINE = re.compile(
    rf"^{_PAD}*+(.{{0,199}}?(?!{_PAD}).)(?:{_PAD}*+[,;:=]|{_PAD}){_PAD}*+([0-9+?*]++)[ \t\",;]*+$",
    re.M,
)


class Drafter:
    """Reads with one set of options. `marks` is for partial boards, where `*` is a cell."""

    def __init__(
        self, shape: Shape | None, zero_based: bool, marks: bool, notices: Notices
    ) -> None:
        self.shape, self.zero_based, self.marks, self.notices = shape, zero_based, marks, notices

    def drafts(self, text: str) -> list[Draft]:
        require_within_limits(text)
        if runs := json_runs(text, self.shape):
            return [d for run in runs for d in cut(run, self.shape or run.header, self.notices)]
        if self.shape is not None and self.shape.blocked:
            text = comments.hashes_as_blocked(text)
        drafts = self._node_table(text) or self._read(text)
        if not drafts and (bare := comments.uncommented(text)) != text:
            drafts = self._read(bare)
        if not drafts:
            raise _no_board(text)
        return self._each_once(drafts)

    def _read(self, text: str) -> list[Draft]:
        drafts: list[Draft] = []
        bare_parts = []
        for line, header, part in _sections(text):
            bare = comments.without_comments(part)
            bare = bare if self.marks else comments.without_stars(bare)
            bare_parts.append(comments.without_boxes(comments.without_labels(bare)))
            found = self._read_section(scan(bare_parts[-1], line), header)
            if header is not None and not found and (drafts or comments.uncommented(part) == part):
                raise InputError(f"no board of {header.name} follows this header", line=line)
            drafts += found
        if drafts:
            skipped.review(text, "".join(bare_parts), drafts, bool(self.shape), self.notices)
        return drafts

    def _read_section(self, runs: list[Run], header: Shape | None) -> list[Draft]:
        """A header describes the next board only."""
        drafts: list[Draft] = []
        lone_rows: list[Run] = []
        asides: list[Run] = []  # such as "swap (1,2), (3,4)"
        for run in _with_rows_rejoined(runs):
            run.header = None if drafts else header
            shape = self.shape or run.header
            try:
                self._prepare(run, shape)
            except InputError as error:
                raise InputError(error.cause, line=error.line or run.rows[0].line) from None
            if len(run.rows) == 1 and (shape is None or not _is_whole(run, shape)):
                lone_rows += [run] * (not run.in_prose)
            elif len(run.rows) == 2 and run.in_prose:
                asides.append(run)
            else:
                drafts += cut(run, shape, self.notices)
        for run in asides:
            if drafts:
                self.notices.add("skipped the two rows in this line of text", run.rows[0].line)
            else:
                drafts += cut(run, self.shape or header, self.notices)
        if not drafts:
            return self._read_lone_row(lone_rows, header)
        for run in lone_rows:
            if run.bracketed and len(unpadded(run.rows[0].cells)) > 1:
                raise InputError("this row belongs to no board", line=run.rows[0].line)
        return drafts

    def _read_lone_row(self, runs: list[Run], header: Shape | None) -> list[Draft]:
        runs = [run for run in runs if run.bracketed or _is_list_of_cells(run.rows[0])]
        if len(runs) > 1:
            raise InputError("this row belongs to no board", line=runs[1].rows[0].line)
        if runs and (shape := self.shape or header):
            runs[0].bracketed = True  # so that it is refused, not taken for a caption
            return cut(runs[0], shape, self.notices)
        return [Draft(run.rows, last_line=run.last_line) for run in runs]

    def _prepare(self, run: Run, shape: Shape | None) -> None:
        is_column = shape is not None and shape.kind in ("square", "king") and shape.width == 1
        if shape is not None and (shape.kind == "graph" or is_column or shape.size == 1):
            return
        is_flat = shape is not None and len(unpadded(run.rows[0].cells)) == shape.size
        lone_word = len(run.rows) == 1 and len(unpadded(run.rows[0].cells)) == 1
        if not is_flat and not (lone_word and shape is None):
            rows = tables.with_digits_spread(run.rows)
            run.rows, run.spread = rows, rows != run.rows
        if shape is not None and shape.blocked:
            holes = ("-1",) if self.zero_based else ("-1", "0")
            run.rows = [
                Row(line, tuple(BLOCKED if cell in holes else cell for cell in cells))
                for line, cells in run.rows
            ]
        elif not _has_outline(run, shape):
            run.rows = tables.without_frame(run.rows, self.zero_based, self.notices)

    def _node_table(self, text: str) -> list[Draft]:
        """A graph's board may be a line for each node: its name, then its value."""
        if self.shape is None or self.shape.kind != "graph" or HEADER_LINE.search(text):
            return []
        pairs = _NODE_LINE.findall(comments.without_comments(text))
        nodes = set(self.shape.nodes)
        if len(pairs) < 2 or 2 * sum(name in nodes for name, _ in pairs) <= len(nodes):
            return []
        values = dict(pairs)
        if len(values) < len(pairs):
            raise InputError("a node is given a value twice")
        return [Draft([Row(0, by_node(values, self.shape))])]

    def _each_once(self, drafts: list[Draft]) -> list[Draft]:
        """A log shows a board as a picture and again as a line. Only semicolons part twins."""
        kept = drafts[:1]
        for draft in drafts[1:]:
            last = kept[-1]
            agree = None in (last.header, draft.header) or last.header == draft.header
            if not last.closed and agree and _cells(last) == _cells(draft):
                last.header, last.closed = last.header or draft.header, draft.closed
                continue
            is_alike = [*map(len, _cells(last))] == [*map(len, _cells(draft))]
            if is_alike and last.header and not draft.header and not self.shape:
                cause = "read this board by the plain rules; a header covers one board only"
                self.notices.add(cause, draft.rows[0].line)
            kept.append(draft)
        return kept


def _sections(text: str) -> Iterator[tuple[int, Shape | None, str]]:
    """The text before the first header and after each, with the number of its first line."""
    line, position, header = 1, 0, None
    for found in HEADER_LINE.finditer(text):
        yield line, header, text[position : found.start()]
        line += text.count("\n", position, found.start())
        position = found.end()
        try:
            header = parse_header(found[1])
        except InputError as error:
            raise InputError(error.cause, line=line) from None
    yield line, header, text[position:]


def _with_rows_rejoined(runs: list[Run]) -> list[Run]:
    """In `(1,2); (3,4)` the semicolons separate rows, not boards."""
    bracketed = [run for run in runs if run.bracketed and not run.in_prose]
    if len(bracketed) < 2 or any(len(run.rows) > 1 for run in bracketed):
        return runs
    first, last = bracketed[0], bracketed[-1]
    whole = Run(True, rows=[run.rows[0] for run in bracketed], last_line=last.last_line)
    whole.beside = [*first.beside, *last.beside]
    return [*(run for run in runs if not run.bracketed or run.in_prose), whole]


def _is_whole(run: Run, shape: Shape) -> bool:
    cells = unpadded(run.rows[0].cells)
    is_open = len(cells) - cells.count(BLOCKED) * bool(shape.blocked) == shape.size
    return is_open and (run.bracketed or shape.size > 1) and not (run.in_prose and shape.size < 3)


def _has_outline(run: Run, shape: Shape | None) -> bool:
    """Whether the rows already have as many cells as the shape that they are meant to fill."""
    return shape is not None and sum(len(unpadded(row.cells)) for row in run.rows) == shape.size


def _is_list_of_cells(row: Row) -> bool:
    cells = unpadded(row.cells)
    return all(len(cell) == 1 and is_cell(cell) for cell in cells) and cells != (BLOCKED,)


def _cells(draft: Draft) -> list[tuple[str, ...]]:
    return [unpadded(row.cells) for row in draft.rows]


def _no_board(text: str) -> InputError:
    first = re.search(r"\S.*", text)
    if first is None:
        return InputError("found no board: the text is empty")
    cause = "found no board; expected rows of numbers such as (2,1,2), (4,3,4), (1,2,1)"
    line = text.count("\n", 0, first.start()) + 1
    return InputError(f"{cause}, not {quoted(first[0].rstrip())}", line=line)
