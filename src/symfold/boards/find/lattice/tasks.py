"""What a worker does with a family: bound its first three layers, and hunt a board near that."""

from dataclasses import dataclass

import numpy as np

from symfold.boards.find.lattice.encoding import FamilyEncoding
from symfold.boards.find.lattice.family import Family
from symfold.boards.model.shape import Shape
from symfold.boards.sat.attempts import Attempted
from symfold.boards.sat.cores import Core, CoreFinder
from symfold.boards.sat.descent import CORE_CONFLICTS, SOLVER, Descent


@dataclass(frozen=True)
class Attempt:
    """Hunt the family's best board, if it is within the target.

    Cores go as far as they come cheaply, layer by layer. The solver is then asked for a board
    within `gap` of their bound, and for better ones while those keep coming.
    """

    shape: Shape
    family: Family
    target: int
    gap: int
    keeps_stripes: bool  # those of the best three layers: far quicker, but it rules out nothing
    patience: float  # for the first board, as a multiple of the effort before the fourth layer
    seed: int
    effort: float

    def __call__(self) -> Attempted:
        cores: list[Core] = []
        core_effort = 0.0
        for layers in (2, 3):
            three = self._encoding(layers, cores)
            finder = CoreFinder(three.objective, SOLVER)
            model = finder.raise_bound(self.target + 1, CORE_CONFLICTS)
            cores = three.objective.cores
            core_effort += finder.effort
        bound = len(self.shape.edges) if three.objective.impossible else three.objective.bound
        if bound > self.target:
            return Attempted(None, bound, bool(model), bound, core_effort, core_effort)

        four = self._encoding(4, cores)
        descent = Descent(four)
        patience = self.patience * core_effort
        if model and self.keeps_stripes:
            four.keep(three.stripes(model))
            self._descended(descent, patience)
            floor = bound
        else:
            floor = self._descended(descent, patience)
        effort = core_effort + descent.finder.effort
        return Attempted(descent.board, bound, bool(model), floor, core_effort, effort)

    def _encoding(self, layers: int, cores: list[Core]) -> FamilyEncoding:
        encoding = FamilyEncoding(self.shape, self.family, layers, np.random.default_rng(self.seed))
        encoding.objective.replay(cores)
        return encoding

    def _descended(self, descent: Descent, patience: float) -> int:
        """Add cores in four layers while they are cheap. Returns the least not ruled out."""
        objective = descent.finder.objective
        while model := descent.finder.raise_bound(self.target, CORE_CONFLICTS, patience):
            if descent.penalty_of(model) <= objective.bound:
                return objective.bound
        if objective.exceeds(self.target):
            return self.target + 1
        return descent.descend(min(self.target, objective.bound + self.gap), patience)
