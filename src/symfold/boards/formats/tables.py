"""Undoes what programs and spreadsheets add to rows, or leave out: labels, padding, separators."""

from collections.abc import Iterator

from symfold.boards.formats.cells import Cells, spread, unpadded
from symfold.boards.formats.limits import MAX_WORDS, TOO_MANY_CELLS
from symfold.boards.formats.outline import grid_of
from symfold.boards.formats.scan import Row
from symfold.text.errors import InputError
from symfold.text.notices import Notices


def paragraphs(rows: list[Row]) -> Iterator[list[Row]]:
    """The rows, parted wherever another line comes between."""
    start = 0
    for index in range(1, len(rows) + 1):
        if index == len(rows) or rows[index].line > rows[index - 1].line + 1:
            yield rows[start:index]
            start = index


def with_digits_spread(rows: list[Row]) -> list[Row]:
    """Digits run together are single cells when no row has a separator."""
    if len(rows) == 1 and _is_list_of_rows(unpadded(rows[0].cells)):
        rows = [Row(rows[0].line, (word,)) for word in unpadded(rows[0].cells)]
    everywhere = all(map(_is_one_word, rows))
    result = []
    for block in paragraphs(rows):
        if everywhere or (len(block) > 2 and all(map(_is_one_word, block))):
            words = [unpadded(row.cells)[0] for row in block]
            if sum(len(word.strip(".")) for word in words) > MAX_WORDS:
                raise InputError(TOO_MANY_CELLS, line=block[0].line)
            block = [Row(row.line, spread(word)) for row, word in zip(block, words, strict=True)]
        result += block
    return result


def without_frame(rows: list[Row], zero_based: bool, notices: Notices) -> list[Row]:
    """The rows with no numbering of rows and columns, and no padding by 0 or -1."""
    fillers = ("-1",) if zero_based else ("-1", "0")
    result = []
    for block in paragraphs(rows):
        if len(block) > 2:
            block = _without_numbering(_without_filler(block, fillers), notices)
        result += block
    return result


def _is_one_word(row: Row) -> bool:
    return len(unpadded(row.cells)) == 1


def _is_list_of_rows(words: Cells) -> bool:
    """Whether the words are the rows of a grid, as in `212/434/121`."""
    lengths = [len(word.strip(".")) for word in words]
    return len(words) > 2 and max(lengths) > 2 and grid_of(lengths) is not None


def _without_filler(rows: list[Row], fillers: Cells) -> list[Row]:
    """A hexagon or triangle kept in a square array loses the array's corners."""
    if any(len(row.cells) != len(rows) for row in rows):
        return rows
    bare = [Row(row.line, tuple(cell for cell in row.cells if cell not in fillers)) for row in rows]
    grid = grid_of([len(row.cells) for row in bare])
    is_cut = grid is not None and grid.kind != "square" and grid.height > 2
    pairs = zip(bare, rows, strict=True)
    unbroken = all(",".join(cut.cells) in ",".join(whole.cells) for cut, whole in pairs)
    return bare if is_cut and unbroken else rows


def _without_numbering(rows: list[Row], notices: Notices) -> list[Row]:
    top, second = unpadded(rows[0].cells), unpadded(rows[1].cells)
    has_top = counts_up(top) and len(second) == len(top) + 1
    body = [Row(row.line, unpadded(row.cells)) for row in rows[has_top:]]
    numbers = tuple(row.cells[0] for row in body if row.cells)
    if len(numbers) < len(body) or not counts_up(numbers):
        return rows
    grid = grid_of([len(row.cells) - 1 for row in body])
    # A board's own first column can be 1, 2, 3, but no corner of a square grid holds 4.
    is_plain = numbers[-1] == "3" and not has_top and len({len(row.cells) for row in body}) == 1
    if grid is None or (grid.height != grid.width and not has_top):
        return rows
    if is_plain:
        notices.add("read the first column, 1 2 3, as cells and not as row numbers", rows[0].line)
        return rows
    what = "row and column numbers" if has_top else "first column, which numbers the rows"
    notices.add(f"skipped the {what}", rows[0].line)
    return [Row(row.line, row.cells[1:]) for row in body]


def counts_up(words: Cells) -> bool:
    first = int(words[:1] == ("1",))
    return len(words) > 2 and all(word == str(n) for n, word in enumerate(words, first))
