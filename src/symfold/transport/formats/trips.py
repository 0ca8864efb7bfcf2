"""From what a plan says of each trip to the whole trip, by following the trips before it."""

from collections.abc import Iterator

from symfold.text.escape import quoted
from symfold.transport.formats.page import Page
from symfold.transport.formats.vocabulary import Phrases, Vocabulary
from symfold.transport.plan import Place, Setting, Trip
from symfold.transport.puzzle import Puzzle


def whole_trips(page: Page, vocabulary: Vocabulary, written: list[Phrases]) -> Iterator[Trip]:
    puzzle = vocabulary.puzzle
    vehicle = puzzle.vehicle_start
    places = dict(puzzle.starts)
    driver = _unspoken_driver(page, puzzle, written)
    for line in written:
        origin, target = _ends(page, puzzle, line, vehicle)
        items = [*line.items, *(name for name in driver if name not in line.items)]
        for kind, count in line.kinds:  # such as "2 cannibals"
            free = [name for name in vocabulary.kinds[kind] if name not in items]
            here = [name for name in free if places[name] == origin]
            if count > len(free):
                raise page.error(f"there are not {count} of {quoted(kind)} to carry", line.offset)
            if len(here) > count and not vocabulary.are_alike(kind):
                cause = f"say which {quoted(kind)} goes, such as {quoted(here[0])}"
                raise page.error(cause, line.offset)
            items += [*here, *(name for name in free if places[name] != origin)][:count]
        yield Trip(origin, target, tuple(items))
        vehicle = target
        places.update(dict.fromkeys(items, target))


def _unspoken_driver(page: Page, puzzle: Setting, written: list[Phrases]) -> list[str]:
    """The only driver, for a plan that never names them except to say that they go alone."""
    if not isinstance(puzzle, Puzzle) or not puzzle.drivers or len(puzzle.drivers) > 1:
        return []
    if puzzle.empty and not all(line.has_load for line in written):
        return []
    driver = [*puzzle.drivers]
    if any(line.kinds or (driver[0] in line.items and line.items != driver) for line in written):
        return []
    if any(line.items != driver for line in written):
        page.warn(f"{driver[0]} is the only driver, and is taken to be on every trip")
    return driver


def _ends(page: Page, puzzle: Setting, line: Phrases, vehicle: Place) -> tuple[Place, Place]:
    if len(line.places) > 2:
        raise page.error("this line names more than two places: write one trip a line", line.offset)
    if len(line.places) == 2:
        first, second = line.places
        return (second, first) if line.leaves else (first, second)
    if line.places and not line.leaves:
        return vehicle, line.places[0]
    origin = line.places[0] if line.places else vehicle
    targets = [*puzzle.neighbours(origin)]
    if line.direction and origin in puzzle.places:
        ahead = puzzle.places[:: line.direction]
        targets = [place for place in ahead[ahead.index(origin) :] if place in targets]
        if not targets:  # kept, so that the replay names this trip as the illegal one
            return origin, origin + line.direction if isinstance(origin, int) else origin
    if len(targets) != 1:
        raise page.error("say where this trip goes: there is more than one way", line.offset)
    return origin, targets[0]
