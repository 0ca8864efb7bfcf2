"""Cuts a run of rows into boards. Each row is in a board, or is a caption, or is refused."""

import re
from collections import Counter
from dataclasses import replace
from itertools import chain, groupby, pairwise

from symfold.boards.formats.doubts import doubt
from symfold.boards.formats.limits import require_few_cells
from symfold.boards.formats.outline import grid_of, hexagon_starts, misfit, row_lengths
from symfold.boards.formats.rows import BLOCKED, PADDING, SPELLINGS, Cells, Draft, Row
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError
from symfold.text.notices import Notices


def cut(run: Draft, shape: Shape | None, zero_based: bool, notices: Notices) -> list[Draft]:
    """Boards of the shape if one is given, and else of any grid."""
    fillers = ("-1",) if zero_based else ("-1", "0")
    rows = run.rows
    if shape is None and run.bracketed and _is_bare_grid(run):
        return [run]
    is_flat = shape is not None and (shape.kind == "graph" or shape.size == len(rows[0].filled))
    if not is_flat and (shape is None or shape.width > 1):
        rows = _with_digits_apart(rows, shape)
    if shape is not None and shape.blocked:  # blocked cells may be shown or left out
        holes = dict.fromkeys(fillers, BLOCKED)
        rows = [Row(line, tuple(map(holes.get, cells, cells))) for line, cells in rows]
        rows = [row for row in rows if set(row.filled) - {BLOCKED}]
    elif shape is None or shape.size != sum(len(row.filled) for row in rows):
        rows = rows if run.bracketed else _without_headings(rows)
        starts = [index for index, is_gap in enumerate(_gaps(rows)) if is_gap]
        blocks = [_without_filler(rows[start:end], fillers) for start, end in pairwise(starts)]
        rows = [row for block in blocks for row in _without_numbering(block, shape, notices)]
    return [replace(run, rows=board) for board in _boards(rows, shape, run.bracketed)]


def facts(rows: list[Row]) -> list[str]:
    """What a caption may say of a board, without its spaces: its sum, raw score or size."""
    values = [int(cell[:9]) for row in rows for cell in row.cells if cell.isdecimal()]
    sizes = [f"{len(rows)}{by}{len(row.filled)}" for row in rows[:1] for by in ("", "x")]
    orders = [str(len(rows)) for row in rows[-1:] if len(row.filled) == len(rows)]
    return [str(sum(values)), str(sum(values) - len(values)), *sizes, *orders]


def counts_up(words: Cells | list[str]) -> bool:
    """Whether the words are 0, 1, 2, ... or 1, 2, 3, ..."""
    return all(word == str(number) for number, word in enumerate(words, int("1" in words[:1])))


def _is_bare_grid(run: Draft) -> bool:
    """A quick way past the usual board: the rows of a grid, with no padding or row numbers."""
    rows = run.cells
    is_grid = len(rows) > 1 and len(rows[-1]) > 1 and grid_of(list(map(len, rows))) is not None
    if not is_grid or not {"0", "-1"}.isdisjoint(chain(*rows)):
        return False
    return len(rows) < 3 or not counts_up([row[0] for row in rows])


