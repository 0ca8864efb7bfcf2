"""The compiled A*. It restates `Model.is_safe` and `Bound` on arrays, with each set in one word."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from symfold.run.compiled import kernel
from symfold.transport.search.bound import Bound
from symfold.transport.search.model import BANKS, BOAT, ESCORT, HEADS, Model, State, members

Longs = NDArray[np.int64]

FREE = -1
NEVER = 1 << 61
FIRST_NODES = 1 << 12
CONFLICT = ESCORT + 1  # a kind of rule, beside those of a tally
KEY, COST, PARENT, VEHICLE, CONTENTS = range(5)  # a row of `Store.nodes`
TOTAL, TIE, NODE = range(3)  # a row of `Store.heap`
NODES, OPEN = range(2)  # `Store.sizes`
PAUSED, FULL, AT_GOAL, EXHAUSTED = range(4)


class Packed(NamedTuple):
    """A puzzle and its bound. Unexplained fields are those of `Model` and `Bound`."""

    capacity: int
    drivers: int
    free: int
    max_weight: int
    empty_time: int
    quickest: int
    most: int
    least: int
    least_weight: int
    is_weighed: bool
    times: Longs
    weights: Longs
    earlier_twins: Longs  # of each item
    units: Longs  # what an item adds to a key at each place
    goal: Longs
    rules: Longs  # rows of where, kind, two sets, and the guards or the margin
    links: Longs  # rows of origin, target and the set of places passed
    boundaries: Longs  # rows of the set of inner places and the items that end there
    levels: Longs


class Store(NamedTuple):
    """Nodes in the order made, the heap of the open ones, and a hash table of each key's best."""

    nodes: Longs
    heap: Longs
    table: NDArray[np.int32]
    sizes: Longs


def pack(model: Model, bound: Bound, units: list[list[int]], twin_sets: list[int]) -> Packed:
    earlier_twins = [0] * len(model.names)
    for twins in twin_sets:
        for before, item in pairwise(members(twins)):
            earlier_twins[item] = earlier_twins[before] | 1 << before
    rules = []
    for where in (BANKS, BOAT):
        rules += [(where, CONFLICT, *conflict) for conflict in model.conflicts[where]]
        rules += [(where, *tally) for tally in model.tallies[where]]
    links = [
        (here, there, sum(1 << place for place in set(passed)))
        for here, ways in enumerate(model.links)
        for there, passed in ways
    ]
    boundaries = [(sum(1 << place for place in inner), goal) for inner, goal in bound.boundaries]
    return Packed(
        capacity=model.capacity,
        drivers=model.drivers,
        free=model.free,
        max_weight=model.max_weight,
        empty_time=model.empty_time,
        quickest=bound.quickest,
        most=bound.most,
        least=bound.least,
        least_weight=bound.least_weight,
        is_weighed=bound.is_weighed,
        times=np.array(model.times, np.int64),
        weights=np.array(model.weights, np.int64),
        earlier_twins=np.array(earlier_twins, np.int64),
        units=np.array(units, np.int64),
        goal=np.array(model.goal, np.int64),
        rules=np.array(rules, np.int64).reshape(-1, 5),
        links=np.array(links, np.int64).reshape(-1, 3),
        boundaries=np.array(boundaries, np.int64).reshape(-1, 2),
        levels=np.array(bound.levels, np.int64).reshape(-1, 3),
    )


def first_store(puzzle: Packed, start: State, least: int) -> Store:
    """A store that holds only the start, which is still to be indexed."""
    key = start.vehicle
    for place, items in enumerate(start.contents):
        key += sum(puzzle.units[item, place] for item in members(items))
    nodes = np.zeros((FIRST_NODES, CONTENTS + len(start.contents)), np.int64)
    nodes[0] = (key, 0, FREE, start.vehicle, *start.contents)
    heap = np.zeros((FIRST_NODES, 3), np.int64)
    heap[0, TOTAL] = least
    return Store(nodes, heap, np.full(2 * FIRST_NODES, FREE, np.int32), np.ones(2, np.int64))


def doubled(store: Store) -> Store:
    """The store with twice the room. Its nodes are still to be indexed."""
    room = 2 * len(store.nodes)
    store.nodes.resize((room, store.nodes.shape[1]), refcheck=False)  # in place: no copy
    store.heap.resize((room, 3), refcheck=False)
    return store._replace(table=np.full(2 * room, FREE, np.int32))


