"""A decision diagram whose paths are boards, or their first layers."""

from typing import NamedTuple

import numpy as np

from symfold.boards.diagrams.rows import COST, SOURCE, TARGET, VALUE
from symfold.boards.find.beam.course import Bools, Course
from symfold.boards.model.lattice import Ints


class Diagram(NamedTuple):
    """Its nodes are numbered level by level. The value 0 is any above the layers so far."""

    arcs: Ints  # rows (source, target, value, cost), by source
    turns: Ints  # by arc: its level
    to_go: Ints  # by node: the least cost from there to the end

    @property
    def cost(self) -> int:
        return int(self.to_go[0])

    @property
    def excess(self) -> Ints:
        """By arc: what it costs beyond the best from its source. A path pays `cost` plus these."""
        arcs = self.arcs
        excess: Ints = arcs[:, COST] + self.to_go[arcs[:, TARGET]] - self.to_go[arcs[:, SOURCE]]
        return excess

    @property
    def is_whole(self) -> bool:
        """Whether every cell has its value on every path."""
        return bool(self.arcs[:, VALUE].all())

    def best_path(self) -> Ints:
        return self.path(self.excess == 0)

    def path(self, usable: Bools) -> Ints:
        """The values along a path of usable arcs. Each must lead to a node that has another."""
        arcs = self.arcs[usable]
        onward = np.zeros(len(self.to_go), dtype=np.int64)
        onward[arcs[:, SOURCE]] = np.arange(len(arcs))
        targets = arcs[:, TARGET]
        taken = [onward[0]]
        for _ in range(self.turns[-1]):
            taken.append(onward[targets[taken[-1]]])
        return arcs[taken, VALUE]


def blank(course: Course) -> Diagram:
    """The diagram of no layers: one path, on which every cell is open."""
    turns = np.arange(len(course.cells))
    arcs = np.zeros((len(turns), 4), dtype=np.int32)
    arcs[:, SOURCE] = turns
    arcs[:, TARGET] = turns + 1
    return Diagram(arcs, turns, np.zeros(len(turns) + 1, dtype=np.int32))
