"""An order in which to visit the cells, so that few visited cells have unvisited neighbours.

Those cells are the frontier. Each holds one bit of a machine word while it is there.
"""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape
from symfold.boards.model.symmetry import symmetries

WIDEST = 62
MAX_CELLS_DIAGRAM = 5_000


# The visit to one cell, as masks of frontier bits: its own, which is 0 if it has no later
# neighbour; its earlier neighbours'; and those of them for which it is the last neighbour.
Step = tuple[int, int, int]


@dataclass(frozen=True)
class Ordering:
    cells: Ints
    steps: tuple[Step, ...]
    images_ahead: tuple[int, ...]  # by turn: how many first cells have an image wholly after it

    @property
    def half(self) -> int:
        """A symmetry maps this many first cells clear of themselves."""
        return sum(ahead > turn for turn, ahead in enumerate(self.images_ahead))


@lru_cache(maxsize=8)
def ordering_of(shape: Shape) -> Ordering | None:
    """The narrowest ordering found, or None if the shape is too large or too wide for any."""
    if shape.size > MAX_CELLS_DIAGRAM:
        return None
    cells = min(_orders(shape), key=lambda order: _strain(shape, order))
    if _widths(shape, cells).max() > WIDEST:
        return None
    return Ordering(cells, tuple(_steps(shape, cells)), _images_ahead(shape, cells))


def _orders(shape: Shape) -> Iterator[Ints]:
    yield np.arange(shape.size)
    if shape.kind != "graph":
        row, column = shape.places.T
        for along in (column, row + column, 2 * column - row):
            yield np.lexsort((row, along))
    if shape.kind == "graph" or shape.blocked:
        yield _greedy_order(shape)


def _strain(shape: Shape, cells: Ints) -> float:
    """A guess at the work. Width is dear, and more so where symmetry does not halve the budget."""
    is_halved = np.array(_images_ahead(shape, cells)) > np.arange(shape.size)
    return float(np.sum(_widths(shape, cells) ** 6.0 * np.where(is_halved, 1, 3)))


def _greedy_order(shape: Shape) -> Ints:
    """Next comes the cell beside the frontier that has the fewest unvisited neighbours."""
    unvisited = shape.degrees.tolist()
    waiting = [(1, degree, 0, cell) for cell, degree in enumerate(unvisited)]
    heapq.heapify(waiting)
    order: dict[int, None] = {}
    while waiting:
        cell = heapq.heappop(waiting)[-1]
        if cell not in order:
            order[cell] = None
            for other in shape.neighbours[cell]:
                unvisited[other] -= 1
                heapq.heappush(waiting, (0, unvisited[other], len(order), other))
    return np.array(list(order))


def _last_visits(shape: Shape, cells: Ints) -> Ints:
    """For each cell, the turn on which it and all its neighbours have been visited."""
    turn = np.argsort(cells)
    last = turn.copy()
    np.maximum.at(last, shape.edges.ravel(), turn[shape.edges[:, ::-1].ravel()])
    return last


def _widths(shape: Shape, cells: Ints) -> Ints:
    return np.cumsum(1 - np.bincount(_last_visits(shape, cells), minlength=shape.size))


def _steps(shape: Shape, cells: Ints) -> Iterator[Step]:
    last = _last_visits(shape, cells).tolist()
    bits: dict[int, int] = {}
    used = 0
    for turn, cell in enumerate(cells.tolist()):
        earlier = [other for other in shape.neighbours[cell] if other in bits]
        leaving = sum(bits[other] for other in earlier if last[other] == turn)
        used &= ~leaving
        bits[cell] = ~used & (used + 1) if last[cell] > turn else 0
        used |= bits[cell]
        yield bits[cell], sum(bits[other] for other in earlier), leaving


def _images_ahead(shape: Shape, cells: Ints) -> tuple[int, ...]:
    turn_of_image = np.argsort(cells)[symmetries(shape)[:, cells]]
    earliest = np.minimum.accumulate(turn_of_image, axis=1).max(axis=0)  # by length; it only falls
    return tuple(np.searchsorted(-earliest, -np.arange(shape.size)).tolist())
