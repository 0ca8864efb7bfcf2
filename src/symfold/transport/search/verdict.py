"""What the judging of a plan returns."""

from collections.abc import Iterator
from dataclasses import dataclass

from symfold.drawing.painters import painter
from symfold.text.escape import printable
from symfold.text.plural import counted
from symfold.transport.model.plan import Fault, Plan, Trip
from symfold.transport.model.puzzle import exact, inexact
from symfold.transport.search.result import Result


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
        unreadable: Why the text is no plan that can be read in one way, if it is none.
        is_judged: False if it is unreadable, or a limit came before its end. `plan` is then empty.
    """

    plan: Plan
    fault: Fault | None
    best: Result
    rest: Result | None = None
    remaining: int | None = None
    dead_end_trip: int | None = None
    limit: str = ""
    interrupted: bool = False
    unreadable: str = ""
    is_judged: bool = True

    @property
    def valid(self) -> bool | None:
        """None if the plan was not judged."""
        return self.fault is None if self.is_judged else None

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
        if not self.is_judged:
            why = (
                f"Unreadable: {self.unreadable}" if self.unreadable else f"Not judged: {self.limit}"
            )
            return printable(why)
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
            "steps": len(self.plan) if self.is_judged else None,
            "cost": self.plan.cost if self.is_judged else None,
            "illegal_trip": self.fault and self.fault.trip,
            "reason": self.fault and self.fault.reason,
            "shortest": self.shortest,
        }
        if self.rest:
            record["remaining"] = self.remaining
            record["remaining_cost"] = self.rest.cost
            record["hint"] = self.hint and self.hint.to_dict()
            record["dead_end_trip"] = self.dead_end_trip
        if self.unreadable:
            record["unreadable"] = self.unreadable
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
        return str(painter("transport").as_svg(self))
