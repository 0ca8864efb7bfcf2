"""A mask: a drawing of a grid in which some cells are blocked."""

import re
from dataclasses import replace

from symfold.boards.formats import outline
from symfold.boards.formats.header import HEADER_LINE, parse_grid, parse_header
from symfold.boards.formats.limits import TOO_MANY_CELLS
from symfold.boards.model.shape import MAX_CELLS_READ, Shape
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.notices import Notices

_LINE = re.compile(r"^[ \t]*+(\S.*)", re.M)
_SEPARATORS = str.maketrans("", "", " \t,;|()[]\"'")
_SYMBOLS = set(".#xo?_01")
_MAX_LINES_OF_TEXT = 1_000

Drawing = list[tuple[int, str]]  # each row's line and symbols


def parse_mask(text: str, notices: Notices) -> Shape | None:
    """The shape that the text draws, or None if it is no drawing.

    `#` or `x` is blocked and `.` is open. Beside `o`, `?` or `1`, which are open, `.` and `0` are
    blocked too. A header, or a line such as `king:4`, names the grid if the rows do not.
    """
    drawing, others, grid = _sorted_lines(text)
    symbols = {symbol for _, row in drawing for symbol in row}
    if not drawing or (grid is None and not _is_drawing(text, drawing, others, symbols)):
        return None
    for line, other in others:
        if drawing[0][0] - 1 <= line <= drawing[-1][0] + 1 and _is_mistyped_row(other):
            odd = next(symbol for symbol in other.translate(_SEPARATORS) if symbol not in _SYMBOLS)
            raise InputError(f"{quoted(odd)} is neither open (.) nor blocked (#)", line=line)
    if symbols <= {"0", "1"}:
        _refuse_adjacency_matrix(drawing, grid)
        notices.add("read as a mask in which 1 is a cell and 0 is blocked")
    grid = _grid(drawing, grid)
    open_symbols = symbols & set("o?1") or set("._")
    cells = "".join(row for _, row in drawing)
    return replace(grid, blocked=frozenset(i for i, c in enumerate(cells) if c not in open_symbols))


def _sorted_lines(text: str) -> tuple[Drawing, Drawing, Shape | None]:
    """The rows of the drawing, the other lines, and the grid that one of them names."""
    drawing: Drawing = []
    others: Drawing = []
    grid, line, position, cells = None, 1, 0, 0
    for found in _LINE.finditer(text):
        line += text.count("\n", position, found.start())
        position = found.start()
        content = re.sub(r"(?:#+ |//).*[a-z]{2}.*", "", found[1][:2000].lower()) + found[1][2000:]
        row = content.translate(_SEPARATORS)
        if header := HEADER_LINE.match(found[1]):
            grid = parse_header(header[1])
        elif row and _SYMBOLS.issuperset(row):
            drawing.append((line, row))
            cells += len(row)
        elif ":" in row and not drawing and (named := parse_grid(content)):
            grid = named
        elif row:
            others.append((line, content))
        if len(others) > _MAX_LINES_OF_TEXT:
            return [], [], None
        if cells > 2 * MAX_CELLS_READ:
            raise InputError(TOO_MANY_CELLS, line=line)
    return drawing, others, grid


def _is_drawing(text: str, drawing: Drawing, others: Drawing, symbols: set[str]) -> bool:
    """Lines such as `0 1`, `10 11`, `x o` and a bare `#` also occur in lists of edges."""
    if symbols & set(".?_"):
        return any(len(row) > 1 for _, row in drawing) or not others
    if symbols == {"#"} or any(re.search(r"[2-9]", other) for _, other in others[1:]):
        return False
    lines = text.split("\n", drawing[-1][0])
    words = {len(re.findall(r"\w+|#", lines[line - 1])) for line, _ in drawing}
    return len(drawing) > max(1, len(others)) and (words == {1} or max(words) > 2)


def _is_mistyped_row(text: str) -> bool:
    row = text.translate(_SEPARATORS)
    return 2 * sum(symbol in ".#x01" for symbol in row) > len(row)


def _refuse_adjacency_matrix(drawing: Drawing, grid: Shape | None) -> None:
    rows = [row for _, row in drawing]
    if grid is None and all(len(row) == len(rows) and row[i] == "0" for i, row in enumerate(rows)):
        raise InputError(
            "this may be a mask or an adjacency matrix; "
            "draw a mask with . and #, or list a graph's edges"
        )


def _grid(drawing: Drawing, named: Shape | None) -> Shape:
    lengths = [len(row) for _, row in drawing]
    if named is None:
        if grid := outline.grid_of(lengths):
            return grid
        name, wanted = outline.nearest_grid(lengths)
    elif named.kind == "graph":
        raise InputError("a mask is drawn on a grid, not on a graph")
    else:
        name, wanted = named.name, outline.row_lengths(named.kind, named.height, named.width)
        if wanted == lengths:
            return named
    index, cause = outline.first_difference(lengths, name, wanted)
    raise InputError(cause, line=drawing[index][0])
