"""The compiled search for any large layout: quick plans first, then a proof from both ends."""

from collections.abc import Iterator

import numpy as np

from symfold.transport.elevator.bound import NEVER
from symfold.transport.elevator.layered_search import LayeredSearch
from symfold.transport.elevator.packing import ELEVATOR_BITS, SPREAD_MASK, Packing
from symfold.transport.model.plan import start_danger
from symfold.transport.search.watch import Watch

BEAMS = ((16, 2.0), (64, 6.0), (512, 1.5))  # a beam's width, and the weight of the spread


def warm_up(packing: Packing) -> None:
    """Call each kernel once, so that it is compiled or loaded."""
    search = LayeredSearch(packing, packing.start, packing.goal, Watch(), forgetful=True)
    search.advance(0)
    search.meeting(search)


def shorter_paths(packing: Packing, watch: Watch, limit: int) -> Iterator[list[int]]:
    """Paths of keys to the goal, of at most `limit` trips, each shorter than the one before.

    If this runs to its end, the last is a shortest, and none at all means that there is none.
    """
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
    search = LayeredSearch(packing, packing.start, packing.goal, watch, forgetful=False)
    limit = min(limit, 3 * int(search.bounds[0]) + 100)
    while len(search.front):
        bounds = search.bounds[search.front]
        if not bounds.all():
            return search.path(search.front[bounds.argmin()])
        if len(search.front) > width:
            spreads = search.keys[search.front, 0] >> ELEVATOR_BITS & SPREAD_MASK
            search.front = search.front[
                np.argsort(bounds + weight * spreads, kind="stable")[:width]
            ]
        search.advance(limit)
    return None


def exact_path(packing: Packing, watch: Watch, limit: int = NEVER - 1) -> list[int] | None:
    """A shortest plan, or None if there is none of at most `limit` trips.

    The narrower search advances, so an obstacle near either end is soon exhausted. Every
    plan within the limit passes through both fronts, so they first share a state at its length.
    Trips out of an unsafe state cannot be undone, so from such a start only one search moves.
    """
    reversible = start_danger(packing.layout) is None
    forward = LayeredSearch(packing, packing.start, packing.goal, watch, forgetful=reversible)
    backward = LayeredSearch(packing, packing.goal, packing.start, watch, forgetful=True)
    while True:
        search = forward
        other = backward
        if reversible and len(backward.front) < len(forward.front):
            search = backward
            other = forward
        search.advance(limit, other.memory)
        if not len(search.front) or search.depth + other.depth > limit:
            return None
        least = search.depth + max(other.depth, int(search.bounds[search.front].min()))
        watch.lower_bound = max(watch.lower_bound, least)
        if search.depth + other.depth >= watch.lower_bound and (states := search.meeting(other)):
            ahead, behind = states if search is forward else states[::-1]
            return forward.path(ahead) + backward.path(behind)[-2::-1]
