"""The walks of a sweep: round the centre of a regular shape, one sector after another.

A rotation carries each of n sectors to the next. Follow a board round and round, and let c[i] be
what the visits to sector i pay, each for its edges to the cells just before it. Rotating the board
shifts c, and c sums to at most the board's cost. So if that is within a budget B, then by the cycle
lemma some rotation pays at most k * B / n for its first k sectors, for every k. A sweep looks for
that rotation only. Its limits hold on both of its walks:

- The closed walk is one lap with every edge. An edge across the start is met in the last sector, so
  before that the walk pays no more than c does. By its end it pays at most B.
- The open walk leaves out the edges across the start, which halves its frontier. After the lap
  comes its tail, which goes through the first sector again. The count starts afresh there, and the
  tail pays at most c[0], which is at most B / n.

The hub is the few cells at the centre that fit no sector. They come last in the lap, and the open
walk leaves out their edges.

A walk may keep to the outer rings. It then leaves out the edges of the cells further in, and every
cell that has lost an edge is excused from support. So each valid board fits each walk, and no visit
pays more than it would with more edges.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from symfold.boards.diagrams.ordering import WIDEST, Walk, frontier_widths
from symfold.boards.diagrams.prices import is_uncapped
from symfold.boards.diagrams.rim import round_the_rim
from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape
from symfold.boards.model.symmetry import symmetries

SECTORS = {"hex": 6, "square": 4, "king": 4, "triangle": 3}


@dataclass(frozen=True, eq=False)
class Route:
    """The order of a sweep's visits, and the edges that each of its walks can count."""

    shape: Shape
    sectors: Ints  # a row of cells for each
    cells: Ints  # by turn: the sectors, the hub, and the tail
    open_links: Ints  # rows (earlier turn, later turn)
    closed_links: Ints

    @property
    def lap(self) -> int:
        """The number of turns before the tail."""
        return self.shape.size

    @cached_property
    def rings(self) -> Ints:
        """The ring of each turn's cell."""
        rings: Ints = self.shape.rings[self.cells]
        return rings

    @cached_property
    def most_rings(self) -> int:
        """The widest band whose closed frontier fits a machine word."""
        rings = int(self.rings.max())
        while frontier_widths(self.lap, self._within(self.closed_links, rings)).max() > WIDEST:
            rings -= 1
        return rings

    @property
    def is_whole(self) -> bool:
        """Whether the widest band is the whole shape."""
        return self.most_rings == int(self.rings.max())

    def limits(self, budget: int) -> list[int]:
        """The most that may have been spent after each turn."""
        count, size = self.sectors.shape
        in_sectors = [(turn // size + 1) * budget // count for turn in range(count * size)]
        in_hub = [budget] * (self.lap - count * size)
        return in_sectors + in_hub + [budget // count] * size

    def walk(self, rings: int, *, is_closed: bool, has_tail: bool) -> Walk:
        visits = self.cells if has_tail else self.cells[: self.lap]
        links = self._within(self.closed_links if is_closed else self.open_links, rings)
        links = links[links[:, 1] < len(visits)]
        is_excused = np.bincount(links.ravel(), minlength=len(visits)) < self.shape.degrees[visits]
        return Walk.along(visits, links, is_excused.tolist())

    def _within(self, links: Ints, rings: int) -> Ints:
        inside: Ints = links[(self.rings[links] <= rings).all(axis=1)]
        return inside


def is_regular(shape: Shape) -> bool:
    """Whether it is a whole hexagon, triangle or square, and so has a sweep."""
    is_whole_grid = shape.kind in SECTORS and not shape.wrap and not shape.blocked
    return is_whole_grid and (SECTORS[shape.kind] != 4 or shape.height == shape.width)


def suits_sweep(shape: Shape) -> bool:
    """Whether it is regular, and has most of its penalty in the first layers, as kings do not."""
    return is_regular(shape) and shape.kind != "king" and is_uncapped(shape)


def rotations(shape: Shape) -> Ints:
    """The symmetries of a regular shape that carry sectors to sectors, the identity first."""
    sectors = route_of(shape).sectors
    group = symmetries(shape)
    if not sectors.size:
        return group  # every limit is the whole budget, so any images will do
    shifted = (np.roll(sectors, -shift, axis=0) for shift in range(len(sectors)))
    return np.array([group[(group[:, sectors] == row).all(axis=(1, 2))][0] for row in shifted])


@lru_cache(maxsize=2)
def route_of(shape: Shape) -> Route:
    """The route through a regular shape."""
    rim = round_the_rim(shape, int(shape.rings.max()))
    sectors = _sectors(shape, rim)
    circuit = sectors.ravel()
    hub = np.setdiff1d(rim, circuit)
    lap = np.concatenate([circuit, hub])
    links = _links(shape, lap)
    count, size = sectors.shape

    # The open walk's links join two laps of the circuit, and then make room for the hub's turns.
    spiral = links[links[:, 1] < len(circuit)]
    crosses_start = spiral[:, 1] // size - spiral[:, 0] // size == count - 1
    spiral[crosses_start] = spiral[crosses_start][:, ::-1] + (0, len(circuit))
    spiral = np.concatenate([spiral, spiral + len(circuit)])
    spiral[spiral >= len(circuit)] += len(hub)
    visits = np.concatenate([lap, sectors[0]])
    spiral = spiral[spiral[:, 1] < len(visits)]
    return Route(shape, sectors, visits, spiral, links)


def _sectors(shape: Shape, rim: Ints) -> Ints:
    """One row of cells for each sector. An edge between rows joins neighbouring ones."""
    count = SECTORS[shape.kind]
    turn_of = np.full(shape.size, shape.size)
    turn_of[rim] = np.arange(len(rim))
    candidates = (_orbits(image, rim, count) for image in symmetries(shape))
    rotations = [orbits for orbits in candidates if len(set(orbits[:, 0].tolist())) == count]
    if not rotations:  # a single cell
        return np.zeros((count, 0), dtype=np.int64)
    orbits = min(rotations, key=lambda orbits: turn_of[orbits[1, 0]])
    sectors = orbits[:, turn_of[orbits[0]] < turn_of[orbits[1:]].min(axis=0)]
    sector_of = np.full(shape.size, -1)
    sector_of[sectors] = np.arange(count)[:, None]
    ends = sector_of[shape.edges]
    apart = (ends[:, 0] - ends[:, 1]) % count
    is_far = (ends.min(axis=1) >= 0) & (apart > 1) & (apart < count - 1)
    fitting: Ints = sectors[:, ~np.isin(sectors[0], shape.edges[is_far])]
    return fitting


def _orbits(image: Ints, cells: Ints, count: int) -> Ints:
    """Row i holds where the cells go when the symmetry is applied i times."""
    rows = [cells]
    for _ in range(count - 1):
        rows.append(image[rows[-1]])
    return np.array(rows)


def _links(shape: Shape, cells: Ints) -> Ints:
    """The edges among the cells, as rows (earlier turn, later turn)."""
    turn_of = np.full(shape.size, -1)
    turn_of[cells] = np.arange(len(cells))
    links = np.sort(turn_of[shape.edges], axis=1)
    inside: Ints = links[links[:, 0] >= 0]
    return inside
