"""A proved lower bound that knows about safety, from an abstraction whose size is fixed.

An *abstract state* is a state with each count capped. Give each kind of pair a weight, and charge
each trip 1 plus the change in the total weight. That charge depends only on the load. The charges
of a plan add up to its length less the weight of its start, since the goal weighs nothing. Every
plan is also a path of abstract states. So a state's weight plus the cheapest abstract path from it,
its *correction*, is a lower bound. Bellman and Ford's algorithm finds those paths.

That holds for any weights and caps that leave no cycle of negative charge. A good weight is what
one more pair of the kind costs among many. Each floor that an item climbs costs a round trip. A
chip above its generator costs two round trips more: no generator can enter a floor with many such
chips, so all but a few must come down a floor and go up again. The corrections find those few.
"""

from typing import NamedTuple

import numpy as np

from symfold.transport.elevator.classic import kernel
from symfold.transport.elevator.classic.kernel import NEVER, SLOTS, Bound, Rows
from symfold.transport.elevator.classic.kinds import FLOORS, FRAMES, Kind, kinds_of, trip_table
from symfold.transport.search.watch import Watch

_SLICE = 100_000  # abstract states between two looks at the budget
# Only a cycle of negative charge could lead below this. Caps of 3, 4 and 5 leave none, as running
# them shows for 1 to 27 pairs; more pairs give the graph of 27. Larger caps only refine that graph.
_LEAST_CORRECTION = -200


class Caps(NamedTuple):
    """The cap on a kind's count, by where its chip is. Each is at least `MANY`."""

    together: int
    below: int
    above: int

    def of(self, kind: Kind) -> int:
        generator, chip = kind
        if chip == generator:
            return self.together
        return self.above if chip > generator else self.below


def blank_bound(caps: Caps) -> Bound:
    """The abstraction, with no way known from any state."""
    weights = np.zeros((FRAMES, SLOTS), np.int64)
    limits = np.zeros((FRAMES, SLOTS), np.int64)
    for frame in range(FRAMES):
        for slot, kind in enumerate(kinds_of(frame)):
            weights[frame, slot] = _weight(kind)
            limits[frame, slot] = caps.of(kind)
    ends = np.cumprod(limits + 1, axis=1)
    firsts = np.concatenate([[0], np.cumsum(ends[:, -1])])
    corrections = np.full(firsts[-1], NEVER, np.int16)
    return Bound(weights, limits, ends // (limits + 1), firsts, corrections)


def safety_bound(goal: Rows, caps: Caps, watch: Watch) -> Bound:
    """The bound for the states that have as many pairs as the goal has."""
    bound = blank_bound(caps)
    pairs = int(goal[:SLOTS].sum())
    bound.corrections[kernel.abstract(bound, goal)] = 0
    changed = bound.corrections == 0
    while len(numbers := np.flatnonzero(changed)):
        if bound.corrections[numbers].min() < _LEAST_CORRECTION:
            raise AssertionError(f"{caps} leave a cycle of negative charge, which is a bug")
        for first in range(0, len(numbers), _SLICE):
            kernel.relax(trip_table(), bound, pairs, numbers[first : first + _SLICE], changed)
            watch.check()
    return bound


def _weight(kind: Kind) -> int:
    generator, chip = kind
    climbs = 2 * (FLOORS - 1) - generator - chip
    return 2 * climbs + (4 if chip > generator else 0)
