"""Searches over named items that know no symmetry and share no code with symfold's."""

import heapq
from collections import deque
from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise

from symfold.transport import Apart, Custom, Link, NeverOutweighed, OnlyWith


def loads(present, capacity):
    return [set(c) for n in range(1, capacity + 1) for c in combinations(sorted(present), n)]


def elevator_trips(layout, allow_unsafe_start=False):
    """The fewest trips, "unsolvable" or "unsafe"."""
    where = {(p.element, "G"): p.generator for p in layout.pairs if p.generator}
    where |= {(p.element, "M"): p.microchip for p in layout.pairs if p.microchip}

    def safe(floor):
        powered = {element for element, kind in floor if kind == "G"}
        return not powered or all(element in powered for element, _ in floor)

    floors = tuple(frozenset(i for i in where if where[i] == n + 1) for n in range(layout.floors))
    if not allow_unsafe_start and not all(map(safe, floors)):
        return "unsafe"
    start = layout.elevator - 1, floors
    trips, queue = {start: 0}, deque([start])
    while queue:
        here, floors = state = queue.popleft()
        if not any(floors[:-1]):
            return trips[state]
        for load in loads(floors[here], layout.capacity):
            for there in {here - 1, here + 1} & set(range(layout.floors)):
                after = list(floors)
                after[here], after[there] = floors[here] - load, floors[there] | load
                key = there, tuple(after)
                if safe(after[here]) and safe(after[there]) and key not in trips:
                    trips[key] = trips[state] + 1
                    queue.append(key)
    return "unsolvable"


def obeys(rule, present, weights):
    if isinstance(rule, Custom):
        return rule.is_safe(frozenset(present))
    if isinstance(rule, Apart):
        meet = any(a != b and {a, b} <= present for a in rule.these for b in rule.those)
        return not meet or any(guard in present for guard in rule.unless)
    if not any(name in present for name in rule.these):
        return True
    if isinstance(rule, OnlyWith):
        return any(name in present for name in rule.escorts)
    amounts = weights if isinstance(rule, NeverOutweighed) else dict.fromkeys(weights, 1)
    kept, rivals = (sum(amounts[n] for n in present & side) for side in (rule.these, rule.by))
    return not present & rule.by or kept - rivals >= Fraction(str(rule.margin))


class Space:
    """Every state of a crossing puzzle. A state is the vehicle's place and each item's place."""

    def __init__(self, puzzle):
        self.puzzle = puzzle
        self.weights = {item.name: Fraction(str(item.weight)) for item in puzzle.items}
        self.times = {item.name: Fraction(str(item.time)) for item in puzzle.items}
        links = pairwise(puzzle.places) if puzzle.links is None else puzzle.links
        links = [link if isinstance(link, Link) else Link(*link) for link in links]
        self.ways = {(link.one, link.other): link.past for link in links}
        self.ways |= {(link.other, link.one): link.past for link in links}
        self.start = puzzle.vehicle_start, tuple(puzzle.starts.values())
        self.trips = cache(self._trips)
        self._is_safe = cache(self._is_safe)
        self.costs, self.plans = self.cheapest([self.start])
        ends = [item.goal or puzzle.places[-1] for item in puzzle.items]
        self.goals = [
            state
            for state in self.costs
            if all(end in (place, "any") for end, place in zip(ends, state[1], strict=True))
        ]
        self.best = min((self.costs[state] for state in self.goals), default=None)

    def census(self):
        """The least cost (None if unsolvable), the plans of that cost, and the states within it."""
        if self.best is None:
            return None, 0, len(self.costs)
        count = sum(self.plans[state] for state in self.goals if self.costs[state] == self.best)
        return float(self.best), count, sum(cost <= self.best for cost in self.costs.values())

    def cheapest(self, starts, timed=True):
        """The cost of each state from the nearest start, and the number of such ways."""
        costs = dict.fromkeys(starts, 0)
        plans = dict.fromkeys(starts, 1)
        heap = sorted((0, start) for start in starts)
        while heap:
            cost, state = heapq.heappop(heap)
            for _, time, after in self.trips(state) if cost == costs[state] else ():
                total = cost + (time if timed else 1)
                if after not in costs or total < costs[after]:
                    costs[after], plans[after] = total, 0
                    heapq.heappush(heap, (total, after))
                plans[after] += plans[state] if total == costs[after] else 0
        return costs, plans

    def _is_safe(self, present, where):
        rules = [rule for rule in self.puzzle.rules if rule.where in (where, "both")]
        return all(obeys(rule, present, self.weights) for rule in rules)

    def _fits(self, load):
        puzzle = self.puzzle
        weight = sum(self.weights[name] for name in load)
        is_light = puzzle.max_weight is None or weight <= Fraction(str(puzzle.max_weight))
        is_driven = not load or puzzle.drivers is None or load & set(puzzle.drivers)
        return is_light and is_driven and self._is_safe(load, "boat")

    def _trips(self, state):
        """Each legal trip as its load, its time and the state after it."""
        here, at = state[0], dict(zip(self.times, state[1], strict=True))

        def there(place):
            return frozenset(name for name in at if at[name] == place)

        found = []
        every = loads(there(here), self.puzzle.capacity or len(at)) + [set()] * self.puzzle.empty
        for load in map(frozenset, every):
            if not self._is_safe(there(here) - load, "banks") or not self._fits(load):
                continue
            time = max((self.times[name] for name in load), default=1)
            for (origin, target), past in self.ways.items():
                met = [there(place) | load for place in (*past, target)] if origin == here else None
                if met and all(self._is_safe(present, "banks") for present in met):
                    after = target, tuple((at | dict.fromkeys(load, target)).values())
                    found.append((load, time, after))
        return found
