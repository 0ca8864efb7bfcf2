"""Classes of states that differ only by symmetry: their keys, their sizes, and their loads."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

from symfold.transport.search.model import Model, State, members
from symfold.transport.search.symmetry import Family, Group
from symfold.transport.search.watch import Watch

Shape = tuple[int, ...]  # how many of each of a group's sets of twins are at each place


class Load(NamedTuple):
    """Items to carry. `ways` counts the loads that are the same up to symmetry."""

    items: int
    weight: int
    time: int
    ways: int


class Draw(NamedTuple):
    """How far a load has drawn on the pools, each of which holds groups that stand alike."""

    pool: int
    groups: int
    share: Shape
    repeats: int


NO_LOAD = Load(0, 0, 0, 1)
MANY_SEATS = 5  # with fewer, trying the loads costs less than ruling them out


class Classes:
    """The classes of a puzzle's states under its families' swaps."""

    def __init__(self, model: Model, families: Sequence[Family]) -> None:
        self._model = model
        self.families = [family for family in families if len(family) > 1]
        single = [mask for family in families if len(family) == 1 for mask in family[0]]
        self.twins = [mask for mask in single if mask.bit_count() > 1]
        self._unique = sum(single) - sum(self.twins)

    @classmethod
    def without_symmetry(cls, model: Model) -> "Classes":
        """Each state as a class of its own."""
        return cls(model, [((1 << item,),) for item in range(len(model.names))])

    def key(self, state: State) -> Hashable:
        """Equal for two states exactly when swaps turn one into the other."""
        places = state.contents[1:]
        return (
            state.vehicle,
            *[present & self._unique for present in places],
            *_shape(self.twins, places),
            *[
                frozenset(Counter([_shape(group, places) for group in family]).items())
                for family in self.families
            ],
        )

    def size(self, state: State) -> int:
        """The number of states in the class."""
        groups = [self.twins, *(group for family in self.families for group in family)]
        return math.prod(
            _arrangements(_shape([mask], state.contents)) for group in groups for mask in group
        ) * math.prod(
            _arrangements([*Counter(_shape(group, state.contents) for group in family).values()])
            for family in self.families
        )

    def loads(self, state: State) -> Iterator[Load]:
        """One of each kind of load that fits the vehicle, from the items at its place.

        Loads with the quickest drivers come first. Most that have no driver are left out, and so
        are most that a conflict forbids, if the vehicle has many seats.
        """
        if self._model.empty_time:
            yield NO_LOAD._replace(time=self._model.empty_time)
        pools = self._pools(state)
        ahead = [*accumulate(sum(map(sum, pool)) for pool in reversed(pools))][::-1]
        # Depth first, with a stack of its own: a load can have more parts than Python has frames.
        stack = [self._extensions(state, NO_LOAD, pools, ahead, Draw(0, 0, (), 0))]
        while stack:
            if (step := next(stack[-1], None)) is None:
                stack.pop()
                continue
            load, draw = step
            yield load
            if load.items.bit_count() < self._model.capacity:
                stack.append(self._extensions(state, load, pools, ahead, draw))

    def successors(self, state: State, watch: Watch) -> Iterator[tuple[Load, State]]:
        """One legal trip of each kind, as its load and the state that it leads to."""
        for load in self.loads(state):
            watch.check()
            for after in self._model.arrivals(state, load.items):
                yield load, after

    def _pools(self, state: State) -> list[list[Group]]:
        """The groups at the vehicle's place, cut down to what is there, with those alike pooled."""
        here = state.contents[state.vehicle]
        pools: list[list[Group]] = [[(1 << item,)] for item in members(here & self._unique)]
        pools += [[(mask & here,)] for mask in self.twins if mask & here]
        for family in self.families:
            alike = defaultdict(list)
            for group in family:
                if sum(group) & here:
                    alike[_shape(group, state.contents)].append(tuple(m & here for m in group))
            pools += alike.values()
        return sorted(pools, key=self._turn)

    def _turn(self, pool: list[Group]) -> tuple[bool, int]:
        """The pools with a driver come first, and then the quick before the slow."""
        items = sum(pool[0])
        return not items & self._model.drivers, self._model.times[items.bit_length() - 1]

    def _extensions(
        self, state: State, load: Load, pools: list[list[Group]], ahead: list[int], last: Draw
    ) -> Iterator[tuple[Load, Draw]]:
        """The load with a share of one more group.

        Pools are drawn on in order, and within a pool the shares never grow, so that each kind of
        load comes up once. Its `ways` build up as a multinomial coefficient, a factor at a time.
        `ahead` has the items of each pool and of those after it.
        """
        drivers = self._model.drivers
        is_roomy = self._model.capacity >= MANY_SEATS and any(self._model.conflicts)
        for index in range(last.pool, len(pools)):
            if not (load.items | sum(pools[index][0])) & drivers:
                return
            if is_roomy and self._model.is_hopeless(state, load.items, ahead[index] & ~load.items):
                return
            used = last.groups if index == last.pool else 0
            if used == len(pools[index]):
                continue
            for larger, share in self._shares(load, pools[index][used]):
                if any(share) and not (used and share > last.share):
                    repeats = last.repeats + 1 if used and share == last.share else 1
                    ways = larger.ways * (len(pools[index]) - used) // repeats
                    yield Load(*larger[:3], ways), Draw(index, used + 1, share, repeats)

    def _shares(self, load: Load, group: Group) -> Iterator[tuple[Load, Shape]]:
        """The load with each number of each of a group's sets of twins that fits."""
        if not group:
            yield load, ()
            return
        model = self._model
        twins = group[-1]
        for smaller, share in self._shares(load, group[:-1]):
            yield smaller, (*share, 0)
            items, weight, time, ways = smaller
            room = model.capacity - items.bit_count()
            for count, item in enumerate(islice(members(twins), room), 1):
                items = items | 1 << item
                weight = weight + model.weights[item]
                if weight > model.max_weight:
                    break
                choices = ways * math.comb(twins.bit_count(), count)
                yield Load(items, weight, max(time, model.times[item]), choices), (*share, count)


def _shape(group: Sequence[int], places: Sequence[int]) -> Shape:
    return tuple([(mask & present).bit_count() for mask in group for present in places])


def _arrangements(counts: Sequence[int]) -> int:
    return math.factorial(sum(counts)) // math.prod(map(math.factorial, counts))
