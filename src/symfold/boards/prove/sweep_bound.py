"""Bounds and proofs for a plain hexagon, triangle or square, by sweeps of ever more rings."""

import math
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from symfold.boards.diagrams.meter import Meter, Overrun
from symfold.boards.diagrams.ordering import WIDEST, Walk
from symfold.boards.diagrams.prices import is_uncapped
from symfold.boards.diagrams.sectors import is_regular, sweep_of
from symfold.boards.model.board import Board
from symfold.boards.prove.cases import Case, Report, within_case
from symfold.boards.search.goal import ARCS_PER_SECOND, Goal, Outcome, Terms, time_for

_LEAST_CELLS = 100  # the diagram by rows settles a smaller shape at once
_FIRST_RINGS = {"hex": 10, "triangle": 10, "square": 9}  # a king's penalty lies in higher layers
_BAND_LAYERS = 3  # more rings pay better than a fourth layer
_PATIENCE = 3.0  # a band may take this many times the work of its first layer
_LEAST_SLICE = 10**8
_MAX_SLICE = 2 * 10**9  # past this, the work is split into cases
_MAX_ARCS_ASIDE = 5 * 10**7  # where the proof is not the run's purpose
_OVERDRAFT = 10  # a task may make this many times the arcs expected of it
_GROWTH = 2  # of the work, with each step or ring
_BORDER_CELLS_PER_SCORE = 70  # a step refutes two scores, and one more for so many cells
_MAX_STEPS_FORECAST = 6


@dataclass(frozen=True, eq=False)
class SweepTask:
    """Refute the `targets`, which fall one by one from the bound, until one cannot be refuted.

    If the rings are the whole shape, that one comes with a board. The outcome's bound holds for
    the boards of the case alone.
    """

    goal: Goal
    rings: int
    targets: tuple[int, ...]
    most_arcs: float
    effort: float
    memory: float = Terms.memory
    case: Case = ()
    patience: float = math.inf

    def __call__(self) -> Outcome:
        meter = Meter(self.most_arcs, self.memory)
        bound = board = None
        sweep = sweep_of(self.goal.shape, self.rings)
        if sweep.open.width + sweep.closed.width > WIDEST:
            return Outcome()
        from symfold.boards.diagrams.sweep import board_within, first_layers, survives

        prices = self.goal.prices()
        budgets = [prices.budget(target) for target in self.targets]
        prices = within_case(prices, self.goal.shape, self.case, budgets[-1])
        layers = min(_BAND_LAYERS, self.goal.layers or _BAND_LAYERS, len(prices.equal))
        with suppress(Overrun):
            first = first_layers(sweep, prices, budgets[-1], meter, self.patience)
            for target, budget in zip(self.targets, budgets, strict=True):
                if first and self.is_whole:
                    if values := board_within(sweep, prices, first, budget, meter):
                        by_cell = np.array(values)[np.argsort(sweep.closed.cells)]
                        board = self.goal.filled(Board(self.goal.shape, by_cell))
                        bound = target
                        break
                elif first and survives(sweep, prices, first, budget, layers, meter):
                    break
                bound = target - 1
        return Outcome(bound, board, Report.of(meter, sweep.lap))

    @property
    def is_whole(self) -> bool:
        return self.rings >= int(self.goal.shape.rings.max())


