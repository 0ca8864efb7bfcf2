"""A* (Hart, Nilsson and Raphael) in plain Python, for layouts that would not repay compiling."""

from heapq import heappop, heappush

from symfold.transport.elevator.bound import NEVER, crossing_table, least_trips
from symfold.transport.elevator.moves import moves
from symfold.transport.elevator.packing import ELEVATOR_BITS, ELEVATOR_MASK, SPREAD_MASK, Packing
from symfold.transport.watch import Watch

STATE_BYTES = 400  # a state's entries in the dictionary and the heap, without its key
SPREAD_WEIGHT = 2


class TooLarge(Exception):
    """The search needs more effort than it was allowed."""


def shortest_path(packing: Packing, watch: Watch, effort: float) -> list[int] | None:
    """The keys along a shortest plan, or None if there is none, within `effort` moves.

    The bound leaves a great many ties. They go to the state that is near the goal with its pairs
    close together, since a chip sent far ahead tends to block the generators later.
    """
    table = crossing_table(packing, packing.goal)
    bound = least_trips(packing, table, packing.start)
    reached = {packing.start: (0, packing.start)}
    heap = [(bound, 0, 0, packing.start)]
    made = 0
    while heap and heap[0][0] < NEVER:
        total, _, trips, key = heappop(heap)
        watch.lower_bound = total
        if key == packing.goal:
            return _path(reached, key)
        if trips > reached[key][0]:
            continue
        for after, boundary, below, below_after in moves(packing, key):
            made += 1
            if not made % 1024:
                watch.check(len(reached) * (STATE_BYTES + 9 * packing.words))
                if made > effort:
                    raise TooLarge
            if after in reached and reached[after][0] <= trips + 1:
                continue
            reached[after] = trips + 1, key
            watch.states = len(reached)
            down, sides = key & ELEVATOR_MASK > boundary, table[boundary]
            left = total - trips - sides[down][below] + sides[not down][below_after]
            rank = left + SPREAD_WEIGHT * (after >> ELEVATOR_BITS & SPREAD_MASK)
            heappush(heap, (trips + 1 + left, rank, trips + 1, after))
    return None


def _path(reached: dict[int, tuple[int, int]], key: int) -> list[int]:
    path = [key]
    while reached[path[-1]][0]:
        path.append(reached[path[-1]][1])
    return path[::-1]