def _boards(rows: list[Row], shape: Shape | None, bracketed: bool) -> list[list[Row]]:
    lengths = [len(row.filled) for row in rows]
    wanted = [] if shape is None else _open_row_lengths(shape)
    if shape is not None and shape.blocked:
        lengths = [len(row.filled) - row.cells.count(BLOCKED) for row in rows]
    is_list = len(rows) == 1 or len(wanted) == 1 or set(lengths) == {1}
    is_column = bracketed and set(lengths) == {1} and not wanted
    if is_column or (wanted and is_list and sum(lengths) == sum(wanted)):
        return [rows]
    gaps = _gaps(rows)
    boards = []
    start = 0
    while start < len(rows):
        if not wanted:
            end = _end_of_grid(lengths, gaps, start)
        elif lengths[start] == sum(wanted):  # a flat list
            end = start + 1
        else:
            end = start + len(wanted) if lengths[start : start + len(wanted)] == wanted else start
        if end > start:
            boards.append(rows[start:end])
        elif bracketed or not (all(gaps[start : start + 2]) or _is_caption(rows, start, shape)):
            first = next(row for row in range(start, -1, -1) if gaps[row])
            if first < start and lengths[first] == 1 and lengths[first + 1] != 2:
                first += 1  # a score
            last = gaps.index(True, start + 1)
            name = shape.title if shape else ""
            raise _refusal(rows[first:last], *misfit(lengths[first:last], name, wanted))
        start = max(end, start + 1)
    return boards


def _gaps(rows: list[Row]) -> list[bool]:
    """For each row and for the end, whether it is further from the row above than rows are here."""
    steps = [below.line - above.line for above, below in pairwise(rows)]
    # A lone number may be a caption, which keeps a distance of its own.
    lines = [row.line for row in rows if len(row.cells) > 1]
    spacing = max(1, min([below - above for above, below in pairwise(lines)] or steps, default=1))
    return [True, *(step > spacing for step in steps), True]


def _end_of_grid(lengths: list[int], gaps: list[bool], start: int) -> int:
    """Where the grid that begins at this row ends, or `start` if none begins here."""
    width = lengths[start]
    if hexagon_starts(lengths, start):
        return start + 2 * width - 1
    rise = int(lengths[start : start + 2] == [1, 2])
    is_square = lengths[start : start + width + 1].count(width) == width > 1
    end = start + 1
    while lengths[end : end + 1] == [lengths[end - 1] + rise]:
        goes_on = not gaps[end + 1] and lengths[end + 1] == lengths[end]
        is_next = hexagon_starts(lengths, end) or (goes_on and not is_square)
        if gaps[end] and end - start > 1 and (is_next or end - start == width):
            break
        end += 1
    if rise and not gaps[end] and lengths[end] == lengths[end - 1]:
        return start  # a number above a rectangle
    return end if end - start > 1 and width + rise > 1 else start  # a column may list scores


def _is_caption(rows: list[Row], at: int, shape: Shape | None) -> bool:
    """Whether a row in no board is a few numbers on a line of their own, such as a score."""
    cells = rows[at].filled
    beside = rows[max(0, at - 1) : at] + rows[at + 1 : at + 2]
    is_end = at in (0, len(rows) - 1)
    has_score = any(len(cell) > 1 and cell.isdecimal() for cell in cells)
    has_score = has_score or (is_end and "".join(cells) in facts(rows[:at] + rows[at + 1 :]))
    is_short = shape is not None and any(len(cells) < len(row.filled) for row in beside)
    is_brief = len(cells) == 1 or (len(cells) < 4 and (has_score or is_short))
    return is_brief and all(row.line != rows[at].line for row in beside)


def _refusal(rows: list[Row], at: int, cause: str) -> InputError:
    if any(" " in cell for cell in rows[at].cells):
        cause += "; a separator is missing, or a number holds a space"
    elif PADDING in rows[at].cells[1:]:
        cause += "; an empty cell does not count, and a blocked one is written x"
    return InputError(cause, line=rows[at].line)


def _open_row_lengths(shape: Shape) -> list[int]:
    if shape.kind == "graph":
        return [shape.size]
    if shape.blocked:
        return list(Counter(shape.places[:, 0].tolist()).values())
    return row_lengths(shape.kind, shape.height, shape.width)


