"""A breadth-first search of all the sets at once, in a table with an axis for each group of twins.

A set can follow another that lies outside it and is large enough. A running maximum along each axis
gives every set the size of the largest one of the front that it contains. Reading the table
backwards turns each set into what lies outside it. So a layer costs the same, however many seats.
"""

import math

import numpy as np
from numpy.typing import NDArray

from symfold.transport.ferry.definition import Ferry, Walk
from symfold.transport.search.watch import Watch

MAX_CELLS = 1 << 25
CELL_BYTES = 12
_UNREACHED = -1
_ABSENT = -1024  # a size that no other set makes large enough

Sizes = NDArray[np.int16]


def table_bytes(ferry: Ferry) -> float:
    """The memory that the search needs, which is infinite if it would take too long."""
    cells = math.prod(_shape(ferry))
    return cells * CELL_BYTES if cells <= MAX_CELLS else math.inf


def shortest_walk(ferry: Ferry, watch: Watch) -> Walk | None:
    """A shortest walk, or None if there is none.

    Every step can be taken backwards. So a shortest odd walk from the empty set to itself goes out
    to the first layer in which one set can follow another, and comes back.
    """
    watch.check(int(table_bytes(ferry)))
    sizes = _sizes(ferry)
    sets = np.flatnonzero(sizes >= 0).astype(np.int32)
    sizes = sizes[sets]
    shape = _shape(ferry)
    layers = np.full(len(sets), _UNREACHED, np.int16)
    layers[0] = 0

    def followers(front: NDArray[np.intp]) -> NDArray[np.bool_]:
        largest = np.full(math.prod(shape), _ABSENT, np.int16)
        largest[sets[front]] = sizes[front]
        for axis in range(len(shape)):
            watch.check()
            rows = largest.reshape(math.prod(shape[:axis]), shape[axis], -1)
            for count in range(1, shape[axis]):
                np.maximum(rows[:, count], rows[:, count - 1], out=rows[:, count])
        can_follow: NDArray[np.bool_] = largest[::-1][sets] + sizes >= ferry.least_left
        return can_follow

    def follower(one: int, layer: int) -> int:
        """A set of the layer that can follow the set `one`."""
        others = np.flatnonzero((layers == layer) & (sizes + sizes[one] >= ferry.least_left))
        for axis, count in enumerate(np.unravel_index(sets[one], shape)):
            counts = sets[others] // math.prod(shape[axis + 1 :]) % shape[axis]
            others = others[counts + count < shape[axis]]
        return int(others[0])

    def way_back(one: int) -> list[int]:
        way = [one]
        for layer in reversed(range(layers[one])):
            way.append(follower(way[-1], layer))
        return way

    depth = 0
    while len(front := np.flatnonzero(layers == depth)):
        watch.lower_bound = max(watch.lower_bound, 2 * depth + 1)
        watch.states += len(front)
        can_follow = followers(front) if depth else sizes >= ferry.least_left
        if len(turns := front[can_follow[front]]):
            walk = way_back(turns[-1])[::-1] + way_back(follower(turns[-1], depth))
            return ferry.walk(np.transpose(np.unravel_index(sets[walk], shape)).tolist())
        depth += 1
        layers[can_follow & (layers == _UNREACHED)] = depth
    return None


def _shape(ferry: Ferry) -> list[int]:
    return [len(group) + 1 for group in ferry.twins]


def _sizes(ferry: Ferry) -> Sizes:
    """The flat table of each set's size, or a number below 0 if it is not independent."""
    groups = ferry.twins
    table: Sizes = np.zeros((), np.int16)
    for axis in reversed(range(len(groups))):
        table = np.add.outer(np.arange(len(groups[axis]) + 1, dtype=np.int16), table)
        for later, group in enumerate(groups[axis + 1 :]):
            if group[0] in ferry.foes[groups[axis][0]]:
                table[(slice(1, None), *[slice(None)] * later, slice(1, None))] = _ABSENT
    return table.ravel()
