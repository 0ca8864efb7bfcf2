"""The compiled search for large layouts: quick plans first, then a proof from both ends."""

from collections.abc import Iterator

import numpy as np

from symfold.transport.elevator.bound import NEVER
from symfold.transport.elevator.packing import ELEVATOR_BITS, SPREAD_MASK, Packing
from symfold.transport.elevator.wave import Wave
from symfold.transport.plan import start_danger
from symfold.transport.watch import Watch

BEAMS = ((16, 2.0), (64, 6.0), (512, 1.5))  # a beam's width, and the weight of the spread


def shorter_paths(packing: Packing, watch: Watch) -> Iterator[list[int]]:
    """Paths of keys to the goal, each shorter than the one before.

    If this runs to its end, the last is a shortest, and none at all means that there is none.
    """
    watch.begin("loading the compiled search (the first run compiles it, for some seconds)")
    limit = NEVER - 1
    Wave(packing, packing.start, packing.goal, watch, forgetful=True).advance(0)
    watch.begin("looking for a quick plan")
    for width, weight in BEAMS:
        if path := beam_path(packing, watch, limit, width, weight):
            limit = len(path) - 3  # every plan's length has the parity of the floors to climb
            yield path
            if limit < watch.lower_bound:
                return
    watch.begin("searching every state that could give a shorter plan")
    if path := exact_path(packing, watch, limit):
        yield path


def beam_path(
    packing: Packing, watch: Watch, limit: int, width: int, weight: float
) -> list[int] | None:
    """A plan of at most `limit` trips, from the best few states of each layer. No proof."""
    wave = Wave(packing, packing.start, packing.goal, watch, forgetful=False)
    limit = min(limit, 3 * int(wave.bounds[0]) + 100)
    while len(wave.front):
        bounds = wave.bounds[wave.front]
        if not bounds.all():
            return wave.path(wave.front[bounds.argmin()])
        if len(wave.front) > width:
            spreads = wave.keys[wave.front, 0] >> ELEVATOR_BITS & SPREAD_MASK
            wave.front = wave.front[np.argsort(bounds + weight * spreads, kind="stable")[:width]]
        wave.advance(limit)
    return None


def exact_path(packing: Packing, watch: Watch, limit: int = NEVER - 1) -> list[int] | None:
    """A shortest plan, or None if there is none of at most `limit` trips.

    The narrower of the two waves advances, so an obstacle near either end is soon exhausted. Every
    plan within the limit passes through both fronts, so they first share a state at its length.
    Trips out of an unsafe state cannot be undone, so from such a start only one wave moves.
    """
    reversible = start_danger(packing.layout) is None
    forward = Wave(packing, packing.start, packing.goal, watch, forgetful=reversible)
    backward = Wave(packing, packing.goal, packing.start, watch, forgetful=True)
    while True:
        wave, other = forward, backward
        if reversible and len(backward.front) < len(forward.front):
            wave, other = backward, forward
        wave.advance(limit, other.memory)
        if not len(wave.front) or wave.depth + other.depth > limit:
            return None
        least = wave.depth + max(other.depth, int(wave.bounds[wave.front].min()))
        watch.lower_bound = max(watch.lower_bound, least)
        if wave.depth + other.depth >= watch.lower_bound and (states := wave.meeting(other)):
            ahead, behind = states if wave is forward else states[::-1]
            return forward.path(ahead) + backward.path(behind)[-2::-1]
