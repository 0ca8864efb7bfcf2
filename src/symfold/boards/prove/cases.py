"""The cases of a refutation that is too large for one diagram.

Every cell of a valid board holds 1 or has a neighbour that does. So the boards fall into cases by
which of those cells is the first to hold 1. Once no case has a board that reaches the target, no
board has.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import prod

import numpy as np

from symfold.boards.diagrams.prices import Bools
from symfold.boards.model.shape import Shape

# Pairs (cell, k). The cell's first 1, among itself and then its neighbours, is the k-th from 0.
Case = tuple[tuple[int, int], ...]

ROTATION = -1  # in place of a cell, in a case's first pair: the k-th rotation of the marks

_WORK_OF_A_PART = Fraction(1, 3)  # of its whole case: the parts share their first levels


@dataclass(frozen=True)
class Cases:
    """The cases of one target, which is a score to refute."""

    target: int = 0
    open: tuple[Case, ...] = ()
    refuted: tuple[Case, ...] = ()
    digest: str = ""  # of all that the refutations depend on
    memory: int = 0  # what proved too little for a case, if any did

    @property
    def is_split(self) -> bool:
        return any(map(_splits, self.open + self.refuted))

    def begun(self, target: int, roots: Sequence[Case]) -> "Cases":
        """A lower target is harder, so it starts from the cases that the last one needed."""
        return replace(self, target=target, open=self.refuted + self.open or (*roots,), refuted=())

    def checked(self, digest: str) -> "Cases":
        """What was refuted under another walk or other prices counts for nothing."""
        if digest == self.digest:
            return self
        return replace(self, open=self.refuted + self.open, refuted=(), digest=digest)

    def with_refuted(self, case: Case, bound: int) -> "Cases":
        """If the case had a board, that was its best, so the target moves above it."""
        others = tuple(other for other in self.open if other != case)
        target = max(self.target, bound + 1)
        return replace(self, target=target, open=others, refuted=(*self.refuted, case))

    def with_parts(self, case: Case, parts: Sequence[Case]) -> "Cases":
        others = tuple(other for other in self.open if other != case)
        return replace(self, open=(*others, *parts))

    def rejoined(self, roots: Sequence[Case]) -> "Cases":
        """For a run with more memory: unsplit, unless the open parts are less work than that."""
        if sum(_WORK_OF_A_PART ** _splits(case) for case in self.open) < len(roots) and self.open:
            return self
        return replace(self, open=(*roots,) if self.open else (), refuted=(), memory=0)

    def cover(self, shape: Shape, roots: Sequence[Case]) -> bool:
        """Whether every board of each root is in one of the cases."""
        cases = self.open + self.refuted
        return all(_cover(shape, _after(root, cases)) for root in roots)

    def share_refuted(self, shape: Shape, roots: Sequence[Case]) -> float:
        choices = (
            [len(shape.neighbours[cell]) + 1 for cell, _ in case if cell != ROTATION]
            for case in self.refuted
        )
        return sum(1 / prod(counts) for counts in choices) / len(roots)


def parts_of(case: Case, shape: Shape, candidates: Sequence[int]) -> list[Case]:
    """The case split at the first of these cells that it leaves free. Empty if there is none."""
    ones = [(cell, *shape.neighbours[cell])[first] for cell, first in case if cell != ROTATION]
    taken = {cell for one in ones for cell in (one, *shape.neighbours[one])}
    for cell in candidates:
        if cell not in taken:
            return [(*case, (cell, first)) for first in range(len(shape.neighbours[cell]) + 1)]
    return []


def allowed_in(case: Case, shape: Shape, marks: Bools | None) -> Bools:
    """By cell and value, what a board of the case may hold, given the table of the marks."""
    allowed = np.ones((shape.size, shape.top_value), bool) if marks is None else marks.copy()
    for cell, first in case:
        if cell != ROTATION:
            around = [cell, *shape.neighbours[cell]]
            allowed[around[:first], 0] = False
            allowed[around[first], 1:] = False
    return allowed


def case_to_list(case: Case) -> list[dict[str, int]]:
    return [
        {"rotation": number} if cell == ROTATION else {"cell": cell, "first_1": number}
        for cell, number in case
    ]


def _splits(case: Case) -> int:
    return sum(cell != ROTATION for cell, _ in case)


def _after(start: Case, cases: Sequence[Case]) -> list[Case]:
    """The rest of each case that begins so."""
    return [case[len(start) :] for case in cases if case[: len(start)] == start]


def _cover(shape: Shape, cases: Sequence[Case]) -> bool:
    if () in cases or not cases:
        return bool(cases)
    cell = cases[0][0][0]
    if cell not in range(shape.size):
        return False
    choices = range(len(shape.neighbours[cell]) + 1)
    fits = all(case[0][0] == cell and case[0][1] in choices for case in cases)
    return fits and all(_cover(shape, _after(((cell, first),), cases)) for first in choices)
