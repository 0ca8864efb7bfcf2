"""The one loop that feeds workers.

The driver owns the clock, the caller's `stop`, Ctrl-C, the count of lost tasks and the progress
reports. What the tasks are, and what their outcomes mean, is up to the `Work` that it runs.
"""

import math
from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Generic, Protocol, TypeVar

from symfold.run.progress import Monitor, Progress
from symfold.run.workers import Job, Workers
from symfold.text.errors import InputError

Call = Callable[[], Any]
Answer = TypeVar("Answer")


class Work(Protocol):
    """Anything that the driver can run. Several of its tasks may be running at once."""

    def is_done(self) -> bool:
        """Whether the question is settled, so that the running tasks can be killed."""

    def next_task(self) -> Call | None:
        """A picklable call for a worker; None if there is none until another task ends."""

    def absorb(self, task: Any, outcome: Any) -> None:
        """Take in what a task returned. That is None if it was killed or its worker died."""

    def is_stale(self, task: Any) -> bool:
        """Whether a running task has become pointless, and should be killed."""

    def standing(self) -> Progress:
        """How the work stands. The driver adds the time and the counts of tasks."""


@dataclass
class _Running:
    task: Call
    cancelled: bool = False


class Driver:
    """Runs one piece of work after another on the same workers, under one time limit.

    If the store or the cluster fails, the work ends as though it were interrupted, so that the
    best so far can still be handed over. The error waits in `failure` for the caller to raise.
    """

    def __init__(self, monitor: Monitor, workers: Workers) -> None:
        self.monitor = monitor
        self.clock = monitor.clock
        self.tasks = 0
        self.lost = 0
        self.failure: Exception | None = None
        self._ctrl_c: KeyboardInterrupt | None = None
        self._workers = workers
        self._running: dict[Job, _Running] = {}
        self._abandoned: set[Job] = set()  # killed when earlier work ended, and not yet collected

    @property
    def interrupted(self) -> bool:
        return self.monitor.interrupted

    @property
    def worker_count(self) -> int:
        """Busy or idle. That of a cluster can change at any time."""
        return self._workers.idle + len(self._running) + len(self._abandoned)

    @property
    def must_end(self) -> bool:
        return self.interrupted or self.clock.expired

    def run(self, work: Work, share: float = 1.0) -> None:
        """Run the work until it is done, has no task left, or has spent its budget.

        It may use `share` of the time that is left, and the whole of the budget's `work`.
        """
        deadline = self.clock.elapsed + share * self.clock.remaining
        last_task = self.tasks + (self.monitor.budget.work or math.inf)
        with self.interruptible():
            self._report(work)
            while self._may_go_on(deadline) and not work.is_done():
                self._fill_workers(work, deadline, last_task)
                if not self._running and not self._abandoned:
                    break
                self._collect(work)
                self._cancel_stale(work)
                self._report(work)
        self._abandon_running()

    def call(
        self, call: Callable[[], Answer], standing: Progress, share: float = 1.0
    ) -> Answer | None:
        """The value of one call in a worker, or None if the budget or the caller ends it first."""
        single = _SingleCall(call, standing)
        self.run(single, share)
        return single.answer

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """Turn Ctrl-C, or a failure of the store or the cluster, into an orderly end."""
        try:
            yield
        except KeyboardInterrupt as ctrl_c:
            self.monitor.interrupted = True
            self._ctrl_c = ctrl_c
        except (InputError, OSError) as error:
            self.monitor.interrupted = True
            self.failure = self.failure or error

    def release_workers(self) -> None:
        """Kill and collect every task that is left, so that another driver can have the workers."""
        jobs = [*self._running, *self._abandoned]
        for job in jobs:
            if not job.done():
                self._workers.cancel(job)
        futures.wait(jobs)
        self._workers.wait(0)

    def reraise_ctrl_c(self) -> None:
        """For a question that has no best so far to return."""
        if self._ctrl_c:
            raise self._ctrl_c

    def _may_go_on(self, deadline: float) -> bool:
        return not self.must_end and self.clock.elapsed < deadline

    def _fill_workers(self, work: Work, deadline: float, last_task: float) -> None:
        while self._workers.idle and self._may_go_on(deadline):
            if self.tasks + len(self._running) >= last_task:
                return
            task = work.next_task()
            if task is None:
                return
            self._running[self._workers.submit(task)] = _Running(task)

    def _collect(self, work: Work) -> None:
        for job in self._workers.wait(self.clock.tick):
            if job in self._abandoned:
                self._abandoned.remove(job)
                continue
            running = self._running.pop(job)
            outcome = job.result()
            self.tasks += 1
            if outcome is None and not running.cancelled:
                self.lost += 1
            work.absorb(running.task, outcome)

    def _cancel_stale(self, work: Work) -> None:
        for job, running in self._running.items():
            if not running.cancelled and work.is_stale(running.task):
                running.cancelled = True
                self._workers.cancel(job)

    def _abandon_running(self) -> None:
        if not self.interrupted:  # otherwise no more work follows, and the workers are closed
            for job in self._running:
                self._workers.cancel(job)
        self._abandoned.update(self._running)
        self._running.clear()

    def _report(self, work: Work) -> None:
        standing = work.standing()
        self.monitor.report(
            replace(standing, seconds=self.clock.elapsed, tasks=self.tasks, lost=self.lost)
        )


class _SingleCall(Generic[Answer]):
    def __init__(self, call: Callable[[], Answer], standing: Progress) -> None:
        self.answer: Answer | None = None
        self._waiting: list[Call] = [call]
        self._standing = standing
        self._has_ended = False

    def is_done(self) -> bool:
        return self._has_ended

    def next_task(self) -> Call | None:
        return self._waiting.pop() if self._waiting else None

    def absorb(self, task: Call, outcome: Answer | None) -> None:
        self.answer = outcome
        self._has_ended = True

    def is_stale(self, task: Call) -> bool:
        return False

    def standing(self) -> Progress:
        return self._standing
