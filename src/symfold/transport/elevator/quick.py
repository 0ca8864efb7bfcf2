"""A narrow beam in plain Python, so that a short budget or a first compile still leaves a plan."""

from collections.abc import Callable
from heapq import nsmallest
from itertools import islice

from symfold.transport.elevator.astar import STATE_BYTES, path_to
from symfold.transport.elevator.moves import Moves
from symfold.transport.elevator.packing import Packing
from symfold.transport.search.watch import Watch

WIDTHS = (2, 8, 32, 128)
MAX_LOADS = 1000  # tried from one state, since a large elevator can have millions
CLIMB_WEIGHT = 4
ABOVE_WEIGHT = 4
SPREAD_WEIGHT = 2


def quick_path(
    packing: Packing, watch: Watch, gives_up: Callable[[], bool] = lambda: False
) -> list[int] | None:
    """The keys along some plan, if a beam finds one before `gives_up` is true. No proof."""
    moves = Moves(packing)
    weights = [_weight(packing, cell) for cell in range(len(packing.units))]
    gains: dict[int, int] = {}  # what each change to a key adds to the weight

    def weight_of(key: int) -> int:
        return sum(map(int.__mul__, weights, packing.counts(key)))

    for width in WIDTHS:
        reached = {packing.start: (0, packing.start)}
        front = [(weight_of(packing.start), packing.start, packing.start)]
        for trips in range(1, 2 * front[0][0] + 100):
            found = {}
            for weight, key, _ in front:
                for _, loads in moves(key):
                    for change, _ in islice(loads, MAX_LOADS):
                        if change not in gains:
                            gains[change] = weight_of(key + change) - weight
                        if key + change not in reached:
                            found[key + change] = (weight + gains[change], key + change, key)
            front = nsmallest(width, found.values())
            reached.update((key, (trips, parent)) for _, key, parent in front)
            if packing.goal in reached:
                return path_to(reached, packing.goal)
            watch.states += len(front)
            watch.check(len(reached) * STATE_BYTES)
            if gives_up():
                return None
            if not front:
                break
    return None


def _weight(packing: Packing, cell: int) -> int:
    """How far a pair is from the goal. A chip above its generator mostly has to come down again."""
    generator, chip = divmod(cell, packing.floors + 1)
    top = packing.floors - 1
    if chip == packing.floors:
        return CLIMB_WEIGHT * (top - generator)
    weight = CLIMB_WEIGHT * (2 * top - generator - chip) + SPREAD_WEIGHT * abs(generator - chip)
    return weight + (ABOVE_WEIGHT if chip > generator else 0)
