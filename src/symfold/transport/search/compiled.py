"""A* in compiled code, for puzzles with many different items, where symmetry saves little.

It merges states that differ by swaps of twins, but not by swaps of whole groups.
"""

import math
from typing import TYPE_CHECKING

from symfold.transport.search.compiling import INTERPRETER_BYTES, Loading
from symfold.transport.search.guided import Path, Space
from symfold.transport.search.model import State, members
from symfold.transport.search.watch import LimitReached

if TYPE_CHECKING:
    from symfold.transport.search.kernel import Store

WORD_BITS = 62
MAX_LOADS = 3_000_000  # from one state, since the kernel cannot pause among them
MAX_AMOUNT = 1 << 40  # of ticks or weight for one item, so that no sum overflows
MAX_SYMMETRY_LOST = 24
MAX_NODES = 2**30
SLICE_TRIPS = 500_000


def suits_compiled(space: Space) -> bool:
    """Whether the kernel can hold the puzzle, and would not lose much of its symmetry."""
    model, classes, bound, _ = space
    if model.functions or len(model.names) > WORD_BITS or len(model.links) > WORD_BITS:
        return False
    lost = math.prod(math.factorial(len(family)) for family in classes.families)
    loads = sum(math.comb(len(model.names), size) for size in range(bound.most + 1))
    kinds_of_load = math.prod(twins.bit_count() + 1 for twins in _twin_sets(space))
    margins = [abs(tally.margin) for tallies in model.tallies for tally in tallies]
    amounts = [*model.times, *model.weights, *margins, model.empty_time, model.max_weight]
    return (
        lost <= MAX_SYMMETRY_LOST
        and min(loads, kinds_of_load) <= MAX_LOADS
        and _key_units(space)[1] < 1 << WORD_BITS
        and max(amounts) < MAX_AMOUNT
    )


class CompiledAStar:
    """As `AStar`, from the start again."""

    def __init__(self, space: Space) -> None:
        self._space = space
        self.found: Path | None = None
        space.watch.memory = INTERPRETER_BYTES
        with Loading(self._prepare, space.watch) as loading:
            loading.wait()
        space.watch.begin("searching")

    def advance(self, trips: int, limit: float) -> bool:
        """Try about so many trips. Returns whether the search has ended."""
        from symfold.transport.search import kernel

        model, _, _, watch = self._space
        ticks = int(min(limit, kernel.NEVER))
        while trips > 0:
            store = self._store
            before = int(store.sizes[kernel.NODES])
            status, tried = kernel.advance(self._puzzle, store, min(trips, SLICE_TRIPS), ticks)
            trips -= tried
            watch.states += int(store.sizes[kernel.NODES]) - before
            if status == kernel.EXHAUSTED:
                return True
            least = int(store.heap[0, kernel.TOTAL])
            watch.lower_bound = max(watch.lower_bound, model.duration(min(least, ticks)))
            if status == kernel.AT_GOAL:
                self.found = self._path(int(store.heap[0, kernel.NODE]))
                return True
            if status == kernel.FULL:
                self._grow()
            watch.check()
        return False

    def _prepare(self) -> None:
        from symfold.transport.search import kernel

        model, _, bound, _ = self._space
        units, _ = _key_units(self._space)
        self._puzzle = kernel.pack(model, bound, units, _twin_sets(self._space))
        self._store: Store = kernel.first_store(self._puzzle, model.start, int(bound(model.start)))
        kernel.index(self._store, 0, 1)
        kernel.advance(self._puzzle, self._store, 0, 0)

    def _grow(self) -> None:
        from symfold.transport.search import kernel

        watch = self._space.watch
        nodes = len(self._store.nodes)
        if 2 * nodes > MAX_NODES:
            raise LimitReached(f"the search reached its limit of {MAX_NODES:,} states")
        watch.memory = INTERPRETER_BYTES + 2 * sum(array.nbytes for array in self._store)
        watch.check()
        self._store = kernel.doubled(self._store)
        for first in range(0, nodes, SLICE_TRIPS):
            kernel.index(self._store, first, min(nodes, first + SLICE_TRIPS))
            watch.check()

    def _path(self, node: int) -> Path:
        from symfold.transport.search import kernel

        nodes = self._store.nodes
        cost = int(nodes[node, kernel.COST])
        states = []
        while node != kernel.FREE:
            row = nodes[node].tolist()
            states.append(State(row[kernel.VEHICLE], tuple(row[kernel.CONTENTS :])))
            node = row[kernel.PARENT]
        return Path(states[::-1], cost)


def _twin_sets(space: Space) -> list[int]:
    """Sets of twins that cover each item once."""
    model, classes, _, _ = space
    sets = [mask for family in classes.families for group in family for mask in group]
    sets += classes.twins
    others = (1 << len(model.names)) - 1 - sum(sets)
    return sets + [1 << item for item in members(others)]


def _key_units(space: Space) -> tuple[list[list[int]], int]:
    """What each item adds to a state's key at each place, and the number of keys.

    A key is the vehicle's place plus these units. Its digits count each set of twins at each place
    but the first. An item without a twin needs only one digit, which is its place.
    """
    places = len(space.model.links)
    units = [[0] * places for _ in space.model.names]
    scale = places
    for twins in _twin_sets(space):
        if twins.bit_count() == 1:
            row = [place * scale for place in range(places)]
            scale *= places
        else:
            base = twins.bit_count() + 1
            row = [0] + [scale * base**digit for digit in range(places - 1)]
            scale *= base ** (places - 1)
        for item in members(twins):
            units[item] = row
    return units, scale
