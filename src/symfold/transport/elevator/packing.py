"""A class of elevator states as one integer, and the way back to named items.

Pairs are interchangeable, so a class is the number of pairs in each *cell*: each combination of
a generator's floor and its chip's floor. Floors count from 0 here, and the chip floor `floors`
means that there is no chip.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from operator import mul

from symfold.transport.model.layout import Layout, Pair
from symfold.transport.model.plan import Trip

ELEVATOR_BITS = 4
SPREAD_BITS = 14
ELEVATOR_MASK = (1 << ELEVATOR_BITS) - 1
SPREAD_MASK = (1 << SPREAD_BITS) - 1

Names = tuple[str, str]


class Packing:
    """A key holds the elevator's floor, the spread, and then each cell's count.

    The *spread* is the number of floors between partners, added up. It only breaks ties. A key is
    the elevator's floor plus one of `units` for each pair, so a trip is an addition.

    A chip with no generator is packed as a generator with no chip. That is right where there are
    no generators, and anywhere else the goal is unsafe and nothing is searched.
    """

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.floors = layout.floors
        self.capacity = min(layout.capacity, len(layout.starts))
        self.span = self.capacity * (self.floors - 1)
        whole = sum(None not in pair for pair in layout.pairs)
        self.offsets: list[int] = []
        self.masks: list[int] = []
        self.spreads: list[int] = []
        end = ELEVATOR_BITS + SPREAD_BITS
        for cell in range(self.floors * (self.floors + 1)):
            generator, chip = divmod(cell, self.floors + 1)
            alone = chip == self.floors
            bits = (len(layout.pairs) - whole if alone else whole).bit_length()
            self.offsets.append(end if bits else 0)
            self.masks.append((1 << bits) - 1)
            self.spreads.append(0 if alone else abs(generator - chip))
            end += bits
        self.bits = end
        self.units = [
            (1 << offset) + (spread << ELEVATOR_BITS)
            for offset, spread in zip(self.offsets, self.spreads, strict=True)
        ]
        top = self.floors - 1
        self.start = layout.elevator - 1 + sum(self.units[self._home(p)] for p in layout.pairs)
        self.goal = (
            top
            + whole * self.units[self.cell(top, top)]
            + (len(layout.pairs) - whole) * self.units[self.cell(top, self.floors)]
        )

    def cell(self, generator: int, chip: int) -> int:
        return generator * (self.floors + 1) + chip

    def counts(self, key: int) -> list[int]:
        return [key >> offset & mask for offset, mask in zip(self.offsets, self.masks, strict=True)]

    def state(self, key: int) -> list[int]:
        """The key as a row: each cell's count, and then the elevator's floor."""
        return [*self.counts(key), key & ELEVATOR_MASK]

    def key(self, state: Sequence[int]) -> int:
        return state[-1] + sum(map(mul, self.units, state))

    def pairs(self, key: int) -> list[tuple[int, int | None]]:
        """Each pair's floors, as `Layout.from_floors` takes them."""
        floors = range(1, self.floors + 1)
        cells = zip(product(floors, [*floors, None]), self.counts(key), strict=True)
        return [cell for cell, count in cells for _ in range(count)]

    def trips(self, path: Sequence[int]) -> tuple[Trip, ...]:
        """The trips with named items that follow a path of keys from the start."""
        names: list[list[Names]] = [[] for _ in self.units]
        for pair in reversed(self.layout.pairs):
            first = pair.microchip_name if pair.generator is None else pair.generator_name
            names[self._home(pair)].append((first, pair.microchip_name))
        return tuple(self._trip(names, before, after) for before, after in pairwise(path))

    def _home(self, pair: Pair) -> int:
        floors = [floor - 1 for floor in (pair.generator, pair.microchip) if floor]
        return self.cell(floors[0], floors[1] if len(floors) == 2 else self.floors)

    def _trip(self, names: list[list[Names]], before: int, after: int) -> Trip:
        here = before & ELEVATOR_MASK
        there = after & ELEVATOR_MASK
        load: list[str] = []
        for source, target in self._transfers(names, here, there, after):
            pair = names[self.cell(*source)].pop()
            names[self.cell(*target)].append(pair)
            load += [pair[side] for side in (0, 1) if source[side] != target[side]]
        return Trip(here + 1, there + 1, tuple(sorted(load)))

    def _transfers(
        self, names: list[list[Names]], here: int, there: int, after: int
    ) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
        """The cell that each pair leaves and enters, so that `names` comes to match `after`."""

        def surplus(generator: int, chip: int) -> int:
            cell = self.cell(generator, chip)
            return len(names[cell]) - (after >> self.offsets[cell] & self.masks[cell])

        for other in range(self.floors + 1):
            if other != here:
                yield from [((here, other), (there, other))] * surplus(here, other)
            if other not in (here, self.floors):
                yield from [((other, here), (other, there))] * surplus(other, here)
        for target in ((here, there), (there, here), (there, there)):
            yield from [((here, here), target)] * -surplus(*target)
