"""The solver that works on tuples alone: branch and bound, finishing the narrowest tuple first.

Each tuple costs at least its cheapest completion, so the sum of those bounds the penalty.
"""

from typing import NamedTuple

import numpy as np

from symfold.boards.completion.components import Layout, LookUp
from symfold.boards.model.lattice import Ints
from symfold.boards.tuples.tables import INVALID, Bytes
from symfold.run.compiled import kernel

ENDLESS = 1 << 40
CELL, UNTRIED, COST = range(3)


class SubgridStack(NamedTuple):
    """A search that can be paused."""

    keys: Ints
    values: Ints  # 0 while unknown
    path: Ints  # for each depth: the cell, its untried values as bits, the cost before it is set
    failures: Ints  # how often each cell was left with no value that the target could afford
    depth: Ints  # one number


def start(layout: Layout, tables: LookUp) -> SubgridStack:
    values = np.log2(layout.marks).astype(np.int64)
    values[: layout.open_count] = 0
    keys = layout.keys + values
    path = np.zeros((layout.open_count + 1, 3), dtype=np.int64)
    costs = tables.least[keys]
    path[0] = -1, 0, ENDLESS if (costs == INVALID).any() else costs.sum()
    return SubgridStack(keys, values, path, np.zeros_like(values), np.zeros(1, dtype=np.int64))


@kernel
def search(
    layout: Layout,
    tables: LookUp,
    state: SubgridStack,
    target: int,
    enough: int,
    work: int,
    best: Ints,
) -> tuple[int, int]:
    """Look for gains of `target` or more, and write each better completion to `best`.

    Returns the target, raised above each gain found, and the work left. That is above zero only if
    the search is over: nothing meets the target, or it has passed `enough`.
    """
    rings = layout.rings
    strides = layout.strides
    least = tables.least
    keys = state.keys
    values = state.values
    path = state.path
    depth = state.depth[0]
    while work > len(keys):
        if depth < 0 or target > enough:
            return target, work
        work -= 20
        cell = path[depth, CELL]
        cost = path[depth, COST]
        slack = layout.total - 2 * target - cost
        if depth == layout.open_count:
            if slack >= 0:
                for other in range(depth):
                    best[other] = values[other]
                target = (layout.total - cost) // 2 + 1
            depth -= 1
            continue
        if cell < 0:
            work -= len(keys)
            cell = _next_cell(
                rings, keys, values, state.failures, tables.breadth, layout.open_count
            )
            path[depth, CELL] = cell
            path[depth, UNTRIED] = layout.marks[cell]
        _write(rings, strides, keys, values, cell, 0)
        value, rise = _cheapest(rings, strides, keys, least, cell, path[depth, UNTRIED])
        if rise > slack:
            state.failures[cell] += path[depth, UNTRIED] == layout.marks[cell]
            depth -= 1
            continue
        path[depth, UNTRIED] ^= 1 << value
        _write(rings, strides, keys, values, cell, value)
        depth += 1
        path[depth, CELL] = -1
        path[depth, COST] = cost + rise
    state.depth[0] = depth
    return target, 0


@kernel
def _write(rings: Ints, strides: Ints, keys: Ints, values: Ints, cell: int, value: int) -> None:
    change = value - values[cell]
    values[cell] = value
    keys[cell] += change
    for slot in range(6):
        keys[rings[cell, slot]] += change * strides[cell, slot]


@kernel
def _cheapest(
    rings: Ints, strides: Ints, keys: Ints, least: Bytes, cell: int, untried: int
) -> tuple[int, int]:
    """The untried value that adds the fewest half-penalties to the bound, and how many."""
    choice = 0
    lowest = ENDLESS
    for value in range(1, 8):
        if untried >> value & 1 and least[keys[cell] + value] != INVALID:
            rise = np.int64(least[keys[cell] + value]) - np.int64(least[keys[cell]])
            for slot in range(6):
                key = keys[rings[cell, slot]]
                after = np.int64(least[key + value * strides[cell, slot]])
                rise += ENDLESS if after == INVALID else after - np.int64(least[key])
            if rise <= lowest:
                choice = value
                lowest = int(rise)
    return choice, lowest


@kernel
def _next_cell(
    rings: Ints, keys: Ints, values: Ints, failures: Ints, breadth: Bytes, open_count: int
) -> int:
    """The unknown cell with the narrowest tuples and the most failures. `*` cells come last."""
    choice = -1
    narrowest = np.inf
    for cell in range(open_count):
        if values[cell] == 0:
            has_tuple = keys[cell] >= 8
            sum_of = 0
            fewest = INVALID
            count = 0
            for slot in range(7):
                key = keys[cell if slot == 6 else rings[cell, slot]]
                if key >= 8:
                    sum_of += breadth[key]
                    count += 1
                    if breadth[key] < fewest:
                        fewest = breadth[key]
            width = (fewest + sum_of / count) / (1 + failures[cell] / 4) + (
                0 if has_tuple else 1024
            )
            if width < narrowest:
                choice = cell
                narrowest = width
    return choice
