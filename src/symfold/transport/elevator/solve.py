"""Solving a layout: plain Python while that is quicker than loading Numba, then compiled."""

import math
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module

from symfold.transport.elevator.astar import TooLarge, shortest_path
from symfold.transport.elevator.crossings import NEVER
from symfold.transport.elevator.deadlock import is_deadlocked
from symfold.transport.elevator.packing import Packing
from symfold.transport.elevator.quick import quick_path
from symfold.transport.model.layout import Layout
from symfold.transport.model.plan import Plan, start_danger
from symfold.transport.search.compiling import Loading, can_afford_compiled
from symfold.transport.search.result import Result, finished, plain_result, stopped
from symfold.transport.search.watch import STOPS, Watch

PLAIN_MOVES = 120_000  # about as long as Numba takes to load
COMPILING_MOVES = 400_000  # tried meanwhile, if the kernels turn out to need compiling
HURRIED_MOVES = 20_000  # on a budget too small for Numba, before turning to a quick plan
HURRIED_SECONDS = 4  # with less time, a quick plan comes before the compiled search
MAX_STALLED_MOVES = 15_000  # for a layout of many pairs, which A* solves at once or never
MANY_PAIRS = 40


def search_layout(layout: Layout, watch: Watch) -> Result:
    """The elevator's own searches, from a start that is taken as safe."""
    if result := plain_result(layout):
        return result
    packing = Packing(layout)
    best: list[int] = []

    def best_plan() -> Plan | None:
        return Plan(layout, packing.trips(best)) if best else None

    try:
        for best in _shorter_paths(packing, watch):
            watch.upper_bound = len(best) - 1
        return finished(best_plan(), watch)
    except STOPS as cause:
        return stopped(best_plan(), watch, cause)


def _shorter_paths(packing: Packing, watch: Watch) -> Iterator[list[int]]:
    """Paths of keys to the goal. If this runs to its end, the last is a shortest."""
    if not start_danger(packing.layout) and is_deadlocked(packing.layout):
        return
    may_compile = can_afford_compiled(watch)
    effort = PLAIN_MOVES if may_compile else HURRIED_MOVES
    patience = MAX_STALLED_MOVES if len(packing.layout.pairs) > MANY_PAIRS else math.inf
    if watch.budget.work:
        effort = min(effort, watch.budget.work // 2)
    try:
        if path := shortest_path(packing, watch, effort, patience):
            yield path
        return
    except TooLarge:
        pass
    if may_compile:
        yield from _compiled_paths(packing, watch)
        return
    if path := quick_path(packing, watch):
        yield path
        if len(path) - 1 <= watch.lower_bound:
            return
    if path := shortest_path(packing, watch, math.inf):
        yield path


def _compiled_paths(packing: Packing, watch: Watch) -> Iterator[list[int]]:
    module = f"{__package__}.searches"  # importing it imports Numba
    path = quick_path(packing, watch) if watch.clock.remaining < HURRIED_SECONDS else None
    if path:
        yield path
    with Loading(lambda: import_module(module).warm_up(packing), watch) as loading:
        if loading.must_compile():
            if not path and (path := quick_path(packing, watch, loading.is_done)):
                yield path
            with suppress(TooLarge):
                if shortest := shortest_path(packing, watch, COMPILING_MOVES):
                    yield shortest
                return
        loading.wait()
    # Every plan's length has the parity of the floors to climb, so a shorter one saves 2 trips.
    limit = len(path) - 3 if path else NEVER - 1
    yield from import_module(module).shorter_paths(packing, watch, limit)
