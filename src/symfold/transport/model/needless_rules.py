"""Finding the rules that no set of items can break, which are most likely mistakes."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import Protocol

from symfold.transport.model.rules import (
    Apart,
    Custom,
    NeverOutnumbered,
    NeverOutweighed,
    OnlyWith,
    Rule,
)


class Vehicle(Protocol):
    """What a puzzle says of its vehicle and of the items' weights."""

    @property
    def capacity(self) -> int | None: ...

    @property
    def drivers(self) -> Collection[str] | None: ...

    @property
    def weights(self) -> Mapping[str, Fraction]: ...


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
    if isinstance(rule, NeverOutweighed):
        return None if _can_exceed(rule, puzzle.weights) else "the other side is too light"
    heads = dict.fromkeys(rule.names, Fraction(1))
    return None if _can_exceed(rule, heads) else "the other side has too few items"


def _why_idle_on_board(rule: Rule, puzzle: Vehicle) -> str | None:
    if puzzle.capacity == 1 and not isinstance(rule, OnlyWith):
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


def _can_exceed(rule: NeverOutnumbered | NeverOutweighed, amounts: Mapping[str, Fraction]) -> bool:
    """The worst case is one of `these` with all the others. One on both sides cancels out."""
    others = sum(amounts[name] for name in rule.by if name not in rule.these)
    return any(others > (0 if name in rule.by else amounts[name]) for name in rule.these)
