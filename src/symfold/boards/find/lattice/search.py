"""The schedule over lattice families: always the attempt with the most likely gain per second.

Each lattice begins with the opening width, which gives a fair board at once and needs no compiler.
A wider family comes up once the one before it has been tried. It is dropped when it, or a wider
one, is shown to hold no better board.
"""

from dataclasses import asdict

import numpy as np

from symfold.boards.find.lattice.family import ANY, LATTICES, OPENING, Family, widths_of
from symfold.boards.find.lattice.tasks import Attempt
from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.sat.attempts import Attempted, Attempts
from symfold.boards.search.forecast import Forecast, Offers
from symfold.boards.search.params import DEFAULT_PARAMS, ScheduleParams
from symfold.boards.search.protocol import WORK_VERSION, Checkpoints, Findings, restored

_WHOLE_ORDER = 30  # past this order, no solver settles the stripes and the fourth layer together
_OPENING_EFFORT_PER_ORDER = 0.01
_PENALTY_PER_ORDER = 4  # an opening seldom has more
_WIDENING_EFFORT = 3  # each width takes this many times the one before


class FamilySearch:
    """For plain hexagons. Keeps the `Search` and `Forecasting` protocols."""

    name = "sat"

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
        self._widths = widths_of(shape.height)
        self._attempts: dict[Family, Attempts] = {}  # of the families that have come up
        self._offers = Offers(self._forecasts)
        for offset, coset in LATTICES:
            self._bring_up(Family(offset, coset, OPENING))

    def price(self, best: Board) -> float:
        return self._offers.price(best.penalty)

    def next_task(self, best: Board) -> Attempt | None:
        taken = self._offers.take(best.penalty)
        if taken is None:
            return None
        family, forecast = taken
        order = self._shape.height
        attempts = self._attempts[family]
        return Attempt(
            self._shape,
            family,
            target=best.penalty - 1,
            gap=attempts.gap(order),
            keeps_stripes=order > _WHOLE_ORDER or family.width == OPENING,
            patience=self._params.patience(attempts.stalls),
            seed=int(self._rng.integers(1 << 62)),
            effort=forecast.effort,
        )

    def absorb(self, task: Attempt, result: Attempted | None) -> Findings:
        family = task.family
        self._offers.give_back(family, is_lost=result is None)
        if result is None:
            return Findings()
        self._attempts[family].add(result, task.target)
        self._checkpoints.remember(_key(family), asdict(self._attempts[family]))
        self._bring_up_next(family)
        return Findings([result.board] if result.board else [], effort=result.effort)

    def is_stale(self, task: Attempt, best: Board) -> bool:
        return self._floor(task.family) >= best.penalty

    def _bring_up(self, family: Family) -> None:
        stored = restored(self._checkpoints, _key(family), asdict(Attempts()))
        self._attempts[family] = Attempts(**stored)
        if self._attempts[family].tries or self._attempts[family].floor:
            self._bring_up_next(family)

    def _bring_up_next(self, family: Family) -> None:
        step = self._widths.index(family.width) + 1
        if step < len(self._widths):
            wider = family._replace(width=self._widths[step])
            if wider not in self._attempts:
                self._bring_up(wider)

    def _floor(self, family: Family) -> int:
        """What is ruled out in a wider family is ruled out here."""
        return max(tried.floor for other, tried in self._attempts.items() if other.contains(family))

    def _forecasts(self, penalty: int) -> dict[Family, Forecast]:
        """An opening is tried only once. Any other family is tried while it may hold more."""
        return {
            family: self._forecast(family, penalty)
            for family, attempts in self._attempts.items()
            if not (attempts.tries and family.width == OPENING) and self._floor(family) < penalty
        }

    def _forecast(self, family: Family, penalty: int) -> Forecast:
        """An untried family is expected to match the best board, once that is a fair one."""
        params = self._params
        order = self._shape.height
        attempts = self._attempts[family]
        step = self._widths.index(family.width)
        chance = params.family_chance if step else 1.0
        if attempts.tries:
            lead = penalty - attempts.likely_penalty(params.inexact_gap)
            effort = attempts.core_effort * (1 + params.patience(attempts.stalls) / 2)
            return Forecast(lead, params.tried_spread, effort, chance)
        lead = max(0, penalty - _PENALTY_PER_ORDER * order)
        effort = _OPENING_EFFORT_PER_ORDER * order * _WIDENING_EFFORT ** min(step, 20)
        return Forecast(lead, params.family_spread, effort, chance)


def _key(family: Family) -> str:
    *width, fours = family.width
    numbers = [WORK_VERSION, family.offset, family.coset, *width]
    if fours != ANY:
        numbers.append(fours)
    return "family/" + "/".join(map(str, numbers))
