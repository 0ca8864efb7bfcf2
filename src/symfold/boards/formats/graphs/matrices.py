"""Adjacency matrices, in full or in the Matrix Market format. An entry other than 0 is an edge.

SciPy reads Matrix Market, but where it is installed Numba loads its BLAS in every worker.
"""

import math
import re
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from symfold.boards.formats.doubts import doubt
from symfold.boards.formats.graphs.numbered import counts, edges_within, numbers, require_count
from symfold.boards.formats.limits import require_small_graph
from symfold.boards.formats.shape_text import ShapeText, is_number
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError
from symfold.text.escape import quoted

_BANNER = re.compile(
    r"(?i)%+ ?MatrixMarket\s+matrix\s+(coordinate|array)\s+(pattern|integer|real|double|complex)"
    r"\s+(general|symmetric|skew-symmetric|hermitian)\b"
)


class _Table(NamedTuple):
    names: list[str]  # empty if the rows and columns have no labels
    rows: list[tuple[int, list[str]]]  # each with its line


def read_matrix(file: ShapeText) -> Shape:
    """A square of numbers, perhaps under its size, and with labels above, at the left or both."""
    names, rows = _table(file)
    names = names or numbers(len(rows))
    if len(set(names)) < len(names):
        raise InputError("two rows of the matrix have the same label")
    edges = []
    for name, (line, row) in zip(names, rows, strict=True):
        if len(row) != len(rows):
            cause = f"the matrix has {len(rows)} rows, but this one has {len(row)} entries"
            raise InputError(cause, line=line)
        joined = {word: _is_joined(word, line) for word in set(row)}
        edges += [[name, other] for other, word in zip(names, row, strict=True) if joined[word]]
        require_small_graph(0, len(edges) // 2, line)
    return file.graph(names, _each_once(edges))


def looks_like_matrix(file: ShapeText) -> bool:
    """Refuses a square of numbers that could be a matrix as well as a few edges with data."""
    if not 3 <= len(file.live) <= len(file.fields[max(file.live)]) + 4:
        return False
    names, table = _table(file)
    rows = [row for _, row in table]
    if len(rows) < 3 or not all(len(row) == len(rows) and all(map(is_number, row)) for row in rows):
        return False
    is_symmetric = rows == list(map(list, zip(*rows, strict=True)))
    is_hollow = all(re.fullmatch(r"[0.,e+]+", row[at]) for at, row in enumerate(rows))
    if (is_symmetric and is_hollow) or names == [file.fields[line][0] for line, _ in table]:
        return True
    if is_hollow or is_symmetric:
        remedy = "give --format matrix or --format edges"
        raise doubt("this", "an adjacency matrix or edges with data", remedy, table[0][0])
    return False


def _table(file: ShapeText) -> _Table:
    rows = list(file.fields.items())
    if "[" in file.raw:  # as NumPy prints it, or as lists
        parts = [(line, part) for line, text in file.live.items() for part in text.split("]")]
        rows = [(line, re.findall(r"[^\s,;()]+", part.rpartition("[")[2])) for line, part in parts]
        rows = [(line, row) for line, row in rows if row] or list(file.fields.items())
    if len(rows[0][1]) < min(3, len(rows) - 1) and set(rows[0][1]) == {str(len(rows) - 1)}:
        rows = rows[1:]  # the size
    if all(len(row) == 1 and re.fullmatch(r"[01]+", row[0]) for _, row in rows):
        rows = [(line, list(row[0])) for line, row in rows]
    if labelled := _labelled(rows):
        return labelled
    (_, top), *below = rows
    is_alike = file.separator_of(rows[0][0]) == file.separator_of(rows[-1][0])
    if below and is_alike and all(len(row) == len(top) == len(below) for _, row in below):
        return _Table(top, below)
    if not any(is_number(row[0]) for _, row in rows):
        return _Table([row[0] for _, row in rows], [(line, row[1:]) for line, row in rows])
    return _Table([], rows)


def _labelled(rows: list[tuple[int, list[str]]]) -> _Table | None:
    """With the same labels above and at the left, in any order, perhaps under a title."""
    size = len(rows[-1][1]) - 1
    if not 0 < size < len(rows):
        return None
    *titles, top = (row for _, row in rows[:-size])
    body = rows[-size:]
    columns = {label.lower(): column for column, label in enumerate(top[-size:], 1)}
    names = [row[0] for _, row in body]
    has_corner = len(top) == size or not is_number(top[0])
    is_whole = all(len(row) == size + 1 for _, row in body) and len(top) <= size + 1
    if not (has_corner and is_whole) or sorted(columns) != sorted(map(str.lower, names)):
        return None
    if any(map(is_number, chain(*titles))):
        return None
    order = [columns[name.lower()] for name in names]
    return _Table(names, [(line, [row[column] for column in order]) for line, row in body])


def _is_joined(word: str, line: int) -> bool:
    if word.lower() in ("true", "false"):
        return word.lower() == "true"
    if not is_number(word):
        raise InputError(f"the matrix has {quoted(word)} where a number belongs", line=line)
    value = float(word.replace(",", "."))
    if not 0 <= value < math.inf:
        raise doubt(quoted(word), "a weight or no edge", "write 0 for no edge", line)
    return value > 0


def read_matrix_market(file: ShapeText) -> Shape:
    """NIST's format: `ROWS COLUMNS ENTRIES` and coordinates, or `ROWS COLUMNS` and each value."""
    banner = _BANNER.search(file.raw[:100_000])
    if not banner and "matrixmarket" in file.raw[:100_000].lower():
        raise InputError("expected `%%MatrixMarket matrix coordinate real general` or the like")
    layout, field, symmetry = map(str.lower, banner.groups() if banner else ("", "pattern", ""))
    rows = dict(file.fields)
    first = min(rows)
    words = rows.pop(first)
    if len(words) != 3 - (layout == "array") or words[0] != words[1]:
        raise InputError("expected the size of a square matrix, and its entries", line=first)
    size, promised = counts([*words[1:], "0"][:2], first)
    if layout == "array":
        left_out = {"general": 0, "skew-symmetric": size * (size + 1) // 2}
        promised = size * size - left_out.get(symmetry, size * (size - 1) // 2)
    require_count(promised, first, len(rows), what="entries")
    if layout == "array":
        places = zip(rows.items(), _by_columns(size, symmetry), strict=True)
        rows = {line: [*place, *value] for (line, value), place in places}
    zeros = [] if field == "pattern" else [n for n, row in rows.items() if _is_zero(row[2:], n)]
    for line in zeros:
        if layout == "coordinate" and rows[line][0] != rows[line][1]:
            remedy = f"delete it, or write `pattern` for `{field}` to make every entry an edge"
            raise doubt("this 0", "an edge or none", remedy, line)
        del rows[line]
    return file.graph(numbers(size), _each_once(edges_within(rows, size)))


def _by_columns(size: int, symmetry: str) -> Iterable[list[str]]:
    """The places of an array's values. One with any symmetry gives its lower triangle alone."""
    for column in range(1, size + 1):
        top = {"general": 1, "skew-symmetric": column + 1}.get(symmetry, column)
        yield from ([str(row), str(column)] for row in range(top, size + 1))


def _is_zero(parts: list[str], line: int) -> bool:
    try:
        return {float(part.lower().replace("d", "e")) for part in parts} == {0}
    except ValueError:
        raise InputError(f"{quoted(' '.join(parts))} is no number", line=line) from None


def _each_once(arcs: list[list[str]]) -> list[list[str]]:
    return list({frozenset(arc): arc for arc in arcs}.values())
