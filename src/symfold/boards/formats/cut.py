"""Cuts a run of rows into boards. A gap separates boards only after a complete one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from symfold.boards.formats import outline
from symfold.boards.formats.cells import BLOCKED, PADDING, unpadded
from symfold.boards.formats.scan import Row, Run
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.notices import Notices


@dataclass
class Draft:
    """The rows of one board."""

    rows: list[Row]
    header: Shape | None = None
    closed: bool = False  # a semicolon follows
    last_line: int = 0  # of its last bracket, if it has brackets
    beside: Sequence[tuple[int, str]] = ()  # the text next to its brackets, with its line


def cut(run: Run, shape: Shape | None, notices: Notices) -> list[Draft]:
    """The boards in a run. Captions, such as a line with the score, are left out."""
    cutter = _Cutter(run, shape, notices)
    drafts: list[Draft] = []
    start = 0
    while start < len(cutter.rows):
        ends = cutter.board_ends(start)
        if not ends and not cutter.is_caption(start, after_board=bool(drafts)):
            raise cutter.refusal(start, drafts)
        if not ends and (stated := cutter.stated_size(start)):
            notices.add(f"read {stated} as the board's size, not as a row", cutter.rows[start].line)
        for end in ends:
            drafts.append(Draft(cutter.rows[start:end], last_line=run.last_line, beside=run.beside))
            start = end
        start += not ends
    if drafts:
        drafts[0].header, drafts[-1].closed = run.header, run.closed
    return drafts


class _Cutter:
    def __init__(self, run: Run, shape: Shape | None, notices: Notices) -> None:
        self.run, self.rows, self.shape, self.notices = run, run.rows, shape, notices
        self.wanted = [] if shape is None else _open_row_lengths(shape)
        self.lengths = [len(unpadded(row.cells)) for row in self.rows]
        if shape is not None and shape.blocked:  # blocked cells may be shown or left out
            self.rows = [row for row in run.rows if set(row.cells) - {BLOCKED, PADDING}]
            self.lengths = [len(unpadded(r.cells)) - r.cells.count(BLOCKED) for r in self.rows]
        steps = [after.line - before.line for before, after in pairwise(self.rows)]
        self.steps = [0, *steps, 0]  # steps[i]: the lines from the row above to row i
        self.no_board_before = 0

    def board_ends(self, start: int) -> list[int]:
        """Where the boards that begin at this row end; nowhere, if it begins none."""
        if self.shape is not None:
            return self._given_shape_ends(start, self.shape)
        if outline.hexagon_starts(self.lengths, start):
            return [start + 2 * self.lengths[start] - 1]
        if start < self.no_board_before:
            return []
        rises = self.lengths[start : start + 2] == [1, 2]
        end = self._end_of_pattern(start, int(rises))
        if end - start < 2 or not self._may_end_at(end, start):
            self.no_board_before = end - 1
            return []
        if not rises and self.lengths[start] == 1 and not self.run.bracketed:
            self.no_board_before = end - 1  # a column of numbers, such as a list of scores
            return []
        return [end] if rises else self._rectangle_ends(start, end)

    def is_caption(self, index: int, *, after_board: bool) -> bool:
        """Whether a row that begins no board can be left out."""
        if not self._stands_bare(index):
            return False
        cells = unpadded(self.rows[index].cells)
        alone = all(step > 1 for step in self.steps[index : index + 2] if step)
        if len(cells) == 1 or (self._has_large_number(index) and (alone or len(cells) < 4)):
            return True
        if alone and (after_board or len(self.rows) == 1 or self._board_is_next(index)):
            return True
        return self._states_a_fact(index, index + 1) or self._is_beside_hexagon(index)

    def stated_size(self, index: int) -> str | None:
        """A caption such as `3 4`, which could also be a short first row."""
        cells = unpadded(self.rows[index].cells)
        is_size = len(cells) > 1 and self.lengths[index + 1 : index + 2] == [len(cells) + 1]
        if self.shape is None and is_size and cells[-1] == str(len(cells) + 1):
            return quoted(" ".join(cells))
        return None

    def refusal(self, start: int, drafts: list[Draft]) -> InputError:
        end = start + 1
        spacing = max(1, self.steps[end])
        while end < len(self.rows) and (self.run.bracketed or self.steps[end] <= spacing):
            end += 1
        if drafts and self.steps[start] <= 1 and end - start < 3:  # rows too many for that board
            start -= len(drafts[-1].rows) * (drafts[-1].rows[-1] is self.rows[start - 1])
        lengths = self.lengths[start:end]
        name, wanted = outline.nearest_grid(lengths)
        if self.shape is not None:
            name, wanted = self.shape.title, self.wanted
        index, cause = outline.first_difference(lengths, name, wanted)
        row = self.rows[start + index]
        if any(" " in cell for cell in row.cells):
            cause += "; a separator is missing, or a number holds a space"
        elif PADDING in row.cells[1:]:
            cause += "; an empty cell does not count, and a blocked one is written x"
        return InputError(cause, line=row.line)

    def _given_shape_ends(self, start: int, shape: Shape) -> list[int]:
        end = start + len(self.wanted)
        if self.lengths[start] == self.wanted[0] and self.lengths[start:end] == self.wanted:
            is_score = self.lengths[start : start + 2] == [1, 1] and end + 1 == len(self.rows)
            return [] if is_score and not self.run.bracketed else [end]
        if self.lengths[start] == shape.size:  # a flat list
            return [start + 1]
        is_list = shape.kind == "graph" or self.lengths[-1] == self.lengths[0] == 1
        return [len(self.rows)] if not start and is_list and sum(self.lengths) == shape.size else []

    def _end_of_pattern(self, start: int, rise: int) -> int:
        """The end of the rows that each have `rise` more cells than the one above."""
        end, spacing = start + 1, self.steps[start + 1]
        while end < len(self.rows) and self.lengths[end] == self.lengths[end - 1] + rise:
            if self.steps[end] > 1 and outline.hexagon_starts(self.lengths, end):
                break
            repeats = self.lengths[end : end + 2] == [self.lengths[end]] * 2
            if rise and repeats and self.steps[end] > spacing:
                break
            end += 1
        return end

    def _may_end_at(self, end: int, start: int) -> bool:
        if end == len(self.rows):
            return True
        if self.steps[end] > max(1, min(self.steps[start + 1 : end])):
            return True
        if self.run.bracketed:
            return False
        return self.lengths[end] == 1 or self._states_a_fact(end, start)

    def _rectangle_ends(self, start: int, end: int) -> list[int]:
        width, spacing = self.lengths[start], max(1, min(self.steps[start + 1 : end]))
        gaps = [index for index in range(start + 1, end) if self.steps[index] > spacing]
        if not gaps:
            if end - start != width + 1 or not self._states_a_fact(start, start + 1, end):
                return [end]
            row = self.rows[start]
            self.notices.add(f"read {quoted(''.join(row.cells))} as a caption, not a row", row.line)
            return []
        squares = list(range(start + width, end, width))
        if set(squares) <= set(gaps) and (end - start) % width < 2 and squares:
            return squares + [end] * ((end - start) % width == 0)
        heights = {below - above for above, below in pairwise([start, *gaps, end])}
        line = self.rows[gaps[0]].line
        if end - start != width and len(heights) == 1:
            self.notices.add(f"began a new board here, after {min(heights)} rows of {width}", line)
            return [*gaps, end]
        if end - start != width or min(heights) > 1:
            self.notices.add("read the rows above and below the gap as one board", line)
        return [end]

    def _stands_bare(self, index: int) -> bool:
        """Whether the row is neither in brackets nor one of several on a line."""
        shares_line = len(self.rows) > 1 and self.steps[index] + self.steps[index + 1] == 0
        return not (self.run.bracketed or shares_line)

    def _board_is_next(self, index: int) -> bool:
        """Whether the rows below are closer to each other than to this one."""
        return self.steps[index + 1] > self.steps[min(index + 2, len(self.rows))] > 0

    def _has_large_number(self, index: int) -> bool:
        return any(len(cell) > 1 and cell.isdigit() for cell in self.rows[index].cells)

    def _is_beside_hexagon(self, index: int) -> bool:
        """A hexagon's outline shows where it ends, so a number or two beside it is no row."""
        if self.lengths[index] > 3:
            return False
        if outline.hexagon_starts(self.lengths, index + 1):
            return self.lengths[index] < self.lengths[index + 1]
        order = self.lengths[index - 1]
        start = index - (2 * order - 1)
        is_below = start >= 0 and self.lengths[start] == order
        return (
            is_below and outline.hexagon_starts(self.lengths, start) and self.lengths[index] < order
        )

    def _states_a_fact(self, index: int, start: int, end: int | None = None) -> bool:
        """Whether the row is the sum, raw score or size of the board that begins at `start`."""
        if self.lengths[index] > 6 or start >= len(self.rows) or not self._stands_bare(index):
            return False
        rise = int(self.lengths[start : start + 2] == [1, 2])
        end = end or (index if index > start else self._end_of_pattern(start, rise))
        cells = [cell for row in self.rows[start:end] for cell in unpadded(row.cells)]
        total = sum(int(cell) for cell in cells if cell.isdecimal() and len(cell) < 3)
        stated = unpadded(self.rows[index].cells)
        if end - start < 2:
            return False
        size = str(end - start), str(self.lengths[start])
        if index < start and stated in (size, (size[0], BLOCKED, size[1])):
            return self.lengths[start] > 2
        is_number = self.run.spread and len(stated) > 1
        return is_number and "".join(stated) in (str(total), str(total - len(cells)))


def _open_row_lengths(shape: Shape) -> list[int]:
    if shape.kind == "graph":
        return [shape.size]
    lengths = outline.row_lengths(shape.kind, shape.height, shape.width)
    if not shape.blocked:
        return lengths
    rows = shape.places[:, 0].tolist()
    counts = [0] * len(lengths)
    for row in rows:
        counts[row] += 1
    return [count for count in counts if count]
