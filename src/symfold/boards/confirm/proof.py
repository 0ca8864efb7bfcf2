"""The whole proof: refine one diagram until it has no path, or until its paths are real boards."""

from collections.abc import Sequence
from contextlib import ExitStack, closing

import numpy as np

from symfold.boards.confirm.diagram import Means, Refinement, Shelf
from symfold.boards.confirm.kernels import COST_SHIFT, VALUE, Level
from symfold.boards.confirm.walk import Stage, Walk

_BUDGET_STEP = 4
_FIRST_LAYER_OF_DIVES = 4
_DIVES = 8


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


def board_within(
    walk: Walk, budget: int, plan: Sequence[Stage], means: Means, path: Sequence[int] = ()
) -> list[int] | None:
    """A board whose penalty is at most the budget, or None if there is none.

    With the labels of a `path`, this is a dive: it looks only among the boards of that path. A dive
    that fails shows nothing, but one that succeeds spares the upper layers of the whole diagram.
    """
    whole = [stage for stage in plan if stage.is_closed and stage.rings >= max(walk.ring.values())]
    rng = np.random.default_rng(0)
    with ExitStack() as files:
        coarse = files.enter_context(closing(Shelf()))
        one, room = np.arange(2, dtype=np.int32), np.array([budget], np.int16)
        for turn, label in enumerate(path):
            coarse[turn] = Level(one, one[:1], np.array([label], np.int32), room)
        for stage in plan:
            fine = files.enter_context(closing(Shelf()))
            with closing(coarse), closing(Shelf()) as checkpoints:
                if not Refinement(coarse, walk, stage, budget, means).build(fine, checkpoints):
                    return None
            coarse = fine
            if not path and stage in whole and stage.layer >= _FIRST_LAYER_OF_DIVES:
                rest = whole[whole.index(stage) + 1 :]
                for _ in range(_DIVES):
                    labels = _cheap_path(coarse, walk, budget, rng)
                    if values := board_within(walk, budget, rest, means, labels):
                        return values
        labels = _cheap_path(coarse, walk, budget, rng)
    return [label & VALUE for _, label in sorted(zip(walk.lap, labels, strict=True))]


def _cheap_path(diagram: Shelf, walk: Walk, budget: int, rng: np.random.Generator) -> list[int]:
    """The labels of a lap within the limits: at each turn, an arc that leaves the most to spare."""
    labels = []
    node = paid = 0
    for turn in range(walk.restart):
        level = diagram[turn]
        arcs = rng.permutation(np.flatnonzero(level.sources == node))
        targets = np.searchsorted(level.starts, arcs, side="right") - 1
        totals = paid + (level.labels[arcs] >> COST_SHIFT)
        choice = np.argmax(np.minimum(level.room[targets], walk.limit(turn, budget)) - totals)
        node, paid = targets[choice], totals[choice]
        labels.append(int(level.labels[arcs[choice]]))
    return labels
