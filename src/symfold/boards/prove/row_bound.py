"""Proof by a diagram that goes row by row, with a budget that rises until a board fits it."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from symfold.boards.diagrams.meter import Meter, Overrun
from symfold.boards.diagrams.ordering import MAX_CELLS_DIAGRAM, images_ahead, ordering_of
from symfold.boards.diagrams.prices import barring
from symfold.boards.model.board import Board
from symfold.boards.prove.cases import Case, Cases, allowed_in, case_to_list
from symfold.boards.prove.casework import Casework, digest_of
from symfold.boards.search.goal import ARCS_PER_SECOND, Goal, Outcome, Terms

_FAIR_SLICE = 3 * 10**7  # enough to judge whether a proof is in reach
_FIRST_SLICE = _FAIR_SLICE // 16  # a first task is short, even where one level is dear
_MAX_SLICE = 6 * 10**8  # past this, the work is split into cases
_MAX_ARCS_ASIDE = 3 * 10**8  # where the proof is not the run's purpose
_CHEAP = 10**6
_TARGETS = 6
_MAX_RINGS = 16  # a frontier is about twice as wide, and a wider one gets nowhere
_MAX_WIDTH_TO_SPLIT = 32  # with a wider frontier, splitting gets nowhere
_NEAR = 10  # with a gap of so many scores or fewer, all of it is tried at once
_HOPELESS_PASSES = 0.4  # a dear task that got no further is far from the optimum
_CASE_STEP = 2  # the scores that cases refute at once
_MAX_CASE_STEPS = 3  # weights can leave a vast gap, so then a step is this share of it
_CASE_EFFORT = 10.0


@dataclass(frozen=True)
class Heads:
    """By length, the least cost of the ordering's first cells, and the digest that it holds for."""

    costs: tuple[int, ...] = (0,)
    digest: str = ""


@dataclass(frozen=True)
class RowReport:
    arcs: int
    passes: float  # how many times it crossed the shape
    overran: bool
    is_out_of_memory: bool
    widest_turn: int
    heads: Heads


@dataclass(frozen=True, eq=False)
class RowTask:
    """Find the best board of a case if any scores at least one of the `targets`, which fall.

    The outcome's bound holds for the boards of that case alone.
    """

    goal: Goal
    targets: tuple[int, ...]
    most_arcs: float
    effort: float
    memory: float = Terms.memory
    heads: Heads = Heads()
    case: Case = ()

    @property
    def target(self) -> int:
        return self.targets[-1]

    def __call__(self) -> Outcome:
        goal = self.goal
        shape = goal.shape
        if (ordering := ordering_of(shape)) is None:
            return Outcome()
        from symfold.boards.diagrams import whole
        from symfold.boards.diagrams.refinement import paths

        if goal.is_restricted:  # not every image of a board fits, or scores the same
            ordering = replace(ordering, images_ahead=images_ahead(goal.symmetries, ordering.cells))
        digest = digest_of(goal, whole.__name__, ordering.cells, np.array(ordering.images_ahead))
        prices = goal.prices()
        budgets = [prices.budget(target) for target in self.targets]
        allowed = allowed_in(self.case, shape, goal.marks.table if goal.marks else None)
        prices = barring(prices, allowed, max(budgets[-1], 0) + 1)
        meter = Meter(self.most_arcs, self.memory)
        known = list(self.heads.costs) if digest == self.heads.digest else [0]
        heads = whole.HeadCosts(known, learning=not self.case)
        diagrams = whole.best_boards(
            ordering, prices, budgets, meter, every_image=False, heads=heads
        )
        bound = board = None
        with suppress(Overrun):
            for target, diagram in zip(self.targets, diagrams, strict=True):
                if diagram:
                    values = np.array(next(paths(diagram)))[np.argsort(ordering.cells)]
                    board = goal.filled(Board(shape, values))
                    bound = goal.score(board)
                    break
                bound = min(target - 1, prices.score(0))
        _, widest_turn = meter.widest
        passes = meter.levels / shape.size
        learnt = Heads(tuple(known), digest)
        report = RowReport(
            meter.arcs, passes, meter.overran, meter.is_out_of_memory, widest_turn, learnt
        )
        return Outcome(bound, board, report)


@dataclass(frozen=True)
class RowNotes:
    fits: bool  # whether the shape is narrow enough
    step: int = 1
    last_arcs: int = 0
    slice_arcs: int = _FIRST_SLICE
    overran: bool = False
    is_hopeless: bool = False
    has_leapt: bool = False  # whether a task had the largest slice
    heads: Heads = Heads()
    cases: Cases = field(default_factory=Cases)


