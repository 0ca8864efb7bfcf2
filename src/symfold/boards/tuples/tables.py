"""The tables of valid tuples. A tuple is a cell, its centre, followed by its neighbours in turn.

A tuple is valid when its centre has all its lower values, and no neighbour lacks more lower values
than it has neighbours that the tuple does not see.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from symfold.text.errors import InputError

Bytes = NDArray[np.uint8]

TOP = 7
UNKNOWN = 0
INVALID = 255  # in place of a number of half-penalties


class Position(NamedTuple):
    """Where a tuple lies. Six neighbours close a ring round the centre; fewer form an arc."""

    unseen: tuple[int, ...]  # for each neighbour, how many of its own lie beyond the tuple
    outside: tuple[int, ...] = ()  # the neighbours, from 0, that lie outside the area of interest
    cap: int = TOP


INTERIOR = Position((3, 3, 3, 3, 3, 3))
AGAINST_BORDER = Position((1, 1, 3, 3, 3, 3))
AGAINST_CORNER = Position((0, 1, 3, 3, 3, 1))
BORDER = Position((2, 3, 3, 2))
CORNER = Position((2, 3, 2))


class Tuples(NamedTuple):
    """Valid tuples, one per row, the least penalty first.

    An edge between equal values costs each end's tuple one half-penalty, and a doubled support
    costs the higher end's tuple two, so a board's tuples add up to twice its penalty.
    """

    values: Bytes
    half_penalties: Bytes
    strong_links: Bytes  # bit i is set if neighbour i is the centre's only support of its value
    free: int  # this many rows, the first, have no penalty


class Table:
    """The valid tuples of one position, and the look-up from a partly known one.

    No lists of completions are stored: they are slices of one array with an axis per cell.
    `least`, `counts` and `free_counts` have one index per cell too: its value, or 0 if unknown.
    """

    def __init__(self, position: Position) -> None:
        self.position = position
        self.width = len(position.unseen) + 1
        self._halves = _half_penalties(position)

    def __len__(self) -> int:
        return int(np.count_nonzero(self._halves != INVALID))

    def completions(self, known: Sequence[int]) -> Tuples:
        """The valid tuples that agree with `known`, in which 0 stands for an unknown value."""
        if len(known) != self.width or not all(UNKNOWN <= value <= TOP for value in known):
            raise InputError(f"this table takes {self.width} values from 0 (unknown) to {TOP}")
        block = self._halves[tuple(slice(v - 1, v) if v else slice(None) for v in known)]
        halves = block[block != INVALID]
        order = np.argsort(halves, kind="stable")
        values = (np.argwhere(block != INVALID)[order] + np.maximum(known, 1)).astype(np.uint8)
        return Tuples(values, halves[order], _strong_links(values), int((halves == 0).sum()))

    @cached_property
    def least(self) -> Bytes:
        """The fewest half-penalties of any completion, or `INVALID` if there is none."""
        return _with_unknowns(self._halves, np.minimum)

    @cached_property
    def counts(self) -> NDArray[np.uint32]:
        """The number of completions."""
        return _with_unknowns((self._halves != INVALID).astype(np.uint32), np.add)

    @cached_property
    def free_counts(self) -> NDArray[np.uint32]:
        """The number of completions that have no penalty."""
        return _with_unknowns((self._halves == 0).astype(np.uint32), np.add)


@lru_cache(maxsize=5)
def table(position: Position) -> Table:
    """The table of a position, built once."""
    return Table(position)


def _half_penalties(position: Position) -> Bytes:
    axes = np.indices((TOP,) * (len(position.unseen) + 1), dtype=np.int8, sparse=True)
    centre, *ring = (axis + 1 for axis in axes)
    valid = (_lacking(centre, ring) == 0) & (centre <= position.cap)
    halves = -2 * (centre - 1)  # the edges that support the centre are paid back
    for slot, (value, unseen) in enumerate(zip(ring, position.unseen, strict=True)):
        beside = (slot - 1) % 6, (slot + 1) % 6
        seen = [centre, *(ring[other] for other in beside if other < len(ring))]
        valid &= (_lacking(value, seen) <= unseen) & (value <= position.cap)
        if slot in position.outside:  # no tuple at the far end shares the edge's cost
            halves = halves + 2
        else:
            halves = halves + (value < centre) + (value <= centre)
    return np.where(valid, halves.astype(np.uint8), np.uint8(INVALID))


def _lacking(value: NDArray[Any], seen: Sequence[NDArray[Any]]) -> NDArray[np.int8]:
    """How many of the values below `value` are not among those seen."""
    lacking = np.zeros((), dtype=np.int8)
    for lower in range(1, TOP):
        absent = reduce(np.logical_and, [other != lower for other in seen])
        lacking = lacking + (absent & (lower < value))
    return lacking


def _strong_links(values: Bytes) -> Bytes:
    centre = values[:, :1]
    ring = values[:, 1:]
    alone = (ring[:, :, None] == ring[:, None, :]).sum(axis=2) == 1
    return np.packbits(alone & (ring < centre), axis=1, bitorder="little")[:, 0]


def _with_unknowns(cube: NDArray[Any], merge: Callable[..., Any]) -> NDArray[Any]:
    """Put an index 0 in front of each axis, holding the merged entries of the other seven."""
    for axis in reversed(range(cube.ndim)):
        unknown = reduce(merge, np.split(cube, TOP, axis=axis))
        cube = np.concatenate([unknown, cube], axis=axis)
    return cube
