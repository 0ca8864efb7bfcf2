"""The schedule of the lattice search: always the build with the most likely gain per second.

Each lattice's first two layers are measured, which ranks the lattices. The best are then built on
in the narrowest scope. A wider scope comes up once those that it contains have been tried, and is
forecast from them. It is dropped when it, or a wider one, is shown to hold no better board.
"""

from dataclasses import asdict, dataclass

import numpy as np

from symfold.boards.find.beam.course import has_stripes
from symfold.boards.find.lattice.encoding import TwoLayers
from symfold.boards.find.lattice.scope import NARROW, Scope, offsets_of, scopes_of
from symfold.boards.find.lattice.tasks import Build, Built, Measure, Measured, findings_of
from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.search.forecast import Forecast, Offers
from symfold.boards.search.params import DEFAULT_PARAMS, ScheduleParams
from symfold.boards.search.protocol import WORK_VERSION, Checkpoints, Findings, restored
from symfold.text.errors import InputError

_MEASURE_EFFORT = 0.06
_MEASURE_EFFORT_PER_CELL = 4e-5

_Choice = tuple[int, Scope | None]  # an offset, and the scope to build in or None to measure


def require_lattices(shape: Shape) -> None:
    if not has_stripes(shape):
        suited = "hexagons and triangles with no cap, weights or wrap-around"
        raise InputError(f"{shape.title}: the lattice method is for {suited}")


@dataclass(frozen=True)
class Tried:
    """What the builds in one scope of one lattice have shown. This is the checkpoint."""

    builds: int = 0
    stalls: int = 0  # builds that neither found a better board nor ruled one out
    least: int = 0  # no board of the scope has a lower penalty
    exact: bool = False  # whether the cores reached the least penalty of three layers
    core_effort: float = 0.0  # of the last build

    def after(self, built: Built, target: int) -> "Tried":
        has_gained = built.board is not None and built.board.penalty <= target
        has_stalled = not has_gained and built.least <= target
        least = max(self.least, built.least)
        exact = self.exact or built.exact
        return Tried(self.builds + 1, self.stalls + has_stalled, least, exact, built.core_effort)


