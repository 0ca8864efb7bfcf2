"""An elevator puzzle's start, and its rules on named items."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, islice
from typing import NamedTuple

from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.transport.model.plan import Place, Plan, Trip

MAX_PAIRS = 1000
MAX_FLOORS = 16
MAX_COUNTED_PAIRS = 500  # they make as many items as a crossing puzzle may have
PART_TWO_ELEMENTS = ("elerium", "dilithium")


class Pair(NamedTuple):
    """The floors of an element's generator and microchip. None for one that does not exist."""

    element: str
    generator: int | None
    microchip: int | None

    @property
    def generator_name(self) -> str:
        return f"{self.element} generator"

    @property
    def microchip_name(self) -> str:
        return f"{self.element} microchip"


@dataclass(frozen=True, eq=False)
class Layout:
    """Where everything starts, on floors numbered from 1. The goal is the top floor.

    The elevator moves one floor a trip with 1 to `capacity` items. A microchip may share a floor
    with another generator only if its own generator is there. Layouts that differ only in the order
    of their pairs are equal.

    Attributes:
        pairs: The floors of each element's generator and microchip.
        floors: The number of floors.
        capacity: The most items on one trip.
        elevator: The floor where the elevator starts.

    Raises:
        InputError: An element is listed twice, or a number is out of range.
    """

    pairs: tuple[Pair, ...]
    floors: int = 4
    capacity: int = 2
    elevator: int = 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "pairs", tuple(Pair(*pair) for pair in self.pairs))
        if not _is_within(self.floors, 2, MAX_FLOORS):
            raise InputError(f"a layout has 2 to {MAX_FLOORS} floors, not {self.floors}")
        if not isinstance(self.capacity, int) or self.capacity < 1:
            raise InputError(f"the capacity must be a whole number from 1, not {self.capacity}")
        if sum(pair.element not in PART_TWO_ELEMENTS for pair in self.pairs) > MAX_PAIRS:
            raise InputError(f"more than the limit of {MAX_PAIRS:,} pairs")
        elements: set[str] = set()
        for element, generator, microchip in self.pairs:
            if element in elements:
                raise InputError(f"the element {quoted(element)} is listed twice")
            if generator is None and microchip is None:
                raise InputError(f"the element {quoted(element)} has no item")
            elements.add(element)
        for name, floor in [("elevator", self.elevator), *self.starts.items()]:
            if not _is_within(floor, 1, self.floors):
                raise InputError(
                    f"the {name} is on floor {floor}, but the floors are 1 to {self.floors}"
                )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Layout) and self._facts == other._facts

    def __hash__(self) -> int:
        return hash(self._facts)

    @classmethod
    def from_floors(
        cls,
        pairs: Iterable[tuple[int | None, int | None]],
        *,
        floors: int = 4,
        capacity: int = 2,
        elevator: int = 1,
    ) -> "Layout":
        """A layout of (generator floor, microchip floor) pairs, named p1, p2 and so on."""
        named = tuple(Pair(f"p{number}", *pair) for number, pair in enumerate(pairs, 1))
        return cls(named, floors, capacity, elevator)

    def with_pairs(self, added: int) -> "Layout":
        """This layout with more pairs on the first floor."""
        taken = {pair.element for pair in self.pairs}
        fresh = (name for number in count(1) if (name := f"p{number}") not in taken)
        pairs = tuple(Pair(name, 1, 1) for name in islice(fresh, min(added, MAX_PAIRS + 1)))
        return replace(self, pairs=self.pairs + pairs)

    def part_two(self) -> "Layout":
        """This layout with the elerium and dilithium items that it lacks, on the first floor."""
        pairs = {pair.element: pair for pair in self.pairs}
        for element in PART_TWO_ELEMENTS:
            _, generator, microchip = pairs.get(element, (element, None, None))
            pairs[element] = Pair(element, generator or 1, microchip or 1)
        return replace(self, pairs=tuple(pairs.values()))

    def require_countable(self) -> None:
        """Raise `InputError` if the layout is too large for a census or a graph of its states."""
        if len(self.starts) > 2 * MAX_COUNTED_PAIRS:
            cause = f"counts and graphs take at most {2 * MAX_COUNTED_PAIRS:,} items"
            raise InputError(
                f"{cause}, as {MAX_COUNTED_PAIRS} pairs have, not {len(self.starts):,}"
            )

    @property
    def title(self) -> str:
        return "Elevator"

    @property
    def places(self) -> Sequence[Place]:
        return range(1, self.floors + 1)

    @property
    def vehicle_start(self) -> Place:
        return self.elevator

    @cached_property
    def starts(self) -> Mapping[str, Place]:
        return {
            name: floor
            for pair in self.pairs
            for name, floor in (
                (pair.generator_name, pair.generator),
                (pair.microchip_name, pair.microchip),
            )
            if floor is not None
        }

    @cached_property
    def goals(self) -> Mapping[str, Place]:
        return dict.fromkeys(self.starts, self.floors)

    @property
    def vehicle_name(self) -> str:
        return "elevator"

    @property
    def is_timed(self) -> bool:
        return False

    def neighbours(self, place: Place) -> Sequence[Place]:
        return [floor for floor in (int(place) - 1, int(place) + 1) if 1 <= floor <= self.floors]

    def passed(self, origin: Place, target: Place) -> Sequence[Place]:
        return ()

    def refusal(self, load: Set[str]) -> str | None:
        if not load:
            return "the vehicle cannot travel empty"
        if len(load) > self.capacity:
            return f"the elevator holds {self.capacity}, not {len(load)}"
        return None

    def danger(self, present: Set[str], moved: Set[str] | None = None) -> str | None:
        if present.isdisjoint(self._generators):
            return None
        suspects = present
        if moved is not None and len(present) > 8 * len(moved):  # which is then worth narrowing
            generators = filter(self._generators.__contains__, present)
            if any(islice(generators, len(moved), None)):
                # A generator was here before, so each chip that was here had its own.
                suspects = {self._chips[name] for name in moved} & present
        exposed = [
            chip for chip in suspects - self._generators if self._shields[chip] not in present
        ]
        if not exposed:
            return None
        return f"the {min(present & self._generators)} fries the {min(exposed)}"

    def cost(self, trips: Sequence[Trip]) -> float:
        return len(trips)

    @cached_property
    def _facts(self) -> tuple[frozenset[Pair], int, int, int]:
        return frozenset(self.pairs), self.floors, self.capacity, self.elevator

    @cached_property
    def _shields(self) -> dict[str, str]:
        return {pair.microchip_name: pair.generator_name for pair in self.pairs}

    @cached_property
    def _chips(self) -> dict[str, str]:
        """The chip of each item's element."""
        return {name: chip for chip, shield in self._shields.items() for name in (chip, shield)}

    @cached_property
    def _generators(self) -> frozenset[str]:
        return frozenset(self._shields.values())

    def _repr_svg_(self) -> str:
        return Plan(self, ())._repr_svg_()


def _is_within(number: object, least: int, most: int) -> bool:
    return isinstance(number, int) and least <= number <= most
