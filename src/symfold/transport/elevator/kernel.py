"""The compiled step of the layered search: expand states, and store the new ones.

The three kinds of trip, and why they are all the safe ones, are set out in `moves`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from symfold.run.compiled import kernel

Longs = NDArray[np.int64]
Ints = NDArray[np.int32]

ELEVATOR_MASK = 15  # as in `packing`: Numba's cache would not notice a change in another file
FREE = -1


class Model(NamedTuple):
    """Where each cell lies in a key, each cell's unit as a row of words, and the bound's table."""

    floors: int
    capacity: int
    word: Longs
    shift: Longs
    mask: Longs
    units: Longs
    crossings: Longs


class Store(NamedTuple):
    """States in the order found, and a hash table of their numbers. `size[0]` are in use."""

    keys: Longs
    parents: Ints
    bounds: Ints
    table: Ints
    size: Longs


class Scratch(NamedTuple):
    """The state being expanded, unpacked, and the trip in the making."""

    counts: Longs
    generators: Longs
    chips: Longs
    key: Longs
    parts: Longs


# A row of `Scratch.parts` is one part of a load: between LEAST and MOST pairs change cell.
SOURCE, TARGET, ITEMS, LEAST, MOST, TAKEN = range(6)
CHIPS_ALONE, SOME_GENERATORS, ALL_GENERATORS = range(3)


@kernel
def _slot(keys: Longs, table: Ints, key: Longs) -> int:
    """The slot that holds the key, or the free one where it belongs."""
    mixed = 0
    for word in key:
        mixed = (mixed ^ word ^ (word >> 31)) * 0x2545F4914F6CDD1D
    slot = (mixed ^ (mixed >> 32)) & (len(table) - 1)
    while table[slot] != FREE:
        matched = 0
        while matched < len(key) and keys[table[slot], matched] == key[matched]:
            matched += 1
        if matched == len(key):
            break
        slot = (slot + 1) & (len(table) - 1)
    return slot


@kernel
def index(keys: Longs, table: Ints, first: int, stop: int) -> None:
    """Enter the states from `first` to `stop` in the table."""
    for state in range(first, stop):
        table[_slot(keys, table, keys[state])] = state


@kernel
def meet(keys: Longs, table: Ints, others: Longs) -> tuple[int, int]:
    """A state in the table that is also a row of `others`, and that row. Or two FREEs."""
    for row in range(len(others)):
        state = table[_slot(keys, table, others[row])]
        if state != FREE:
            return int(state), row
    return FREE, FREE


@kernel
def _shift(units: Longs, key: Longs, source: int, target: int, pairs: int) -> None:
    for word in range(len(key)):
        key[word] += pairs * (units[target, word] - units[source, word])


@kernel
def _part(parts: Longs, row: int, source: int, step: int, items: int, least: int, most: int) -> int:
    """Add a part to the load, unless it is empty. Returns the number of rows in use."""
    parts[row, SOURCE] = source
    parts[row, TARGET] = source + step
    parts[row, ITEMS] = items
    parts[row, LEAST] = least
    parts[row, MOST] = most
    parts[row, TAKEN] = least
    return row + (most > 0)


@kernel
def _list_parts(kind: int, scratch: Scratch, here: int, there: int) -> int:
    """List the parts of one kind of trip. Returns their number: 0 if there is no such trip."""
    counts, generators, chips, _, parts = scratch
    stride = len(generators) + 1
    rise = there - here
    together = here * stride + here
    ahead = here * stride + there
    behind = there * stride + here
    exposed_here = chips[here] - counts[together]
    exposed_there = chips[there] - counts[there * stride + there]
    one = rise * rise  # not a literal, for which Numba would compile `_part` again
    rows = none = one - 1
    if kind == CHIPS_ALONE:
        if generators[there] and (generators[here] or exposed_there):
            return none
        for cell in range(here, len(counts), stride):
            if cell == behind or not generators[there]:
                least = counts[cell] if generators[here] and cell != together else none
                rows = _part(parts, rows, cell, rise, one, least, counts[cell])
        return rows
    if not generators[here] or exposed_there != counts[ahead]:
        return none
    if kind == SOME_GENERATORS and exposed_here != counts[behind]:
        return none
    for cell in range(here * stride, (here + 1) * stride):
        if kind == SOME_GENERATORS and cell == together:
            rows = _part(parts, rows, cell, rise * (stride + 1), 2 * one, none, counts[cell])
        else:
            least = counts[cell] if kind == ALL_GENERATORS or cell == ahead else none
            rows = _part(parts, rows, cell, rise * stride, one, least, counts[cell])
    if kind == SOME_GENERATORS:
        return _part(parts, rows, behind, rise, one, counts[behind], counts[behind])
    return _part(parts, rows, behind, rise, one, none, counts[behind] + counts[together])


@kernel
def _next_load(units: Longs, key: Longs, parts: Longs, rows: int, load: int, capacity: int) -> int:
    """Step to the next choice of parts, like an odometer. Returns its size: 0 after the last."""
    for row in range(rows):
        fits = parts[row, TAKEN] < parts[row, MOST] and load + parts[row, ITEMS] <= capacity
        change: int = 1 if fits else parts[row, LEAST] - parts[row, TAKEN]
        _shift(units, key, parts[row, SOURCE], parts[row, TARGET], change)
        parts[row, TAKEN] += change
        load += change * int(parts[row, ITEMS])
        if fits:
            return load
    return 0


@kernel
def _unpack(model: Model, key: Longs, scratch: Scratch) -> None:
    counts, generators, chips, _, _ = scratch
    for floor in range(model.floors):
        generators[floor] = chips[floor] = 0
    cell = 0
    for generator in range(model.floors):
        for chip in range(model.floors + 1):
            counts[cell] = key[model.word[cell]] >> model.shift[cell] & model.mask[cell]
            generators[generator] += counts[cell]
            if chip < model.floors:
                chips[chip] += counts[cell]
            cell += 1


@kernel
def expand(model: Model, store: Store, scratch: Scratch, front: Ints, most: int, room: int) -> int:
    """Store the new neighbours of `front` whose bound is at most `most`.

    Returns how many of `front` are done. That is fewer than all when the store has `room` states,
    or when the call has gone on long enough. Expanding a state again does no harm.
    """
    keys, parents, bounds, table, size = store
    key = scratch.key
    parts = scratch.parts
    units = model.units
    crossings = model.crossings
    made = 0
    for done in range(len(front)):
        state = front[done]
        if made * len(key) > 2_000_000:
            return done
        _unpack(model, keys[state], scratch)
        here = keys[state, 0] & ELEVATOR_MASK
        for there in (here - 1, here + 1):
            if not 0 <= there < model.floors:
                continue
            boundary = min(here, there)
            rise = there - here
            below = 0
            for floor in range(boundary + 1):
                below += scratch.generators[floor] + scratch.chips[floor]
            elsewhere = bounds[state] - crossings[boundary, here - boundary, below]
            for kind in range(3):
                rows = _list_parts(kind, scratch, here, there)
                load = 0
                for row in range(rows):
                    load += parts[row, LEAST] * parts[row, ITEMS]
                if not rows or load > model.capacity:
                    continue
                for word in range(len(key)):
                    key[word] = keys[state, word]
                key[0] += rise
                for row in range(rows):
                    _shift(units, key, parts[row, SOURCE], parts[row, TARGET], parts[row, LEAST])
                if not load:
                    load = _next_load(units, key, parts, rows, load, model.capacity)
                while load:
                    made += 1
                    bound = elsewhere + crossings[boundary, there - boundary, below - rise * load]
                    slot = _slot(keys, table, key) if bound <= most else FREE
                    if slot != FREE and table[slot] == FREE:
                        new = size[0]
                        if new >= room:
                            return done
                        for word in range(len(key)):
                            keys[new, word] = key[word]
                        table[slot] = new
                        parents[new] = state
                        bounds[new] = bound
                        size[0] = new + 1
                    load = _next_load(units, key, parts, rows, load, model.capacity)
    return len(front)
