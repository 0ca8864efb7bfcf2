"""One level of a stage: forwards to find its nodes, and backwards to make the useful arcs.

A node is a node of the coarser diagram and two masks, which give each frontier cell's part in the
stage's layer:

    marked only   in the layer             both      above it, and still lacks a neighbour in it
    higher only   above it, and supported  neither   in a lower layer

Nodes are grouped by their coarse node, and arcs by their target. So all the moves into one group
come together, and are merged in a table that is small enough to stay in the processor's cache.

An arc's label holds its cell's value in four bits, with 0 for any value above the layers so far,
and then four bits for what each layer has charged it. A layer's old and new charges are both at
most what the visit truly pays, so the arc takes the larger.

Indices are unsigned in the inner loops, which spares Numba a test for negative ones.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numpy as np

from symfold.boards.diagrams.instructions import count_bits
from symfold.boards.model.lattice import Ints
from symfold.run.compiled import kernel

DEAD = -1  # the allowance of a node that lies on no path within the limits

_signed = cast(Callable[[Any], int], np.int64)
_unsigned = cast(Callable[[Any], int], np.uint64)


class Level(NamedTuple):
    """The choices for one cell. The arcs into node n are those from `starts[n]` to the next."""

    starts: Ints
    sources: Ints
    labels: Ints
    costs: Ints
    allowances: Ints  # by target: the most that a path may have spent there


class Nodes(NamedTuple):
    """Those of coarse node n are the rows from `starts[n]` to the next."""

    starts: Ints
    masks: Ints  # rows (marked, higher)
    amounts: Ints  # the least that is spent on the way here; or, once kept, the allowance


class Visit(NamedTuple):
    """What a stage does at one turn. The masks are those of `ordering.Step`."""

    own: int
    around: int
    leaving: int
    needy: int  # the leaving cells that are not excused from support
    may_wait: bool  # whether the cell may lack support for now
    layer: int
    is_new: bool  # whether the cell's part in the layer is still to be chosen
    equal_price: int
    doubled_price: int
    joining_price: int  # these two are paid only where the cell is new
    passing_price: int


@kernel
def _after(marked: int, higher: int, visit: Visit, value: int) -> tuple[int, int, int, bool]:
    """The masks once the cell takes a value, the cost of its edges, and whether it may."""
    supports = count_bits(marked & ~higher & visit.around)
    charge = mark = rise = 0
    is_allowed = True
    if value == visit.layer:
        doubled = count_bits(higher & ~marked & visit.around)
        charge = visit.equal_price * supports + visit.doubled_price * doubled
        marked &= ~(higher & visit.around)
        mark = visit.own
    elif value == 0 or value > visit.layer:
        charge = visit.doubled_price * max(supports - 1, 0)
        mark = 0 if supports else visit.own
        rise = visit.own
        is_allowed = (supports != 0) | visit.may_wait
    is_allowed &= marked & higher & visit.needy == 0
    return marked & ~visit.leaving | mark, higher & ~visit.leaving | rise, charge, is_allowed


@kernel
def _choice(label: int, cost: int, visit: Visit, joins: int) -> tuple[int, int, int]:
    """For one way to refine an arc: the value, the layer's old charge, and the cost without it."""
    value = label & 15
    old_charge = label >> 4 * visit.layer & 15
    if value == 0 and visit.is_new:
        value = visit.layer if joins else 0
        cost += visit.joining_price if joins else visit.passing_price
    return value, old_charge, cost - old_charge


@kernel
def _ways(label: int, visit: Visit) -> int:
    return 2 if visit.is_new and label & 15 == 0 else 1


@kernel
def _hash(marked: int, higher: int) -> int:
    return _unsigned((marked * 0x2545F4914F6CDD1D + higher) * 0x5851F42D4C957F2D) >> _unsigned(34)


@kernel
def _table_size(entries: int) -> int:
    size = 16
    while size < 4 * entries:
        size *= 2
    return size


