"""The legal trips from a class of states, in plain Python.

A chip is *exposed* when its generator is on another floor. A floor is safe when it has no
generator or no exposed chip. Every trip that leaves both its floors safe is of one of three
kinds, each a forced load plus any choice of extras, so no trip is made and then thrown away:

- Chips alone. If generators stay behind, the exposed chips must all go; if there are generators
  ahead, only their own chips may go.
- Some generators go and some stay. Neither floor may keep an exposed chip, so the pairs split
  between the two floors must join, and a pair that is together can only travel together.
- Every generator goes. The exposed chips ahead must all be theirs, and any chip may go whose
  generator will be there.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from symfold.transport.elevator.packing import ELEVATOR_MASK, Packing

Trips = Iterable[tuple[int, int]]  # each one's change to the key, and its number of items
Field = tuple[int, int, int]  # the change when one of a cell's items moves; its offset; its mask
Extra = tuple[int, int, int]  # the change to the key, the items that it takes, how many there are
Kind = tuple[int, int, list[Extra]]  # the forced load's change and size, and the extras

MAX_REMEMBERED_CAPACITY = 3  # a larger elevator can have too many loads to hold in a list


class Moves:
    """The trips depend only on the pairs that have an item on the elevator's floor, and on two
    facts about the floor ahead. Many states agree in those, so recent answers are remembered.
    """

    def __init__(self, packing: Packing) -> None:
        floors = range(packing.floors)

        def bits(generators: Iterable[int], chips: Sequence[int]) -> int:
            cells = [packing.cell(generator, chip) for generator in generators for chip in chips]
            return sum(packing.masks[cell] << packing.offsets[cell] for cell in cells)

        powered = [bits([floor], range(packing.floors + 1)) for floor in floors]
        self._nearby = [ELEVATOR_MASK | powered[here] | bits(floors, [here]) for here in floors]
        self._ahead = [
            [
                (
                    there,
                    _Leg(packing, here, there).lister(),
                    powered[there],
                    bits({*floors} - {here, there}, [there]),
                )
                for there in (here - 1, here + 1)
                if there in floors
            ]
            for here in floors
        ]

    def __call__(self, key: int) -> list[tuple[int, Trips]]:
        """Each floor within reach, with the trips to it."""
        here = key & ELEVATOR_MASK
        nearby = key & self._nearby[here]
        reach = []
        for there, trips, powered, strangers in self._ahead[here]:
            reach.append((there, trips(nearby, key & powered > 0, key & strangers > 0)))
        return reach


class _Leg:
    """The way from one floor to the next, and the cells whose items can take it."""

    def __init__(self, packing: Packing, here: int, there: int) -> None:
        def field(source: tuple[int, int], target: tuple[int, int]) -> Field:
            cell = packing.cell(*source)
            change = packing.units[packing.cell(*target)] - packing.units[cell]
            return change, packing.offsets[cell], packing.masks[cell]

        others = [floor for floor in range(packing.floors) if floor not in (here, there)]
        self._rise = there - here
        self._capacity = packing.capacity
        self._together = field((here, here), (here, there))  # the chip leaves its generator
        self._generator_leaves, _, _ = field((here, here), (there, here))
        self._ahead = field((here, there), (there, there))  # the generator joins its chip
        self._behind = field((there, here), (there, there))  # the chip joins its generator
        # The generators and the chips whose partners are on neither floor, or do not exist.
        self._generators = [field((here, at), (there, at)) for at in (*others, packing.floors)]
        self._chips = [field((at, here), (at, there)) for at in others]

    def lister(self) -> Callable[[int, bool, bool], Trips]:
        if self._capacity > MAX_REMEMBERED_CAPACITY:
            return self._trips
        return lru_cache(1024)(lambda *facts: [*self._trips(*facts)])

    def _trips(self, nearby: int, powered: bool, strangers: bool) -> Trips:
        """`powered`: there are generators ahead. `strangers`: chips whose own are elsewhere."""
        for change, size, extras in self._kinds(nearby, powered, strangers):
            if size <= self._capacity:
                yield from _loads(self._rise + change, size, extras, self._capacity)

    def _kinds(self, nearby: int, powered: bool, strangers: bool) -> Iterator[Kind]:
        chip_leaves, offset, mask = self._together
        together = nearby >> offset & mask
        generator_joins, offset, mask = self._ahead
        ahead = nearby >> offset & mask
        chip_joins, offset, mask = self._behind
        behind = nearby >> offset & mask
        generators_change, generators, lone_generators = _all_of(self._generators, nearby)
        chips_change, chips, lone_chips = _all_of(self._chips, nearby)
        generators += together + ahead
        if not generators:
            if not powered:
                yield 0, 0, [(chip_joins, 1, behind), *lone_chips]
            elif not strangers:
                yield 0, 0, [(chip_joins, 1, behind)]
            return
        if not powered:
            yield chips_change + behind * chip_joins, chips + behind, [(chip_leaves, 1, together)]
        if strangers:
            return
        if not chips:  # this also covers chips alone towards generators
            pairs = (self._generator_leaves + chip_joins, 2, together)
            joining = ahead * generator_joins + behind * chip_joins
            yield joining, ahead + behind, [pairs, *lone_generators]
        generators_change += ahead * generator_joins + together * self._generator_leaves
        yield generators_change, generators, [(chip_joins, 1, behind + together)]


def _all_of(fields: list[Field], key: int) -> Kind:
    """The change and the size of a load that empties these cells, and their items as extras."""
    total_change = 0
    size = 0
    extras = []
    for change, offset, mask in fields:
        if count := key >> offset & mask:
            total_change += change * count
            size += count
            extras.append((change, 1, count))
    return total_change, size, extras


def _loads(key: int, load: int, extras: list[Extra], capacity: int) -> Trips:
    """The key and load after every choice of extras that fits, unless the load is nothing."""
    if load:
        yield key, load
    for index, (change, size, count) in enumerate(extras, 1):
        taken = 1
        while taken <= count and (more := load + taken * size) <= capacity:
            if more == capacity:
                yield key + taken * change, more
            else:
                yield from _loads(key + taken * change, more, extras[index:], capacity)
            taken += 1