class SweepBound:
    """Lowers the bound step by step, and takes more rings whenever those it has give no more.

    Cells on a band's inner edge are excused, so a band that is too narrow for its budget has very
    many paths. A wider one is then the cheaper, so a band is given up early while there is a wider.
    Once a sweep of the whole shape is too much for one task, `CaseBound` takes over.
    """

    name = "sectors"
    cases_name = "cases of sectors"

    def __init__(self, goal: Goal, terms: Terms) -> None:
        shape = goal.shape
        self._goal = goal
        self._terms = terms
        self._all_rings = int(shape.rings.max())
        self._longest_step = 2 + int((shape.rings == 1).sum()) // _BORDER_CELLS_PER_SCORE
        self.applies = (
            is_regular(shape)
            and shape.kind in _FIRST_RINGS
            and shape.size >= _LEAST_CELLS
            and is_uncapped(shape)
        )
        self.notes: dict[str, Any] = {
            "rings": self._widened(_FIRST_RINGS.get(shape.kind, 0)),
            "step": self._longest_step,  # the scores to refute at once
            "expected": 5000 * shape.size,  # the arcs of the next task
            "arcs": 0,  # made so far
            "layer": 0,  # where the last task ended
            "memory": 0,  # what proved too little for a wider band, if any did
            "is spent": False,  # whether the widest band has given all that it can
            "was leading": False,
            "outgrown at": -1,  # the widest turn of the task that was too much, if any was
        }

    @property
    def is_open(self) -> bool:
        """Whether it has more to give, by itself or in cases."""
        if self._terms.memory > 1.5 * self.notes["memory"] > 0:  # a resumed run was given more
            self.notes.update({"memory": 0, "is spent": False})
        return self.applies and not self.notes["is spent"]

    def task(self, score: int, bound: int) -> SweepTask | None:
        notes = self.notes
        expected = notes["expected"]
        if not self.is_open or notes["outgrown at"] >= 0:
            return None
        if expected > _MAX_ARCS_ASIDE and not self._terms.leading:
            return None
        step = notes["step"]
        if step > 1 and bound - score == step + 1:
            step += 1  # a last step of one would repeat nearly all the work
        targets = tuple(range(bound, max(score, bound - step), -1))
        rings = notes["rings"]
        most = min(max(_OVERDRAFT * expected, _LEAST_SLICE), _MAX_SLICE)
        effort = min(expected, most) / ARCS_PER_SECOND
        can_widen = rings < self._all_rings and not notes["memory"]
        patience = _PATIENCE if can_widen else math.inf
        memory = self._terms.memory
        return SweepTask(self._goal, rings, targets, most, effort, memory, patience=patience)

    def absorb(self, task: SweepTask, outcome: Outcome) -> None:
        notes = self.notes
        report = outcome.notes
        if report is None:
            self._narrow(task)
            return
        notes["arcs"] += report.arcs
        notes["layer"] = report.layer
        notes["was leading"] = self._terms.leading
        notes["expected"] = _GROWTH * report.arcs
        is_refuted = outcome.bound is not None and outcome.bound < task.targets[-1]
        is_too_much = report.is_out_of_memory or report.arcs > _MAX_SLICE
        if is_refuted or outcome.board:
            return
        notes["step"] = max(1, len(task.targets) // 2)
        if task.patience < math.inf and not is_too_much:
            notes["rings"] = self._widened(task.rings + 1)
            if notes["rings"] == self._all_rings:  # no inner edge is excused any more
                notes["step"] = self._longest_step
        elif not report.overran:
            notes["is spent"] = True
        elif len(task.targets) > 1:
            return  # the shorter step may do
        elif is_too_much and task.is_whole:
            notes["outgrown at"] = min(report.widest_turn, self._goal.shape.size - 1)
        elif is_too_much:
            self._narrow(task)

    def describe(self, task: SweepTask, score: int) -> str:
        """How far the proof is. The time left assumes that each step grows as they usually do."""
        notes = self.notes
        rings = "all rings" if task.is_whole else f"the outer {task.rings} rings"
        text = f"refuting {self._goal.claim(task.targets[-1])} on {rings}"
        if not notes["layer"]:
            return text
        text += f", last in layer {notes['layer']}"
        steps = 1 + max(task.targets[-1] - score - 1, 0) // self._longest_step
        if steps > _MAX_STEPS_FORECAST:
            return text
        left = sum(notes["expected"] * _GROWTH**step for step in range(steps))
        share = notes["arcs"] / (notes["arcs"] + left)
        return f"{text}, {int(100 * share)}% done, roughly {time_for(left)} left"

    def describe_stored(self, score: int, bound: int) -> str | None:
        """The same of the next task, if the last was part of a proof."""
        task = self.task(score, bound) if score < bound and self.notes["was leading"] else None
        return self.describe(task, score) if task else None

    def walk_to_split(self) -> Walk:
        return sweep_of(self._goal.shape, self._all_rings).closed

    def case_task(self, case: Case, target: int, bound: int, most: int, effort: float) -> SweepTask:
        targets = tuple(range(bound, target - 1, -1))
        memory = self._terms.memory
        return SweepTask(self._goal, self._all_rings, targets, most, effort, memory, case)

    def _narrow(self, task: SweepTask) -> None:
        """Go back by a ring, and be patient there. If that was done before, no band is left."""
        self.notes["is spent"] = bool(self.notes["memory"])
        self.notes["memory"] = int(task.memory)
        self.notes["rings"] = task.rings - 1

    def _widened(self, rings: int) -> int:
        """The innermost rings have so few cells that they come together."""
        return self._all_rings if rings >= self._all_rings - 3 else rings
