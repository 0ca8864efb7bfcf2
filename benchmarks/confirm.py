"""Refute a hexagon's penalty a second time, by a program that shares no code with symfold.

python benchmarks/confirm.py ORDER:PENALTY ... [--no-symmetry] [--rings N]

Each row checks that no board of the order has a penalty below PENALTY. Like `prove`, it builds a
diagram layer by layer, first without the edges across one spoke and then with them. Unlike `prove`,
it starts at a corner, turns the other way, goes by lattice lines, and ends after one lap.

It assumes that the first k sixths of the board cost at most k sixths of the budget. Some rotation
of any board does, by the cycle lemma. With --no-symmetry it assumes nothing, and is far slower.
"""

import argparse
import time
from typing import NamedTuple

import numpy as np
from numba import njit

STEPS = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]
STAGES = ["1 open", "2 open", "1 closed", "2 closed", "3 open", "3 closed", "4 open", "4 closed"]
LAYERS = 4

# A frontier cell's part in the layer at hand, as a digit in base 4.
BELOW, INSIDE, LACKING, SUPPORTED = range(4)
SLOTS_PER_WORD = 20
WORDS = 2


class Level(NamedTuple):
    """The arcs for one cell, sorted by source. Value 0 is any value above the layers so far."""

    sources: np.ndarray
    targets: np.ndarray
    values: np.ndarray
    costs: np.ndarray  # by arc and layer
    room: np.ndarray  # by target: the most that may have been spent there


def cells_by_sixths(order, rings):
    """The cells as axial coordinates, and the number in each sixth. The centre comes last."""
    lines = [(a, b) for b in range(order) for a in range(order - 1 - b, 0, -1)]
    sixth = [(a, b) for a, b in lines if a + b >= order - rings]
    cells = []
    for _ in range(6):
        cells += sixth
        sixth = [(-b, a + b) for a, b in sixth]
    return cells + [(0, 0)] * (rings >= order), len(sixth)


def links_of(cells, order, sixth, is_open):
    """By turn: the turns of the linked cells, and whether those are all of its neighbours."""
    turn_of = {cell: turn for turn, cell in enumerate(cells)}
    links = []
    is_complete = []
    for turn, (a, b) in enumerate(cells):
        around = [(a + da, b + db) for da, db in STEPS]
        around = [(a, b) for a, b in around if max(abs(a), abs(b), abs(a + b)) < order]
        others = [turn_of[cell] for cell in around if cell in turn_of]
        if is_open:
            others = [other for other in others if abs(other - turn) < 2 * sixth]
        links.append(others)
        is_complete.append(len(others) == len(around))
    return links, is_complete


def numbered(columns):
    """The first row of each distinct kind, and each row's number among those kinds."""
    key = columns[0].astype(np.int64)
    for column in columns[1:]:
        bits = int(column.max()).bit_length()
        if int(key.max()).bit_length() + bits > 63:
            key = np.unique(key, return_inverse=True)[1]
        key = key << bits | column
    order = np.argsort(key)
    is_first = np.diff(key[order], prepend=-1) != 0
    numbers = np.empty(len(key), np.int32)
    numbers[order] = np.cumsum(is_first) - 1
    return order[is_first], numbers


def visits(links, is_complete):
    """By turn: a row for the cell, after one for each of its earlier neighbours.

    A row has the word and the shift of the digit, whether the cell has a later neighbour still, and
    whether it needs support.
    """
    slots = {}
    for turn, others in enumerate(links):
        slots[turn] = min(set(range(WORDS * SLOTS_PER_WORD)) - set(slots.values()))
        rows = []
        for cell in [*(other for other in others if other < turn), turn]:
            stays = max(links[cell], default=0) > turn
            word, digit = divmod(slots[cell] if stays else slots.pop(cell), SLOTS_PER_WORD)
            rows.append((word, 2 * digit, stays, is_complete[cell]))
        yield np.array(rows)


