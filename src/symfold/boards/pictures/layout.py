"""Where the cells lie on paper, in units of the distance between neighbours."""

import math
from functools import lru_cache

import numpy as np

from symfold.boards.model import lattice
from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape
from symfold.boards.pictures.graph_layout import node_points
from symfold.drawing.figure import Floats


def outline(shape: Shape) -> Floats:
    """The corners of a cell, about its centre."""
    if shape.kind == "graph":
        return _polygon(corners=24, radius=0.42, turn=0.0)
    if lattice.STEPS[shape.kind] is lattice.HEX_STEPS:
        return _polygon(corners=6, radius=1 / math.sqrt(3), turn=math.pi / 6)
    return _polygon(corners=4, radius=1 / math.sqrt(2), turn=math.pi / 4)


def _polygon(corners: int, radius: float, turn: float) -> Floats:
    angles = turn + np.arange(corners) * 2 * math.pi / corners
    return np.column_stack([radius * np.cos(angles), radius * np.sin(angles)])


@lru_cache(maxsize=32)
def centres(shape: Shape) -> Floats:
    """Each cell's (x, y), at least 1 from the top and the left."""
    points = _node_centres(shape) if shape.kind == "graph" else _on_paper(shape, shape.places)
    shifted: Floats = points - points.min(axis=0) + 1
    return shifted


def extent(shape: Shape) -> Floats:
    """The width and height of the drawing."""
    size: Floats = centres(shape).max(axis=0) + 1
    return size


def segments(shape: Shape, edges: Ints, inset: float) -> Floats:
    """The (start, end) of lines along the edges, stopping `inset` short of each centre.

    An edge that wraps around becomes two stubs, which leave the board on opposite sides.
    """
    starts = centres(shape)[edges[:, 0]]
    ends = centres(shape)[edges[:, 1]]
    if shape.wrap:
        far = np.linalg.norm(ends - starts, axis=1) > 1.5
        steps = np.array(lattice.STEPS[shape.kind])
        reached = shape.cells_at(shape.places[edges[far, 0], None] + steps)
        reach = _on_paper(shape, steps[(reached == edges[far, 1, None]).argmax(axis=1)])
        stub_starts = np.concatenate([starts[far], ends[far]])
        stub_ends = stub_starts + np.concatenate([reach, -reach])
        starts = np.concatenate([starts[~far], stub_starts])
        ends = np.concatenate([ends[~far], stub_ends])
    margin = inset * (ends - starts) / np.linalg.norm(ends - starts, axis=1, keepdims=True)
    return np.stack([starts + margin, ends - margin], axis=1)


def _on_paper(shape: Shape, places: Ints) -> Floats:
    row, column = places.T.astype(float)
    if lattice.STEPS[shape.kind] is lattice.HEX_STEPS:
        return np.column_stack([column - row / 2, row * math.sqrt(3) / 2])
    return np.column_stack([column, row])


def _node_centres(shape: Shape) -> Floats:
    points = node_points(shape)
    return np.column_stack([points.real, points.imag])
