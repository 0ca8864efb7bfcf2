"""Reduction and dragging, compiled. `g` is a `layout.GRID` record, and cells are its slots.

Every change wakes the cells near it, and a local pass looks only at those. So a local cycle costs
nothing where the board lies still, yet spreads as far as the exchanges carry it.
"""

import math
from typing import Any, cast

import numba
import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from symfold.boards.drag.layout import (
    BACKWARD,
    BLOCK,
    CHAIN,
    COVERED,
    FORWARD,
    MAX_PASSES,
    NEAR,
    OPPOSITE,
    PARTNERS,
    PRIME,
)
from symfold.boards.model.lattice import Ints
from symfold.run.compiled import Function, kernel

Record = Any
_AWAKE_BOTH_WAYS = 3
_FARTHEST = int(NEAR.max())
_lowest_bit: Any = trailing_zeros
_wide: Any = np.int64  # Numba compiles a function again for each width of its arguments


def _inner(function: Function) -> Function:
    """For a function that only kernels call. It compiles sooner, having no entry from Python."""
    options: Any = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(**options)(function))


@_inner
def _inside(cell: int) -> int:
    """The same slot, in a form which shows the compiler that no index near it is negative."""
    return max(cell & 0xFFFF, _FARTHEST)


@_inner
def _draw(g: Record, limit: int) -> int:
    """A random number below the limit, by Lehmer's generator."""
    g.random = g.random * 48271 % PRIME
    return int(g.random * limit >> 31)


@_inner
def _draw_direction(g: Record) -> int:
    return FORWARD if _draw(g, 2) else BACKWARD


@_inner
def _supported(seen: int) -> int:
    """The highest value that these neighbours allow."""
    present = seen + 0x77770  # any count above 0 carries into its top bit
    one = present >> 7 & 1
    two = present >> 11 & one
    three = present >> 15 & two
    return 1 + one + two + three + (present >> 19 & three)


@_inner
def _dependents(g: Record, cell: int) -> int:
    """A bit for each neighbour that needs this cell's value and has it nowhere else."""
    cell = _inside(cell)
    value = g.value[cell]
    mask = 0
    for d in range(6):
        other = cell + NEAR[d]
        mask |= int((g.value[other] > value) & (g.seen[other] >> 4 * value & 7 == 1)) << d
    return mask


@_inner
def _chain_worth(g: Record, cell: int) -> int:
    """The chain edges that this cell adds, less one if it closes a loop that must waste one."""
    links = int(g.seen[cell] >> 4 * CHAIN)
    if links < 2:
        return links
    before = cell
    here = cell
    length = 0
    while length == 0 or here != cell:
        here = _inside(here)
        ahead = 0
        for d in range(6):
            other = here + NEAR[d]
            if (other != before) & ((g.value[other] == CHAIN) | (other == cell)):
                ahead = other
        if not ahead:
            return 2
        before = here
        here = ahead
        length += 1
    return 1 if length % 3 else 2


@_inner
def _write(g: Record, cell: int, value: int) -> None:
    cell = _inside(cell)
    step = (1 << 4 * value) - (1 << 4 * g.value[cell])
    for d in range(6):
        g.seen[cell + NEAR[d]] += step
    g.value[cell] = value


