"""Trips and plans, and the replay that judges them. It shares no code with the searches."""

import json
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from symfold.drawing.painters import painter
from symfold.text.escape import printable
from symfold.text.plural import counted

Place = str | int  # a floor is its number, from 1


class Trip(NamedTuple):
    """One move of the vehicle, with the names of the items on board."""

    origin: Place
    target: Place
    items: tuple[str, ...]

    def __str__(self) -> str:
        origin = written_name(place_name(self.origin))
        target = written_name(place_name(self.target))
        load = ", ".join(map(written_name, self.items)) or "empty"
        return f"{origin} -> {target}: {load}"

    def to_dict(self) -> dict[str, object]:
        """The trip as it stands in the output of `--json`."""
        return {"from": self.origin, "to": self.target, "items": list(self.items)}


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
    def goals(self) -> Mapping[str, Place]:
        """The goal of each item that has one. The others may end anywhere."""

    @property
    def vehicle_name(self) -> str: ...

    @property
    def is_timed(self) -> bool:
        """Whether a trip can take a time other than 1."""

    def neighbours(self, place: Place) -> Sequence[Place]:
        """The places one trip away."""

    def passed(self, origin: Place, target: Place) -> Sequence[Place]:
        """The places that the trip between two neighbours passes without stopping."""

    def refusal(self, load: Set[str]) -> str | None:
        """Why the vehicle cannot carry these items, if it cannot."""

    def danger(self, present: Set[str], moved: Set[str] | None = None) -> str | None:
        """Why these items cannot share a place, if they cannot.

        `moved` may name the items that came or went since the place was last found safe.
        """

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
    """A puzzle's trips, in order. It prints as a list, and in Jupyter shows as a storyboard."""

    puzzle: Setting = field(repr=False)
    trips: tuple[Trip, ...]

    def __iter__(self) -> Iterator[Trip]:
        return iter(self.trips)

    def __len__(self) -> int:
        return len(self.trips)

    def __str__(self) -> str:
        return self.describe()

    @property
    def cost(self) -> float:
        """The time that the trips take."""
        return self.puzzle.cost(self.trips)

    @property
    def summary(self) -> str:
        """The length in words, such as "5 trips, time 17"."""
        trips = counted(len(self), "trip")
        return trips if self.cost == len(self) else f"{trips}, time {self.cost}"

    def describe(self, *, places: bool = False, highlight: Callable[[str], str] = str) -> str:
        """The trips as numbered lines, with their times if the puzzle has any.

        Args:
            places: Also draw the places in text, at the start and after each trip.
            highlight: Applied in those drawings to the label of each item that has just moved.
        """
        width = len(str(len(self))) + 2
        lines = []
        for number, trip in enumerate(self.trips, 1):
            time = f" (time {self.puzzle.cost([trip])})" if self.puzzle.is_timed else ""
            lines.append(printable(f"{number:{width}}. {trip}{time}"))
        if not places:
            return "\n".join(lines)
        diagrams = painter("transport").diagrams(self, highlight)
        drawn = []
        for diagram, line in zip(diagrams, [*lines, ""], strict=True):
            drawn += [" " * (width + 2) + row for row in diagram]
            drawn += ["", line]
        return "\n".join(drawn)

    def to_dict(self) -> dict[str, object]:
        """The `steps`, the `cost`, and the trips under `plan`."""
        return {"steps": len(self), "cost": self.cost, "plan": [trip.to_dict() for trip in self]}

    def draw(self, path: str | os.PathLike[str]) -> None:
        """Save the plan as a storyboard, in a file whose name ends in .svg or .png."""
        painter("transport").draw(self, path)

    def end(self) -> tuple[Place, dict[str, Place]]:
        """Where the vehicle and each item are after the trips, which are taken as legal."""
        places = dict(self.puzzle.starts)
        vehicle = self.puzzle.vehicle_start
        for trip in self.trips:
            places.update(dict.fromkeys(trip.items, trip.target))
            vehicle = trip.target
        return vehicle, places

    def fault(
        self, *, allow_unsafe_start: bool = False, tick: Callable[[], object] = tuple
    ) -> Fault | None:
        """Replay the plan. None if every trip is legal and every item ends at its goal.

        Args:
            allow_unsafe_start: Judge only the places that each trip touches.
            tick: Called before each trip. It may raise an error to end the replay.
        """
        if not allow_unsafe_start and (danger := start_danger(self.puzzle)):
            return Fault(None, f"the start is unsafe: {danger}")
        contents = _contents(self.puzzle, self.puzzle.starts)
        vehicle = self.puzzle.vehicle_start
        found_safe: set[Place] = set()
        for number, trip in enumerate(self.trips, 1):
            tick()
            if reason := _travel(self.puzzle, contents, vehicle, trip, found_safe):
                return Fault(number, reason)
            vehicle = trip.target
        for name, goal in self.puzzle.goals.items():
            if name not in contents[goal]:
                return Fault(None, f"the plan ends before {name} reaches {place_name(goal)}")
        return None

    def _repr_svg_(self) -> str:
        return str(painter("transport").as_svg(self))


