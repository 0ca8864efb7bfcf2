"""Solving any puzzle: ever wider beams for a good plan, in turns with A* for the proof."""

import math
from collections.abc import Iterator
from itertools import count, pairwise
from typing import Protocol

from symfold.transport.model.plan import Plan
from symfold.transport.model.puzzle import Puzzle
from symfold.transport.search.bound import Bound
from symfold.transport.search.classes import Classes
from symfold.transport.search.compiled import CompiledAStar, suits_compiled
from symfold.transport.search.compiling import can_afford_compiled
from symfold.transport.search.guided import AStar, Path, Space, beam
from symfold.transport.search.model import Model
from symfold.transport.search.result import Result, finished, plain_result, stopped
from symfold.transport.search.symmetry import find_families
from symfold.transport.search.watch import STOPS, Watch

LEAST_TURN = 2_000  # the trips that A* tries in its first turn, and doubles in each
PLAIN_TRIPS = 60_000  # in Python, so many trips take about as long as Numba does to load
COMPILED_SPEEDUP = 100


class ExactSearch(Protocol):
    found: Path | None

    def advance(self, trips: int, limit: float) -> bool: ...


def search_classes(puzzle: Puzzle, watch: Watch) -> Result:
    """The general search, from a start that is taken as safe."""
    if result := plain_result(puzzle):
        return result
    best = None
    try:
        model = Model(puzzle)
        for path in _shorter_paths(model, watch):
            best = Plan(puzzle, tuple(model.trip(*states) for states in pairwise(path.states)))
            watch.upper_bound = model.duration(path.cost)
        return finished(best, watch)
    except STOPS as cause:
        return stopped(best, watch, cause)


def _shorter_paths(model: Model, watch: Watch) -> Iterator[Path]:
    """Plans, each cheaper than the one before.

    If this runs to its end, the last is a shortest, and none at all means that there is none.
    """
    bound = Bound(model)
    least = bound(model.start)
    if least == math.inf:
        return
    watch.lower_bound = model.duration(int(least))
    space = Space(model, Classes(model, find_families(model, watch)), bound, watch)
    exact: ExactSearch = AStar(space)
    limit = math.inf
    plain_trips = 0
    for turn in count():
        path, tried = beam(space, width=2**turn, greed=1 + 1 / (1 + turn), limit=limit)
        if path:
            limit = path.cost
            yield path
        trips = max(tried, LEAST_TURN << turn)
        plain_trips += tried + trips
        if exact.advance(trips if isinstance(exact, AStar) else COMPILED_SPEEDUP * trips, limit):
            break
        is_slow = isinstance(exact, AStar) and plain_trips > PLAIN_TRIPS
        if is_slow and can_afford_compiled(watch) and suits_compiled(space):
            exact = CompiledAStar(space)
    if exact.found:
        yield exact.found
