"""The schedule over lattice families: always the task with the most chance per second.

A family is surveyed through two layers, then three, and then attempted with a growing number of
conflicts. It is dropped once its bound reaches the best penalty. Each width is less likely than the
one before, so wider families come up as the narrow ones are ruled out or prove stubborn.
"""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field

import numpy as np

from symfold.boards.board import Board
from symfold.boards.sat.cores import Core
from symfold.boards.sat.family import LATTICES, Family, width_at
from symfold.boards.sat.family_tasks import Attempt, Attempted, Bounded, Survey
from symfold.boards.search import WORK_VERSION, Findings, Notebook
from symfold.boards.shape import Shape

_SURVEY_CONFLICTS = {2: 2000, 3: 6000}  # by the number of layers
_FIRST_CONFLICTS = 60_000
_CHANCE_PER_WIDTH = 0.55
_CHANCE_UNSEEN = 0.15  # that a family not yet surveyed leads to anything
_FIRST_REACH = 2  # how far above its bound a family is first attempted, when the best is far off


@dataclass
class _Notes:
    """What is known of one family. This is its checkpoint in the store."""

    layers: int = 1  # surveyed so far
    cores: Sequence[Core] = field(default_factory=list)
    bound: int = 0  # from the cores
    floor: int = 0  # the least penalty that no attempt has ruled out; at least the bound
    reach: int = _FIRST_REACH
    stalls: int = 0  # attempts that ran out of conflicts
    needs_fifth_layer: bool = False


class FamilySearch:
    """For plain hexagons. Keeps the `Search` and `Forecasting` protocols."""

    name = "sat"

    def __init__(self, shape: Shape, notebook: Notebook, rng: np.random.Generator) -> None:
        self._shape, self._notebook, self._rng = shape, notebook, rng
        self._notes: dict[Family, _Notes] = {}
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
        effort = self._effort(family, ceiling)
        if notes.layers < max(_SURVEY_CONFLICTS):
            layers = notes.layers + 1
            conflicts = _SURVEY_CONFLICTS[layers]
            return Survey(shape, family, notes.cores, layers, ceiling, conflicts, effort)
        layers, seed = 4 + notes.needs_fifth_layer, int(self._rng.integers(1 << 31))
        target, conflicts = _target(notes, ceiling), _conflicts(notes)
        return Attempt(shape, family, notes.cores, layers, target, conflicts, seed, effort)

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
            self._notes[family] = _Notes(**self._notebook.recall(_key(family)) or {})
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
        hopes = [_likely_best(notes) + 1 for notes in alive.values() if notes.layers > 1]
        to_beat = min([ceiling, *hopes])  # while the best is poor, families compete with each other
        prices = [
            (self._effort(f, ceiling) / self._chance_to_win(f, to_beat, ceiling), f)
            for f in alive.keys() - self._running
        ]
        return min(prices, default=(math.inf, next(iter(self._notes))))

    def _chance_to_win(self, family: Family, to_beat: float, ceiling: int) -> float:
        notes, chance = self._notes[family], self._chance[family]
        if family.width == width_at(0):  # the narrowest are the quick way to a good board
            chance *= math.sqrt(1 + ceiling - to_beat)
        if notes.layers == 1:
            return chance * _CHANCE_UNSEEN
        return chance * 0.6**notes.stalls / (1 + 2.5 ** min(_likely_best(notes) - to_beat, 30))

    def _effort(self, family: Family, ceiling: int) -> float:
        """Rough seconds, fitted to measurements."""
        notes, thousands = self._notes[family], self._shape.size / 1000
        if notes.layers == 1:
            return (0.2 + 0.3 * thousands) * (1 + family.width.corner / 2 + family.width.inner / 5)
        survey = 0.4 + 1.3 * thousands
        slack = max(0, _target(notes, ceiling) - notes.bound - 2 * (notes.layers == 2))
        share = 1 if notes.stalls else min(1, 0.3 * 1.8**slack)  # tight targets end early
        attempt = share * _conflicts(notes) * (3e-5 + 3.5e-5 * thousands)
        return survey + attempt / 2 if notes.layers == 2 else attempt


def _key(family: Family) -> str:
    numbers = (WORK_VERSION, family.offset, family.coset, *family.width)
    return "family/" + "/".join(map(str, numbers))


def _likely_best(notes: _Notes) -> float:
    """A family's optimum lies about 3 above its bound through two layers, and 1 through three."""
    return max(notes.floor + 0.5, notes.bound + (3 if notes.layers == 2 else 1)) + notes.stalls / 2


def _target(notes: _Notes, ceiling: int) -> int:
    return min(ceiling, max(notes.floor, notes.bound + notes.reach))


def _conflicts(notes: _Notes) -> int:
    return _FIRST_CONFLICTS << min(notes.stalls, 14)


def _note_attempt(notes: _Notes, task: Attempt, result: Attempted) -> None:
    if result.refuted:
        notes.floor, notes.reach = task.target + 1, notes.reach + 1
    elif result.board:
        notes.needs_fifth_layer |= result.board.penalty > task.target
        notes.stalls = max(0, notes.stalls - 1)
    else:
        notes.stalls, notes.reach = notes.stalls + 1, notes.reach + 2
