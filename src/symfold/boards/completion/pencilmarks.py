"""The solver that keeps a set of allowed values per cell, and decides the layers from the lowest.

A step asks whether one cell holds one value. Between steps, marks are struck out if they lack
support, or would lift the tuples' penalty past what the target allows.
"""

from typing import NamedTuple

import numpy as np

from symfold.boards.completion.components import Layout, LookUp
from symfold.boards.model.lattice import Ints
from symfold.boards.tuples.tables import INVALID, Bytes
from symfold.run.compiled import kernel

ENDLESS = 1 << 40
CELL, VALUE, TRAIL = range(3)
LAYER = 8  # more than any number of ways, so the needs of a lower layer come first
HIGHEST = np.array([max(bits.bit_length() - 1, 0) for bits in range(256)])
LOWEST = HIGHEST[np.arange(256) & -np.arange(256)]
COUNT = np.array([bits.bit_count() for bits in range(256)])
SOLE = np.where(LOWEST == HIGHEST, HIGHEST, 0)  # the value if just one is left, else 0


class PencilStack(NamedTuple):
    """A search that can be paused."""

    marks: Ints
    keys: Ints  # with the centre unknown
    costs: Ints  # each tuple's fewest half-penalties
    trail: Ints  # its length, then 256 * cell + former marks for each change
    path: Ints  # for each depth: the cell, the value that it was given, the trail's length before
    depth: Ints  # one number


def start(layout: Layout, tables: LookUp) -> PencilStack:
    size = len(layout.marks)
    count = layout.open_count
    keys, costs, trail, path, depth = (
        np.zeros(shape, dtype=np.int64) for shape in (size, size, 7 * size + 1, (count + 1, 3), 1)
    )
    return PencilStack(layout.marks.copy(), keys, costs, trail, path, depth)


@kernel
def search(
    layout: Layout,
    tables: LookUp,
    state: PencilStack,
    target: int,
    enough: int,
    work: int,
    best: Ints,
) -> tuple[int, int]:
    """Look for gains of `target` or more, as `subgrid.search` does."""
    marks = state.marks
    trail = state.trail
    path = state.path
    depth = state.depth[0]
    while work > 40 * len(marks):
        if target > enough:
            return target, work
        work -= 40 * len(marks)
        changes = trail[0]
        gain = _strike_unsupported(layout, marks, trail)
        if gain >= target and _strike_costly(layout, tables.least, state, target):
            if trail[0] > changes:
                continue
            cell, value = _next_question(layout, tables.least, state)
            if cell >= 0:
                path[depth, CELL] = cell
                path[depth, VALUE] = value
                path[depth, TRAIL] = trail[0]
                depth += 1
                _keep(marks, trail, cell, 1 << value)
                continue
            for cell in range(layout.open_count):  # every mark is supported, so take the highest
                best[cell] = HIGHEST[marks[cell]]
            target = gain + 1
        if depth == 0:
            return target, work
        depth -= 1
        while trail[0] > path[depth, TRAIL]:
            marks[trail[trail[0]] >> 8] = trail[trail[0]] & 255
            trail[0] -= 1
        _keep(marks, trail, path[depth, CELL], ~(1 << path[depth, VALUE]))
    state.depth[0] = depth
    return target, 0


@kernel
def _keep(marks: Ints, trail: Ints, cell: int, bits: int) -> None:
    if marks[cell] & ~bits:
        trail[0] += 1
        trail[trail[0]] = cell << 8 | marks[cell]
        marks[cell] &= bits


