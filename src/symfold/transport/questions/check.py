"""Judging a student's plan: what is wrong with it, how far it is from the best, and what next."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace

from symfold.run.budget import BudgetLike, as_budget
from symfold.run.progress import OnProgress, Stop
from symfold.text.escape import printable
from symfold.text.plural import counted
from symfold.transport.model.layout import Layout, Pair
from symfold.transport.model.plan import Fault, Plan, Trip, start_danger
from symfold.transport.model.puzzle import Puzzle, exact, ignore_warning, inexact
from symfold.transport.questions.solve import answer
from symfold.transport.search.result import Result
from symfold.transport.search.watch import Watch

CHECK_SECONDS = 10


@dataclass(frozen=True)
class Verdict:
    """What `check_plan` found. It prints as `--check` does.

    Attributes:
        plan: The plan that was checked.
        fault: What is wrong with it, or None if it is valid.
        best: The result of solving its puzzle.
        rest: For a legal but unfinished plan, the result of solving on from where it ends.
        remaining: The fewest trips that such a plan still needs. None at a dead end or a limit.
        dead_end_trip: At a dead end, the trip after which the goal was out of reach. 0 means that
            it never was in reach.
        limit: Why a search was cut short, if one was. What it would have told is then None.
        interrupted: Whether Ctrl-C or `stop` did that.
    """

    plan: Plan
    fault: Fault | None
    best: Result
    rest: Result | None = None
    remaining: int | None = None
    dead_end_trip: int | None = None
    limit: str = ""
    interrupted: bool = False

    @property
    def valid(self) -> bool:
        return self.fault is None

    @property
    def shortest(self) -> float | None:
        """The cost of a shortest plan: its trips, or its time in a puzzle with times."""
        return self.best.cost

    @property
    def hint(self) -> Trip | None:
        """The next trip of the best way on that was found."""
        return self.rest.plan.trips[0] if self.rest and self.rest.plan else None

    @property
    def legal_part(self) -> Plan:
        """The plan up to its first illegal trip."""
        if self.fault and self.fault.trip:
            return Plan(self.plan.puzzle, self.plan.trips[: self.fault.trip - 1])
        return self.plan

    def __str__(self) -> str:
        heading = f"Not valid: {self.fault}" if self.fault else f"Valid: {self.plan.summary}"
        return "\n".join(map(printable, [heading, *(f"  {line}" for line in self.advice())]))

    def advice(self) -> Iterator[str]:
        """Lines on how the plan compares with the shortest, and how it could go on."""
        if self.best.status == "limit":
            yield f"best found: {self.best.summary}"
        elif self.best.plan is not None:
            yield f"shortest: {self.best.plan.summary}{self._excess()}"
        elif self.best.status == "unsolvable":
            yield "dead end: the puzzle is unsolvable from the start"
        if self.dead_end_trip:
            yield f"dead end: trip {self.dead_end_trip} made the puzzle unsolvable"
        if self.rest and self.rest.plan:
            yield f"still needed: {self.rest.summary}"
            yield f"hint: {self.hint}"

    def to_dict(self) -> dict[str, object]:
        """What `--check --json` prints."""
        record: dict[str, object] = {
            "valid": self.valid,
            "steps": len(self.plan),
            "cost": self.plan.cost,
            "illegal_trip": self.fault and self.fault.trip,
            "reason": self.fault and self.fault.reason,
            "shortest": self.shortest,
        }
        if self.rest:
            record["remaining"] = self.remaining
            record["remaining_cost"] = self.rest.cost
            record["hint"] = self.hint and self.hint.to_dict()
            record["dead_end_trip"] = self.dead_end_trip
        if self.limit:
            record["limit"] = self.limit
        return record

    def _excess(self) -> str:
        """How much more than a shortest plan this one takes, if finished as well as it can be."""
        rest = self.rest.cost if self.rest else None
        if self.shortest is None or (self.fault and rest is None):
            return ""
        excess = inexact(exact(self.plan.cost) + exact(rest or 0) - exact(self.shortest))
        if not excess:
            return "; this plan is a shortest" if self.valid else "; this plan can still match it"
        amount = f"{excess} more in time"
        if not self.plan.puzzle.is_timed:
            amount = f"{counted(int(excess), 'trip')} more"
        return f"; this plan {'takes' if self.valid else 'will take at least'} {amount}"

    def _repr_svg_(self) -> str:
        from symfold.transport.pictures.files import as_svg

        return as_svg(self)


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
