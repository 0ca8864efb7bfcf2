"""A puzzle in the form that the general search uses: whole numbers, and sets as bit masks."""

import math
from collections.abc import Collection, Hashable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.transport.model.plan import Place, Trip
from symfold.transport.model.puzzle import EMPTY_TRIP_TIME, Puzzle, exact, inexact
from symfold.transport.model.rules import Apart, Custom, NeverOutnumbered, NeverOutweighed, Rule

BANKS, BOAT = range(2)
HEADS, WEIGHT, ESCORT = range(3)

_HOLDS_IN = {"banks": [BANKS], "boat": [BOAT], "both": [BANKS, BOAT]}


class Conflict(NamedTuple):
    """Two different items, one of `these` and one of `those`, need one of `guards` with them."""

    these: int
    those: int
    guards: int


class Tally(NamedTuple):
    """Any of `these` need one of the `others` as an ESCORT.

    Or, where some of each are together, they must lead by the `margin`, in HEADS or in WEIGHT.
    """

    kind: int
    these: int
    others: int
    margin: int


class State(NamedTuple):
    """The vehicle's place, and the items at each place."""

    vehicle: int
    contents: tuple[int, ...]


class Function:
    """A custom rule on masks, with the symmetry that its author declared.

    `groups` gives the group that each item is swapped with. Items of equal `roles` stand at the
    same position in groups of one entry.
    """

    def __init__(self, rule: Custom, names: list[str]) -> None:
        self.holds_in = _HOLDS_IN[rule.where]
        self.groups: dict[int, tuple[int, ...]] = {item: (item,) for item in range(len(names))}
        self.roles = {item: (-1, item) for item in range(len(names))}
        self.is_safe = lru_cache(1 << 16)(self._ask)
        self._rule = rule
        self._names = names
        self._next_alike: dict[str, str] = {}
        number = {name: item for item, name in enumerate(names)}
        for entry_number, entry in enumerate(rule.alike):
            for group, following in zip(entry, [*entry[1:], *entry[:1]], strict=True):
                self._next_alike.update(zip(group, following, strict=True))
                for position, name in enumerate(group):
                    self.groups[number[name]] = tuple(number[each] for each in group)
                    self.roles[number[name]] = (entry_number, position)

    def _ask(self, present: int) -> bool:
        """The function's answer, which must also be its answer for one set that is alike."""
        names = frozenset(self._names[item] for item in members(present))
        answer = bool(self._rule.is_safe(names))
        image = frozenset(self._next_alike.get(name, name) for name in names)
        if image != names and bool(self._rule.is_safe(image)) != answer:
            raise InputError(
                f"the rule {quoted(self._rule.name)} tells {sorted(names)} from {sorted(image)}, "
                "which its `alike` says are the same"
            )
        return answer


