"""The two things that a worker does with a family: bound it, and hunt a board in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from symfold.boards.families.family import Family
from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.sat.cores import Core, CoreFinder, finish
from symfold.boards.sat.refill import refill

_FREED_RINGS, _NEARBY_CONFLICTS = 3, 10_000


class Bounded(NamedTuple):
    cores: Sequence[Core]
    bound: int  # no board of the family has a lower penalty
    exact: bool  # the surveyed layers can be filled at that penalty
    digest: str  # of the formula in which the cores hold


@dataclass(frozen=True)
class Recheck:
    """Find the digest of a family's formula, to tell whether cores from the store hold in it."""

    shape: Shape
    family: Family
    layers: int
    effort: float = 0.0

    def __call__(self) -> str:
        _, objective = self.family.encode(self.shape, self.layers)
        return objective.digest()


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
        digest = objective.digest()
        objective.replay(self.cores)
        model = CoreFinder(objective, "cadical195").raise_bound(self.ceiling, self.conflicts)
        if objective.impossible:
            return Bounded([], len(self.shape.edges) + 1, exact=False, digest=digest)
        return Bounded(objective.cores, objective.bound, model is not None, digest)


class Attempted(NamedTuple):
    board: Board | None
    refuted: bool  # the family has no board within the target


@dataclass(frozen=True)
class Attempt:
    """Ask a fresh Kissat for a board whose first layers cost at most the target.

    Four layers are about twice as quick as five, and the fifth costs only where a loop's length is
    no multiple of 3. So the board is then improved with all five layers, which is quick while the
    interior's lowest values stay put. It may end below the target, or still above it.
    """

    shape: Shape
    family: Family
    cores: Sequence[Core]
    layers: int
    floor: int  # no board of the family has a lower penalty
    target: int
    conflicts: int
    seed: int
    effort: float

    def __call__(self) -> Attempted:
        rng = np.random.default_rng(self.seed)
        board = self._within(self.target, self.layers, self.conflicts, rng, {})
        if not isinstance(board, Board):
            return Attempted(None, refuted=board is False)
        chains = np.flatnonzero(board.values > 4).tolist()
        board, _ = refill(board, chains, _NEARBY_CONFLICTS, rng, lowest=5)
        for highest_kept in (3, 2):
            while board.penalty > self.floor:
                kept = (board.values <= highest_kept) & (self.shape.rings > _FREED_RINGS)
                fixed = {cell: int(board.values[cell]) for cell in np.flatnonzero(kept).tolist()}
                goal = min(board.penalty - 1, self.target)
                better = self._within(goal, 5, _NEARBY_CONFLICTS, rng, fixed)
                if not isinstance(better, Board):
                    break
                board = better
        return Attempted(board, refuted=False)

    def _within(
        self,
        target: int,
        layers: int,
        conflicts: int,
        rng: np.random.Generator,
        fixed: Mapping[int, int],
    ) -> Board | bool | None:
        encoding, objective = self.family.encode(self.shape, layers, rng)
        objective.replay(self.cores)
        objective.limit(target)
        for cell, value in fixed.items():
            encoding.formula.add(encoding.holds(cell, value))
        answer = finish(encoding.formula, conflicts)
        return encoding.decode(answer) if isinstance(answer, list) else answer
