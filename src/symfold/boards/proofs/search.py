"""The search that proves bounds: three methods, each with one task at a time, share its effort."""

from typing import Any

import numpy as np

from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.proofs.core_bound import CoreBound
from symfold.boards.proofs.diagram_bound import DiagramBound, DiagramTask
from symfold.boards.proofs.goal import BoundMethod, Goal, Outcome
from symfold.boards.proofs.patch_bound import PatchBound
from symfold.boards.schedule.protocol import WORK_VERSION, Checkpoints, Findings, Task, restored

_FAILURE_FACTOR = 4  # a task that leaves the bound as it was counts this many times over
_RESTART_EFFORT = 1.0  # a shorter task ends sooner than a killed worker is replaced
_TINY = 40  # cells; cores settle such a shape before the diagram's kernel has loaded
_CORES_DELAY = 2.0  # on any other, the diagram goes first for this much effort


class ProofSearch:
    """Unless it is `leading`, it takes one worker, and stops once a proof looks out of reach.

    With `layers`, its bounds and its ranking of boards are those of `Goal.through`.
    """

    name = "proof"

    def __init__(
        self,
        shape: Shape,
        checkpoints: Checkpoints,
        rng: np.random.Generator | None = None,
        *,
        leading: bool = False,
        layers: int | None = None,
    ) -> None:
        self.goal = Goal(shape) if layers is None else Goal.through(shape, layers)
        self._checkpoints = checkpoints
        self._key = f"proof {WORK_VERSION} layers {self.goal.layers}"
        methods: list[BoundMethod] = [
            kind(self.goal, leading) for kind in (PatchBound, CoreBound, DiagramBound)
        ]
        fresh = {method.name: method.notes for method in methods}
        remembered = restored(checkpoints, self._key, fresh | {"bound": self.goal.first_bound()})
        for method in methods:
            method.notes = remembered[method.name]
        self.bound: int = remembered["bound"]
        if layers is None and self.bound < max(checkpoints.counts(), default=self.bound):
            raise checkpoints.damaged("a board beats the stored bound")
        self._methods = methods
        self._spent = dict.fromkeys(methods, 0.0)  # of the methods that are still open
        self._spent[methods[1]] = _CORES_DELAY if shape.size > _TINY else 0.0
        self._most_running = len(methods) if leading else 1
        self._running: dict[Task, BoundMethod] = {}
        self._stale: set[Task] = set()
        self._has_announced = self.bound == self.goal.ceiling

    def next_task(self, best: Board) -> Task | None:
        if not self._has_announced:
            self._has_announced = True
            return _Announcement()
        score = self.goal.score(best)
        if score >= self.bound or len(self._running) >= self._most_running:
            return None
        for method in sorted(self._spent, key=self._spent.__getitem__):
            if method not in self._running.values() and (task := method.task(score, self.bound)):
                self._running[task] = method
                return task
        return None

    def absorb(self, task: Any, result: Outcome | None) -> Findings:
        method, was_stale = self._running.pop(task, None), task in self._stale
        self._stale.discard(task)
        if method is None:
            return Findings(bound=self.bound)
        if result is None:
            if not was_stale:  # it outgrew the memory, and so would the method's next task
                del self._spent[method]
            return Findings()
        before = self.bound
        if result.bound is not None:
            self.bound = min(before, self.goal.rounded(result.bound))
        self._spent[method] += task.effort * (1 if self.bound < before else _FAILURE_FACTOR)
        method.absorb(task, result)
        progress = {method.name: method.notes for method in self._methods}
        self._checkpoints.remember(self._key, progress | {"bound": self.bound})
        return Findings([result.board] if result.board else [], self.bound)

    def is_stale(self, task: Any, best: Board) -> bool:
        is_passed = isinstance(task, DiagramTask) and task.targets[-1] > self.bound
        if is_passed and task.effort > _RESTART_EFFORT:
            self._stale.add(task)
        return task in self._stale


class _Announcement:
    """A task with nothing to do, so that a bound known from the start is reported at once."""

    effort = 0.0

    def __call__(self) -> Outcome:
        return Outcome()
