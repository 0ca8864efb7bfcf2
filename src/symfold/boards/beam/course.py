"""The order in which a beam visits the cells, and the values that it allows in each."""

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


class Course(NamedTuple):
    """All that is by cell is in the order of `cells`, which lacks the 1s deep in a lattice."""

    shape: Shape
    confined_layers: int  # how many of the first layers a lattice confines
    cells: Ints
    options: Bools  # by cell and value, from the value 1
    is_served: Bools  # the lattice gives the cell just one 1, so layer 1 need not watch it
    first_steps: Ints  # rows (own, around, leaving) for layer 1
    later_steps: Ints  # the same for the other layers, which need not watch a fixed 1
    prices: Prices

    @property
    def grain(self) -> int:
        """The price of one small loss."""
        prices = self.prices
        all_prices = np.concatenate([prices.equal, prices.doubled, np.unique(prices.regrets)])
        return int(min(all_prices[all_prices > 0], default=1))

    @property
    def has_stripes(self) -> bool:
        return self.confined_layers == 2

    def narrowed(self, met: Bools) -> "Course":
        """Only the choices in `met`, which is by cell: a higher value, then the values from 1."""
        options = self.options.copy()
        layers = met.shape[1] - 1
        options[:, :layers] &= met[:, 1:]
        options[:, layers:] &= met[:, :1]
        return self._replace(options=options)

    def steps(self, layer: int) -> Ints:
        return self.first_steps if layer == 1 else self.later_steps


def suits_lattices(shape: Shape) -> bool:
    """Whether an ideal pattern is the best that the shape's interior can hold."""
    if shape.kind == "graph" or shape.wrap or shape.weights:
        return False
    return shape.top_value > len(lattice.STEPS[shape.kind])


@lru_cache(maxsize=64)
def course_of(shape: Shape, assumed: Lattice | None) -> Course | None:
    """The course of the boards on a lattice, or of all. None if the kernel cannot hold it."""
    cells = _order(shape, assumed)
    prices = score_prices(shape)
    if cells is None or prices.budget(shape.size * min(worths(shape))) > _MAX_COST:
        return None
    options = _options(shape, assumed)
    is_one = options[:, 0] & (assumed is not None) & ~options[:, 1:].any(axis=1)
    is_watched = _grown(shape, options[:, 0] & ~is_one)
    is_watched |= is_one & _grown(shape, is_watched)
    cells = cells[(is_watched | ~is_one)[cells]]
    first_steps = _steps(shape, cells, is_watched[cells])
    later_steps = _steps(shape, cells, ~is_one[cells])
    if first_steps is None or later_steps is None:
        return None
    is_served = ~is_watched[cells]
    confined = 0 if assumed is None else 1 + has_stripes(shape)
    steps = (first_steps, later_steps)
    return Course(shape, confined, cells, options[cells], is_served, *steps, prices)


def has_stripes(shape: Shape) -> bool:
    """Whether the 2s of the grid's best boards form stripes."""
    return lattice.STEPS[shape.kind] is lattice.HEX_STEPS


def _order(shape: Shape, assumed: Lattice | None) -> Ints | None:
    """With stripes of 2s: one stripe after another, each with the seven lattice lines round it.

    A stripe's choice of coset is then settled and paid for before the next one begins.
    """
    if assumed is None or not has_stripes(shape):
        ordering = ordering_of(shape)
        return ordering.cells if ordering else None
    row, column = (shape.places - shape.places.max(axis=0) // 2).T
    line = 3 * row - column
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


def _steps(shape: Shape, cells: Ints, is_watched: Bools) -> Ints | None:
    """The step of each of the cells, or None if too many are on the frontier at once."""
    watched = cells[is_watched]
    turns = np.full(shape.size, -1)
    turns[watched] = np.arange(len(watched))
    links = np.sort(turns[shape.edges], axis=1)
    links = links[links[:, 0] >= 0]
    if frontier_widths(len(watched), links).max(initial=0) > WIDEST:
        return None
    steps = np.zeros((len(cells), 3), dtype=np.int64)
    walk = Walk.along(watched, links, [False] * len(watched))
    steps[is_watched] = np.reshape(walk.steps, (-1, 3))
    return steps
