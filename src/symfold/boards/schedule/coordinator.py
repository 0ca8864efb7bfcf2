"""The loop that hands tasks to workers and takes in their results, within one budget."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from symfold.boards.schedule.protocol import Task
from symfold.boards.schedule.result import Progress, Result
from symfold.boards.schedule.shape_run import Arm, ShapeRun
from symfold.run.budget import Budget, Clock
from symfold.run.workers import Job, Workers


@dataclass
class _Running:
    hunt: ShapeRun
    arm: Arm
    task: Task
    cancelled: bool = False


class Coordinator:
    """Choices depend on results and estimated effort, never on the clock, so runs repeat."""

    def __init__(
        self,
        hunts: Sequence[ShapeRun],
        budget: Budget,
        clock: Clock,
        on_progress: Callable[[Progress], None] | None,
    ) -> None:
        self._hunts, self._clock, self._on_progress = hunts, clock, on_progress
        self._work = budget.work or math.inf
        self._running: dict[Job, _Running] = {}
        self._ended = self._lost = 0

    def run(self, workers: Workers) -> None:
        """Work until the budget is spent, every hunt is over, or nothing is left to try."""
        self.report()
        while not self._clock.expired and not all(hunt.is_over for hunt in self._hunts):
            while workers.idle and self._has_work_left() and (running := self._next()):
                self._running[workers.submit(running.task)] = running
            if not self._running:
                return
            for job in workers.wait(self._clock.tick):
                self._absorb(job)
            self._cancel_stale(workers)
            self.report()

    def results(self, interrupted: bool = False) -> tuple[Result, ...]:
        return tuple(replace(hunt.result, interrupted=interrupted) for hunt in self._hunts)

    def report(self) -> None:
        if self._on_progress:
            results = tuple(hunt.result for hunt in self._hunts)
            self._on_progress(Progress(results, self._clock.elapsed, self._ended, self._lost))

    def _has_work_left(self) -> bool:
        return self._ended + len(self._running) < self._work and not self._clock.expired

    def _next(self) -> _Running | None:
        arms = [(hunt, arm) for hunt in self._hunts if not hunt.is_over for arm in hunt.arms]
        for hunt, arm in sorted(arms, key=lambda pair: self._price(*pair)):
            hunt.catch_up()
            if not hunt.is_over and (task := arm.search.next_task(hunt.result.board)):
                arm.fruitless += task.effort
                return _Running(hunt, arm, task)
        return None

    def _price(self, hunt: ShapeRun, arm: Arm) -> float:
        """Dearer where others are at work, since their success can make a task pointless."""
        rivals = sum(running.hunt is hunt for running in self._running.values())
        return arm.price(hunt.result.board) * (1 + rivals)

    def _absorb(self, job: Job) -> None:
        running, outcome = self._running.pop(job), job.result()
        self._ended += 1
        self._lost += outcome is None and not running.cancelled
        running.hunt.absorb(running.arm, running.task, outcome)

    def _cancel_stale(self, workers: Workers) -> None:
        for job, running in self._running.items():
            hunt, search = running.hunt, running.arm.search
            if running.cancelled:
                continue
            if hunt.is_over or search.is_stale(running.task, hunt.result.board):
                running.cancelled = True
                workers.cancel(job)
