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

from collections.abc import Iterator

from symfold.transport.elevator.packing import ELEVATOR_MASK, Packing

Extra = tuple[int, int, int]  # the change to the key, the items that it takes, how many there are
Kind = tuple[int, int, list[Extra]]  # the forced load's change and size, and the extras


def moves(packing: Packing, key: int) -> Iterator[tuple[int, int, int, int]]:
    """Each next key, with the boundary crossed and the items below it before and after."""
    floors, here = packing.floors, key & ELEVATOR_MASK
    counts, stride = packing.counts(key), floors + 1
    generators = [sum(counts[f * stride : (f + 1) * stride]) for f in range(floors)]
    chips = [sum(counts[f::stride]) for f in range(floors)]
    for there in (here - 1, here + 1):
        if not 0 <= there < floors:
            continue
        boundary, rise = min(here, there), there - here
        below = sum(generators[: boundary + 1]) + sum(chips[: boundary + 1])
        for change, size, extras in _kinds(packing, counts, generators, chips, here, there):
            if size <= packing.capacity:
                for after, load in _loads(key + rise + change, size, extras, packing.capacity):
                    if load:
                        yield after, boundary, below, below - rise * load


def _kinds(
    packing: Packing,
    counts: list[int],
    generators: list[int],
    chips: list[int],
    here: int,
    there: int,
) -> Iterator[Kind]:
    units, stride = packing.units, packing.floors + 1
    rise = there - here
    together, ahead, behind = here * stride + here, here * stride + there, there * stride + here
    exposed_here = chips[here] - counts[together]
    exposed_there = chips[there] - counts[there * stride + there]

    def extras(cells: range, step: int, skip: tuple[int, ...] = ()) -> list[Extra]:
        return [
            (units[cell + step] - units[cell], 1, counts[cell])
            for cell in cells
            if counts[cell] and cell not in skip
        ]

    column, row = range(here, len(counts), stride), range(here * stride, (here + 1) * stride)
    own_chips = range(behind, behind + 1)
    if not generators[here]:
        if not (generators[there] and exposed_there):
            yield 0, 0, extras(own_chips if generators[there] else column, rise)
        return
    if not generators[there]:
        forced = extras(column, rise, (together,))
        yield _total(forced), exposed_here, extras(range(together, together + 1), rise)
    if exposed_there != counts[ahead]:
        return
    if exposed_here == counts[behind]:  # this also covers chips alone towards generators
        forced = extras(range(ahead, ahead + 1), rise * stride) + extras(own_chips, rise)
        pairs = (units[there * stride + there] - units[together], 2, counts[together])
        free = [pairs, *extras(row, rise * stride, (together, ahead))]
        yield _total(forced), counts[ahead] + counts[behind], free
    if generators[here] <= packing.capacity:
        followers = (units[behind + rise] - units[behind], 1, counts[behind] + counts[together])
        yield _total(extras(row, rise * stride)), generators[here], [followers]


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
