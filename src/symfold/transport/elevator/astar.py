"""A* (Hart, Nilsson and Raphael) in plain Python, for layouts that would not repay compiling."""

import math
from heapq import heappop, heappush
from itertools import accumulate, combinations

from symfold.transport.elevator.bound import least_trips, new_bound
from symfold.transport.elevator.crossings import NEVER, crossings
from symfold.transport.elevator.moves import Moves
from symfold.transport.elevator.packing import ELEVATOR_BITS, ELEVATOR_MASK, SPREAD_MASK, Packing
from symfold.transport.search.watch import Watch

STATE_BYTES = 450  # a state's entries in the dictionary and the heap, besides its key and list
SPREAD_WEIGHT = 2
_KNOWN_BANDS = 251


class TooLarge(Exception):
    """The search needs more effort than it was allowed."""


def shortest_path(
    packing: Packing, watch: Watch, effort: float, patience: float = math.inf
) -> list[int] | None:
    """The keys along a shortest plan, or None if there is none, within `effort` moves.

    It also gives up after `patience` moves in a row that lead no further from the start.

    A state is queued by its crossings, and gets the whole bound only when its turn comes.

    The bound leaves a great many ties. They go to the state that is near the goal with its pairs
    close together, since a chip sent far ahead tends to block the generators later.
    """
    bound = new_bound(packing, _KNOWN_BANDS)
    least = least_trips(bound, packing.state(packing.start))
    below = [*accumulate(bound.items)]
    # The crossings of a boundary, by whether the elevator is above it and by the items below it.
    table = [[crossings(n, up, packing.capacity) for n in range(below[-1] + 1)] for up in (1, 0)]
    left = sum(table[packing.start & ELEVATOR_MASK > at][n] for at, n in enumerate(below[:-1]))
    lifted = _lifted_bits(packing) if bound.many else 0
    bound_moves = 3 + packing.span**2 // 50  # the whole bound takes as long as about so many
    moves = Moves(packing)
    reached = {packing.start: (0, packing.start)}
    heap = [(least, 0, 0, packing.start, left, below)]
    made = made_at_deepest = deepest = 0
    state_bytes = STATE_BYTES + packing.bits // 7 + 9 * packing.floors
    earlier_states = watch.states
    watch.lower_bound = max(watch.lower_bound, least if least < NEVER else 0)
    watch.check()
    while heap and heap[0][0] < NEVER:
        total, rank, trips, key, left, below = heappop(heap)
        watch.states = earlier_states + len(reached)
        if total > watch.lower_bound:
            watch.lower_bound = total
        if key == packing.goal:
            return path_to(reached, key)
        if trips > reached[key][0]:
            continue
        if key & lifted:
            watch.check()
            made += bound_moves
            if (whole := trips + least_trips(bound, packing.state(key))) > total:
                heappush(heap, (whole, rank, trips, key, left, below))
                continue
        if made > effort or made > made_at_deepest + patience:
            raise TooLarge
        if trips > deepest:
            deepest = trips
            made_at_deepest = made
        here = key & ELEVATOR_MASK
        step = (trips + 1, key)
        for there, loads in moves(key):
            for change, load in loads:
                made += 1
                if not made % 1024:
                    watch.check(len(reached) * state_bytes)
                    if made > effort:
                        raise TooLarge
                if (after := key + change) in reached and reached[after][0] <= trips + 1:
                    continue
                reached[after] = step
                boundary = here if here < there else there
                now_below = below.copy()
                now_below[boundary] += (here - there) * load
                now_left = left - table[here - boundary][below[boundary]]
                now_left += table[there - boundary][now_below[boundary]]
                rank = now_left + SPREAD_WEIGHT * (after >> ELEVATOR_BITS & SPREAD_MASK)
                now_total = max(total, trips + 1 + now_left)
                heappush(heap, (now_total, rank, trips + 1, after, now_left, now_below))
    return None


def _lifted_bits(packing: Packing) -> int:
    """The bits of a key that show two chips or more of one cell above their generators."""
    cells = [packing.cell(*floors) for floors in combinations(range(packing.floors), 2)]
    return sum((packing.masks[cell] & ~1) << packing.offsets[cell] for cell in cells)


def path_to(reached: dict[int, tuple[int, int]], key: int) -> list[int]:
    """The keys from the start to a key. `reached` has each key's trips and the key before it."""
    path = [key]
    while reached[path[-1]][0]:
        path.append(reached[path[-1]][1])
    return path[::-1]