class Model:
    """Item `i` is bit `i`. Times are whole *ticks*, and weights whole too.

    `conflicts` and `tallies` hold a list for BANKS and for BOAT. `links` has, for each place, the
    places one trip away, each with those passed on the way. `empty_time` is 0 if the vehicle
    cannot travel empty. `goal` has the items that must end at each place; the `free` have none.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.names = [item.name for item in puzzle.items]
        self._bit = {name: 1 << index for index, name in enumerate(self.names)}
        self._number: dict[Place, int] = {place: n for n, place in enumerate(puzzle.places)}
        self.capacity = min(puzzle.capacity or len(self.names), len(self.names))
        self.drivers = self._mask(self.names if puzzle.drivers is None else puzzle.drivers)
        empty_time = EMPTY_TRIP_TIME if puzzle.empty else 0
        ticks, self._tick = _whole([empty_time, *(item.time for item in puzzle.items)])
        self.empty_time, *self.times = ticks
        (self.max_weight, *self.weights), self._weight_unit = _weights(puzzle)
        self.links = [self._links_from(place) for place in puzzle.places]
        self.start = State(self._number[puzzle.vehicle_start], self._contents(puzzle.starts))
        self.goal = self._contents(puzzle.goals)
        self.free = self._mask(puzzle.starts.keys() - puzzle.goals.keys())
        self.conflicts: tuple[list[Conflict], ...] = ([], [])
        self.tallies: tuple[list[Tally], ...] = ([], [])
        self.functions: list[Function] = []
        for rule in puzzle.rules:
            self._add(rule)

    def traits(self, item: int) -> Hashable:
        """What two items must share to be swapped, whatever the rules that are data say."""
        goal = self._number.get(self.puzzle.goals.get(self.names[item], ""), -1)
        roles = [rule.roles[item] for rule in self.functions]
        return self.times[item], self.weights[item], self.drivers >> item & 1, goal, *roles

    def is_goal(self, state: State) -> bool:
        if not self.free:
            return state.contents == self.goal
        return tuple(present & ~self.free for present in state.contents) == self.goal

    def is_safe(self, present: int, where: int) -> bool:
        for these, those, guards in self.conflicts[where]:
            if present & these and not present & guards and present & those:
                involved = present & (these | those)
                if involved & involved - 1:  # more than one item
                    return False
        for kind, these, others, margin in self.tallies[where]:
            if present & these and self._fails(kind, present & these, present & others, margin):
                return False
        for rule in self.functions:
            if where in rule.holds_in and not rule.is_safe(present):
                return False
        return True

    def is_hopeless(self, state: State, load: int, undecided: int) -> bool:
        """Whether a conflict forbids the load, whichever of the `undecided` join it."""
        here, contents = state
        staying = contents[here] & ~load & ~undecided
        if self._must_go(BANKS, staying, undecided, 0) > self.capacity - load.bit_count():
            return True
        return self._must_go(BOAT, load, 0, undecided) > 0 or all(
            self._must_go(BANKS, contents[there] | load, 0, undecided)
            for there, _ in self.links[here]
        )

    def arrivals(self, state: State, load: int) -> Iterator[State]:
        """The states after each legal trip with a load that fits the vehicle."""
        here, contents = state
        left = contents[here] & ~load
        if load and not load & self.drivers:
            return
        if not self.is_safe(left, BANKS) or not self.is_safe(load, BOAT):
            return
        for there, passed in self.links[here]:
            if passed and not all(self.is_safe(contents[by] | load, BANKS) for by in passed):
                continue
            if self.is_safe(contents[there] | load, BANKS):
                after = list(contents)
                after[here] = left
                after[there] |= load
                yield State(there, tuple(after))

    def weight(self, items: int) -> int:
        return sum(self.weights[item] for item in members(items))

    def duration(self, ticks: int) -> float:
        """A sum of `times`, in the puzzle's own unit."""
        return inexact(ticks * self._tick)

    def names_of(self, items: int) -> tuple[str, ...]:
        return tuple(self.names[item] for item in members(items))

    def trip(self, before: State, after: State) -> Trip:
        """The trip that leads from one state to the next."""
        places = self.puzzle.places
        load = before.contents[before.vehicle] & after.contents[after.vehicle]
        return Trip(places[before.vehicle], places[after.vehicle], self.names_of(load))

    def _must_go(self, where: int, staying: int, movable: int, may_come: int) -> float:
        """At least so many of the `movable` must go, to end the conflicts that can get no guard.

        Each conflict takes one, and those that are counted share no movable item.
        """
        count = 0
        left = staying | movable
        at_hand = left | may_come
        for these, those, guards in self.conflicts[where]:
            while not at_hand & guards and (one := _first(left & these, staying)):
                if not (other := _first(left & those & ~one, staying)):
                    break
                if not (one | other) & movable:
                    return math.inf
                left &= ~((one | other) & movable)
                count += 1
        return count

    def _fails(self, kind: int, these: int, others: int, margin: int) -> bool:
        if not others:
            return kind == ESCORT
        if kind == HEADS:
            return these.bit_count() - others.bit_count() < margin
        return kind == WEIGHT and self.weight(these) - self.weight(others) < margin

    def _add(self, rule: Rule) -> None:
        if isinstance(rule, Custom):
            self.functions.append(Function(rule, self.names))
            return
        these = self._mask(rule.these)
        for where in _HOLDS_IN[rule.where]:
            if isinstance(rule, Apart):
                conflict = Conflict(these, self._mask(rule.those), self._mask(rule.unless))
                self.conflicts[where].append(conflict)
            elif isinstance(rule, NeverOutnumbered):
                margin = int(rule.margin)
                self.tallies[where].append(Tally(HEADS, these, self._mask(rule.by), margin))
            elif isinstance(rule, NeverOutweighed):
                margin = math.ceil(exact(rule.margin) / self._weight_unit)
                self.tallies[where].append(Tally(WEIGHT, these, self._mask(rule.by), margin))
            else:
                self.tallies[where].append(Tally(ESCORT, these, self._mask(rule.escorts), 0))

    def _links_from(self, place: Place) -> list[tuple[int, list[int]]]:
        return [
            (self._number[target], [self._number[by] for by in self.puzzle.passed(place, target)])
            for target in self.puzzle.neighbours(place)
        ]

    def _mask(self, names: Collection[str]) -> int:
        return sum(map(self._bit.__getitem__, set(names)))

    def _contents(self, places: Mapping[str, Place]) -> tuple[int, ...]:
        contents = [0] * len(self._number)
        for name, place in places.items():
            contents[self._number[place]] |= self._bit[name]
        return tuple(contents)


def members(mask: int) -> Iterator[int]:
    """The items of a set, in order."""
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


def _first(items: int, favoured: int) -> int:
    """One of the items, as a set, and a favoured one if there is any."""
    items = items & favoured or items
    return items & -items


def _weights(puzzle: Puzzle) -> tuple[list[int], Fraction]:
    """The most that the vehicle bears, and then each item's weight; and their unit.

    A weight that nothing looks at counts as 0, so that it does not tell items apart.
    """
    if puzzle.max_weight is not None:
        return _whole([puzzle.max_weight, *(item.weight for item in puzzle.items)])
    rules = [rule for rule in puzzle.rules if isinstance(rule, NeverOutweighed)]
    weighed = {name for rule in rules for name in rule.names}
    weights, unit = _whole([item.weight if item.name in weighed else 0 for item in puzzle.items])
    return [sum(weights), *weights], unit


def _whole(amounts: list[float]) -> tuple[list[int], Fraction]:
    """The amounts as multiples of one unit, and the unit. Sums of floats would not tie exactly."""
    fractions = [exact(amount) for amount in amounts]
    scale = math.lcm(*(fraction.denominator for fraction in fractions))
    return [int(fraction * scale) for fraction in fractions], Fraction(1, scale)
