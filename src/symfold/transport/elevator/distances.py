"""The fewest trips from every state of a building, by a breadth-first search from the goal.

Every trip between safe states can be undone, so this reaches just the states that can be solved.
"""

import math

from symfold.transport.elevator.moves import Moves
from symfold.transport.elevator.packing import Packing
from symfold.transport.search.watch import Watch

_STATE_BYTES = 120  # besides the key's own bits


class Distances:
    """`trips` has each key that was reached so far, nearest first."""

    def __init__(self, packing: Packing) -> None:
        self._packing = packing
        self._moves = Moves(packing)
        self.trips = {packing.goal: 0}

    def fill(self, watch: Watch) -> None:
        trips = self.trips
        state_bytes = _STATE_BYTES + self._packing.bits // 7
        queue = [*trips]
        for key in queue:
            further = trips[key] + 1
            for _, loads in self._moves(key):
                for change, _ in loads:
                    if key + change not in trips:
                        trips[key + change] = further
                        queue.append(key + change)
                        watch.states += 1
                        watch.check(len(trips) * state_bytes)

    def path(self, key: int) -> list[int]:
        """The keys along a shortest plan from a key that was reached."""
        path = [key]
        for left in reversed(range(self.trips[key])):
            neighbours = (key + change for _, loads in self._moves(key) for change, _ in loads)
            key = next(after for after in neighbours if self.trips.get(after) == left)
            path.append(key)
        return path


def most_states(pairs: int, floors: int) -> int:
    """No building has more safe states: a chip is with its generator, or on a floor with none."""
    return floors * sum(
        math.comb(floors, powered) * math.comb(pairs + powered * (floors - powered + 1) - 1, pairs)
        for powered in range(1, min(floors, pairs) + 1)
    )