@kernel
def moves_before(nodes: Nodes, level: Level) -> Ints:
    """For each coarse target, the pairs of a node and a coarse arc that lead to earlier ones."""
    before = np.zeros(len(level.starts), np.int64)
    moves = 0
    for target in range(len(level.allowances)):
        if level.allowances[target] != DEAD:
            for arc in range(_unsigned(level.starts[target]), _unsigned(level.starts[target + 1])):
                source = level.sources[arc]
                moves += nodes.starts[source + 1] - nodes.starts[source]
        before[target + 1] = moves
    return before


@kernel
def advance(
    nodes: Nodes, level: Level, visit: Visit, before: Ints, first: int, last: int
) -> tuple[Ints, Ints, Ints, int]:
    """The nodes in a range of coarse targets: each group's size, the masks, and what is spent.

    Last comes the number of arcs that lead to them.
    """
    groups, old_masks, old_spent = nodes
    starts, sources, labels, costs, allowances = level
    capacity = 2 * (before[last] - before[first]) + 1
    masks = np.empty((capacity, 2), old_masks.dtype)
    spent = np.empty(capacity, np.int16)
    sizes = np.zeros(last - first, np.int32)
    table = np.empty(_table_size(capacity), np.int32)
    count = _unsigned(0)
    arcs = 0
    for target in range(first, last):
        if before[target + 1] == before[target]:
            continue
        allowance = allowances[target]
        begin = end = count
        for arc in range(_unsigned(starts[target]), _unsigned(starts[target + 1])):
            source = sources[arc]
            for joins in range(_ways(labels[arc], visit)):
                value, old_charge, cost = _choice(labels[arc], costs[arc], visit, joins)
                for node in range(_unsigned(groups[source]), _unsigned(groups[source + 1])):
                    marked, higher, charge, is_allowed = _after(
                        _signed(old_masks[node, 0]), _signed(old_masks[node, 1]), visit, value
                    )
                    total = old_spent[node] + cost + max(charge, old_charge)
                    masks[end, 0] = marked
                    masks[end, 1] = higher
                    spent[end] = total
                    end += _unsigned(is_allowed & (total <= allowance))  # kept with no branch
        moves = _signed(end - begin)
        arcs += moves
        if moves <= 1:
            count = end
            sizes[target - first] = moves
            continue

        # Merge the equal nodes of the group, in place.
        wrap = _unsigned(_table_size(moves) - 1)
        for slot in range(wrap + _unsigned(1)):
            table[slot] = -1
        for move in range(begin, end):
            marked = _signed(masks[move, 0])
            higher = _signed(masks[move, 1])
            slot = _hash(marked, higher) & wrap
            while table[slot] >= 0:
                twin = _unsigned(table[slot])
                if masks[twin, 0] == marked and masks[twin, 1] == higher:
                    spent[twin] = min(spent[twin], spent[move])
                    break
                slot = (slot + _unsigned(1)) & wrap
            else:
                table[slot] = count
                masks[count, 0] = marked
                masks[count, 1] = higher
                spent[count] = spent[move]
                count += _unsigned(1)
        sizes[target - first] = count - begin
    return sizes, masks[:count].copy(), spent[:count].copy(), arcs


