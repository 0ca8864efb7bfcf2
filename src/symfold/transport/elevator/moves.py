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

from collections.abc import Iterable, Iterator
from functools import lru_cache

from symfold.transport.elevator.packing import ELEVATOR_MASK, Packing

Extra = tuple[int, int, int]  # the change to the key, the items that it takes, how many there are
Kind = tuple[int, int, list[Extra]]  # the forced load's change and size, and the extras

MAX_REMEMBERED_CAPACITY = 3  # a larger elevator can have too many loads to hold in a list


class Moves:
    """The trips depend only on the pairs that have an item on the elevator's floor, and on two
    facts about the floor ahead. Many states agree in those, so recent answers are remembered.
    """

    def __init__(self, packing: Packing) -> None:
        self._packing = packing
        floors = range(packing.floors)

        def bits(generators: Iterable[int], chips: Iterable[int]) -> int:
            cells = [packing.cell(generator, chip) for generator in generators for chip in chips]
            return sum(packing.masks[cell] << packing.offsets[cell] for cell in cells)

        powered = [bits([floor], range(packing.floors + 1)) for floor in floors]
        self._nearby = [ELEVATOR_MASK | powered[here] | bits(floors, [here]) for here in floors]
        self._ahead = [
            [
                (there, powered[there], bits({*floors} - {here, there}, [there]))
                for there in (here - 1, here + 1)
                if there in floors
            ]
            for here in floors
        ]
        self._trips = self._list_trips
        if packing.capacity <= MAX_REMEMBERED_CAPACITY:
            self._trips = lru_cache(2048)(lambda *facts: [*self._list_trips(*facts)])

    def __call__(self, key: int) -> list[tuple[int, Iterable[tuple[int, int]]]]:
        """Each floor within reach, with each trip's change to the key and number of items."""
        here = key & ELEVATOR_MASK
        nearby = key & self._nearby[here]
        return [
            (there, self._trips(nearby, there, key & powered > 0, key & strangers > 0))
            for there, powered, strangers in self._ahead[here]
        ]

    def _list_trips(
        self, nearby: int, there: int, powered: bool, strangers: bool
    ) -> Iterable[tuple[int, int]]:
        packing = self._packing
        here = nearby & ELEVATOR_MASK
        for change, size, extras in _kinds(packing, nearby, there, powered, strangers):
            if size <= packing.capacity:
                loads = _loads(there - here + change, size, extras, packing.capacity)
                yield from (trip for trip in loads if trip[1])


def _kinds(
    packing: Packing, nearby: int, there: int, powered: bool, strangers: bool
) -> Iterator[Kind]:
    """`powered`: there are generators ahead. `strangers`: chips whose own are on neither floor."""
    counts = packing.counts(nearby)
    units = packing.units
    stride = packing.floors + 1
    here = nearby & ELEVATOR_MASK
    rise = there - here
    together = here * stride + here
    ahead = here * stride + there
    behind = there * stride + here
    column = range(here, len(counts), stride)
    row = range(here * stride, (here + 1) * stride)
    generators = sum(counts[row.start : row.stop])
    exposed = sum(counts[here::stride]) - counts[together]

    def extras(cells: Iterable[int], step: int, skip: tuple[int, ...] = ()) -> list[Extra]:
        return [
            (units[cell + step] - units[cell], 1, counts[cell])
            for cell in cells
            if counts[cell] and cell not in skip
        ]

    if not generators:
        if not (powered and strangers):
            yield 0, 0, extras([behind] if powered else column, rise)
        return
    if not powered:
        yield _total(extras(column, rise, (together,))), exposed, extras([together], rise)
    if strangers:
        return
    if exposed == counts[behind]:  # this also covers chips alone towards generators
        forced = extras([ahead], rise * stride) + extras([behind], rise)
        pairs = (units[there * stride + there] - units[together], 2, counts[together])
        free = [pairs, *extras(row, rise * stride, (together, ahead))]
        yield _total(forced), counts[ahead] + counts[behind], free
    if generators <= packing.capacity:
        followers = (units[behind + rise] - units[behind], 1, counts[behind] + counts[together])
        yield _total(extras(row, rise * stride)), generators, [followers]


def _total(forced: list[Extra]) -> int:
    return sum(change * count for change, _, count in forced)


def _loads(key: int, load: int, extras: list[Extra], capacity: int) -> Iterator[tuple[int, int]]:
    """The key and load after every choice of extras that fits."""
    yield key, load
    if load < capacity:
        for index, (change, size, count) in enumerate(extras, 1):
            for taken in range(1, min(count, (capacity - load) // size) + 1):
                yield from _loads(
                    key + taken * change, load + taken * size, extras[index:], capacity
                )