@_inner
def _put(g: Record, cell: int, value: int) -> None:
    """Change a cell, keeping the score, the means to undo, and the cells awake."""
    cell = _inside(cell)
    old = g.value[cell]
    if not g.saved[cell]:
        g.saved[cell] = old
        g.changed[g.changes] = cell
        g.changes += 1
        for k in range(18):
            g.stirred[np.uint32(g.rank[cell + NEAR[k]]) // BLOCK] = 1
    g.score += value - old
    if value == CHAIN:
        g.score += _chain_worth(g, cell)
    elif old == CHAIN:
        g.score -= _chain_worth(g, cell)
    g.digest += (value - old) * g.key[cell]
    _write(g, cell, value)
    g.awake[cell] = _AWAKE_BOTH_WAYS
    for k in range(18):
        g.awake[cell + NEAR[k]] = _AWAKE_BOTH_WAYS
    g.work += 4


@_inner
def _log(g: Record, cell: int, partner: int) -> None:
    if g.logging:
        g.log[g.logged, 0] = cell
        g.log[g.logged, 1] = partner
        g.log[g.logged, 2] = g.value[cell]
        g.logged += 1


@_inner
def _higher_values(g: Record, cell: int, seen: int) -> int:
    """A bit for each value to which the cell may rise, if it has these neighbours."""
    return int((2 << _supported(seen)) - 1 & -(2 << g.value[cell]) & ~g.banned[cell])


@_inner
def _upgrade(g: Record, cell: int) -> bool:
    choices = _higher_values(g, cell, _wide(g.seen[cell]))
    if not choices or _dependents(g, cell):
        return False
    most = CHAIN
    while not choices >> most:
        most -= 1
    _put(g, cell, most)
    _log(g, cell, 0)
    return True


@_inner
def _candidates(g: Record, cell: int, needs: int) -> int:
    """A bit for each near cell whose higher value this one can take in return for its own."""
    cell = _inside(cell)
    seen = _wide(g.seen[cell])
    covering = PARTNERS[needs & 63]
    mask = 0
    choices = _higher_values(g, cell, seen | 1 << 4 * g.value[cell])  # the partner supports it
    for k in range(6):
        mask |= (choices >> g.value[cell + NEAR[k]] & 1) << k
    choices = _higher_values(g, cell, seen)
    if (choices != 0) & (covering >> 6 != 0):
        for k in range(6, 18):
            mask |= (choices >> g.value[cell + NEAR[k]] & 1) << k
    return int(mask & covering)


@_inner
def _partner(g: Record, cell: int, needs: int, direction: int) -> int:
    """A higher cell nearby with which this one can change values, or 0.

    One that adds chain edges is taken wherever it lies: that joins lone 5s to chains.
    Otherwise it lies the pass's way along the spiral: the farthest, or any if `g.scatter`.
    """
    cell = _inside(cell)
    low = g.value[cell]
    candidates = _candidates(g, cell, needs)
    best = 0
    most = 0
    while candidates:
        k = _lowest_bit(candidates) & 31
        candidates &= candidates - 1
        other = _inside(cell + NEAR[k])
        merit = (g.rank[cell] - g.rank[other]) * direction
        if g.scatter:
            merit = _wide(merit > 0) * (1 + _draw(g, 1000))
        if g.value[other] == CHAIN:
            links = (g.seen[cell] >> 4 * CHAIN) - (k < 6)
            merit += links - (g.seen[other] >> 4 * CHAIN) << 20
        elif _dependents(g, other) & ~COVERED[OPPOSITE[k]]:
            continue
        strays = (g.banned[other] & ~g.banned[cell]) >> low & 1
        if (merit > most) & (strays == 0):
            best = other
            most = merit
    return best


@_inner
def _exchange(g: Record, cell: int, other: int) -> None:
    low = _wide(g.value[cell])
    high = _wide(g.value[other])
    score = g.score
    _put(g, other, low)  # leave the chain before joining it, so that it never branches
    _put(g, cell, high)
    if g.score < score:  # it closed a wasteful loop
        _put(g, cell, low)
        _put(g, other, high)
    else:
        _log(g, cell, other)
    _upgrade(g, cell)
    _upgrade(g, other)


@_inner
def _examine(g: Record, cell: int, direction: int) -> bool:
    """Upgrade the cell and exchange it, as far as can be done. Tells whether anything moved."""
    needs = _dependents(g, cell)
    if not PARTNERS[needs & 63]:
        return False
    is_upgraded = needs == 0 and _upgrade(g, cell)
    if is_upgraded:
        needs = _dependents(g, cell)
    other = _partner(g, cell, needs, direction)
    if other:
        _exchange(g, cell, other)
    return is_upgraded or other != 0


@_inner
def _due(g: Record, first: int, step: int, bit: int, local: int) -> int:
    """Bit j is set if a pass must examine the j-th cell of the block that begins at this place."""
    mask = 0
    for j in range(BLOCK):
        cell = np.uint32(g.spiral[np.uint32(first + j * step)])
        is_awake = (local == 0) | (g.awake[cell] & bit != 0)
        mask |= int(is_awake & (np.uint8(g.value[cell] - 1) < CHAIN - 1)) << j
    return mask


@kernel
def drag(g: Record, direction: int, local: int) -> None:
    """One pass. It travels with the small values, so that it can carry one a long way."""
    bit = 1 if direction == FORWARD else 2
    step = -1 if direction == FORWARD else 1
    blocks = (g.cells + BLOCK - 1) // BLOCK
    place = blocks * BLOCK - 1 if direction == FORWARD else 0
    for first in range(place, place + step * blocks * BLOCK, step * BLOCK):
        if local and not g.stirred[np.uint32(first) // BLOCK]:
            continue
        due = _due(g, first, step, bit, local)
        while due:
            j = _lowest_bit(due)
            cell = _inside(_wide(g.spiral[np.uint32(first + j * step)]))
            g.awake[cell] &= ~bit
            g.work += 1
            if _examine(g, cell, direction):
                due = _due(g, first, step, bit, local)
            due &= -2 << j
    g.work += blocks // 32


@kernel
def next_pass(g: Record, first: int) -> bool:
    """Run the next of a cycle's alternate passes, and tell whether another should follow.

    None does once a board comes round again, the score is `g.enough`, or `g.patience` passes in a
    row gain nothing.
    """
    score = g.score
    g.history[g.passes] = g.digest
    drag(g, -first if g.passes % 2 else first, g.local)
    g.passes += 1
    if 0 < g.enough <= g.score:
        return False
    g.fruitless = g.fruitless + 1 if g.score == score else 0
    for earlier in range(g.passes):
        if g.history[earlier] == g.digest:
            return False
    return bool(g.fruitless < g.patience and g.passes < MAX_PASSES)


@kernel
def shuffle(g: Record, root: int) -> None:
    """Try `g.shuffles` random exchanges within three steps of the root."""
    for _ in range(g.shuffles):
        cell = root + NEAR[_draw(g, 18)] + NEAR[_draw(g, 6)]
        if cell != root and g.value[cell]:
            other = _partner(g, cell, _dependents(g, cell), _draw_direction(g))
            if other:
                _exchange(g, cell, other)


@_inner
def _exact(g: Record, cell: int) -> int:
    """The cell's value with 5, 6 and 7 told apart. A cell that is new to a chain counts as 5."""
    value = _wide(g.value[cell])
    return int(max(value, g.exact[cell]) if value == CHAIN else value)


@_inner
def _neighbours_holding(g: Record, cell: int, value: int) -> int:
    if value < CHAIN:
        return int(g.seen[cell] >> 4 * value & 7)
    count = 0
    for d in range(6):
        count += _exact(g, cell + NEAR[d]) == value
    return count


@_inner
def _reduce(g: Record, root: int) -> None:
    """Set the root and all that depends on it to 1. What is left above 1 has lost no support."""
    g.stack[0] = root
    waiting = 1
    while waiting:
        waiting -= 1
        cell = _inside(_wide(g.stack[waiting]))
        value = _exact(g, cell)
        if value == 1 and cell != root:
            continue
        for d in range(6):
            other = cell + NEAR[d]
            if _exact(g, other) <= value:
                continue
            if not g.sole or _neighbours_holding(g, other, value) == 1:
                g.stack[waiting] = other
                waiting += 1
        if value > 1:
            _put(g, cell, 1)


@kernel
def cycle(g: Record, root: int, first: int) -> None:
    """Shuffle, reduce and settle. With a root of 0, the board is taken to be reduced already."""
    if root:
        shuffle(g, root)
        _reduce(g, root)
    while next_pass(g, first):
        pass
    g.cycles += 1


@kernel
def finish(g: Record, keep: bool, score: int) -> None:
    """Keep the changes so far, or go back to the board before them, which had this score."""
    for i in range(g.changes):
        cell = _inside(_wide(g.changed[i]))
        if not keep:
            _write(g, cell, _wide(g.saved[cell]))
        g.saved[cell] = 0
        g.awake[cell] = 0
        for k in range(18):
            g.awake[cell + NEAR[k]] = 0
    for block in range(g.cells // BLOCK + 1):
        g.stirred[block] = 0
    g.changes = 0
    g.digest = 0
    g.passes = 0
    g.fruitless = 0
    if not keep:
        g.score = score


@kernel
def change_to(g: Record, slots: Ints, values: Ints) -> None:
    """Give the cells the values of another valid board, as changes that can be undone."""
    for i, cell in enumerate(slots):  # chains shrink before they grow, so that they never branch
        if g.value[cell] == CHAIN and values[i] < CHAIN:
            _put(g, cell, _wide(values[i]))
    for i, cell in enumerate(slots):
        if g.value[cell] != min(values[i], CHAIN):
            _put(g, cell, min(values[i], CHAIN))


@_inner
def _is_gain(g: Record, score: int, slots: Ints, equals: Ints, distances: Ints) -> bool:
    """Whether a cycle beat the score. If it did not, it is undone.

    The rows of `equals` keep the boards of that same score which differ in the most cells, and
    `distances` holds those numbers.
    """
    if g.score > score:
        return True
    if g.score == score:
        distance = 0
        for i in range(g.changes):
            distance += g.value[g.changed[i]] != g.saved[g.changed[i]]
        nearest = 0
        for row in range(len(distances)):
            if distances[row] < distances[nearest]:
                nearest = row
        if distance > distances[nearest]:
            distances[nearest] = distance
            for i in range(g.cells):
                equals[nearest, i] = g.value[np.uint32(slots[i])]
    finish(g, False, score)
    return False


@kernel
def try_roots(
    g: Record, roots: Ints, work: int, slots: Ints, equals: Ints, distances: Ints
) -> bool:
    """Run both cycles of each root until one gains or the work is spent. A gain is left on `g`."""
    score = g.score
    last_work = g.work + work
    for root in roots:
        for first in (FORWARD, BACKWARD):
            cycle(g, root, first)
            if _is_gain(g, score, slots, equals, distances):
                return True
        if g.work > last_work:
            break
    return False


@kernel
def try_reduced(g: Record, values: Ints, slots: Ints, equals: Ints, distances: Ints) -> bool:
    """Settle a reduced board in each direction until that gains. A gain is left on `g`."""
    score = g.score
    for first in (FORWARD, BACKWARD):
        change_to(g, slots, values)
        cycle(g, _wide(0), first)
        if _is_gain(g, score, slots, equals, distances):
            return True
    return False


@kernel
def load(g: Record, slots: Ints, values: Ints) -> None:
    """Write a board, leaving its score to the caller."""
    for i, cell in enumerate(slots):
        _write(g, cell, min(values[i], CHAIN))


@kernel
def least_image(g: Record, images: Ints, least: Ints) -> None:
    """Write to `least` the lexicographically least reading of the board along a row of `images`."""
    best = 0
    for image in range(1, len(images)):
        for i in range(g.cells):
            difference = g.value[images[image, i]] - g.value[images[best, i]]
            if difference < 0:
                best = image
            if difference:
                break
    for i in range(g.cells):
        least[i] = g.value[images[best, i]]


@_inner
def _is_wasteful(g: Record, cell: int) -> bool:
    """Whether the cell sees a lower value twice, or its own."""
    seen = g.seen[cell]
    value = g.value[cell]
    doubled = seen & 0x66660 & (1 << 4 * value) - 1
    return bool(doubled != 0 or (value < CHAIN and seen >> 4 * value & 7 != 0))


@kernel
def walk(g: Record, area: Ints, work: int, hot: float, cold: float, floor: int) -> int:
    """Chain cycles from random roots in the area, keeping a loss with Metropolis's probability.

    A result that reaches the floor is always kept.
    Returns the best score. The latest board with that score is left in `g.best`.
    """
    start = g.work
    best = g.score
    is_behind = True
    while True:
        is_done = g.work - start >= work
        if g.score > best or (g.score == best and (is_behind or is_done)):
            best = g.score
            for i in range(g.cells):
                g.best[i] = g.value[np.uint32(g.spiral[i])]
        is_behind = g.score < best
        if is_done:
            g.enough = 0
            return int(best)
        g.work += 1
        root = int(area[_draw(g, len(area))])
        if g.near_penalty:
            if not _is_wasteful(g, root):
                continue
            root += NEAR[_draw(g, 18)]
        if 0 < g.value[root] <= g.highest_root:
            score = g.score
            g.enough = score
            g.awake[root] = _AWAKE_BOTH_WAYS  # on a poor board, nothing may depend on the root
            g.stirred[g.rank[root] // BLOCK] = 1
            cycle(g, root, _draw_direction(g))
            heat = max(hot + (cold - hot) * (g.work - start) / work, 0.0)
            allowed = heat * math.log((1 + _draw(g, PRIME)) / PRIME)
            finish(g, g.score - score >= allowed or g.score >= floor, score)
