"""Where the cells lie on paper, in units of the distance between neighbours."""

import math
from functools import lru_cache

import numpy as np

from symfold.boards.model import lattice
from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape
from symfold.drawing.figure import Floats

MAX_NODES_ON_SPRINGS = 300
_NODE_GAP = 1.7


def outline(shape: Shape) -> Floats:
    """The corners of a cell, about its centre."""
    if shape.kind == "graph":
        corners, radius, turn = 24, 0.42, 0.0
    elif lattice.STEPS[shape.kind] is lattice.HEX_STEPS:
        corners, radius, turn = 6, 1 / math.sqrt(3), math.pi / 6
    else:
        corners, radius, turn = 4, 1 / math.sqrt(2), math.pi / 4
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
    starts, ends = centres(shape)[edges[:, 0]], centres(shape)[edges[:, 1]]
    if shape.wrap:
        far = np.linalg.norm(ends - starts, axis=1) > 1.5
        steps = np.array(lattice.STEPS[shape.kind])
        reached = shape.cells_at(shape.places[edges[far, 0], None] + steps)
        reach = _on_paper(shape, steps[(reached == edges[far, 1, None]).argmax(axis=1)])
        starts, ends = (
            np.concatenate([starts[~far], starts[far], ends[far]]),
            np.concatenate([ends[~far], starts[far] + reach, ends[far] - reach]),
        )
    margin = inset * (ends - starts) / np.linalg.norm(ends - starts, axis=1, keepdims=True)
    return np.stack([starts + margin, ends - margin], axis=1)


def _on_paper(shape: Shape, places: Ints) -> Floats:
    row, column = places.T.astype(float)
    if lattice.STEPS[shape.kind] is lattice.HEX_STEPS:
        return np.column_stack([column - row / 2, row * math.sqrt(3) / 2])
    return np.column_stack([column, row])


def _node_centres(shape: Shape) -> Floats:
    if 2 < shape.size <= MAX_NODES_ON_SPRINGS:
        points = _on_springs(shape)
        gaps = np.linalg.norm(points[:, None] - points, axis=2)[np.triu_indices(shape.size, 1)]
        spread: Floats = points * _NODE_GAP / max(gaps.min(), 1e-9)
        if np.ptp(spread, axis=0).max() < 8 * _NODE_GAP * math.sqrt(shape.size):
            return spread
    side = math.ceil(math.sqrt(shape.size))
    row, column = np.divmod(np.argsort(_breadth_first(shape)), side)
    snake = np.column_stack([np.where(row % 2, side - 1 - column, column), row])
    return np.asarray(_NODE_GAP * snake)


def _on_springs(shape: Shape, rounds: int = 200) -> Floats:
    """Fruchterman and Reingold's layout, with a pull to the middle that keeps parts close."""
    linked = np.zeros((shape.size, shape.size))
    linked[shape.edges[:, 0], shape.edges[:, 1]] = 1
    linked = (linked + linked.T) / max(1.0, shape.degrees.mean() / 3)
    turns = np.argsort(_depth_first(shape)) / shape.size
    jitter = np.random.default_rng(0).normal(scale=0.05, size=shape.size)
    points = math.sqrt(shape.size) * np.exp(2j * math.pi * turns) * (1 + jitter)
    for stride in np.geomspace(math.sqrt(shape.size) / 3, 0.01, rounds):
        apart = points[:, None] - points
        distance = np.maximum(abs(apart), 0.01)
        push = 1 / distance**2 + 1 / distance**5 - linked * distance
        force = (apart * push).sum(axis=1) - 0.6 * points
        points += force * np.minimum(0.1, stride / np.maximum(abs(force), 1e-9))
    return np.column_stack([points.real, points.imag])


def _breadth_first(shape: Shape) -> list[int]:
    order: list[int] = []
    seen: set[int] = set()
    for root in range(shape.size):
        queue = [] if root in seen else [root]
        seen.add(root)
        for node in queue:
            queue += [other for other in shape.neighbours[node] if other not in seen]
            seen.update(shape.neighbours[node])
        order += queue
    return order


def _depth_first(shape: Shape) -> list[int]:
    order: dict[int, None] = {}
    waiting = list(range(shape.size))[::-1]
    while waiting:
        node = waiting.pop()
        if node not in order:
            order[node] = None
            waiting += shape.neighbours[node][::-1]
    return list(order)
