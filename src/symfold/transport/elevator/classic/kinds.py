"""A safe state as six counts, and its trips as a table.

A *kind* of pair is its generator's floor and its chip's floor, from 0. A *mode* is the set of
floors that hold generators. A chip is safe with its own generator or on a floor outside the mode,
so a mode allows at most six kinds. A state is a row: the count of each, and then its *frame*, which
is its mode and the elevator's floor.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from symfold.transport.elevator.classic.kernel import FRAME, MANY, SLOTS, Bytes, Flags, Rows, Trips
from symfold.transport.elevator.packing import Packing
from symfold.transport.model.layout import Layout

FLOORS = 4
FRAMES = FLOORS << FLOORS
MAX_LEGAL = 11  # trips from one state

Kind = tuple[int, int]
Load = list[tuple[Kind, Kind]]  # the kind that each pair on board leaves, and the kind it enters


class Trip(NamedTuple):
    """A load from one frame to another. `is_legal` has an entry for each row of capped counts."""

    target: int
    sources: list[int]
    changes: list[int]
    is_legal: Flags


def kinds_of(frame: int) -> list[Kind]:
    mode = frame // FLOORS
    return [
        (generator, chip)
        for generator in range(FLOORS)
        for chip in range(FLOORS)
        if mode >> generator & 1 and (chip == generator or not mode >> chip & 1)
    ]


def start_row(layout: Layout) -> Rows:
    counts = Counter(((generator or 0) - 1, (chip or 0) - 1) for _, generator, chip in layout.pairs)
    return _row(counts, layout.elevator - 1)


def goal_row(layout: Layout) -> Rows:
    top = FLOORS - 1
    return _row(Counter({(top, top): len(layout.pairs)}), top)


def keys_of(rows: list[Rows], packing: Packing) -> list[int]:
    """The states as the keys of the other searches."""
    units = [[packing.units[packing.cell(*kind)] for kind in kinds_of(f)] for f in range(FRAMES)]
    keys = []
    for row in map(np.ndarray.tolist, rows):
        parts = (count * unit for count, unit in zip(row, units[row[FRAME]], strict=False))
        keys.append(row[FRAME] % FLOORS + sum(parts))
    return keys


@cache
def trip_table() -> Trips:
    capped = np.indices([MANY + 1] * SLOTS, np.int8).reshape(SLOTS, -1)
    trips = [[*_trips_from(frame, capped)] for frame in range(FRAMES)]
    most = max(map(len, trips))
    targets = np.zeros((FRAMES, most), np.int64)
    sources = np.zeros((FRAMES, most, SLOTS), np.int64)
    changes = np.zeros((FRAMES, most, SLOTS), np.int64)
    number = np.zeros((FRAMES, capped.shape[1]), np.int8)
    listed = np.zeros((FRAMES, capped.shape[1], MAX_LEGAL), np.int8)
    for frame, own in enumerate(trips):
        for index, trip in enumerate(own):
            targets[frame, index] = trip.target
            sources[frame, index] = trip.sources
            changes[frame, index] = trip.changes
            rows = np.flatnonzero(trip.is_legal)
            listed[frame, rows, number[frame, rows]] = index
            number[frame, rows] += 1
    return Trips(targets, sources, changes, number, listed)


def _row(counts: Counter[Kind], floor: int) -> Rows:
    frame = FLOORS * sum({1 << generator for generator, _ in counts}) + floor
    row = np.zeros(FRAME + 1, np.int16)
    row[FRAME] = frame
    for slot, kind in enumerate(kinds_of(frame)):
        row[slot] = counts[kind]
    return row


def _loads(kinds: list[Kind], here: int, there: int) -> Iterator[Load]:
    singles = [(kind, (there, kind[1])) for kind in kinds if kind[0] == here]
    singles += [(kind, (kind[0], there)) for kind in kinds if kind[1] == here]
    yield from ([single] for single in singles)
    yield from map(list, combinations_with_replacement(singles, 2))
    if (here, here) in kinds:
        yield [((here, here), (there, there))]


def _trips_from(frame: int, capped: Bytes) -> Iterator[Trip]:
    """Each load, once for each mode that it can lead to."""
    mode, here = divmod(frame, FLOORS)
    kinds = kinds_of(frame)
    for there in {here - 1, here + 1}.intersection(range(FLOORS)):
        for load in _loads(kinds, here, there):
            taken = Counter(source for source, _ in load)
            change = Counter(target for _, target in load)
            change.subtract(taken)
            after = {kind: capped[slot] + change[kind] for slot, kind in enumerate(kinds)}
            after |= {kind: change[kind] + 0 * capped[0] for kind in change if kind not in kinds}
            is_there = np.all([capped[kinds.index(kind)] >= taken[kind] for kind in taken], axis=0)
            stays = sum((after[kind] for kind in after if kind[0] == here), 0 * capped[0]) > 0
            entered = mode | sum({1 << generator for _, (generator, _) in load})
            for new_mode, fits in ((entered, stays), (entered & ~(1 << here), ~stays)):
                target = FLOORS * new_mode + there
                allowed = kinds_of(target)
                is_legal = is_there & fits
                for kind in after.keys() - allowed:
                    is_legal &= after[kind] == 0
                if allowed and is_legal.any():
                    spare = [SLOTS] * (SLOTS - len(allowed))
                    sources = [kinds.index(kind) if kind in kinds else SLOTS for kind in allowed]
                    changes = [change[kind] for kind in allowed] + [0] * len(spare)
                    yield Trip(target, sources + spare, changes, is_legal)
