"""The trips that safety adds to the crossings, where chips wait above their generators.

No chip can pass another pair's generator unless its own is there. Take a floor with generators, the
*wall*, and the floors without any above it, up to the next generator or the roof. These are a
*band*. In a start that can be solved, a band that has a chip of a generator below has only such
chips, and the elevator cannot get beyond it until generators have walked through (see `deadlock`).
So each band has boundaries of its own, and the bands' trips add up.

A floor's *entry* is the last trip that brings it generators from below while none is on it or above
it in the band. The entries come in order from the wall up. At an entry the floor's chips must all
meet their generators, so it *clears* at most `capacity` of them. Every plan therefore gives these
numbers for the boundary under each floor, all with the elevator below that boundary:

- `before`: the band's chips above it, after the entry of the floor below;
- `waiting`: the same, just before its own floor's entry;
- `cleared`: what that entry clears. `waiting - cleared` is `before` for the next floor.

The boundary's crossings from now to `before`, on to `waiting`, and on to the goal are each at least
what `crossings` says. The least sum over all such numbers is the bound. Two facts sharpen it.

1. If no trip crosses the boundary before the entry, the entry clears the chips that are there now.
2. An entry that clears a full load leaves nothing but whole pairs on its floor, so no generator can
   go back alone. If more generators wait below, one of these comes next:
   - A pair goes down. That is one more item to carry up again.
   - Chips go up, and some stay. Count `before` for the next floor after that, with fewer cleared.
   - These generators make the next entry, which then clears nothing.
   - A chip goes down, so the entry had emptied the floor below. Unless as many chips wait as at
     that floor's entry, a round trip into it was wasted, which costs no less than one more item.
     For the wall, that holds unless it has a load at most, or more chips wait than do now.

A round trip's worth of chips more on any floor adds at most 4 trips: one round trip takes them down
and one brings them back. So a count may be raised by such amounts, for 4 trips less each, and the
bound stays true. It then holds for every count in between, which `kernel` relies on.
"""

from collections.abc import Sequence

from symfold.transport.elevator.crossings import NEVER, crossings

# A band is a row of these facts, and then the chips on each of its floors, from the wall up.
# ELEVATOR counts floors above the wall. BELOW is the items up to the wall, modulo a round trip's.
FLOORS, ELEVATOR, BELOW, IS_THIN, IS_LAST_LOAD, HAS_CEILING, CHIPS = range(7)
DETOUR = 4  # the trips that take a round trip's worth of chips down a floor and up again

# What an entry leaves to the next: nothing, leave to clear a full load, or the duty to clear none.
_PLAIN, _IDLE, _OWING = range(3)
_PLENTY = 1 << 20  # of round trips, so that the items below a boundary never run out


def band_trips(band: Sequence[int], capacity: int) -> int:
    """The least trips on a band's boundaries, beyond those of `crossings`."""
    shift = capacity - 1
    above = 0
    for floor in range(band[FLOORS]):
        above += band[CHIPS + floor]
    items = _PLENTY * shift + band[BELOW] + above
    # Whole round trips of chips go down as cheaply at the last boundary, and none are worth taking
    # up only to come down again. So some cheapest numbers lie within `reach` of the present one.
    reach = capacity * (2 * band[FLOORS] + 1)
    least = max(above - reach, 0)
    size = above + reach + 1 - least
    costs = [NEVER] * (3 * size)  # by what the last entry leaves, and by `before - least`
    first = (_IDLE if band[IS_THIN] else _PLAIN) * size - least
    if band[ELEVATOR]:
        for before in range(max(above - capacity, 0), above):
            costs[first + before] = 0
    else:
        costs[first + above] = 0
    plain = 0
    for floor in range(band[FLOORS]):
        costs = _enter(band, floor, capacity, costs, above - least, items - least)
        plain += crossings(items - above, int(band[ELEVATOR] <= floor), capacity)
        above -= band[CHIPS + floor]
    best = NEVER
    for index in range(3 * size if band[HAS_CEILING] else _OWING * size):
        left = least + index % size
        if left % shift == 0:
            best = min(best, costs[index] + DETOUR * (left // shift))
    return best - plain


def _enter(
    band: Sequence[int], floor: int, capacity: int, costs: list[int], above: int, items: int
) -> list[int]:
    """The costs after one more floor's entry. `above` chips are above its boundary now."""
    size = len(costs) // 3
    shift = capacity - 1
    chips = band[CHIPS + floor]
    elevator = -int(band[ELEVATOR] > floor)
    after = [NEVER] * len(costs)
    kept = [NEVER] * size  # the cost up to `before`
    raised = [NEVER] * size  # the cost up to `waiting`, if that is more than `before`
    for duty in range(3):
        is_reached = False
        for before in range(size):
            kept[before] = costs[duty * size + before]
            if kept[before] < NEVER:
                kept[before] += crossings(before - above, elevator, capacity)
                is_reached = True
        for waiting in range(size if is_reached else 0):
            up = raised[waiting - shift] if waiting >= shift else NEVER
            down = NEVER
            for step in range(1, capacity):
                if waiting >= step:
                    up = min(up, kept[waiting - step])
                if waiting + step < size:
                    down = min(down, kept[waiting + step])
            raised[waiting] = up + 2
            if min(up, down, kept[waiting]) >= NEVER:
                continue
            rest = crossings(items - waiting, 1, capacity)
            is_unvisited = waiting == above and not elevator and chips != capacity
            for cleared in range(1 if duty == _OWING else min(capacity, waiting) + 1):
                visit = 2 if is_unvisited and cleared != chips else 0
                cost = min(down + 2, kept[waiting] + visit) + rest
                index = waiting - cleared
                if cleared == capacity and duty != _IDLE and not band[IS_LAST_LOAD]:
                    after[_OWING * size + index] = min(after[_OWING * size + index], cost)
                    cost += crossings(items - waiting + 1, 1, capacity) - rest
                if not cleared:
                    index += _IDLE * size
                after[index] = min(after[index], cost, raised[waiting] + rest)
    return after


JITABLE = (crossings, band_trips, _enter)  # what `kernel` must let Numba compile
