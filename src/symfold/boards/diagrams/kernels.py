"""One level of a decision diagram: forwards to find its nodes, backwards to drop the useless.

A node is a row (node of the coarser diagram, marked, higher, least cost of reaching it). The two
masks give each frontier cell's part in the layer being added:

    marked only   in the layer             both      above it, and still lacks a neighbour in it
    higher only   above it, and supported  neither   in a lower layer

An arc is a row (source, target, value, cost). Value 0 stands for any value above the layers so far.
"""

from symfold.boards.model.lattice import Ints
from symfold.run.compiled import kernel

COARSE, MARKED, HIGHER, SPENT = range(4)
SOURCE, TARGET, VALUE, COST = range(4)
NEVER = 1 << 61


@kernel
def _count(mask: int) -> int:
    count = 0
    while mask:
        mask &= mask - 1
        count += 1
    return count


@kernel
def _slot(table: Ints, nodes: Ints, coarse: int, marked: int, higher: int) -> int:
    """Where the table holds this node, or else should."""
    mixed = (coarse * 0x2545F4914F6CDD1D + marked) * 0x5851F42D4C957F2D
    mixed = ((mixed ^ (mixed >> 29)) + higher) * 0x2545F4914F6CDD1D
    slot = (mixed >> 30) & (len(table) - 1)
    while table[slot] >= 0:
        at = table[slot]
        if (nodes[at, COARSE], nodes[at, MARKED], nodes[at, HIGHER]) == (coarse, marked, higher):
            break
        slot = (slot + 1) & (len(table) - 1)
    return slot


@kernel
def advance(
    nodes: Ints,
    starts: Ints,
    coarse_arcs: Ints,
    allowances: Ints,
    step: tuple[int, int, int],
    tariff: tuple[int, int, int, int, int],
    table: Ints,
    reached: Ints,
    arcs: Ints,
) -> tuple[int, int]:
    """Fill `reached` and `arcs` with all that follows from `nodes`, and return their counts.

    `allowances` is the most that may have been spent at each target of `coarse_arcs`.
    """
    own, around, leaving = step
    layer, equal_price, doubled_price, joining_price, passing_price = tariff
    node_count = arc_count = 0
    for source in range(len(nodes)):
        coarse, spent = nodes[source, COARSE], nodes[source, SPENT]
        marked, higher = nodes[source, MARKED], nodes[source, HIGHER]
        supports = _count(marked & ~higher & around)
        for arc in range(starts[coarse], starts[coarse + 1]):
            target, settled = coarse_arcs[arc, TARGET], coarse_arcs[arc, VALUE]
            for joins in range(1 if settled else 2):
                value, cost = settled, coarse_arcs[arc, COST]
                marks, mark, rise = marked, 0, 0
                if joins:
                    value, marks = layer, marked & ~(higher & around)
                    cost += joining_price + equal_price * supports
                    cost += doubled_price * _count(higher & ~marked & around)
                    mark = own
                elif not settled:
                    if not (supports or own):
                        continue
                    cost += passing_price + doubled_price * max(supports - 1, 0)
                    mark, rise = 0 if supports else own, own
                if marks & higher & leaving or spent + cost > allowances[target]:
                    continue
                marks, rises = marks & ~leaving | mark, higher & ~leaving | rise
                slot = _slot(table, reached, target, marks, rises)
                if table[slot] < 0:
                    table[slot] = node_count
                    reached[node_count, COARSE], reached[node_count, SPENT] = target, NEVER
                    reached[node_count, MARKED], reached[node_count, HIGHER] = marks, rises
                    node_count += 1
                at = table[slot]
                reached[at, SPENT] = min(reached[at, SPENT], spent + cost)
                arcs[arc_count, SOURCE], arcs[arc_count, TARGET] = source, at
                arcs[arc_count, VALUE], arcs[arc_count, COST] = value, cost
                arc_count += 1
    return node_count, arc_count
