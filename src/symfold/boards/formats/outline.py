"""The lengths of a grid's rows, and the grid that rows of given lengths make."""

from collections import Counter
from collections.abc import Sequence

from symfold.boards.model.shape import Shape
from symfold.text.plural import counted

_NOUNS = {"hex": "a hexagon", "triangle": "a triangle"}


def row_lengths(kind: str, height: int, width: int) -> list[int]:
    if kind == "hex":
        return [*range(height, 2 * height - 1), *range(2 * height - 1, height - 1, -1)]
    return list(range(1, height + 1)) if kind == "triangle" else [width] * height


def hexagon_starts(lengths: Sequence[int], start: int = 0) -> bool:
    """Whether the rows from `start` begin with a whole hexagon of order 2 or more."""
    order = lengths[start] if start < len(lengths) else 0
    return 2 <= order <= (len(lengths) - start + 1) // 2 and all(
        lengths[start + row] == 2 * order - 1 - abs(order - 1 - row) for row in range(2 * order - 1)
    )


def grid_of(lengths: Sequence[int]) -> Shape | None:
    """The grid with exactly these rows. Equal rows are a square grid."""
    if not lengths or min(lengths) < 1:
        return None
    if len(set(lengths)) == 1:
        return Shape("square", len(lengths), lengths[0])
    if hexagon_starts(lengths) and len(lengths) == 2 * lengths[0] - 1:
        return Shape("hex", lengths[0], lengths[0])
    if all(length == row for row, length in enumerate(lengths, 1)):
        return Shape("triangle", len(lengths), len(lengths))
    return None


def misfit(lengths: Sequence[int], name: str = "", wanted: Sequence[int] = ()) -> tuple[int, str]:
    """The first row that departs from the wanted ones, or else from the nearest grid, and how."""
    if not wanted:
        for copies in range(2, 9):
            grid = grid_of([length // copies for length in lengths])
            if grid and grid.kind != "square" and not any(length % copies for length in lengths):
                return 0, f"{copies} boards seem to stand side by side; put one below the other"
        name, wanted = _nearest_grid(lengths)
    for row, (length, right) in enumerate(zip(lengths, wanted, strict=False)):
        if length != right:
            return row, f"row {row + 1} has {counted(length, 'cell')} where {name} has {right}"
    cause = f"the board has {counted(len(lengths), 'row')} where {name} has {len(wanted)}"
    return min(len(lengths) - 1, len(wanted)), cause


def _nearest_grid(lengths: Sequence[int]) -> tuple[str, list[int]]:
    count = len(lengths)
    grids = [("square", count, Counter(lengths).most_common(1)[0][0])]
    grids += [("hex", order, order) for order in (lengths[0], (count + 1) // 2) if order > 1]
    grids.append(("triangle", count, count))
    kind, height, width = max(grids, key=lambda grid: _agreement(row_lengths(*grid), lengths))
    name = f"{_NOUNS[kind]} of order {height}" if kind in _NOUNS else "a rectangle like the rest"
    return name, row_lengths(kind, height, width)


def _agreement(wanted: Sequence[int], lengths: Sequence[int]) -> float:
    same = sum(a == b for a, b in zip(wanted, lengths, strict=False))
    return same - abs(len(wanted) - len(lengths)) / (4 * len(wanted))