def _with_digits_apart(rows: list[Row], shape: Shape | None) -> list[Row]:
    """Digits run together are single cells where no row has a separator."""
    wide = [row for row in rows if len(row.filled) > 2]
    lengths = [len(word.strip(".")) for word in wide[0].filled] if len(wide) == 1 else []
    if max(lengths, default=0) > 2 and grid_of(lengths) and len(rows) < 3:  # such as 212/434/121
        rows = [Row(wide[0].line, (word,)) for word in wide[0].filled]
    result = []
    for is_word, group in groupby(rows, lambda row: len(row.filled) == 1):
        block = list(group)
        if is_word and len(block) >= min(3, len(rows)) and (shape or len(rows) > 1):
            words = tuple(row.filled[0] for row in block)
            require_few_cells(sum(map(len, words)), block[0].line)
            spelled = (tuple(map(SPELLINGS.get, word, word)) for word in words)
            block = [Row(row.line, cells) for row, cells in zip(block, spelled, strict=True)]
        result += block
    return result


def _without_headings(rows: list[Row]) -> list[Row]:
    """No line that would pass for a top row, but gives the size or the score of the board below."""
    rows = rows.copy()
    lengths = [len(row.filled) for row in rows]
    gaps = _gaps(rows)
    for at in reversed(range(len(rows) - 1)):
        is_last_row = not gaps[at] and lengths[at - 1] >= lengths[at] > 1
        if lengths[at] > 3 or is_last_row or rows[at].line == rows[at + 1].line:
            continue
        text = " ".join(rows[at].filled)
        # A row of one or two cells at the top has only corners, which hold 3 at most.
        is_score = lengths[at] < 3 and (gaps[at + 1] or re.search(r"[4-9]|[0-9]x?[0-9]", text))
        is_size: object = False
        if gaps[at] and (size := re.fullmatch(r"([2-9]|[0-9]{2,3}) (?:x )?([0-9]{1,3})", text)):
            height, width = map(int, size.groups())
            below = lengths[at + 1 : at + 1 + height]
            is_unlike = lengths[at] != width or height == width > 2
            is_size = is_unlike and len(below) == height and below[:1] == [width] and grid_of(below)
        if is_size or (is_score and hexagon_starts(lengths, at + 1)):
            del rows[at], lengths[at], gaps[at + 1]
    return rows


def _without_filler(rows: list[Row], fillers: Cells) -> list[Row]:
    """A hexagon or triangle kept in a square array loses the array's corners."""
    if set(fillers).isdisjoint(chain(*(row.cells for row in rows))):
        return rows
    bare = [Row(line, tuple(cell for cell in cells if cell not in fillers)) for line, cells in rows]
    grid = grid_of([len(row.cells) for row in bare])
    if grid is None or grid.kind == "square" or grid.height < 3:
        return rows
    for (_, cells), (_, whole) in zip(bare, rows, strict=True):
        if len(whole) != len(rows) or ",".join(cells) not in ",".join(whole):
            return rows
    return bare


def _without_numbering(rows: list[Row], shape: Shape | None, notices: Notices) -> list[Row]:
    top = rows[0].filled
    has_top = len(rows) > 1 and len(top) == len(rows[1].filled) - 1 > 2 and counts_up(top)
    body = rows[1:] if has_top else rows
    if len(body) < 3 or not counts_up(["".join(row.filled[:1]) for row in body]):
        return rows
    grid = grid_of([len(row.filled) - 1 for row in body])
    if grid is None or grid.width == 1:
        return rows
    if grid.kind != "hex" and not has_top and shape is None:
        # A board's own first column can be 1, 2, 3, but no corner holds 4.
        is_ordinary = body[-1].filled[0] == "3"
        if is_ordinary and grid.height != grid.width:
            return rows
        if is_ordinary or grid.height != grid.width:
            remedy = "say which with --shape"
            raise doubt("the first column", "cells or row numbers", remedy, rows[0].line)
    elif shape is not None and grid.size != shape.size:
        return rows
    what = "row and column numbers" if has_top else "first column, which numbers the rows"
    notices.add(f"skipped the {what}", rows[0].line)
    return [Row(row.line, row.filled[1:]) for row in body]
