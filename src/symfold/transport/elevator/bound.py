"""A proved lower bound on the trips to the goal: the `crossings`, and what the `bands` add.

A *state* is a row: the pairs in each of `Packing`'s cells, and then the elevator's floor. These
functions run as they are on lists, and `kernel` compiles them for arrays.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from symfold.transport.elevator import bands
from symfold.transport.elevator.bands import CHIPS, DETOUR, band_trips
from symfold.transport.elevator.crossings import crossings
from symfold.transport.elevator.packing import Packing

Numbers = Any  # a list or an array

# The time for a band grows with the square of the *span*: the capacity times the floors to climb.
MAX_PLAIN_SPAN = 21
MAX_COMPILED_SPAN = 256
_MOST_CHIPS = 1024  # more than any layout has


class Bound(NamedTuple):
    """A building, and room to work in.

    A floor of a band with `many` chips is taken to have any number more. 0 leaves out the bands.
    The next three hold the last state's totals by floor; `lifted` counts the chips that are above
    their generators. A row of `known` is a band, and at its end the band's trips.
    """

    floors: int
    capacity: int
    many: int
    generators: Numbers
    items: Numbers
    lifted: Numbers
    band: Numbers
    known: Numbers


def _lists(rows: int, columns: int) -> Numbers:
    return [[0] * columns for _ in range(rows)]


def new_bound(
    packing: Packing,
    slots: int,
    most_span: int = MAX_PLAIN_SPAN,
    zeros: Callable[[int, int], Numbers] = _lists,
) -> Bound:
    """The bound, with room to remember so many bands, in tables that `zeros` makes."""
    floors = packing.floors
    capacity = packing.capacity
    many = 3 * capacity * floors if capacity > 1 and packing.span <= most_span else 0
    generators, items, lifted = zeros(3, floors)
    (band,) = zeros(1, CHIPS + floors)
    known = zeros(slots, CHIPS + floors)
    return Bound(floors, capacity, many, generators, items, lifted, band, known)


def least_trips(bound: Bound, state: Numbers) -> int:
    """The bound from a state. It is `NEVER` or more if the elevator is too small to get there."""
    floors, capacity, many, generators, items, lifted, _, _ = bound
    is_safe = True
    has_lifted = False
    for floor in range(floors):
        own = state[floor * (floors + 1) + floors]
        chips = 0
        lifted[floor] = 0
        for other in range(floors):
            if other == floor:
                lifted[floor] = chips
            own += state[floor * (floors + 1) + other]
            chips += state[other * (floors + 1) + floor]
        generators[floor] = own
        items[floor] = own + chips
        is_safe &= own == 0 or chips == state[floor * (floors + 2)]
        has_lifted |= lifted[floor] > 0
    total = 0
    below = 0
    for floor in range(floors - 1):
        below += items[floor]
        total += crossings(below, int(state[-1] <= floor), capacity)
    if many and is_safe and has_lifted:
        total += _all_bands(bound, state[-1])
    return total


def _all_bands(bound: Bound, elevator: int) -> int:
    floors, capacity, many, generators, items, lifted, band, _ = bound
    shift = capacity - 1
    total = 0
    below = 0
    generators_below = 0
    for wall in range(floors - 1):
        below += items[wall]
        generators_below += generators[wall]
        if not generators[wall] or below < 2:
            continue
        size = 0
        has_chips = False
        while wall + size + 1 < floors and not generators[wall + size + 1]:
            chips = lifted[wall + size + 1]
            if chips >= many:
                more = _MOST_CHIPS - chips // shift
                chips += more * shift
                total -= more * DETOUR
            band[CHIPS + size] = chips
            has_chips |= chips > 0
            size += 1
        if has_chips:
            band[bands.FLOORS] = size
            band[bands.ELEVATOR] = max(elevator - wall, 0)
            band[bands.BELOW] = below % shift
            band[bands.IS_THIN] = items[wall] <= capacity
            band[bands.IS_LAST_LOAD] = generators_below <= capacity
            band[bands.HAS_CEILING] = wall + size + 1 < floors
            total += _remembered_trips(bound, CHIPS + size)
    return total


def _remembered_trips(bound: Bound, length: int) -> int:
    """`band_trips`, from a slot of `known` if the same band was the last to use it."""
    band = bound.band
    slot = 0
    for index in range(length):
        slot = (slot * 1_000_003 + band[index]) & 0xFFFFFFFF
    row = bound.known[slot % len(bound.known)]
    is_known = True
    for index in range(length):
        is_known &= row[index] == band[index]
        row[index] = band[index]
    if not is_known:
        row[-1] = band_trips(band, bound.capacity)
    trips: int = row[-1]
    return trips


JITABLE = (least_trips, _all_bands, _remembered_trips)  # what `kernel` must let Numba compile
