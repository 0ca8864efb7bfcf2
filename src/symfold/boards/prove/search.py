"""The search that proves bounds. Several methods share its effort, by how well they have paid."""

from typing import Any

from symfold.boards.domination.cover_bound import CoverBound
from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.model.symmetry import symmetries
from symfold.boards.prove.border_bound import BorderBound, BorderTask
from symfold.boards.prove.case_bound import CaseBound
from symfold.boards.prove.core_bound import CoreBound
from symfold.boards.prove.diagram_bound import DiagramBound, DiagramTask
from symfold.boards.prove.patch_bound import PatchBound
from symfold.boards.prove.sweep_bound import SweepBound, SweepTask
from symfold.boards.search.goal import BoundMethod, Goal, Outcome, Terms
from symfold.boards.search.protocol import WORK_VERSION, Checkpoints, Findings, Task, restored

_FAILURE_FACTOR = 4  # a task that gains nothing counts this many times over
_CASE_FACTOR = 0.05  # a case brings no bound until the last is done, so it counts for little
_RESTART_EFFORT = 1.0  # a shorter task ends sooner than a killed worker is replaced
_TINY = 40  # cells; cores settle such a shape before the diagram's kernel has loaded
_HEAD_START = 2.0  # the effort by which a method that suits the shape goes before the others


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
        self._key = _key(self.goal.layers)
        self._border = BorderBound(self.goal, self.terms)
        self._cover = CoverBound(self.goal, self.terms)
        patches = PatchBound(self.goal, self.terms)
        cores = CoreBound(self.goal, self.terms)
        whole = DiagramBound(self.goal, self.terms)
        self._sweep = SweepBound(self.goal, self.terms)
        self._cases = CaseBound(
            self.goal, self.terms, self._sweep if self._sweep.applies else whole
        )
        self._methods: list[BoundMethod] = [
            self._cover,
            self._border,
            patches,
            cores,
            whole,
            self._sweep,
            self._cases,
        ]
        self.bound = self._restore()
        self._spent = dict.fromkeys(self._methods, 0.0)  # of the methods that are still open
        if shape.size > _TINY:
            self._spent[cores] = _HEAD_START
        if self._border.applies:
            self._spent[patches] = 2 * _HEAD_START
            if not (shape.blocked or shape.max_value or shape.weights):
                del self._spent[patches]  # they would lie in the band, and lose more to their cuts
            self._spent[cores] = max(self._spent[cores], shape.size / 10)
        self._spent[self._cover] = -_HEAD_START if shape.kind == "graph" else _HEAD_START
        left_out: list[BoundMethod] = [patches] if goal.is_restricted else []
        if goal.marks or not goal.has_prices or (goal.fold and len(symmetries(shape)) > 1):
            left_out += [self._border, whole, self._sweep, self._cases]
        for method in left_out:
            self._spent.pop(method, None)
        self._running: dict[Task, BoundMethod] = {}
        self._stale: set[Task] = set()
        self._score = max(checkpoints.counts(), default=0)  # of the best board, as last seen
        self._has_announced = self.bound == self.goal.ceiling

    @property
    def is_cheap(self) -> bool:
        """Whether the next task is one of the few quick ones that every run should make."""
        is_opening = self._border.is_opening and self._border in self._spent
        return not self._has_announced or (is_opening and not self._running)

    def next_task(self, best: Board) -> Task | None:
        if not self._has_announced:
            self._has_announced = True
            return _Announcement()
        score = self.goal.score(best)
        if score >= self.bound or (self._running and not self.terms.leading):
            return None
        self._score = score
        self._cover.incumbent = best
        methods = sorted(self._spent, key=self._spent.__getitem__)
        if self._border.is_opening and self._border in methods:
            methods = [self._border]  # the others start from its bound
        elif self._sweep.is_open and self._sweep in methods:
            methods = [self._sweep, self._cases]  # the others would only take workers from boards
        for method in methods:
            is_free = method is self._cases or method not in self._running.values()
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
            if method is self._cases:
                self._cases.lose(task, was_stale=was_stale)
            elif not was_stale:  # it outgrew the memory, and so would the method's next task
                del self._spent[method]
            return Findings()
        method.absorb(task, result)
        proved = self._cases.bound if method is self._cases else result.bound
        has_gained = proved is not None and self.goal.rounded(proved) < self.bound
        if proved is not None:
            self.bound = min(self.bound, self.goal.rounded(proved))
        if method is self._cases:
            self._spent[method] += task.effort * _CASE_FACTOR
        else:
            has_gained = has_gained or result.board is not None
            self._spent[method] += task.effort * (1 if has_gained else _FAILURE_FACTOR)
        progress = {method.name: method.notes for method in self._methods}
        self._checkpoints.remember(self._key, progress | {"bound": self.bound})
        return Findings([result.board] if result.board else [], self.bound)

    def is_stale(self, task: Any, best: Board) -> bool:
        is_passed = isinstance(task, DiagramTask | SweepTask) and task.targets[-1] > self.bound
        if is_passed and task.effort > _RESTART_EFFORT:
            self._stale.add(task)
        return task in self._stale

    def describe(self) -> str | None:
        """How far the proof is. With no task running, this tells what the store holds."""
        case_workers = sum(method is self._cases for method in self._running.values())
        parts = [self._cases.describe(self.bound, case_workers)]
        for task, method in self._running.items():
            if method is self._cases:
                continue
            if isinstance(task, SweepTask):
                parts.append(self._sweep.describe(task, self._score))
            elif isinstance(task, DiagramTask | BorderTask):
                parts.append(task.describe())
        if not self._running and self.terms.leading and self.goal.layers is None:
            parts.append(self._sweep.describe_stored(self._score, self.bound))
        if not any(parts) or (self._running and not self.terms.leading):
            return None
        return f"{self.goal.whole.name}: {'; '.join(filter(None, parts))}"

    def _restore(self) -> int:
        """Give the methods their stored notes, and return the stored bound."""
        checkpoints = self._checkpoints
        fresh = {method.name: method.notes for method in self._methods}
        remembered = restored(checkpoints, self._key, fresh | {"bound": self.goal.first_bound()})
        for method in self._methods:
            method.notes = remembered[method.name]
        bound: int = remembered["bound"]
        if self.goal.layers is None and bound < max(checkpoints.counts(), default=bound):
            raise checkpoints.damaged("a board beats the stored bound")
        if not self._cases.is_sound():
            raise checkpoints.damaged("the cases of a proof cannot be read")
        return bound


def stored_progress(shape: Shape, checkpoints: Checkpoints) -> str | None:
    """How far the stored proof of the shape's optimum is, if one is under way."""
    if checkpoints.recall(_key(None)) is None:
        return None
    return ProofSearch(Goal(shape), checkpoints, leading=True).describe()


def _key(layers: int | None) -> str:
    return f"proof {WORK_VERSION} layers {layers}"


class _Announcement:
    """A task with nothing to do, so that a bound known from the start is reported at once."""

    effort = 0.0

    def __call__(self) -> Outcome:
        return Outcome()
