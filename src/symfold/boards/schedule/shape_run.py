"""The searches at work on one shape, and the best that they have found."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from symfold.boards.model.board import Board
from symfold.boards.model.check import verified
from symfold.boards.model.patterns import first_board
from symfold.boards.model.shape import Shape
from symfold.boards.schedule.arm import Arm
from symfold.boards.search.params import ScheduleParams
from symfold.boards.search.protocol import Checkpoints, Task
from symfold.boards.store import Store
from symfold.run.progress import Monitor

Lineup = Callable[[Shape, Checkpoints, np.random.Generator], Sequence[Arm]]
_GRACE_SECONDS = 0.3


class Best(NamedTuple):
    """The best board so far, with the method that found it and the time when."""

    board: Board
    method: str
    seconds: float


class ShapeRun:
    """Holds a valid board from the start. A board is stored before it is held."""

    def __init__(
        self,
        shape: Shape,
        lineup: Lineup,
        store: Store,
        monitor: Monitor,
        seed: int = 0,
        start: Board | None = None,
    ) -> None:
        self._store = store
        self._shape_store = store.for_shape(shape)
        self._monitor = monitor
        self._clock = monitor.clock
        rng = np.random.default_rng([seed, self._count_run(), shape.size])
        self.best = self._opening(shape, start, rng)
        self.bound = shape.ceiling
        self.catch_up()
        self.arms: Sequence[Arm] = ()
        if not (self._clock.expired or monitor.interrupted):
            self.arms = lineup(shape, self._shape_store, rng)
        if start:
            for arm in self.arms:
                arm.note_given_board()

    @property
    def is_optimal(self) -> bool:
        return self.best.board.score >= self.bound

    @property
    def effort(self) -> float:
        return sum(arm.spent for arm in self.arms)

    def price_factor(self, crowd: int, params: ScheduleParams) -> float:
        """Turns an arm's seconds per unit of score into seconds per point, given `crowd` tasks."""
        shape = self.best.board.shape
        units_per_point: float = max(1, len(shape.edges)) ** params.worth_power
        return units_per_point * (1 + params.crowding * crowd)

    def catch_up(self) -> None:
        """Take from the store what is better there: another command may be at work on it."""
        if entry := self._shape_store.best(above=self.best.board.score):
            self.best = Best(entry.board, entry.method, self._clock.elapsed)
        self.bound = self._shape_store.bound

    def absorb(self, arm: Arm, task: Task, outcome: Any) -> None:
        """Store a task's findings and its search's checkpoint together, or neither."""
        best = self.best
        bound = self.bound
        now = self._clock.elapsed
        with self._store.transaction():
            findings = arm.search.absorb(task, outcome)
            for board in findings.boards:
                self._shape_store.add(verified(board), arm.search.name, now)
                if board.score > best.board.score:
                    best = Best(board, arm.search.name, now)
            if findings.bound is not None and findings.bound < bound:
                bound = findings.bound
                self._shape_store.prove(bound)
            if bound < best.board.score:
                raise AssertionError(f"a board beats the proved bound on {best.board.shape}")
        arm.note_end(task, findings.effort, has_improved=best is not self.best)
        self.best = best
        self.bound = bound

    def _count_run(self) -> int:
        """The number of earlier runs. It goes into the seed, so a resumed run makes new choices."""
        with self._store.transaction():
            runs = self._shape_store.recall("runs") or 0
            if type(runs) is not int or runs < 0:
                raise self._shape_store.damaged("the number of runs cannot be read")
            self._shape_store.remember("runs", runs + 1)
        return runs

    def _opening(self, shape: Shape, start: Board | None, rng: np.random.Generator) -> Best:
        held = self._shape_store.best()
        if held and not start:
            return Best(held.board, held.method, self._clock.elapsed)
        method = "given" if start else "pattern"
        board = verified(start or self._first_board(shape, rng))
        self._shape_store.add(board, method, self._clock.elapsed)
        return Best(board, method, self._clock.elapsed)

    def _first_board(self, shape: Shape, rng: np.random.Generator) -> Board:
        """Once many large shapes have used up the time, the rest get the board that costs none."""
        if self._clock.overdue > _GRACE_SECONDS or self._monitor.interrupted:
            return Board(shape, np.ones(shape.size, dtype=int))
        return first_board(shape, rng)
