"""Finding the rules that no set of items can break, which are most likely mistakes."""

from collections.abc import Collection
from typing import Protocol

from symfold.transport.model.rules import Apart, Custom, Lead, OnlyWith, Rule, Weights, exact


class Vehicle(Protocol):
    """What a puzzle says of its vehicle and of the items' weights."""

    @property
    def capacity(self) -> int | None: ...

    @property
    def drivers(self) -> Collection[str] | None: ...

    @property
    def weights(self) -> Weights: ...


def why_idle(rule: Rule, puzzle: Vehicle) -> str | None:
    """Why the rule can never apply. None if it may, as a custom rule always may."""
    if isinstance(rule, Custom):
        return None
    if rule.where == "boat" and (reason := _why_idle_on_board(rule, puzzle)):
        return reason
    if isinstance(rule, Apart):
        return _why_never_together(rule)
    if isinstance(rule, OnlyWith):
        return "what it keeps is its own escort" if {*rule.these} <= {*rule.escorts} else None
    return None if _can_fall_short(rule, puzzle.weights) else "the other side is too small"


def _why_idle_on_board(rule: Rule, puzzle: Vehicle) -> str | None:
    takes_two = isinstance(rule, Apart) or (isinstance(rule, Lead) and rule.margin <= 0)
    if puzzle.capacity == 1 and takes_two:
        return "the vehicle holds only one item"
    if puzzle.drivers is None:
        return None
    if isinstance(rule, Apart) and {*puzzle.drivers} <= {*rule.unless}:
        return "every driver is among its guards"
    if isinstance(rule, OnlyWith) and {*puzzle.drivers} <= {*rule.escorts}:
        return "every driver is among its escorts"
    return None


def _why_never_together(rule: Apart) -> str | None:
    these = {*rule.these} - {*rule.unless}
    those = {*rule.those} - {*rule.unless}
    if not these or not those:
        return "one of its two sides has no item that is not also a guard"
    if len(these | those) == 1:
        return f"it keeps {min(these)} apart only from itself"
    return None


def _can_fall_short(rule: Lead, weights: Weights) -> bool:
    """The worst case is one of `these` with all the others. One on both sides cancels out."""
    others = sum(rule.amount(name, weights) for name in rule.by if name not in rule.these)
    own = (0 if name in rule.by else rule.amount(name, weights) for name in rule.these)
    return bool(rule.by) and any(amount - others < exact(rule.margin) for amount in own)
