"""Bounds for large shapes: what patches must cost, each on its own, adds up.

A patch is charged only for its own edges, or under weights for its own cells, and the cells around
it may hold anything. So no cost is counted twice, and every board is among those allowed.
"""

from collections import deque
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from symfold.boards.model.lattice import STEPS
from symfold.boards.model.shape import Shape
from symfold.boards.search.clauses import depths
from symfold.boards.search.goal import Goal, Outcome, Terms

_LEAST_CELLS = 250
_FIRST_SIDE = 12
_RIM_RINGS = 5
_BATCH_CELLS = 1000
_FIRST_CONFLICTS = 300
_ROUNDS = 6
_ROUNDS_ASIDE = 3


@lru_cache(maxsize=4)
def batches(shape: Shape, round_number: int) -> list[list[list[int]]]:
    """Disjoint patches, in groups that make one task each. Later rounds have larger ones."""
    side = _FIRST_SIDE * (round_number + 1)
    patches = _balls(shape, side * side // 2) if shape.kind == "graph" else _blocks(shape, side)
    groups: list[list[list[int]]] = [[]]
    for patch in patches:
        if sum(map(len, groups[-1])) >= _BATCH_CELLS:
            groups.append([])
        groups[-1].append(patch)
    return groups


def _blocks(shape: Shape, side: int) -> list[list[int]]:
    """Squares of a grid. With no cap, an ideal pattern fills the inside, so the rim is enough."""
    cells = np.arange(shape.size)
    if shape.weights is None and shape.top_value > len(STEPS[shape.kind]) and not shape.wrap:
        cells = cells[shape.rings <= _RIM_RINGS]
    else:
        side //= 2
    spans = shape.places.max(axis=0) + 1
    blocks = shape.places[cells] * np.maximum(1, np.round(spans / side)).astype(int) // spans
    patches: dict[tuple[int, ...], list[int]] = {}
    for cell, block in zip(cells.tolist(), blocks.tolist(), strict=True):
        patches.setdefault(tuple(block), []).append(cell)
    return list(patches.values())


def _balls(shape: Shape, size: int) -> list[list[int]]:
    """Breadth-first balls, begun at the cells of least degree, where the rule binds most."""
    taken: set[int] = set()
    patches = []
    for seed in np.argsort(shape.degrees, kind="stable").tolist():
        patch: list[int] = []
        waiting = deque([seed])
        while waiting and len(patch) < size:
            if (cell := waiting.popleft()) not in taken:
                taken.add(cell)
                patch.append(cell)
                waiting.extend(shape.neighbours[cell])
        if patch:
            patches.append(patch)
    return patches


@dataclass(frozen=True, eq=False)
class PatchTask:
    """Bound one batch of patches. `cost` is what the round's earlier batches must cost."""

    goal: Goal
    round_number: int
    batch: int
    cost: int

    @property
    def effort(self) -> float:
        return 0.5 * 2.0**self.round_number

    def __call__(self) -> Outcome:
        groups = batches(self.goal.shape, self.round_number)
        rings = self.goal.shape.rings.tolist()
        cost = self.cost + sum(self._least_cost(patch, rings) for patch in groups[self.batch])
        return Outcome(self.goal.ceiling - cost, notes=(cost, self.batch + 1 == len(groups)))

    def _least_cost(self, patch: list[int], rings: list[int]) -> int:
        from symfold.boards.sat.cores import CoreFinder, Objective
        from symfold.boards.sat.encoding import Encoding
        from symfold.boards.sat.formula import Formula

        shape = self.goal.shape
        edges = [(a, b) for a in patch for b in shape.neighbours[a] if a < b]
        ruled = patch if shape.weights else sorted({cell for edge in edges for cell in edge})
        objective = Objective(Formula())
        for layers in depths(self.goal)[:3]:
            encoding = Encoding(shape, layers=layers, ruled=ruled, rings=rings)
            costs = (
                encoding.costs() if shape.weights else [(encoding.penalty(*e), 1) for e in edges]
            )
            cores = objective.cores
            objective = Objective(encoding.formula, costs)
            objective.replay(cores)
            CoreFinder(objective).raise_bound(np.inf, _FIRST_CONFLICTS << self.round_number)
        return objective.bound


@dataclass(frozen=True)
class PatchNotes:
    round: int = 0
    batch: int = 0
    cost: int = 0  # of the round's batches so far
    best: int = 0  # the cost of the last round
    gains: bool = True  # whether that beat all before it


class PatchBound:
    """Rounds of ever larger patches, until one gains nothing."""

    name = "patches"

    def __init__(self, goal: Goal, terms: Terms) -> None:
        self._goal = goal
        self._rounds = _ROUNDS if terms.leading else _ROUNDS_ASIDE
        self.notes = PatchNotes()
        self._to_beat = goal.ceiling - goal.first_bound()

    def task(self, score: int, bound: int) -> PatchTask | None:
        notes = self.notes
        if self._goal.shape.size < _LEAST_CELLS or notes.round >= self._rounds:
            return None
        if not notes.gains:
            return None
        return PatchTask(self._goal, notes.round, notes.batch, notes.cost)

    def absorb(self, task: PatchTask, outcome: Outcome) -> None:
        notes = self.notes
        cost, ends_round = outcome.notes
        if ends_round or not cost:  # the first batch is where the rule binds most
            gains = cost > max(notes.best, self._to_beat)
            self.notes = PatchNotes(round=notes.round + 1, best=cost, gains=gains)
        else:
            self.notes = replace(notes, batch=notes.batch + 1, cost=cost)
