"""Reduction and dragging, compiled. `g` is a `layout.GRID` record, and cells are its slots.

Every change wakes the cells near it, and a pass looks only at those. So a cycle costs nothing
where the board lies still, yet spreads as far as the exchanges carry it.
"""

import math
from collections.abc import Callable
from typing import Any, cast

from numba.extending import register_jitable

from symfold.boards.drag.layout import (
    BLOCK,
    CHAIN,
    COVERED,
    MAX_PASSES,
    NEAR,
    OPPOSITE,
    PARTNERS,
    PRIME,
)
from symfold.boards.model.lattice import Ints
from symfold.run.compiled import Function, kernel

Record = Any


def _inner(function: Function) -> Function:
    """For a function that only kernels call. It compiles sooner, having no entry from Python."""
    return cast(Callable[[Function], Function], register_jitable)(function)


@_inner
def _draw(g: Record, limit: int) -> int:
    """A random number below the limit, by Lehmer's generator."""
    g.random = g.random * 48271 % PRIME
    return int(g.random * limit >> 31)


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
    value, mask = g.value[cell], 0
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
    before, here, length = cell, cell, 0
    while length == 0 or here != cell:
        for d in range(6):
            ahead = here + NEAR[d]
            if ahead != before and (g.value[ahead] == CHAIN or ahead == cell):
                break
        else:
            return 2
        before, here, length = here, ahead, length + 1
    return 1 if length % 3 else 2


@_inner
def _write(g: Record, cell: int, value: int) -> None:
    step = (1 << 4 * value) - (1 << 4 * g.value[cell])
    for d in range(6):
        g.seen[cell + NEAR[d]] += step
    g.value[cell] = value


