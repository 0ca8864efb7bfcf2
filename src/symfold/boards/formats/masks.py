"""A mask: a drawing of a grid in which some cells are blocked.

`#` or `x` is blocked and `.` is open. Beside `o`, `?` or `1`, which are open, `.` and `0` are
blocked too. A header, or a line such as `king:4`, names the grid if the rows do not.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from symfold.boards.formats import outline
from symfold.boards.formats.graphs.table import ShapeText
from symfold.boards.formats.header import HEADER_LINE, parse_grid, parse_header
from symfold.boards.formats.limits import require_few_cells
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.notices import Notices

_SEPARATORS = str.maketrans("", "", " \t,;|()[]\"'")
_SYMBOLS = set(".#xo?_01")
_REMARK = re.compile(r"(?:(?<!#)#++ |//)(?=.{0,200}[a-z]{2}).*")
_MAX_LINES_OF_TEXT = 1_000


class _Drawing(NamedTuple):
    rows: dict[int, str]  # by line
    others: dict[int, str]
    grid: Shape | None


def looks_like_mask(file: ShapeText) -> bool:
    """Lines such as `0 1`, `10 11`, `0 1 1.0`, `x o` and a bare `#` also occur in edge lists."""
    rows, others, grid = _drawing(file)
    if not rows or grid is not None:
        return bool(rows)
    if any(re.search(r"\)[\s,;\"]*+\(", file.lines[line - 1]) for line in rows):
        return False  # nodes such as (0, 1)
    words = [re.findall(r"[\w.?#]+", file.lines[line - 1].partition("# ")[0]) for line in rows]
    if any(len(row) > 1 and re.search(r"[01]\S|\S[01]", " ".join(row)) for row in words):
        return False
    symbols = set("".join(rows.values()))
    if symbols & set(".?_"):
        return any(len(row) > 1 for row in rows.values()) or not others
    if symbols == {"#"} or re.search(r"[2-9]", "".join(list(others.values())[1:])):
        return False
    widths = {len(re.findall(r"\w+|#", file.lines[line - 1])) for line in rows}
    return len(rows) > max(1, len(others)) and (widths == {1} or max(widths) > 2)


def read_mask(file: ShapeText, notices: Notices) -> Shape:
    rows, others, grid = _drawing(file)
    if not rows:
        raise InputError("found no mask; draw its cells with . and its blocked cells with #")
    lines = list(rows)
    cells = "".join(rows.values())
    for line, other in others.items():
        row = other.translate(_SEPARATORS)
        if lines[0] - 1 <= line <= lines[-1] + 1:
            if 2 * sum(symbol in ".#x01" for symbol in row) > len(row):
                odd = next(symbol for symbol in row if symbol not in _SYMBOLS)
                raise InputError(f"{quoted(odd)} is neither open (.) nor blocked (#)", line=line)
            if 2 * sum(symbol in cells for symbol in set(row)) >= len(set(row)):
                notices.add(f"skipped {quoted(other)}, which may be a row of the mask", line)
    lengths = [len(row) for row in rows.values()]
    if set(cells) <= {"0", "1"}:
        diagonal = cells[:: len(rows) + 1] if set(lengths) == {len(rows)} else ""
        if set(diagonal) == {"0"} and grid is None and not file.is_named:
            cause = "this may be a mask or an adjacency matrix"
            raise InputError(f"{cause}; give --format mask, or list the graph's edges")
        notices.add("read as a mask in which 1 is a cell and 0 is blocked")
    grid = grid or outline.grid_of(lengths)
    if grid is not None and grid.kind == "graph":
        raise InputError("a mask is drawn on a grid, not on a graph")
    wanted = outline.row_lengths(grid.kind, grid.height, grid.width) if grid else []
    if grid is None or wanted != lengths:
        index, cause = outline.misfit(lengths, grid.name if grid else "", wanted)
        raise InputError(cause, line=lines[index])
    open_symbols = set(cells) & set("o?1") or set("._")
    return replace(grid, blocked=frozenset(i for i, c in enumerate(cells) if c not in open_symbols))


def _drawing(file: ShapeText) -> _Drawing:
    rows: dict[int, str] = {}
    others: dict[int, str] = {}
    grid = None
    cells = 0
    for line, text in enumerate(file.lines, 1):
        content = _REMARK.sub("", text.lower()).strip()
        row = content.translate(_SEPARATORS)
        if header := HEADER_LINE.match(text):
            grid = parse_header(header[1], line)
        elif row and _SYMBOLS.issuperset(row):
            rows[line] = row
            cells += len(row)
            require_few_cells(cells, line)
        elif ":" in row and not rows and (named := parse_grid(content)):
            grid = named
        elif row:
            others[line] = content
        if len(others) > _MAX_LINES_OF_TEXT:
            return _Drawing({}, {}, None)
    return _Drawing(rows, others, grid)
