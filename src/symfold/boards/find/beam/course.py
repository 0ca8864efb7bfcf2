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
    """Off the border, the 1s fill coset 0. With six neighbours, the 2s lie on cosets 1 and -1."""

    offset: int
    corner: int  # cells within this many steps of a corner count as the border
    twos: int  # rings in which a 2 may stand anywhere


@dataclass(eq=False)
class Course:
    """All that is by cell is in the order of `cells`, which lacks the 1s deep in a lattice."""

    shape: Shape
    lattice: Lattice | None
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
    def has_stripes(self) -> bool:
        return self.lattice is not None and has_stripes(self.shape)

    @property
    def confined_layers(self) -> int:
        """How many of the first layers a lattice confines."""
        if self.lattice is None:
            return 0
        return 2 if self.has_stripes else 1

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
        if self.lattice is None:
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
    cells = _order(shape, assumed)
    prices = score_prices(shape)
    if cells is None or prices.budget(shape.size * min(worths(shape))) > _MAX_COST:
        return None
    options = _options(shape, assumed)
    is_one = options[:, 0] & (assumed is not None) & ~options[:, 1:].any(axis=1)
    is_watched = _grown(shape, options[:, 0] & ~is_one)
    is_watched |= is_one & _grown(shape, is_watched)
    cells = cells[(is_watched | ~is_one)[cells]]
    return Course(shape, assumed, cells, options[cells], ~is_watched[cells], prices)


def has_stripes(shape: Shape) -> bool:
    """Whether the 2s of the grid's best boards form stripes."""
    return lattice.STEPS.get(shape.kind) is lattice.HEX_STEPS


def stripe_lines(shape: Shape) -> Ints:
    """Each cell's lattice line along the stripes of 2s, counted from the centre. A stripe has 7."""
    lines: Ints = (shape.places - shape.places.max(axis=0) // 2) @ (3, -1)
    return lines


def _order(shape: Shape, assumed: Lattice | None) -> Ints | None:
    """With stripes of 2s: one stripe after another, each with the seven lattice lines round it.

    A stripe's choice of coset is then settled and paid for before the next one begins.
    """
    if assumed is None or not has_stripes(shape):
        ordering = ordering_of(shape)
        return ordering.cells if ordering else None
    row, column = (shape.places - shape.places.max(axis=0) // 2).T
    line = stripe_lines(shape)
    band = (line - 3 * assumed.offset - 1) // 7  # it ends with a line of 1s
    return np.lexsort((line, 5 * column - row, band))


def _options(shape: Shape, assumed: Lattice | None) -> Bools:
    options = np.arange(shape.top_value) <= shape.degrees[:, None]
    if assumed is None:
        return options
    near_corner = shape.degrees <= len(lattice.STEPS[shape.kind]) // 2
    for _ in range(assumed.corner):
        near_corner = _grown(shape, near_corner)
    rings = np.where(near_corner, 1, shape.rings)
    coset = cosets(shape, assumed.offset)
    options[:, 0] = (rings == 1) | (coset == 0)
    options[(rings > 1) & (coset == 0), 1:] = False
    if has_stripes(shape):
        options[:, 1] &= (rings <= assumed.twos) | (coset == 1) | (coset == 6)
    return options


def _grown(shape: Shape, cells: Bools) -> Bools:
    """The cells and their neighbours."""
    grown = cells.copy()
    grown[shape.edges[cells[shape.edges].any(axis=1)]] = True
    return grown


def _steps(turns: int, links: Ints) -> Ints | None:
    if frontier_widths(turns, links).max(initial=0) > WIDEST:
        return None
    walk = Walk.along(np.arange(turns), links, [False] * turns)
    return np.array(walk.steps, dtype=np.int64)
