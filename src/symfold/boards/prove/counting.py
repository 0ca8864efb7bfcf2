"""The number of boards in a diagram, in all and up to symmetry, without visiting them.

Boards that differ only in how their top chains are filled share their nodes, so the chains' counts
multiply. Up to symmetry, Burnside's lemma averages the boards that each symmetry fixes.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from symfold.boards.diagrams.kernels import TARGET, VALUE
from symfold.boards.diagrams.refinement import Diagram
from symfold.boards.model.lattice import Ints

_PartialPath = tuple[int, int, tuple[int, ...]]  # a node from each end, and the open cycles' values


def count_paths(diagram: Diagram) -> int:
    counts = np.ones(1, dtype=object)
    for starts, arcs, _ in reversed(diagram):
        counts = np.add.reduceat(counts[arcs[:, TARGET]], starts[:-1])
    return int(counts[0])


def count_classes(diagram: Diagram, group: Ints) -> int:
    """`group` permutes turns, and must map the diagram's paths onto themselves."""
    fixed = sum(len(alike) * _count_fixed(diagram, alike) for alike in _conjugacy_classes(group))
    classes, remainder = divmod(fixed, len(group))
    if remainder:
        raise AssertionError("the symmetries do not form a group")
    return classes


def _conjugacy_classes(group: Ints) -> Iterator[Ints]:
    inverses, seen = np.argsort(group, axis=1), set[bytes]()
    for member in group:
        if member.tobytes() not in seen:
            alike = np.unique(np.take_along_axis(group, member[inverses], axis=1), axis=0)
            seen.update(other.tobytes() for other in alike)
            yield alike


def _count_fixed(diagram: Diagram, alike: Ints) -> int:
    """Conjugates fix equally many, so take the one, and the order, with least to remember."""
    turns = np.arange(len(diagram))
    if np.array_equal(alike[0], turns):
        return count_paths(diagram)
    from_both_ends = np.column_stack([turns, turns[::-1]]).ravel()[: len(turns)]
    plans = [(_cycles(member), order) for member in alike[:8] for order in (turns, from_both_ends)]
    cycles, order = min(plans, key=lambda plan: _memory_span(*plan))
    usable = _usable_arcs(diagram, cycles)
    return _count_constant_on(cycles.tolist(), order.tolist(), usable) if usable else 0


def _cycles(member: Ints) -> Ints:
    """For each turn, the least turn of its cycle."""
    least = np.arange(len(member))
    while not np.array_equal(least, lower := np.minimum(least, least[member])):
        least = lower
    return least


def _memory_span(cycles: Ints, order: Ints) -> int:
    _, first = np.unique(cycles[order], return_index=True)
    _, last = np.unique(cycles[order[::-1]], return_index=True)
    return int((len(order) - last - first).sum())


def _usable_arcs(diagram: Diagram, cycles: Ints) -> list[Ints] | None:
    """Rows (source, target, value), less those whose value some cell of the cycle cannot hold."""
    levels = [
        np.column_stack(
            [np.repeat(np.arange(len(starts) - 1), np.diff(starts)), arcs[:, [TARGET, VALUE]]]
        )
        for starts, arcs, _ in diagram
    ]
    while all(map(len, levels)):
        before = sum(map(len, levels))
        shared: dict[int, Ints] = {}
        for cycle, arcs in zip(cycles.tolist(), levels, strict=True):
            shared[cycle] = np.intersect1d(shared.get(cycle, arcs[:, 2]), arcs[:, 2])
        for turn, arcs in enumerate(levels):
            reached = levels[turn - 1][:, 1] if turn else [0]
            fits = np.isin(arcs[:, 2], shared[int(cycles[turn])])
            levels[turn] = arcs[fits & np.isin(arcs[:, 0], reached)]
        for turn in reversed(range(len(levels) - 1)):
            levels[turn] = levels[turn][np.isin(levels[turn][:, 1], levels[turn + 1][:, 0])]
        if sum(map(len, levels)) == before:
            return levels
    return None


def _count_constant_on(cycles: list[int], order: list[int], levels: list[Ints]) -> int:
    """The paths with one value on each cycle. `order` works inwards from the two ends."""
    states: dict[_PartialPath, int] = {(0, 0, ()): 1}
    unvisited, remembered, top = Counter(cycles), list[int](), 0
    for turn in order:
        cycle, from_top = cycles[turn], turn == top
        top += from_top
        unvisited[cycle] -= 1
        if cycle not in remembered:
            remembered.append(cycle)
        place, is_last = remembered.index(cycle), not unvisited[cycle]
        states = _extended(states, levels[turn], from_top, place, is_last)
        if is_last:
            remembered.remove(cycle)
    return sum(count for (upper, lower, _), count in states.items() if upper == lower)


def _extended(
    states: dict[_PartialPath, int], arcs: Ints, from_top: bool, place: int, is_last: bool
) -> dict[_PartialPath, int]:
    onward = defaultdict(list)
    for source, target, value in arcs.tolist():
        onward[source if from_top else target].append((target if from_top else source, value))
    extended: dict[_PartialPath, int] = defaultdict(int)
    for (upper, lower, values), count in states.items():
        for node, value in onward[upper if from_top else lower]:
            held = values if place < len(values) else (*values, value)
            if held[place] == value:
                held = held[:place] + held[place + 1 :] if is_last else held
                extended[(node, lower, held) if from_top else (upper, node, held)] += count
    return extended
