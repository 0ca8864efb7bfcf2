"""What a transport search returns."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from symfold.drawing.painters import painter
from symfold.text.escape import printable
from symfold.transport.model.plan import Plan, Setting, goal_danger, starts_at_goal
from symfold.transport.search.watch import Watch

if TYPE_CHECKING:
    from symfold.transport.model.census import Census

NOT_PROVED = "not proved shortest"
NO_WAY = "no safe trips lead to the goal"

Status = Literal["solved", "unsolvable", "unsafe", "limit"]


@dataclass(frozen=True)
class Result:
    """The outcome of a search. It prints as its summary and its plan.

    Attributes:
        status: "solved" (the plan is proved shortest), "unsolvable" (proved too), "unsafe" (the
            start breaks a rule) or "limit" (the plan, if there is one, is only the best found).
        plan: The best plan found, if any.
        lower_bound: No plan costs less.
        reason: Explains a status other than "solved".
        states: The classes of states that the search stored.
        interrupted: Whether Ctrl-C or `stop` ended the search or the counting.
        census: The counts, if they were asked for and could be made.
        not_counted: Why they could not be made.
        part: The part of the elevator puzzle, in a result of `solve_parts`.
        size: The puzzle's size, in a result of `solve_range` that was given sizes.
        capacity: The vehicle's capacity, in a result of `solve_range`.
    """

    status: Status
    plan: Plan | None = None
    lower_bound: float | None = None
    reason: str = ""
    states: int = 0
    interrupted: bool = False
    census: "Census | None" = None
    not_counted: str = ""
    part: int | None = None
    size: int | None = None
    capacity: int | None = None

    @property
    def upper_bound(self) -> float | None:
        """The cost of the best plan found."""
        return None if self.plan is None else self.plan.cost

    @property
    def steps(self) -> int | None:
        """The number of trips, if solved."""
        return len(self.plan) if self.plan is not None and self.status == "solved" else None

    @property
    def cost(self) -> float | None:
        """The time that the trips take, if solved."""
        return self.upper_bound if self.status == "solved" else None

    @property
    def summary(self) -> str:
        """The outcome in one line."""
        if self.status == "limit":
            best = "no plan found" if self.plan is None else f"{self.plan.summary}, {NOT_PROVED}"
            return f"{best}; the lower bound is {self.lower_bound} ({self.reason})"
        if self.plan is not None:
            return self.plan.summary
        verdict = "unsafe start" if self.status == "unsafe" else "unsolvable"
        return f"{verdict}: {self.reason}"

    def __str__(self) -> str:
        parts = [printable(self.summary), self.plan, self.census]
        return "\n".join(str(part) for part in parts if part)

    def to_dict(self) -> dict[str, object]:
        """What `--json` prints."""
        labels = {"part": self.part, "size": self.size, "capacity": self.capacity}
        record: dict[str, object] = {key: value for key, value in labels.items() if value}
        record |= {"cost": self.cost, "status": self.status, "steps": self.steps}
        if self.status == "limit":
            record |= {"lower_bound": self.lower_bound, "upper_bound": self.upper_bound}
        if self.reason:
            record["reason"] = self.reason
        if self.interrupted:
            record["interrupted"] = True
        if self.not_counted:
            record["not_counted"] = self.not_counted
        record["plan"] = None if self.plan is None else [trip.to_dict() for trip in self.plan]
        if self.census:
            record |= self.census.to_dict()
        return record

    def _repr_svg_(self) -> str | None:
        return None if self.plan is None else str(painter("transport").as_svg(self))


def plain_result(puzzle: Setting) -> Result | None:
    """The result of a puzzle that needs no search: it starts at its goal, or its goal is unsafe."""
    if starts_at_goal(puzzle):
        return Result("solved", Plan(puzzle, ()), 0)
    if danger := goal_danger(puzzle):
        return Result("unsolvable", reason=f"at the goal, {danger}")
    return None


def finished(plan: Plan | None, watch: Watch) -> Result:
    """The result of a search that ran to its end, with the best plan that it found."""
    if plan is None:
        return Result("unsolvable", reason=NO_WAY, states=watch.states)
    return Result("solved", replayed(plan), plan.cost, states=watch.states)


def stopped(plan: Plan | None, watch: Watch, cause: BaseException) -> Result:
    """The result of a search that one of `STOPS` cut short."""
    reason = watch.explain(cause)
    if plan is not None:
        replayed(plan)
        if plan.cost <= watch.lower_bound:  # the limit came just as the bounds met
            return Result("solved", plan, plan.cost, "", watch.states, watch.interrupted)
    return Result("limit", plan, watch.lower_bound, reason, watch.states, watch.interrupted)


def replayed(plan: Plan) -> Plan:
    """A search's plan, once the plain rules accept it. The start is judged before the search."""
    if fault := plan.fault(allow_unsafe_start=True):
        raise AssertionError(f"a search returned a bad plan, which is a bug: {fault}")
    return plan
