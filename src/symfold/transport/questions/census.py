"""Counting a puzzle's shortest plans, and its states with and without symmetry."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from decimal import Decimal

from symfold.run.budget import BudgetLike
from symfold.run.progress import OnProgress, Stop
from symfold.text.errors import InputError
from symfold.text.escape import printable
from symfold.transport.elevator.definition import as_puzzle
from symfold.transport.model.layout import Layout
from symfold.transport.model.puzzle import Puzzle
from symfold.transport.search.classes import Classes
from symfold.transport.search.dijkstra import settle
from symfold.transport.search.model import Model
from symfold.transport.search.result import Result
from symfold.transport.search.symmetry import Family, find_families
from symfold.transport.search.watch import STOPS, LimitReached, Watch

MAX_LISTED = 5  # of the groups in one line on what is interchangeable

Names = tuple[str, ...]


@dataclass(frozen=True)
class Census:
    """How many shortest plans a puzzle has, and how much symmetry saves in finding them.

    Attributes:
        plans: The shortest plans, with every item told apart by its name.
        plans_up_to_symmetry: The different sequences of classes that those plans pass through.
            Two plans that no one renaming turns into each other may share a sequence.
        classes: The classes of states that cost no more than a shortest plan to reach, or all that
            can be reached if there is no plan.
        states: The members of those classes: what a search without symmetry visits.
        states_exact: False if interchangeable items start in different places. A search without
            symmetry may then visit fewer.
        interchangeable: Each entry lists items, or groups of items, that can be swapped.
    """

    plans: int
    plans_up_to_symmetry: int
    classes: int
    states: int
    states_exact: bool
    interchangeable: tuple[tuple[Names, ...], ...]

    def __str__(self) -> str:
        return "\n".join(printable(f"  {line}") for line in self._lines())

    def to_dict(self) -> dict[str, object]:
        """The fields that `--count` adds to the output of `--json`."""
        groups = [[list(group) for group in entry] for entry in self.interchangeable]
        return asdict(self) | {"interchangeable": groups}

    def _lines(self) -> Iterator[str]:
        sequences = "sequence" if self.plans_up_to_symmetry == 1 else "different sequences"
        routes = f"{in_full(self.plans_up_to_symmetry)} {sequences} of classes of states"
        yield f"shortest plans: {in_full(self.plans)}" + (
            f" (through {routes})" if self.plans else ""
        )
        plain = in_full(self.states) if self.states_exact else f"at most {in_full(self.states)}"
        yield f"states searched: {self.classes:,} with symmetry, {plain} without"
        for groups in self.interchangeable:
            shown = [group[0] if len(group) == 1 else f"({', '.join(group)})" for group in groups]
            listed = ", ".join(shown)
            if len(shown) > MAX_LISTED:
                listed = (
                    f"{', '.join(shown[: MAX_LISTED - 1])} and {len(shown) - MAX_LISTED + 1} more"
                )
            yield f"interchangeable: {listed}"


def in_full(number: int) -> str:
    """The number with commas. Python refuses to print an `int` of more than 4,300 digits."""
    return f"{Decimal(number):,}"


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
    try:
        general = as_puzzle(puzzle) if isinstance(puzzle, Layout) else puzzle
    except InputError as error:
        return replace(result, not_counted=error.cause)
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
        if node.state.contents == model.goal:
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
