"""The compiled steps of the beam and of A*.

A* can *fold* its states: a count that reaches its cap then stands for every larger count with the
same remainder by `capacity - 1`. Such a search has a size that does not depend on the number of
pairs. Each cell has a *weight*: the trips that `capacity - 1` more pairs there add to the bound.
Folding a count adds that weight to the trips made, and unfolding takes it off. So every plan is a
path of folded states that costs what the plan does, and the bound holds all along it. The cheapest
such path is therefore a lower bound, and if there is none then there is no plan.
"""

from typing import NamedTuple

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from symfold.run.compiled import kernel
from symfold.transport.elevator.bands import JITABLE as BAND_FUNCTIONS
from symfold.transport.elevator.bound import JITABLE as BOUND_FUNCTIONS
from symfold.transport.elevator.bound import Bound, least_trips
from symfold.transport.elevator.compiled_moves import (
    OVERFLOW,
    Longs,
    Rows,
    copy_row,
    list_neighbours,
)

for function in (*BAND_FUNCTIONS, *BOUND_FUNCTIONS):
    register_jitable(function)

Ints = NDArray[np.int32]

FREE = -1
PARENT, TRIPS, NEXT = range(3)  # the facts about a stored state
RANK = 1  # a beam's candidate has a PARENT and this
RANK_BITS = 40  # a rank is the bound, and then so many bits that tell likenesses apart
SIZE, LEVEL, TRIED = range(3)  # a store's counters
PAUSED, AT_GOAL, EXHAUSTED, FULL, OVERFLOWED = range(5)

_LIKE_COUNT = 3  # a likeness tells counts apart up to this
_STALE = -(1 << 30)  # the trips of a state that was stored again with fewer
_FACTORS = np.random.default_rng(0).integers(1 << 62, size=300)  # more than a row has cells


class Store(NamedTuple):
    """States in the order found, the facts about each, and a hash table of their numbers."""

    rows: Rows
    facts: Ints
    table: Ints
    counters: Longs


class Folding(NamedTuple):
    """Each cell's cap and weight, and the number of pairs. Caps above that number fold nothing."""

    caps: Longs
    weights: Longs
    pairs: int


@kernel
def _mixed(number: int) -> int:
    number = (number ^ number >> 31) * 0x2545F4914F6CDD1D
    return number ^ number >> 32


@kernel
def _slot(rows: Rows, table: Ints, state: Rows) -> int:
    """The slot that holds the state, or the free one where it belongs."""
    total = 0
    for cell in range(len(state)):
        total += _FACTORS[cell] * state[cell]
    slot = _mixed(total) & (len(table) - 1)
    while table[slot] != FREE:
        matched = 0
        while matched < len(state) and rows[table[slot], matched] == state[matched]:
            matched += 1
        if matched == len(state):
            break
        slot = (slot + 1) & (len(table) - 1)
    return slot


@kernel
def index(rows: Rows, table: Ints, first: int, stop: int) -> None:
    """Enter the states from `first` to `stop` in the table."""
    for node in range(first, stop):
        table[_slot(rows, table, rows[node])] = node


@kernel
def candidates(
    bound: Bound, front: Rows, most: int, seed: int, parts: Longs, found: Rows, facts: Longs
) -> int:
    """List the neighbours of `front` whose bound is at most `most`. Their number, or OVERFLOW.

    States of one *likeness* have the same small counts and remainders, and so much the same ways
    on. The bound ties most states, and `seed` orders their likenesses as if by chance.
    """
    size = 0
    period = max(bound.capacity - 1, 2)
    for parent in range(len(front)):
        first = size
        count = list_neighbours(front[parent], bound.floors, bound.capacity, parts, found[first:])
        if count == OVERFLOW:
            return OVERFLOW
        for row in range(first, first + count):
            state = found[row]
            least = least_trips(bound, state)
            if least > most:
                continue
            likeness = seed + state[-1]
            for cell in range(len(state) - 1):
                likeness += _FACTORS[cell] * min(state[cell], _LIKE_COUNT)
            for floor in range(bound.floors):
                likeness += _FACTORS[-1 - floor] * (bound.items[floor] % period)
            facts[size, PARENT] = parent
            facts[size, RANK] = least << RANK_BITS | _mixed(likeness) & (1 << RANK_BITS) - 1
            copy_row(state, found[size])
            size += 1
    return size


