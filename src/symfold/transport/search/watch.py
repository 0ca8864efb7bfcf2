"""Holds a search to its budget, reports its progress, and ends it when the caller says so."""

import math
import time
from functools import cached_property

from symfold.run.budget import BudgetLike, as_budget
from symfold.run.progress import Monitor, OnProgress, Progress, Stop

REPORT_SECONDS = 0.2
_SMALL_BYTES = 32 << 20  # any machine has so much, and asking takes longer than a small search


class LimitReached(Exception):
    """The search must end. The message says why."""


STOPS = (LimitReached, MemoryError, KeyboardInterrupt)


class Watch:
    """A search's running account. A unit of the budget's `work` is one stored state.

    A search keeps `states`, `memory` and the bounds up to date, and calls `check` often.
    """

    def __init__(
        self,
        budget: BudgetLike = None,
        on_progress: OnProgress | None = None,
        stop: Stop | None = None,
    ) -> None:
        self._monitor = Monitor(as_budget(budget), on_progress, stop)
        self.budget = self._monitor.budget
        self.clock = self._monitor.clock
        self.stage = "searching"
        self.states = 0
        self.memory = 0
        self.lower_bound: float = 0
        self.upper_bound: float | None = None
        self._most_states = self.budget.work or math.inf
        self._next_look = -math.inf

    @property
    def interrupted(self) -> bool:
        return self._monitor.interrupted

    def start_over(self) -> None:
        """Forget the bounds and the memory of the last search, before another on this budget."""
        self.memory = 0
        self.lower_bound = 0
        self.upper_bound = None

    def begin(self, stage: str) -> None:
        self.stage = stage
        self._look()

    def check(self, more_memory: int = 0) -> None:
        """Raise `LimitReached` unless the search may go on, with so many bytes besides `memory`."""
        held = self.memory + more_memory
        if held > self.budget.memory or (held > _SMALL_BYTES and held > self._usable_memory):
            raise LimitReached("the memory budget ran out")
        if self.states > self._most_states:
            raise LimitReached("the work budget ran out")
        if time.monotonic() >= self._next_look:
            self._look()

    def explain(self, cause: BaseException) -> str:
        """Why one of `STOPS` ended the search. Ctrl-C marks the search as interrupted."""
        if isinstance(cause, KeyboardInterrupt):
            self._monitor.interrupted = True
            return "interrupted"
        return str(cause) if isinstance(cause, LimitReached) else "the memory ran out"

    @cached_property
    def _usable_memory(self) -> int:
        from symfold.run.machine import usable_memory

        return usable_memory(self.budget.memory)

    def _look(self) -> None:
        progress = Progress(
            seconds=self.clock.elapsed,
            stage=self.stage,
            states=self.states,
            lower_bound=self.lower_bound,
            upper_bound=self.upper_bound,
        )
        self._monitor.report(progress)
        if self.interrupted:
            raise LimitReached("interrupted")
        if self.clock.expired:
            raise LimitReached("the time ran out")
        self._next_look = time.monotonic() + min(REPORT_SECONDS, self.clock.remaining)