@kernel
def arcs_into(
    kept: Nodes, nodes: Nodes, level: Level, visit: Visit, before: Ints, first: int, last: int
) -> tuple[Ints, Ints, Ints, Ints]:
    """The arcs within the allowances from `nodes` to the kept nodes of a range of coarse targets.

    Returns the number into each of those, and the sources, labels and costs in that order.
    """
    groups, masks, spent = nodes
    kept_groups, kept_masks, kept_allowances = kept
    starts, sources, labels, costs, _ = level
    found = np.empty((2 * (before[last] - before[first]), 4), np.int32)
    offset = kept_groups[first]
    table = np.empty(_table_size(2 * (kept_groups[last] - offset)), np.int32)
    shift = 4 * visit.layer
    count = 0
    for target in range(first, last):
        if before[target + 1] == before[target]:
            continue
        wrap = _unsigned(_table_size(2 * (kept_groups[target + 1] - kept_groups[target])) - 1)
        for slot in range(wrap + _unsigned(1)):
            table[slot] = -1
        for node in range(_unsigned(kept_groups[target]), _unsigned(kept_groups[target + 1])):
            slot = _hash(_signed(kept_masks[node, 0]), _signed(kept_masks[node, 1])) & wrap
            while table[slot] >= 0:
                slot = (slot + _unsigned(1)) & wrap
            table[slot] = node
        for arc in range(_unsigned(starts[target]), _unsigned(starts[target + 1])):
            source = sources[arc]
            other_charges = labels[arc] & ~15 & ~(15 << shift)
            for joins in range(_ways(labels[arc], visit)):
                value, old_charge, cost = _choice(labels[arc], costs[arc], visit, joins)
                for node in range(_unsigned(groups[source]), _unsigned(groups[source + 1])):
                    marked, higher, charge, is_allowed = _after(
                        _signed(masks[node, 0]), _signed(masks[node, 1]), visit, value
                    )
                    slot = _hash(marked, higher) & wrap
                    while table[slot] >= 0:
                        twin = _unsigned(table[slot])
                        if kept_masks[twin, 0] == marked and kept_masks[twin, 1] == higher:
                            charge = max(charge, old_charge)
                            if is_allowed and spent[node] + cost + charge <= kept_allowances[twin]:
                                found[count, 0] = _signed(twin) - offset
                                found[count, 1] = node
                                found[count, 2] = other_charges | charge << shift | value
                                found[count, 3] = cost + charge
                                count += 1
                            break
                        slot = (slot + _unsigned(1)) & wrap
    return _by_target(found[:count], kept_groups[last] - offset)


@kernel
def _by_target(found: Ints, targets: int) -> tuple[Ints, Ints, Ints, Ints]:
    """A counting sort of rows (target, source, label, cost)."""
    sizes = np.zeros(targets, np.int32)
    for arc in range(len(found)):
        sizes[found[arc, 0]] += 1
    places = np.cumsum(sizes)
    sources = np.empty(len(found), np.int32)
    labels = np.empty(len(found), np.int32)
    costs = np.empty(len(found), np.int16)
    for arc in range(len(found)):
        places[found[arc, 0]] -= 1
        place = places[found[arc, 0]]
        sources[place] = found[arc, 1]
        labels[place] = found[arc, 2]
        costs[place] = found[arc, 3]
    return sizes, sources, labels, costs


@kernel
def allowances_before(level: Level, count: int) -> Ints:
    """The most that may have been spent at each of the level's `count` sources."""
    before = np.full(count, DEAD, np.int16)
    for target in range(len(level.allowances)):
        for arc in range(_unsigned(level.starts[target]), _unsigned(level.starts[target + 1])):
            source = _unsigned(level.sources[arc])
            before[source] = max(before[source], level.allowances[target] - level.costs[arc])
    return before


@kernel
def survivors(nodes: Nodes, allowances: Ints, sources: Ints) -> Nodes:
    """The nodes that are not dead, with their allowances. It renumbers `sources` to match."""
    starts = np.zeros(len(nodes.starts), np.int32)
    numbers = np.empty(len(allowances), np.int32)
    count = 0
    for group in range(len(starts) - 1):
        for node in range(_unsigned(nodes.starts[group]), _unsigned(nodes.starts[group + 1])):
            numbers[node] = count
            count += allowances[node] != DEAD
        starts[group + 1] = count
    kept = Nodes(starts, np.empty((count, 2), nodes.masks.dtype), np.empty(count, np.int16))
    for arc in range(len(sources)):
        node = _unsigned(sources[arc])
        sources[arc] = number = numbers[node]
        kept.masks[number, 0] = nodes.masks[node, 0]
        kept.masks[number, 1] = nodes.masks[node, 1]
        kept.amounts[number] = allowances[node]
    return kept


@kernel
def highest_by_group(kept: Nodes) -> Ints:
    """The allowance of each coarse node, given those of its kept nodes."""
    highest = np.full(len(kept.starts) - 1, DEAD, np.int16)
    for group in range(len(highest)):
        for node in range(_unsigned(kept.starts[group]), _unsigned(kept.starts[group + 1])):
            highest[group] = max(highest[group], kept.amounts[node])
    return highest
