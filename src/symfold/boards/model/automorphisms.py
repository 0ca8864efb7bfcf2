"""A graph's automorphisms, by the BLISS of Tommi Junttila and Petteri Kaski, in igraph.

Twins are nodes with the same neighbours, leaving aside each other. Any permutation of twins is an
automorphism, and that is what makes the group of a star or a complete graph huge. So BLISS sees
each set of twins as one node, and the rest of the group maps such sets onto each other in order.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import cached_property
from itertools import pairwise
from math import factorial, prod
from typing import Any

import numpy as np

from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape


class Automorphisms:
    """Those of a graph that keep each node's colour."""

    def __init__(self, shape: Shape, colours: Sequence[int]) -> None:
        import igraph  # it takes longer to load than most searches take to start

        self._size = shape.size
        self.twins = _twins(shape, colours)
        self._cells = np.concatenate(self.twins)
        self._set_of = np.empty(shape.size, dtype=np.int64)
        self._set_of[self._cells] = np.repeat(range(len(self.twins)), list(map(len, self.twins)))
        ends = np.unique(np.sort(self._set_of[shape.edges], axis=1), axis=0).tolist()
        edges = [(first, second) for first, second in ends if first != second]
        sets = list(range(len(self.twins)))
        self._graph = igraph.Graph(len(sets), edges, vertex_attrs={"set": sets})
        cliques = {first for first, second in ends if first == second}
        self._colours = _ranks(
            [(colours[cells[0]], len(cells), n in cliques) for n, cells in enumerate(self.twins)]
        )

    @cached_property
    def generators(self) -> list[Ints]:
        """With the swaps of twins, these generate the group. They keep twins in their order."""
        found = self._graph.automorphism_group(color=self._colours)
        return [self._on_cells(range(len(self.twins)), image) for image in found]

    @property
    def swaps(self) -> list[tuple[int, int]]:
        """Each twin with the next."""
        return [pair for cells in self.twins for pair in pairwise(cells)]

    def sorted_twins(self, values: Ints) -> Ints:
        """The image in which the values rise along each set of twins."""
        image = np.empty_like(values)
        image[self._cells] = values[np.lexsort((values, self._set_of))]
        return image

    def representative(self, values: Ints) -> Ints:
        """One image of the values, the same for all their images.

        The canonical labelling under the values turns all the images into one and the same graph.
        The labellings of that graph and of ours, without the values, then map one onto the other.
        """
        values = self.sorted_twins(values)
        labelled = _labelled(self._graph, self._coloured_by(values))
        colours = [self._colours[number] for number in labelled.vs["set"]]
        return values[self._on_cells(self._labelling, _labelled(labelled, colours).vs["set"])]

    def image_count(self, values: Ints) -> int:
        """The number of different images of the values."""
        values = self.sorted_twins(values)
        repeats = Counter(zip(self._set_of.tolist(), values.tolist(), strict=True)).values()
        keeping = int(self._graph.count_automorphisms(color=self._coloured_by(values)))
        return self._order // (keeping * prod(map(factorial, repeats)))

    @cached_property
    def _order(self) -> int:
        of_twins = prod(factorial(len(cells)) for cells in self.twins)
        return of_twins * int(self._graph.count_automorphisms(color=self._colours))

    @cached_property
    def _labelling(self) -> list[int]:
        return list(_labelled(self._graph, self._colours).vs["set"])

    def _coloured_by(self, values: Ints) -> list[int]:
        pairs = zip(self._colours, self.twins, strict=True)
        return _ranks([(colour, *values[cells].tolist()) for colour, cells in pairs])

    def _on_cells(self, sets: Sequence[int], images: Sequence[int]) -> Ints:
        """The map of cells that takes each of these sets of twins to its image."""
        cells = np.empty(self._size, dtype=np.int64)
        for number, image in zip(sets, images, strict=True):
            cells[self.twins[number]] = self.twins[image]
        return cells


def _twins(shape: Shape, colours: Sequence[int]) -> list[list[int]]:
    """All the cells, in sets. No cell has both a twin beside it and one that is not."""
    apart: dict[Hashable, list[int]] = {}
    for cell, others in enumerate(shape.neighbours):
        apart.setdefault((colours[cell], others), []).append(cell)
    beside: dict[Hashable, list[int]] = {}
    for cell, *its_twins in apart.values():
        if not its_twins:
            around = tuple(sorted((cell, *shape.neighbours[cell])))
            beside.setdefault((colours[cell], around), []).append(cell)
    return sorted([*beside.values(), *(cells for cells in apart.values() if len(cells) > 1)])


def _ranks(keys: Sequence[tuple[int, ...]]) -> list[int]:
    rank_of = {key: rank for rank, key in enumerate(sorted(set(keys)))}
    return [rank_of[key] for key in keys]


def _labelled(graph: Any, colours: list[int]) -> Any:
    """The graph with its vertices in canonical order."""
    return graph.permute_vertices(graph.canonical_permutation(color=colours))
