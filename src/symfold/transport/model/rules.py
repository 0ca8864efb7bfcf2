"""The safety rules of a crossing puzzle, on named items.

Each rule's `breach` says how a set of items that are together breaks it, or None if they do not.
"""

from collections.abc import Callable, Collection, Mapping, Sequence, Set
from dataclasses import KW_ONLY, dataclass, fields
from fractions import Fraction
from typing import Literal, get_args

from symfold.text.errors import InputError
from symfold.text.escape import quoted

Where = Literal["banks", "boat", "both"]
Weights = Mapping[str, Fraction]
MAX_AMOUNT = 10**12


@dataclass(frozen=True)
class _OnGroups:
    """A rule about groups of items. Each is given as a name or several, and kept as a set."""

    these: Collection[str]

    def __post_init__(self) -> None:
        _check_where(self)
        for group in self._groups:
            object.__setattr__(self, group, frozenset(_as_group(getattr(self, group))))

    @property
    def names(self) -> set[str]:
        return {name for group in self._groups for name in getattr(self, group)}

    @property
    def _groups(self) -> list[str]:
        return [field.name for field in fields(self) if field.type == Collection[str]]


@dataclass(frozen=True)
class Apart(_OnGroups):
    """None of `these` is with any of `those`, unless one of `unless` is there too.

    Each of the three is a name or several. `where` is "banks" (every place), "boat" or "both".
    """

    those: Collection[str]
    unless: Collection[str] = ()
    where: Where = "both"

    def breach(self, present: Set[str], weights: Weights) -> str | None:
        if not present.isdisjoint(self.unless) or present.isdisjoint(self.these):
            return None
        for one in sorted(present & set(self.these)):
            if others := (present & set(self.those)) - {one}:
                without = f" without {_any_of(self.unless)}" if self.unless else ""
                return f"{one} is with {min(others)}{without}"
        return None


@dataclass(frozen=True)
class Lead(_OnGroups):
    """Wherever some of `these` are with some of `by`, they lead them by at least the `margin`."""

    by: Collection[str]
    where: Where = "both"
    _: KW_ONLY
    margin: float = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.margin, int | float) or not abs(self.margin) <= MAX_AMOUNT:
            raise InputError("a margin must be a number from -1e12 to 1e12")

    def amount(self, name: str, weights: Weights) -> Fraction | int:
        """What an item adds to its side."""
        raise NotImplementedError

    def breach(self, present: Set[str], weights: Weights) -> str | None:
        kept = present & set(self.these)
        rivals = present & set(self.by)
        if not kept or not rivals:
            return None
        lead = sum(self.amount(name, weights) for name in kept)
        lead -= sum(self.amount(name, weights) for name in rivals)
        if lead >= (exact(self.margin) if self.margin else 0):
            return None
        if lead >= 0:
            return f"the lead of {_all_of(kept)} over {_all_of(rivals)} is less than {self.margin}"
        verb = "outweigh" if isinstance(self, NeverOutweighed) else "outnumber"
        return f"{_all_of(rivals)} {verb}{'s' * (len(rivals) == 1)} {_all_of(kept)}"


class NeverOutnumbered(Lead):
    """Wherever any of `these` are, there are no more of `by` than of them.

    With a `margin`, they are at least so many more, wherever both sides are. Below 0, it lets them
    be so many fewer.
    """

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.margin, int):
            raise InputError(f"a margin in items must be a whole number, not {self.margin}")

    def amount(self, name: str, weights: Weights) -> int:
        return 1


class NeverOutweighed(Lead):
    """Wherever any of `these` are, those of `by` weigh no more in all than they do.

    With a `margin`, they weigh at least so much more, wherever both sides are.
    """

    def amount(self, name: str, weights: Weights) -> Fraction:
        return weights[name]


@dataclass(frozen=True)
class OnlyWith(_OnGroups):
    """Wherever any of `these` is, at least one of `escorts` is."""

    escorts: Collection[str]
    where: Where = "both"

    def breach(self, present: Set[str], weights: Weights) -> str | None:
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
        _check_where(self)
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

    def breach(self, present: Set[str], weights: Weights) -> str | None:
        if self.is_safe(frozenset(present)):
            return None
        return f"the rule {quoted(self.name)} forbids {_all_of(present) or 'having nobody there'}"


Rule = Apart | NeverOutnumbered | NeverOutweighed | OnlyWith | Custom


def exact(amount: float) -> Fraction:
    """The number as it was written, so that 0.1 and 0.2 make 0.3."""
    return Fraction(str(amount))


def _check_where(rule: object) -> None:
    if (where := getattr(rule, "where", None)) not in get_args(Where):
        raise InputError(f"a rule holds on banks, boat or both, not {quoted(str(where))}")


def _as_group(names: str | Collection[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def _all_of(names: Collection[str]) -> str:
    return ", ".join(sorted(names))


def _any_of(names: Collection[str]) -> str:
    return " or ".join(sorted(names))
