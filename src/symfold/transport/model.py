"""A puzzle in the form that the general search uses: whole numbers, and sets as bit masks."""

import math
from collections.abc import Collection, Iterator
from fractions import Fraction
from typing import NamedTuple

from symfold.transport.puzzle import Puzzle, exact, inexact
from symfold.transport.rules import Apart

BANKS, BOAT = 0, 1


class Conflict(NamedTuple):
    """Two different items, one of `these` and one of `those`, need one of `guards` with them."""

    these: int
    those: int
    guards: int


class Majority(NamedTuple):
    """Any of `these` need to be at least as many as `by`."""

    these: int
    by: int


class State(NamedTuple):
    """The vehicle's place, and the items at each place."""

    vehicle: int
    contents: tuple[int, ...]


class Model:
    """Item `i` is bit `i`. `conflicts` and `majorities` hold a list for BANKS and for BOAT."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.names = [item.name for item in puzzle.items]
        bit = {name: 1 << index for index, name in enumerate(self.names)}

        def mask(names: Collection[str]) -> int:
            return sum(map(bit.__getitem__, set(names)))

        self.capacity = puzzle.capacity or len(bit)
        self.drivers = mask(self.names if puzzle.drivers is None else puzzle.drivers)
        self.times, self._tick = _whole([item.time for item in puzzle.items])
        weights = [item.weight if puzzle.max_weight else 0 for item in puzzle.items]
        (*self.weights, self.max_weight), _ = _whole([*weights, puzzle.max_weight or 0])
        number = {place: index for index, place in enumerate(puzzle.places)}
        self.links = [[number[str(to)] for to in puzzle.neighbours(place)] for place in number]
        starts = [number[str(puzzle.starts[name])] for name in self.names]
        self.goals = [number[str(puzzle.goals[name])] for name in self.names]
        self.start = State(number[str(puzzle.vehicle_start)], self._contents(starts))
        self.goal = self._contents(self.goals)
        self.conflicts: tuple[list[Conflict], ...] = ([], [])
        self.majorities: tuple[list[Majority], ...] = ([], [])
        for rule in puzzle.rules:
            for where in {"banks": [BANKS], "boat": [BOAT], "both": [BANKS, BOAT]}[rule.where]:
                if isinstance(rule, Apart):
                    conflict = Conflict(mask(rule.these), mask(rule.those), mask(rule.unless))
                    self.conflicts[where].append(conflict)
                else:
                    self.majorities[where].append(Majority(mask(rule.these), mask(rule.by)))

    def is_safe(self, present: int, where: int) -> bool:
        for these, those, guards in self.conflicts[where]:
            if present & these and not present & guards and present & those:
                involved = present & (these | those)
                if involved & involved - 1:  # more than one item
                    return False
        return not any(
            0 < (present & these).bit_count() < (present & by).bit_count()
            for these, by in self.majorities[where]
        )

    def duration(self, ticks: int) -> float:
        """A sum of `times`, in the puzzle's own unit."""
        return inexact(ticks * self._tick)

    def _contents(self, places: list[int]) -> tuple[int, ...]:
        return tuple(
            sum(1 << item for item, at in enumerate(places) if at == place)
            for place in range(len(self.links))
        )


def members(mask: int) -> Iterator[int]:
    """The items of a set, in order."""
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


def _whole(amounts: list[float]) -> tuple[list[int], Fraction]:
    """The amounts as multiples of one unit, and the unit. Sums of floats would not tie exactly."""
    fractions = [exact(amount) for amount in amounts]
    scale = math.lcm(*(fraction.denominator for fraction in fractions))
    return [int(fraction * scale) for fraction in fractions], Fraction(1, scale)
