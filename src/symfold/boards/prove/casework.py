"""What the two diagram provers share: handing out cases, and keeping what they have shown."""

import hashlib
from collections.abc import Sequence
from dataclasses import astuple, replace
from functools import cache

import numpy as np

from symfold.boards.model.lattice import Ints
from symfold.boards.prove.cases import Case, Cases, parts_of
from symfold.boards.search.goal import Goal, Terms
from symfold.boards.search.protocol import WORK_VERSION
from symfold.run.sources import source_files

_MORE_MEMORY = 1.5  # so many times what proved too little is worth another try


class Casework:
    """The open cases of one target, each given to one task at a time.

    `roots` are the cases that a target starts from, before any is split.
    """

    def __init__(self, goal: Goal, terms: Terms, roots: Sequence[Case] = ((),)) -> None:
        self._goal = goal
        self._terms = terms
        self._roots = roots
        self.cases = Cases()
        self.running: set[Case] = set()
        self.is_stuck = False  # whether a case is too large, and cannot be split

    @property
    def is_sound(self) -> bool:
        cases = self.cases
        return not (cases.open or cases.refuted) or cases.cover(self._goal.shape, self._roots)

    @property
    def bound(self) -> int | None:
        """What is proved, once every case is refuted."""
        if self.cases.open or not self.cases.refuted:
            return None
        if not self.is_sound:
            raise AssertionError("the cases of a proof do not cover every board")
        return self.cases.target - 1

    def is_under_way(self, bound: int) -> bool:
        return bool(self.cases.open) and self.cases.target <= bound

    def use_more_memory(self) -> None:
        """Undo the splits of an earlier run that had far less memory, where that saves work."""
        if not self.running and self._terms.all_memory > _MORE_MEMORY * self.cases.memory > 0:
            self.cases = self.cases.rejoined(self._roots)

    def begin(self, target: int) -> None:
        self.cases = self.cases.begun(target, self._roots)

    def next_case(self, score: int) -> Case | None:
        """A case with no board at one target has none at a higher, so the target may rise."""
        self.cases = replace(self.cases, target=max(self.cases.target, score + self._goal.grain))
        case = next((case for case in self.cases.open if case not in self.running), None)
        if case is None or self.is_stuck:
            return None
        self.running.add(case)
        return case

    def split(self, case: Case, candidates: Sequence[int], *, lacked_memory: bool) -> None:
        if parts := parts_of(case, self._goal.shape, candidates):
            self.cases = self.cases.with_parts(case, parts)
        else:
            self.is_stuck = True
        if lacked_memory:
            self.cases = replace(self.cases, memory=int(self._terms.all_memory))

    def describe(self) -> str:
        cases = self.cases
        text = f"refuting {self._goal.claim(cases.target)}"
        count = len(cases.refuted) + len(cases.open)
        if count == 1:
            return text
        share = cases.share_refuted(self._goal.shape, self._roots)
        return f"{text}, {len(cases.refuted)} of {count} cases ({int(100 * share)}%)"


def digest_of(goal: Goal, engine: str, *walk: Ints) -> str:
    """Names all that a refutation rests on: the walk, the prices, the marks and the code.

    `engine` is the module that does the work. It must have been imported.
    """
    *numbers, regrets = astuple(goal.prices())
    marks = [goal.marks.table] if goal.marks else []
    digest = hashlib.sha256(repr((WORK_VERSION, numbers, _code_digest(engine))).encode())
    for array in (goal.shape.edges, regrets, *marks, *walk):
        digest.update(repr(array.shape).encode() + np.asarray(array, "<i8").tobytes())
    return digest.hexdigest()[:32]


@cache
def _code_digest(engine: str) -> str:
    texts = (path.read_text(encoding="utf-8") for path in source_files(engine).values())
    return hashlib.sha256("".join(texts).encode()).hexdigest()
