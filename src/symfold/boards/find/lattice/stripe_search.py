"""The schedule of SAT on top of two layers by diagram: always the most likely gain per second.

Each lattice's first two layers are measured, which ranks the lattices. The best are then built on
in the narrowest scope. A wider scope comes up once those that it contains have been tried, and is
forecast from them. It is dropped when it, or a wider one, is shown to hold no better board.
"""

from dataclasses import asdict

import numpy as np

from symfold.boards.find.beam.course import has_stripes, suits_lattices
from symfold.boards.find.beam.scope import Scope, scopes_of
from symfold.boards.find.lattice.stripe_tasks import Build, Measure, Measured
from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.sat.attempts import Attempted, Attempts
from symfold.boards.search.forecast import Forecast, Offers
from symfold.boards.search.params import DEFAULT_PARAMS, ScheduleParams
from symfold.boards.search.protocol import WORK_VERSION, Checkpoints, Findings, restored

MAX_CELLS = 60_000
_MEASURE_EFFORT = 0.06
_MEASURE_EFFORT_PER_CELL = 4e-5
_FIRST_BUILD = 4  # its effort, as a multiple of measuring

_Choice = tuple[int, Scope | None]  # an offset, and the scope to build in or None to measure


def has_striped_lattices(shape: Shape) -> bool:
    return suits_lattices(shape) and has_stripes(shape) and shape.size <= MAX_CELLS


class StripeSearch:
    """For the six-neighbour grid. Keeps the `Search` and `Forecasting` protocols."""

    name = "stripes"

    def __init__(
        self,
        shape: Shape,
        checkpoints: Checkpoints,
        rng: np.random.Generator,
        params: ScheduleParams = DEFAULT_PARAMS,
    ) -> None:
        self._shape = shape
        self._checkpoints = checkpoints
        self._rng = rng
        self._params = params
        self._scopes = scopes_of(shape)
        self._measure_effort = _MEASURE_EFFORT + _MEASURE_EFFORT_PER_CELL * shape.size
        self._cells_by_ring = np.cumsum(np.bincount(shape.rings)).tolist()
        # A half turn takes each offset of a hexagon to its negative.
        self._unmeasured = set(range(4 if shape.is_plain_hexagon else 7))
        self._costs: dict[int, int] = {}  # by offset: the least penalty of two layers
        self._tried: dict[int, dict[Scope, Attempts]] = {}  # by offset
        self._offers = Offers(self._forecasts)

    def price(self, best: Board) -> float:
        return self._offers.price(best.penalty)

    def next_task(self, best: Board) -> Measure | Build | None:
        taken = self._offers.take(best.penalty)
        if taken is None:
            return None
        (offset, scope), forecast = taken
        if scope is None:
            return Measure(self._shape, offset, best.penalty - 1, self._measure_effort)
        attempts = self._tried[offset].get(scope, Attempts())
        return Build(
            self._shape,
            offset,
            scope,
            cost=self._costs[offset],
            target=best.penalty - 1,
            gap=attempts.gap(self._shape.height),
            patience=self._params.patience(attempts.stalls),
            seed=int(self._rng.integers(1 << 62)),
            effort=forecast.effort,
        )

    def absorb(self, task: Measure | Build, result: Measured | Attempted | None) -> Findings:
        offset = task.offset
        scope = task.scope if isinstance(task, Build) else None
        self._offers.give_back((offset, scope), is_lost=result is None)
        if isinstance(result, Measured):
            self._unmeasured.remove(offset)
            if result.cost is not None:
                self._costs[offset] = result.cost
                self._tried[offset] = self._stored(offset)
            return Findings(effort=result.effort)
        if result is None or isinstance(task, Measure):
            return Findings()
        attempts = self._tried[offset].setdefault(task.scope, Attempts())
        attempts.add(result, task.target)
        self._checkpoints.remember(_key(offset, task.scope), asdict(attempts))
        return Findings([result.board] if result.board else [], effort=result.effort)

    def is_stale(self, task: Measure | Build, best: Board) -> bool:
        return isinstance(task, Build) and self._floor(task.offset, task.scope) >= best.penalty

    def _stored(self, offset: int) -> dict[Scope, Attempts]:
        fresh = asdict(Attempts())
        stored = {
            scope: Attempts(**restored(self._checkpoints, _key(offset, scope), fresh))
            for scope in self._scopes
        }
        return {scope: attempts for scope, attempts in stored.items() if attempts.tries}

    def _floor(self, offset: int, scope: Scope) -> int:
        """What is ruled out in a wider scope is ruled out here."""
        wider = [tried for other, tried in self._tried[offset].items() if other.contains(scope)]
        return max((tried.floor for tried in wider), default=0)

    def _forecasts(self, penalty: int) -> dict[_Choice, Forecast]:
        """An unmeasured lattice may be as good as any, and must then be built on."""
        lead = max(1.0, self._params.opening_excess * penalty)
        effort = (1 + _FIRST_BUILD) * self._measure_effort
        measuring = Forecast(lead, self._params.tried_spread, effort)
        forecasts: dict[_Choice, Forecast] = {
            (offset, None): measuring for offset in sorted(self._unmeasured)
        }
        for offset, cost in self._costs.items():
            for scope in self._scopes:
                is_open = max(cost, self._floor(offset, scope)) < penalty
                if is_open and (forecast := self._forecast(offset, scope, penalty)):
                    forecasts[offset, scope] = forecast
        return forecasts

    def _forecast(self, offset: int, scope: Scope, penalty: int) -> Forecast | None:
        """None until the scopes that this one contains have been tried."""
        params = self._params
        tried = self._tried[offset]
        cost = self._costs[offset]
        chance = params.slack_discount ** (scope.slack - 1)
        if attempts := tried.get(scope):
            lead = penalty - attempts.likely_penalty(params.inexact_gap)
            effort = attempts.core_effort * (1 + params.patience(attempts.stalls) / 2)
            return Forecast(lead, params.tried_spread, effort, chance)
        if scope == self._scopes[0]:
            upper_layers = params.upper_layers_share * cost
            spread = params.tried_spread + params.first_spread * upper_layers
            effort = _FIRST_BUILD * self._measure_effort
            return Forecast(penalty - cost - upper_layers, spread, effort)

        narrower = [other for other in self._scopes if other != scope and scope.contains(other)]
        if not all(other in tried for other in narrower):
            return None
        likely = min(tried[other].likely_penalty(params.inexact_gap) for other in narrower)
        upper_layers = max(0, likely - cost)
        lead = penalty - likely + params.widening_share * upper_layers
        spread = params.tried_spread + params.widening_spread * upper_layers
        efforts = [tried[other].core_effort * self._growth(other, scope) for other in narrower]
        return Forecast(lead, spread, max(efforts) * (1 + params.patience(0) / 2), chance)

    def _growth(self, narrow: Scope, wide: Scope) -> float:
        """The effort grows with the square of the number of cells where a 3 is free."""
        deepest = len(self._cells_by_ring) - 1
        before = self._cells_by_ring[min(narrow.freedom.threes, deepest)]
        after = self._cells_by_ring[min(wide.freedom.threes, deepest)]
        return float(after / before) ** 2


def _key(offset: int, scope: Scope) -> str:
    numbers = [WORK_VERSION, offset, scope.slack, *map(int, scope.freedom)]
    return "stripes/" + "/".join(map(str, numbers))
