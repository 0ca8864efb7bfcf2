"""A grid folded onto itself: the cells that must hold the same value become one node of a graph.

Folding can make a cell its own neighbour, or another's twice over. Neither brings a new value, so
such edges are dropped, and the valid boards of the graph are just the valid boards that repeat.
"""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints
from symfold.boards.model.marks import Marks
from symfold.boards.model.shape import Shape, graph
from symfold.boards.model.symmetry import symmetries


def folded_graph(
    size: int, edges: Ints, max_value: int | None, weights: tuple[int, ...] | None
) -> Shape:
    """The graph of `size` nodes. The edges may have loops and repeats."""
    return replace(graph(edges.tolist(), range(size)), max_value=max_value, weights=weights)


@dataclass(frozen=True)
class Fold:
    """The boards of `whole` that some of its symmetries leave as they are.

    `orbits` has the node that each cell folds to.
    """

    whole: Shape
    orbits: tuple[int, ...]

    @classmethod
    def by(cls, whole: Shape, *maps: Ints) -> "Fold":
        """The fold in which each cell is one with the cell that each of the maps gives for it."""
        least = np.arange(whole.size)
        while True:
            lower = least.copy()
            for image in maps:
                np.minimum.at(lower, image, least)
                lower = np.minimum(lower, lower[image])
            if np.array_equal(lower, least):
                return _shared(whole, _numbered(whole, np.unique(least, return_inverse=True)[1]))
            least = lower[lower]

    def __reduce__(self) -> tuple[Any, ...]:
        return _shared, (self.whole, self.orbits)

    @cached_property
    def shape(self) -> Shape:
        """The folded shape."""
        whole = self.whole
        edges = self.node_of[whole.edges]
        return folded_graph(len(self.copies), edges, whole.max_value, whole.weights)

    @cached_property
    def node_of(self) -> Ints:
        return np.array(self.orbits)

    @cached_property
    def copies(self) -> Ints:
        """The number of cells in each node. A centre or a mirror's axis has fewer than the rest."""
        return np.bincount(self.node_of)

    @cached_property
    def first_cells(self) -> Ints:
        """The first cell of each node."""
        return np.unique(self.node_of, return_index=True)[1]

    @property
    def leaders(self) -> Ints:
        """For each cell, the first cell that is one with it."""
        return self.first_cells[self.node_of]

    @cached_property
    def symmetries(self) -> Ints:
        """What the symmetries of the whole shape that keep the fold do to the folded shape."""
        images = self.node_of[symmetries(self.whole)]
        keeps_fold = (images == images[:, self.leaders]).all(axis=1)
        return np.unique(images[keeps_fold][:, self.first_cells], axis=0)

    def unfolded(self, board: Board) -> Board:
        return Board(self.whole, board.values[self.node_of])

    def folded(self, board: Board) -> Board:
        """The board of the first cells. It need not be valid, unless `board` has the symmetry."""
        return Board(self.shape, board.values[self.first_cells])

    def folded_marks(self, marks: Marks) -> Marks:
        """A node may hold what all of its cells may."""
        allowed: list[frozenset[int] | None] = [None] * len(self.copies)
        for node, values in zip(self.orbits, marks.allowed, strict=True):
            if values is not None:
                earlier = allowed[node]
                allowed[node] = values if earlier is None else values & earlier
        return Marks(self.shape, tuple(allowed))


def _numbered(whole: Shape, orbits: Ints) -> tuple[int, ...]:
    """Number the nodes as the narrowest of some sweeps of a grid meets them.

    The folded shape is a graph, so only its numbering can tell a diagram of the geometry.
    """
    if whole.kind == "graph":
        return tuple(orbits.tolist())
    row, column = whole.places.T
    lines = [row, column, row - column, row + column, 2 * column - row, 2 * row - column]
    sweeps = [np.lexsort((row, column, line)) for line in lines]
    sweeps.append(np.lexsort((column, row, whole.rings)))
    numberings = []
    for cells in sweeps:
        first_turns = np.unique(orbits[cells], return_index=True)[1]
        numberings.append(np.argsort(np.argsort(first_turns))[orbits])

    def strain(nodes: Ints) -> float:
        ends = np.sort(nodes[whole.edges], axis=1)
        last = np.arange(nodes.max() + 1)
        np.maximum.at(last, ends[:, 0], ends[:, 1])
        return float(np.sum(np.cumsum(1 - np.bincount(last)) ** 6.0))

    return tuple(min(numberings, key=strain).tolist())


@lru_cache(maxsize=64)
def _shared(whole: Shape, orbits: tuple[int, ...]) -> Fold:
    """Equal folds are one object, so a worker derives the folded shape once for all its tasks."""
    return Fold(whole, orbits)
