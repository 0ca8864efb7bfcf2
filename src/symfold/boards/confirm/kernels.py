"""The compiled loops: from the nodes before one turn, the nodes after it and the arcs between.

A fine node is a coarse node and a state of the frontier. A state has two bits for each slot.
`above` says that the cell's value is above the layer. `covered` says that it holds the layer's
value, or is above and has a linked cell that does. They are the two halves of each word.

An arc's label has, from its lowest bit: the value (3 bits), whether any higher value is meant too
(1 bit), the charge of each layer from 1 to 6 (3 bits each), and the sum of those charges.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from symfold.boards.confirm.walk import Visit
from symfold.run.compiled import kernel

Array = NDArray[Any]

VALUE = 7
OR_HIGHER = 8
COST_SHIFT = 22
_HALF = (1 << 32) - 1
_GOLDEN_RATIO = 0x9E3779B97F4A7C15  # for Knuth's multiplicative hash


class Level(NamedTuple):
    """The arcs of one turn. Those into target t are `starts[t]` up to `starts[t + 1]`."""

    starts: Array
    sources: Array
    labels: Array
    room: Array  # by target: the most that may have been paid there, if the rest is to fit


class Nodes(NamedTuple):
    """Fine nodes. Those of coarse node c are `starts[c]` up to `starts[c + 1]`."""

    starts: Array
    states: Array  # the words of one node after another
    paid: Array  # the least on any way here


class Moves(NamedTuple):
    """Fine arcs whose ends are not merged yet."""

    ends: Nodes
    sources: Array
    labels: Array


@kernel
def _highest(label: int, layer: int, is_in_stage: bool) -> int:
    """An arc for "v or higher" splits into v, v + 1, ..., and "above the layer"."""
    if is_in_stage and label & OR_HIGHER:
        return max(label & VALUE, layer + 1)
    return label & VALUE


@kernel
def _ones(bits: int) -> int:
    ones = 0
    while bits:  # the compiler makes this one instruction
        bits &= bits - 1
        ones += 1
    return ones


@kernel
def batches(level: Level, nodes: Nodes, visit: Visit, size: int) -> list[tuple[int, int, int]]:
    """Ranges of coarse targets with about `size` moves into each: start, stop and that number."""
    ranges = []
    start = tries = 0
    for target in range(len(level.room)):
        if level.room[target] >= 0:
            for arc in range(level.starts[target], level.starts[target + 1]):
                label, source = level.labels[arc], level.sources[arc]
                values = _highest(label, visit.layer, visit.is_in_stage) - (label & VALUE) + 1
                tries += values * (nodes.starts[source + 1] - nodes.starts[source])
        if tries >= size or target + 1 == len(level.room):
            ranges.append((start, target + 1, tries))
            start, tries = target + 1, 0
    return ranges


@kernel
def moves_into(level: Level, nodes: Nodes, visit: Visit, batch: tuple[int, int, int]) -> Moves:
    """Every move into a batch of coarse targets that keeps the rule and fits the target's room."""
    start, stop, tries = batch
    words = len(visit.own)
    shift = 1 + 3 * visit.layer
    starts = np.zeros(stop - start + 1, np.int32)
    states = np.empty(tries * words, np.int64)
    paid = np.empty(tries, np.int16)
    sources = np.empty(tries, np.int32)
    labels = np.empty(tries, np.int32)
    made = 0
    for target in range(start, stop):
        room = level.room[target]
        for arc in range(level.starts[target], level.starts[target + 1] if room >= 0 else 0):
            label, source = level.labels[arc], level.sources[arc]
            highest = _highest(label, visit.layer, visit.is_in_stage)
            for value in range(label & VALUE, highest + 1):
                split = label & ~(VALUE if value == highest else VALUE | OR_HIGHER) | value
                holds, is_above = value == visit.layer, value > visit.layer
                for node in range(nodes.starts[source], nodes.starts[source + 1]):
                    # The layer's value pays for each covered neighbour. A higher one pays for
                    # each neighbour that holds the layer's value, but the first.
                    met = 0
                    for word in range(words):
                        state = nodes.states[node * words + word]
                        met += _ones(state & visit.near[word] & (_HALF if holds else ~state >> 32))
                    charge = met if holds else (met - 1) * is_above
                    # The old charge and the new are both lower bounds, so the larger one holds.
                    rise = max(charge - (label >> shift & 7), 0)
                    total = nodes.paid[node] + (label >> COST_SHIFT) + rise
                    if total > room:
                        continue
                    lacking = 0
                    for word in range(words):
                        state = nodes.states[node * words + word]
                        covered, above = state & _HALF, state >> 32 & _HALF
                        if holds:
                            covered |= visit.own[word] | above & visit.near[word]
                        elif is_above:
                            above |= visit.own[word]
                            covered |= visit.own[word] * (met > 0)
                        lacking |= above & ~covered & visit.due[word]
                        stays = ~visit.leaving[word]
                        states[made * words + word] = covered & stays | (above & stays) << 32
                    labels[made] = split + (rise << shift) + (rise << COST_SHIFT)
                    sources[made] = node
                    paid[made] = total
                    made += lacking == 0  # or else the next move overwrites it
        starts[target - start + 1] = made
    return Moves(Nodes(starts, states, paid), sources, labels)


