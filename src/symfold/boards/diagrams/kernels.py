"""One level of a decision diagram: forwards to find its nodes, backwards to drop the useless.

A node is a row (node of the coarser diagram, marked, higher, least cost of reaching it). The two
masks give each frontier cell's part in the layer being added:

    marked only   in the layer             both      above it, and still lacks a neighbour in it
    higher only   above it, and supported  neither   in a lower layer

An arc is a row (source, target, value, cost). Value 0 stands for any value above the layers so far.
"""

import numpy as np

from symfold.boards.diagrams.instructions import count_bits, prefetch
from symfold.boards.diagrams.ordering import OWN_CELL, Step
from symfold.boards.diagrams.prices import Tariff
from symfold.boards.diagrams.rows import COARSE, COST, HIGHER, MARKED, SOURCE, SPENT, TARGET, VALUE
from symfold.boards.model.lattice import Ints
from symfold.run.compiled import kernel

# A move is a node's four columns, then the source, value and cost of the arc to it, and its hash.
_FROM, _WITH_VALUE, _AT_COST, _HASH = range(4, 8)
_BATCH = 64  # moves whose slots are fetched from memory together


@kernel
def _hash(coarse: int, marked: int, higher: int) -> int:
    """31 bits. The low ones choose a slot of the table, and the rest are stored there as a tag."""
    mixed = (coarse * 0x2545F4914F6CDD1D + marked) * 0x5851F42D4C957F2D
    mixed = ((mixed ^ (mixed >> 29)) + higher) * 0x2545F4914F6CDD1D
    return (mixed >> 33) & 0x7FFFFFFF


@kernel
def _merge(
    moves: Ints, count: int, table: Ints, reached: Ints, arcs: Ints, node_count: int, arc_count: int
) -> int:
    """Add the moves' nodes to `reached` unless they are there, and return the number of nodes."""
    mask = len(table) - 1
    for move in range(count):
        entry = table[moves[move, _HASH] & mask]
        if entry >= 0:
            prefetch(reached.ctypes.data + (entry & mask) * reached.strides[0])
    for move in range(count):
        coarse = moves[move, COARSE]
        marked = moves[move, MARKED]
        higher = moves[move, HIGHER]
        slot = moves[move, _HASH] & mask
        tag = moves[move, _HASH] & ~mask
        while True:
            entry = table[slot]
            if entry < 0:
                at = node_count
                node_count += 1
                table[slot] = tag | at
                reached[at, COARSE] = coarse
                reached[at, MARKED] = marked
                reached[at, HIGHER] = higher
                reached[at, SPENT] = moves[move, SPENT]
                break
            at = entry & mask
            if (
                entry & ~mask == tag
                and reached[at, MARKED] == marked
                and reached[at, HIGHER] == higher
                and reached[at, COARSE] == coarse
            ):
                reached[at, SPENT] = min(reached[at, SPENT], moves[move, SPENT])
                break
            slot = (slot + 1) & mask
        if len(arcs):
            arcs[arc_count + move, SOURCE] = moves[move, _FROM]
            arcs[arc_count + move, TARGET] = at
            arcs[arc_count + move, VALUE] = moves[move, _WITH_VALUE]
            arcs[arc_count + move, COST] = moves[move, _AT_COST]
    return node_count


@kernel
def advance(
    nodes: Ints,
    starts: Ints,
    coarse_arcs: Ints,
    allowances: Ints,
    step: Step,
    excused: int,
    tariff: Tariff,
    table: Ints,
    reached: Ints,
    arcs: Ints,
) -> tuple[int, int]:
    """Fill `reached` and `arcs` with all that follows from `nodes`, and return their counts.

    `allowances` is the most that may have been spent at each target of `coarse_arcs`. The cells in
    `excused` need no support. `table` is all -1, and its length is a power of two above the number
    of nodes reached. If `arcs` is empty, the arcs are only counted.
    """
    own, around, leaving = step
    layer, equal_price, doubled_price, joining_price, passing_price = tariff
    must_be_supported = leaving & ~excused
    may_wait = own != 0 or excused & OWN_CELL != 0
    moves = np.empty((_BATCH + 2, 8), np.int64)
    waiting = node_count = arc_count = 0
    for source in range(len(nodes)):
        coarse = nodes[source, COARSE]
        marked = nodes[source, MARKED]
        higher = nodes[source, HIGHER]
        supports = count_bits(marked & ~higher & around)
        for arc in range(starts[coarse], starts[coarse + 1]):
            target = coarse_arcs[arc, TARGET]
            settled = coarse_arcs[arc, VALUE]
            for joins in range(1 if settled else 2):
                value = np.int64(settled)
                cost = np.int64(coarse_arcs[arc, COST])
                marks = marked
                mark = rise = 0
                if joins:
                    value = np.int64(layer)
                    cost += joining_price + equal_price * supports
                    cost += doubled_price * count_bits(higher & ~marked & around)
                    marks = marked & ~(higher & around)
                    mark = own
                elif not settled:
                    if not (supports or may_wait):
                        continue
                    cost += passing_price + doubled_price * max(supports - 1, 0)
                    mark = 0 if supports else own
                    rise = own
                spent = nodes[source, SPENT] + cost
                if marks & higher & must_be_supported or spent > allowances[target]:
                    continue
                marks = marks & ~leaving | mark
                rises = higher & ~leaving | rise
                mixed = _hash(target, marks, rises)
                prefetch(table.ctypes.data + (mixed & (len(table) - 1)) * table.itemsize)
                moves[waiting, COARSE] = target
                moves[waiting, MARKED] = marks
                moves[waiting, HIGHER] = rises
                moves[waiting, SPENT] = spent
                moves[waiting, _FROM] = source
                moves[waiting, _WITH_VALUE] = value
                moves[waiting, _AT_COST] = cost
                moves[waiting, _HASH] = mixed
                waiting += 1
            if waiting >= _BATCH:
                node_count = _merge(moves, waiting, table, reached, arcs, node_count, arc_count)
                arc_count += waiting
                waiting = 0
    node_count = _merge(moves, waiting, table, reached, arcs, node_count, arc_count)
    return node_count, arc_count + waiting


