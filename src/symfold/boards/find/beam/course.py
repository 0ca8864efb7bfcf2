"""The order in which a beam visits the cells, and the values that it allows in each."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from symfold.boards.diagrams.ordering import WIDEST, Walk, frontier_widths, ordering_of
from symfold.boards.diagrams.prices import Prices, score_prices, worths
from symfold.boards.model import lattice
from symfold.boards.model.lattice import Ints
from symfold.boards.model.patterns import cosets
from symfold.boards.model.shape import Shape

Bools = NDArray[np.bool_]

_MAX_COST = 10**9  # costs are held in 32 bits


class Lattice(NamedTuple):
    """Off the border, the 1s fill coset 0."""

    offset: int
    corner: int  # cells within this many steps of a corner count as the border

    def rings(self, shape: Shape) -> Ints:
        """Each cell's ring, where all of the border is ring 1."""
        near_corner = shape.degrees <= len(lattice.STEPS[shape.kind]) // 2
        for _ in range(self.corner):
            near_corner = grown(shape, near_corner)
        return np.where(near_corner, 1, shape.rings)

    def options(self, shape: Shape) -> Bools:
        """By cell and value, from the value 1: whether the cell may hold it."""
        options = _any_values(shape)
        is_inside = self.rings(shape) > 1
        is_one = cosets(shape, self.offset) == 0
        options[is_inside & ~is_one, 0] = False
        options[is_inside & is_one, 1:] = False
        return options


@dataclass(eq=False)
class Course:
    """All that is by cell is in the order of `cells`, which lacks the 1s deep in a lattice."""

    shape: Shape
    confined_layers: int  # how many of the first layers keep to a lattice
    cells: Ints
    options: Bools  # by cell and value, from the value 1
    is_served: Bools  # the lattice gives the cell just one 1, so layer 1 need not watch it
    prices: Prices

    def __post_init__(self) -> None:
        self._steps: dict[int, Ints | None] = {}

    @property
    def grain(self) -> int:
        """The price of one small loss."""
        prices = self.prices
        all_prices = np.concatenate([prices.equal, prices.doubled, np.unique(prices.regrets)])
        return int(min(all_prices[all_prices > 0], default=1))

    @property
    def is_narrow(self) -> bool:
        """Whether the kernel can hold the frontier of every layer."""
        return self.steps(self.confined_layers + 1) is not None

    def steps(self, layer: int) -> Ints | None:
        """By cell, the row (own, around, leaving). None if the layer's frontier is too wide."""
        layer = min(layer, self.confined_layers + 1)
        if layer not in self._steps:
            self._steps[layer] = _steps(len(self.cells), self._links(layer))
        return self._steps[layer]

    def _links(self, layer: int) -> Ints:
        """The edges that matter to a layer, as rows (earlier turn, later turn).

        In a confined layer, an edge matters only if one end may join it. Deep inside, none of those
        runs from one stripe to the next, so the frontier of layer 2 is short at any size.
        """
        turns = np.full(self.shape.size, -1)
        turns[self.cells] = np.arange(len(self.cells))
        links: Ints = np.sort(turns[self.shape.edges], axis=1)
        links = links[links[:, 0] >= 0]
        if not self.confined_layers:
            return links
        may_be_above_one = self.options[:, 1:].sum(axis=1) > 0
        is_watched = ~self.is_served if layer == 1 else may_be_above_one
        links = links[is_watched[links].all(axis=1)]
        if layer <= self.confined_layers:
            links = links[self.options[links, layer - 1].any(axis=1)]
        return links


def suits_lattices(shape: Shape) -> bool:
    """Whether an ideal pattern is the best that the shape's interior can hold."""
    if shape.kind == "graph" or shape.wrap or shape.weights:
        return False
    return shape.top_value > len(lattice.STEPS[shape.kind])


@lru_cache(maxsize=64)
def course_of(shape: Shape, assumed: Lattice | None) -> Course | None:
    """The course of the boards on a lattice, or of all. None if it has no ordering."""
    ordering = ordering_of(shape)
    if ordering is None:
        return None
    if assumed is None:
        return course_along(shape, ordering.cells, _any_values(shape), 0)
    return course_along(shape, ordering.cells, assumed.options(shape), 1)


def course_along(shape: Shape, cells: Ints, options: Bools, confined_layers: int) -> Course | None:
    """The course that takes the cells in this order. None if its costs are too large to hold."""
    prices = score_prices(shape)
    if prices.budget(shape.size * min(worths(shape))) > _MAX_COST:
        return None
    is_one = options[:, 0] & (confined_layers > 0) & ~options[:, 1:].any(axis=1)
    is_watched = grown(shape, options[:, 0] & ~is_one)
    is_watched |= is_one & grown(shape, is_watched)
    cells = cells[(is_watched | ~is_one)[cells]]
    return Course(shape, confined_layers, cells, options[cells], ~is_watched[cells], prices)


def has_stripes(shape: Shape) -> bool:
    """Whether the best boards have their 1s on a lattice, and the next values in stripes."""
    return suits_lattices(shape) and lattice.STEPS[shape.kind] is lattice.HEX_STEPS


def grown(shape: Shape, cells: Bools) -> Bools:
    """The cells and their neighbours."""
    more = cells.copy()
    more[shape.edges[cells[shape.edges].any(axis=1)]] = True
    return more


def _any_values(shape: Shape) -> Bools:
    options: Bools = np.arange(shape.top_value) <= shape.degrees[:, None]
    return options


def _steps(turns: int, links: Ints) -> Ints | None:
    if frontier_widths(turns, links).max(initial=0) > WIDEST:
        return None
    walk = Walk.along(np.arange(turns), links, [False] * turns)
    return np.array(walk.steps, dtype=np.int64)
