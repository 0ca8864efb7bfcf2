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
