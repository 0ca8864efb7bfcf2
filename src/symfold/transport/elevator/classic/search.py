"""Solving the classic elevator: beams and ever finer bounds until they meet, or every state."""

from collections.abc import Iterator

import numpy as np

from symfold.transport.elevator.classic import kernel
from symfold.transport.elevator.classic.abstraction import Caps, blank_bound, safety_bound
from symfold.transport.elevator.classic.kernel import (
    FRAME,
    LEAST,
    LIKENESS,
    NEVER,
    PARENT,
    SLOTS,
    Bound,
    Longs,
    Rows,
)
from symfold.transport.elevator.classic.kinds import (
    MAX_LEGAL,
    goal_row,
    keys_of,
    start_row,
    trip_table,
)
from symfold.transport.elevator.packing import Packing
from symfold.transport.search.compiling import INTERPRETER_BYTES
from symfold.transport.search.watch import Watch

# Each turn has a bound's caps and a beam's width.
TURNS = ((Caps(3, 4, 5), 24), (Caps(4, 5, 6), 128), (Caps(5, 6, 7), 512))

_SLICE = 100_000  # states expanded between two looks at the budget
_COUNT_BITS = 10
_SHUFFLE = 0x2545F491  # multiplying by this orders likenesses as if by chance


def warm_up(packing: Packing) -> None:
    """Call each kernel once, so that it is compiled or loaded."""
    bound = blank_bound(TURNS[0][0])
    start = start_row(packing.layout)
    kernel.relax(trip_table(), bound, 0, np.zeros(0, np.int64), np.zeros(0, np.bool_))
    kernel.abstract(bound, start)
    kernel.least_trips(bound, start)
    _neighbours(bound, start[None], 0)


def shorter_paths(packing: Packing, watch: Watch, limit: int) -> Iterator[list[int]]:
    """Paths of keys to the goal, of at most `limit` trips, each shorter than the one before.

    If this runs to its end, the last is a shortest, and none at all means that there is none.
    """
    start = start_row(packing.layout)
    goal = goal_row(packing.layout)
    limit = min(limit, NEVER - 1)
    watch.memory = INTERPRETER_BYTES
    for caps, width in TURNS:
        watch.begin("working out a bound")
        bound = safety_bound(goal, caps, watch)
        least = kernel.least_trips(bound, start)
        if least > limit:
            return
        watch.lower_bound = max(watch.lower_bound, least)
        watch.begin("looking for a plan that meets the bound")
        if rows := beam_rows(start, bound, min(limit, 2 * least + 50), width, watch):
            limit = len(rows) - 3  # every plan's length has the parity of the floors to climb
            yield keys_of(rows, packing)
            if limit < least:
                return
    watch.begin("searching every state that could give a shorter plan")
    if rows := exact_rows(start, bound, limit, watch):
        yield keys_of(rows, packing)


def beam_rows(start: Rows, bound: Bound, limit: int, width: int, watch: Watch) -> list[Rows] | None:
    """The states of a plan of at most `limit` trips, from the best `width` of each layer. No proof.

    It keeps one state of each likeness, since the bound ties most states and cannot choose.
    """
    fronts = [start[None]]
    parents = []
    while len(fronts[-1]):
        found, facts = _neighbours(bound, fronts[-1], limit - len(fronts))
        ranks = (facts[:, LEAST] << 32) + (facts[:, LIKENESS] * _SHUFFLE & 0xFFFFFFFF)
        ranks, kept = np.unique(ranks, return_index=True)
        kept = kept[:width]
        fronts.append(found[kept])
        parents.append(facts[kept, PARENT].astype(np.int32))
        watch.states += len(kept)
        watch.check(len(fronts) * width * (start.nbytes + 4))
        if len(kept) and _is_goal(bound, fronts[-1][0], facts[kept[0], LEAST]):
            path = []
            row = 0
            for front, earlier in zip(fronts[:0:-1], parents[::-1], strict=True):
                path.append(front[row])
                row = earlier[row]
            return [start, *path[::-1]]
    return None


def exact_rows(start: Rows, bound: Bound, limit: int, watch: Watch) -> list[Rows] | None:
    """The states of a shortest plan, or None if there is none of at most `limit` trips.

    It searches breadth first, and keeps each layer as sorted numbers. Every trip can be undone and
    changes the parity of the floor, so a neighbour that is not new is in the layer before.
    """
    pairs = int(start[:SLOTS].sum())
    layers = [np.zeros(0, np.int64), _numbers(start[None])]
    while len(layers[-1]):
        trips = len(layers) - 1
        parts = []
        for first in range(0, len(layers[-1]), _SLICE):
            front = _rows(layers[-1][first : first + _SLICE], pairs)
            found, facts = _neighbours(bound, front, limit - trips)
            for row in np.flatnonzero(facts[:, LEAST] <= 0):
                if _is_goal(bound, found[row], 0):
                    return _way_back(found[row], layers[1:], bound)
            numbers = _distinct(_numbers(found))
            parts.append(numbers[~_are_in(numbers, layers[-2])])
            watch.check(3 * sum(part.nbytes for part in parts))
        layers.append(_distinct(np.concatenate(parts)))
        watch.states += len(layers[-1])
        watch.memory += layers[-1].nbytes
    return None


def _is_goal(bound: Bound, state: Rows, least: int) -> bool:
    """Only the pairs on the top floor weigh nothing."""
    return least <= 0 and not bound.weights[state[FRAME]] @ state[:SLOTS]


def _neighbours(bound: Bound, front: Rows, most: int) -> tuple[Rows, Longs]:
    found = np.zeros((MAX_LEGAL * len(front), FRAME + 1), np.int16)
    facts = np.empty((len(found), 3), np.int64)
    size = kernel.neighbours(trip_table(), bound, front, most, found, facts)
    return found[:size], facts[:size]


def _way_back(goal: Rows, layers: list[Longs], bound: Bound) -> list[Rows]:
    path = [goal]
    for layer in reversed(layers):
        found, _ = _neighbours(bound, path[-1][None], NEVER - 1)
        path.append(found[_are_in(_numbers(found), layer)][0])
    return path[::-1]


def _numbers(rows: Rows) -> Longs:
    """Each state in one word. The first count is left out, since the others imply it."""
    numbers = rows[:, FRAME].astype(np.int64)
    for slot in range(1, SLOTS):
        numbers = numbers << _COUNT_BITS | rows[:, slot]
    return numbers


def _rows(numbers: Longs, pairs: int) -> Rows:
    rows = np.zeros((len(numbers), FRAME + 1), np.int16)
    for slot in range(SLOTS - 1, 0, -1):
        rows[:, slot] = numbers & (1 << _COUNT_BITS) - 1
        numbers = numbers >> _COUNT_BITS
    rows[:, 0] = pairs - rows.sum(axis=1)
    rows[:, FRAME] = numbers
    return rows


def _distinct(numbers: Longs) -> Longs:
    numbers = np.sort(numbers)
    distinct: Longs = numbers[np.diff(numbers, prepend=-1) != 0]
    return distinct


def _are_in(numbers: Longs, layer: Longs) -> kernel.Flags:
    """Which of the numbers are in a sorted layer."""
    places = np.searchsorted(layer, numbers)
    is_in: kernel.Flags = np.searchsorted(layer, numbers, side="right") > places
    return is_in
