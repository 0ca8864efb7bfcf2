"""The safety rules of a crossing puzzle, on named items.

Each rule's `breach` says how a set of items that are together breaks it, or None if they do not.
"""

from collections.abc import Callable, Collection, Mapping, Sequence, Set
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import Literal, get_args

from symfold.text.errors import InputError
from symfold.text.escape import quoted

Where = Literal["banks", "boat", "both"]


@dataclass(frozen=True)
class Apart:
    """None of `these` is with any of `those`, unless one of `unless` is there too.

    Each of the three is a name or several. `where` is "banks" (every place), "boat" or "both".
    """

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
                without = f" without {_any_of(self.unless)}" if self.unless else ""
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
        few = present & set(self.these)
        many = present & set(self.by)
        if 0 < len(few) < len(many):
            return f"{_all_of(many)} outnumber {_all_of(few)}"
        return None


@dataclass(frozen=True)
class NeverOutweighed:
    """Wherever any of `these` are, those of `by` weigh no more in all than they do."""

    these: Collection[str]
    by: Collection[str]
    where: Where = "both"

    def __post_init__(self) -> None:
        _freeze(self, "these", "by")

    @property
    def names(self) -> set[str]:
        return {*self.these, *self.by}

    def breach(self, present: Set[str], weights: Mapping[str, Fraction]) -> str | None:
        light = present & set(self.these)
        heavy = present & set(self.by)
        if light and sum(weights[name] for name in light) < sum(weights[name] for name in heavy):
            verb = "outweighs" if len(heavy) == 1 else "outweigh"
            return f"{_all_of(heavy)} {verb} {_all_of(light)}"
        return None


@dataclass(frozen=True)
class OnlyWith:
    """Wherever any of `these` is, at least one of `escorts` is."""

    these: Collection[str]
    escorts: Collection[str]
    where: Where = "both"

    def __post_init__(self) -> None:
        _freeze(self, "these", "escorts")

    @property
    def names(self) -> set[str]:
        return {*self.these, *self.escorts}

    def breach(self, present: Set[str]) -> str | None:
        unescorted = present & set(self.these)
        if unescorted and present.isdisjoint(self.escorts):
            return f"{min(unescorted)} is without {_any_of(self.escorts) or 'an escort'}"
        return None


@dataclass(frozen=True)
class Custom:
    """A rule that is your own function.

    Attributes:
        is_safe: Gets the frozen set of the names that are together, which may be empty, and returns
            whether they may be. It must give the same answer whenever it gets the same names.
        alike: What the function cannot tell apart. Each entry lists items that can be swapped,
            such as `["cat 1", "cat 2"]`, or groups that can be swapped whole, such as
            `[("Ann", "Ann's dog"), ("Bo", "Bo's dog")]`. All other items count as different. The
            search relies on this, and raises `InputError` if it sees the function contradict it.
        where: "banks" (every place), "boat" or "both".
        name: What messages call the rule. The default is the function's name.
    """

    is_safe: Callable[[frozenset[str]], object]
    _: KW_ONLY
    alike: Sequence[Sequence[str | Sequence[str]]] = ()
    where: Where = "both"
    name: str = ""

    def __post_init__(self) -> None:
        _freeze(self)
        if not callable(self.is_safe):
            raise InputError("a custom rule needs a function that takes a set of names")
        if any(isinstance(entry, str) for entry in self.alike):
            raise InputError('`alike` is a list of lists, such as [["cat 1", "cat 2"]]')
        alike = tuple(tuple(map(_as_group, entry)) for entry in self.alike)
        object.__setattr__(self, "alike", alike)
        object.__setattr__(self, "name", self.name or getattr(self.is_safe, "__name__", "custom"))
        if any(len(set(map(len, entry))) > 1 for entry in alike):
            raise InputError("the groups in one entry of `alike` must be of one size")
        if len(self.names) < sum(len(group) for entry in alike for group in entry):
            raise InputError("an item may be named only once in `alike`")

    @property
    def names(self) -> set[str]:
        return {name for entry in self.alike for group in entry for name in group}

    def breach(self, present: Set[str]) -> str | None:
        if self.is_safe(frozenset(present)):
            return None
        return f"the rule {quoted(self.name)} forbids {_all_of(present) or 'having nobody there'}"


Rule = Apart | NeverOutnumbered | NeverOutweighed | OnlyWith | Custom


def _freeze(rule: Rule, *fields: str) -> None:
    """Store each field as a frozen set. One name may stand for a set of one."""
    if rule.where not in get_args(Where):
        raise InputError(f"a rule holds on banks, boat or both, not {quoted(str(rule.where))}")
    for field in fields:
        object.__setattr__(rule, field, frozenset(_as_group(getattr(rule, field))))


def _as_group(names: str | Collection[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def _all_of(names: Collection[str]) -> str:
    return ", ".join(sorted(names))


def _any_of(names: Collection[str]) -> str:
    return " or ".join(sorted(names))
