"""Solving a layout: plain Python while that is quicker than loading Numba, then compiled."""

import math
from collections.abc import Iterator

from symfold.transport.compiling import can_afford_compiled, load_kernels
from symfold.transport.elevator.astar import TooLarge, shortest_path
from symfold.transport.elevator.layout import Layout
from symfold.transport.elevator.packing import Packing
from symfold.transport.plan import Plan
from symfold.transport.result import Result, finished, plain_result, stopped
from symfold.transport.watch import STOPS, Watch

PLAIN_MOVES = 120_000  # about as long as Numba takes to load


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
    try:
        if path := shortest_path(
            packing, watch, PLAIN_MOVES if can_afford_compiled(watch) else math.inf
        ):
            yield path
        return
    except TooLarge:
        pass
    load_kernels(lambda: _warm_up(packing), watch)
    from symfold.transport.elevator.layers import shorter_paths

    yield from shorter_paths(packing, watch)


def _warm_up(packing: Packing) -> None:
    from symfold.transport.elevator.layers import warm_up

    warm_up(packing)
