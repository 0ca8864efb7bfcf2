"""A graph's automorphisms.

NetworkX lists them with VF2++, which serves while they are few. Beyond that it takes the BLISS of
Tommi Junttila and Petteri Kaski, in igraph. That is an extra, since its licence is the GPL.

Twins are nodes with the same neighbours, leaving aside each other. Any permutation of twins is an
automorphism, and that is what makes the group of a star or a complete graph huge. So they see
each set of twins as one node, and the rest of the group maps such sets onto each other in order.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import cached_property
from importlib.util import find_spec
from itertools import islice, pairwise
from math import factorial, prod
from typing import Any

import numpy as np

from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError

MAX_LISTED = 5_000  # members of a group
_MAX_ENTRIES = 2_000_000  # those times the cells
_MAX_NODES_FOR_NETWORKX = 1_000
_MIXING_PRIME = 1_000_003


class NeedsIgraphError(InputError):
    def __init__(self, *_: object) -> None:
        cause = "this graph's symmetries are too many or too large to list without igraph"
        super().__init__(f"{cause}; install it with: pip install 'symfold[graphs]'")


class Automorphisms:
    """Those of a graph that keep each node's colour."""

    def __init__(self, shape: Shape, colours: Sequence[int]) -> None:
        self._size = shape.size
        self.twins = _twins(shape, colours)
        self._cells = np.concatenate(self.twins)
        self._set_of = np.empty(shape.size, dtype=np.int64)
        self._set_of[self._cells] = np.repeat(range(len(self.twins)), list(map(len, self.twins)))
        ends = np.unique(np.sort(self._set_of[shape.edges], axis=1), axis=0).tolist()
        self._edges = [(first, second) for first, second in ends if first != second]
        cliques = {first for first, second in ends if first == second}
        self._colours = _ranks(
            [(colours[cells[0]], len(cells), n in cliques) for n, cells in enumerate(self.twins)]
        )

    @cached_property
    def listed(self) -> Ints | None:
        """Those that keep twins in their order, the identity first; None if they are too many."""
        sets = range(len(self.twins))
        looks = refined(np.array(self._edges, int).reshape(-1, 2), np.array(self._colours))
        if len(np.unique(looks)) == len(sets):
            return np.arange(self._size)[None]
        if has_igraph():
            return generated(self.generators, self._size)
        if len(sets) > _MAX_NODES_FOR_NETWORKX:
            return None
        import networkx

        graph = networkx.Graph()
        graph.add_nodes_from((n, {"look": (self._colours[n], int(looks[n]))}) for n in sets)
        graph.add_edges_from(self._edges)
        most = _most_listed(self._size)
        maps = list(islice(networkx.vf2pp_all_isomorphisms(graph, graph, "look"), most + 1))
        if len(maps) > most:
            return None
        return np.unique([self._on_cells(list(each), list(each.values())) for each in maps], axis=0)

    @cached_property
    def generators(self) -> list[Ints]:
        """With the swaps of twins, these generate the group. They keep twins in their order."""
        if not has_igraph() and self.listed is not None:
            return list(self.listed[1:])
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

        It is the least, if the group is listed. Otherwise, the canonical labelling under the values
        turns all the images into one and the same graph. The labellings of that graph and of ours,
        without the values, then map the one onto the other.
        """
        values = self.sorted_twins(values)
        if self.listed is not None:
            return least_row(values[self.listed])
        labelled = _labelled(self._graph, self._coloured_by(values))
        colours = [self._colours[number] for number in labelled.vs["set"]]
        return values[self._on_cells(self._labelling, _labelled(labelled, colours).vs["set"])]

    def image_count(self, values: Ints) -> int:
        """The number of different images of the values."""
        values = self.sorted_twins(values)
        repeats = Counter(zip(self._set_of.tolist(), values.tolist(), strict=True)).values()
        of_twins = prod(factorial(len(cells)) for cells in self.twins)
        of_twins //= prod(map(factorial, repeats))
        if self.listed is not None:
            return of_twins * len(np.unique(values[self.listed], axis=0))
        count = self._graph.count_automorphisms
        return of_twins * int(count(color=self._colours) // count(color=self._coloured_by(values)))

    @cached_property
    def _graph(self) -> Any:
        if not has_igraph():
            raise NeedsIgraphError
        import igraph

        sets = list(range(len(self.twins)))
        return igraph.Graph(len(sets), self._edges, vertex_attrs={"set": sets})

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


def has_igraph() -> bool:
    return find_spec("igraph") is not None


def refined(edges: Ints, colours: Ints) -> Ints:
    """For each node, a hash of the colours around it. No automorphism changes it."""
    first, second = edges.T
    looks = colours.astype(np.int64)
    kinds = 0
    while kinds < (kinds := len(np.unique(looks))):
        mixed = (looks * looks + looks + 1) % _MIXING_PRIME
        around = np.bincount(first, mixed[second], len(looks))
        around += np.bincount(second, mixed[first], len(looks))
        looks = (31 * looks + around.astype(np.int64)) % _MIXING_PRIME
    return looks


def generated(generators: Sequence[Ints], size: int) -> Ints | None:
    """All the products of some permutations, the identity first; or None if they are too many."""
    most = _most_listed(size)
    members = [np.arange(size)]
    seen = {members[0].tobytes()}
    for member in members:  # the list grows as it is read
        for generator in generators:
            product = member[generator]
            if (key := product.tobytes()) not in seen:
                seen.add(key)
                members.append(product)
        if len(members) > most:
            return None
    return np.array(members)


def least_row(rows: Ints) -> Ints:
    least: Ints = min(rows.astype(">u4"), key=np.ndarray.tobytes)  # bytes sort as numbers do
    return least


def _most_listed(size: int) -> int:
    return min(MAX_LISTED, _MAX_ENTRIES // size)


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