@kernel
def _empty_table(starts: Array) -> Array:
    """A hash table that the nodes of any one coarse node fill to at most a third."""
    size = 4
    for coarse in range(len(starts) - 1):
        while size < 3 * (starts[coarse + 1] - starts[coarse]):
            size *= 2
    return np.full(size, -1, np.int32)


@kernel
def _find(
    table: Array, first: int, known: Array, states: Array, node: int, words: tuple[int, ...]
) -> int:
    """The place in a hash table that has the node's state, or else the free place for it.

    The entries are numbers of nodes with `known` states. One below `first` is left from another
    coarse node, and counts as free. Only the length of `words` matters.
    """
    size = len(words)
    key = np.uint64(0)
    for word in range(size):
        key = (key ^ np.uint64(states[node * size + word])) * np.uint64(_GOLDEN_RATIO)
        key = (key ^ key >> np.uint64(32)) * np.uint64(_GOLDEN_RATIO)
    place = int(np.int64(key >> np.uint64(32)))
    differs = 1
    while differs:  # with a second way out, Numba would count references on every call
        place = (place + 1) & (len(table) - 1)
        differs = 0
        if table[place] >= first:
            for word in range(size):
                differs |= known[table[place] * size + word] ^ states[node * size + word]
    return place


@kernel
def merged(ends: Nodes, visit: Visit) -> tuple[Array, Array, Array]:
    """The distinct nodes: how many each coarse node has, their states, and the least paid."""
    words = len(visit.own)
    table = _empty_table(ends.starts)
    counts = np.empty(len(ends.starts) - 1, np.int32)
    states, paid = ends.states, ends.paid  # overwritten from the front
    made = 0
    for coarse in range(len(counts)):
        first = made
        for end in range(ends.starts[coarse], ends.starts[coarse + 1]):
            place = _find(table, first, states, states, end, visit.own)
            if table[place] >= first:
                paid[table[place]] = min(paid[table[place]], paid[end])
                continue
            table[place] = made
            for word in range(words):
                states[made * words + word] = states[end * words + word]
            paid[made] = paid[end]
            made += 1
        counts[coarse] = made - first
    return counts, states[: made * words].copy(), paid[:made].copy()


@kernel
def arcs_into(
    kept: Nodes, room: Array, moves: Moves, visit: Visit, start: int
) -> tuple[Array, Array, Array]:
    """The moves that end in a kept node within its room: how many for each, sources and labels."""
    ends = moves.ends
    starts = kept.starts[start : start + len(ends.starts)]
    table = _empty_table(starts)
    counts = np.zeros(starts[-1] - starts[0], np.int32)
    targets = np.full(ends.starts[-1], -1, np.int32)
    for coarse in range(len(starts) - 1):
        first = starts[coarse]
        for node in range(first, starts[coarse + 1]):
            table[_find(table, first, kept.states, kept.states, node, visit.own)] = node
        for end in range(ends.starts[coarse], ends.starts[coarse + 1]):
            node = table[_find(table, first, kept.states, ends.states, end, visit.own)]
            if node >= first and ends.paid[end] <= room[node]:
                targets[end] = node - starts[0]
                counts[targets[end]] += 1
    places = np.empty(len(counts), np.int32)  # a counting sort by target
    arcs = 0
    for target in range(len(counts)):
        arcs += counts[target]
        places[target] = arcs
    sources = np.empty(arcs, np.int32)
    labels = np.empty(arcs, np.int32)
    for end, target in enumerate(targets):
        if target >= 0:
            places[target] -= 1
            sources[places[target]] = moves.sources[end]
            labels[places[target]] = moves.labels[end]
    return counts, sources, labels


@kernel
def room_of_sources(level: Level, count: int) -> Array:
    """The most that may have been paid at each of `count` sources, or -1 if it has no way on."""
    room = np.full(count, -1, np.int16)
    for target in range(len(level.room)):
        for arc in range(level.starts[target], level.starts[target + 1]):
            left = level.room[target] - (level.labels[arc] >> COST_SHIFT)
            room[level.sources[arc]] = max(room[level.sources[arc]], left)
    return room


@kernel
def room_of_coarse(starts: Array, room: Array) -> Array:
    """For each coarse node the largest room of its fine nodes, or -1 if it has none."""
    largest = np.full(len(starts) - 1, -1, np.int16)
    for coarse in range(len(largest)):
        for node in range(starts[coarse], starts[coarse + 1]):
            largest[coarse] = max(largest[coarse], room[node])
    return largest