@kernel
def _strike_unsupported(layout: Layout, marks: Ints, trail: Ints) -> int:
    """Apply the rule to the marks. Returns a bound on the gain, or -1 for a contradiction."""
    rings = layout.rings
    keys = layout.keys
    held = layout.held
    gain = 0
    for cell in range(len(marks) - 1):
        if keys[cell] == 0:
            continue
        # The values that one neighbour may hold, that two may, and that one certainly does.
        once = held[cell] | 1
        twice = held[cell]
        sure = held[cell]
        for slot in range(6):
            twice |= once & marks[rings[cell, slot]]
            once |= marks[rings[cell, slot]]
            sure |= 1 << SOLE[marks[rings[cell, slot]]]
        _keep(marks, trail, cell, once ^ (once + 1))  # up to the first value that none can give
        if marks[cell] == 0:
            return -1
        needed = (1 << LOWEST[marks[cell]]) - 2
        unmet = needed & ~sure
        spare = -COUNT[unmet]  # the neighbours that could give an unmet value, beyond those needed
        for slot in range(6 if unmet else 0):
            spare += (marks[rings[cell, slot]] & unmet) != 0
        if spare < 0:
            return -1
        for slot in range(6 if unmet else 0):
            offered = marks[rings[cell, slot]] & unmet
            alone = offered & ~twice
            if COUNT[alone] > 1:
                return -1
            if alone or (offered and not spare):
                _keep(marks, trail, rings[cell, slot], alone if alone else offered)
        if cell < layout.open_count:
            gain += HIGHEST[marks[cell]] - 1
    return gain


@kernel
def _strike_costly(layout: Layout, least: Bytes, state: PencilStack, target: int) -> bool:
    """Strike out the values that the target cannot afford. False if it is out of reach."""
    rings = layout.rings
    strides = layout.strides
    marks = state.marks
    keys = state.keys
    costs = state.costs
    for cell in range(len(marks)):
        keys[cell] = layout.keys[cell]
    for cell in range(layout.open_count):
        for slot in range(6):
            keys[rings[cell, slot]] += SOLE[marks[cell]] * strides[cell, slot]
    slack = layout.total - 2 * target
    for cell in range(len(marks) - 1):
        costs[cell] = _cost(least, keys[cell], marks[cell])
        slack -= costs[cell]
    if slack < 0:
        return False
    for cell in range(layout.open_count):
        bits = marks[cell]
        if SOLE[bits]:
            continue
        for value in range(1, 8):
            if _cost(least, keys[cell], bits & 1 << value) - costs[cell] > slack:
                bits &= ~(1 << value)
        while bits and _rise(rings, strides, least, marks, keys, costs, cell, LOWEST[bits]) > slack:
            bits &= bits - 1
        if bits == 0:
            return False
        _keep(marks, state.trail, cell, bits)
    return True


@kernel
def _cost(least: Bytes, key: int, bits: int) -> int:
    """The fewest half-penalties of a tuple whose centre has these marks."""
    cost = ENDLESS
    while bits:
        halves = int(least[key + LOWEST[bits]])
        if halves != INVALID and halves < cost:
            cost = halves
        bits &= bits - 1
    return cost


@kernel
def _rise(
    rings: Ints,
    strides: Ints,
    least: Bytes,
    marks: Ints,
    keys: Ints,
    costs: Ints,
    cell: int,
    value: int,
) -> int:
    """The half-penalties that the bound gains if an undecided cell takes a value."""
    rise: int = _cost(least, keys[cell], 1 << value) - costs[cell]
    for slot in range(6):
        other = rings[cell, slot]
        rise += _cost(least, keys[other] + value * strides[cell, slot], marks[other]) - costs[other]
    return rise


@kernel
def _next_question(layout: Layout, least: Bytes, state: PencilStack) -> tuple[int, int]:
    """The cheapest cell to meet the most pressing need: a low value that few cells can give."""
    rings = layout.rings
    marks = state.marks
    needy = -1
    need = 0
    fewest = ENDLESS
    for cell in range(len(marks) - 1):
        held = layout.held[cell] | 1
        for slot in range(6):
            held |= 1 << SOLE[marks[rings[cell, slot]]]
        value = LOWEST[~held & 255]
        if layout.keys[cell] and 0 < value < HIGHEST[marks[cell]]:
            ways = LAYER * value + (LOWEST[marks[cell]] <= value)
            for slot in range(6):
                ways += marks[rings[cell, slot]] >> value & 1
            if ways < fewest:
                needy = cell
                need = value
                fewest = ways
    choice = -1
    lowest = 8 * ENDLESS
    for slot in range(7 if needy >= 0 else 0):
        cell = needy if slot == 6 else rings[needy, slot]
        if marks[cell] >> need & 1:
            rise = _rise(rings, layout.strides, least, marks, state.keys, state.costs, cell, need)
            if rise < lowest:
                choice = cell
                lowest = rise
    return choice, need