class LatticeSearch:
    """For the six-neighbour grid. Keeps the `Search` and `Forecasting` protocols.

    Attributes:
        measured: By offset, the best first two layers, as far as they have been measured.
    """

    name = "lattice"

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
        scopes = scopes_of(shape)
        self._narrower = {
            scope: [other for other in scopes[:at] if scope.contains(other)]
            for at, scope in enumerate(scopes)
        }
        self._measure_effort = _MEASURE_EFFORT + _MEASURE_EFFORT_PER_CELL * shape.size
        self._cells_by_ring = np.cumsum(np.bincount(shape.rings)).tolist()
        self._unmeasured = list(offsets_of(shape))
        self.measured: dict[int, TwoLayers] = {}
        self._tried: dict[int, dict[Scope, Tried]] = {}  # by offset
        self._hopes: dict[_Choice, float] = {}  # the likely penalties of the builds under way
        self._offers = Offers(self._forecasts)

    @property
    def has_built(self) -> bool:
        return any(self._tried.values())

    def price(self, best: Board) -> float:
        return self._offers.price(best.penalty)

    def next_task(self, best: Board) -> Measure | Build | None:
        taken = self._offers.take(best.penalty)
        if taken is None:
            return None
        (offset, scope), forecast = taken
        if scope is None:
            return Measure(self._shape, offset, self._measure_effort)
        self._hopes[offset, scope] = self._hoped(best.penalty) - forecast.lead
        tried = self._tried[offset].get(scope, Tried())
        return Build(
            self._shape,
            offset,
            scope,
            measured=self.measured[offset] if scope.has_diagram else None,
            least=tried.least,
            target=best.penalty - 1,
            patience=self._params.patience(tried.stalls),
            seed=int(self._rng.integers(1 << 62)),
            effort=forecast.effort,
        )

    def absorb(self, task: Measure | Build, result: Measured | Built | None) -> Findings:
        offset = task.offset
        if isinstance(task, Measure):
            self._offers.give_back((offset, None), is_lost=True)
            self._unmeasured.remove(offset)
            if isinstance(result, Measured) and result.two_layers:
                self.measured[offset] = result.two_layers
                self._tried[offset] = self._stored(offset)
            return Findings(effort=result and result.effort)
        del self._hopes[offset, task.scope]
        self._offers.give_back((offset, task.scope), is_lost=result is None)
        tried = self._tried[offset].setdefault(task.scope, Tried(core_effort=task.effort))
        if not isinstance(result, Built):
            return Findings()
        tried = self._tried[offset][task.scope] = tried.after(result, task.target)
        self._checkpoints.remember(_key(offset, task.scope), asdict(tried))
        return findings_of(result)

    def is_stale(self, task: Measure | Build, best: Board) -> bool:
        return isinstance(task, Build) and self._least_in(task.offset, task.scope) >= best.penalty

    def _stored(self, offset: int) -> dict[Scope, Tried]:
        fresh = asdict(Tried())
        stored = {
            scope: Tried(**restored(self._checkpoints, _key(offset, scope), fresh))
            for scope in self._narrower
        }
        return {scope: tried for scope, tried in stored.items() if tried.builds}

    def _hoped(self, penalty: int) -> float:
        """What a further build must beat, once those under way have ended."""
        return min([penalty, *self._hopes.values()])

    def _least_in(self, offset: int, scope: Scope) -> int:
        """What is ruled out in a wider scope is ruled out here."""
        shown = [t.least for wider, t in self._tried[offset].items() if wider.contains(scope)]
        cost = self.measured[offset].diagram.cost
        return max([*shown, cost if scope.corner <= NARROW.corner else 0])

    def _forecasts(self, penalty: int) -> dict[_Choice, Forecast]:
        """Measuring is cheap, and spares builds on the wrong lattice. So it all comes first."""
        if self._unmeasured:
            lead = self._params.upper_layers_share * penalty + 1
            measuring = Forecast(lead, self._params.least_spread, self._measure_effort)
            return {(offset, None): measuring for offset in self._unmeasured}
        return {
            (offset, scope): forecast
            for offset in self.measured
            for scope, forecast in self._forecasts_on(offset, penalty).items()
        }

    def _forecasts_on(self, offset: int, penalty: int) -> dict[Scope, Forecast]:
        """Of the scopes that have come up, and may hold a better board."""
        params = self._params
        cost = self.measured[offset].diagram.cost
        forecasts = {}
        known: dict[Scope, tuple[float, float]] = {}  # the likely penalty, and the cores' effort
        for scope, narrower in self._narrower.items():
            if not all(other in known for other in narrower):
                continue
            if narrower:
                likely = min(known[other][0] for other in narrower)
                upper_layers = max(0, likely - cost)
                likely -= params.widening_share * upper_layers
                spread = params.widening_spread * upper_layers
                effort = max(known[other][1] * self._growth(other, scope) for other in narrower)
            else:
                likely = cost * (1 + params.upper_layers_share)
                spread = params.first_spread * (likely - cost)
                effort = self._measure_effort
            least = self._least_in(offset, scope)
            tried = self._tried[offset].get(scope)
            likely = least if tried and tried.exact else max(likely, least)
            effort = tried.core_effort if tried else effort
            if tried or least >= penalty:
                known[scope] = (likely, effort)
            if least < penalty:
                stalls = tried.stalls if tried else 0
                effort *= 1 + params.patience(stalls) / 2
                chance = params.widening_discount ** (len(narrower) + stalls)
                spread += params.least_spread
                forecasts[scope] = Forecast(self._hoped(penalty) - likely, spread, effort, chance)
        return forecasts

    def _growth(self, narrow: Scope, wide: Scope) -> float:
        """The effort grows with the slack, and with the square of the cells where a 3 is free."""
        deepest = len(self._cells_by_ring) - 1
        before = self._cells_by_ring[min(narrow.threes, deepest)]
        after = self._cells_by_ring[min(wide.threes, deepest)]
        steps = wide.slack > narrow.slack or wide.corner > narrow.corner
        return float(after / before) ** 2 * self._params.slack_growth**steps


def _key(offset: int, scope: Scope) -> str:
    return "lattice/" + "/".join(str(int(number)) for number in (WORK_VERSION, offset, *scope))
