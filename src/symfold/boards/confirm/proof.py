"""The whole proof: refine one diagram until it has no path, or until its paths are real boards."""

from collections.abc import Iterable
from contextlib import ExitStack, closing

import numpy as np

from symfold.boards.confirm.diagram import Means, Refinement, Shelf
from symfold.boards.confirm.kernels import COST_SHIFT, VALUE
from symfold.boards.confirm.walk import Stage, Walk

_BUDGET_STEP = 4


def board_below(kind: str, order: int, penalty: int, means: Means) -> list[int] | None:
    """The values, in reading order, of a board with a lower penalty. None if there is none.

    The last budget alone is the proof. The smaller ones cost little beside it, and find a board
    where `penalty` is so far above the least that the last diagram would be huge.
    """
    walk = Walk(kind, order)
    for budget in range((penalty - 1) % _BUDGET_STEP, penalty, _BUDGET_STEP):
        if values := board_within(walk, budget, stages(walk), means):
            return values
    return None


def stages(walk: Walk) -> list[Stage]:
    """The stages in a quick order. Any is sound that has every layer closed in all the rings.

    A cell with d neighbours holds at most d + 1, and then has no unused edge. So d layers are all.
    """
    every = max(walk.ring.values())
    band = 7 + (every + 2) // 4
    plan = [(1, band, False), (2, band, False), (1, every, False), (2, every, False)]
    plan += [(1, every, True), (2, every, True)]
    plan += [(3, 8, False), (3, 12, False), (3, every, False), (3, every, True)]
    for layer in range(4, len(walk.steps) + 1):
        plan += [(layer, 8, False), (layer, 8, True), (layer, 12, False), (layer, 16, False)]
        plan += [(layer, every, False), (layer, every, True)]
    fitted = (Stage(layer, min(rings, every), is_closed) for layer, rings, is_closed in plan)
    return list(dict.fromkeys(fitted))


def board_within(walk: Walk, budget: int, plan: Iterable[Stage], means: Means) -> list[int] | None:
    """A board whose penalty is at most the budget, or None if there is none."""
    with ExitStack() as files:
        coarse = files.enter_context(closing(Shelf()))
        for stage in plan:
            fine = files.enter_context(closing(Shelf()))
            with closing(coarse), closing(Shelf()) as checkpoints:
                if not Refinement(coarse, walk, stage, budget, means).build(fine, checkpoints):
                    return None
            coarse = fine
        return _any_path(coarse, walk, budget)


def _any_path(diagram: Shelf, walk: Walk, budget: int) -> list[int]:
    """Any arc that fits the room of its target can be followed by another, up to the end."""
    values = {}
    node = paid = 0
    for turn, cell in enumerate(walk.lap):
        level = diagram[turn]
        arcs = np.flatnonzero(level.sources == node)
        targets = np.searchsorted(level.starts, arcs, side="right") - 1
        totals = paid + (level.labels[arcs] >> COST_SHIFT)
        fits = totals <= np.minimum(level.room[targets], walk.limit(turn, budget))
        choice = np.flatnonzero(fits)[0]
        node, paid = targets[choice], totals[choice]
        values[cell] = int(level.labels[arcs[choice]] & VALUE)
    return [values[cell] for cell in sorted(values)]
