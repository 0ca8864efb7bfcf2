"""The search that proves bounds. Several methods share its effort, by how well they have paid."""

import math
from typing import Any

import msgspec

from symfold.boards.domination.cover_bound import CoverBound
from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.prove.border_bound import BorderBound, BorderTask
from symfold.boards.prove.core_bound import CoreBound
from symfold.boards.prove.patch_bound import PatchBound
from symfold.boards.prove.row_bound import RowBound, RowTask
from symfold.boards.prove.sweep_bound import SweepBound
from symfold.boards.prove.sweep_task import SweepTask
from symfold.boards.search.goal import BoundMethod, Goal, Outcome, Terms
from symfold.boards.search.protocol import WORK_VERSION, Checkpoints, Findings, Task, restored

_FAILURE_FACTOR = 4  # a task that gains nothing counts this many times over
_CASE_FACTOR = 0.05  # a case brings no bound until the last is done, so it counts for little
_RESTART_EFFORT = 1.0  # a shorter task ends sooner than a killed worker is replaced
_TINY = 40  # cells; cores settle such a shape before the diagram's kernel has loaded
_HEAD_START = 2.0  # the effort by which a method that suits the shape goes before the others

CaseMethod = RowBound | SweepBound  # these may have several tasks running, one for each case


class ProofSearch:
    """Unless it is `leading`, it takes one worker, and stops once a proof looks out of reach.

    A method that cannot keep to the goal's restriction is left out.
    """

    name = "proof"

    def __init__(self, goal: Goal, checkpoints: Checkpoints, *, leading: bool = False) -> None:
        shape = goal.shape
        self.goal = goal
        self.terms = Terms(leading)
        self._checkpoints = checkpoints
        self._key = checkpoint_key(self.goal.layers)
        self._border = BorderBound(self.goal, self.terms)
        self._cover = CoverBound(self.goal, self.terms)
        patches = PatchBound(self.goal, self.terms)
        cores = CoreBound(self.goal, self.terms)
        self._rows = RowBound(self.goal, self.terms)
        self._sweep = SweepBound(self.goal, self.terms)
        self._methods: list[BoundMethod] = [
            self._cover,
            self._border,
            patches,
            cores,
            self._rows,
            self._sweep,
        ]
        self._account: dict[str, Any] = {}  # of how the bound was proved
        self._waiting_at = goal.ceiling  # the best score at which a leap last had to wait
        self.bound = self._restore()
        self._waited_earlier_at = self._waiting_at
        self._spent = dict.fromkeys(self._methods, 0.0)  # of the methods that are still open
        if shape.size > _TINY:
            self._spent[cores] = _HEAD_START
        if self._border.applies:
            self._spent[patches] = 2 * _HEAD_START
            if not (shape.blocked or shape.max_value or shape.weights):
                del self._spent[patches]  # they would lie in the band, and lose more to their cuts
            self._spent[cores] = max(self._spent[cores], shape.size / 10)
        self._spent[self._cover] = -_HEAD_START if shape.kind == "graph" else _HEAD_START
        if goal.is_restricted:
            self._spent.pop(patches, None)
        self._running: dict[Task, BoundMethod] = {}
        self._stale: set[Task] = set()
        self._has_announced = self.bound == self.goal.ceiling

    @property
    def is_cheap(self) -> bool:
        """Whether the next task is one of the few quick ones that every run should make."""
        is_opening = self._border.is_opening and self._border in self._spent
        return not self._has_announced or (is_opening and not self._running)

    @property
    def takes_every_worker(self) -> bool:
        """Whether one of its running tasks has a thread for each worker."""
        return any(isinstance(task, SweepTask) and task.threads > 1 for task in self._running)

    def timely_price(self, price: float, best: Board, stood: float) -> float:
        """A leap waits for the hunt, and a step aside goes first once the hunt has long failed.

        A leap waits in only one run for each best score, or else short runs would never begin it.
        """
        if self._border.is_opening or not self._sweep.is_open:
            return price
        score = self.goal.score(best)
        is_time = stood >= self._sweep.hunt_wanted(score, self.bound)
        if not self.terms.leading:
            return 0.0 if is_time else price
        if is_time or score == self._waited_earlier_at:
            return price
        if score != self._waiting_at:
            self._waiting_at = score
            self._remember()
        return math.inf

    def next_task(self, best: Board) -> Task | None:
        if not self._has_announced:
            self._has_announced = True
            return _Announcement()
        score = self.goal.score(best)
        if score >= self.bound or (self._running and not self.terms.leading):
            return None
        self._cover.incumbent = best
        methods = sorted(self._spent, key=self._spent.__getitem__)
        if self._border.is_opening and self._border in methods:
            methods = [self._border]  # the others start from its bound
        elif self._sweep.is_open and self._sweep in methods:
            methods = [self._sweep]  # where it applies, no other method comes near it
        for method in methods:
            is_free = isinstance(method, CaseMethod) or method not in self._running.values()
            if is_free and (task := method.task(score, self.bound)):
                self._running[task] = method
                return task
        return None

    def absorb(self, task: Any, result: Outcome | None) -> Findings:
        method = self._running.pop(task, None)
        was_stale = task in self._stale
        self._stale.discard(task)
        if method is None:
            return Findings(bound=self.bound)
        if result is None:
            if isinstance(method, CaseMethod):
                method.lose(task, was_stale=was_stale)
            elif not was_stale:  # it outgrew the memory, and so would the method's next task
                del self._spent[method]
            return Findings()
        if isinstance(method, CaseMethod):
            proved = method.absorb(task, result)  # the outcome's bound holds for one case alone
        else:
            method.absorb(task, result)
            proved = result.bound
        factor: float = _FAILURE_FACTOR if result.board is None else 1
        if proved is not None and self.goal.rounded(proved) < self.bound:
            self.bound = self.goal.rounded(proved)
            cases = method.account() if isinstance(method, CaseMethod) else {}
            self._account = {"method": method.name} | cases
            factor = 1
        if isinstance(task, RowTask) and task.case:
            factor = _CASE_FACTOR
        self._spent[method] += task.effort * factor
        self._remember()
        effort = self._sweep.effort_of(result) if method is self._sweep else None
        return Findings([result.board] if result.board else [], self.bound, effort)

    def is_stale(self, task: Any, best: Board) -> bool:
        is_passed = isinstance(task, RowTask | SweepTask) and task.target > self.bound
        if is_passed and task.effort > _RESTART_EFFORT:
            self._stale.add(task)
        return task in self._stale

    def describe(self) -> str | None:
        """How far the proof is. With no task running, this tells what the store holds."""
        if not self.terms.leading:
            return None
        parts = [task.describe() for task in self._running if isinstance(task, BorderTask)]
        parts += filter(None, (each.describe(self.bound) for each in (self._rows, self._sweep)))
        return f"{self.goal.whole.name}: {'; '.join(parts)}" if parts else None

    def account(self) -> dict[str, Any]:
        """How the bound was proved, as JSON data. `method` is None if the store does not say."""
        return {"method": None} | self._account

    def _remember(self) -> None:
        notes = {method.name: msgspec.to_builtins(method.notes) for method in self._methods}
        own = {"bound": self.bound, "how": self._account, "waiting_at": self._waiting_at}
        self._checkpoints.remember(self._key, notes | own)

    def _restore(self) -> int:
        """Give the methods their stored notes, and return the stored bound."""
        checkpoints = self._checkpoints
        fresh: dict[str, Any] = {"bound": self.goal.first_bound(), "how": {}}
        fresh["waiting_at"] = self._waiting_at
        stored = restored(checkpoints, self._key, fresh | {each.name: {} for each in self._methods})
        for method in self._methods:
            try:
                if notes := stored[method.name]:
                    method.notes = msgspec.convert(notes, type(method.notes), str_keys=True)
            except msgspec.ValidationError as error:
                raise checkpoints.damaged(f"the record {self._key!r} cannot be read") from error
        self._account = stored["how"]
        self._waiting_at = stored["waiting_at"]
        bound: int = stored["bound"]
        if self.goal.layers is None and bound < max(checkpoints.counts(), default=bound):
            raise checkpoints.damaged("a board beats the stored bound")
        if not (self._rows.casework.is_sound and self._sweep.casework.is_sound):
            raise checkpoints.damaged("the cases of a proof cannot be read")
        return bound


def stored_progress(shape: Shape, checkpoints: Checkpoints) -> str | None:
    """How far the stored proof of the shape's optimum is, if one is under way."""
    if checkpoints.recall(checkpoint_key(None)) is None:
        return None
    search = ProofSearch(Goal(shape), checkpoints, leading=True)
    return None if search.bound in checkpoints.counts() else search.describe()


def checkpoint_key(layers: int | None) -> str:
    return f"proof {WORK_VERSION} layers {layers}"


class _Announcement:
    """A task with nothing to do, so that a bound known from the start is reported at once."""

    effort = 0.0

    def __call__(self) -> Outcome:
        return Outcome()
