"""The searches at work on one goal, and the best that they have found."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from symfold.boards.completion.searches import FitSearch
from symfold.boards.model.board import Board
from symfold.boards.model.check import verified
from symfold.boards.model.patterns import first_board
from symfold.boards.schedule.arm import Arm
from symfold.boards.schedule.ledger import ledger_of, run_checkpoints
from symfold.boards.search.goal import Goal
from symfold.boards.search.params import ScheduleParams
from symfold.boards.search.protocol import Checkpoints, Task
from symfold.boards.store import Store
from symfold.run.progress import Monitor

Lineup = Callable[[Goal, Checkpoints, np.random.Generator], Sequence[Arm]]
_GRACE_SECONDS = 0.3


class Best(NamedTuple):
    """The best board so far with its score, the method that found it, and the time when."""

    board: Board
    score: int
    method: str
    seconds: float


class ShapeRun:
    """Holds a valid board that fits the goal from the start. A board is stored before it is held.

    Most finders know only the shape's own score. They work from the best board by that score, and
    the goal takes of their boards what suits it. Those that miss its marks go to be mended.

    `start` is the user's board, which may miss the marks. `first` is one that fits them, and is
    needed if the goal has marks and the store has no such board.
    """

    def __init__(
        self,
        goal: Goal,
        lineup: Lineup,
        store: Store,
        monitor: Monitor,
        seed: int = 0,
        start: Board | None = None,
        first: Board | None = None,
    ) -> None:
        self.goal = goal
        self.cases: Sequence[ShapeRun] = [self]  # all the runs of its question
        self._store = store
        self._ledger = ledger_of(store, goal)
        self._checkpoints = run_checkpoints(store, goal)
        self._monitor = monitor
        self._clock = monitor.clock
        self._fit = FitSearch(goal)
        rng = np.random.default_rng([seed, self._count_run(), goal.shape.size])
        self.best = self._opening(start, first, rng)
        self.bound = goal.ceiling
        self.catch_up()
        self._lead = self.best.board
        if goal.marks or goal.layers:
            self._take_lead(start, rng)
        self.arms: Sequence[Arm] = ()
        if not (self._clock.expired or monitor.interrupted):
            self.arms = lineup(goal, self._checkpoints, rng)
            if goal.marks:
                self.arms = [Arm(self._fit, knows_goal=True), *self.arms]
        if start:
            for arm in self.arms:
                arm.note_given_board()

    @property
    def is_optimal(self) -> bool:
        """Whether it has no board that beats the best of all the cases."""
        return any(case.best.score >= self.bound for case in self.cases)

    @property
    def effort(self) -> float:
        return sum(arm.spent for arm in self.arms)

    def board_for(self, arm: Arm) -> Board:
        """The best board, as the arm's search judges boards."""
        return self.best.board if arm.knows_goal else self._lead

    def price_factor(self, crowd: int, params: ScheduleParams) -> float:
        """Turns an arm's seconds per unit of score into seconds per point, given `crowd` tasks."""
        units_per_point: float = max(1, len(self.goal.whole.edges)) ** params.worth_power
        return units_per_point * (1 + params.crowding * crowd)

    def catch_up(self) -> None:
        """Take from the store what is better there: another command may be at work on it."""
        if entry := self._ledger.best(above=self.best.score):
            self.best = self._held(entry.board, entry.method)
            self._lead = entry.board
        self.bound = self._ledger.bound

    def absorb(self, arm: Arm, task: Task, outcome: Any) -> None:
        """Store a task's findings and its search's checkpoint together, or neither."""
        best = self.best
        bound = self.bound
        with self._store.transaction():
            findings = arm.search.absorb(task, outcome)
            for board in findings.boards:
                best = self._better(best, board, arm.search.name)
            is_about_goal = arm.knows_goal or self.goal == Goal(self.goal.shape)
            if is_about_goal and findings.bound is not None and findings.bound < bound:
                bound = findings.bound
                self._ledger.prove(bound)
            if bound < best.score:
                raise AssertionError(f"a board beats the proved bound on {self.goal.whole}")
        lead = max([self._lead, *findings.boards], key=lambda board: board.score)
        has_improved = best is not self.best or (lead is not self._lead and not arm.knows_goal)
        arm.note_end(task, findings.effort, has_improved=has_improved)
        self.best = best
        self.bound = bound
        self._lead = lead

    def _better(self, best: Best, board: Board, method: str) -> Best:
        """Store the board, and return the better of the two for the goal."""
        self._ledger.add(verified(board), method, self._clock.elapsed)
        if not self.goal.admits(board):
            self._fit.offer(board)
            return best
        return self._held(board, method) if self.goal.score(board) > best.score else best

    def _held(self, board: Board, method: str) -> Best:
        return Best(board, self.goal.score(board), method, self._clock.elapsed)

    def _count_run(self) -> int:
        """The number of earlier runs. It goes into the seed, so a resumed run makes new choices."""
        with self._store.transaction():
            runs = self._checkpoints.recall("runs") or 0
            if type(runs) is not int or runs < 0:
                raise self._checkpoints.damaged("the number of runs cannot be read")
            self._checkpoints.remember("runs", runs + 1)
        return runs

    def _opening(self, start: Board | None, first: Board | None, rng: np.random.Generator) -> Best:
        if start and self.goal.admits(start):
            board, method = start, "given"
        elif held := self._ledger.best():
            return self._held(held.board, held.method)
        else:
            board, method = (first, FitSearch.name) if first else (self._pattern(rng), "pattern")
        self._ledger.add(verified(board), method, self._clock.elapsed)
        return self._held(board, method)

    def _take_lead(self, start: Board | None, rng: np.random.Generator) -> None:
        """Give the finders the best board that is known with no marks, and show it to the goal."""
        known = [(self._lead, self.best.method), (self._pattern(rng), "pattern")]
        if start:
            known.append((start, "given"))
        if not self.goal.fold and (stored := self._store.for_shape(self.goal.shape).best()):
            known.append((stored.board, stored.method))
        self._lead, method = max(known, key=lambda pair: pair[0].score)
        self.best = self._better(self.best, self._lead, method)

    def _pattern(self, rng: np.random.Generator) -> Board:
        """Once many large shapes have used up the time, the rest get the board that costs none."""
        shape = self.goal.shape
        if self._clock.overdue > _GRACE_SECONDS or self._monitor.interrupted:
            return Board(shape, np.ones(shape.size, dtype=int))
        return first_board(shape, rng)
