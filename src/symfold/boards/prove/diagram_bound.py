"""Proof by a diagram that goes row by row, with a budget that rises until a board fits it."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from symfold.boards.diagrams.meter import Meter, Overrun
from symfold.boards.diagrams.ordering import MAX_CELLS_DIAGRAM, Walk, ordering_of
from symfold.boards.model.board import Board
from symfold.boards.prove.cases import Case, Report, within_case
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


@dataclass(frozen=True, eq=False)
class DiagramTask:
    """Find the best board of a case if any scores at least one of the `targets`, which fall.

    The outcome's bound holds for the boards of that case alone.
    """

    goal: Goal
    targets: tuple[int, ...]
    most_arcs: float
    effort: float
    memory: float = Terms.memory
    floors: tuple[int, ...] = (0,)
    case: Case = ()

    def __call__(self) -> Outcome:
        shape = self.goal.shape
        if (ordering := ordering_of(shape)) is None:
            return Outcome()
        from symfold.boards.diagrams.refinement import paths
        from symfold.boards.diagrams.whole import Floors, best_boards

        prices = self.goal.prices()
        budgets = [prices.budget(target) for target in self.targets]
        prices = within_case(prices, shape, self.case, budgets[-1])
        meter = Meter(self.most_arcs, self.memory)
        floors = Floors(list(self.floors), learning=not self.case)
        diagrams = best_boards(ordering, prices, budgets, meter, every_image=False, floors=floors)
        bound = board = None
        with suppress(Overrun):
            for target, diagram in zip(self.targets, diagrams, strict=True):
                if diagram:
                    values = np.array(next(paths(diagram)))[np.argsort(ordering.cells)]
                    board = self.goal.filled(Board(shape, values))
                    bound = self.goal.score(board)
                    break
                bound = min(target - 1, prices.score(0))
        return Outcome(bound, board, Report.of(meter, shape.size, tuple(floors.costs)))

    def describe(self) -> str:
        return f"refuting {self.goal.claim(self.targets[-1])}"


class DiagramBound:
    """The work grows steeply with the budget, so its steps are long only while work is cheap.

    Once a short step is too much for one task, `CaseBound` takes over.
    """

    name = "sweep"  # its key in stores
    cases_name = "cases"

    def __init__(self, goal: Goal, terms: Terms) -> None:
        self._goal = goal
        self._terms = terms
        self.notes: dict[str, Any] = {
            "step": 1,
            "last": 0,
            "slice": _FIRST_SLICE,
            "overran": False,
            "hopeless": False,
            "fits": goal.shape.size <= MAX_CELLS_DIAGRAM
            and int(goal.shape.rings.max()) <= _MAX_RINGS,
            "leapt": False,  # whether a task had the largest slice
            "floors": [0],
            "outgrown at": -1,  # the widest turn of the task that was too much, if any was
        }

    def task(self, score: int, bound: int) -> DiagramTask | None:
        notes = self.notes
        grain = self._goal.grain
        expected = notes["slice"] if notes["overran"] else 4 * notes["last"] + _CHEAP
        too_dear = notes["hopeless"] or expected > _MAX_ARCS_ASIDE
        if not notes["fits"] or notes["outgrown at"] >= 0 or (too_dear and not self._terms.leading):
            return None
        gap = (bound - score) // grain
        step = min(gap, notes["step"] + (not notes["overran"]))
        most = min(notes["slice"], _MAX_SLICE)
        if self._terms.leading and gap <= _NEAR and not notes["leapt"]:
            step = gap  # the budgets share layer 1, which is most of the work until the last few
            most = _MAX_SLICE
            expected = max(expected, self._goal.shape.size**3)
        drops = {step * part // _TARGETS for part in range(_TARGETS)} | {step - 1}
        targets = tuple(bound - drop * grain for drop in sorted(drops))
        effort = min(expected, most) / ARCS_PER_SECOND
        floors = tuple(notes["floors"])
        return DiagramTask(self._goal, targets, most, effort, self._terms.memory, floors)

    def absorb(self, task: DiagramTask, outcome: Outcome) -> None:
        notes = self.notes
        report = outcome.notes
        if report is None:
            notes["fits"] = False
            return
        notes["floors"] = list(report.floors)
        notes["leapt"] = notes["leapt"] or task.most_arcs >= _MAX_SLICE
        if report.overran:
            self._back_off(task, report)
            return
        is_flat = report.arcs < 1.5 * notes["last"] + _CHEAP
        notes["step"] = 2 * notes["step"] if is_flat else max(2, notes["step"] // 2)
        notes["slice"] = max(_FAIR_SLICE, 30 * report.arcs)
        notes.update(last=report.arcs, overran=False)
        notes["hopeless"] = report.passes < _HOPELESS_PASSES and report.arcs > _FAIR_SLICE / 2

    def walk_to_split(self) -> Walk | None:
        ordering = ordering_of(self._goal.shape)
        return ordering if ordering and ordering.width <= _MAX_WIDTH_TO_SPLIT else None

    def case_task(
        self, case: Case, target: int, bound: int, most: int, effort: float
    ) -> DiagramTask:
        floors = tuple(self.notes["floors"])
        return DiagramTask(self._goal, (target,), most, effort, self._terms.memory, floors, case)

    def _back_off(self, task: DiagramTask, report: Report) -> None:
        notes = self.notes
        is_short_step = len(task.targets) <= 2
        if is_short_step and (report.is_out_of_memory or task.most_arcs >= _MAX_SLICE):
            notes["outgrown at"] = report.widest_turn
        had_fair_try = is_short_step and task.most_arcs >= _FAIR_SLICE
        notes["hopeless"] = had_fair_try and report.passes < _HOPELESS_PASSES
        if is_short_step or report.passes > 2:
            notes["slice"] *= 4
        notes.update(step=max(1, notes["step"] // 4), overran=True)
