"""Undoes what programs and spreadsheets add to rows, or leave out: numbers, padding, separators."""

from collections.abc import Iterator

from symfold.boards.formats.cells import SPELLINGS, Cells, Row, counts_up
from symfold.boards.formats.limits import require_few_cells
from symfold.boards.formats.outline import grid_of
from symfold.text.notices import Notices


def with_digits_apart(rows: list[Row]) -> list[Row]:
    """Digits run together are single cells when no row has a separator."""
    if len(rows) == 1:  # such as 212/434/121
        lengths = [len(word.strip(".")) for word in rows[0].filled]
        if len(lengths) > 2 and max(lengths) > 2 and grid_of(lengths):
            rows = [Row(rows[0].line, (word,)) for word in rows[0].filled]
    everywhere = all(len(row.filled) == 1 for row in rows)
    result = []
    for block in _paragraphs(rows):
        if everywhere or (len(block) > 2 and all(len(row.filled) == 1 for row in block)):
            require_few_cells(sum(len(row.filled[0]) for row in block))
            block = [Row(row.line, _letters(row.filled[0])) for row in block]
        result += block
    return result


def without_frame(rows: list[Row], fillers: Cells, notices: Notices) -> list[Row]:
    """The rows with no numbering of rows and columns, and no padding by `fillers`."""
    result = []
    for block in _paragraphs(rows):
        if len(block) > 2:
            block = _without_numbering(_without_filler(block, fillers), notices)
        result += block
    return result


def _paragraphs(rows: list[Row]) -> Iterator[list[Row]]:
    start = 0
    for end in range(1, len(rows) + 1):
        if end == len(rows) or rows[end].line > rows[end - 1].line + 1:
            yield rows[start:end]
            start = end


def _letters(word: str) -> Cells:
    return tuple(SPELLINGS.get(letter, letter) for letter in word)


def _without_filler(rows: list[Row], fillers: Cells) -> list[Row]:
    """A hexagon or triangle kept in a square array loses the array's corners."""
    if any(len(row.cells) != len(rows) for row in rows):
        return rows
    bare = [Row(row.line, tuple(cell for cell in row.cells if cell not in fillers)) for row in rows]
    grid = grid_of([len(row.cells) for row in bare])
    if grid is None or grid.kind == "square" or grid.height < 3:
        return rows
    pairs = zip(bare, rows, strict=True)
    is_unbroken = all(",".join(cut.cells) in ",".join(whole.cells) for cut, whole in pairs)
    return bare if is_unbroken else rows


def _without_numbering(rows: list[Row], notices: Notices) -> list[Row]:
    top = rows[0].filled
    has_top = len(top) > 2 and counts_up(top) and len(rows[1].filled) == len(top) + 1
    body = rows[1:] if has_top else rows
    if len(body) < 3 or not counts_up(["".join(row.filled[:1]) for row in body]):
        return rows
    grid = grid_of([len(row.filled) - 1 for row in body])
    if grid is None or (grid.height != grid.width and not has_top):
        return rows
    # A board's own first column can be 1, 2, 3, but no corner of a square grid holds 4.
    if body[-1].filled[0] == "3" and grid.kind == "square" and not has_top:
        notices.add("read the first column, 1 2 3, as cells and not as row numbers", rows[0].line)
        return rows
    what = "row and column numbers" if has_top else "first column, which numbers the rows"
    notices.add(f"skipped the {what}", rows[0].line)
    return [Row(row.line, row.filled[1:]) for row in body]
