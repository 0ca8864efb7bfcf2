"""The legal trips from a state, compiled. `moves` sets out their three kinds, and why."""

import numpy as np
from numpy.typing import NDArray

from symfold.run.compiled import kernel

Longs = NDArray[np.int64]
Rows = NDArray[np.int16]  # states, as `bound` has them

OVERFLOW = -1
# A row of `parts` is one part of a load: between LEAST and MOST pairs change cell.
SOURCE, TARGET, ITEMS, LEAST, MOST, TAKEN = range(6)
CHIPS_ALONE, SOME_GENERATORS, ALL_GENERATORS = range(3)


@kernel
def copy_row(source: Rows, target: Rows) -> None:
    """A plain loop, since Numba takes seconds to compile an assignment to a slice."""
    for cell in range(len(source)):
        target[cell] = source[cell]


@kernel
def list_neighbours(state: Rows, floors: int, capacity: int, parts: Longs, found: Rows) -> int:
    """Fill `found` with the state after each legal trip. Returns their number, or OVERFLOW."""
    size = 0
    after = found[-1]
    for there in (state[-1] - 1, state[-1] + 1):
        if not 0 <= there < floors:
            continue
        for kind in range(3):
            rows = _list_parts(kind, state, floors, there, parts)
            load = 0
            for row in range(rows):
                load += parts[row, LEAST] * parts[row, ITEMS]
            if not rows or load > capacity:
                continue
            copy_row(state, after)
            after[-1] = there
            for row in range(rows):
                after[parts[row, SOURCE]] -= parts[row, LEAST]
                after[parts[row, TARGET]] += parts[row, LEAST]
            if not load:
                load = _next_load(after, parts, rows, load, capacity)
            while load:
                if size + 1 == len(found):
                    return OVERFLOW
                copy_row(after, found[size])
                size += 1
                load = _next_load(after, parts, rows, load, capacity)
    return size


@kernel
def _contents(counts: Rows, floors: int, floor: int) -> tuple[int, int]:
    """A floor's generators, and its exposed chips."""
    generators = int(counts[floor * (floors + 1) + floors])
    exposed = -int(counts[floor * (floors + 2)])
    for other in range(floors):
        generators += counts[floor * (floors + 1) + other]
        exposed += counts[other * (floors + 1) + floor]
    return generators, exposed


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
def _list_parts(kind: int, counts: Rows, floors: int, there: int, parts: Longs) -> int:
    """List the parts of one kind of trip. Returns their number: 0 if there is no such trip."""
    here = int(counts[-1])
    stride = floors + 1
    rise = there - here
    together = here * stride + here
    ahead = here * stride + there
    behind = there * stride + here
    generators_here, exposed_here = _contents(counts, floors, here)
    generators_there, exposed_there = _contents(counts, floors, there)
    one = rise * rise  # not a literal, for which Numba would compile `_part` again
    rows = none = one - 1
    if kind == CHIPS_ALONE:
        if generators_there and (generators_here or exposed_there):
            return none
        for cell in range(here, floors * stride, stride):
            if cell == behind or not generators_there:
                least = counts[cell] if generators_here and cell != together else none
                rows = _part(parts, rows, cell, rise, one, least, counts[cell])
        return rows
    if not generators_here or exposed_there != counts[ahead]:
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
def _next_load(after: Rows, parts: Longs, rows: int, load: int, capacity: int) -> int:
    """Step to the next choice of parts, like an odometer. Returns its size: 0 after the last."""
    for row in range(rows):
        fits = parts[row, TAKEN] < parts[row, MOST] and load + parts[row, ITEMS] <= capacity
        change: int = 1 if fits else parts[row, LEAST] - parts[row, TAKEN]
        after[parts[row, SOURCE]] -= change
        after[parts[row, TARGET]] += change
        parts[row, TAKEN] += change
        load += change * int(parts[row, ITEMS])
        if fits:
            return load
    return 0
