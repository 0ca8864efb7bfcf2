"""The fewest trips across one boundary between floors, if safety is forgotten.

Crossings alternate in direction and each carries 1 to `capacity` items, so a *round trip* shifts at
most `capacity - 1` of them. Each trip crosses one boundary, so the boundaries' counts add up.
"""

NEVER = 1 << 24  # more trips than any plan has


def crossings(items: int, elevator: int, capacity: int) -> int:
    """The fewest crossings that take `items` up, on balance, and the elevator up (1) or down (-1).

    With `elevator` 0 it ends on the side where it began.
    """
    left = max(items * elevator - capacity, 1 - items * elevator, 0) if elevator else abs(items)
    if left and capacity == 1:
        return NEVER
    return abs(elevator) + (2 * -(-left // (capacity - 1)) if left else 0)
