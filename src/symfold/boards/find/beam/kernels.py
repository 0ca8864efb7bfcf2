"""The loops that add one layer to a diagram of limited width.

Each level is made by `diagrams.kernels.advance`, as in a proof, and then cut down to the width. The
whole diagram lies in flat arrays, with its nodes numbered level by level from the root.
"""

from typing import NamedTuple

from symfold.boards.diagrams.kernels import advance
from symfold.boards.diagrams.prices import NEVER
from symfold.boards.diagrams.rows import COARSE, COST, HIGHER, MARKED, SOURCE, SPENT, TARGET, VALUE
from symfold.boards.model.lattice import Ints
from symfold.run.compiled import kernel


class Coarse(NamedTuple):
    """The diagram of the layers so far. Node n has the arcs `starts[n] : starts[n + 1]`."""

    starts: Ints
    arcs: Ints
    allowances: Ints  # by node: the budget, less the least that is still to be paid
    supportable: Ints  # by node: the frontier cells that may yet get a neighbour in the new layer


class Fine(NamedTuple):
    """Room for the diagram with the new layer."""

    arcs: Ints
    spent: Ints  # by node: the least cost of reaching it
    firsts: Ints  # by level: its first node


class Scratch(NamedTuple):
    """Room for one level before it is cut down."""

    nodes: Ints
    reached: Ints
    arcs: Ints
    table: Ints
    ranks: Ints  # by reached node: how far its estimate is above the lowest, in grains
    counts: Ints  # by rank: the nodes that have it
    places: Ints  # by rank: how many of them are kept


@kernel
def find_supportable(arcs: Ints, turns: Ints, owns: Ints, arounds: Ints, supportable: Ints) -> None:
    """Fill `Coarse.supportable`. By turn, `arounds` is 0 if the cell may not join the layer."""
    for arc in range(len(arcs) - 1, -1, -1):
        turn = turns[arc]
        cells = supportable[arcs[arc, TARGET]] & ~owns[turn]
        if arcs[arc, VALUE] == 0:
            cells |= arounds[turn]
        supportable[arcs[arc, SOURCE]] |= cells


@kernel
def _rank(coarse: Coarse, scratch: Scratch, count: int, grain: int) -> None:
    """Rank the reached nodes. One that is doomed, or too far behind, gets -1."""
    reached = scratch.reached
    ranks = scratch.ranks
    counts = scratch.counts
    lowest = NEVER
    for node in range(count):
        within = reached[node, COARSE]
        is_doomed = reached[node, MARKED] & reached[node, HIGHER] & ~coarse.supportable[within]
        ranks[node] = NEVER if is_doomed else reached[node, SPENT] - coarse.allowances[within]
        lowest = min(lowest, ranks[node])
    for rank in range(len(counts)):
        counts[rank] = 0
    for node in range(count):
        lag = ranks[node] - lowest
        if ranks[node] == NEVER or lag >= grain * len(counts):
            ranks[node] = -1
        else:
            ranks[node] = lag if grain == 1 else lag // grain
            counts[ranks[node]] += 1


@kernel
def _share_width(counts: Ints, places: Ints, width: int) -> None:
    """Each rank may take half of what is left, or cheap but doomed nodes crowd out the rest."""
    for rank in range(len(counts)):
        places[rank] = min(counts[rank], (width + 1) // 2)
        width -= places[rank]
    for rank in range(len(counts)):
        more = min(counts[rank] - places[rank], width)
        places[rank] += more
        width -= more


@kernel
def _keep(scratch: Scratch, count: int, spent: Ints, first: int, random: int) -> int:
    """Draw each rank's nodes by chance. Their numbers, from `first`, replace their ranks."""
    ranks = scratch.ranks
    counts = scratch.counts
    places = scratch.places
    kept = 0
    for node in range(count):
        rank = ranks[node]
        if rank < 0:
            continue
        if places[rank] < counts[rank]:
            random = random * 6364136223846793005 + 1442695040888963407
            draw = ((random >> 32) & 0x7FFFFFFF) * counts[rank] >> 31
            counts[rank] -= 1
            if draw >= places[rank]:
                ranks[node] = -1
                continue
            places[rank] -= 1
        ranks[node] = first + kept
        for column in range(4):
            scratch.nodes[kept, column] = scratch.reached[node, column]
        spent[first + kept] = scratch.reached[node, SPENT]
        kept += 1
    return kept


@kernel
def forwards(
    coarse: Coarse,
    steps: Ints,
    tariffs: Ints,
    grain: int,
    seed: int,
    scratch: Scratch,
    fine: Fine,
) -> tuple[int, bool]:
    """Fill `fine`, and return the number of its arcs and whether it reached the last level."""
    kept = 1
    arc_count = 0
    for turn in range(len(steps)):
        slots = 8
        while slots < kept * (tariffs[turn, 0] + 2):  # more than the nodes that can be reached
            slots *= 2
        for slot in range(slots):
            scratch.table[slot] = -1
        step = steps[turn]
        tariff = tariffs[turn]
        node_count, made = advance(
            scratch.nodes[:kept],
            coarse.starts,
            coarse.arcs,
            coarse.allowances,
            (step[0], step[1], step[2]),
            0,  # no cell is excused
            (tariff[0], tariff[1], tariff[2], tariff[3], tariff[4]),
            scratch.table[:slots],
            scratch.reached,
            scratch.arcs,
        )
        first = fine.firsts[turn] + kept
        fine.firsts[turn + 1] = first
        _rank(coarse, scratch, node_count, grain)
        _share_width(scratch.counts, scratch.places, len(scratch.nodes))
        kept = _keep(scratch, node_count, fine.spent, first, seed + turn)
        if kept == 0 or arc_count + made > len(fine.arcs):
            return arc_count, False
        for arc in range(made):
            target = scratch.ranks[scratch.arcs[arc, TARGET]]
            fine.arcs[arc_count, SOURCE] = fine.firsts[turn] + scratch.arcs[arc, SOURCE]
            fine.arcs[arc_count, TARGET] = target
            fine.arcs[arc_count, VALUE] = scratch.arcs[arc, VALUE]
            fine.arcs[arc_count, COST] = scratch.arcs[arc, COST]
            arc_count += target >= 0
    return arc_count, True


@kernel
def backwards(arcs: Ints, spent: Ints, limit: int, to_go: Ints) -> int:
    """Move the arcs of the paths within the limit to the end, and return where they start.

    `to_go` comes in as 0 at the last node and above the limit elsewhere. It leaves as the least
    cost onward from each node of those paths.
    """
    start = len(arcs)
    for arc in range(len(arcs) - 1, -1, -1):
        source = arcs[arc, SOURCE]
        onward = arcs[arc, COST] + to_go[arcs[arc, TARGET]]
        if spent[source] + onward <= limit:
            to_go[source] = min(to_go[source], onward)
            start -= 1
            for column in range(4):
                arcs[start, column] = arcs[arc, column]
    return start
