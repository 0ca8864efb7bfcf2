"""Proof by unsatisfiable cores of the whole shape. It needs no narrow ordering."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from symfold.boards.search.clauses import decoded, depths, encoded
from symfold.boards.search.goal import Goal, Outcome, Terms

if TYPE_CHECKING:
    from symfold.boards.sat.cores import Objective
    from symfold.boards.sat.encoding import Encoding

_FIRST_CONFLICTS = 500
_FINISH_FACTOR = 20
_MAX_SLACK = 24  # with more, one call is all but sure to fail, and its counter is large
_MAX_EDGES = 20_000
_MAX_EDGES_ASIDE = 1_000
_PATIENCE_ASIDE = 2  # fruitless tasks in a row, where the proof is not the run's purpose
_NEAR = 6


class Cores(NamedTuple):
    """The cores so far, and the digest of the formula that they hold in."""

    found: list[list[int]]
    digest: str


@dataclass(frozen=True, eq=False)
class CoreTask:
    """Add to the cores, then ask outright for a board that beats `score`."""

    goal: Goal
    score: int
    cores: Cores
    conflicts: int

    @property
    def effort(self) -> float:
        return self.conflicts * (1 + len(self.goal.whole.edges) / 200) / 1000

    def __call__(self) -> Outcome:
        from symfold.boards.sat.cores import CoreFinder

        goal = self.goal
        most = (goal.ceiling - self.score) // goal.grain - 1
        problems = [self._encode(layers) for layers in depths(goal)]
        digest = "/".join(objective.digest() for _, objective in problems)
        cores = self.cores if self.cores.digest == digest else Cores([], digest)
        while problems:
            encoding, objective = problems.pop(0)
            objective.replay(cores.found)
            model = CoreFinder(objective).raise_bound(most, self.conflicts)
            cores = Cores([list(core) for core in objective.cores], digest)
            if objective.exceeds(most):
                return Outcome(self.score, notes=cores)
        if not model and most - objective.bound <= _MAX_SLACK:
            return self._finish(encoding, objective, most, cores)
        bound = goal.ceiling - goal.grain * objective.bound
        return Outcome(bound, decoded(goal, encoding, model) if model else None, cores)

    def _encode(self, layers: int | None) -> tuple["Encoding", "Objective"]:
        from symfold.boards.sat.cores import Objective

        encoding = encoded(self.goal, layers)
        costs = [(literal, weight // self.goal.grain) for literal, weight in encoding.costs()]
        return encoding, Objective(encoding.formula, costs)

    def _finish(
        self, encoding: "Encoding", objective: "Objective", most: int, cores: Cores
    ) -> Outcome:
        from symfold.boards.sat.cores import finish

        objective.limit(most)
        answer = finish(encoding.formula, _FINISH_FACTOR * self.conflicts)
        if answer is False:
            return Outcome(self.score, notes=cores)
        board = decoded(self.goal, encoding, answer) if isinstance(answer, list) else None
        return Outcome(self.goal.ceiling - self.goal.grain * objective.bound, board, cores)


@dataclass(frozen=True)
class CoreNotes:
    cores: list[list[int]] = field(default_factory=list)
    digest: str = ""  # of the formula that they hold in
    conflicts: int = _FIRST_CONFLICTS  # for each call of the next task
    fruitless: int = 0  # tasks in a row


class CoreBound:
    """Each task may take three times the conflicts of the last, unless that one found a board."""

    name = "cores"

    def __init__(self, goal: Goal, terms: Terms) -> None:
        self._goal = goal
        self._leading = terms.leading
        self._bound = goal.ceiling
        self.notes = CoreNotes()

    def task(self, score: int, bound: int) -> CoreTask | None:
        if len(self._goal.whole.edges) > (_MAX_EDGES if self._leading else _MAX_EDGES_ASIDE):
            return None
        is_near = bound - score <= _NEAR * self._goal.grain
        if not (self._leading or is_near) and self.notes.fruitless >= _PATIENCE_ASIDE:
            return None
        self._bound = bound
        cores = Cores(self.notes.cores, self.notes.digest)
        return CoreTask(self._goal, score, cores, self.notes.conflicts)

    def absorb(self, task: CoreTask, outcome: Outcome) -> None:
        lowered = outcome.bound is not None and outcome.bound < self._bound
        notes = self.notes
        cores, digest = outcome.notes
        conflicts = notes.conflicts * (1 if outcome.board else 3)
        fruitless = 0 if lowered or outcome.board else notes.fruitless + 1
        self.notes = CoreNotes(cores, digest, conflicts, fruitless)
