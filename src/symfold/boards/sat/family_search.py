"""The schedule over lattice families: always the task with the most chance per second.

A family is surveyed through two layers, then three, and then attempted with a growing number of
conflicts. It is dropped once its bound reaches the best penalty. Each width is less likely than the
one before, so wider families come up as the narrow ones are ruled out or prove stubborn.
"""

import math
from dataclasses import asdict

import numpy as np

from symfold.boards.board import Board
from symfold.boards.sat import family_odds as odds
from symfold.boards.sat.family import LATTICES, Family, width_at
from symfold.boards.sat.family_odds import SURVEY_CONFLICTS, Notes
from symfold.boards.sat.family_tasks import Attempt, Attempted, Bounded, Survey
from symfold.boards.search import WORK_VERSION, Findings, Notebook
from symfold.boards.shape import Shape

_NARROWEST = width_at(0)
_CHANCE_PER_WIDTH = 0.6
_CHANCE_BESIDE_NARROWEST = 0.3
_CHANCE_PER_STALL = 0.6


class FamilySearch:
    """For plain hexagons. Keeps the `Search` and `Forecasting` protocols."""

    name = "sat"

    def __init__(self, shape: Shape, notebook: Notebook, rng: np.random.Generator) -> None:
        self._shape, self._notebook, self._rng = shape, notebook, rng
        self._notes: dict[Family, Notes] = {}
        self._chance: dict[Family, float] = {}
        self._running: set[Family] = set()
        self._steps = 0
        self._widen()

    def price(self, best: Board) -> float:
        return self._cheapest(best.penalty)[0]

    def next_task(self, best: Board) -> Survey | Attempt | None:
        price, family = self._cheapest(best.penalty)
        if price == math.inf:
            return None
        self._running.add(family)
        shape, notes, ceiling = self._shape, self._notes[family], best.penalty - 1
        target = self._target(family, ceiling)
        effort = odds.efforts(notes, family.width, shape.size, target)[0]
        if notes.layers < max(SURVEY_CONFLICTS):
            layers = notes.layers + 1
            conflicts = SURVEY_CONFLICTS[layers]
            return Survey(shape, family, notes.cores, layers, ceiling, conflicts, effort)
        layers, seed = 4 + notes.needs_fifth_layer, int(self._rng.integers(1 << 31))
        return Attempt(shape, family, notes.cores, layers, target, notes.conflicts, seed, effort)

    def absorb(self, task: Survey | Attempt, result: Bounded | Attempted | None) -> Findings:
        self._running.discard(task.family)
        notes = self._notes[task.family]
        if result is None:  # killed; if for its size, it must not come straight back
            self._chance[task.family] *= 0.8
            return Findings()
        if isinstance(task, Survey) and isinstance(result, Bounded):
            notes.layers, notes.cores = task.layers, result.cores
            notes.bound = notes.floor = result.bound
        elif isinstance(task, Attempt) and isinstance(result, Attempted):
            _note_attempt(notes, task, result)
        self._notebook.remember(_key(task.family), asdict(notes))
        return Findings([result.board] if isinstance(result, Attempted) and result.board else [])

    def is_stale(self, task: Survey | Attempt, best: Board) -> bool:
        if isinstance(task, Attempt):
            return task.target >= best.penalty
        return self._notes[task.family].floor >= best.penalty

    def _widen(self) -> None:
        for offset, coset in LATTICES:
            family = Family(offset, coset, width_at(self._steps))
            self._notes[family] = Notes(**self._notebook.recall(_key(family)) or {})
            self._chance[family] = _CHANCE_PER_WIDTH**self._steps
        self._steps += 1

    def _cheapest(self, penalty: int) -> tuple[float, Family]:
        """The best buy. One untouched width is always on offer, until nothing is left to widen."""
        while self._steps < 4 * self._shape.height and any(
            self._notes[family].layers > 1 or family in self._running
            for family in list(self._notes)[-len(LATTICES) :]
        ):
            self._widen()
        ceiling = penalty - 1
        alive = {f: n for f, n in self._notes.items() if n.floor <= ceiling}
        hopes = [
            notes.likely_best + notes.stalls
            for family, notes in alive.items()
            if notes.layers > 1 and family.width == _NARROWEST
        ]
        # While the best board is poor, the families compete with each other instead.
        to_beat = min(ceiling, math.ceil(min(hopes, default=ceiling) + 1))
        prices = [(self._price(f, to_beat, ceiling), f) for f in alive.keys() - self._running]
        return min(prices, default=(math.inf, next(iter(self._notes))))

    def _price(self, family: Family, to_beat: int, ceiling: int) -> float:
        notes, narrowest = self._notes[family], self._notes[family._replace(width=_NARROWEST)]
        efforts = odds.efforts(notes, family.width, self._shape.size, self._target(family, ceiling))
        if notes is not narrowest:
            chance = odds.chance_of_widening(notes, narrowest, to_beat)
            if narrowest.floor <= ceiling:  # a board in reach is more likely found there
                chance *= _CHANCE_BESIDE_NARROWEST
        elif notes.layers == 1:
            return efforts[0]  # every other choice rests on these four surveys
        else:
            chance = odds.chance_to_reach(to_beat, notes.likely_best)
            chance *= math.sqrt(1 + ceiling - to_beat)  # the quick way to a good board
        return sum(efforts) / (chance * self._chance[family] * _CHANCE_PER_STALL**notes.stalls)

    def _target(self, family: Family, ceiling: int) -> int:
        notes, narrowest = self._notes[family], self._notes[family._replace(width=_NARROWEST)]
        return min(ceiling, max(notes.floor, narrowest.bound + notes.reach))


def _key(family: Family) -> str:
    numbers = (WORK_VERSION, family.offset, family.coset, *family.width)
    return "family/" + "/".join(map(str, numbers))


def _note_attempt(notes: Notes, task: Attempt, result: Attempted) -> None:
    notes.needs_fifth_layer = result.board is not None and result.board.penalty > task.target
    if result.refuted:
        notes.floor, notes.reach = task.target + 1, notes.reach + 1
    elif result.board:
        notes.found = min(result.board.penalty, notes.found or result.board.penalty)
        notes.stalls = max(0, notes.stalls - 1)
    else:
        notes.stalls, notes.reach = notes.stalls + 1, notes.reach + 1
