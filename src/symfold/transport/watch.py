"""Holds a search to its budget, and reports its progress."""

from collections.abc import Callable
from typing import NamedTuple

from symfold.run.budget import Budget, Clock
from symfold.transport.plan import Plan
from symfold.transport.result import Result

REPORT_SECONDS = 0.25


class Progress(NamedTuple):
    """A sign of life from a search."""

    stage: str
    seconds: float
    states: int
    lower_bound: float
    upper_bound: float | None


class LimitReached(Exception):
    """The budget is spent. The message says which part of it."""


class Watch:
    """A search's running account. A unit of the budget's `work` is one stored state."""

    def __init__(
        self, budget: Budget | None = None, on_progress: Callable[[Progress], None] | None = None
    ) -> None:
        self.budget = budget or Budget()
        self.clock = Clock(self.budget)
        self.stage = "searching"
        self.states = 0
        self.lower_bound: float = 0
        self.upper_bound: float | None = None
        self._on_progress = on_progress
        self._reported = 0.0

    def begin(self, stage: str) -> None:
        self.stage = stage
        self._report()

    def check(self, memory: int = 0) -> None:
        """Raise `LimitReached` unless the search may go on, holding `memory` bytes."""
        if self.clock.expired:
            raise LimitReached("the time ran out")
        if memory > self.budget.memory:
            raise LimitReached("the memory budget ran out")
        if self.budget.work is not None and self.states > self.budget.work:
            raise LimitReached("the work budget ran out")
        if self.clock.elapsed >= self._reported + REPORT_SECONDS:
            self._report()

    def stopped(self, cause: BaseException, plan: Plan | None) -> Result:
        """The result of a search that one of `STOPS` cut short."""
        interrupted = isinstance(cause, KeyboardInterrupt)
        reason = str(cause) if isinstance(cause, LimitReached) else "the memory ran out"
        reason = "interrupted" if interrupted else reason
        return Result("limit", plan, self.lower_bound, reason, self.states, interrupted)

    def _report(self) -> None:
        self._reported = self.clock.elapsed
        if self._on_progress:
            self._on_progress(
                Progress(
                    self.stage, self._reported, self.states, self.lower_bound, self.upper_bound
                )
            )


STOPS = (LimitReached, MemoryError, KeyboardInterrupt)
