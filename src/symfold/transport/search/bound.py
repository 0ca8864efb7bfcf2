"""A proved lower bound on the time from a state to the goal, for any puzzle.

Group the places by their distance from the commonest goal. A trip crosses at most one *boundary*
between two groups, so the times spent on the boundaries add up. On each boundary, forget safety:

- Crossings alternate in direction, and each carries between a least and a most, in items and in
  weight. That gives a least number of crossings, none of which is quicker than the quickest trip.
- A trip that takes time t can be charged once for each *level* of time up to t. The items that
  take a level's time or more need so many trips, each of which pays for that level.

Only items that have a goal are counted. A driver without one takes a seat, and counts for nothing.
"""

import math
from itertools import accumulate
from typing import NamedTuple

from symfold.transport.search.model import Model, State, members

MAX_LEVELS = 32  # with more different times, some are rounded down


class Boundary(NamedTuple):
    """The places on its inner side, and the items that must end there."""

    places: frozenset[int]
    goal: int


class Level(NamedTuple):
    """The `items` that take at least `rise` ticks more than the level below. `most` fit a trip."""

    items: int
    rise: int
    most: int


class Bound:
    """Call it with a state for the bound in ticks, which is infinite if no plan can exist."""

    def __init__(self, model: Model) -> None:
        self._model = model
        everything = (1 << len(model.names)) - 1
        drivers = [*members(model.drivers)]
        self.boundaries = _boundaries(model)
        self.most = _most_on_board(model, everything)
        self.least = 1
        self.least_weight = min((model.weights[item] for item in drivers), default=0)
        self.quickest = min((model.times[item] for item in drivers), default=min(model.times))
        if model.empty_time:
            self.least = self.least_weight = 0
            self.quickest = min(self.quickest, model.empty_time)
        if model.drivers & model.free:
            self.least = self.least_weight = 0
            if not model.drivers & ~model.free:
                self.most = max(self.most - 1, 1)
        self.levels = _levels(model, self.quickest)
        self.is_weighed = model.max_weight < model.weight(everything)
        self._too_heavy = sum(
            1 << item for item, weight in enumerate(model.weights) if weight > model.max_weight
        )

    def __call__(self, state: State) -> float:
        total: float = 0
        for places, goal in self.boundaries:
            inside = 0
            for place in places:
                inside |= state.contents[place]
            leaving = inside & ~(goal | self._model.free)
            entering = goal & ~inside
            if state.vehicle in places:
                total += self._time_across(leaving, entering)
            else:
                total += self._time_across(entering, leaving)
        return total

    def _time_across(self, out: int, back: int) -> float:
        """The least time to take the items `out` from the vehicle's side, and `back` to it."""
        if not out | back:
            return 0
        if (out | back) & self._too_heavy:
            return math.inf
        trips = crossings(out.bit_count(), back.bit_count(), self.most, self.least)
        if self.is_weighed:
            model = self._model
            weights = model.weight(out), model.weight(back)
            trips = max(trips, crossings(*weights, model.max_weight, self.least_weight))
        time = self.quickest * trips
        for items, rise, most in self.levels:
            slow_trips = _ceiling((out & items).bit_count(), most)
            slow_trips += _ceiling((back & items).bit_count(), most)
            time += rise * slow_trips
        return time


def crossings(out: int, back: int, most: int, least: int) -> float:
    """The fewest crossings that take an amount `out` from the vehicle's side, and one `back`.

    A round trip shifts at most `most - least` on balance. There may be one last crossing out.
    """

    def round_trips(shift: int) -> float:
        if shift <= 0:
            return 0
        return _ceiling(shift, most - least) if most > least else math.inf

    net = out - back
    outward = _ceiling(out, most)
    homeward = _ceiling(back, most)
    ending_here = max(outward, homeward, round_trips(abs(net)))
    ending_there = max(outward - 1, homeward, round_trips(net - most), round_trips(least - net))
    return min(2 * ending_here, 2 * ending_there + 1)


def _ceiling(amount: int, most: int) -> int:
    return -(-amount // most)


def _boundaries(model: Model) -> list[Boundary]:
    places = range(len(model.links))
    inner = {max(places, key=lambda place: model.goal[place].bit_count())}
    boundaries: list[Boundary] = []
    while True:
        wider = inner | {there for place in inner for there, _ in model.links[place]}
        if wider == inner:
            return boundaries
        boundaries.append(Boundary(frozenset(inner), sum(model.goal[place] for place in inner)))
        inner = wider


def _levels(model: Model, quickest: int) -> list[Level]:
    times = sorted({time for time in model.times if time > quickest})
    stride = _ceiling(len(times), MAX_LEVELS) or 1
    levels = []
    below = quickest
    for time in times[::stride]:
        items = sum(1 << item for item, own in enumerate(model.times) if own >= time)
        levels.append(Level(items, time - below, _most_on_board(model, items)))
        below = time
    return levels


def _most_on_board(model: Model, items: int) -> int:
    """How many of the items one trip can take at the most, or 1 if that is none."""
    lightest = sorted(model.weights[item] for item in members(items))[: model.capacity]
    return max(1, sum(total <= model.max_weight for total in accumulate(lightest)))
