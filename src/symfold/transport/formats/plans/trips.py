"""From trips as they are worded to whole trips: what each leaves to be understood is filled in."""

from collections.abc import Callable, Iterator
from functools import cached_property

from symfold.text.escape import quoted
from symfold.transport.formats.passage import Passage
from symfold.transport.formats.plans.draft import Draft
from symfold.transport.formats.plans.grammar import Said
from symfold.transport.formats.plans.vocabulary import Choice, Vocabulary
from symfold.transport.model.plan import Place, Trip
from symfold.transport.model.puzzle import Puzzle


class TripMaker:
    """Makes the trips of plans for one puzzle."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._puzzle = vocabulary.puzzle
        self._ends: dict[tuple[Place, int], Place] = {}

    def trips(self, draft: Draft, tick: Callable[[], object]) -> Iterator[Trip]:
        """The trips, legal or not. The draft gets the doubts that they raise."""
        vehicle = self._puzzle.vehicle_start
        places = dict(self._puzzle.starts)
        driver = self._vocabulary.driver
        is_driver_unspoken = self._is_driver_unspoken(draft)
        numbered = self._items_by_number(draft)
        _check_arrows(draft)
        for count, (said, line) in enumerate(draft.trips):
            tick()
            origin, target = self._route(said, line, vehicle)
            if said.doubt:
                draft.doubt(line, said.doubt)
            if said.is_loose and (origin != vehicle or target == vehicle):
                draft.doubt(line, "is this where the trip starts or ends? Write 'from' or 'to'")
            if not count and isinstance(vehicle, int) and vehicle in (target, int(origin) + 1):
                draft.doubt(line, "are the floors counted from 0? Count them from 1")
            choices = said.load
            if said.numbers:
                choices += tuple(numbered[number] for number, _ in said.numbers)
            load = self._load(choices, line, places, origin)
            if driver and driver not in load and (is_driver_unspoken or said.implies_driver):
                load.append(driver)
            elif driver and load.count(driver) > 1 and said.implies_driver:
                load = list(dict.fromkeys(load))
            for name in load:
                places[name] = target
            vehicle = target
            yield Trip(origin, target, tuple(load))

    def _load(
        self, choices: tuple[Choice, ...], line: Passage, places: dict[str, Place], origin: Place
    ) -> list[str]:
        """The named items, and then those that are only counted, as in `2 cannibals`."""
        load: list[str] = []
        counts: dict[tuple[str, ...], float] = {}
        for members, size in choices:
            if size == len(members):
                load += members
            else:
                counts[members] = counts.get(members, 0) + size
        for members, count in counts.items():
            free = [name for name in members if name not in load]
            here = [name for name in free if places[name] == origin]
            if count not in range(len(free) + 1):
                raise line.error(f"there are not {count} like {quoted(members[0])} to carry")
            if len(here) > count > 0 and not any(alike.issuperset(free) for alike in self._twins):
                raise line.error(f"say which one goes, such as {quoted(here[0])}")
            load += [*dict.fromkeys(here + free)][: int(count)]
        return load

    @cached_property
    def _twins(self) -> list[set[str]]:
        from symfold.transport.search.symmetry import twin_names

        return twin_names(self._puzzle) if isinstance(self._puzzle, Puzzle) else []

    def _route(self, said: Said, line: Passage, vehicle: Place) -> tuple[Place, Place]:
        origin = vehicle if said.origin is None else said.origin
        if said.target is None:
            if (origin, said.direction) not in self._ends:
                self._ends[origin, said.direction] = self._only_way(origin, said.direction, line)
            return origin, self._ends[origin, said.direction]
        places = self._puzzle.places
        is_directed = said.direction and origin in places and said.target in places
        if is_directed and (places.index(said.target) - places.index(origin)) * said.direction < 0:
            raise line.error("the direction of this trip contradicts its places")
        return origin, said.target

    def _only_way(self, origin: Place, direction: int, line: Passage) -> Place:
        targets = [*self._puzzle.neighbours(origin)]
        if direction and origin in self._puzzle.places:
            ahead = self._puzzle.places[::direction]
            targets = [place for place in ahead[ahead.index(origin) :] if place in targets]
        elif direction:
            targets = []
        if direction and not targets:  # kept, so that the replay names this as the illegal trip
            return origin + direction if isinstance(origin, int) else origin
        if len(targets) != 1:
            raise line.error("say where this trip goes: there is more than one way")
        return targets[0]

    def _is_driver_unspoken(self, draft: Draft) -> bool:
        """Whether the plan never names the only driver, except to say that they go alone."""
        if not isinstance(self._puzzle, Puzzle) or not self._vocabulary.driver:
            return False
        driver = Choice((self._vocabulary.driver,))
        loads = [said.load for said, _ in draft.trips if said.load != (driver,)]
        if self._puzzle.empty and not all(loads):
            return False
        return not any(driver in load for load in loads)

    def _items_by_number(self, draft: Draft) -> dict[float, Choice]:
        """What each bare number stands for: the whole plan goes by times, or else by names."""
        lines = {number: line for said, line in draft.trips for number in said.numbers}
        if not lines or not isinstance(self._puzzle, Puzzle):
            return {}
        numbers = {number for number, _ in lines}
        by_name = {at: Choice((name,)) for at, name in enumerate(self._vocabulary.numbered, 1)}
        by_time = {
            time: Choice(members)
            for time in numbers
            if (members := tuple(item.name for item in self._puzzle.items if item.time == time))
        }
        if numbers <= by_name.keys():
            named = {number: by_name[int(number)] for number in numbers}
            if numbers != by_time.keys() or named == by_time or any(own for _, own in lines):
                return named
            question = "do the numbers give the items' times, or their names? Write the names"
            raise next(iter(lines.values())).error(question)
        for (number, _), line in lines.items():
            if number not in by_time:
                raise line.error(
                    f"no item has the time {number}: go by times or by names, not both"
                )
        return by_time


def _check_arrows(draft: Draft) -> None:
    """Arrows that never point back may be no more than bullets."""
    if len(draft.trips) > 1 and not any(said.direction < 0 for said, _ in draft.trips):
        for said, line in draft.trips[1:]:
            if said.is_by_arrow:
                draft.doubt(line, "does this arrow give the direction? Write '<-' for a way back")
