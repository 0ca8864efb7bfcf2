"""Boards of the values 1 and 2 by integer programming: the 1s are a dominating set."""

from dataclasses import dataclass

from symfold.boards.domination.covering import least_cover, rounded_cover
from symfold.boards.domination.problem import is_domination, ones, problem_of
from symfold.boards.model.board import Board
from symfold.boards.search.goal import Goal, Outcome, Terms

_FIRST_NODES = 1000
_MAX_ROUNDS_ASIDE = 2  # where the proof is not the run's purpose
_CELLS_PER_SECOND = 5_000


@dataclass(frozen=True, eq=False)
class CoverTask:
    """Solve each open part by branch and bound, or with no nodes just its linear relaxation."""

    goal: Goal
    incumbent: Board
    most_nodes: int

    @property
    def effort(self) -> float:
        return self.goal.shape.size * (1 + self.most_nodes / 100) / _CELLS_PER_SECOND

    def __call__(self) -> Outcome:
        problem = problem_of(self.goal)
        known = ones(self.incumbent)
        chosen: set[int] = set()
        least = 0
        for part in problem.parts:
            if self.most_nodes:
                cover = least_cover(part, problem.costs, known, self.most_nodes)
            else:
                cover = rounded_cover(part, problem.costs)
            chosen |= cover.chosen
            least += cover.lower_bound
        board = problem.board(chosen)
        is_better = self.goal.score(board) > self.goal.score(self.incumbent)
        return Outcome(problem.score(least), board if is_better else None)


@dataclass(frozen=True)
class CoverNotes:
    round: int = 0  # the number of tasks that are done


class CoverBound:
    """Begins with the relaxation, to have a bound soon, and then allows ever more nodes."""

    name = "cover"

    def __init__(self, goal: Goal, terms: Terms) -> None:
        self._goal = goal
        self._terms = terms
        self.incumbent: Board | None = None  # the search keeps this up to date
        self.notes = CoverNotes()

    def task(self, score: int, bound: int) -> CoverTask | None:
        done = self.notes.round
        if not is_domination(self._goal) or self.incumbent is None:
            return None
        if done >= _MAX_ROUNDS_ASIDE and not self._terms.leading:
            return None
        most_nodes = _FIRST_NODES * 5 ** min(done - 1, 9) if done > 0 else 0
        return CoverTask(self._goal, self.incumbent, most_nodes)

    def absorb(self, task: CoverTask, outcome: Outcome) -> None:
        self.notes = CoverNotes(self.notes.round + 1)
