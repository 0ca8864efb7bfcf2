"""Proof by decision diagrams, with a budget that is raised until a board fits it."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from symfold.boards.diagrams.ordering import MAX_CELLS_DIAGRAM, ordering_of
from symfold.boards.model.board import Board
from symfold.boards.model.patterns import repaired
from symfold.boards.proofs.goal import Goal, Outcome

_ARCS_PER_SECOND = 10**7
_FIRST_SLICE = 3 * 10**7
_MAX_ARCS_ASIDE = 3 * 10**8  # where the proof is not the run's purpose
_CHEAP = 10**6
_TARGETS = 6
_HOPELESS_PASSES = 0.4  # a dear task that got no further is far from the optimum


class _Work(NamedTuple):
    arcs: int
    passes: float  # how many times it crossed the shape
    overran: bool


@dataclass(frozen=True, eq=False)
class DiagramTask:
    """Find an optimal board if any scores at least one of the `targets`, which fall."""

    goal: Goal
    targets: tuple[int, ...]
    most_arcs: int
    effort: float

    def __call__(self) -> Outcome:
        shape = self.goal.shape
        if (ordering := ordering_of(shape)) is None:
            return Outcome()
        from symfold.boards.diagrams.refinement import Meter, Overrun, best_boards, paths

        prices, meter = self.goal.prices(), Meter(self.most_arcs)
        budgets = [prices.budget(target) for target in self.targets]
        diagrams = best_boards(ordering, prices, budgets, meter, every_image=False)
        bound = board = None
        with suppress(Overrun):
            for target, diagram in zip(self.targets, diagrams, strict=True):
                if diagram:
                    values = np.array(next(paths(diagram)))[np.argsort(ordering.cells)]
                    board = self._filled(Board(shape, values))
                    bound = self.goal.score(board)
                    break
                bound = min(target - 1, prices.score(0))
        work = _Work(meter.arcs, meter.levels / shape.size, meter.arcs > meter.most)
        return Outcome(bound, board, work)

    def _filled(self, board: Board) -> Board:
        """The board with sensible values in the layers that the goal does not count."""
        filled = repaired(board.shape, board.values)
        return max(filled, board, key=self.goal.score)


class DiagramBound:
    """The work grows steeply with the budget, so its steps are long only while work is cheap."""

    name = "sweep"  # its key in stores

    def __init__(self, goal: Goal, leading: bool) -> None:
        self._goal, self._leading = goal, leading
        self.notes: dict[str, Any] = {
            "step": 1,
            "last": 0,
            "slice": _FIRST_SLICE,
            "overran": False,
            "hopeless": False,
            "fits": goal.shape.size <= MAX_CELLS_DIAGRAM,
        }

    def task(self, score: int, bound: int) -> DiagramTask | None:
        notes, grain = self.notes, self._goal.grain
        expected = notes["slice"] if notes["overran"] else 4 * notes["last"] + _CHEAP
        too_dear = notes["hopeless"] or expected > _MAX_ARCS_ASIDE
        if not notes["fits"] or (too_dear and not self._leading):
            return None
        step = min((bound - score) // grain, notes["step"] + (not notes["overran"]))
        drops = {step * part // _TARGETS for part in range(_TARGETS)} | {step - 1}
        targets = tuple(bound - drop * grain for drop in sorted(drops))
        most = notes["slice"] if self._leading else min(notes["slice"], 2 * _MAX_ARCS_ASIDE)
        return DiagramTask(self._goal, targets, most, expected / _ARCS_PER_SECOND)

    def absorb(self, task: DiagramTask, outcome: Outcome) -> None:
        notes, work = self.notes, outcome.notes
        if work is None:
            notes["fits"] = False
        elif work.overran:
            is_short_step = len(task.targets) <= 2
            notes["hopeless"] = is_short_step and work.passes < _HOPELESS_PASSES
            notes["slice"] *= 4 if is_short_step or work.passes > 2 else 1
            notes.update(step=max(1, notes["step"] // 4), overran=True)
        else:
            is_flat = work.arcs < 1.5 * notes["last"] + _CHEAP
            notes["step"] = 2 * notes["step"] if is_flat else max(2, notes["step"] // 2)
            notes["slice"] = max(_FIRST_SLICE, 30 * work.arcs)
            notes.update(last=work.arcs, overran=False)
            notes["hopeless"] = work.passes < _HOPELESS_PASSES and work.arcs > _FIRST_SLICE / 2
