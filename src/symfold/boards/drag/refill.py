"""Exhaustive search for the best values of a few cells, with 5, 6 and 7 held alike as `CHAIN`."""

from functools import lru_cache

import numpy as np

from symfold.boards.drag.layout import CHAIN
from symfold.boards.model import lattice
from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape
from symfold.run.compiled import kernel

_OPEN = CHAIN + 1
_HOPELESS = 1000


@lru_cache(maxsize=32)
def neighbour_table(shape: Shape) -> Ints:
    """A row of six cells for each cell of a hexagon, with -1 for none."""
    return shape.cells_at(shape.places[:, None] + np.array(lattice.HEX_STEPS))


def best_values(
    values: Ints, neighbours: Ints, free: Ints, rng: np.random.Generator
) -> Ints | None:
    """`values` with the free cells set for the least penalty, or None if the rule cannot be kept.

    `neighbours` has a row of six per cell, with -1 for none. The rule binds the free cells and
    those beside them. Ties fall at random. A chain counts as free of penalty even if it is a loop.
    """
    trial = np.append(values, 0).astype(np.int64)  # the last entry stands for "no cell"
    trial[free] = _OPEN
    choices = rng.permuted(np.tile(np.arange(1, CHAIN + 1), (len(free), 1)), axis=1)
    best = trial.copy()
    tried = np.zeros(len(free) + 1, dtype=np.int64)
    spent = np.zeros_like(tried)
    _search(trial, neighbours.astype(np.int64), free.astype(np.int64), choices, tried, spent, best)
    return None if (best == _OPEN).any() else best[:-1]


@kernel
def keeps_rule(values: Ints, neighbours: Ints) -> bool:
    """What `is_valid` tells, fast enough for an inner loop. Results still go to `is_valid`."""
    for cell, value in enumerate(values):
        seen = 1
        for d in range(6):
            if neighbours[cell, d] >= 0:
                seen |= 1 << min(values[neighbours[cell, d]], 8)
        if value > 7 or (1 << value) - 1 & ~seen:
            return False
    return True


@kernel
def _waste(values: Ints, neighbours: Ints, cell: int) -> int:
    """Twice the cell's share of the filled cells' penalty; `_HOPELESS` if it cannot be valid."""
    value = values[cell]
    if value in (0, _OPEN):
        return 0
    seen = 0
    lacking = value - 1
    waste = 0
    for d in range(6):
        other = values[neighbours[cell, d]]
        if other == _OPEN:
            lacking -= 1
        elif 0 < other < value:
            again = seen >> other & 1
            seen |= 1 << other
            waste += 2 * again
            lacking -= 1 - again
        elif other == value != CHAIN:
            waste += 1
    return _HOPELESS if lacking > 0 else waste


@kernel
def _search(
    values: Ints, neighbours: Ints, free: Ints, choices: Ints, tried: Ints, spent: Ints, best: Ints
) -> None:
    """Branch and bound. Filling a cell never lowers any cell's waste, so `spent` is a bound."""
    least = _HOPELESS // 2
    depth = 0
    while depth >= 0:
        if depth == len(free):
            least = spent[depth]
            for cell in free:
                best[cell] = values[cell]
            depth -= 1
            continue
        cell = free[depth]
        values[cell] = _OPEN
        if tried[depth] == CHAIN:
            tried[depth] = 0
            depth -= 1
            continue
        if tried[depth] == 0:  # from here on, `spent` leaves out this cell's neighbours
            for d in range(6):
                spent[depth] -= _waste(values, neighbours, neighbours[cell, d]) % _HOPELESS
        values[cell] = choices[depth, tried[depth]]
        tried[depth] += 1
        cost = spent[depth] + _waste(values, neighbours, cell)
        for d in range(6):
            if cost < least:
                cost += _waste(values, neighbours, neighbours[cell, d])
        if cost < least:
            depth += 1
            spent[depth] = cost