def place_name(place: Place) -> str:
    return f"floor {place}" if isinstance(place, int) else place


def written_name(name: str) -> str:
    """The name, in quotes if it could be taken for another part of a printed trip."""
    if re.search(r'[,"\\]|:( |$)|->|^\s|\s$|^empty$|\(time ', name):
        return json.dumps(name, ensure_ascii=False)
    return name


def _contents(puzzle: Setting, places: Mapping[str, Place]) -> dict[Place, set[str]]:
    contents: dict[Place, set[str]] = {place: set() for place in puzzle.places}
    for name, place in places.items():
        contents[place].add(name)
    return contents


def starts_at_goal(puzzle: Setting) -> bool:
    return puzzle.goals.items() <= puzzle.starts.items()


def start_danger(puzzle: Setting) -> str | None:
    """What makes the start unsafe, if anything does."""
    return _first_danger(puzzle, puzzle.starts)


def goal_danger(puzzle: Setting) -> str | None:
    """What makes the goal unsafe, if anything does. No legal trip can then reach it.

    None if some item may end anywhere, since it might stand guard.
    """
    if len(puzzle.goals) < len(puzzle.starts):
        return None
    return _first_danger(puzzle, puzzle.goals)


def _first_danger(puzzle: Setting, places: Mapping[str, Place]) -> str | None:
    contents = _contents(puzzle, places)
    for place in puzzle.places:
        if danger := puzzle.danger(contents[place]):
            return f"{danger} ({place_name(place)})"
    return None


def _travel(
    puzzle: Setting,
    contents: dict[Place, set[str]],
    vehicle: Place,
    trip: Trip,
    found_safe: set[Place],
) -> str | None:
    """Make the trip, and say what is wrong with it, if anything is."""
    origin = trip.origin
    target = trip.target
    load = set(trip.items)
    if origin != vehicle:
        return f"the vehicle is at {place_name(vehicle)}, not at {place_name(origin)}"
    if target not in puzzle.neighbours(origin):
        return f"no single trip leads from {place_name(origin)} to {place_name(target)}"
    if len(load) < len(trip.items):
        return "an item is on board twice"
    if absent := load - contents[origin]:
        return f"{min(absent)} is not at {place_name(origin)}"
    if refusal := puzzle.refusal(load):
        return refusal
    for place in puzzle.passed(origin, target):
        if danger := puzzle.danger(contents[place] | load):
            return f"{danger} (passing {place_name(place)})"
    contents[origin] -= load
    contents[target] |= load
    for place in (origin, target):
        if danger := puzzle.danger(contents[place], load if place in found_safe else None):
            return f"{danger} ({place_name(place)})"
        found_safe.add(place)
    return None
