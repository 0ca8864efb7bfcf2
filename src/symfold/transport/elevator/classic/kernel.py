"""The compiled steps of the classic elevator's searches. `kinds` explains the rows and frames."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from symfold.run.compiled import kernel

Longs = NDArray[np.int64]
Rows = NDArray[np.int16]
Bytes = NDArray[np.int8]
Flags = NDArray[np.bool_]

SLOTS = 6
FRAME = 7  # a row is the counts, a zero, and the frame
NEVER = 30_000  # more trips than any plan has
FREE = -1
MANY = 3  # whether a trip is legal depends on the counts only up to this
LEAST, PARENT, LIKENESS = range(3)  # the facts about a neighbour


class Trips(NamedTuple):
    """By frame and trip: the new frame, and each new count as an old slot plus a change.

    By frame and counts up to MANY: the `number` of legal trips, which `listed` holds.
    """

    targets: Longs
    sources: Longs
    changes: Longs
    number: Bytes
    listed: Bytes


class Bound(NamedTuple):
    """By frame: each slot's weight, cap and stride, and the number of its first abstract state."""

    weights: Longs
    caps: Longs
    strides: Longs
    firsts: Longs
    corrections: Rows  # by abstract state


@kernel
def _legal_trips(trips: Trips, state: Rows) -> Bytes:
    capped = 0
    for slot in range(SLOTS):
        capped = (MANY + 1) * capped + min(state[slot], MANY)
    return trips.listed[state[FRAME], capped, : trips.number[state[FRAME], capped]]


@kernel
def _travel(trips: Trips, state: Rows, trip: int, after: Rows) -> None:
    frame = state[FRAME]
    for slot in range(SLOTS):
        after[slot] = state[trips.sources[frame, trip, slot]] + trips.changes[frame, trip, slot]
    after[FRAME] = trips.targets[frame, trip]


@kernel
def _weight(bound: Bound, state: Rows) -> int:
    total = 0
    for slot in range(SLOTS):
        total += bound.weights[state[FRAME], slot] * state[slot]
    return total


@kernel
def abstract(bound: Bound, state: Rows) -> int:
    """The number of the state's abstract state."""
    frame = state[FRAME]
    number: int = bound.firsts[frame]
    for slot in range(SLOTS):
        number += bound.strides[frame, slot] * min(state[slot], bound.caps[frame, slot])
    return number


@kernel
def least_trips(bound: Bound, state: Rows) -> int:
    """The bound from a state to the goal. `NEVER` or more if there is no way."""
    return _weight(bound, state) + int(bound.corrections[abstract(bound, state)])


@kernel
def _is_possible(bound: Bound, state: Rows, pairs: int) -> bool:
    """Whether some state with so many pairs has the same capped counts."""
    least = 0
    is_open = False
    for slot in range(SLOTS):
        cap = bound.caps[state[FRAME], slot]
        least += min(state[slot], cap)
        is_open = is_open or state[slot] >= cap > 0
    return least == pairs or (is_open and least < pairs)


@kernel
def _drawn_from_caps(trips: Trips, bound: Bound, state: Rows, trip: int) -> tuple[int, int]:
    """The slots after a trip that it took from a count at its cap. FREE stands for none."""
    frame = state[FRAME]
    first = second = FREE
    for slot in range(SLOTS):
        source = trips.sources[frame, trip, slot]
        if trips.changes[frame, trip, slot] < 0 and state[source] == bound.caps[frame, source]:
            second = first
            first = slot
    return first, second


@kernel
def relax(trips: Trips, bound: Bound, pairs: int, numbers: Longs, changed: Flags) -> None:
    """Lower the corrections next to some abstract states, and mark those lowered as `changed`.

    Every trip can be undone, so the trips out of a state also list the trips into it. A count at
    its cap may be larger, so what is left of it after a trip may be anything up to the cap.
    """
    state = np.zeros(FRAME + 1, np.int16)
    after = np.zeros(FRAME + 1, np.int16)
    frame = 0
    for number in numbers:  # in rising order
        changed[number] = False
        while bound.firsts[frame + 1] <= number:
            frame += 1
        state[FRAME] = frame
        for slot in range(SLOTS):
            digits = (number - bound.firsts[frame]) // bound.strides[frame, slot]
            state[slot] = digits % (bound.caps[frame, slot] + 1)
        least = least_trips(bound, state)
        for trip in _legal_trips(trips, state):
            _travel(trips, state, trip, after)
            correction = least + 1 - _weight(bound, after)
            first, second = _drawn_from_caps(trips, bound, state, trip)
            taken = 0 if first == FREE else -trips.changes[frame, trip, first]
            for more_first in range(taken + 1):
                for more_second in range(1 if second == FREE else 2):
                    _travel(trips, state, trip, after)
                    after[first] += more_first
                    after[second] += more_second
                    neighbour = abstract(bound, after)
                    is_lower = correction < bound.corrections[neighbour]
                    if is_lower and _is_possible(bound, after, pairs):
                        bound.corrections[neighbour] = correction
                        changed[neighbour] = True


@kernel
def neighbours(
    trips: Trips, bound: Bound, front: Rows, most: int, found: Rows, facts: Longs
) -> int:
    """List the neighbours of `front` whose bound is at most `most`. Returns their number.

    Each gets a row of `found` and one of `facts`. States of one LIKENESS have the same capped
    counts and the same parities, and so much the same ways on.
    """
    size = 0
    for parent in range(len(front)):
        for trip in _legal_trips(trips, front[parent]):
            after = found[size]
            _travel(trips, front[parent], trip, after)
            least = least_trips(bound, after)
            if least <= most:
                likeness = abstract(bound, after)
                for slot in range(SLOTS):
                    likeness = 2 * likeness + (after[slot] & 1)
                facts[size, LEAST] = least
                facts[size, PARENT] = parent
                facts[size, LIKENESS] = likeness
                size += 1
    return size
