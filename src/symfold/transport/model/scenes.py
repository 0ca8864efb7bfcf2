"""What each step of a plan looks like: where everything is, and a short label for it."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from symfold.transport.model.layout import Layout
from symfold.transport.model.plan import Place, Plan, Setting, Trip

VEHICLE_WORDS = {
    "boat": {"boat", "canoe", "ferry", "raft", "ship"},
    "torch": {"torch", "candle", "flashlight", "lamp", "lantern"},
    "elevator": {"elevator", "lift"},
}


class Scene(NamedTuple):
    """The state after a trip. The start has none."""

    trip: Trip | None
    vehicle: Place
    places: dict[str, Place]


def scenes(plan: Plan) -> Iterator[Scene]:
    places = dict(plan.puzzle.starts)
    yield Scene(None, plan.puzzle.vehicle_start, places)
    for trip in plan:
        places = places | dict.fromkeys(trip.items, trip.target)
        yield Scene(trip, trip.target, places)


def vehicle_sort(puzzle: Setting) -> str:
    """Which sign stands for the vehicle: "boat", "torch", "elevator" or "other"."""
    words = puzzle.vehicle_name.casefold().split()
    sorts = (sort for sort, names in VEHICLE_WORDS.items() if names.intersection(words))
    return next(sorts, "other")


def short_labels(layout: Layout) -> dict[str, str]:
    """Labels such as HG and HM for the items, as short as tells the elements apart."""
    names = ["".join(re.findall(r"[^\W_]", pair.element)).capitalize() for pair in layout.pairs]
    stems = [f"{number}" for number in range(1, len(names) + 1)]
    for length in (3, 2, 1):
        prefixes = Counter(name[:length].casefold() for name in names)
        if all(names) and len(prefixes) == len(names):
            stems = [name[:length] for name in names]
    labels: dict[str, str] = {}
    for pair, stem in zip(layout.pairs, stems, strict=True):
        labels |= {pair.generator_name: f"{stem}G", pair.microchip_name: f"{stem}M"}
    return {name: labels[name] for name in layout.starts}
