"""The counts of a puzzle's shortest plans and of its states."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from decimal import Decimal

from symfold.text.escape import printable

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
