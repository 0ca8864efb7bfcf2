"""Judging a student's plan: what is wrong with it, how far it is from the best, and what next."""

from bisect import bisect_left
from dataclasses import replace

from symfold.run.budget import BudgetLike, as_budget
from symfold.run.progress import OnProgress, Stop
from symfold.transport.model.layout import Layout, Pair
from symfold.transport.model.plan import Plan, Trip, start_danger
from symfold.transport.model.puzzle import Puzzle, ignore_warning
from symfold.transport.questions.solve import answer
from symfold.transport.search.result import Result
from symfold.transport.search.verdict import Verdict
from symfold.transport.search.watch import Watch

CHECK_SECONDS = 10


def check_plan(
    plan: Plan,
    *,
    allow_unsafe_start: bool = False,
    budget: BudgetLike = None,
    on_progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Verdict:
    """Replay a plan, compare it with the shortest, and find a way on if it is unfinished.

    Args:
        plan: The plan, such as `read_plan` gives. It knows its puzzle.
        allow_unsafe_start: Judge only the places that each trip touches.
        budget: A `Budget`, or a time limit such as 30 or "5m", for the searches. The default is
            10 s. The replay is always finished.
        on_progress: Called with a `Progress` several times a second.
        stop: Called with the same `Progress`. If it returns true, the searches end as on Ctrl-C.

    Returns:
        The verdict.

    Raises:
        InputError: The budget is not a number above zero.
    """
    puzzle = plan.puzzle
    assert isinstance(puzzle, Layout | Puzzle)
    watch = Watch(as_budget(budget, CHECK_SECONDS), on_progress, stop)
    fault = plan.fault(allow_unsafe_start=allow_unsafe_start)
    if not allow_unsafe_start and (danger := start_danger(puzzle)):
        return Verdict(plan, fault, Result("unsafe", reason=danger))
    limits = []

    def solve(start: Layout | Puzzle) -> Result:
        result = answer(start, watch, allow_unsafe_start=True)
        if result.status == "limit":
            limits.append(result.reason)
        return result

    def is_dead_after(trips: int) -> bool:
        return solve(_after(puzzle, plan.trips[:trips])).status == "unsolvable"

    rest = remaining = dead_end_trip = None
    if fault and not fault.trip:
        onward = _after(puzzle, plan.trips)
        rest = solve(onward)
        remaining = rest.steps
        if remaining and isinstance(onward, Puzzle) and onward.is_timed:
            remaining = solve(_untimed(onward)).steps
    best = solve(puzzle)
    if rest and rest.status == "unsolvable":
        # A trip between safe states can be undone, so only an unsafe start can be spoilt.
        dead_end_trip = 0
        if start_danger(puzzle) and best.status != "unsolvable":
            first = bisect_left(range(len(plan)), True, key=is_dead_after)
            dead_end_trip = None if limits else first
        elif best.status == "limit":
            best = replace(rest, states=best.states)
    limit = limits[0] if limits else ""
    return Verdict(plan, fault, best, rest, remaining, dead_end_trip, limit, watch.interrupted)


def _after(puzzle: Layout | Puzzle, trips: tuple[Trip, ...]) -> Layout | Puzzle:
    """The puzzle that starts where some legal trips end."""
    vehicle, places = Plan(puzzle, trips).end()
    if isinstance(puzzle, Puzzle):
        items = [replace(item, start=str(places[item.name])) for item in puzzle.items]
        return replace(puzzle, items=items, vehicle=str(vehicle), on_warning=ignore_warning)
    floors = {name: int(floor) for name, floor in places.items()}
    pairs = tuple(
        Pair(pair.element, floors.get(pair.generator_name), floors.get(pair.microchip_name))
        for pair in puzzle.pairs
    )
    return replace(puzzle, pairs=pairs, elevator=int(vehicle))


def _untimed(puzzle: Puzzle) -> Puzzle:
    items = [replace(item, time=1) for item in puzzle.items]
    return replace(puzzle, items=items, on_warning=ignore_warning)
