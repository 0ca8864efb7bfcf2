"""The number of boards in a diagram, and the diagram of one board from each class of a graph."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from symfold.boards.diagrams.refinement import Diagram, Level
from symfold.boards.diagrams.rows import SOURCE, TARGET, VALUE
from symfold.boards.model.automorphisms import Automorphisms, generated
from symfold.boards.model.lattice import Ints

_MAX_PART = 24  # the cells that a part of a group may move
_MAX_NODES = 50_000  # of one level


class _Test(NamedTuple):
    cells: list[int]
    passes: Callable[[tuple[int, ...]], bool]  # given the cells' values


def count_paths(diagram: Diagram) -> int:
    counts = np.ones(1, dtype=object)
    for starts, arcs, _ in reversed(diagram):
        counts = np.add.reduceat(counts[arcs[:, TARGET]], starts[:-1])
    return int(counts[0])


def least_of_each_class(diagram: Diagram, cells: Ints, group: Automorphisms) -> Diagram | None:
    """The paths that no automorphism makes smaller, or None if that cannot be told cheaply.

    The group of a tree or a real network is huge, but it falls into parts that each move a few
    cells of their own. A board is the least of its class just when it is so under each part.
    """
    tests = [_Test(list(swap), lambda values: values[0] <= values[1]) for swap in group.swaps]
    for moved, generators in _parts(group.generators):
        local = [np.searchsorted(moved, image[moved]) for image in generators]
        if len(moved) > _MAX_PART or (members := generated(local, len(moved))) is None:
            return None
        tests.append(_Test(moved, cache(partial(_is_least, members))))
    return _filtered(diagram, cells.tolist(), tests)


def _parts(generators: list[Ints]) -> Iterator[tuple[list[int], list[Ints]]]:
    """Sets of generators such that no two sets move the same cell, with the cells they move."""
    parts: list[tuple[set[int], list[Ints]]] = []
    for image in generators:
        moved = set(np.flatnonzero(image != np.arange(len(image))).tolist())
        met = [part for part in parts if part[0] & moved]
        parts = [part for part in parts if not part[0] & moved]
        images = [image, *(other for _, others in met for other in others)]
        parts.append((moved.union(*(cells for cells, _ in met)), images))
    return ((sorted(moved), images) for moved, images in parts)


def _is_least(members: Ints, values: tuple[int, ...]) -> bool:
    images: list[list[int]] = np.array(values)[members].tolist()
    return list(values) == min(images)


def _filtered(diagram: Diagram, cells: list[int], tests: list[_Test]) -> Diagram | None:
    """The paths that pass the tests. A node also holds the values that a later test will need."""
    turn_of = {cell: turn for turn, cell in enumerate(cells)}
    due: list[list[_Test]] = [[] for _ in cells]
    needed_until = dict(turn_of)
    for test in tests:
        last = max(turn_of[cell] for cell in test.cells)
        due[last].append(test)
        needed_until |= {cell: max(needed_until[cell], last) for cell in test.cells}
    nodes: dict[tuple[int, tuple[int, ...]], int] = {(0, ()): 0}
    held: list[int] = []
    levels = []
    for turn, (starts, arcs, _) in enumerate(diagram):
        known = [*held, cells[turn]]
        held = [cell for cell in known if needed_until[cell] > turn]
        reached: dict[tuple[int, tuple[int, ...]], int] = {}
        rows = []
        for source, (node, values) in enumerate(nodes):
            for arc in arcs[starts[node] : starts[node + 1]].tolist():
                at = dict(zip(known, (*values, arc[VALUE]), strict=True))
                if all(test.passes(tuple(map(at.__getitem__, test.cells))) for test in due[turn]):
                    target = arc[TARGET], tuple(at[cell] for cell in held)
                    rows.append((source, reached.setdefault(target, len(reached)), arc[VALUE], 0))
        if len(reached) > _MAX_NODES:
            return None
        levels.append(np.array(rows))
        nodes = reached
    return _without_dead_ends(levels)


def _without_dead_ends(levels: list[Ints]) -> Diagram:
    diagram = []
    alive = np.zeros(1, dtype=np.int64)
    for arcs in reversed(levels):
        arcs = arcs[np.isin(arcs[:, TARGET], alive)]
        arcs[:, TARGET] = np.searchsorted(alive, arcs[:, TARGET])
        allowances = np.zeros(len(alive), dtype=np.int64)
        alive, starts, arcs[:, SOURCE] = np.unique(
            arcs[:, SOURCE], return_index=True, return_inverse=True
        )
        diagram.append(Level(np.append(starts, len(arcs)), arcs, allowances))
    return diagram[::-1]
