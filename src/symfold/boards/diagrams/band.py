"""The least cost of the outer rings alone, which bounds the cost of a whole board.

The band of those rings is cut open and walked, so its frontier is as narrow as the band. A visit
counts only some of its cell's edges, and if it lacks any, the cell is excused from support. So the
values of any valid board fit the walk. No cost is negative, so they cost no more there than on the
board. Gonçalves, Pinlou, Rao and Thomassé bounded the domination number of grids in this way.

The cut lets the two ends of the band disagree. To close it, the walk goes round for several laps.
Charge each cost of a board to a cell, with half of an equal edge to each end, and split the band
into n sectors that a rotation carries each to the next. If the sectors cost at most B in all, then
by the cycle lemma some rotation of the board pays at most k * B / n for the first k sectors, for
every k, however many laps that is. If no path keeps to those limits, no board is within B.
"""

from bisect import bisect_right
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import ceil

import numpy as np

from symfold.boards.diagrams.meter import Meter, Overrun
from symfold.boards.diagrams.ordering import WIDEST, Walk, frontier_widths
from symfold.boards.diagrams.prices import Prices
from symfold.boards.diagrams.refinement import Refinement, size_of, unrefined
from symfold.boards.diagrams.rim import round_the_rim
from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape
from symfold.boards.model.symmetry import symmetries

_SPARE_WIDTH = 3  # the frontier may be this much wider than the band; longer edges are dropped


@dataclass(frozen=True)
class Band:
    walk: Walk
    sectors: int  # in one lap
    sector_size: int


@lru_cache(maxsize=2)
def band_of(shape: Shape, rings: int, laps: int) -> Band:
    cells = round_the_rim(shape, rings)
    links = _short_links(shape, cells, min(rings + _SPARE_WIDTH, WIDEST // 2))
    turns = laps * len(cells)
    links = _repeated(links, len(cells), laps)
    visits = np.tile(cells, laps)
    is_excused = np.bincount(links.ravel(), minlength=turns) < shape.degrees[visits]
    sectors = _count_sectors(shape, cells)
    return Band(Walk.along(visits, links, is_excused.tolist()), sectors, len(cells) // sectors)


def least_cost(band: Band, prices: Prices, layers: int, budget: int, meter: Meter) -> int:
    """No board costs less than this, which is at most `budget + 1`. The first layers count.

    If the meter runs out, the result is what had been proved by then.
    """
    turns = len(band.walk.cells)
    begun = [turn // band.sector_size + 1 for turn in range(turns)]  # the sectors, by turn
    limits = [sectors * budget // band.sectors for sectors in begun]
    diagram = unrefined(limits)
    proved = 0
    with suppress(Overrun):
        for layer in range(1, layers + 1):
            refinement = Refinement(band.walk, prices, diagram, layer, limits, meter)
            turn = -1
            for turn, cost in enumerate(refinement.forwards(will_return=layer < layers)):
                # A board of cost c within the budget has a path here with cost <= k * c / n.
                proved = max(proved, ceil(Fraction(cost * band.sectors, begun[turn])))
            if turn + 1 < turns:
                return budget + 1
            if layer < layers:
                diagram = refinement.backwards(limits[-1])
                meter.held = size_of(diagram)
    return proved


def _short_links(shape: Shape, cells: Ints, widest: int) -> Ints:
    """The band's edges as rows (turn, later turn), where the later may be in the next lap.

    Each edge is there at most once, the shorter way round. The longest are left out until the
    frontier fits.
    """
    lap = len(cells)
    turn_of = np.full(shape.size, -1)
    turn_of[cells] = np.arange(lap)
    links = np.sort(turn_of[shape.edges], axis=1)
    links = links[links[:, 0] >= 0]
    crosses_cut = links[:, 1] - links[:, 0] > lap // 2
    links[crosses_cut] = links[crosses_cut][:, ::-1] + (0, lap)
    spans = links[:, 1] - links[:, 0]

    def width(longest: int) -> int:
        return int(frontier_widths(2 * lap, _repeated(links[spans <= longest], lap, 2)).max())

    longest = bisect_right(range(lap // 2 + 1), widest, key=width) - 1
    short: Ints = links[spans <= longest]
    return short


def _repeated(links: Ints, lap: int, laps: int) -> Ints:
    every_lap = np.concatenate([links + number * lap for number in range(laps)])
    inside: Ints = every_lap[every_lap[:, 1] < laps * lap]
    return inside


def _count_sectors(shape: Shape, cells: Ints) -> int:
    """The most equal stretches of the lap such that one symmetry carries each to the next."""
    for count in (6, 4, 3, 2):
        if len(cells) % count == 0:
            sectors = np.sort(cells.reshape(count, -1), axis=1)
            following = np.roll(sectors, -1, axis=0)
            for image in symmetries(shape):
                if np.array_equal(np.sort(image[sectors], axis=1), following):
                    return count
    return 1
