"""The bridge and torch, solved without a search: two places, no rules, and everyone can drive.

The walkers are numbered by their times, the quickest first.

Some quickest plan brings the torch back with one walker each time: if fewer walkers wait, they can
copy the plan of more, and skip a crossing that has none of them together with the return after it.
Its cost then depends only on its set of crossings, since a walker returns once for each crossing
but one. That set covers all n walkers, and the crossings' sizes less 1 add up to n - 1.

Among all such sets, exchanges of walkers lead to a cheapest that has this form. Each crossing has
the quickest few as *escorts*, each of whom pays for a return. The rest of it is filled with the
slowest who still wait, the *settlers*, until those who wait fit into one crossing. Other crossings
have only escorts. No plan is cheaper than that set, so a plan that makes it is a quickest.

The method is not new: it is credited to Günter Rote for two at a time, and to Roland Backhouse for
more. This code was not checked against their papers. It rests on the argument above, and on tests
against a plain search.
"""

import math
from collections import deque
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from symfold.transport.model.plan import Plan, Trip
from symfold.transport.model.puzzle import Puzzle
from symfold.transport.search.model import Model
from symfold.transport.search.watch import Watch


class Crossing(NamedTuple):
    """The quickest `escorts` walkers, with the `settlers`."""

    escorts: int
    settlers: range


def is_bridge(puzzle: Puzzle) -> bool:
    """Whether the puzzle is a bridge and torch, with at least two walkers on the bridge at once."""
    return (
        len(puzzle.places) == 2
        and not puzzle.rules
        and not puzzle.empty
        and puzzle.max_weight is None
        and (puzzle.capacity or 0) >= 2
        and (puzzle.drivers is None or {*puzzle.drivers} == puzzle.starts.keys())
        and {*puzzle.starts.values()} == {puzzle.vehicle_start}
        and len(puzzle.goals) == len(puzzle.items)
        and puzzle.vehicle_start not in puzzle.goals.values()
    )


def quickest_plan(puzzle: Puzzle, watch: Watch) -> Plan | None:
    """A quickest plan. None if the cheapest crossings cannot be put in an order that works."""
    model = Model(puzzle)
    walkers = sorted(range(len(model.names)), key=model.times.__getitem__)
    times = [model.times[walker] for walker in walkers]
    if model.capacity == len(times):
        crossings = [Crossing(0, range(len(times)))]
        least = times[-1]
    elif model.capacity == 2:
        crossings, least = _crossings_in_twos(times)
    else:
        crossings, least = _crossings(times, model.capacity, watch)
    near = puzzle.vehicle_start
    (far,) = puzzle.neighbours(near)
    trips = []
    for number, load in enumerate(_schedule(crossings)):
        ends = (far, near) if number % 2 else (near, far)
        trips.append(Trip(*ends, model.names_of(sum(1 << walkers[rank] for rank in set(load)))))
    plan = Plan(puzzle, tuple(trips))
    return plan if plan.cost == model.duration(least) and not plan.fault() else None


def _crossings_in_twos(times: list[int]) -> tuple[list[Crossing], int]:
    """The slowest two go together if that beats taking each with the quickest."""
    crossings = []
    waiting = len(times)
    total = times[1]
    while waiting > 2:
        if waiting > 3 and 2 * times[1] < times[0] + times[waiting - 2]:
            crossings += [Crossing(2, range(0)), Crossing(0, range(waiting - 2, waiting))]
            total += times[0] + 2 * times[1] + times[waiting - 1]
            waiting -= 2
        else:
            crossings.append(Crossing(1, range(waiting - 1, waiting)))
            total += times[0] + times[waiting - 1]
            waiting -= 1
    return [*crossings, Crossing(0, range(2))], total


def _crossings(times: list[int], capacity: int, watch: Watch) -> tuple[list[Crossing], int]:
    """The cheapest set of crossings and its cost, by dynamic programming.

    A state is the number of walkers still to settle and the *debt*: the crossings so far less their
    escorts, which must end as 1. Only a crossing without an escort raises the debt. All of those
    but the last are full, so there are at most `most_debt`.
    """
    most_debt = len(times) // capacity + 1
    most_escorts = min(capacity, most_debt)
    returns = [0, *accumulate(times)]

    def choices(waiting: int) -> Iterator[tuple[Crossing, int]]:
        """Each crossing that can come next, with its cost."""
        if waiting > capacity:
            for escorts in range(min(most_escorts + 1, capacity)):
                settlers = range(waiting - capacity + escorts, waiting)
                yield Crossing(escorts, settlers), times[waiting - 1] + returns[escorts]
        elif waiting:
            yield Crossing(0, range(waiting)), times[waiting - 1]
        else:
            for escorts in range(2, most_escorts + 1):
                yield Crossing(escorts, range(0)), times[escorts - 1] + returns[escorts]

    # For each number waiting, the least cost to finish by debt. A debt that is absent has no way.
    finish: list[dict[int, int]] = [{1: 0}]
    for debt in range(2, most_debt + 1):
        finish[0][debt] = min(
            cost + finish[0][debt + 1 - escorts]
            for (escorts, _), cost in choices(0)
            if escorts <= debt
        )
    for waiting in range(1, len(times) + 1):
        watch.check()
        row: dict[int, int] = {}
        for (escorts, settlers), cost in choices(waiting):
            for later_debt, rest in finish[settlers.start].items():
                debt = later_debt + escorts - 1
                if abs(debt) <= most_debt and cost + rest < row.get(debt, math.inf):
                    row[debt] = cost + rest
        finish.append(row)

    crossings = []
    waiting = len(times)
    debt = 0
    while waiting or debt != 1:
        crossing = next(
            crossing
            for crossing, cost in choices(waiting)
            if finish[crossing.settlers.start].get(debt + 1 - crossing.escorts)
            == finish[waiting][debt] - cost
        )
        crossings.append(crossing)
        waiting = crossing.settlers.start
        debt += 1 - crossing.escorts
    return crossings, finish[-1][0]


def _schedule(crossings: list[Crossing]) -> Iterator[list[int]]:
    """The walkers of each trip. Escorts return one by one, with unescorted crossings between.

    The slowest escort returns first, since it may be a settler of one of those crossings.
    """
    unescorted = deque(crossing for crossing in crossings if not crossing.escorts)
    escorted = [crossing for crossing in crossings if crossing.escorts]
    for escorts, settlers in sorted(escorted, key=lambda crossing: -crossing.escorts):
        yield [*range(escorts), *settlers]
        yield [escorts - 1]
        for escort in reversed(range(escorts - 1)):
            yield [*unescorted.popleft().settlers]
            yield [escort]
    yield [*unescorted.pop().settlers]
