"""The best completion of a partial board of any shape, by SAT.

Three kinds of task share the workers. `Bound` takes cores, through the cheap lower layers first.
`Finish` asks Kissat for a score near the bound. `Refill` re-solves windows of the best completion,
which keeps a board that is too large to prove improving.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from symfold.boards.model.board import Board
from symfold.boards.model.marks import Marks
from symfold.boards.model.shape import Shape
from symfold.boards.sat.cores import Core, CoreFinder, Model, Objective, finish
from symfold.boards.sat.encoding import Encoding
from symfold.boards.search.protocol import Findings

FIRST_CONFLICTS = 2_000
MAX_CORES_PER_TASK = 50
MAX_SLACK = 16  # the counter behind a wider limit is too large to be of use
LOW_CAP = 0.75  # as a share of the number of neighbours
BULK_CELLS = 150
WINDOWS_PER_TASK = 8
WINDOW_CELLS = (12, 48)


@lru_cache(maxsize=8)
def _as_encoded(shape: Shape) -> Shape:
    """The shape, with the raw score spelt as weights if a low cap wastes most edges anyway."""
    if shape.weights is None and shape.top_value <= LOW_CAP * np.percentile(shape.degrees, 90):
        return shape.with_rules(weights=range(shape.top_value))
    return shape


class Problem:
    """Marks as a formula, in which the score is `ceiling` less `unit` times the least cost.

    Only the open cells and their neighbours are encoded. With fewer than all the layers, the
    formula is a relaxation, and its cores hold for the whole.
    """

    def __init__(self, marks: Marks, layers: int | None = None, cores: Sequence[Core] = ()) -> None:
        shape = _as_encoded(marks.shape)
        choices = marks.choices
        opened = [cell for cell, values in enumerate(choices) if len(values) > 1]
        near = {other for cell in opened for other in shape.neighbours[cell]}
        self._marks = marks
        self._ruled = near.union(opened) - marks.outside
        self.encoding = Encoding(shape, layers=layers, allowed=choices, ruled=sorted(self._ruled))
        if shape.weights is None:
            costs = self._edge_costs()
            self.ceiling = len(costs)
        else:
            costs = self.encoding.costs()
            tops = (min(len(shape.neighbours[cell]) + 1, shape.top_value) for cell in self._ruled)
            self.ceiling = sum(max(shape.weights[:top]) for top in tops)
        settled = (cell for cell in marks.inside.tolist() if cell not in self._ruled)
        self.ceiling += sum(marks.worth(choices[cell][0]) for cell in settled)
        self.unit = math.gcd(*(weight for _, weight in costs)) or 1
        scaled = [(literal, weight // self.unit) for literal, weight in costs]
        self.objective = Objective(self.encoding.formula, scaled)
        self.objective.replay(cores)

    def _edge_costs(self) -> list[tuple[int, int]]:
        """The ruled cells score one for each edge at them that is not lost.

        Besides the penalties, an edge is lost if it leads up to a cell that is not ruled.
        """
        encoding = self.encoding
        costs = []
        for cell in sorted(self._ruled):
            for other in self._marks.shape.neighbours[cell]:
                if other in self._ruled and other < cell:
                    continue
                lost = encoding.penalty(cell, other)
                costs.append((lost, 1))
                for value in range(1, encoding.layers + 1) if other not in self._ruled else ():
                    lower = (encoding.holds(other, k) for k in range(1, value))
                    encoding.formula.add(lost, -encoding.holds(cell, value), *lower)
        return costs

    @property
    def bound(self) -> int:
        if self.objective.impossible:
            return self._marks.floor - 1
        return self.ceiling - self.unit * self.objective.bound

    def cost_of(self, score: int) -> int:
        """The highest cost at which a completion still has this score."""
        return (self.ceiling - score) // self.unit

    def decode(self, model: Model) -> Board:
        values = [choices[0] for choices in self._marks.choices]
        for cell, value in self.encoding.values(model).items():
            values[cell] = value
        return Board(self._marks.shape, values)


class Bounded(NamedTuple):
    findings: Findings
    cores: list[Core]
    cut_short: bool  # the task reached its number of cores, and these layers have more to give


@dataclass(frozen=True)
class Bound:
    marks: Marks
    layers: int
    cores: Sequence[Core]
    conflicts: int
    wanted: int  # a bound below this score ends the search

    def __call__(self) -> Bounded:
        problem = Problem(self.marks, self.layers, self.cores)
        objective = problem.objective
        finder = CoreFinder(problem.objective)
        weights = self.marks.shape.weights or (0, 1)
        step = MAX_CORES_PER_TASK * max(1, (max(weights) - min(weights)) // problem.unit)
        pause = objective.bound + step
        model = finder.raise_bound(min(problem.cost_of(self.wanted), pause), self.conflicts)
        whole = self.layers == self.marks.shape.top_value
        boards = [problem.decode(model)] if model and whole else []
        return Bounded(Findings(boards, problem.bound), objective.cores, objective.bound > pause)


@dataclass(frozen=True)
class Finish:
    marks: Marks
    cores: Sequence[Core]
    conflicts: int
    wanted: int | None  # None for any completion

    def __call__(self) -> Findings:
        problem = Problem(self.marks, cores=self.cores)
        refuted = self.marks.floor - 1
        if self.wanted is not None:
            cost = min(problem.cost_of(self.wanted), problem.objective.bound + MAX_SLACK)
            problem.objective.limit(cost)
            refuted = problem.ceiling - problem.unit * (cost + 1)
        answer = finish(problem.encoding.formula, self.conflicts)
        if isinstance(answer, list):
            return Findings([problem.decode(answer)])
        return Findings(bound=None if answer is None else refuted)


@dataclass(frozen=True)
class Refill:
    marks: Marks
    board: Board
    seed: int

    def __call__(self) -> Findings:
        rng = np.random.default_rng(self.seed)
        board = self.board
        for _ in range(WINDOWS_PER_TASK):
            problem = Problem(self._window(board, rng))
            enough = problem.cost_of(self.marks.score(board))
            if model := CoreFinder(problem.objective).raise_bound(enough, FIRST_CONFLICTS):
                board = problem.decode(model)
        return Findings([board])

    def _window(self, board: Board, rng: np.random.Generator) -> Marks:
        """The marks with every cell fixed to the board's value, but for some round an open one."""
        marks = self.marks
        size = rng.integers(*WINDOW_CELLS)
        opened = [cell for cell, values in enumerate(marks.choices) if len(values) > 1]
        window = [int(rng.choice(opened))]
        for cell in window:
            fresh = [other for other in marks.shape.neighbours[cell] if other not in window]
            window += rng.permutation(fresh)[: size - len(window)].tolist()
        fixed = [frozenset([value]) for value in range(marks.shape.top_value + 1)]
        allowed: list[frozenset[int] | None] = [fixed[value] for value in board.values.tolist()]
        for cell in window:
            allowed[cell] = marks.allowed[cell]
        return Marks(marks.shape, tuple(allowed), marks.outside)


