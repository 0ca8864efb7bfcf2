"""The schedule of SAT on top of two exact layers: always the task with the most gain per second.

Each lattice's first two layers are measured, which ranks the lattices. The best are then built on
in the narrowest scope. A scope comes up once one that it contains has been tried, and is forecast
from that one. It is dropped when it, or a wider one, is shown to hold no better board.
"""

import math
from dataclasses import asdict, dataclass
from typing import NamedTuple

import numpy as np

from symfold.boards.beam.course import has_stripes, suits_lattices
from symfold.boards.beam.scope import Scope, scopes_of
from symfold.boards.beam.stripe_tasks import Build, Built, Measure, Measured
from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.schedule.params import DEFAULT_PARAMS, ScheduleParams
from symfold.boards.schedule.protocol import (
    WORK_VERSION,
    Checkpoints,
    Findings,
    expected_gain,
    restored,
)

MAX_CELLS = 60_000
_MEASURE_EFFORT = 0.06
_MEASURE_EFFORT_PER_CELL = 4e-5
_FIRST_BUILD = 4  # its effort, as a multiple of measuring


@dataclass
class _Notes:
    """The checkpoint of one scope on one lattice."""

    tries: int = 0
    stalls: int = 0  # tries that ran out of patience with no board to show
    bound: int = 0  # from the cores of three layers
    exact: bool = False
    floor: int = 0  # the least penalty that no try has ruled out
    core_effort: float = 0.0


class _Forecast(NamedTuple):
    penalty: float
    spread: float
    effort: float


