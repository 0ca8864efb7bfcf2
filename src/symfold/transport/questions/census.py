"""Counting a puzzle's shortest plans, and its states with and without symmetry."""

from dataclasses import replace

from symfold.run.budget import BudgetLike
from symfold.run.progress import OnProgress, Stop
from symfold.transport.elevator.definition import as_puzzle
from symfold.transport.model.census import Census, Names
from symfold.transport.model.layout import Layout
from symfold.transport.model.puzzle import Puzzle
from symfold.transport.search.classes import Classes
from symfold.transport.search.dijkstra import settle
from symfold.transport.search.model import Model
from symfold.transport.search.result import Result
from symfold.transport.search.symmetry import Family, find_families
from symfold.transport.search.watch import STOPS, LimitReached, Watch


def take_census(
    puzzle: Puzzle | Layout,
    *,
    budget: BudgetLike = None,
    on_progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Census | None:
    """Count a puzzle's shortest plans and its states. The start is taken as safe.

    No search without symmetry is run: its states are counted class by class.

    Args:
        puzzle: A crossing puzzle or an elevator layout.
        budget: A `Budget`, or a time limit such as 30 or "5m". The default has no time limit.
        on_progress: Called with a `Progress` several times a second.
        stop: Called with the same `Progress`. If it returns true, the counting ends.

    Returns:
        The counts, or None if the budget ran out or `stop` ended the counting.

    Raises:
        InputError: The layout has more than 500 pairs.
    """
    general = as_puzzle(puzzle) if isinstance(puzzle, Layout) else puzzle
    try:
        return _census(general, Watch(budget, on_progress, stop))
    except (LimitReached, MemoryError):
        return None


def with_census(result: Result, puzzle: Puzzle | Layout, watch: Watch) -> Result:
    """The result with its puzzle's counts, or with the reason why there are none."""
    general = as_puzzle(puzzle) if isinstance(puzzle, Layout) else puzzle
    try:
        return replace(result, census=_census(general, watch))
    except STOPS as cause:
        return replace(result, not_counted=watch.explain(cause), interrupted=watch.interrupted)


def _census(puzzle: Puzzle, watch: Watch) -> Census:
    watch.memory = watch.states = 0
    watch.begin("counting")
    model = Model(puzzle)
    families = find_families(model, watch)
    classes = Classes(model, families)
    optimum = None
    plans = routes = visited = states = 0
    for node in settle(model, classes, watch):
        if optimum is not None and node.cost > optimum:
            break
        if model.is_goal(node.state):
            optimum = node.cost
            plans += node.plans
            routes += node.routes
        visited += 1
        states += classes.size(node.state)
        watch.lower_bound = max(watch.lower_bound, model.duration(node.cost))
    is_exact = classes.size(model.start) == 1
    return Census(plans, routes, visited, states, is_exact, _interchangeable(model, families))


def _interchangeable(model: Model, families: list[Family]) -> tuple[tuple[Names, ...], ...]:
    entries: list[tuple[Names, ...]] = []
    for twins in (mask for family in families for group in family for mask in group):
        if twins.bit_count() > 1:
            entries.append(tuple((name,) for name in model.names_of(twins)))
    for family in families:
        if len(family) > 1:
            entries.append(tuple(model.names_of(sum(group)) for group in family))
    return tuple(entries)
