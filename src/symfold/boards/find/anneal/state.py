"""A board under annealing, in a worker. Importing this module imports Numba."""

import math
from functools import lru_cache

import numpy as np

from symfold.boards.find.anneal import kernels
from symfold.boards.find.anneal.kernels import CellCounts, Graph, Schedule
from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape

# In units of score. Results change little within a third of each, on grids and sparse graphs alike.
HEAT = (0.55, 0.27)
PRICE = (1.1, 2.6)
SLOPE = 0.12
SURCHARGE = 0.06
FADE = 0.02
LOW_LAYERS = 4.5  # a graph with more is annealed hotter, and mends its errors sooner
SURCHARGE_PER_HEIGHT = 4
OVERTIME = 150
ANY_GAIN = -(1 << 62)


def schedule(
    shape: Shape, unit: float, sweeps: int, start: float = 0.0, end: float = 1.0
) -> Schedule:
    """The part of a cooling between two fractions of its course."""
    height = _height(shape)
    first_heat = HEAT[0] * (1 + height)
    last_heat = HEAT[1] * max(1, (1 + height) / 2)
    surcharge = SURCHARGE * (1 + SURCHARGE_PER_HEIGHT * height)
    heats = np.interp([start, end], [0, 1], (first_heat, last_heat)).tolist()
    prices = np.interp([start, end], [0, 1], PRICE).tolist()
    scaled = [unit * number for number in (*heats, *prices, SLOPE, surcharge)]
    return Schedule._make([sweeps, OVERTIME if end == 1 else 0, *scaled, FADE])


def _height(shape: Shape) -> float:
    """How much more than on a grid rests on a low cell, on a logarithmic scale.

    A dense graph has many layers. At a grid's heat its low ones freeze at once, wherever they
    happen to be, and the result is the luck of the seed.
    """
    if shape.kind != "graph":
        return 0.0
    layers = min(2 * len(shape.edges) / shape.size, shape.top_value - 1)
    return math.log(max(1, layers / LOW_LAYERS))


@lru_cache(maxsize=32)
def _graph(shape: Shape) -> Graph:
    starts, neighbours = shape.adjacency
    widest_neighbour = np.zeros(shape.size, dtype=np.int64)
    np.maximum.at(widest_neighbour, neighbours, np.repeat(shape.degrees, shape.degrees))
    tops = np.minimum(np.minimum(shape.degrees + 1, widest_neighbour + 2), shape.top_value)
    rows = np.concatenate([[0], np.cumsum(tops + 1)])
    worths = np.array([0, *(shape.weights or range(shape.top_value))], dtype=np.int64)
    indices = [array.astype(np.uint32) for array in (starts, neighbours)]
    return Graph._make([*indices, tops.astype(np.int32), rows.astype(np.int32), worths])


class AnnealState:
    """Values that need not be valid, with the counts that make a move's effect quick to find."""

    def __init__(self, shape: Shape, values: Ints, unit: float, rng: np.random.Generator) -> None:
        self.shape = shape
        self._rng = rng
        self._graph = _graph(shape)
        entries = self._graph.rows[-1] + shape.top_value  # a masked read may run past a short row
        seen = np.zeros(entries, dtype=np.int32)
        seen[self._graph.rows[:-1] + 1] = shape.degrees
        ones = np.ones(shape.size, dtype=np.int32)
        self._counts = CellCounts(ones, seen, ones - 1, np.full(entries, unit * PRICE[1]))
        self._noise = rng.gumbel(size=(1 << kernels.NOISE_BITS) + shape.top_value)
        self.assign(np.arange(shape.size), values)

    @property
    def values(self) -> Ints:
        return self._counts.values

    @property
    def errors(self) -> int:
        return int(self._counts.errors.sum())

    def worth(self, values: Ints) -> int:
        return int(self._graph.worths[values].sum())

    def board(self) -> Board:
        return Board(self.shape, self.values)

    def assign(self, cells: Ints, values: Ints) -> int:
        """Set some cells, and return the change in the number of errors."""
        cells = cells.astype(np.int32)
        values = values.astype(np.int32)
        return kernels.assign_all(self._graph, self._counts, cells, values)

    def cool(self, cells: Ints, movable: int, plan: Schedule, least_gain: int) -> Ints | None:
        """Anneal the first `movable` cells, and return their best values that left no error."""
        best = np.zeros(movable, dtype=np.int32)
        seed = int(self._rng.integers(1 << 62))
        found = kernels.cool(
            self._graph,
            self._counts,
            cells.astype(np.int32),
            plan,
            self._noise,
            seed,
            least_gain,
            best,
        )
        return best if found else None
