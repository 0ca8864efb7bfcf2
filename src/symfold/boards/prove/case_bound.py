"""A refutation that is too large for one diagram, split into cases that are tasks of their own.

Every cell of a valid board holds 1 or has a neighbour that does. So the boards fall into cases by
which of those cells is the first to hold 1. A case that outgrows its task is split again. Once no
case has a board that reaches the target, no board has.
"""

from collections.abc import Iterable
from math import prod
from typing import Any

from symfold.boards.prove.cases import Case
from symfold.boards.prove.diagram_bound import DiagramBound, DiagramTask
from symfold.boards.prove.sweep_bound import SweepBound, SweepTask
from symfold.boards.search.goal import ARCS_PER_SECOND, Goal, Outcome, Terms, time_for

CaseTask = DiagramTask | SweepTask

_MAX_ARCS = 2 * 10**9
_FIRST_ARCS_EXPECTED = 2 * 10**8
_STEP = 2  # scores refuted at once
_MAX_STEPS = 3  # weights can leave a vast gap, so then a step is this share of it


class CaseBound:
    """Takes over from `whole`. The cases of one target are the first cases of the next.

    Rows and sweeps each look for their own image of a board, so they never share their cases.
    """

    def __init__(self, goal: Goal, terms: Terms, whole: DiagramBound | SweepBound) -> None:
        self.name = whole.cases_name
        self._goal = goal
        self._terms = terms
        self._whole = whole
        self._running: set[Case] = set()
        self._is_stuck = False
        self.notes: dict[str, Any] = {
            "target": 0,
            "open": [],
            "refuted": [],
            "arcs": 0,  # made for this target
            "layer": 1,  # where the last case ended
        }

    def task(self, score: int, bound: int) -> CaseTask | None:
        notes = self.notes
        if not self._terms.leading or self._whole.notes["outgrown at"] < 0 or self._is_stuck:
            return None
        if not notes["open"] or notes["target"] > bound:
            if self._running:
                return None
            grain = self._goal.grain
            step = _STEP
            if self._goal.shape.weights:
                step = max(step, (bound - score) // grain // _MAX_STEPS)
            self._begin(bound - (step - 1) * grain)
        # A case with no board at one target has none at a higher one.
        notes["target"] = max(notes["target"], score + self._goal.grain)
        waiting = (case for case in _cases(notes["open"]) if case not in self._running)
        if (case := next(waiting, None)) is None:
            return None
        self._running.add(case)
        mean_arcs = (notes["arcs"] + _FIRST_ARCS_EXPECTED) / (len(notes["refuted"]) + 1)
        effort = mean_arcs / ARCS_PER_SECOND
        return self._whole.case_task(case, notes["target"], bound, _MAX_ARCS, effort)

    def absorb(self, task: CaseTask, outcome: Outcome) -> None:
        notes = self.notes
        report = outcome.notes
        self._running.remove(task.case)
        notes["arcs"] += report.arcs
        notes["layer"] = report.layer
        if outcome.bound is None or report.overran:
            self._replace(task.case, self._split(task.case, report.widest_turn))
            return
        # If the case had a board, it was the best there, so the target moves above it.
        notes["target"] = max(notes["target"], outcome.bound + 1)
        notes["refuted"].append(task.case)
        notes["open"] = [case for case in _cases(notes["open"]) if case != task.case]

    def lose(self, task: CaseTask, *, was_stale: bool) -> None:
        """A task came to nothing. Unless it was cancelled, its case may have been too large."""
        self._running.remove(task.case)
        if not was_stale:
            self._replace(task.case, self._split(task.case, self._whole.notes["outgrown at"]))

    @property
    def bound(self) -> int | None:
        """What is proved, once every case is refuted."""
        is_finished = self.notes["refuted"] and not self.notes["open"]
        return self.notes["target"] - 1 if is_finished else None

    def describe(self, bound: int, workers: int = 1) -> str | None:
        """How far the present refutation is. The time left assumes that the cases are alike."""
        notes = self.notes
        if not notes["open"] or notes["target"] > bound:
            return None
        share = sum(map(self._share, _cases(notes["refuted"])))
        cases = len(notes["refuted"]) + len(notes["open"])
        text = f"refuting {self._goal.claim(notes['target'])}, layer {notes['layer']}"
        text += f", {len(notes['refuted'])} of {cases} cases, {int(100 * share)}% done"
        if share:
            arcs_left = notes["arcs"] * (1 - share) / share
            text += f", roughly {time_for(arcs_left / max(workers, 1))} left"
        return text

    def is_sound(self) -> bool:
        """Whether the stored cases still cover every board, as far as their shares can tell."""
        shape = self._goal.shape
        if not all(type(cost) is int for cost in self._whole.notes.get("floors", [0]) or [None]):
            return False
        try:
            cases = _cases(self.notes["open"] + self.notes["refuted"])
            if not all(
                cell >= 0 and first in range(len(shape.neighbours[cell]) + 1)
                for case in cases
                for cell, first in case
            ):
                return False
        except (TypeError, ValueError, IndexError):
            return False
        return not cases or abs(sum(map(self._share, set(cases))) - 1) < 1e-9

    def _begin(self, target: int) -> None:
        cases = _cases(self.notes["refuted"] + self.notes["open"])
        cases = cases or self._split((), self._whole.notes["outgrown at"])
        self._is_stuck = not cases
        self.notes.update(target=target, open=cases, refuted=[], arcs=0, layer=1)

    def _replace(self, case: Case, parts: list[Case]) -> None:
        if parts:
            others = [other for other in _cases(self.notes["open"]) if other != case]
            self.notes["open"] = others + parts
        else:
            self._is_stuck = True

    def _split(self, case: Case, widest_turn: int) -> list[Case]:
        """Split at an inner cell of the frontier at the widest turn, or the nearest still free."""
        shape = self._goal.shape
        walk = self._whole.walk_to_split()
        if walk is None:
            return []
        width = walk.width
        ones = [(cell, *shape.neighbours[cell])[first] for cell, first in case]
        taken = {cell for one in ones for cell in (one, *shape.neighbours[one])}
        cells = walk.cells.tolist()
        free = [turn for turn, cell in enumerate(cells) if cell not in taken]
        if not free:
            return []

        def remoteness(turn: int) -> tuple[int, int]:
            return abs(turn + width - widest_turn) // (width + 1), -shape.rings[cells[turn]]

        cell = cells[min(free, key=remoteness)]
        return [(*case, (cell, first)) for first in range(len(shape.neighbours[cell]) + 1)]

    def _share(self, case: Case) -> float:
        return 1 / prod(len(self._goal.shape.neighbours[cell]) + 1 for cell, _ in case)


def _cases(stored: Iterable[Any]) -> list[Case]:
    return [tuple((cell, first) for cell, first in case) for case in stored]
