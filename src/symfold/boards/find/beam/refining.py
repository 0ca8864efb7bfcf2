"""Adding a layer to a diagram, within a limited width. Importing this imports Numba."""

import numpy as np

from symfold.boards.diagrams.prices import NEVER
from symfold.boards.diagrams.rows import SOURCE, TARGET, VALUE
from symfold.boards.find.beam import kernels
from symfold.boards.find.beam.course import Course
from symfold.boards.find.beam.diagram import Diagram
from symfold.boards.model.lattice import Ints

_RANKS = 8  # a node is dropped if its estimate is this many grains above its level's lowest
_ARCS_PER_NODE = 3  # on average; a layer that needs more room than this is given up
_MAX_ARCS = 20_000_000


def refined(
    diagram: Diagram, course: Course, layer: int, *, width: int, budget: int, slack: int, seed: int
) -> tuple[Diagram | None, int]:
    """The diagram with one more layer, and the number of arcs that this took.

    It has the paths found that cost at most the budget, and at most `slack` more than the best of
    them. It is None if there are none.
    """
    steps = course.steps(layer)
    if steps is None:
        return None, 0
    levels = len(course.cells)
    room = min(levels * (_ARCS_PER_NODE * width + layer), _MAX_ARCS)
    fine = kernels.Fine(
        np.empty((room, 4), dtype=np.int32),
        np.zeros(room + width + 1, dtype=np.int32),
        np.zeros(levels + 1, dtype=np.int64),
    )
    tariffs = _tariffs(course, layer)
    coarse = _coarse(diagram, course, layer, steps, budget)
    scratch = _scratch(width, layer)
    made, is_whole = kernels.forwards(coarse, steps, tariffs, course.grain, seed, scratch, fine)
    if not is_whole:
        return None, made

    last = fine.firsts[-1]
    limit = min(budget, int(fine.spent[last]) + slack)
    to_go = np.full(last + 1, limit + 1, dtype=np.int32)
    to_go[last] = 0
    start = kernels.backwards(fine.arcs[:made], fine.spent, limit, to_go)
    arcs = fine.arcs[start:made].copy()
    turns = np.searchsorted(fine.firsts, arcs[:, SOURCE], side="right") - 1
    is_kept = to_go <= limit
    numbers = np.cumsum(is_kept, dtype=np.int32) - 1
    arcs[:, [SOURCE, TARGET]] = numbers[arcs[:, [SOURCE, TARGET]]]
    np.maximum(arcs[:, VALUE], 0, out=arcs[:, VALUE])
    return Diagram(arcs, turns, to_go[is_kept]), made


def _tariffs(course: Course, layer: int) -> Ints:
    """By cell, the kernel's tariff. A choice that the course forbids is beyond any budget."""
    prices = course.prices
    regrets = np.where(course.options, prices.regrets[course.cells], NEVER)[:, layer - 1 :]
    paid = regrets.min(axis=1) if layer > 1 else 0
    joining = regrets[:, 0] - paid
    passing = regrets[:, 1:].min(axis=1, initial=NEVER) - paid
    rates = (layer, prices.equal[layer - 1], prices.doubled[layer - 1])
    return np.column_stack([np.tile(rates, (len(regrets), 1)), joining, passing])


def _coarse(
    diagram: Diagram, course: Course, layer: int, steps: Ints, budget: int
) -> kernels.Coarse:
    arcs = diagram.arcs
    if layer == 1:
        arcs = arcs.copy()
        arcs[course.is_served, VALUE] = -1  # the kernel passes by any cell that has a value
    starts = np.searchsorted(arcs[:, SOURCE], np.arange(len(diagram.to_go) + 1))
    owns, arounds, _ = steps.T
    may_join = course.options[:, layer - 1]
    supportable = np.zeros(len(diagram.to_go), dtype=np.int64)
    kernels.find_supportable(arcs, diagram.turns, owns.copy(), arounds * may_join, supportable)
    return kernels.Coarse(starts, arcs, budget - diagram.to_go.astype(np.int64), supportable)


def _scratch(width: int, layer: int) -> kernels.Scratch:
    most = width * (layer + 1)  # a node has an arc for each layer, and one for the rest
    return kernels.Scratch(
        nodes=np.zeros((width, 4), dtype=np.int64),
        reached=np.empty((most, 4), dtype=np.int64),
        arcs=np.empty((most, 4), dtype=np.int32),
        table=np.empty(4 << most.bit_length(), dtype=np.int32),
        ranks=np.empty(most, dtype=np.int64),
        counts=np.empty(_RANKS, dtype=np.int64),
        places=np.empty(_RANKS, dtype=np.int64),
    )
