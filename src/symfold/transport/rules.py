"""The safety rules of a crossing puzzle. They are data: sets of names, and where they hold."""

from collections.abc import Collection, Set
from dataclasses import dataclass
from typing import Literal

from symfold.text.errors import InputError
from symfold.text.escape import quoted

Where = Literal["banks", "boat", "both"]


@dataclass(frozen=True)
class Apart:
    """None of `these` is with any of `those`, unless one of `unless` is there too."""

    these: Collection[str]
    those: Collection[str]
    unless: Collection[str] = ()
    where: Where = "both"

    def __post_init__(self) -> None:
        _freeze(self, "these", "those", "unless")

    @property
    def names(self) -> set[str]:
        return {*self.these, *self.those, *self.unless}

    def breach(self, present: Set[str]) -> str | None:
        if not present.isdisjoint(self.unless) or present.isdisjoint(self.these):
            return None
        for one in sorted(present & set(self.these)):
            if others := (present & set(self.those)) - {one}:
                without = f" without {' or '.join(sorted(self.unless))}" if self.unless else ""
                return f"{one} is with {min(others)}{without}"
        return None


@dataclass(frozen=True)
class NeverOutnumbered:
    """Wherever any of `these` are, there are no more of `by` than of them."""

    these: Collection[str]
    by: Collection[str]
    where: Where = "both"

    def __post_init__(self) -> None:
        _freeze(self, "these", "by")

    @property
    def names(self) -> set[str]:
        return {*self.these, *self.by}

    def breach(self, present: Set[str]) -> str | None:
        few, many = present & set(self.these), present & set(self.by)
        if 0 < len(few) < len(many):
            return f"{', '.join(sorted(many))} outnumber {', '.join(sorted(few))}"
        return None


Rule = Apart | NeverOutnumbered


def _freeze(rule: Rule, *fields: str) -> None:
    """Store each field as a frozen set. One name may stand for a set of one."""
    if rule.where not in ("banks", "boat", "both"):
        raise InputError(f"a rule holds on banks, boat or both, not {quoted(str(rule.where))}")
    for field in fields:
        names = getattr(rule, field)
        object.__setattr__(rule, field, frozenset([names] if isinstance(names, str) else names))
