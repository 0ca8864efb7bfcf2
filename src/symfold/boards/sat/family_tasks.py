"""The two things that a worker does with a family: bound it, and hunt a board in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from symfold.boards.board import Board
from symfold.boards.sat.cores import Core, CoreFinder, finish
from symfold.boards.sat.family import Family
from symfold.boards.sat.window import refill
from symfold.boards.shape import Shape

_KEPT_LAYERS, _FREED_RINGS, _NEARBY_CONFLICTS = 2, 5, 10_000


class Bounded(NamedTuple):
    cores: Sequence[Core]
    bound: int  # no board of the family has a lower penalty


@dataclass(frozen=True)
class Survey:
    """Find cheap cores in the first few layers. They hold for the deeper formulas too."""

    shape: Shape
    family: Family
    cores: Sequence[Core]
    layers: int
    ceiling: int  # stop once the bound is past this penalty
    conflicts: int
    effort: float

    def __call__(self) -> Bounded:
        _, objective = self.family.encode(self.shape, self.layers)
        objective.replay(self.cores)
        CoreFinder(objective).raise_bound(self.ceiling, self.conflicts)
        if objective.impossible:
            return Bounded([], len(self.shape.edges) + 1)
        return Bounded(objective.cores, objective.bound)


class Attempted(NamedTuple):
    board: Board | None
    refuted: bool  # the family has no board within the target


@dataclass(frozen=True)
class Attempt:
    """Ask a fresh Kissat for a board whose first layers cost at most the target.

    Four layers are about twice as quick as five, and the fifth costs only where a loop's length is
    no multiple of 3. So the board is then improved with all five layers, which is quick while the
    interior's 1s and 2s stay put. It may end below the target, or still above it.
    """

    shape: Shape
    family: Family
    cores: Sequence[Core]
    layers: int
    target: int
    conflicts: int
    seed: int
    effort: float

    def __call__(self) -> Attempted:
        rng = np.random.default_rng(self.seed)
        board = self._within(self.target, self.layers, self.conflicts, rng)
        if not isinstance(board, Board):
            return Attempted(None, refuted=board is False)
        chains = np.flatnonzero(board.values > 4).tolist()
        board, _ = refill(board, chains, _NEARBY_CONFLICTS, rng, lowest=5)
        while isinstance(
            better := self._within(board.penalty - 1, 5, _NEARBY_CONFLICTS, rng, board), Board
        ):
            board = better
        return Attempted(board, refuted=False)

    def _within(
        self,
        target: int,
        layers: int,
        conflicts: int,
        rng: np.random.Generator,
        near: Board | None = None,
    ) -> Board | bool | None:
        encoding, objective = self.family.encode(self.shape, layers, rng)
        objective.replay(self.cores)
        objective.limit(target)
        if near:
            kept = np.flatnonzero((near.values <= _KEPT_LAYERS) & (self.shape.rings > _FREED_RINGS))
            for cell in kept.tolist():
                encoding.formula.add(encoding.holds(cell, int(near.values[cell])))
        answer = finish(encoding.formula, conflicts)
        return encoding.decode(answer) if isinstance(answer, list) else answer
