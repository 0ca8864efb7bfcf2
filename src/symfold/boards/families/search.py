"""The schedule over lattice families: always the task with the most likely gain per second.

A family is surveyed through two layers, then three, and then attempted with growing patience. It is
dropped once its bound, or a wider family's, reaches the best penalty. The later widths come up as
the first ones are ruled out or prove stubborn.
"""

import math
from dataclasses import asdict
from typing import NamedTuple

import numpy as np

from symfold.boards.families.cost_model import Forecast, Notes
from symfold.boards.families.family import (
    ANY,
    LATTICES,
    NARROW,
    OPENING,
    Family,
    first_widths,
    later_widths,
)
from symfold.boards.families.tasks import (
    NO_BOARD,
    Attempt,
    Attempted,
    Bounded,
    Recheck,
    Stripes,
    Survey,
)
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

_SURVEY_CONFLICTS = 1500  # for each core, in a first survey; three times as many in each next one
_WHOLE_ORDER = 30  # a larger hexagon begins with only this over its order of the stripes open
_FAR = 3  # with a bound further below the best board, a quick board comes before a better bound
_MORE_FREEDOM = 1.25  # after an attempt that settled its question
_LESS_FREEDOM = 0.7  # after one that did not

FamilyTask = Survey | Attempt | Recheck


