"""Trips and plans, and the replay that judges them. It shares no code with the searches."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

Place = str | int  # a floor is its number, from 1


class Trip(NamedTuple):
    """One move of the vehicle, with the names of the items on board."""

    origin: Place
    target: Place
    items: tuple[str, ...]


class Setting(Protocol):
    """A puzzle's plain rules, on named items. `Layout` and `Puzzle` both state theirs."""

    @property
    def title(self) -> str: ...

    @property
    def places(self) -> Sequence[Place]: ...

    @property
    def vehicle_start(self) -> Place: ...

    @property
    def starts(self) -> Mapping[str, Place]: ...

    @property
    def goals(self) -> Mapping[str, Place]: ...

    def neighbours(self, place: Place) -> Sequence[Place]:
        """The places one trip away."""

    def refusal(self, load: Set[str]) -> str | None:
        """Why the vehicle cannot carry these items, if it cannot."""

    def danger(self, present: Set[str]) -> str | None:
        """Why these items cannot share a place, if they cannot."""

    def cost(self, trips: Sequence[Trip]) -> float:
        """The time that the trips take."""


class Fault(NamedTuple):
    """What is wrong with a plan. `trip` counts from 1, and is None if no one trip is to blame."""

    trip: int | None
    reason: str

    def __str__(self) -> str:
        return f"trip {self.trip} is illegal: {self.reason}" if self.trip else self.reason


@dataclass(frozen=True)
class Plan:
    """A puzzle's trips, in order. In Jupyter it shows as a storyboard."""

    puzzle: Setting = field(repr=False)
    trips: tuple[Trip, ...]

    def __iter__(self) -> Iterator[Trip]:
        return iter(self.trips)

    def __len__(self) -> int:
        return len(self.trips)

    @property
    def cost(self) -> float:
        return self.puzzle.cost(self.trips)

    def fault(self, *, allow_unsafe_start: bool = False) -> Fault | None:
        """Replay the plan. None if every trip is legal and every item ends at its goal."""
        if not allow_unsafe_start and (danger := start_danger(self.puzzle)):
            return Fault(None, f"the start is unsafe: {danger}")
        contents, vehicle = start_contents(self.puzzle), self.puzzle.vehicle_start
        for number, trip in enumerate(self.trips, 1):
            if reason := _travel(self.puzzle, contents, vehicle, trip):
                return Fault(number, reason)
            vehicle = trip.target
        for name, goal in self.puzzle.goals.items():
            if name not in contents[goal]:
                return Fault(None, f"the plan ends before {name} reaches {place_name(goal)}")
        return None

    def _repr_svg_(self) -> str:
        from symfold.transport.pictures.storyboard import storyboard

        return storyboard((self, ""))


def place_name(place: Place) -> str:
    return f"floor {place}" if isinstance(place, int) else place


def start_contents(puzzle: Setting) -> dict[Place, set[str]]:
    contents: dict[Place, set[str]] = {place: set() for place in puzzle.places}
    for name, place in puzzle.starts.items():
        contents[place].add(name)
    return contents


def start_danger(puzzle: Setting) -> str | None:
    """What makes the start unsafe, if anything does."""
    contents = start_contents(puzzle)
    return _first_danger(puzzle, contents, puzzle.places)


def goal_danger(puzzle: Setting) -> str | None:
    """What makes the goal unsafe, if anything does. No legal trip can then reach it."""
    contents: dict[Place, set[str]] = {place: set() for place in puzzle.places}
    for name, place in puzzle.goals.items():
        contents[place].add(name)
    return _first_danger(puzzle, contents, puzzle.places)


def _first_danger(
    puzzle: Setting, contents: dict[Place, set[str]], places: Sequence[Place]
) -> str | None:
    for place in places:
        if danger := puzzle.danger(contents[place]):
            return f"{danger} ({place_name(place)})"
    return None


def _travel(
    puzzle: Setting, contents: dict[Place, set[str]], vehicle: Place, trip: Trip
) -> str | None:
    """Make the trip, and say what is wrong with it, if anything is."""
    origin, target, load = trip.origin, trip.target, set(trip.items)
    if origin != vehicle:
        return f"the vehicle is at {place_name(vehicle)}, not at {place_name(origin)}"
    if target not in puzzle.neighbours(origin):
        return f"no single trip leads from {place_name(origin)} to {place_name(target)}"
    if not load:
        return "the vehicle cannot travel empty"
    if len(load) < len(trip.items):
        return "an item is on board twice"
    if absent := load - contents[origin]:
        return f"{min(absent)} is not at {place_name(origin)}"
    if refusal := puzzle.refusal(load):
        return refusal
    contents[origin] -= load
    contents[target] |= load
    return _first_danger(puzzle, contents, (origin, target))
