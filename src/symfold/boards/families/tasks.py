"""The two things that a worker does with a family: bound it, and hunt a board in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from symfold.boards.families.encoding import FamilyEncoding
from symfold.boards.families.family import Family
from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.sat.cores import Core, CoreFinder
from symfold.boards.sat.descent import SOLVER, Descent

_CORE_CONFLICTS = 2000  # for each core that an attempt adds
_MAX_GAP = 3  # if cores and slack leave more, keeping more stripes is the quicker way
NO_BOARD = 1 << 30  # as a penalty or a target

Stripes = list[list[int]]  # as from `FamilyEncoding.stripes`; empty if none are known


class Bounded(NamedTuple):
    cores: Sequence[Core]
    bound: int  # no board of the family has a lower penalty
    exact: bool  # the surveyed layers can be filled at that penalty
    digest: str  # of the formula in which the cores hold
    stripes: Stripes  # of the best filling, if the bound is exact
    effort: float


@dataclass(frozen=True)
class Recheck:
    """Find the digest of a family's formula, to tell whether cores from the store hold in it."""

    shape: Shape
    family: Family
    layers: int
    effort: float = 0.0

    def __call__(self) -> str:
        return FamilyEncoding(self.shape, self.family, self.layers).objective.digest()


@dataclass(frozen=True)
class Survey:
    """Find cheap cores in the first few layers. They hold for the deeper formulas too."""

    shape: Shape
    family: Family
    cores: Sequence[Core]
    layers: int
    ceiling: int  # stop once the bound is past this penalty
    conflicts: int  # for each core
    effort: float

    def __call__(self) -> Bounded:
        encoding = FamilyEncoding(self.shape, self.family, self.layers)
        objective = encoding.objective
        digest = objective.digest()
        objective.replay(self.cores)
        finder = CoreFinder(objective, SOLVER)
        model = finder.raise_bound(self.ceiling, self.conflicts)
        if objective.impossible:
            return Bounded([], len(self.shape.edges) + 1, False, digest, [], finder.effort)
        stripes = encoding.stripes(model).tolist() if model else []
        return Bounded(
            objective.cores, objective.bound, bool(model), digest, stripes, finder.effort
        )


class Attempted(NamedTuple):
    board: Board | None  # the best that was met, which may miss the target
    stripes: Stripes  # of that board
    floor: int  # no board of the family, with the stripes that were kept, has a lower penalty
    effort: float


@dataclass(frozen=True)
class Attempt:
    """Hunt the family's best board, if it is within the target, keeping the stripes in `kept`.

    Cores in four layers go as far as they come cheaply. If they leave a gap, the solver is asked
    for a board within `slack` of their bound, and then for better ones while those come easily.
    """

    shape: Shape
    family: Family
    cores: Sequence[Core]
    kept: Stripes
    target: int
    slack: int
    patience: float  # the most effort after the cores, which may take twice as much
    seed: int
    effort: float

    def __call__(self) -> Attempted:
        encoding = FamilyEncoding(self.shape, self.family, 4, np.random.default_rng(self.seed))
        objective = encoding.objective
        objective.replay(self.cores)
        if self.kept:
            encoding.keep(np.array(self.kept))
        descent = Descent(encoding)
        while model := descent.finder.raise_bound(self.target, _CORE_CONFLICTS, 2 * self.patience):
            if descent.penalty_of(model) <= objective.bound:
                return _attempted(encoding, descent, objective.bound)
        if objective.exceeds(self.target):
            return _attempted(encoding, descent, self.target + 1)
        target = min(self.target, objective.bound + self.slack)
        if self.kept and target + _MAX_GAP < self.target < NO_BOARD:
            return _attempted(encoding, descent, objective.bound)
        return _attempted(encoding, descent, descent.descend(target, self.patience))


def _attempted(encoding: FamilyEncoding, descent: Descent, floor: int) -> Attempted:
    stripes = encoding.stripes(descent.model).tolist() if descent.board else []
    return Attempted(descent.board, stripes, floor, descent.finder.effort)
