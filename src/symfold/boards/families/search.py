"""The schedule over lattice families: always the task with the most likely gain per second.

A family is surveyed through two layers, then three, and then attempted with a growing number of
conflicts. It is dropped once its bound, or a wider family's, reaches the best penalty. The later
widths come up as the first ones are ruled out or prove stubborn.
"""

import math
from collections.abc import Iterator
from dataclasses import asdict

import numpy as np

from symfold.boards.families import cost_model as odds
from symfold.boards.families.cost_model import SURVEY_CONFLICTS, Notes
from symfold.boards.families.family import LATTICES, Family, first_widths, later_widths
from symfold.boards.families.tasks import Attempt, Attempted, Bounded, Recheck, Survey
from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.schedule.protocol import WORK_VERSION, Checkpoints, Findings, restored

_FIRST_SLACK = 3  # a first attempt aims at most this far above the bound
_SURVEYED_PAST_BEST = 2  # a bound this far past the best penalty tells on the wider families too

FamilyTask = Survey | Attempt | Recheck


class FamilySearch:
    """For plain hexagons. Keeps the `Search` and `Forecasting` protocols."""

    name = "sat"

    def __init__(self, shape: Shape, checkpoints: Checkpoints, rng: np.random.Generator) -> None:
        self._shape, self._checkpoints, self._rng = shape, checkpoints, rng
        self._widths = [*first_widths(shape.height), *later_widths(shape.height)]
        self._notes: dict[Family, Notes] = {}
        self._chance: dict[Family, float] = {}
        self._running: set[Family] = set()
        self._unchecked: set[Family] = set()  # their cores came from the store
        self._best_buy: dict[int, tuple[float, Family]] = {}  # by penalty, until a task moves
        self._steps = 0
        self._widen()

    def price(self, best: Board) -> float:
        return self._cheapest(best.penalty)[0]

    def next_task(self, best: Board) -> FamilyTask | None:
        price, family = self._cheapest(best.penalty)
        if price == math.inf:
            return None
        self._running.add(family)
        self._best_buy.clear()
        shape, notes, ceiling = self._shape, self._notes[family], best.penalty - 1
        if family in self._unchecked:
            return Recheck(shape, family, notes.layers)
        target = self._target(family, ceiling)
        effort = odds.efforts(notes, family.width, shape, target)[0]
        if notes.layers < max(SURVEY_CONFLICTS):
            layers = notes.layers + 1
            ceiling += _SURVEYED_PAST_BEST if family.width == self._widths[0] or layers == 2 else 0
            conflicts = SURVEY_CONFLICTS[layers]
            return Survey(shape, family, notes.cores, layers, ceiling, conflicts, effort)
        layers, seed = 4 + notes.needs_fifth_layer, int(self._rng.integers(1 << 31))
        cores, conflicts = notes.cores, notes.conflicts
        return Attempt(shape, family, cores, layers, notes.floor, target, conflicts, seed, effort)

    def absorb(self, task: FamilyTask, result: Bounded | Attempted | str | None) -> Findings:
        self._running.discard(task.family)
        self._best_buy.clear()
        notes = self._notes[task.family]
        if result is None:  # killed; if for its size, it must not come straight back
            self._chance[task.family] *= 0.8
            return Findings()
        if isinstance(task, Recheck):
            self._unchecked.remove(task.family)
            if result != notes.digest:
                notes = self._notes[task.family] = Notes()
        elif isinstance(task, Survey) and isinstance(result, Bounded):
            _note_survey(notes, task, result)
        elif isinstance(task, Attempt) and isinstance(result, Attempted):
            _note_attempt(notes, task, result)
        self._checkpoints.remember(_key(task.family), asdict(notes))
        return Findings([result.board] if isinstance(result, Attempted) and result.board else [])

    def is_stale(self, task: FamilyTask, best: Board) -> bool:
        if isinstance(task, Attempt):
            return task.target >= best.penalty
        return self._notes[task.family].floor >= best.penalty

    def _widen(self) -> None:
        for offset, coset in LATTICES:
            family = Family(offset, coset, self._widths[self._steps])
            self._notes[family] = Notes(
                **restored(self._checkpoints, _key(family), asdict(Notes()))
            )
            if self._notes[family].cores:
                self._unchecked.add(family)
            self._chance[family] = odds.chance_of_width(self._steps, self._shape.height)
        self._steps += 1

    def _cheapest(self, penalty: int) -> tuple[float, Family]:
        """The best buy. One untouched width is always on offer, until nothing is left to widen."""
        if penalty not in self._best_buy:
            while self._steps < len(self._widths) and self._is_last_width_spent(penalty):
                self._widen()
            prices = ((price / self._chance[f], f) for price, f in self._offers(penalty - 1))
            self._best_buy[penalty] = min(prices, default=(math.inf, next(iter(self._notes))))
        return self._best_buy[penalty]

    def _is_last_width_spent(self, penalty: int) -> bool:
        """Whether work on it has begun, or wider families have ruled it out unseen."""
        last = list(self._notes)[-len(LATTICES) :]
        begun = any(self._notes[family].layers > 1 or family in self._running for family in last)
        return begun or all(self._floor(family) >= penalty for family in last)

    def _offers(self, ceiling: int) -> Iterator[tuple[float, Family]]:
        """Each idle family that may hold a better board, with its seconds per penalty saved."""
        narrowest = list(self._notes)[: len(LATTICES)]
        if unseen := {family for family in narrowest if self._notes[family].layers == 1}:
            for family in unseen - self._running:  # every other choice rests on these surveys
                yield self._effort(family, ceiling) / 10, family
            return
        alive = [family for family in self._notes if self._floor(family) <= ceiling]
        likely = {family: self._likely_best(family) for family in alive}
        # While the best board is poor, the families compete with each other instead.
        hopes = [likely[f] + self._notes[f].stalls for f in narrowest if f in likely]
        to_beat = min(ceiling, math.ceil(min(hopes, default=ceiling) + 1))
        for family in set(alive) - self._running:
            gain = odds.likely_gain(self._notes[family], likely[family], to_beat)
            if family in narrowest:  # the quick way to a good board
                gain *= math.sqrt(1 + ceiling - to_beat)
            yield self._effort(family, ceiling) / gain, family

    def _likely_best(self, family: Family) -> float:
        narrowest = self._notes[family._replace(width=self._widths[0])]
        return odds.likely_best(self._notes[family], family.width, narrowest, self._shape.height)

    def _target(self, family: Family, ceiling: int) -> int:
        """As high as beats the best board, if the slack allows. Each stall loosens it."""
        notes = self._notes[family]
        aim = min(math.ceil(self._likely_best(family) + 0.2), notes.bound + _FIRST_SLACK)
        return min(ceiling, max(notes.floor, aim + notes.stalls))

    def _floor(self, family: Family) -> int:
        """What is ruled out in a wider family is ruled out here."""
        wider = (width for width in self._widths[: self._steps] if width.contains(family.width))
        return max(self._notes[family._replace(width=width)].floor for width in wider)

    def _effort(self, family: Family, ceiling: int) -> float:
        notes, target = self._notes[family], self._target(family, ceiling)
        first, *later = odds.efforts(notes, family.width, self._shape, target)
        return first + sum(later) / 2  # a survey often makes the rest needless


def _key(family: Family) -> str:
    numbers = (WORK_VERSION, family.offset, family.coset, *family.width)
    return "family/" + "/".join(map(str, numbers))


def _note_survey(notes: Notes, task: Survey, result: Bounded) -> None:
    notes.layers, notes.cores, notes.exact = task.layers, result.cores, result.exact
    notes.digest = result.digest
    notes.bound = notes.floor = result.bound
    if task.layers == 2:
        notes.first_bound = result.bound


def _note_attempt(notes: Notes, task: Attempt, result: Attempted) -> None:
    notes.needs_fifth_layer = result.board is not None and result.board.penalty > task.target
    if result.refuted:
        notes.floor = task.target + 1
    elif result.board:
        notes.stalls = max(0, notes.stalls - 1)
    else:
        notes.stalls += 1
