"""A start for large hexagons: the best ideal patterns, with their border re-solved arc by arc.

What a pattern loses along a side does not depend on the order, so all are tried on a small hexagon.
"""

from dataclasses import dataclass
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from symfold.boards.model.board import Board
from symfold.boards.model.patterns import cosets, repaired
from symfold.boards.model.shape import Shape, hexagon
from symfold.boards.sat.refill import refill
from symfold.boards.schedule.protocol import WORK_VERSION, Checkpoints, Findings, restored

Pattern = tuple[int, ...]  # the cosets of the values 1 to 7

# A translation puts the 1s on coset 0 and a rotation the 2s on coset 1. 6 and 7 can be swapped.
_PATTERNS = [
    (0, 1, *middle, *sorted({2, 3, 4, 5, 6} - set(middle)))
    for middle in permutations(range(2, 7), 3)
]
_TRIAL_ORDER, _TRIAL_RINGS, _PATTERNS_PER_TRIAL = 9, 2, 15
_PATTERNS_TO_CUT, _ARC_RINGS, _ARC_CELLS = 2, 3, 90
_CONFLICTS = 3000
_KEY = f"ideal/{WORK_VERSION}"


def _cut(shape: Shape, pattern: Pattern) -> Board:
    return repaired(shape, (np.argsort(pattern) + 1)[cosets(shape, offset=1)])


def _bearings(shape: Shape) -> NDArray[np.float64]:
    """Each cell's direction from a hexagon's centre, rounded so that all platforms sort alike."""
    row, column = (shape.places - (shape.height - 1)).T
    angles: NDArray[np.float64] = np.round(np.arctan2(row, column - row / 2), 6)
    return angles


@dataclass(frozen=True)
class Trial:
    """The penalty of some patterns on a small hexagon with its best border."""

    numbers: range
    effort = 2.0

    def __call__(self) -> list[int]:
        shape, rng = hexagon(_TRIAL_ORDER), np.random.default_rng(0)
        border = np.flatnonzero(shape.rings <= _TRIAL_RINGS).tolist()
        boards = (_cut(shape, _PATTERNS[number]) for number in self.numbers)
        return [refill(board, border, _CONFLICTS, rng)[0].penalty for board in boards]


@dataclass(frozen=True)
class Cutting:
    """One pattern on the real hexagon, after a round of overlapping arcs."""

    shape: Shape
    number: int

    @property
    def effort(self) -> float:
        return self.shape.height / 10

    def __call__(self) -> Board:
        board, rng = _cut(self.shape, _PATTERNS[self.number]), np.random.default_rng(0)
        border = np.flatnonzero(self.shape.rings <= _ARC_RINGS)
        border = border[np.argsort(_bearings(self.shape)[border], kind="stable")]
        for first in range(0, len(border), _ARC_CELLS * 2 // 3):
            arc = np.roll(border, -first)[:_ARC_CELLS].tolist()
            board, _ = refill(board, arc, _CONFLICTS, rng)
        return board


class IdealSearch:
    """For plain hexagons. It has a few tasks, and then no more."""

    name = "ideal"

    def __init__(self, shape: Shape, checkpoints: Checkpoints, rng: np.random.Generator) -> None:
        self._shape, self._checkpoints = shape, checkpoints
        notes = restored(checkpoints, _KEY, {"penalties": [None] * len(_PATTERNS), "cut": []})
        self._penalties: list[int | None] = notes["penalties"]
        self._cut: list[int] = notes["cut"]
        self._running: set[Trial | Cutting] = set()

    def next_task(self, best: Board) -> Trial | Cutting | None:
        task = next((task for task in self._open_tasks() if task not in self._running), None)
        if task:
            self._running.add(task)
        return task

    def absorb(self, task: Trial | Cutting, result: list[int] | Board | None) -> Findings:
        self._running.discard(task)
        if isinstance(task, Trial) and isinstance(result, list):
            self._penalties[task.numbers.start : task.numbers.stop] = result
        elif isinstance(task, Cutting) and result:
            self._cut.append(task.number)
        self._checkpoints.remember(_KEY, {"penalties": self._penalties, "cut": self._cut})
        return Findings([result] if isinstance(result, Board) else [])

    def is_stale(self, task: Trial | Cutting, best: Board) -> bool:
        return False

    def _open_tasks(self) -> list[Trial | Cutting]:
        if None in self._penalties:
            firsts = range(0, len(_PATTERNS), _PATTERNS_PER_TRIAL)
            untried = [first for first in firsts if self._penalties[first] is None]
            return [Trial(range(first, first + _PATTERNS_PER_TRIAL)) for first in untried]
        ranked = sorted(range(len(_PATTERNS)), key=lambda number: self._penalties[number] or 0)
        return [Cutting(self._shape, n) for n in ranked[:_PATTERNS_TO_CUT] if n not in self._cut]