class _Offer(NamedTuple):
    price: float
    family: Family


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
        self._first_widths = first_widths(shape.height)
        self._unopened = [*self._first_widths, *later_widths(shape.height)]
        self._notes: dict[Family, Notes] = {}
        self._chance: dict[Family, float] = {}  # a factor of its expected gain
        self._wider: dict[Family, list[Family]] = {}  # itself among them
        self._running: set[Family] = set()
        self._unchecked: set[Family] = set()  # their cores came from the store
        self._offers: dict[int, _Offer | None] = {}  # by penalty, until a task starts or ends
        for _ in self._first_widths:
            self._widen()

    def price(self, best: Board) -> float:
        offer = self._best_offer(best.penalty)
        return offer.price if offer else math.inf

    def next_task(self, best: Board) -> FamilyTask | None:
        offer = self._best_offer(best.penalty)
        if offer is None:
            return None
        task = self._task(offer.family, best.penalty - 1)
        self._running.add(task.family)
        self._offers.clear()
        return task

    def absorb(self, task: FamilyTask, result: Bounded | Attempted | str | None) -> Findings:
        family = task.family
        self._running.discard(family)
        self._offers.clear()
        if result is None:  # killed; if for its size, it must not come straight back
            self._chance[family] *= self._params.stall_discount
            return Findings()
        findings = Findings()
        if isinstance(result, str):
            self._unchecked.remove(family)
            if result != self._notes[family].digest:
                self._notes[family] = self._fresh_notes()
        elif isinstance(task, Survey) and isinstance(result, Bounded):
            _note_survey(self._notes[family], task, result)
            findings = Findings(effort=result.effort)
        elif isinstance(task, Attempt) and isinstance(result, Attempted):
            _note_attempt(self._notes[family], task, result)
            findings = Findings([result.board] if result.board else [], effort=result.effort)
        self._checkpoints.remember(_key(family), vars(self._notes[family]))
        return findings

    def is_stale(self, task: FamilyTask, best: Board) -> bool:
        return self._floor(task.family) >= best.penalty

    def _widen(self) -> None:
        width = self._unopened.pop(0)
        steps_later = max(0, len(self._notes) // len(LATTICES) + 1 - len(self._first_widths))
        chance = self._params.later_discount**steps_later
        fresh = asdict(self._fresh_notes())
        for offset, coset in LATTICES:
            family = Family(offset, coset, width)
            self._notes[family] = Notes(**restored(self._checkpoints, _key(family), fresh))
            if self._notes[family].cores:
                self._unchecked.add(family)
            self._chance[family] = chance
            self._wider[family] = [other for other in self._wider if other.contains(family)]
            for other, wider in self._wider.items():
                if family.contains(other):
                    wider.append(family)

    def _fresh_notes(self) -> Notes:
        return Notes(freedom=min(1.0, _WHOLE_ORDER / self._shape.height))

    def _best_offer(self, penalty: int) -> _Offer | None:
        """One untouched width is always on offer, until nothing is left to widen."""
        if penalty not in self._offers:
            while self._unopened and self._is_last_width_spent(penalty):
                self._widen()
            forecast = self._forecast()
            idle = [family for family in self._notes if family not in self._running]
            alive = [family for family in idle if self._floor(family) < penalty]
            ready = [family for family in alive if self._is_ready(family, penalty)] or alive
            offers = (_Offer(self._price(family, penalty, forecast), family) for family in ready)
            self._offers[penalty] = min(offers, default=None)
        return self._offers[penalty]

    def _is_last_width_spent(self, penalty: int) -> bool:
        """Whether work on it has begun, or wider families have ruled it out unseen."""
        last = list(self._notes)[-len(LATTICES) :]
        begun = any(self._notes[family].layers > 1 or family in self._running for family in last)
        return begun or all(self._floor(family) >= penalty for family in last)

    def _is_ready(self, family: Family, penalty: int) -> bool:
        """A family is judged by a narrower one on its lattice, so that is surveyed first."""
        is_large = self._shape.height > _WHOLE_ORDER
        if family.width == OPENING or (family.width == NARROW and not is_large):
            return True
        guide = family._replace(width=OPENING if NARROW.contains(family.width) else NARROW)
        return self._notes[guide].layers == 3 or self._floor(guide) >= penalty

    def _floor(self, family: Family) -> int:
        """What is ruled out in a wider family is ruled out here."""
        return max(self._notes[wider].floor for wider in self._wider[family])

    def _forecast(self) -> Forecast:
        return Forecast(self._shape.height, self._notes, self._params)

    def _price(self, family: Family, penalty: int, forecast: Forecast) -> float:
        """The effort through the family's next attempt, per penalty that it should save."""
        notes = self._notes[family]
        likely, spread = forecast.penalty(family)
        gain = expected_gain(penalty - likely, spread)
        chance = self._chance[family] * self._params.stall_discount**notes.stalls
        if notes.layers < 3 and not NARROW.contains(family.width):
            chance *= self._params.wider_discount
        if notes.freedom < 1:
            chance /= 1 + notes.idle
        if family.width != OPENING:
            chance *= self._params.family_chance
        surveys = [forecast.survey_effort(family, n) for n in range(notes.layers - 1, 2)]
        first, *later = [*surveys, forecast.attempt_effort(family)]
        effort = first + min(gain, 1) * sum(later)  # a survey often makes the rest needless
        return effort / max(gain * chance, 1e-200)

    def _task(self, family: Family, ceiling: int) -> FamilyTask:
        shape = self._shape
        notes = self._notes[family]
        if family in self._unchecked:
            return Recheck(shape, family, notes.layers)
        forecast = self._forecast()
        surveys = len(notes.efforts)
        is_worth_deepening = not notes.exact and notes.freedom == 1 and surveys < 3 + notes.stalls
        is_untried = notes.found == NO_BOARD and not notes.idle and not notes.stalls
        wants_quick_board = is_worth_deepening and is_untried and ceiling - notes.bound > _FAR
        if notes.layers < 3 or (is_worth_deepening and not wants_quick_board):
            layers = min(notes.layers + 1, 3)
            if surveys < 2 and (layers == 2 or NARROW.contains(family.width)):
                ceiling = len(shape.edges)  # other families are judged by this bound
            conflicts = _SURVEY_CONFLICTS * 3 ** min(surveys, 12)
            effort = forecast.survey_effort(family, surveys)
            return Survey(shape, family, notes.cores, layers, ceiling, conflicts, effort)
        found = NO_BOARD
        kept: Stripes = []
        if notes.freedom < 1 or wants_quick_board:
            found, kept = self._kept_stripes(family)
        opening = family._replace(width=OPENING)
        if kept and found == NO_BOARD and family != opening and self._can_open(opening):
            return self._task(opening, ceiling)
        cores = notes.cores
        if kept and not notes.exact:  # with stripes kept, layer 3 has far shorter cores
            cores = cores[: notes.first_bound]
        return Attempt(
            shape,
            family,
            cores,
            kept,
            target=found if kept else ceiling,
            slack=max(1 + bool(kept) + notes.stalls, self._floor(family) - notes.bound),
            patience=forecast.patience(family),
            seed=int(self._rng.integers(1 << 31)),
            effort=forecast.attempt_effort(family),
        )

    def _can_open(self, opening: Family) -> bool:
        """Whether a lattice's first board can come from its narrowest family, as is quickest."""
        notes = self._notes[opening]
        is_unused = notes.freedom < 1 and not notes.idle and opening not in self._running
        return is_unused and bool(notes.stripes)

    def _kept_stripes(self, family: Family) -> tuple[int, Stripes]:
        """The penalty of the best board known in the family, and those of its stripes to keep.

        For each value, a band of its stripes is left open. Until the family has a board of its
        own, all are kept; they are those of a narrower family's board, or else of a survey.
        """
        freedom = self._notes[family].freedom
        known = [n for other, n in self._notes.items() if n.stripes and family.contains(other)]
        if not known:
            return NO_BOARD, []
        best = min(known, key=lambda notes: (notes.found, -notes.layers, notes.bound))
        stripes = np.array(best.stripes)
        if stripes.shape != (3, 2 * self._shape.height + 1) or stripes.dtype.kind != "i":
            raise self._checkpoints.damaged("a family's stripes cannot be read")
        for row in stripes if self._notes[family].found != NO_BOARD else ():
            places = np.flatnonzero(row)
            count = round(len(places) * freedom * self._rng.uniform(0.5, 1.5))
            row[np.roll(places, self._rng.integers(len(row)))[:count]] = 0
        return best.found, np.sign(stripes).tolist() if stripes.any() else []


def _key(family: Family) -> str:
    *width, fours = family.width
    numbers = [WORK_VERSION, family.offset, family.coset, *width]
    if fours != ANY:
        numbers.append(fours)
    return "family/" + "/".join(map(str, numbers))


def _note_survey(notes: Notes, task: Survey, result: Bounded) -> None:
    notes.layers = task.layers
    notes.cores = result.cores
    notes.digest = result.digest
    notes.bound = result.bound
    notes.exact = result.exact
    notes.floor = max(notes.floor, result.bound)
    notes.efforts = [*notes.efforts, result.effort]
    if result.stripes and notes.found == NO_BOARD:
        notes.stripes = result.stripes
    if task.layers == 2:
        notes.first_bound = result.bound


def _note_attempt(notes: Notes, task: Attempt, result: Attempted) -> None:
    penalty = result.board.penalty if result.board else NO_BOARD
    is_settled = result.floor >= min(penalty, task.target + 1)
    has_kept_all = bool(task.kept) and notes.found == NO_BOARD
    if task.kept:
        notes.idle = 0 if penalty < min(notes.found, task.target) else notes.idle + 1
        notes.last_effort = result.effort
    else:
        if penalty > task.target and result.floor <= max(notes.floor, notes.bound):
            notes.stalls += 1
        notes.floor = max(notes.floor, result.floor)
    if result.board and penalty <= notes.found:
        notes.found = penalty
        notes.stripes = result.stripes
    if has_kept_all and (result.board or notes.freedom == 1):
        return
    if is_settled:
        notes.freedom = min(1.0, notes.freedom * _MORE_FREEDOM)
    elif not is_settled and penalty >= task.target:
        notes.freedom *= _LESS_FREEDOM
