"""Cuts a run of rows into boards. Each row is in a board, or is a caption, or is refused."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from symfold.boards.formats.cells import BLOCKED, PADDING, Draft
from symfold.boards.formats.outline import hexagon_starts, misfit, row_lengths
from symfold.boards.formats.skipped import facts
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError


class Cutter:
    """Finds boards of the shape if one is given, and else of any grid."""

    def __init__(self, run: Draft, shape: Shape | None) -> None:
        self.run = run
        self.shape = shape
        self.wanted = [] if shape is None else _open_row_lengths(shape)
        self.rows = run.rows
        self.lengths = [len(row.filled) for row in run.rows]
        if shape is not None and shape.blocked:  # blocked cells may be shown or left out
            self.rows = [row for row in run.rows if set(row.filled) - {BLOCKED}]
            self.lengths = [len(row.filled) - row.cells.count(BLOCKED) for row in self.rows]
        self.steps = [0, *(below.line - above.line for above, below in pairwise(self.rows))]
        inner = range(1, len(self.rows))  # a lone number may be a caption, spaced in its own way
        steps = [self.steps[row] for row in inner if min(self.lengths[row - 1 : row + 1]) > 1]
        self.spacing = max(1, min(steps or self.steps[1:], default=1))

    def boards(self) -> list[Draft]:
        spans = []
        left_over = []
        start = 0
        while start < len(self.rows):
            end = self._end_of_shape(start, self.shape) if self.shape else self._end_of_grid(start)
            if end > start:
                spans.append((start, end))
            else:
                left_over.append(start)
            start = max(end, start + 1)
        beside = {index: (start, end) for start, end in spans for index in (start - 1, end)}
        for index in left_over:
            if not self._is_caption(index, beside.get(index)):
                raise self._refusal(index)
        return [replace(self.run, rows=self.rows[start:end]) for start, end in spans]

    def _end_of_shape(self, start: int, shape: Shape) -> int:
        """Where the board that begins at this row ends, or `start` if none begins here."""
        if self.lengths[start] == shape.size and len(self.wanted) > 1:  # a flat list
            return start + 1
        end = start + len(self.wanted)
        if self.lengths[start] == self.wanted[0] and self.lengths[start:end] == self.wanted:
            is_score = self.lengths[start : start + 2] == [1, 1] and end + 1 == len(self.rows)
            return start if is_score and not self.run.bracketed else end
        is_list = shape.kind == "graph" or self.lengths[-1] == self.lengths[0] == 1
        return (
            len(self.rows) if not start and is_list and sum(self.lengths) == shape.size else start
        )

    def _end_of_grid(self, start: int) -> int:
        width = self.lengths[start]
        if len(self.rows) == 1 or hexagon_starts(self.lengths, start):
            return min(len(self.rows), start + 2 * width - 1)
        rise = 1 if self.lengths[start : start + 2] == [1, 2] else 0
        if width + rise < (1 if self.run.bracketed else 2):  # a bare column may list scores
            return start
        if (
            width < 3
            and hexagon_starts(self.lengths, start + 1)
            and not self._may_be_top_row(start)
        ):
            return start  # a score above a hexagon
        end = start + 1
        while self.lengths[end : end + 1] == [self.lengths[end - 1] + rise]:
            if end - start > 1 and self._is_gap(end) and self._gap_ends_board(start, end):
                break
            end += 1
        if rise and not self._is_gap(end) and self.lengths[end] == self.lengths[end - 1]:
            return start  # a number above a rectangle
        is_tall = end - start == width + 1 and (width > 2 or self.run.run_together)
        if is_tall and self._states_a_fact(start, start + 1, end):
            return start  # a caption as wide as the square below it
        return end if end - start > 1 else start

    def _may_be_top_row(self, index: int) -> bool:
        """A top row of one or two cells has only corners, which hold 3 at most."""
        are_small = all(re.fullmatch(r"[0-3?*x]", cell) for cell in self.rows[index].filled)
        return are_small and not self._is_gap(index + 1)

    def _is_gap(self, index: int) -> bool:
        """Whether the row is further from the one above than rows are here, or there is none."""
        return index in (0, len(self.rows)) or self.steps[index] > self.spacing

    def _gap_ends_board(self, start: int, gap: int) -> bool:
        """A gap ends a square, and ends any board if another one follows."""
        width = self.lengths[start]
        if gap - start == width or hexagon_starts(self.lengths, gap):
            return True
        if gap - start < width == self.lengths[start : start + width + 1].count(width):
            return False  # the rows on both sides make one square
        return not self._is_gap(gap + 1) and self.lengths[gap + 1] == self.lengths[gap]

    def _is_caption(self, index: int, board: tuple[int, int] | None) -> bool:
        """Whether a row in no board may be left out. `board` is the one that it touches."""
        cells = self.rows[index].filled
        if self.run.bracketed or 0 in self.steps[max(1, index) : index + 2]:
            return False
        if len(cells) == 1 or (self._is_gap(index) and self._is_gap(index + 1)):
            return True
        if len(cells) < 4 and any(len(cell) > 1 and cell.isdecimal() for cell in cells):
            return True
        if board is None:
            return False
        shows_its_end = self.shape is not None or hexagon_starts(self.lengths, board[0])
        is_short = len(cells) < min(4, self.lengths[board[0]])
        return (shows_its_end and is_short) or self._states_a_fact(index, *board)

    def _states_a_fact(self, index: int, start: int, end: int) -> bool:
        text = ("" if self.run.run_together else " ").join(self.rows[index].filled)
        return not self.run.bracketed and text in facts(self.rows[start:end])

    def _refusal(self, index: int) -> InputError:
        """What is wrong with the paragraph that holds the row."""
        start = next(row for row in range(index, -1, -1) if self._is_gap(row))
        end = next(row for row in range(index + 1, len(self.rows) + 1) if self._is_gap(row))
        if start < index and self.lengths[start] == 1 and self.lengths[start + 1] != 2:
            start += 1  # a score
        name = self.shape.title if self.shape else ""
        offset, cause = misfit(self.lengths[start:end], name, self.wanted)
        row = self.rows[start + offset]
        if end - start == 1 and self.shape is None:
            cause = "this row belongs to no board"
        if any(" " in cell for cell in row.cells):
            cause += "; a separator is missing, or a number holds a space"
        elif PADDING in row.cells[1:]:
            cause += "; an empty cell does not count, and a blocked one is written x"
        return InputError(cause, line=row.line)


def _open_row_lengths(shape: Shape) -> list[int]:
    if shape.kind == "graph":
        return [shape.size]
    if shape.blocked:
        return list(Counter(shape.places[:, 0].tolist()).values())
    return row_lengths(shape.kind, shape.height, shape.width)