class _Offer(NamedTuple):
    price: float
    offset: int
    scope: Scope | None  # None to measure the lattice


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
        # A half turn takes each offset of a hexagon to its negative.
        self._unmeasured = list(range(4 if shape.is_plain_hexagon else 7))
        self._costs: dict[int, int] = {}  # by offset: the least penalty of two layers
        self._notes: dict[int, dict[Scope, _Notes]] = {}  # by offset, of the scopes that were tried
        self._running: set[tuple[int, Scope | None]] = set()
        self._lost: set[tuple[int, Scope | None]] = set()  # too large, or killed
        self._offers: dict[int, _Offer | None] = {}  # by penalty, until a task starts or ends

    def price(self, best: Board) -> float:
        offer = self._best_offer(best.penalty)
        return offer.price if offer else math.inf

    def next_task(self, best: Board) -> Measure | Build | None:
        offer = self._best_offer(best.penalty)
        if offer is None:
            return None
        self._running.add((offer.offset, offer.scope))
        self._offers.clear()
        if offer.scope is None:
            return Measure(self._shape, offer.offset, best.penalty - 1, self._measure_effort)
        return self._build(offer.offset, offer.scope, best.penalty - 1)

    def absorb(self, task: Measure | Build, result: Measured | Built | None) -> Findings:
        self._offers.clear()
        if isinstance(task, Measure):
            self._running.discard((task.offset, None))
            self._unmeasured.remove(task.offset)
            if isinstance(result, Measured) and result.cost is not None:
                self._costs[task.offset] = result.cost
                self._notes[task.offset] = self._stored_notes(task.offset)
            return Findings(effort=result.effort if result else None)
        self._running.discard((task.offset, task.scope))
        if not isinstance(result, Built):
            self._lost.add((task.offset, task.scope))
            return Findings()
        notes = self._notes[task.offset].setdefault(task.scope, _Notes())
        _note_build(notes, task, result)
        self._checkpoints.remember(_key(task.offset, task.scope), asdict(notes))
        return Findings([result.board] if result.board else [], effort=result.effort)

    def is_stale(self, task: Measure | Build, best: Board) -> bool:
        return isinstance(task, Build) and self._floor(task.offset, task.scope) >= best.penalty

    @property
    def _measure_effort(self) -> float:
        return _MEASURE_EFFORT + _MEASURE_EFFORT_PER_CELL * self._shape.size

    def _stored_notes(self, offset: int) -> dict[Scope, _Notes]:
        fresh = asdict(_Notes())
        stored = {
            scope: _Notes(**restored(self._checkpoints, _key(offset, scope), fresh))
            for scope in self._scopes
        }
        return {scope: notes for scope, notes in stored.items() if notes.tries}

    def _best_offer(self, penalty: int) -> _Offer | None:
        if penalty not in self._offers:
            offers = [self._measuring(offset, penalty) for offset in self._unmeasured]
            for offset in self._costs:
                offers += self._building(offset, penalty)
            unavailable = self._running | self._lost
            idle = [offer for offer in offers if (offer.offset, offer.scope) not in unavailable]
            self._offers[penalty] = min(idle, key=lambda offer: offer.price, default=None)
        return self._offers[penalty]

    def _measuring(self, offset: int, penalty: int) -> _Offer:
        """An unmeasured lattice may be as good as any, and must then be built on."""
        lead = max(1, self._params.opening_excess * penalty)
        return _Offer((1 + _FIRST_BUILD) * self._measure_effort / lead, offset, None)

    def _building(self, offset: int, penalty: int) -> list[_Offer]:
        params = self._params
        offers = []
        for scope in self._scopes:
            forecast = self._forecast(offset, scope)
            if forecast is None or self._floor(offset, scope) >= penalty:
                continue
            stalls = self._notes[offset].get(scope, _Notes()).stalls
            gain = expected_gain(penalty - forecast.penalty, forecast.spread)
            chance = params.stall_discount**stalls * params.slack_discount ** (scope.slack - 1)
            offers.append(_Offer(forecast.effort / max(gain * chance, 1e-200), offset, scope))
        return offers

    def _forecast(self, offset: int, scope: Scope) -> _Forecast | None:
        """None until the scopes next below this one have been tried."""
        params = self._params
        tried = self._notes[offset]
        cost = self._costs[offset]
        if notes := tried.get(scope):
            effort = notes.core_effort * (1 + self._patience(notes) / 2)
            return _Forecast(self._likely(notes), params.built_spread, effort)
        if scope == self._scopes[0]:
            upper_layers = params.upper_layers_share * cost
            spread = params.built_spread + params.first_spread * upper_layers
            return _Forecast(cost + upper_layers, spread, _FIRST_BUILD * self._measure_effort)
        narrower = [other for other in self._scopes if other != scope and scope.contains(other)]
        if not all(other in tried for other in narrower):
            return None
        likely = min(self._likely(tried[other]) for other in narrower)
        upper_layers = likely - cost
        spread = params.built_spread + params.widening_spread * upper_layers
        core_effort = params.widening_effort * max(tried[other].core_effort for other in narrower)
        effort = core_effort * (1 + self._patience(_Notes()) / 2)
        return _Forecast(likely - params.widening_share * upper_layers, spread, effort)

    def _likely(self, notes: _Notes) -> float:
        return max(notes.floor, notes.bound + (0 if notes.exact else self._params.inexact_gap))

    def _patience(self, notes: _Notes) -> float:
        return self._params.first_patience * self._params.patience_growth ** min(notes.stalls, 20)

    def _floor(self, offset: int, scope: Scope) -> int:
        """What is ruled out in a wider scope is ruled out here."""
        wider = [notes for other, notes in self._notes[offset].items() if other.contains(scope)]
        return max([self._costs[offset], *(notes.floor for notes in wider)])

    def _build(self, offset: int, scope: Scope, target: int) -> Build:
        notes = self._notes[offset].get(scope, _Notes())
        forecast = self._forecast(offset, scope)
        assert forecast
        gap = 2 + self._shape.height // 40 + notes.floor - notes.bound
        seed = int(self._rng.integers(1 << 62))
        cost = self._costs[offset]
        patience = self._patience(notes)
        return Build(self._shape, offset, scope, cost, target, gap, patience, seed, forecast.effort)


def _note_build(notes: _Notes, task: Build, result: Built) -> None:
    has_gained = result.board is not None and result.board.penalty <= task.target
    has_ruled_out = result.floor > max(notes.floor, result.bound) or result.bound > task.target
    notes.tries += 1
    notes.stalls += not (has_gained or has_ruled_out)
    notes.bound = max(notes.bound, result.bound)
    notes.exact |= result.exact
    notes.floor = max(notes.floor, result.floor)
    notes.core_effort = result.core_effort


def _key(offset: int, scope: Scope) -> str:
    numbers = [WORK_VERSION, offset, scope.slack, *map(int, scope.freedom)]
    return "stripes/" + "/".join(map(str, numbers))
