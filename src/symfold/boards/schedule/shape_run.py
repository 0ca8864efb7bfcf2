"""The searches at work on one shape, and the best that they have found."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from symfold.boards.model.board import Board
from symfold.boards.model.check import verified
from symfold.boards.model.patterns import first_board
from symfold.boards.model.shape import Shape
from symfold.boards.schedule.protocol import Checkpoints, Forecasting, Search, Task
from symfold.boards.schedule.result import Result
from symfold.boards.store import Store
from symfold.run.budget import Clock


@dataclass
class Arm:
    """A search and its luck. The cheapest arm, over all shapes, gets the next free worker."""

    search: Search
    handicap: float = 1.0  # its price per second of fruitless effort
    fruitless: float = 0.0
    repairs: bool = False  # whether it works on the best board, rather than making its own
    credit: float = 0.0  # fruitless effort that does not count

    def price(self, best: Board) -> float:
        if isinstance(self.search, Forecasting):
            return self.search.price(best)
        return self.handicap * (self.fruitless - self.credit)


Lineup = Callable[[Shape, Checkpoints, np.random.Generator], Sequence[Arm]]
_GIVEN_BOARD_CREDIT = 5.0  # a user's board is worked on first, for as long as that pays
_GRACE_SECONDS = 0.3
_LUCK_FORGIVES = 0.75  # the share of its fruitless effort that an improvement wipes out


def _opening(shape: Shape, rng: np.random.Generator, clock: Clock) -> Board:
    """Once many large shapes have used up the time, the rest get the one board that costs none."""
    if clock.overdue > _GRACE_SECONDS:
        return Board(shape, np.ones(shape.size, dtype=int))
    return first_board(shape, rng)


class ShapeRun:
    """Holds a valid board from the start. A board is stored before it is held."""

    def __init__(
        self,
        shape: Shape,
        lineup: Lineup,
        store: Store,
        clock: Clock,
        seed: int = 0,
        start: Board | None = None,
        stop_at: float = math.inf,
    ) -> None:
        self._store, self._shape_store, self._clock = store, store.for_shape(shape), clock
        self._stop_at = stop_at
        with store.transaction():
            runs = self._shape_store.recall("runs") or 0  # so that a resumed run makes new choices
            self._shape_store.remember("runs", runs + 1)
        rng = np.random.default_rng([seed, runs, shape.size])
        held = self._shape_store.best()
        if start or not held:
            method = "given" if start else "pattern"
            board = verified(start or _opening(shape, rng, clock))
            self._shape_store.add(board, method, clock.elapsed)
        else:
            board, method = held.board, held.method
        self.result = Result(board, shape.ceiling, method, clock.elapsed)
        self.catch_up()
        self.arms = () if clock.expired else lineup(shape, self._shape_store, rng)
        for arm in self.arms:
            arm.credit = _GIVEN_BOARD_CREDIT if start and arm.repairs else 0

    @property
    def is_over(self) -> bool:
        return self.result.optimal or self.result.board.raw >= self._stop_at

    def catch_up(self) -> None:
        """Take from the store what is better there: another command may be at work on it."""
        entry = self._shape_store.best(above=self.result.board.score)
        if entry:
            self.result = Result(entry.board, self.result.bound, entry.method, self._clock.elapsed)
        self.result = replace(self.result, bound=self._shape_store.bound)

    def absorb(self, arm: Arm, task: Task, outcome: Any) -> None:
        """Store a task's findings and its search's notes together, or neither."""
        result, now = self.result, self._clock.elapsed
        with self._store.transaction():
            findings = arm.search.absorb(task, outcome)
            for board in findings.boards:
                self._shape_store.add(verified(board), arm.search.name, now)
                if board.score > result.board.score:
                    result = Result(board, result.bound, arm.search.name, now)
            if findings.bound is not None and findings.bound < result.bound:
                self._shape_store.prove(findings.bound)
                result = replace(result, bound=findings.bound)
            if result.bound < result.board.score:
                raise AssertionError(f"a board beats the proved bound on {result.board.shape}")
        if result.board is not self.result.board:
            arm.fruitless *= 1 - _LUCK_FORGIVES
        self.result = result