@njit(cache=True)
def moves(level, starts, coarse, spent, states, layer, is_new, visit):
    """The ways on from the nodes, with targets in the coarse level. Also what each comes to."""
    _, targets, values, costs, room = level
    most = len(coarse)
    for node in coarse:
        most += starts[node + 1] - starts[node]
    new_sources = np.empty(most, np.int32)
    new_targets = np.empty(most, np.int32)
    new_values = np.empty(most, np.int8)
    new_costs = np.empty((most, LAYERS), np.int8)
    new_spent = np.empty(most, np.int16)
    new_states = np.empty((most, WORDS), np.int64)
    n = 0
    for node in range(len(coarse)):
        for arc in range(starts[coarse[node]], starts[coarse[node] + 1]):
            for choice in range(2 if is_new and values[arc] == 0 else 1):
                value = layer if choice else values[arc]
                is_above = value == 0 or value > layer
                is_allowed = True
                cost = supports = 0
                for word in range(WORDS):
                    new_states[n, word] = states[node, word]
                for row in range(len(visit)):
                    old = new = states[node, visit[row, 0]] >> visit[row, 1] & 3
                    if row + 1 < len(visit):
                        supports += old == INSIDE
                        if value == layer and old == LACKING:
                            new = SUPPORTED
                        elif value == layer and old != BELOW:
                            cost += 1
                    elif is_above:
                        new = SUPPORTED if supports else LACKING
                        cost += max(supports - 1, 0)
                    elif value == layer:
                        new = INSIDE
                    if not visit[row, 2]:
                        is_allowed &= new != LACKING or not visit[row, 3]
                        new = BELOW
                    new_states[n, visit[row, 0]] += new - old << visit[row, 1]
                new_spent[n] = spent[node]
                for each in range(LAYERS):
                    new_costs[n, each] = cost if each == layer - 1 else costs[arc, each]
                    new_spent[n] += new_costs[n, each]
                new_sources[n] = node
                new_targets[n] = targets[arc]
                new_values[n] = value
                n += is_allowed and new_spent[n] <= room[targets[arc]]
    arcs = new_sources[:n], new_targets[:n], new_values[:n], new_costs[:n]
    return arcs, new_spent[:n], new_states[:n]


def refined(diagram, layer, is_new, links, is_complete):
    """The diagram with the layer charged afresh along the links, or None if it has no path."""
    coarse = np.zeros(1, np.int32)
    spent = np.zeros(1, np.int16)
    states = np.zeros((1, WORDS), np.int64)
    made = []
    for level, visit in zip(diagram, visits(links, is_complete), strict=True):
        starts = np.append(0, np.bincount(level.sources, minlength=coarse.max() + 1).cumsum())
        arcs, reached, states = moves(level, starts, coarse, spent, states, layer, is_new, visit)
        if not len(reached):
            return None
        sources, targets, values, costs = (column.copy() for column in arcs)
        firsts, numbers = numbered([targets, *states.T])
        coarse = targets[firsts]
        states = states.take(firsts, axis=0)
        made.append((Level(sources, numbers, values, costs, level.room[coarse]), spent))
        spent = np.full(len(firsts), 9999, np.int16)
        np.minimum.at(spent, numbers, reached)
    return pruned(made)


def pruned(made):
    """The levels without the arcs that lie on no path within the limits."""
    diagram = []
    room = made[-1][0].room
    while made:
        level, spent = made.pop()
        room = np.minimum(room, level.room)
        left = room.take(level.targets) - sum(level.costs.T)
        kept = np.flatnonzero(left >= spent.take(level.sources))
        diagram.append(Level(*(column.take(kept, axis=0) for column in level[:4]), room))
        room = np.full(len(spent), -1, np.int16)
        np.maximum.at(room, level.sources[kept], left[kept])
    return diagram[::-1]


def verdict(order, budget, rings, uses_symmetry):
    cells, sixth = cells_by_sixths(order, rings)
    zero = np.zeros(1, np.int32)
    diagram = []
    for turn in range(len(cells)):
        sixths = min(turn // sixth + 1, 6) if uses_symmetry else 6
        room = np.array([sixths * budget // 6], np.int16)
        diagram.append(
            Level(zero, zero, np.zeros(1, np.int8), np.zeros((1, LAYERS), np.int8), room)
        )
    for stage in STAGES:
        layer, kind = stage.split()
        is_open = kind == "open"
        diagram = refined(diagram, int(layer), is_open, *links_of(cells, order, sixth, is_open))
        if diagram is None:
            return f"refuted in layer {stage}"
    return f"NOT refuted by {LAYERS} layers"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("claims", nargs="+", metavar="ORDER:PENALTY")
    parser.add_argument("--no-symmetry", action="store_true")
    parser.add_argument("--rings", type=int, help="take only so many outer rings")
    arguments = parser.parse_args()
    print("| Order | Penalty at most | Rings | Symmetry used | Verdict | CPU seconds |")
    print("|--:|--:|--:|---|---|--:|")
    for claim in arguments.claims:
        order, penalty = map(int, claim.split(":"))
        rings = arguments.rings or order
        start = time.process_time()
        found = verdict(order, penalty - 1, rings, not arguments.no_symmetry)
        used = "no" if arguments.no_symmetry else "yes"
        cells = order, penalty - 1, rings, used, found, round(time.process_time() - start)
        print("|", *(f"{cell} |" for cell in cells), flush=True)


if __name__ == "__main__":
    main()
