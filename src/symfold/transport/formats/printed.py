"""Trips as `--plan` prints them. Whatever the names are, each reads back as the same trip."""

import re

from symfold.text.escape import printable
from symfold.transport.plan import Setting, Trip, place_name, written_name

TIME = re.compile(r" \(time [\d.e+-]+\)$")
_NAME = r'"(?:[^"\\]|\\.)*+"|[^",]+?'
_TRIP = re.compile(rf"\s*+\d++\. (?>({_NAME}) -> )(?>({_NAME}): )(.*)")


def printed_trips(lines: list[str], puzzle: Setting) -> dict[int, Trip]:
    """The lines that are just what `Plan.describe` writes for a trip, by their index."""
    items = {printable(written_name(name)): name for name in puzzle.starts}
    places = {printable(written_name(place_name(place))): place for place in puzzle.places}
    trips = {}
    for index, line in enumerate(lines):
        match = _TRIP.fullmatch(TIME.sub("", line.rstrip()))
        if not match or match[1] not in places or match[2] not in places:
            continue
        load = re.findall(rf"(?:^|, )({_NAME})(?=, |$)", match[3])
        if match[3] == "empty":
            trips[index] = Trip(places[match[1]], places[match[2]], ())
        elif ", ".join(load) == match[3] and all(name in items for name in load):
            names = tuple(items[name] for name in load)
            trips[index] = Trip(places[match[1]], places[match[2]], names)
    return trips
