"""The walks of a sweep: round the centre of a regular shape, one sector after another.

A rotation carries each of n sectors to the next. Follow a board round and round, and let c[i] be
what the visits to sector i pay, each for its edges to the cells just before it. Rotating the board
shifts c, and c sums to at most the board's cost. So if that is within a budget B, then by the cycle
lemma some rotation pays at most k * B / n for its first k sectors, for every k. A sweep looks for
that rotation only. Its limits hold on both of its walks:

- The closed walk is one lap with every edge. An edge across the start is met in the last sector, so
  before that the walk pays no more than c does. By its end it pays at most B.
- The open walk leaves out the edges across the start, which halves its frontier. After the lap it
  goes through the first sector again, and pays no more there than c does. So by its end a path has
  paid at most B + B / n, even if its lap was charged as in the closed walk.

The hub is the few cells at the centre that fit no sector. They come last in the lap, and the open
walk leaves out their edges. A sweep may take the outer rings alone, as `band.py` does.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from symfold.boards.diagrams.ordering import Walk
from symfold.boards.diagrams.rim import round_the_rim
from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape
from symfold.boards.model.symmetry import symmetries

SECTORS = {"hex": 6, "square": 4, "king": 4, "triangle": 3}


@dataclass(frozen=True)
class Sweep:
    open: Walk
    closed: Walk
    sectors: int
    sector_size: int

    @property
    def lap(self) -> int:
        """The number of turns in one lap, with those of the hub."""
        return len(self.closed.cells)

    def limits(self, budget: int) -> list[int]:
        """The most that may be spent up to each turn of the open walk, and so of the closed."""
        counts = np.arange(1, self.sectors + 2).repeat(self.sector_size)
        limits = [count * budget // self.sectors for count in counts.tolist()]
        before_hub = self.sectors * self.sector_size
        limits[before_hub:before_hub] = [budget] * (self.lap - before_hub)
        return limits


def is_regular(shape: Shape) -> bool:
    """Whether it is a whole hexagon, triangle or square, and so has a sweep."""
    is_whole_grid = shape.kind in SECTORS and not shape.wrap and not shape.blocked
    return is_whole_grid and (SECTORS[shape.kind] != 4 or shape.height == shape.width)


@lru_cache(maxsize=2)
def sweep_of(shape: Shape, rings: int) -> Sweep:
    """The sweep of a regular shape's outer rings, which may be all of them."""
    rim = round_the_rim(shape, rings)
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
    return Sweep(_walk(shape, visits, spiral), _walk(shape, lap, links), count, size)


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


def _walk(shape: Shape, visits: Ints, links: Ints) -> Walk:
    is_excused = np.bincount(links.ravel(), minlength=len(visits)) < shape.degrees[visits]
    return Walk.along(visits, links, is_excused.tolist())
