"""The compiled searches, which take turns with ever more effort until their bounds meet.

A beam looks for a short plan. A* raises the lower bound, and may find a shortest plan itself. Where
too many states lie within the gap, A* on folded states (see `kernel`) raises the bound instead.
"""

from collections.abc import Iterator
from itertools import count

import numpy as np

from symfold.transport.elevator import kernel
from symfold.transport.elevator.bands import DETOUR
from symfold.transport.elevator.bound import MAX_COMPILED_SPAN, new_bound
from symfold.transport.elevator.compiled_moves import OVERFLOW, TAKEN, Longs, Rows
from symfold.transport.elevator.kernel import FREE, LEVEL, PARENT, RANK, SIZE, TRIED, TRIPS
from symfold.transport.elevator.packing import Packing
from symfold.transport.model.plan import start_danger
from symfold.transport.search.compiling import INTERPRETER_BYTES
from symfold.transport.search.watch import LimitReached, Watch

FIRST_WIDTH = 12
GROWTH = 3  # of the beam's width, from one turn to the next
LEAST_TURN = 20_000  # the trips that A* tries in its first turn
FIRST_STATES = 1 << 10
MAX_STATES = 1 << 30
MAX_TRIPS = 1 << 18  # four times those of 1,000 pairs on 16 floors
LIFTED_ROOM = 2  # more in the cap of chips above their generators, since entries clear some
_SLICE = 200_000  # states indexed, or the most trips tried, between two looks at the budget
_KNOWN_BANDS = 4093


def warm_up(packing: Packing) -> None:
    """Call each kernel once, so that it is compiled or loaded."""
    Beam(packing, 1, Watch()).path(1)
    AStar(packing, None, Watch()).advance(1, 0)


def shorter_paths(packing: Packing, watch: Watch, limit: int) -> Iterator[list[int]]:
    """Paths of keys to the goal, of at most `limit` trips, each shorter than the one before.

    If this runs to its end, the last is a shortest, and none at all means that there is none.
    """
    watch.memory = INTERPRETER_BYTES
    exact = AStar(packing, None, watch)
    caps = iter(fold_caps(packing))
    folded = None
    for turn in count():
        watch.begin("looking for a shorter plan")
        beam = Beam(packing, FIRST_WIDTH * GROWTH**turn, watch)
        if path := beam.path(min(limit, 2 * int(watch.lower_bound) + 50)):
            limit = len(path) - 3  # every plan's length has the parity of the floors to climb
            yield path
        beam.free()
        if limit < watch.lower_bound:
            return
        watch.begin("searching the states that could give a shorter plan")
        effort = max(beam.tried, LEAST_TURN * GROWTH**turn)
        if exact.advance(effort, limit):
            if exact.goal is not None:
                yield exact.keys(exact.goal)
            return
        while effort > 0 and (folded or (cap := next(caps, None))):
            folded = folded or AStar(packing, cap, watch)
            effort += folded.tried
            if not folded.advance(effort - folded.tried, limit):
                break
            if folded.goal is None:
                return
            effort -= folded.tried
            folded.free()
            folded = None


