"""A shortest plan for one puzzle.

The general search is imported only when it is needed, since a real elevator input is solved in less
time than that takes to load.
"""

from typing import TYPE_CHECKING

from symfold.run.budget import BudgetLike
from symfold.run.progress import OnProgress, Stop
from symfold.transport.elevator.solve import search_layout
from symfold.transport.model.layout import Layout
from symfold.transport.model.plan import start_danger
from symfold.transport.search.result import Result, stopped
from symfold.transport.search.watch import STOPS, Watch

if TYPE_CHECKING:
    from symfold.transport.model.puzzle import Puzzle

FEW_ITEMS = 7  # the general search ends before the ferryman's own has loaded NumPy


def solve_elevator(
    layout: Layout,
    *,
    budget: BudgetLike = None,
    on_progress: OnProgress | None = None,
    stop: Stop | None = None,
    allow_unsafe_start: bool = False,
    count: bool = False,
) -> Result:
    """Find a plan with the fewest trips, or prove that there is none.

    Args:
        layout: Where everything starts.
        budget: A `Budget`, or a time limit such as 30 or "5m". The default has no time limit.
        on_progress: Called with a `Progress` several times a second.
        stop: Called with the same `Progress`. If it returns true, the search ends as on Ctrl-C.
        allow_unsafe_start: Search from an unsafe start too. Only the two floors that each trip
            touches are then checked.
        count: Then take the census, as the result's `census`, within the same budget.

    Returns:
        The result. At a limit of the budget it holds the bounds and the best plan found. After
        Ctrl-C or `stop` it does too, and is marked `interrupted`.

    Raises:
        InputError: The budget is not a number above zero, or more than 500 pairs are to be counted.
    """
    return answer(layout, Watch(budget, on_progress, stop), allow_unsafe_start, count)


def solve_crossing(
    puzzle: "Puzzle",
    *,
    budget: BudgetLike = None,
    on_progress: OnProgress | None = None,
    stop: Stop | None = None,
    count: bool = False,
) -> Result:
    """Find a plan that takes the least time, or prove that there is none.

    Args:
        puzzle: The puzzle.
        budget: A `Budget`, or a time limit such as 30 or "5m". The default has no time limit.
        on_progress: Called with a `Progress` several times a second.
        stop: Called with the same `Progress`. If it returns true, the search ends as on Ctrl-C.
        count: Then take the census, as the result's `census`, within the same budget.

    Returns:
        The result. At a limit of the budget it holds the bounds and the best plan found. After
        Ctrl-C or `stop` it does too, and is marked `interrupted`.

    Raises:
        InputError: The budget is not a number above zero, or a custom rule tells apart items that
            it declares alike.
    """
    return answer(puzzle, Watch(budget, on_progress, stop), count=count)


def answer(
    puzzle: "Layout | Puzzle", watch: Watch, allow_unsafe_start: bool = False, count: bool = False
) -> Result:
    """Solve a puzzle of either sort by the search that suits it, and count if asked."""
    if count and isinstance(puzzle, Layout):
        puzzle.require_countable()
    if not allow_unsafe_start and (danger := start_danger(puzzle)):
        return Result("unsafe", reason=danger)
    watch.start_over()
    if isinstance(puzzle, Layout):
        result = search_layout(puzzle, watch)
    else:
        result = _search_puzzle(puzzle, watch)
    if not count or result.status == "limit" or result.interrupted:
        return result
    from symfold.transport.questions.census import with_census

    return with_census(result, puzzle, watch)


def _search_puzzle(puzzle: "Puzzle", watch: Watch) -> Result:
    from symfold.transport.bridge.solve import is_bridge, quickest_plan
    from symfold.transport.elevator.definition import as_layout, in_terms_of
    from symfold.transport.ferry.definition import as_ferry
    from symfold.transport.search.solve import search_classes

    if layout := as_layout(puzzle):
        return in_terms_of(puzzle, search_layout(layout, watch))
    if len(puzzle.items) > FEW_ITEMS and (ferry := as_ferry(puzzle)):
        from symfold.transport.ferry.solve import search_ferry

        return search_ferry(ferry, watch)
    try:
        if is_bridge(puzzle) and (plan := quickest_plan(puzzle, watch)):
            return Result("solved", plan, plan.cost)
    except STOPS as cause:
        return stopped(None, watch, cause)
    return search_classes(puzzle, watch)