class RowBound:
    """The work grows steeply with the budget, so its steps are long only while work is cheap.

    Once a short step is too much for one task, it goes on in cases.
    """

    name = "rows"

    def __init__(self, goal: Goal, terms: Terms) -> None:
        shape = goal.shape
        self._goal = goal
        self._terms = terms
        self.casework = Casework(goal, terms)
        is_narrow = shape.size <= MAX_CELLS_DIAGRAM and int(shape.rings.max()) <= _MAX_RINGS
        self._notes = RowNotes(fits=is_narrow and goal.has_prices)
        self._step_target: int | None = None  # of the running task that is no case

    @property
    def notes(self) -> RowNotes:
        return replace(self._notes, cases=self.casework.cases)

    @notes.setter
    def notes(self, notes: RowNotes) -> None:
        self._notes = notes
        self.casework.cases = notes.cases

    def task(self, score: int, bound: int) -> RowTask | None:
        if not self._notes.fits or self.casework.is_stuck or self._step_target is not None:
            return None
        self.casework.use_more_memory()
        if self.casework.cases.is_split:
            return self._case_task(score, bound) if self._terms.leading else None
        return self._step_task(score, bound)

    def absorb(self, task: RowTask, outcome: Outcome) -> int | None:
        """Returns the bound on all boards, if the task has shown one."""
        report: RowReport | None = outcome.notes
        casework = self.casework
        self._step_target = None
        casework.running.discard(task.case)
        if report is None:
            self._notes = replace(self._notes, fits=False)
            return None
        casework.cases = casework.cases.checked(report.heads.digest)
        if outcome.board and not self._goal.admits(outcome.board):  # above the goal's layers
            casework.is_stuck = True  # every later task would end with the same board
        if not task.case:
            self._adapt(task, report)
            return outcome.bound
        if outcome.bound is None or report.overran:
            self._split(task.case, report.widest_turn, lacked_memory=report.is_out_of_memory)
        else:
            casework.cases = casework.cases.with_refuted(task.case, outcome.bound)
        return casework.bound

    def lose(self, task: RowTask, *, was_stale: bool) -> None:
        """A task came to nothing. Unless it was cancelled, it may have outgrown the memory."""
        self._step_target = None
        self.casework.running.discard(task.case)
        if task.case and not was_stale:
            self._split(task.case, self._goal.shape.size // 2, lacked_memory=True)
        elif not was_stale:
            self.casework.is_stuck = True

    def describe(self, bound: int) -> str | None:
        if self._step_target is not None:
            return f"refuting {self._goal.claim(self._step_target)}"
        is_under_way = self.casework.cases.is_split and self.casework.is_under_way(bound)
        return self.casework.describe() if is_under_way else None

    def account(self) -> dict[str, Any]:
        cases = self.casework.cases
        listed = [{"case": case_to_list(case)} for case in cases.refuted or [()]]
        return {"digest": cases.digest, "cases": listed}

    def _step_task(self, score: int, bound: int) -> RowTask | None:
        notes = self._notes
        grain = self._goal.grain
        expected = notes.slice_arcs if notes.overran else 4 * notes.last_arcs + _CHEAP
        if (notes.is_hopeless or expected > _MAX_ARCS_ASIDE) and not self._terms.leading:
            return None
        gap = (bound - score) // grain
        step = min(gap, notes.step + (not notes.overran))
        most = min(notes.slice_arcs, _MAX_SLICE)
        if self._terms.leading and gap <= _NEAR and not notes.has_leapt:
            step = gap  # the budgets share layer 1, which is most of the work until the last few
            most = _MAX_SLICE
            expected = max(expected, self._goal.shape.size**3)
        drops = {step * part // _TARGETS for part in range(_TARGETS)} | {step - 1}
        targets = tuple(bound - drop * grain for drop in sorted(drops))
        effort = min(expected, most) / ARCS_PER_SECOND
        self._step_target = targets[-1]
        return RowTask(self._goal, targets, most, effort, self._terms.memory, notes.heads)

    def _case_task(self, score: int, bound: int) -> RowTask | None:
        casework = self.casework
        if not casework.is_under_way(bound):
            if casework.running:
                return None
            grain = self._goal.grain
            step = _CASE_STEP
            if self._goal.shape.weights:
                step = max(step, (bound - score) // grain // _MAX_CASE_STEPS)
            casework.begin(bound - (step - 1) * grain)
        if (case := casework.next_case(score)) is None:
            return None
        targets = (casework.cases.target,)
        memory = self._terms.memory
        most = 3 * _MAX_SLICE
        return RowTask(self._goal, targets, most, _CASE_EFFORT, memory, self._notes.heads, case)

    def _adapt(self, task: RowTask, report: RowReport) -> None:
        """Choose the next step and slice from what this one cost."""
        has_leapt = self._notes.has_leapt or task.most_arcs >= _MAX_SLICE
        notes = replace(
            self._notes, heads=report.heads, has_leapt=has_leapt, overran=report.overran
        )
        is_far = report.passes < _HOPELESS_PASSES
        if not report.overran:
            is_flat = report.arcs < 1.5 * notes.last_arcs + _CHEAP
            self._notes = replace(
                notes,
                step=2 * notes.step if is_flat else max(2, notes.step // 2),
                slice_arcs=max(_FAIR_SLICE, 30 * report.arcs),
                last_arcs=report.arcs,
                is_hopeless=is_far and report.arcs > _FAIR_SLICE / 2,
            )
            return
        is_short_step = len(task.targets) <= 2
        self._notes = replace(
            notes,
            step=max(1, notes.step // 4),
            slice_arcs=notes.slice_arcs * (4 if is_short_step or report.passes > 2 else 1),
            is_hopeless=is_far and is_short_step and task.most_arcs >= _FAIR_SLICE,
        )
        if is_short_step and (report.is_out_of_memory or task.most_arcs >= _MAX_SLICE):
            self.casework.begin(task.target)
            self._split((), report.widest_turn, lacked_memory=report.is_out_of_memory)

    def _split(self, case: Case, widest_turn: int, *, lacked_memory: bool) -> None:
        """Split at an inner cell of the frontier at the widest turn, or the nearest still free."""
        shape = self._goal.shape
        ordering = ordering_of(shape)
        cells = []
        if ordering and ordering.width <= _MAX_WIDTH_TO_SPLIT:
            width = ordering.width
            rows_away = abs(np.arange(shape.size) + width - widest_turn) // (width + 1)
            cells = ordering.cells[np.lexsort((-shape.rings[ordering.cells], rows_away))].tolist()
        self.casework.split(case, cells, lacked_memory=lacked_memory)
