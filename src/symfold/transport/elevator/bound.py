"""A proved lower bound on the trips between two states.

Each trip crosses one boundary between floors. Forget safety and watch one boundary: crossings
alternate in direction and each carries 1 to `capacity` items, so a round trip shifts at most
`capacity - 1` of them. The fewest crossings are a distance in that easier puzzle, and so is their
sum over the boundaries. It therefore never overestimates, and changes by at most 1 a trip.
"""

from itertools import accumulate

from symfold.transport.elevator.packing import ELEVATOR_MASK, Packing

NEVER = 1 << 24  # more trips than any plan has; sixteen of them still fit 32 bits

Table = list[list[list[int]]]


def crossings(items: int, elevator: int, capacity: int) -> int:
    """The fewest crossings that take `items` up, on balance, and the elevator up (1) or down (-1).

    With `elevator` 0 it ends on the side where it began.
    """
    left = max(items * elevator - capacity, 1 - items * elevator, 0) if elevator else abs(items)
    if left and capacity == 1:
        return NEVER
    return abs(elevator) + (2 * -(-left // (capacity - 1)) if left else 0)


def crossing_table(packing: Packing, end: int) -> Table:
    """Crossings to the state `end`: by boundary, whether the elevator is above, and items below."""
    below = list(accumulate(packing.items_by_floor(end)))
    return [
        [
            [
                crossings(
                    items - below[boundary],
                    (end & ELEVATOR_MASK > boundary) - above,
                    packing.capacity,
                )
                for items in range(below[-1] + 1)
            ]
            for above in (0, 1)
        ]
        for boundary in range(packing.floors - 1)
    ]


def least_trips(packing: Packing, table: Table, key: int) -> int:
    """The bound from a state to the table's end."""
    below = accumulate(packing.items_by_floor(key)[:-1])
    return sum(
        table[boundary][key & ELEVATOR_MASK > boundary][items]
        for boundary, items in enumerate(below)
    )


class Detours:
    """More trips that an elevator for two needs, if many chips are above all the generators.

    When the first generator enters a floor, that floor holds at most 2 chips, since only arriving
    generators can shield them. Take a boundary with no generator above it, and m floors. At the
    first such entry, the items above it are at most 2 more than those above the next boundary, and
    so on to the top. So if it has 2m + d items above it now, these boundaries must between them
    lose d items, counted at times when the elevator is below. A round trip loses at most one item,
    and `crossings` has counted on it to gain one, so each loss costs two round trips. An elevator
    that is above now can first bring down one item for nothing, and a second for one round trip.

    The sum with `least_trips` never overestimates, but can change by more than 1 a trip.
    """

    def __init__(self, packing: Packing) -> None:
        self._boundaries: list[tuple[int, int, int]] = []  # from the top down
        if packing.capacity != 2:
            return
        items = len(packing.layout.starts)
        generators = 0  # the bits of a key that count those above the boundary
        for floor in range(packing.floors - 1, 0, -1):
            cells = [packing.cell(floor, chip) for chip in range(packing.floors + 1)]
            generators += sum(packing.masks[cell] << packing.offsets[cell] for cell in cells)
            self._boundaries.append((floor - 1, generators, items - 2 * (packing.floors - floor)))

    def __call__(self, key: int, below: list[int]) -> int:
        """The trips for a state, which has so many items below each boundary."""
        most = 0
        for boundary, generators, least_below in self._boundaries:
            if key & generators:
                break
            trips = 4 * (least_below - below[boundary])
            if key & ELEVATOR_MASK > boundary:
                trips -= 6
            if trips > most:
                most = trips
        return most
