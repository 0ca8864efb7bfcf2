"""Solving a crossing puzzle, and counting its shortest plans and its states."""

from collections.abc import Callable
from dataclasses import dataclass

from symfold.run.budget import Budget
from symfold.transport.classes import Classes
from symfold.transport.elevator.definition import as_layout, as_puzzle, in_terms_of
from symfold.transport.elevator.layout import Layout
from symfold.transport.elevator.solve import solve_elevator
from symfold.transport.model import Model, members
from symfold.transport.plan import Plan, goal_danger, start_danger
from symfold.transport.puzzle import Puzzle
from symfold.transport.result import NO_WAY, Result, replayed
from symfold.transport.search import Node, plan_to, settle
from symfold.transport.symmetry import find_families
from symfold.transport.watch import STOPS, LimitReached, Progress, Watch

Names = tuple[str, ...]


@dataclass(frozen=True)
class Census:
    """How many shortest plans a puzzle has, and how much symmetry saves in finding them.

    `classes` are the classes of states that cost no more than a shortest plan to reach, or all
    that can be reached if there is no plan. `states` counts their members: what a search without
    symmetry visits. If interchangeable items start in different places it may visit fewer, and
    `states_exact` is false. Each entry of `interchangeable` lists items, or groups of items, that
    can be swapped.
    """

    plans: int
    plans_up_to_symmetry: int
    classes: int
    states: int
    states_exact: bool
    interchangeable: tuple[tuple[Names, ...], ...]


def solve_crossing(
    puzzle: Puzzle,
    *,
    budget: Budget | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> Result:
    """Find a plan that takes the least time, or prove that there is none.

    At a limit of the budget, or on Ctrl-C, the result holds what is known so far.
    """
    if danger := start_danger(puzzle):
        return Result("unsafe", reason=danger)
    if layout := as_layout(puzzle):
        return in_terms_of(puzzle, solve_elevator(layout, budget=budget, on_progress=on_progress))
    return search_classes(puzzle, Watch(budget, on_progress))


def search_classes(puzzle: Puzzle, watch: Watch) -> Result:
    """The general search, from a start that is taken as safe."""
    if puzzle.starts == puzzle.goals:
        return Result("solved", Plan(puzzle, ()), 0)
    if danger := goal_danger(puzzle):
        return Result("unsolvable", reason=f"at the goal, {danger}")
    model = Model(puzzle)
    try:
        for node in settle(model, Classes(model, find_families(model, watch)), watch):
            if node.state.contents == model.goal:
                plan = replayed(plan_to(model, node))
                return Result("solved", plan, plan.cost, states=watch.states)
    except STOPS as cause:
        return watch.stopped(cause, None)
    return Result("unsolvable", reason=NO_WAY, states=watch.states)


def take_census(
    puzzle: Puzzle | Layout,
    *,
    budget: Budget | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> Census | None:
    """Count a puzzle's shortest plans and its states. None if the budget runs out first.

    The start is taken as safe. The plain search is never run: its states are counted by class.
    """
    model = Model(as_puzzle(puzzle) if isinstance(puzzle, Layout) else puzzle)
    watch = Watch(budget, on_progress)
    watch.begin("counting")
    try:
        families = find_families(model, watch)
        classes = Classes(model, families)
        nodes = _within_optimum(model, classes, watch)
        states = 0
        for node in nodes:
            watch.check()
            states += classes.size(node.state)
    except (LimitReached, MemoryError):
        return None
    goals = [node for node in nodes if node.state.contents == model.goal]

    def names(mask: int) -> Names:
        return tuple(model.names[item] for item in members(mask))

    twins = [names(mask) for family in families for group in family for mask in group]
    return Census(
        sum(node.plans for node in goals),
        sum(node.routes for node in goals),
        len(nodes),
        states,
        classes.size(model.start) == 1,
        (
            *(tuple((name,) for name in each) for each in twins if len(each) > 1),
            *(tuple(names(sum(group)) for group in each) for each in families if len(each) > 1),
        ),
    )


def _within_optimum(model: Model, classes: Classes, watch: Watch) -> list[Node]:
    nodes: list[Node] = []
    optimum = None
    for node in settle(model, classes, watch):
        if optimum is not None and node.cost > optimum:
            break
        if node.state.contents == model.goal:
            optimum = node.cost
        nodes.append(node)
    return nodes