@kernel
def most_moves(nodes: Ints, starts: Ints) -> int:
    """How many arcs can leave the nodes. Of a coarse node's arcs, only one splits in two."""
    most = len(nodes)
    for node in range(len(nodes)):
        coarse = nodes[node, COARSE]
        most += starts[coarse + 1] - starts[coarse]
    return most


@kernel
def retreat(
    arcs: Ints, spent: Ints, numbers: Ints, allowances: Ints, limit: int
) -> tuple[int, Ints, Ints, Ints]:
    """Move the arcs that lie on a path within the budget to the front of `arcs`, renumbered.

    `numbers` holds each target's new number, or -1 if it was dropped, and `allowances` goes by
    those numbers. `spent` is the least cost of reaching each source, and `limit` the most allowed.
    Returns the number of arcs kept, and the starts, numbers and allowances of the sources.
    """
    starts = np.empty(len(spent) + 1, np.int64)
    source_numbers = np.full(len(spent), -1, np.int32)
    source_allowances = np.empty(len(spent), np.int64)
    kept = sources = 0
    for arc in range(len(arcs)):
        target = numbers[arcs[arc, TARGET]]
        if target < 0:
            continue
        source = arcs[arc, SOURCE]
        left = min(allowances[target] - arcs[arc, COST], limit)
        if left < spent[source]:
            continue
        if source_numbers[source] < 0:
            source_numbers[source] = sources
            source_allowances[sources] = left
            starts[sources] = kept
            sources += 1
        source_allowances[sources - 1] = max(source_allowances[sources - 1], left)
        arcs[kept, SOURCE] = sources - 1
        arcs[kept, TARGET] = target
        arcs[kept, VALUE] = arcs[arc, VALUE]
        arcs[kept, COST] = arcs[arc, COST]
        kept += 1
    starts[sources] = kept
    return kept, starts[: sources + 1].copy(), source_numbers, source_allowances[:sources].copy()


@kernel
def places_among(known: Ints, nodes: Ints) -> Ints:
    """Each node's row in `known`, or -1."""
    size = 2
    while size < 2 * len(known):
        size *= 2
    table = np.full(size, -1, np.int32)
    for row in range(len(known)):
        table[_slot(table, known, known[row, COARSE], known[row, MARKED], known[row, HIGHER])] = row
    places = np.empty(len(nodes), np.int32)
    for row in range(len(nodes)):
        slot = _slot(table, known, nodes[row, COARSE], nodes[row, MARKED], nodes[row, HIGHER])
        places[row] = table[slot]
    return places


@kernel
def _slot(table: Ints, nodes: Ints, coarse: int, marked: int, higher: int) -> int:
    """Where a table without tags holds this node, or else should."""
    slot = _hash(coarse, marked, higher) & (len(table) - 1)
    while table[slot] >= 0:
        at = table[slot]
        if (nodes[at, COARSE], nodes[at, MARKED], nodes[at, HIGHER]) == (coarse, marked, higher):
            break
        slot = (slot + 1) & (len(table) - 1)
    return slot


@kernel
def allowances_before(starts: Ints, arcs: Ints, allowances: Ints) -> Ints:
    """The most that may have been spent at each source, given the same of the targets."""
    before = np.full(len(starts) - 1, -1, np.int64)
    for source in range(len(before)):
        for arc in range(starts[source], starts[source + 1]):
            before[source] = max(before[source], allowances[arcs[arc, TARGET]] - arcs[arc, COST])
    return before