def fold_caps(packing: Packing) -> list[int]:
    """The caps to fold at, coarsest first. Each is above a load, so it decides the legal trips."""
    if not new_bound(packing, 1, MAX_COMPILED_SPAN).many or start_danger(packing.layout):
        return []
    caps = [packing.capacity + 1]
    while caps[-1] < len(packing.layout.pairs):
        caps.append(caps[-1] + (caps[-1] + 3) // 4)
    return caps[:-1]


class _Search:
    """Stored states, and the arrays that the kernels work in. The watch is told of their size."""

    def __init__(self, packing: Packing, start: list[int], watch: Watch) -> None:
        self._packing = packing
        self._watch = watch
        self._held = 0
        self._bound = new_bound(
            packing, _KNOWN_BANDS, MAX_COMPILED_SPAN, lambda *shape: np.zeros(shape, np.int64)
        )
        self._parts = np.zeros((packing.floors + 3, TAKEN + 1), np.int64)
        self._found: Rows = np.zeros((FIRST_STATES, len(start)), np.int16)
        self._store = kernel.Store(
            np.array([start], np.int16),
            np.full((1, 3), FREE, np.int32),
            np.zeros(0, np.int32),
            np.array([1, 0, 0], np.int64),
        )
        self._make_room(FIRST_STATES)

    def keys(self, node: int) -> list[int]:
        """The keys from the start to a stored state."""
        path = []
        while node != FREE:
            path.append(self._packing.key(self._store.rows[node].tolist()))
            node = self._store.facts[node, PARENT]
        return path[::-1]

    def free(self) -> None:
        """Let go of the states, for good."""
        del self._store, self._found
        self._hold(-self._held)

    def _hold(self, more_bytes: int) -> None:
        self._held += more_bytes
        self._watch.memory += more_bytes
        self._watch.check()

    def _make_room(self, more_states: int) -> None:
        rows, facts, table, counters = self._store
        size = int(counters[SIZE])
        if size + more_states <= len(rows):
            return
        room = size + max(more_states, size // 4)
        if room > MAX_STATES:
            raise LimitReached(f"the search reached its limit of {MAX_STATES:,} states")
        self._hold((room - len(rows)) * (rows[0].nbytes + facts[0].nbytes))
        rows.resize((room, rows.shape[1]), refcheck=False)  # in place: no copy
        facts.resize((room, facts.shape[1]), refcheck=False)
        if 2 * room > len(table):
            slots = 2 << room.bit_length()
            self._hold(4 * slots - table.nbytes)
            self._store = self._store._replace(table=np.full(slots, FREE, np.int32))
            for first in range(0, size, _SLICE):
                kernel.index(rows, self._store.table, first, min(size, first + _SLICE))
                self._watch.check()

    def _double_found(self) -> None:
        self._hold(len(self._found) * (self._found[0].nbytes + 24))  # a beam ranks each row
        self._found = np.zeros((2 * len(self._found), self._found.shape[1]), np.int16)


class Beam(_Search):
    """Keeps the best `width` states after each trip. It proves nothing."""

    def __init__(self, packing: Packing, width: int, watch: Watch) -> None:
        super().__init__(packing, packing.state(packing.start), watch)
        self._width = width
        self.tried = 0

    def path(self, limit: int) -> list[int] | None:
        """The keys along a plan of at most `limit` trips, if it finds one."""
        counters = self._store.counters
        first = 0
        for trips in range(1, limit + 1):
            stop = int(counters[SIZE])
            size, facts = self._candidates(self._store.rows[first:stop], limit - trips)
            order = facts[:size, RANK].argsort()
            self._make_room(self._width)
            kernel.keep(self._store, self._found, facts, order, first, self._width)
            first = stop
            self.tried += size
            self._watch.states += int(counters[SIZE]) - first
            self._watch.check()
            if counters[SIZE] == first:
                break
            if not facts[order[0], RANK] >> kernel.RANK_BITS:
                return self.keys(first)
        return None

    def _candidates(self, front: Rows, most: int) -> tuple[int, Longs]:
        while True:
            facts = np.empty((len(self._found), 2), np.int64)
            size = kernel.candidates(
                self._bound, front, most, self._width, self._parts, self._found, facts
            )
            if size != OVERFLOW:
                return size, facts
            self._double_found()


class AStar(_Search):
    """A* (Hart, Nilsson and Raphael), on states folded at `cap`, or with None on the true ones."""

    def __init__(self, packing: Packing, cap: int | None, watch: Watch) -> None:
        self._folding = _folding(packing, cap)
        caps, weights, _ = self._folding
        *counts, elevator = packing.state(packing.start)
        shift = max(packing.capacity - 1, 1)
        folds = np.maximum(counts - caps, 0) // shift
        start = [*(counts - folds * shift).tolist(), elevator]
        super().__init__(packing, start, watch)
        if cap:
            self._bound = self._bound._replace(many=cap + LIFTED_ROOM)
        self._store.facts[0, TRIPS] = folds @ weights
        self._queues = np.full(MAX_TRIPS + 1, FREE, np.int32)
        self._queues[0] = 0  # the start needs no bound, since nothing can come before it
        self._slice = max(_SLICE * 64 // max(packing.span, 8) ** 2, 1)  # a large band is slow
        self.goal: int | None = None

    @property
    def tried(self) -> int:
        return int(self._store.counters[TRIED])

    def advance(self, trips: int, limit: int) -> bool:
        """Try about so many trips. Returns whether the search has ended.

        `goal` is then the end of a shortest path, or None if none has at most `limit` trips.
        """
        limit = min(limit, MAX_TRIPS)
        counters = self._store.counters
        enough = self.tried + trips
        while self.tried < enough:
            before = int(counters[SIZE])
            status = kernel.advance(
                self._bound,
                self._folding,
                self._store,
                self._queues,
                self._parts,
                self._found,
                limit,
                min(enough, self.tried + self._slice),
            )
            self._watch.states += int(counters[SIZE]) - before
            if status == kernel.EXHAUSTED:
                return True
            self._watch.lower_bound = max(self._watch.lower_bound, int(counters[LEVEL]))
            if status == kernel.AT_GOAL:
                self.goal = int(self._queues[counters[LEVEL]])
                return True
            if status == kernel.FULL:
                self._make_room(FIRST_STATES)
            if status == kernel.OVERFLOWED:
                self._double_found()
            self._watch.check()
        return False


def _folding(packing: Packing, cap: int | None) -> kernel.Folding:
    """Each floor that an item climbs weighs a round trip, and a lifted chip a detour more."""
    floors = packing.floors
    pairs = len(packing.layout.pairs)
    generator, chip = np.divmod(np.arange(len(packing.units)), floors + 1)
    is_lifted = (generator < chip) & (chip < floors)
    climbs = floors - 1 - generator + np.maximum(floors - 1 - chip, 0)
    caps = (cap or pairs + 1) + LIFTED_ROOM * is_lifted
    return kernel.Folding(caps, 2 * climbs + DETOUR * is_lifted, pairs)
