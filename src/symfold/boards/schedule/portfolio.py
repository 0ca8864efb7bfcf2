"""Shares the workers among all the methods on all the shapes of a run."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from symfold.boards.schedule.arm import Arm
from symfold.boards.schedule.shape_run import ShapeRun
from symfold.boards.search.params import DEFAULT_PARAMS, ScheduleParams
from symfold.boards.search.protocol import Task


class _Source(NamedTuple):
    run: ShapeRun
    arm: Arm


class Portfolio:
    """The next free worker goes to the arm with the fewest seconds per point.

    Prices depend on results and on counted work, never on the clock, so runs can be repeated.
    """

    def __init__(self, runs: Sequence[ShapeRun], params: ScheduleParams = DEFAULT_PARAMS) -> None:
        self.runs = runs
        self._params = params
        self._sources: dict[int, _Source] = {}  # of the running tasks, by their identity
        self._warm: set[str | None] = {None}  # the kernels of which a task has come back
        self._last_ended: list[Arm] = []

    def next_task(self) -> Task | None:
        for run, arm in self._ranked():
            run.catch_up()
            if not run.is_optimal and (task := arm.search.next_task(run.board_for(arm))):
                arm.note_start(task)
                self._sources[id(task)] = _Source(run, arm)
                return task
        return None

    def run_of(self, task: Task) -> ShapeRun:
        return self._sources[id(task)].run

    def absorb(self, task: Task, outcome: Any) -> None:
        run, arm = self._sources.pop(id(task))
        self._warm.add(arm.kernels)
        self._last_ended = [arm]
        run.absorb(arm, task, outcome)

    def is_stale(self, task: Task) -> bool:
        run, arm = self._sources[id(task)]
        if arm.is_about_to_end(task):
            return False
        return run.is_optimal or arm.search.is_stale(task, run.board_for(arm))

    def details(self) -> tuple[str, ...]:
        """What the searches say that have a task running, or have just ended one."""
        running = [arm for _, arm in self._sources.values()]
        arms = {id(arm): arm for arm in running + self._last_ended}
        return tuple(line for arm in arms.values() if (line := arm.describe()))

    def _ranked(self) -> list[_Source]:
        """The arms in the order in which they are asked for a task.

        First comes one whose stand-in is at work, so that its kernels load meanwhile. One whose
        wait is not over gets only a worker that the others leave idle. Behind it comes one whose
        first task may be compiling: a second worker would only compile the same again.
        """
        running = self._sources.values()
        crowds = Counter(source.run for source in running)
        compiling = {arm.kernels for _, arm in running} - self._warm
        stood_in_for = {arm.stands_in_for for _, arm in running} - self._warm
        spent = sum(run.effort for run in self.runs)
        effort = spent / len(self.runs)
        waited = min(effort, spent / (len(running) + 1))  # more workers do not cut an opening short
        open_runs = [run for run in self.runs if not run.is_optimal]
        factors = {run: run.price_factor(crowds[run], self._params) for run in open_runs}

        def rank(source: _Source) -> tuple[bool, bool, bool, float]:
            run, arm = source
            price = arm.price(run.board_for(arm), effort) * factors[run]
            is_covered = arm.has_stand_in and arm.kernels in stood_in_for
            skips_wait = arm.is_due(effort) or (arm.has_stand_in and arm.kernels in self._warm)
            is_waiting = waited < arm.wait and not skips_wait
            return arm.kernels in compiling, not is_covered, is_waiting, price

        sources = (_Source(run, arm) for run in open_runs for arm in run.arms)
        needless = self._warm - {None}
        return sorted((one for one in sources if one.arm.stands_in_for not in needless), key=rank)
