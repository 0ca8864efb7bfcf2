"""A partial hexagon cut into components: groups of open cells that share no tuple."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from symfold.boards.model import lattice
from symfold.boards.model.lattice import Ints
from symfold.boards.model.marks import Marks
from symfold.boards.tuples.tables import TOP, Bytes, Position, Table

ANY_UNSEEN = TOP - 1  # with this many unseen neighbours, a cell can hold anything


class Layout(NamedTuple):
    """A component as the kernels see it: its open cells, then the fixed cells of their tuples.

    A tuple's key is its table's start, plus its values as octal digits with the centre's lowest.
    The last cell is a stand-in for every neighbour that is missing or beyond the component.
    """

    rings: Ints  # each cell's six neighbours
    strides: Ints  # what one unit of the cell's value adds to the key of each neighbour's tuple
    keys: Ints  # with the open cells and the centre unknown; 0 for a cell with no tuple
    marks: Ints  # bit v is set if the cell may hold v
    held: Ints  # the values of the fixed neighbours, as bits
    open_count: int
    total: int  # in any completion, the tuples' half-penalties plus twice the component's gain


@dataclass(frozen=True)
class Component:
    """Its gain is the raw score of its open cells, leaving out those marked `*`."""

    cells: Ints  # the open cells' numbers on the board
    layout: Layout
    positions: tuple[Position, ...]  # of the whole board's tuples, so that components share tables

    def gain(self, values: Ints) -> int:
        return int((values - 1)[self.layout.keys[: len(self.cells)] > 0].sum())

    @property
    def ceiling(self) -> int:
        highest = np.log2(self.layout.marks[: len(self.cells)]).astype(np.int64)
        return min(self.gain(highest), self.layout.total // 2)


class LookUp(NamedTuple):
    """The tables of several positions end to end, after eight zeros for cells with no tuple."""

    least: Bytes
    breadth: Bytes  # grows with the number of completions, the free ones above all


@lru_cache(maxsize=1)
def look_up(positions: tuple[Position, ...]) -> LookUp:
    blank = np.zeros(8, dtype=np.uint8)
    parts = [LookUp(blank, blank), *map(_look_up_one, positions)]
    return LookUp(*map(np.concatenate, zip(*parts, strict=True)))


@lru_cache(maxsize=8)
def _look_up_one(position: Position) -> LookUp:
    table = Table(position)
    weight = (table.counts + 8 * table.free_counts + 1).astype(np.float32)
    breadth = (10 * np.log2(weight)).astype(np.uint8)
    return LookUp(table.least.ravel(order="F"), breadth.ravel(order="F"))


def components(marks: Marks, rng: np.random.Generator) -> list[Component]:
    """The components of a hexagon. No cell's marks may be empty within `marks.choices`."""
    cutter = _Cutter(marks)
    angle = rng.uniform(0, 2 * np.pi)  # the solvers break ties by position in this direction
    height = (marks.shape.places @ [np.cos(angle), np.sin(angle)]).tolist()
    groups = [sorted(group, key=height.__getitem__) for group in cutter.groups()]
    return [cutter.component(group) for group in sorted(groups, key=len)]


class _Cutter:
    def __init__(self, marks: Marks) -> None:
        shape = marks.shape
        self.marks = marks
        self.neighbours = shape.neighbours
        self.bits = [sum(1 << value for value in values) for values in marks.choices]
        self.known = [values[0] if len(values) == 1 else 0 for values in marks.choices]
        around = shape.cells_at(shape.places[:, None] + np.array(lattice.HEX_STEPS)).tolist()
        self.tuples = {
            cell: self._oriented(around[cell])
            for cell in range(shape.size)
            if cell not in marks.outside
            and not all(self.known[other] for other in (cell, *self.neighbours[cell]))
        }
        self.positions = tuple(sorted({position for position, _ in self.tuples.values()}))
        sizes = [8 ** (len(position.unseen) + 1) for position in self.positions]
        self.starts = dict(zip(self.positions, np.cumsum([8, *sizes]).tolist(), strict=False))

    def _oriented(self, around: list[int]) -> tuple[Position, list[int]]:
        """A cell's position and its neighbours, turned so that like positions share one table."""
        outside = self.marks.outside
        count = 6 - around.count(-1)
        turns = [(way + way)[at : at + count] for way in (around, around[::-1]) for at in range(6)]
        loose = not outside.isdisjoint(around)  # sound: each neighbour's own tuple checks it

        def position(ring: list[int]) -> Position:
            ends = (0, count - 1) if count < 6 else ()
            unseen = tuple(
                ANY_UNSEEN if loose else len(self.neighbours[cell]) - 3 + (slot in ends)
                for slot, cell in enumerate(ring)
            )
            slots = tuple(slot for slot, cell in enumerate(ring) if cell in outside)
            return Position(unseen, slots, self.marks.shape.top_value)

        return min((position(ring), ring) for ring in turns if -1 not in ring)

    def _centres(self, cell: int) -> list[int]:
        """The centres of the tuples that hold an open cell."""
        return [other for other in (cell, *self.neighbours[cell]) if other in self.tuples]

    def groups(self) -> Iterator[list[int]]:
        met: set[int] = set()
        for first, value in enumerate(self.known):
            if value or first in met or not self._centres(first):
                continue
            met.add(first)
            group = [first]
            for cell in group:
                near = {x for c in self._centres(cell) for x in (c, *self.neighbours[c])}
                fresh = [other for other in near if not self.known[other] and other not in met]
                met.update(fresh)
                group.extend(fresh)
            yield group

    def component(self, group: list[int]) -> Component:
        cells = dict.fromkeys([*group, *(c for cell in group for c in self._centres(cell))])
        number = {cell: index for index, cell in enumerate(cells)}
        stand_in = len(number)
        rings = np.full((stand_in + 1, 6), stand_in)
        strides = np.zeros((stand_in + 1, 6), np.int64)
        keys, held = np.zeros((2, stand_in + 1), dtype=np.int64)
        for cell, index in number.items():
            for slot, other in enumerate(self.neighbours[cell]):
                rings[index, slot] = number.get(other, stand_in)
                if other in self.tuples and not self.known[cell]:
                    strides[index, slot] = 8 ** (self.tuples[other][1].index(cell) + 1)
            if cell in self.tuples:
                position, ring = self.tuples[cell]
                digits = (self.known[other] * 8 ** (slot + 1) for slot, other in enumerate(ring))
                keys[index] = self.starts[position] + sum(digits)
                held[index] = sum({1 << self.known[other] for other in ring if self.known[other]})
        marks = np.array([*(self.bits[cell] for cell in cells), 1])
        total = sum(self._share(cell) for cell in cells if cell in self.tuples)
        layout = Layout(rings, strides, keys, marks, held, len(group), total)
        return Component(np.array(group), layout, self.positions)

    def _share(self, cell: int) -> int:
        """A tuple's part of `Layout.total`. An edge at an open cell costs its two tuples 2."""
        value = self.known[cell]
        share = -2 * (value - 1) if value else 0
        for other in self.neighbours[cell]:
            if other in self.marks.outside:
                share += 2
            elif value and self.known[other]:
                share += (self.known[other] < value) + (self.known[other] <= value)
            else:
                share += 1
        return share
