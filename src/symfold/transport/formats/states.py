"""A plan as a diagram of each state. A trip is the difference between two of them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from symfold.text.escape import quoted
from symfold.transport.formats.page import Page
from symfold.transport.formats.rows import STEP_NUMBER
from symfold.transport.formats.vocabulary import Phrases, Vocabulary
from symfold.transport.plan import Place

_VEHICLE = re.compile(r"\\_/|-\*-|\[ \]| > |(?<=\s)E\b(?! ?(?:gen|micro|chip))")


@dataclass
class State:
    """One diagram: where it starts on the page, its rows, and where it shows everything."""

    offset: int
    rows: set[Place] = field(default_factory=set)
    places: dict[str, Place] = field(default_factory=dict)
    vehicle: Place | None = None


def trips_between(
    page: Page, vocabulary: Vocabulary, rows: list[tuple[int, str]]
) -> Iterator[Phrases]:
    """The trips from each diagram to the next. The diagram of the start may be left out."""
    start = State(0, places=dict(vocabulary.puzzle.starts))
    states = _states(page, vocabulary, rows)
    if states[0].places != start.places:
        states.insert(0, start)
    vehicle = vocabulary.puzzle.vehicle_start
    for before, after in pairwise(states):
        if missing := start.places.keys() - after.places.keys():
            raise page.error(f"this diagram does not show {quoted(min(missing))}", after.offset)
        moved = [name for name in start.places if before.places[name] != after.places[name]]
        routes = {(before.places[name], after.places[name]) for name in moved}
        if after.vehicle is not None:
            routes.add((before.vehicle or vehicle, after.vehicle))
        if len(routes) != 1:
            raise page.error(
                "no one trip leads to this diagram from the state before", after.offset
            )
        origin, vehicle = routes.pop()
        yield Phrases(after.offset, moved, places=[origin, vehicle])


def _states(page: Page, vocabulary: Vocabulary, rows: list[tuple[int, str]]) -> list[State]:
    """A new diagram starts wherever a place has a second row."""
    states = [State(rows[0][0])]
    for offset, line in rows:
        cells, vehicles = _VEHICLE.subn(" ", re.sub(STEP_NUMBER, "", line, flags=re.IGNORECASE))
        row = vocabulary.read(cells, offset)
        if row.unknown or len(row.places) != 1:
            raise page.error(vocabulary.complaint(row.unknown or line.strip()), offset)
        place = row.places[0]
        if place in states[-1].rows:
            states.append(State(offset))
        state = states[-1]
        state.rows.add(place)
        if state.places.keys() & row.items or (vehicles and state.vehicle is not None):
            raise page.error("this row repeats what another row of its diagram shows", offset)
        state.places.update(dict.fromkeys(row.items, place))
        if vehicles:
            state.vehicle = place
    return states
