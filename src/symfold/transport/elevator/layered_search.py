"""A breadth-first search that advances one layer at a time, around the compiled kernel."""

import numpy as np

from symfold.transport.elevator import kernel
from symfold.transport.elevator.bound import crossing_table, least_trips
from symfold.transport.elevator.kernel import FREE, Ints, Longs
from symfold.transport.elevator.packing import WORD_BITS, Packing
from symfold.transport.search.compiling import INTERPRETER_BYTES
from symfold.transport.search.watch import LimitReached, Watch

MAX_STATES = 2**31 - 1
INDEX_SLICE = 1 << 20


class LayeredSearch:
    """The states found from `origin`, each with its parent and its bound towards `end`.

    A *forgetful* search looks for repeats in the previous layer only, which keeps its hash table
    small enough for the processor's cache. That is enough where every trip can be undone: each
    trip changes the parity of the elevator's floor, so a neighbour is one layer nearer or further.
    """

    def __init__(
        self, packing: Packing, origin: int, end: int, watch: Watch, *, forgetful: bool
    ) -> None:
        table = crossing_table(packing, end)
        self._watch = watch
        self._forgetful = forgetful
        self._model = _model(packing, np.array(table, np.int64))
        self._scratch = _scratch(packing)
        self.keys: Longs = np.array([_words(origin, packing.words)], np.int64)
        self.bounds: Ints = np.array([least_trips(packing, table, origin)], np.int32)
        self._parents: Ints = np.array([FREE], np.int32)
        self._table: Ints = np.empty(0, np.int32)
        self._size: Longs = np.array([1], np.int64)
        self._oldest = self._previous = self._first = 0
        self.depth = 0
        self.front: Ints = np.zeros(1, np.int32)

    @property
    def memory(self) -> int:
        arrays = (self.keys, self.bounds, self._parents, self._table, self.front)
        return sum(array.nbytes for array in arrays)

    def advance(self, limit: int, other_memory: int = 0) -> None:
        """Move `front` on a layer, keeping the states that a plan of `limit` trips could pass."""
        size = int(self._size[0])
        held = other_memory + INTERPRETER_BYTES
        if self._forgetful:
            self._oldest = self._previous
            self._reindex(size - self._oldest + 2 * len(self.front), held)
        front = self.front
        while len(front):
            before = int(self._size[0])
            room = self._make_room(held)
            store = kernel.Store(self.keys, self._parents, self.bounds, self._table, self._size)
            most = limit - self.depth - 1
            front = front[kernel.expand(self._model, store, self._scratch, front, most, room) :]
            self._watch.states += int(self._size[0]) - before
            self._watch.check(held + self.memory)
        self._previous = self._first
        self._first = size
        self.front = np.arange(size, self._size[0], dtype=np.int32)
        self.depth += 1

    def meeting(self, other: "LayeredSearch") -> tuple[int, int] | None:
        """A state of this search that is in the other's front: its number in each."""
        mine, row = kernel.meet(self.keys, self._table, other.keys[other._first : other._size[0]])
        return None if mine == FREE else (mine, other._first + row)

    def path(self, state: int) -> list[int]:
        """The keys from the origin to a state."""
        path = []
        while state != FREE:
            words = self.keys[state].tolist()
            path.append(sum(word << WORD_BITS * place for place, word in enumerate(words)))
            state = self._parents[state]
        return path[::-1]

    def _make_room(self, held: int) -> int:
        """Grow whatever is full, and return how many states the store may now hold."""
        size = int(self._size[0])
        if size == len(self.keys):
            grown = size + max(size // 8, 4096)
            if grown > MAX_STATES:
                raise LimitReached(f"the search reached its limit of {MAX_STATES:,} states")
            self._watch.check(held + self.memory + (grown - size) * (self.keys[0].nbytes + 8))
            self.keys.resize((grown, self.keys.shape[1]), refcheck=False)  # in place: no copy
            self.bounds.resize(grown, refcheck=False)
            self._parents.resize(grown, refcheck=False)
        if 2 * (size - self._oldest) >= len(self._table):
            self._reindex(size - self._oldest + 1, held)
        return min(len(self.keys), self._oldest + len(self._table) // 2)

    def _reindex(self, states: int, held: int) -> None:
        """Rebuild the hash table, to be at most half full with so many states."""
        slots = 2 << states.bit_length()
        size = int(self._size[0])
        self._watch.check(held + self.memory + 4 * slots)
        self._table = np.full(slots, FREE, np.int32)
        for first in range(self._oldest, size, INDEX_SLICE):
            kernel.index(self.keys, self._table, first, min(size, first + INDEX_SLICE))
            self._watch.check()


def _words(key: int, words: int) -> list[int]:
    return [key >> WORD_BITS * place & (1 << WORD_BITS) - 1 for place in range(words)]


def _model(packing: Packing, crossings: Longs) -> kernel.Model:
    word, shift = np.divmod(np.array(packing.offsets, np.int64), WORD_BITS)
    units = np.array([_words(unit, packing.words) for unit in packing.units], np.int64)
    masks = np.array(packing.masks, np.int64)
    return kernel.Model(packing.floors, packing.capacity, word, shift, masks, units, crossings)


def _scratch(packing: Packing) -> kernel.Scratch:
    floors = packing.floors
    shapes = (len(packing.units), floors, floors, packing.words, (floors + 3, kernel.TAKEN + 1))
    return kernel.Scratch(*(np.zeros(shape, np.int64) for shape in shapes))
