"""A mask: a drawing of a grid in which some cells are blocked.

`#` or `x` is blocked and `.` is open. Beside `o`, `?` or `1`, which are open, `.` and `0` are
blocked too. A header, or a line such as `king:4`, names the grid if the rows do not.
"""

import re
from dataclasses import replace
from itertools import pairwise

from symfold.boards.formats import outline
from symfold.boards.formats.doubts import doubt, is_two_copies, refuse_unread_rules
from symfold.boards.formats.header import HEADER_LINE, parse_grid, parse_header
from symfold.boards.formats.limits import require_few_cells
from symfold.boards.formats.shape_text import ShapeText
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError
from symfold.text.escape import quoted

_SEPARATORS = str.maketrans("", "", " \t,;|()[]\"'")
_SYMBOLS = set(".#xo?_01")
_REMARK = re.compile(r"(?:(?<!#)#+ |//)(?=.{0,200}[a-z]{2}).*")
_EDGE = re.compile(r"\)[\s,;\"]*\(|[01][.01][^\w.]+[\w.]|[\w.][^\w.]+[01][.01]")


def looks_like_mask(file: ShapeText) -> bool:
    """Judged by the top. `0 1`, `10 11`, `0 1 1.0` and a bare `#` also occur in edge lists."""
    rows, others, grid = _drawing(file.lines[:1_000])
    lines = [_REMARK.sub("", file.lines[line - 1].lower()) for line in rows]
    if not rows or grid is not None or any(map(_EDGE.search, lines)):
        return bool(rows and grid)
    symbols = set("".join(rows.values()))
    if symbols & set(".?_"):
        is_most = len(rows) > 1 and len(others) <= 2 * len(rows)  # not `...` in a list of edges
        return not others or (is_most and any(len(row) > 1 for row in rows.values()))
    if symbols == {"#"} or re.search(r"[2-9]", "".join(list(others.values())[1:])):
        return False
    widths = {len(re.findall(r"\w+|#", line)) for line in lines}
    return len(rows) > max(1, len(others)) and (widths == {1} or max(widths) > 2)


def read_mask(file: ShapeText) -> Shape:
    rows, others, grid = _drawing(file.lines)
    if not rows or (grid is not None and grid.kind == "graph"):
        raise InputError("found no mask; draw a grid's cells with . and its blocked cells with #")
    lines = list(rows)
    cells = "".join(rows.values())
    lengths = [len(row) for row in rows.values()]
    for line, row in others.items():
        odd = [symbol for symbol in row if symbol not in _SYMBOLS]
        is_as_long = len(row) == lengths[-1] and len(set(odd)) <= 2 and line in file.live
        if lines[0] - 1 <= line <= lines[-1] + 1 and (2 * len(odd) <= len(row) or is_as_long):
            if 2 * sum(symbol in ".#x01" for symbol in row) > len(row):
                raise InputError(f"{quoted(odd[0])} is neither open (.) nor blocked (#)", line=line)
            remedy = "draw it with . and #, or delete it"
            raise doubt(quoted(row), "a row of the mask or a caption", remedy, line)
    if grid is None:
        _refuse_other_readings(rows, file)
    grid = grid or outline.grid_of(lengths)
    wanted = outline.row_lengths(grid.kind, grid.height, grid.width) if grid else []
    if grid is None or wanted != lengths:
        index, cause = outline.misfit(lengths, grid.name if grid else "", wanted)
        raise InputError(cause, line=lines[index])
    open_symbols = set(cells) & set("o?1") or set("._")
    refuse_unread_rules(file.raw, [grid], "write the rules above it, as in `shape=king:4 wrap`")
    return replace(grid, blocked=frozenset(i for i, c in enumerate(cells) if c not in open_symbols))


def _refuse_other_readings(rows: dict[int, str], file: ShapeText) -> None:
    """With no line that names the grid, the drawing may be a matrix, or more than one mask."""
    drawn = list(rows.values())
    height, width = len(drawn), len(drawn[-1])
    if set("".join(drawn)) <= {"0", "1"} and set(map(len, drawn)) == {height} and not file.is_named:
        diagonal = {row[at] for at, row in enumerate(drawn)}
        is_symmetric = drawn == list(map("".join, zip(*drawn, strict=True)))
        if diagonal == {"0"} or (is_symmetric and (diagonal == {"1"} or _is_lopsided(drawn))):
            remedy = "give --format mask or --format matrix"
            raise doubt("this", "a mask or an adjacency matrix", remedy, min(rows))
    remedy = f"give one mask per file, or put a line such as square:{height}x{width} above it"
    is_rectangle = len(drawn[0]) == width == len(drawn[height // 2])
    steps = {below - above for above, below in pairwise(rows)}
    is_twice = height != width and is_two_copies(drawn)
    if is_rectangle and (len(steps) > 1 or is_twice):
        raise doubt("this", "one mask or two", remedy, min(rows))


def _is_lopsided(drawn: list[str]) -> bool:
    """A drawing whose only mirror is the diagonal is rare for a mask, and the rule for a matrix."""
    return drawn != drawn[::-1]


def _drawing(lines: list[str]) -> tuple[dict[int, str], dict[int, str], Shape | None]:
    """The symbols of each row and of each other line, and the grid if a line names one."""
    rows: dict[int, str] = {}
    others = {}
    grid = None
    for line, text in enumerate(lines, 1):
        row = _REMARK.sub("", text.lower()).translate(_SEPARATORS)
        header = HEADER_LINE.match(text)
        if named := parse_header(header[1], line) if header else ":" in row and parse_grid(row):
            if grid is not None:
                raise InputError("a second mask starts here; give one per file", line=line)
            grid = named
        elif row and _SYMBOLS.issuperset(row):
            rows[line] = row
            require_few_cells(len(rows) * len(row) // 2, line)
        elif row:
            others[line] = row
    return rows, others, grid
