"""The search for ever smaller dominating sets. It proves nothing."""

from dataclasses import dataclass

import numpy as np

from symfold.boards.domination.problem import ones, problem_of
from symfold.boards.model.board import Board
from symfold.boards.search.goal import Goal
from symfold.boards.search.protocol import Findings

_FIRST_STEPS = 100_000
_MAX_STEPS = 3_000_000
_GROWTH = 1.5  # the needs' weights start afresh with each task, and take long to pay
_STEPS_PER_SECOND = 200_000


@dataclass(frozen=True, eq=False)
class ShrinkTask:
    """Local search on the parts that are not settled."""

    goal: Goal
    incumbent: Board
    steps: int
    seed: int

    @property
    def effort(self) -> float:
        return self.steps / _STEPS_PER_SECOND

    def __call__(self) -> Board:
        problem = problem_of(self.goal)
        needs = {need: options for part in problem.parts for need, options in part.items()}
        if not needs:
            return problem.board(())
        from symfold.boards.domination.weighting import smaller_cover

        return problem.board(smaller_cover(needs, ones(self.incumbent), self.steps, self.seed))


class ShrinkSearch:
    """For a goal that `is_domination`."""

    name = "shrink"

    def __init__(self, goal: Goal, rng: np.random.Generator) -> None:
        self._goal = goal
        self._rng = rng
        self._steps = _FIRST_STEPS

    def next_task(self, best: Board) -> ShrinkTask:
        task = ShrinkTask(self._goal, best, self._steps, int(self._rng.integers(1 << 31)))
        self._steps = min(round(_GROWTH * self._steps), _MAX_STEPS)
        return task

    def absorb(self, task: ShrinkTask, result: Board | None) -> Findings:
        is_better = result and self._goal.score(result) > self._goal.score(task.incumbent)
        return Findings([result] if result and is_better else [])

    def is_stale(self, task: ShrinkTask, best: Board) -> bool:
        return False
