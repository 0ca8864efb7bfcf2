"""The elevator as one crossing puzzle among the others, and the way to recognise it there."""

from dataclasses import replace
from itertools import pairwise

from symfold.transport.model.layout import MAX_FLOORS, Layout, Pair
from symfold.transport.model.plan import Plan, Trip, place_name
from symfold.transport.model.puzzle import Item, Puzzle, ignore_warning
from symfold.transport.model.rules import Apart
from symfold.transport.search.result import Result, replayed


def as_puzzle(layout: Layout) -> Puzzle:
    """The same puzzle in general terms, with places named "floor 1" and so on."""
    layout.require_countable()
    generators = frozenset(pair.generator_name for pair in layout.pairs if pair.generator)
    return Puzzle(
        [Item(name, start=place_name(floor)) for name, floor in layout.starts.items()],
        [
            Apart(pair.microchip_name, generators, generators & {pair.generator_name}, "banks")
            for pair in layout.pairs
            if pair.microchip
        ],
        capacity=layout.capacity,
        places=[place_name(floor) for floor in layout.places],
        vehicle=place_name(layout.elevator),
        title=layout.title,
        vehicle_name=layout.vehicle_name,
        on_warning=ignore_warning,
    )


def as_layout(puzzle: Puzzle) -> Layout | None:
    """The layout that a puzzle amounts to, if it does. Each element is named after its generator.

    The rules may hold in the vehicle too, which adds nothing: a chip that rides with a foreign
    generator and without its own also lands so.
    """
    floors = {place: floor for floor, place in enumerate(puzzle.places, 1)}
    chips = _chips(puzzle)
    if (
        chips is None
        or puzzle.capacity is None
        or puzzle.max_weight is not None
        or puzzle.drivers is not None
        or len(floors) > MAX_FLOORS
        or puzzle.empty
        or puzzle.is_timed
        or puzzle.goals != dict.fromkeys(puzzle.starts, puzzle.places[-1])
        or not _is_a_row(puzzle)
    ):
        return None
    start = {name: floors[str(place)] for name, place in puzzle.starts.items()}
    pairs = tuple(Pair(name, start[name], start[chip]) for name, chip in chips.items())
    return Layout(pairs, len(floors), puzzle.capacity, floors[str(puzzle.vehicle_start)])


def in_terms_of(puzzle: Puzzle, result: Result) -> Result:
    """The result for `as_layout(puzzle)`, with the puzzle's own items and places."""
    if result.plan is None:
        return result
    names: dict[str, str] = {}
    for generator, chip in (_chips(puzzle) or {}).items():
        pair = Pair(generator, None, None)
        names |= {pair.generator_name: generator, pair.microchip_name: chip}
    trips = tuple(
        Trip(
            puzzle.places[int(origin) - 1],
            puzzle.places[int(target) - 1],
            tuple(names[item] for item in items),
        )
        for origin, target, items in result.plan
    )
    return replace(result, plan=replayed(Plan(puzzle, trips)))


def _is_a_row(puzzle: Puzzle) -> bool:
    """Whether the links join the places in their order, and pass none."""
    row = {*pairwise(puzzle.places), *pairwise(puzzle.places[::-1])}
    links = {(place, other) for place in puzzle.places for other in puzzle.neighbours(place)}
    return links == row and not any(puzzle.passed(*link) for link in links)


def _chips(puzzle: Puzzle) -> dict[str, str] | None:
    """Each generator's chip, if the items are all in pairs and the rules are the elevator's."""
    rules = [rule for rule in puzzle.rules if isinstance(rule, Apart) and rule.where != "boat"]
    if any(len(rule.these) != 1 or len(rule.unless) != 1 for rule in rules):
        return None
    chips = {min(rule.unless): min(rule.these) for rule in rules}
    paired = {*chips, *chips.values()}
    if not len(paired) == len(puzzle.items) == 2 * len(puzzle.rules) == 2 * len(chips):
        return None
    return chips if all({*rule.those, *rule.unless} == chips.keys() for rule in rules) else None
