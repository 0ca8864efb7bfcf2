"""An order for the cells of the outer rings: round the border, in lines square to it."""

import numpy as np

from symfold.boards.model.lattice import HEX_STEPS, KING_STEPS, STEPS, Ints
from symfold.boards.model.shape import Shape

_MAX_DRIFT = 4  # a cell's outer neighbours that are further apart lie on different stretches


def round_the_rim(shape: Shape, rings: int) -> Ints:
    """The cells of the outer rings, border by border. No bound's truth depends on the order."""
    border_of: dict[int, int] = {}
    place: dict[int, float] = {}  # the distance along that border
    borders = _borders(shape)
    for number, border in enumerate(borders):
        for distance, cell in enumerate(border):
            border_of[cell] = number
            place[cell] = distance
    ring_of = shape.rings.tolist()
    for ring in range(2, rings + 1):
        for cell in np.flatnonzero(shape.rings == ring).tolist():
            outer = [other for other in shape.neighbours[cell] if ring_of[other] < ring]
            number = min(border_of[other] for other in outer)
            places = [place[other] for other in outer if border_of[other] == number]
            border_of[cell] = number
            place[cell] = _middle(places, len(borders[number]), _MAX_DRIFT * ring)
    return np.array(sorted(place, key=lambda cell: (border_of[cell], place[cell], ring_of[cell])))


def _middle(places: list[float], length: int, reach: int) -> float:
    """The mean of those places on a loop that are within reach of the first."""
    offsets = [(place - places[0] + length / 2) % length - length / 2 for place in places]
    near = [offset for offset in offsets if abs(offset) <= reach]
    return round(places[0] + sum(near) / len(near), 6) % length


def _borders(shape: Shape) -> list[list[int]]:
    """The cells of ring 1, clockwise round the outside, and then round each hole.

    The outside starts in the middle of the top row, since a cut loses less there than at a corner.
    """
    steps = HEX_STEPS if STEPS[shape.kind] is HEX_STEPS else KING_STEPS
    cell_at = {(row, column): cell for cell, (row, column) in enumerate(shape.places.tolist())}
    top_row = np.flatnonzero(shape.places[:, 0] == shape.places[0, 0]).tolist()
    waiting = set(np.flatnonzero(shape.rings == 1).tolist())
    borders = []
    for start in [top_row[len(top_row) // 2], *sorted(waiting)]:
        if start in waiting:
            row, column = shape.places[start].tolist()
            loop = dict.fromkeys(_follow_wall(cell_at, steps, row, column))
            borders.append([cell for cell in loop if cell in waiting])
            waiting -= loop.keys()
    if shape.kind == "triangle":  # its top row is a corner
        shift = (shape.height - 1) // 2
        borders[0] = borders[0][shift:] + borders[0][:shift]
    return borders


def _follow_wall(
    cell_at: dict[tuple[int, int], int], steps: tuple[tuple[int, int], ...], row: int, column: int
) -> list[int]:
    """The cells that are met by keeping one hand on the missing points (Moore's tracing)."""
    upwards_first = sorted(steps, key=lambda step: (step[0], abs(step[1])))
    wall = next(step for step in upwards_first if (row + step[0], column + step[1]) not in cell_at)
    seen = set()
    cells = []
    while (row, column, wall) not in seen:
        seen.add((row, column, wall))
        cells.append(cell_at[row, column])
        down, right = steps[(steps.index(wall) + 1) % len(steps)]
        if (row + down, column + right) in cell_at:
            row += down
            column += right
            wall = wall[0] - down, wall[1] - right
        else:
            wall = down, right
    return cells
