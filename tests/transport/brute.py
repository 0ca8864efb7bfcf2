"""Searches over named items that know no symmetry and share no code with symfold's."""

import heapq
from collections import deque
from fractions import Fraction
from itertools import combinations, pairwise

from symfold.transport import Apart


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


def obeys(rule, present):
    if isinstance(rule, Apart):
        meet = any(a != b and {a, b} <= present for a in rule.these for b in rule.those)
        return not meet or any(guard in present for guard in rule.unless)
    few = sum(name in present for name in rule.these)
    return few == 0 or few >= sum(name in present for name in rule.by)


def crossing_census(puzzle):
    """The least cost (None if unsolvable), the plans of that cost, and the states within it."""
    items = {item.name: item for item in puzzle.items}
    links = list(pairwise(puzzle.places)) if puzzle.links is None else list(puzzle.links)
    links += [(b, a) for a, b in links]

    def safe(present, where):
        return all(obeys(r, present) for r in puzzle.rules if r.where in (where, "both"))

    def fits(load):
        weight = sum(Fraction(str(items[name].weight)) for name in load)
        light = puzzle.max_weight is None or weight <= Fraction(str(puzzle.max_weight))
        return light and (puzzle.drivers is None or load & set(puzzle.drivers))

    start = puzzle.vehicle_start, tuple(puzzle.starts.values())
    costs, plans, heap = {start: 0}, {start: 1}, [(0, start)]
    while heap:
        cost, state = heapq.heappop(heap)
        here, at = state[0], dict(zip(items, state[1], strict=True))
        present = {name for name in at if at[name] == here}
        for load in loads(present, puzzle.capacity or len(items)) if cost == costs[state] else ():
            for there in {b for a, b in links if a == here}:
                joined = load | {name for name in at if at[name] == there}
                banks = safe(present - load, "banks") and safe(joined, "banks")
                if not (banks and fits(load) and safe(load, "boat")):
                    continue
                after = there, tuple((at | dict.fromkeys(load, there)).values())
                total = cost + max(Fraction(str(items[name].time)) for name in load)
                if after not in costs or total < costs[after]:
                    costs[after], plans[after] = total, 0
                    heapq.heappush(heap, (total, after))
                plans[after] += plans[state] if total == costs[after] else 0
    goals = [state for state in costs if state[1] == tuple(puzzle.goals.values())]
    if not goals:
        return None, 0, len(costs)
    best = min(costs[state] for state in goals)
    count = sum(plans[state] for state in goals if costs[state] == best)
    return float(best), count, sum(cost <= best for cost in costs.values())
