"""Solving a layout: plain Python while that is quicker than loading Numba, then compiled."""

import math
from collections.abc import Iterator
from importlib import import_module

from symfold.transport.elevator.astar import TooLarge, shortest_path
from symfold.transport.elevator.bound import NEVER
from symfold.transport.elevator.packing import Packing
from symfold.transport.elevator.quick import quick_path
from symfold.transport.model.layout import Layout
from symfold.transport.model.plan import Plan, start_danger
from symfold.transport.search.compiling import Loading, can_afford_compiled
from symfold.transport.search.result import Result, finished, plain_result, stopped
from symfold.transport.search.watch import STOPS, Watch

PLAIN_MOVES = 120_000  # about as long as Numba takes to load
HURRIED_MOVES = 20_000  # on a budget too small for Numba, before turning to a quick plan
HURRIED_SECONDS = 4  # with less time, a quick plan comes before the compiled search
MAX_STALLED_MOVES = 15_000  # for a classic layout of many pairs, which A* solves at once or never
MANY_PAIRS = 40
MAX_CHIPS_ABOVE = 12  # with more above their generators, the plain bound is too weak to try first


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


def is_classic(layout: Layout) -> bool:
    """Whether the searches of `classic` take the layout."""
    is_paired = len(layout.starts) == 2 * len(layout.pairs)
    return (layout.floors, layout.capacity) == (4, 2) and is_paired and not start_danger(layout)


def _chips_above(layout: Layout) -> int:
    return sum((pair.microchip or 0) > (pair.generator or 0) for pair in layout.pairs)


def _shorter_paths(packing: Packing, watch: Watch) -> Iterator[list[int]]:
    """Paths of keys to the goal. If this runs to its end, the last is a shortest."""
    may_compile = can_afford_compiled(watch)
    effort = PLAIN_MOVES if may_compile else HURRIED_MOVES
    patience = math.inf
    if is_classic(packing.layout):
        if _chips_above(packing.layout) > MAX_CHIPS_ABOVE:
            effort = 0
        if len(packing.layout.pairs) > MANY_PAIRS:
            patience = MAX_STALLED_MOVES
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
    """Both modules have `warm_up` and `shorter_paths`. Importing either imports Numba."""
    name = "classic.search" if is_classic(packing.layout) else "layers"
    module = f"{__package__}.{name}"
    path = quick_path(packing, watch) if watch.clock.remaining < HURRIED_SECONDS else None
    if path:
        yield path
    with Loading(lambda: import_module(module).warm_up(packing), watch) as loading:
        if (
            not path
            and loading.must_compile()
            and (path := quick_path(packing, watch, loading.is_done))
        ):
            yield path
        loading.wait()
    # Every plan's length has the parity of the floors to climb, so a shorter one saves 2 trips.
    limit = len(path) - 3 if path else NEVER - 1
    yield from import_module(module).shorter_paths(packing, watch, limit)
