"""Shares the workers among all the methods on all the shapes of a run."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from symfold.boards.schedule.protocol import Describing, Task
from symfold.boards.schedule.shape_run import Arm, ShapeRun


class _Source(NamedTuple):
    run: ShapeRun
    arm: Arm


class Portfolio:
    """The cheapest arm gets the next free worker.

    Prices depend on results and on estimated effort, never on the clock, so runs can be repeated.
    """

    def __init__(self, runs: Sequence[ShapeRun]) -> None:
        self.runs = runs
        self._sources: dict[int, _Source] = {}  # of the running tasks, by their identity

    def next_task(self) -> Task | None:
        busy = Counter(source.run for source in self._sources.values())

        def price(source: _Source) -> float:
            """Dearer where others are at work, since their success can make a task pointless."""
            return source.arm.price(source.run.best.board) * (1 + busy[source.run])

        sources = [_Source(run, arm) for run in self.runs if not run.is_optimal for arm in run.arms]
        for run, arm in sorted(sources, key=price):
            run.catch_up()
            if not run.is_optimal and (task := arm.search.next_task(run.best.board)):
                arm.fruitless += task.effort
                self._sources[id(task)] = _Source(run, arm)
                return task
        return None

    def absorb(self, task: Task, outcome: Any) -> None:
        run, arm = self._sources.pop(id(task))
        run.absorb(arm, task, outcome)

    def is_stale(self, task: Task) -> bool:
        run, arm = self._sources[id(task)]
        return run.is_optimal or arm.search.is_stale(task, run.best.board)

    def details(self) -> tuple[str, ...]:
        """What the searches that have a task running say of their work."""
        searches = {id(arm): arm.search for _, arm in self._sources.values()}.values()
        lines = (search.describe() for search in searches if isinstance(search, Describing))
        return tuple(line for line in lines if line)