class SatCompletion:
    """Hands out whichever kind of task has had the fewest conflicts so far."""

    def __init__(self, marks: Marks, rng: np.random.Generator) -> None:
        self._marks = marks
        self._rng = rng
        top = marks.shape.top_value
        self._stages = sorted({min(layers, top) for layers in (1, 2, 3, top)})
        if _as_encoded(marks.shape).weights:  # weighted costs need every layer
            self._stages = [top]
        self._stage = 0
        self._rounds = 0
        self._cores: list[Core] = []  # of the round under way
        self._best_cores: list[Core] = []
        self._bound = marks.ceiling
        self._cores_bound = math.inf
        self._finish_conflicts = 4 * FIRST_CONFLICTS
        # A conflict takes longer in a larger formula, and a large board needs its windows sooner.
        self._bulk = 1 + sum(len(values) > 1 for values in marks.choices) // BULK_CELLS
        head_start = len(self._stages) * FIRST_CONFLICTS * (2 - self._bulk)
        self._spent: Counter[type] = Counter({Refill: head_start})
        self._running: set[type] = set()

    def next_task(self, best: Board | None) -> Bound | Finish | Refill | None:
        kinds: list[type] = [Finish, Bound] if best is None else [Bound, Refill]
        if best is not None and self._rounds:
            kinds.append(Finish)
        kinds = [kind for kind in kinds if kind is Refill or kind not in self._running]
        if not kinds:
            return None
        kind = min(kinds, key=self._spent.__getitem__)
        self._running.add(kind)
        wanted = self._marks.floor if best is None else self._marks.score(best) + 1
        if kind is Refill and best is not None:
            self._spent[kind] += WINDOWS_PER_TASK * FIRST_CONFLICTS
            return Refill(self._marks, best, int(self._rng.integers(1 << 32)))
        if kind is Bound:
            conflicts = FIRST_CONFLICTS << min(2 * self._rounds, 16)
            self._spent[kind] += 2 * conflicts * self._bulk
            return Bound(self._marks, self._stages[self._stage], self._cores, conflicts, wanted)
        self._spent[kind] += self._finish_conflicts * self._bulk
        aim = None if best is None else max(wanted, self._bound - 1)
        return Finish(self._marks, self._best_cores, self._finish_conflicts, aim)

    def absorb(self, task: Any, result: Any) -> Findings:
        self._running.discard(type(task))
        findings: Findings = self._take_cores(result) if isinstance(task, Bound) else result
        if findings.bound is not None:
            self._bound = min(self._bound, findings.bound)
        elif isinstance(task, Finish) and not findings.boards:
            self._finish_conflicts = min(2 * self._finish_conflicts, 1 << 30)
        return findings

    def _take_cores(self, result: Bounded) -> Findings:
        self._cores = result.cores
        if result.findings.bound is not None and result.findings.bound <= self._cores_bound:
            self._cores_bound = result.findings.bound
            self._best_cores = result.cores
        self._stage += not result.cut_short
        if self._stage == len(self._stages):  # start again, with more patience in each layer
            self._stage, self._rounds, self._cores = 0, self._rounds + 1, []
        return result.findings
