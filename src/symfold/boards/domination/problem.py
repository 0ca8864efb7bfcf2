"""A goal of the values 1 and 2 as a covering problem, less all of it that is quickly settled."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from symfold.boards.diagrams.prices import worths
from symfold.boards.domination.covering import Costs, Needs, components, cover_by_cores, reduced
from symfold.boards.model.board import Board
from symfold.boards.search.goal import Goal

_MAX_EDGES = 200_000
_SMALL_PART = 3_000  # needs; cores seldom settle a larger one
_EFFORT_PER_NEED = 0.0005


def is_domination(goal: Goal) -> bool:
    """Whether the best board is one with the fewest 1s."""
    worth = worths(goal.shape)
    is_about_ones = goal.layers is None and len(worth) == 2 and worth[1] > worth[0]
    return is_about_ones and len(goal.shape.edges) <= _MAX_EDGES


@dataclass(frozen=True)
class Problem:
    """The `settled` cells and a least cover of each of the `parts` make a least dominating set."""

    goal: Goal
    costs: Costs
    settled: set[int]
    parts: list[Needs]

    def board(self, chosen: Collection[int]) -> Board:
        values = np.full(self.goal.shape.size, 2)
        values[[*self.settled, *chosen]] = 1
        return Board(self.goal.shape, values)

    def score(self, cost: int) -> int:
        """That of a board whose covers of the parts cost so much."""
        low, high = worths(self.goal.shape)
        ones = cost + sum(self.costs[cell] for cell in self.settled)
        return high * self.goal.whole.size - (high - low) * ones


@lru_cache(maxsize=2)
def problem_of(goal: Goal) -> Problem:
    """A worker makes it once for all its tasks. Some board must fit the goal's marks."""
    shape = goal.shape
    costs = goal.fold.copies.tolist() if goal.fold else [1] * shape.size
    may_hold = goal.marks.table if goal.marks else np.ones((shape.size, 2), dtype=bool)
    barred, settled = (set(np.flatnonzero(~column).tolist()) for column in may_hold.T)
    options = ({cell, *others} - barred for cell, others in enumerate(shape.neighbours))
    needs = {cell: cells for cell, cells in enumerate(options) if cells.isdisjoint(settled)}
    forced, needs = reduced(needs, costs)
    settled |= forced
    parts = []
    for part in components(needs):
        is_small = len(part) <= _SMALL_PART
        if is_small and (cover := cover_by_cores(part, costs, _EFFORT_PER_NEED * len(part))):
            settled |= cover
        else:
            parts.append(part)
    return Problem(goal, costs, settled, parts)


def ones(board: Board) -> set[int]:
    return set(np.flatnonzero(board.values == 1).tolist())