@_inner
def _put(g: Record, cell: int, value: int) -> None:
    """Change a cell, keeping the score, the means to undo, and the cells awake."""
    old = g.value[cell]
    if not g.saved[cell]:
        g.saved[cell] = old
        g.changed[g.changes] = cell
        g.changes += 1
        for k in range(18):
            g.stirred[g.rank[cell + NEAR[k]] // BLOCK] = 1
    g.score += value - old
    if (old == CHAIN) != (value == CHAIN):
        g.score += _chain_worth(g, cell) * (1 if value == CHAIN else -1)
    g.digest += int(value - old) * (cell * cell * cell * 40503 % PRIME)
    _write(g, cell, value)
    g.awake[cell] = 3
    for k in range(18):
        g.awake[cell + NEAR[k]] = 3
    g.work += 4


@_inner
def _upgrade(g: Record, cell: int) -> None:
    most = _supported(g.seen[cell])
    if most > g.value[cell] and not _dependents(g, cell):
        _put(g, cell, most)


@_inner
def _partner(g: Record, cell: int, direction: int) -> int:
    """A higher cell nearby with which this one can change values, or 0.

    One that adds chain edges is taken wherever it lies: that joins lone 5s to chains.
    Otherwise it lies the pass's way along the spiral: the farthest, or any if `g.scatter`.
    """
    low, needs = g.value[cell], _dependents(g, cell)
    best, most = 0, 0
    for i in range(18):
        k = PARTNERS[needs, i]
        if k < 0:
            break
        other = cell + NEAR[k]
        high = g.value[other]
        if high <= low:
            continue
        seen = g.seen[cell] + (k < 6) * ((1 << 4 * low) - (1 << 4 * high))
        if _supported(seen) < high:
            continue
        merit = (g.rank[cell] - g.rank[other]) * direction
        if g.scatter and merit > 0:
            merit = 1 + _draw(g, 1000)
        if high == CHAIN:
            merit += (seen >> 4 * CHAIN) - (g.seen[other] >> 4 * CHAIN) << 20
        if merit > most and (high == CHAIN or not _dependents(g, other) & ~COVERED[OPPOSITE[k]]):
            best, most = other, merit
    return best


@_inner
def _exchange(g: Record, cell: int, direction: int) -> None:
    other = _partner(g, cell, direction)
    if other:
        low, high, score = g.value[cell], g.value[other], g.score
        _put(g, other, low)  # leave the chain before joining it, so that it never branches
        _put(g, cell, high)
        if g.score < score:  # it closed a wasteful loop
            _put(g, cell, low)
            _put(g, other, high)
        _upgrade(g, cell)
        _upgrade(g, other)


@kernel
def drag(g: Record, direction: int) -> None:
    """One pass. It travels with the small values, so that it can carry one a long way."""
    bit = 1 if direction > 0 else 2
    blocks = (g.cells + BLOCK - 1) // BLOCK
    for i in range(blocks):
        block = blocks - 1 - i if direction > 0 else i
        if g.stirred[block]:
            for j in range(BLOCK):
                cell = int(g.spiral[block * BLOCK + (BLOCK - 1 - j if direction > 0 else j)])
                if g.awake[cell] & bit and 0 < g.value[cell] < CHAIN:
                    g.awake[cell] &= ~bit
                    g.work += 1
                    _upgrade(g, cell)
                    _exchange(g, cell, direction)
    g.work += blocks // 32


@kernel
def reduce(g: Record, root: int) -> None:
    """Set the root and all that depends on it to 1. What is left above 1 has lost no support."""
    for _ in range(g.shuffles):
        cell = root + NEAR[_draw(g, 18)] + NEAR[_draw(g, 6)]
        if cell != root and g.value[cell]:
            _exchange(g, cell, 2 * _draw(g, 2) - 1)
    g.stack[0], waiting = root, 1
    while waiting:
        waiting -= 1
        cell = int(g.stack[waiting])
        value = g.value[cell]
        if value == 1 and cell != root:
            continue
        for d in range(6):
            other = cell + NEAR[d]
            if g.value[other] > value and (not g.sole or g.seen[other] >> 4 * value & 7 == 1):
                g.stack[waiting] = other
                waiting += 1
        _put(g, cell, 1)


@kernel
def cycle(g: Record, root: int, direction: int) -> None:
    """Reduce, then alternate passes until a board repeats or `g.patience` passes gain nothing."""
    reduce(g, root)
    idle = 0
    for passes in range(MAX_PASSES):
        score = g.score
        drag(g, direction)
        direction = -direction
        idle = idle + 1 if g.score == score else 0
        if idle >= g.patience:
            return
        g.history[passes] = g.digest
        for earlier in range(passes - 2, -1, -2):
            if g.history[earlier] == g.digest:
                return


@kernel
def finish(g: Record, keep: bool, score: int) -> None:
    """Keep the changes so far, or go back to the board before them, which had this score."""
    for i in range(g.changes):
        cell = g.changed[i]
        if not keep:
            _write(g, cell, g.saved[cell])
        g.saved[cell] = g.awake[cell] = 0
        for k in range(18):
            g.awake[cell + NEAR[k]] = 0
            g.stirred[g.rank[cell + NEAR[k]] // BLOCK] = 0
    g.changes = g.digest = 0
    if not keep:
        g.score = score


@_inner
def _is_wasteful(g: Record, cell: int) -> bool:
    """Whether the cell sees a lower value twice, or its own."""
    seen, value = g.seen[cell], g.value[cell]
    doubled = seen & 0x66660 & (1 << 4 * value) - 1
    return bool(doubled != 0 or (value < CHAIN and seen >> 4 * value & 7 != 0))


@kernel
def walk(g: Record, area: Ints, work: int, hot: float, cold: float) -> tuple[int, int]:
    """Chain cycles from random roots in the area, keeping a loss with Metropolis's probability.

    Returns the best score, whose latest board is left in `g.best`, and the number of cycles.
    """
    best, cycles, start, behind = g.score, 0, g.work, True
    while True:
        done = g.work - start >= work
        if g.score > best or (g.score == best and (behind or done)):
            best = g.score
            for i in range(g.cells):
                g.best[i] = g.value[g.spiral[i]]
        behind = g.score < best
        if done:
            return best, cycles
        g.work += 1
        root = int(area[_draw(g, len(area))])
        if g.near_penalty:
            if not _is_wasteful(g, root):
                continue
            root += NEAR[_draw(g, 18)]
        if 0 < g.value[root] <= g.highest_root:
            score = g.score
            cycle(g, root, 2 * _draw(g, 2) - 1)
            cycles += 1
            heat = max(hot + (cold - hot) * (g.work - start) / work, 0.0)
            allowed = heat * math.log((1 + _draw(g, PRIME)) / PRIME)
            finish(g, g.score - score >= allowed, score)
