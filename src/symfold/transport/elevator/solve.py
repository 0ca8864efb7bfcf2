"""Solving a layout: plain Python while that is quicker than loading Numba, then compiled."""

import math
from collections.abc import Callable, Iterator

from symfold.run.budget import Budget
from symfold.transport.elevator.astar import TooLarge, shortest_path
from symfold.transport.elevator.layout import Layout
from symfold.transport.elevator.packing import Packing
from symfold.transport.plan import Plan, goal_danger, start_danger
from symfold.transport.result import NO_WAY, Result, replayed
from symfold.transport.watch import STOPS, Progress, Watch

PLAIN_MOVES = 120_000  # about as long as Numba takes to load
COMPILED_SECONDS = 1.5  # a smaller budget of time or memory would go on loading it
COMPILED_BYTES = 256 << 20


def solve_elevator(
    layout: Layout,
    *,
    budget: Budget | None = None,
    on_progress: Callable[[Progress], None] | None = None,
    allow_unsafe_start: bool = False,
) -> Result:
    """Find a plan with the fewest trips, or prove that there is none.

    With `allow_unsafe_start`, only the two floors that each trip touches are checked. At a limit
    of the budget, or on Ctrl-C, the result holds the bounds and the best plan found.
    """
    if not allow_unsafe_start and (danger := start_danger(layout)):
        return Result("unsafe", reason=danger)
    if layout.starts == layout.goals:
        return Result("solved", Plan(layout, ()), 0)
    if danger := goal_danger(layout):
        return Result("unsolvable", reason=f"at the goal, {danger}")
    packing, watch = Packing(layout), Watch(budget, on_progress)
    best: list[int] = []

    def best_plan() -> Plan:
        return replayed(Plan(layout, packing.trips(best)))

    try:
        for best in _shorter_paths(packing, watch):
            watch.upper_bound = len(best) - 1
    except STOPS as cause:
        return watch.stopped(cause, best_plan() if best else None)
    if not best:
        return Result("unsolvable", reason=NO_WAY, states=watch.states)
    return Result("solved", best_plan(), len(best) - 1, states=watch.states)


def _shorter_paths(packing: Packing, watch: Watch) -> Iterator[list[int]]:
    may_compile = watch.clock.remaining > COMPILED_SECONDS and watch.budget.memory >= COMPILED_BYTES
    try:
        if path := shortest_path(packing, watch, PLAIN_MOVES if may_compile else math.inf):
            yield path
        return
    except TooLarge:
        pass
    from symfold.transport.elevator.layers import shorter_paths

    yield from shorter_paths(packing, watch)