@kernel
def _slot(nodes: Longs, table: NDArray[np.int32], key: int) -> int:
    """The slot that holds the key's best node, or the free one where it belongs."""
    mixed = (key ^ (key >> 31)) * 0x2545F4914F6CDD1D
    slot = (mixed ^ (mixed >> 32)) & (len(table) - 1)
    while table[slot] != FREE and nodes[table[slot], KEY] != key:
        slot = (slot + 1) & (len(table) - 1)
    return slot


@kernel
def index(store: Store, first: int, stop: int) -> None:
    """Enter nodes in the table. Of two with one key, the later is the cheaper."""
    for node in range(first, stop):
        store.table[_slot(store.nodes, store.table, store.nodes[node, KEY])] = node


@kernel
def _heads(items: int) -> int:
    count = 0
    while items:
        items &= items - 1
        count += 1
    return count


@kernel
def _weight(weights: Longs, items: int) -> int:
    total = 0
    for item in range(len(weights)):
        total += weights[item] * (items >> item & 1)
    return total


@kernel
def _is_safe(rules: Longs, weights: Longs, present: int, where: int) -> bool:
    for rule in range(len(rules)):
        kind = rules[rule, 1]
        these = present & rules[rule, 2]
        others = present & rules[rule, 3]
        if rules[rule, 0] != where or not these:
            continue
        if kind == CONFLICT:
            is_broken = others != 0 and present & rules[rule, 4] == 0 and _heads(these | others) > 1
        elif kind == ESCORT or not others:
            is_broken = kind == ESCORT and not others
        elif kind == HEADS:
            is_broken = _heads(these) - _heads(others) < rules[rule, 4]
        else:
            is_broken = _weight(weights, these) - _weight(weights, others) < rules[rule, 4]
        if is_broken:
            return False
    return True


@kernel
def _round_trips(shift: int, gain: int) -> int:
    if shift <= 0:
        return 0
    return (shift + gain - 1) // gain if gain > 0 else NEVER


@kernel
def _crossings(out: int, back: int, most: int, least: int) -> int:
    net = out - back
    gain = most - least
    outward = _round_trips(out, most)
    homeward = _round_trips(back, most)
    ending_here = max(outward, homeward, _round_trips(abs(net), gain))
    ending_there = max(outward - 1, homeward, _round_trips(max(net - most, least - net), gain))
    return min(2 * ending_here, 2 * ending_there + 1)


@kernel
def _bound(puzzle: Packed, nodes: Longs, node: int) -> int:
    total = 0
    for boundary in range(len(puzzle.boundaries)):
        places = puzzle.boundaries[boundary, 0]
        goal = puzzle.boundaries[boundary, 1]
        inside = 0
        for place in range(len(puzzle.goal)):
            if places >> place & 1:
                inside |= nodes[node, CONTENTS + place]
        out = inside & ~(goal | puzzle.free)
        back = goal & ~inside
        if not places >> nodes[node, VEHICLE] & 1:
            out, back = back, out
        trips = _crossings(_heads(out), _heads(back), puzzle.most, puzzle.least)
        if puzzle.is_weighed:
            weights = _weight(puzzle.weights, out), _weight(puzzle.weights, back)
            trips = max(trips, _crossings(*weights, puzzle.max_weight, puzzle.least_weight))
        if trips >= NEVER:
            return NEVER
        total += puzzle.quickest * min(trips, 1 << 12)  # the cap keeps the product within a word
        for level in range(len(puzzle.levels)):
            items = puzzle.levels[level, 0]
            most = puzzle.levels[level, 2]
            trips = _round_trips(_heads(out & items), most)
            trips += _round_trips(_heads(back & items), most)
            total += puzzle.levels[level, 1] * trips
    return total


@kernel
def _precedes(heap: Longs, one: int, other: int) -> bool:
    return (heap[one, TOTAL], heap[one, TIE]) < (heap[other, TOTAL], heap[other, TIE])


@kernel
def _exchange(heap: Longs, one: int, other: int) -> None:
    for column in range(3):
        heap[one, column], heap[other, column] = heap[other, column], heap[one, column]


