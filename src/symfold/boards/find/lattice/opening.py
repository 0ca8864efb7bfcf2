"""A fair board of a hexagon within a second, while the diagram's kernels may still be compiling."""

import numpy as np

from symfold.boards.find.lattice.scope import OPENING, offsets_of
from symfold.boards.find.lattice.search import LatticeSearch
from symfold.boards.find.lattice.tasks import Build, Built, findings_of
from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.search.forecast import Forecast
from symfold.boards.search.params import DEFAULT_PARAMS
from symfold.boards.search.protocol import Findings

_EFFORT_PER_ORDER = 0.01
_PENALTY_PER_ORDER = 4  # an opening seldom has more
_SPREAD = 1.5


class Opening:
    """One build on each lattice in the scope that needs no diagram.

    Keeps the `Search` and `Forecasting` protocols.
    """

    name = LatticeSearch.name

    def __init__(self, shape: Shape, rng: np.random.Generator) -> None:
        self._shape = shape
        self._rng = rng
        self._offsets = list(offsets_of(shape))
        self._effort = _EFFORT_PER_ORDER * shape.height

    def price(self, best: Board) -> float:
        lead = max(0, best.penalty - _PENALTY_PER_ORDER * self._shape.height)
        return Forecast(lead, _SPREAD, self._effort).price

    def next_task(self, best: Board) -> Build | None:
        if not self._offsets:
            return None
        return Build(
            self._shape,
            self._offsets.pop(0),
            OPENING,
            measured=None,
            least=0,
            target=best.penalty - 1,
            patience=DEFAULT_PARAMS.first_patience,
            seed=int(self._rng.integers(1 << 62)),
            effort=self._effort,
        )

    def absorb(self, task: Build, result: Built | None) -> Findings:
        return findings_of(result)

    def is_stale(self, task: Build, best: Board) -> bool:
        return False
