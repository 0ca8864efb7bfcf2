"""What a transport search returns."""

from dataclasses import dataclass
from typing import Literal

from symfold.transport.plan import Plan

NOT_PROVED = "not proved shortest"
NO_WAY = "no safe trips lead to the goal"


@dataclass(frozen=True)
class Result:
    """The outcome of a search.

    `status` is "solved" (the plan is proved shortest), "unsolvable" (proved too), "unsafe" (the
    start breaks a rule) or "limit" (the plan, if there is one, is only the best found). `reason`
    explains a status other than "solved". No plan costs less than `lower_bound`. `states` counts
    the classes of states that the search stored.
    """

    status: Literal["solved", "unsolvable", "unsafe", "limit"]
    plan: Plan | None = None
    lower_bound: float | None = None
    reason: str = ""
    states: int = 0
    interrupted: bool = False

    @property
    def upper_bound(self) -> float | None:
        return None if self.plan is None else self.plan.cost

    @property
    def steps(self) -> int | None:
        """The number of trips, if solved."""
        return len(self.plan) if self.plan is not None and self.status == "solved" else None

    @property
    def cost(self) -> float | None:
        """The time that the trips take, if solved."""
        return self.upper_bound if self.status == "solved" else None

    def _repr_svg_(self) -> str | None:
        from symfold.transport.pictures.storyboard import storyboard

        if self.plan is None:
            return None
        return storyboard((self.plan, "shortest" if self.status == "solved" else NOT_PROVED))


def replayed(plan: Plan) -> Plan:
    """A search's plan, once the plain rules accept it. The start is judged before the search."""
    if fault := plan.fault(allow_unsafe_start=True):
        raise AssertionError(f"a search returned a bad plan, which is a bug: {fault}")
    return plan