@kernel
def _push(heap: Longs, sizes: Longs, total: int, cost: int, node: int) -> None:
    at = sizes[OPEN]
    sizes[OPEN] += 1
    heap[at, TOTAL] = total
    heap[at, TIE] = -cost
    heap[at, NODE] = node
    while at and _precedes(heap, at, (at - 1) // 2):
        _exchange(heap, at, (at - 1) // 2)
        at = (at - 1) // 2


@kernel
def _pop(heap: Longs, sizes: Longs) -> None:
    sizes[OPEN] -= 1
    size = sizes[OPEN]
    at = size - size  # not a literal, for which Numba would compile the helpers again
    _exchange(heap, at, size)
    while 2 * at + 1 < size:
        child = 2 * at + 1
        if child + 1 < size and _precedes(heap, child + 1, child):
            child += 1
        if not _precedes(heap, child, at):
            break
        _exchange(heap, at, child)
        at = child


@kernel
def _travel(puzzle: Packed, store: Store, node: int, load: int, time: int, limit: int) -> bool:
    """Store the states that the load leads to. Returns False if the store is full."""
    nodes, heap, table, sizes = store
    rules = puzzle.rules
    weights = puzzle.weights
    links = puzzle.links
    here = nodes[node, VEHICLE]
    left = nodes[node, CONTENTS + here] & ~load
    if not _is_safe(rules, weights, left, BANKS) or not _is_safe(rules, weights, load, BOAT):
        return True
    cost = nodes[node, COST] + time
    for link in range(len(links)):
        there = links[link, 1]
        is_legal = links[link, 0] == here
        for place in range(len(puzzle.goal)):
            if is_legal and (place == there or links[link, 2] >> place & 1):
                is_legal = _is_safe(rules, weights, nodes[node, CONTENTS + place] | load, BANKS)
        if not is_legal:
            continue
        key = nodes[node, KEY] + there - here
        for item in range(len(weights)):
            key += (puzzle.units[item, there] - puzzle.units[item, here]) * (load >> item & 1)
        slot = _slot(nodes, table, key)
        if table[slot] != FREE and nodes[table[slot], COST] <= cost:
            continue
        new = sizes[NODES]
        if new == len(nodes):
            return False
        for column in range(CONTENTS, nodes.shape[1]):
            nodes[new, column] = nodes[node, column]
        nodes[new, CONTENTS + here] = left
        nodes[new, CONTENTS + there] |= load
        nodes[new, KEY] = key
        nodes[new, COST] = cost
        nodes[new, PARENT] = node
        nodes[new, VEHICLE] = there
        total = cost + _bound(puzzle, nodes, new)
        if total < limit:
            table[slot] = new
            sizes[NODES] += 1
            _push(heap, sizes, total, cost, new)
    return True


@kernel
def _expand(puzzle: Packed, store: Store, node: int, limit: int, chosen: Longs) -> int:
    """Try every load from a node. Returns their number, or FREE if the store is full.

    `chosen` is the stack of the load's items. Twins are taken in order: only their number counts.
    """
    present = store.nodes[node, CONTENTS + store.nodes[node, VEHICLE]]
    load = weight = size = item = node - node  # not a literal, as in `_pop`
    tried = 1
    if puzzle.empty_time and not _travel(puzzle, store, node, load, puzzle.empty_time, limit):
        return FREE
    while size or item < len(puzzle.times):
        if item == len(puzzle.times) or size == puzzle.capacity:
            size -= 1
            item = chosen[size]
            load ^= 1 << item
            weight -= puzzle.weights[item]
        elif (
            present >> item & 1
            and not present & puzzle.earlier_twins[item] & ~load
            and weight + puzzle.weights[item] <= puzzle.max_weight
        ):
            chosen[size] = item
            size += 1
            load |= 1 << item
            weight += puzzle.weights[item]
            tried += 1
            time = puzzle.times[item]
            for position in range(size):
                time = max(time, puzzle.times[chosen[position]])
            if load & puzzle.drivers and not _travel(puzzle, store, node, load, time, limit):
                return FREE
        item += 1
    return tried


@kernel
def advance(puzzle: Packed, store: Store, trips: int, limit: int) -> tuple[int, int]:
    """Expand the best nodes until about so many trips are tried. Returns why it ended, and those.

    At the goal, the goal's node is on top of the heap.
    """
    nodes, heap, table, sizes = store
    chosen = np.empty(puzzle.capacity, np.int64)
    tried = 0
    while sizes[OPEN] and heap[0, TOTAL] < limit:
        if tried >= trips:
            return PAUSED, tried
        total = heap[0, TOTAL]
        node = heap[0, NODE]
        is_goal = True
        for place in range(len(puzzle.goal)):
            is_goal = is_goal and nodes[node, CONTENTS + place] & ~puzzle.free == puzzle.goal[place]
        if is_goal:
            return AT_GOAL, tried
        _pop(heap, sizes)
        if table[_slot(nodes, table, nodes[node, KEY])] == node:
            loads = _expand(puzzle, store, node, limit, chosen)
            if loads == FREE:  # to be expanded again, which does no harm
                _push(heap, sizes, total, nodes[node, COST], node)
                return FULL, tried
            tried += loads
    return EXHAUSTED, tried
