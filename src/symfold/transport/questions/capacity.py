"""The smallest vehicle that solves a crossing."""

from dataclasses import replace

from symfold.run.budget import BudgetLike
from symfold.run.progress import OnProgress, Stop
from symfold.transport.ferry.definition import as_ferry
from symfold.transport.ferry.solve import least_seats
from symfold.transport.model.puzzle import Puzzle, ignore_warning
from symfold.transport.questions.solve import answer
from symfold.transport.search.result import Result, stopped
from symfold.transport.search.watch import STOPS, Watch


def least_capacity(
    puzzle: Puzzle,
    *,
    budget: BudgetLike = None,
    on_progress: OnProgress | None = None,
    stop: Stop | None = None,
    count: bool = False,
) -> Result:
    """Find the smallest capacity that solves a puzzle, and a shortest plan with it.

    Args:
        puzzle: The puzzle. Its own capacity is ignored, and its `max_weight` is kept.
        budget: A `Budget`, or a time limit such as 30 or "5m". The default has no time limit.
        on_progress: Called with a `Progress` several times a second.
        stop: Called with the same `Progress`. If it returns true, the search ends as on Ctrl-C.
        count: Then take the census at that capacity, within the same budget.

    Returns:
        The result, whose `capacity` counts the driver. It has a capacity exactly when it has a
        plan, and every smaller one is then proved too small, also at a limit. Its plan's `puzzle`
        has that capacity. At a limit with no plan, `reason` says how far the search came.

    Raises:
        InputError: As for `solve_crossing`.
    """
    watch = Watch(budget, on_progress, stop)
    ferry = as_ferry(puzzle)
    most = len(puzzle.items)
    least = min(least_seats(ferry) + 1, most) if ferry else 1
    for capacity in range(least, most + 1):
        sized = replace(puzzle, capacity=capacity, on_warning=ignore_warning)
        try:
            watch.start_over()
            watch.begin(f"trying a capacity of {capacity}")
            result = answer(sized, watch)
        except STOPS as cause:
            result = stopped(None, watch, cause)
        if result.plan is not None:
            if count and result.status == "solved":
                from symfold.transport.questions.census import with_census

                result = with_census(result, sized, watch)
            return replace(result, capacity=capacity)
        if result.status == "limit":
            reason = f"{result.reason} at capacity {capacity}, and no smaller one solves it"
            return replace(result, reason=reason)
        if result.status == "unsafe":
            return result
    return replace(result, reason=f"{result.reason}, at any capacity")
