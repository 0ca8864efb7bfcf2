"""An order in which to visit the cells, so that few visited cells have unvisited neighbours.

Those cells are the frontier. Each holds one bit of a machine word while it is there.
"""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape
from symfold.boards.model.symmetry import symmetries

WIDEST = 62
OWN_CELL = 1 << WIDEST  # in a mask, the cell being visited, even if it never joins the frontier
MAX_CELLS_DIAGRAM = 5_000


# The visit to one cell, as masks of frontier bits: its own, which is 0 if it has no later
# neighbour; its earlier neighbours'; and those of them for which it is the last neighbour.
Step = tuple[int, int, int]


@dataclass(frozen=True)
class Walk:
    """Visits to cells. A walk over part of a shape excuses some cells from needing support."""

    cells: Ints
    steps: tuple[Step, ...]
    excused: tuple[int, ...]  # by turn: a mask of the excused among the cells that leave then

    @property
    def width(self) -> int:
        """The number of bits that the frontier uses."""
        return max(own.bit_length() for own, _, _ in self.steps)

    @classmethod
    def along(cls, cells: Ints, links: Ints, is_excused: Sequence[bool]) -> "Walk":
        """`links` holds the edges that count, as rows (earlier turn, later turn)."""
        last = last_turns(len(cells), links).tolist()
        bits = [0] * len(cells)
        leaving = [0] * len(cells)
        excused = [OWN_CELL if is_own_excused else 0 for is_own_excused in is_excused]
        used = 0
        for turn, last_turn in enumerate(last):
            used &= ~leaving[turn]
            if last_turn > turn:
                bits[turn] = ~used & (used + 1)  # the lowest free one
                used |= bits[turn]
                leaving[last_turn] |= bits[turn]
                excused[last_turn] |= bits[turn] * is_excused[turn]
        around = [0] * len(cells)
        for before, after in zip(*links.T.tolist(), strict=True):
            around[after] |= bits[before]
        return cls(cells, tuple(zip(bits, around, leaving, strict=True)), tuple(excused))


@dataclass(frozen=True)
class Ordering(Walk):
    """A walk over a whole shape."""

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
    return ordering_along(shape, cells)


def ordering_along(shape: Shape, cells: Ints) -> Ordering:
    """The ordering that visits the cells as given. Its frontier must not be past `WIDEST`."""
    walk = Walk.along(cells, _links(shape, cells), [False] * shape.size)
    return Ordering(cells, walk.steps, walk.excused, images_ahead(symmetries(shape), cells))


def last_turns(turns: int, links: Ints) -> Ints:
    """For each visit, the turn on which it and all that are linked to it have been made."""
    last = np.arange(turns)
    np.maximum.at(last, links[:, 0], links[:, 1])
    return last


def frontier_widths(turns: int, links: Ints) -> Ints:
    """The number of cells on the frontier after each turn."""
    return np.cumsum(1 - np.bincount(last_turns(turns, links), minlength=turns))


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
    is_halved = np.array(images_ahead(symmetries(shape), cells)) > np.arange(shape.size)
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


def _links(shape: Shape, cells: Ints) -> Ints:
    return np.sort(np.argsort(cells)[shape.edges], axis=1)


def _widths(shape: Shape, cells: Ints) -> Ints:
    return frontier_widths(shape.size, _links(shape, cells))


def images_ahead(group: Ints, cells: Ints) -> tuple[int, ...]:
    """`Ordering.images_ahead` under a group, whose rows permute the cells."""
    turn_of_image = np.argsort(cells)[group[:, cells]]
    earliest = np.minimum.accumulate(turn_of_image, axis=1).max(axis=0)  # by length; it only falls
    return tuple(np.searchsorted(-earliest, -np.arange(len(cells))).tolist())