@kernel
def keep(store: Store, found: Rows, facts: Longs, order: Longs, first: int, width: int) -> None:
    """Store the first `width` candidates that are new, one of each rank.

    `first` is the number of the first state in the front that they came from.
    """
    rows, stored_facts, table, counters = store
    stop = counters[SIZE] + width
    rank = -1
    for row in order:
        if facts[row, RANK] == rank:
            continue
        slot = _slot(rows, table, found[row])
        if table[slot] == FREE:
            rank = facts[row, RANK]
            node = table[slot] = counters[SIZE]
            copy_row(found[row], rows[node])
            stored_facts[node, PARENT] = first + facts[row, PARENT]
            counters[SIZE] += 1
            if counters[SIZE] == stop:
                return


@kernel
def _fold(folding: Folding, shift: int, state: Rows) -> int:
    """Fold the counts that are past their caps. Returns the weight that this takes away."""
    weight = 0
    for cell in range(len(folding.caps)):
        while state[cell] >= folding.caps[cell] + shift:
            state[cell] -= shift
            weight += folding.weights[cell]
    return weight


@kernel
def _is_possible(folding: Folding, state: Rows) -> bool:
    """Whether the folded state stands for some state with the right number of pairs."""
    pairs = 0
    is_open = False
    for cell in range(len(folding.caps)):
        pairs += state[cell]
        is_open |= state[cell] >= folding.caps[cell]
    return pairs == folding.pairs or (is_open and pairs < folding.pairs)


@kernel
def advance(
    bound: Bound,
    folding: Folding,
    store: Store,
    queues: Ints,
    parts: Longs,
    found: Rows,
    limit: int,
    most_tried: int,
) -> int:
    """Go on with A* for plans of at most `limit` trips, until TRIED passes `most_tried`.

    `queues` has the newest open state of each total of trips and bound, and NEXT leads to the
    others. No plan is shorter than the LEVEL being emptied. AT_GOAL leaves the goal at its head.
    """
    rows, facts, table, counters = store
    caps, weights, _ = folding
    shift = max(bound.capacity - 1, 1)
    after = found[-1]
    while counters[TRIED] < most_tried:
        level = counters[LEVEL]
        if level > limit:
            return EXHAUSTED
        node = queues[level]
        if node == FREE:
            counters[LEVEL] += 1
            continue
        state = rows[node]
        if facts[node, TRIPS] == _STALE:
            queues[level] = facts[node, NEXT]
            continue
        cell = 0
        while not state[cell]:
            cell += 1
        if cell >= len(caps) - 2:  # the last two cells are those of the top floor
            return AT_GOAL
        count = list_neighbours(state, bound.floors, bound.capacity, parts, found)
        if count == OVERFLOW:
            return OVERFLOWED
        queues[level] = facts[node, NEXT]
        made = facts[node, TRIPS] + 1
        for row in range(count):
            trips = made + _fold(folding, shift, found[row])
            copy_row(found[row], after)
            is_left = True
            while is_left:
                counters[TRIED] += 1
                slot = _slot(rows, table, after)
                old = table[slot]
                if (old == FREE or trips < facts[old, TRIPS]) and _is_possible(folding, after):
                    total = max(trips + least_trips(bound, after), level)
                    new = counters[SIZE]
                    if new == len(rows):  # expanding a state again does no harm
                        facts[node, NEXT] = queues[level]
                        queues[level] = node
                        return FULL
                    if total <= limit:
                        if old != FREE:
                            facts[old, TRIPS] = _STALE
                        copy_row(after, rows[new])
                        facts[new, PARENT] = node
                        facts[new, TRIPS] = trips
                        facts[new, NEXT] = queues[total]
                        table[slot] = queues[total] = new
                        counters[SIZE] += 1
                # A count that fell from its cap may have been larger: try each, like an odometer.
                is_left = False
                for cell in range(len(caps)):
                    if after[cell] < caps[cell] <= state[cell]:
                        after[cell] += shift
                        trips -= weights[cell]
                        is_left = True
                        break
                    if after[cell] != found[row, cell]:
                        trips += weights[cell] * ((after[cell] - found[row, cell]) // shift)
                        after[cell] = found[row, cell]
    return PAUSED
