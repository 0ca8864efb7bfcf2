"""The two things that a worker does with a family: bound it, and hunt a board in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from symfold.boards.families.encoding import FamilyEncoding
from symfold.boards.families.family import Family
from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.sat.cores import PROPAGATIONS_PER_SECOND, Core, CoreFinder, Model, finish

_SOLVER = "minisat22"  # its many short calls cost the least, and it counts its work
_ANY_CONFLICTS = 1 << 30
_CORE_CONFLICTS = 2000  # for each core that an attempt adds
_MAX_GAP = 3  # if cores and slack leave more, keeping more stripes is the quicker way
_SECONDS_PER_CONFLICT = 8e-5
_SECONDS_PER_CONFLICT_AND_CELL = 4e-8
_FREED_RINGS = 3
_NEARBY_CONFLICTS = 10_000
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
        finder = CoreFinder(objective, _SOLVER)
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
        descent = _Descent(encoding)
        while model := descent.finder.raise_bound(self.target, _CORE_CONFLICTS, 2 * self.patience):
            if descent.penalty_of(model) <= objective.bound:
                return descent.result(objective.bound)
        if objective.exceeds(self.target):
            return descent.result(self.target + 1)
        target = min(self.target, objective.bound + self.slack)
        if self.kept and target + _MAX_GAP < self.target < NO_BOARD:
            return descent.result(objective.bound)
        return descent.result(descent.descend(target, self.patience))


@dataclass(frozen=True)
class WideAttempt(Attempt):
    """An attempt in a wide family, whose cores are dear and leave a gap. Kissat crosses it best.

    Four layers are about twice as quick as five, and the fifth costs only where a loop's length is
    no multiple of 3. A board that misses the target for that reason is solved again with five
    layers: first keeping its interior's 1s to 3s, then its 1s and 2s, and then nothing.
    """

    conflicts: int = 0

    def __call__(self) -> Attempted:
        rng = np.random.default_rng(self.seed)
        encoding, target = self._limited(4, rng)
        model = finish(encoding.formula, self.conflicts)
        if model is None:
            return Attempted(None, [], encoding.objective.bound, 2 * self.effort)
        if not isinstance(model, list):
            return Attempted(None, [], target + 1, self.effort)
        board = encoding.decode(model)
        stripes = encoding.stripes(model).tolist()
        for highest_kept in (3, 2, 0):
            if board.penalty <= target:
                break
            encoding, _ = self._limited(5, rng)
            is_kept = (board.values <= highest_kept) & (self.shape.rings > _FREED_RINGS)
            encoding.keep_values(board, np.flatnonzero(is_kept))
            model = finish(encoding.formula, _NEARBY_CONFLICTS if highest_kept else self.conflicts)
            if isinstance(model, list):
                board = encoding.decode(model)
                stripes = encoding.stripes(model).tolist()
            elif model is False and not highest_kept:
                return Attempted(board, stripes, target + 1, 2 * self.effort)
        return Attempted(board, stripes, encoding.objective.bound, self.effort)

    def _limited(self, layers: int, rng: np.random.Generator) -> tuple[FamilyEncoding, int]:
        """The family's boards that are within reach of the bound, and their highest penalty."""
        encoding = FamilyEncoding(self.shape, self.family, layers, rng)
        encoding.objective.replay(self.cores)
        target = min(self.target, encoding.objective.bound + self.slack)
        encoding.objective.limit(target)
        return encoding, target


def kissat_effort(shape: Shape, conflicts: int) -> float:
    """Kissat does not report its work, so this is the effort of all the conflicts it may take."""
    return conflicts * (_SECONDS_PER_CONFLICT + _SECONDS_PER_CONFLICT_AND_CELL * shape.size)


class _Descent:
    """A solver on four layers, and the best board that it has met.

    The fifth layer is added only for the loops of a board that it spoils. The solver mends those in
    a few conflicts, since it starts from that board.
    """

    def __init__(self, encoding: FamilyEncoding) -> None:
        self.finder = CoreFinder(encoding.objective, _SOLVER)
        self._encoding = encoding
        self._best: Board | None = None
        self._stripes: Stripes = []

    def penalty_of(self, model: Model) -> int:
        board = self._encoding.decode(model)
        self._encoding.charge_loops(board)
        if self._best is None or board.penalty < self._best.penalty:
            self._best = board
            self._stripes = self._encoding.stripes(model).tolist()
        return board.penalty

    def descend(self, target: int, patience: float) -> int:
        """Lower the target with each board that meets it. Returns the least not ruled out."""
        finder = self.finder
        objective = finder.objective
        start = finder.propagations
        end = start + round(patience * PROPAGATIONS_PER_SECOND)
        objective.limit(target)
        while target >= objective.bound and finder.propagations < end:
            answer = finder.solve([], _ANY_CONFLICTS, end - finder.propagations)
            if answer is False:
                return target + 1
            if answer and (penalty := self.penalty_of(finder.model())) <= target:
                end = min(end, 2 * finder.propagations - start)  # as much again as this took
                target = penalty - 1
                objective.limit(target)
        return objective.bound

    def result(self, floor: int) -> Attempted:
        return Attempted(self._best, self._stripes, floor, self.finder.effort)
