"""A graph's automorphisms.

NetworkX finds them with VF2++, which serves while they are few. Beyond that it takes the BLISS of
Tommi Junttila and Petteri Kaski, in igraph. That is an extra, since its licence is the GPL.

Twins are nodes with the same neighbours, leaving aside each other. Any permutation of twins is an
automorphism, and that is what makes the group of a star or a complete graph huge. So they see
each set of twins as one node, and the rest of the group maps such sets onto each other in order.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import cached_property
from importlib.util import find_spec
from itertools import pairwise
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
        sizes = np.array([len(cells) for cells in self.twins])
        self._set_of[self._cells] = np.repeat(range(len(sizes)), sizes)
        self._starts = np.cumsum(sizes) - sizes  # of the sets, in `_cells`
        ends = np.unique(np.sort(self._set_of[shape.edges], axis=1), axis=0).tolist()
        self._edges = [(first, second) for first, second in ends if first != second]
        cliques = {first for first, second in ends if first == second}
        self._colours = _ranks(
            [(colours[cells[0]], len(cells), n in cliques) for n, cells in enumerate(self.twins)]
        )

    @cached_property
    def listed(self) -> Ints | None:
        """Those that keep twins in their order, the identity first; None if they are too many."""
        edges = np.array(self._edges, int).reshape(-1, 2)
        colours = np.array(self._colours)
        most = _most_listed(self._size)
        if len(np.unique(refined(edges, colours))) == len(self.twins):
            return np.arange(self._size)[None]
        if has_igraph():
            return generated(self.generators, self._size) if self._order <= most else None
        if len(self.twins) > _MAX_NODES_FOR_NETWORKX:
            return None
        found = _few_generators(edges, colours, most)
        if found is None:
            return None
        return generated([self._on_cells(image) for image in found], self._size)

    @cached_property
    def generators(self) -> list[Ints]:
        """With the swaps of twins, these generate the group. They keep twins in their order."""
        if not has_igraph() and self.listed is not None:
            return list(self.listed[1:])
        found = self._graph.automorphism_group(color=self._colours)
        return [self._on_cells(image) for image in found]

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
        images = np.empty(len(self.twins), dtype=np.int64)
        images[self._labelling] = _labelled(labelled, colours).vs["set"]
        return values[self._on_cells(images)]

    def image_count(self, values: Ints) -> int:
        """The number of different images of the values."""
        values = self.sorted_twins(values)
        repeats = Counter(zip(self._set_of.tolist(), values.tolist(), strict=True)).values()
        of_twins = prod(factorial(len(cells)) for cells in self.twins)
        of_twins //= prod(map(factorial, repeats))
        if self.listed is not None:
            return of_twins * len(np.unique(values[self.listed], axis=0))
        keeping = self._graph.count_automorphisms(color=self._coloured_by(values))
        return of_twins * (self._order // int(keeping))

    @cached_property
    def _order(self) -> int:
        """The number of those that keep twins in their order."""
        return int(self._graph.count_automorphisms(color=self._colours))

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

    def _on_cells(self, images: Sequence[int] | Ints) -> Ints:
        """The map of cells that takes each set of twins to its image."""
        sets = self._set_of[self._cells]
        shifts = self._starts[np.asarray(images)] - self._starts
        cells = np.empty(self._size, dtype=np.int64)
        cells[self._cells] = self._cells[np.arange(self._size) + shifts[sets]]
        return cells


def has_igraph() -> bool:
    return find_spec("igraph") is not None


def refined(edges: Ints, colours: Ints, most_steps: int | None = None) -> Ints:
    """For each node, a hash of the colours within so many steps. No automorphism changes it."""
    first, second = edges.T
    looks = colours.astype(np.int64)
    kinds = 0
    for _ in range(most_steps or len(looks)):
        if kinds >= (kinds := len(np.unique(looks))):
            break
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


def _few_generators(edges: Ints, colours: Ints, most: int) -> list[Ints] | None:
    """Generators of the group, or None once it is seen to have more than `most` members.

    Nodes are pinned in turn, until no two look alike. The automorphisms that keep the earlier pins
    are generated by those that keep the next too, with one for each place that the next can go.
    Their number is that of the former times that of the places.
    """
    pins = []
    while alike := _look_alikes(refined(edges, colours)):
        pins.append((colours, alike))
        colours = _pinned(colours, alike[0])
    generators: list[Ints] = []
    order = 1
    for colours, (pin, *others) in reversed(pins):
        places = {pin}
        for other in others:
            if other in places:
                continue
            image = _isomorphism(edges, _pinned(colours, pin), _pinned(colours, other))
            if image is not None:
                generators.append(image)
                places = _orbit(pin, generators)
            if order * len(places) > most:
                return None
        order *= len(places)
    return generators


def _look_alikes(looks: Ints) -> list[int]:
    """One of the smallest sets of two or more nodes with the same look. Empty if there is none."""
    kinds, counts = np.unique(looks, return_counts=True)
    if counts.max() == 1:
        return []
    rarest = kinds[counts > 1][counts[counts > 1].argmin()]
    return list(np.flatnonzero(looks == rarest).tolist())


def _pinned(colours: Ints, node: int) -> Ints:
    """The colours, with a new one for the node."""
    pinned = colours.copy()
    pinned[node] = colours.max() + 1
    return pinned


def _orbit(node: int, generators: Sequence[Ints]) -> set[int]:
    orbit = {node}
    fresh = {node}
    while fresh:
        fresh = {int(image[each]) for image in generators for each in fresh} - orbit
        orbit |= fresh
    return orbit


def _isomorphism(edges: Ints, colours: Ints, other_colours: Ints) -> Ints | None:
    """An automorphism of the bare graph that takes the one colouring to the other."""
    looks = refined(edges, colours)
    other_looks = refined(edges, other_colours)
    if not np.array_equal(np.sort(looks), np.sort(other_looks)):
        return None
    if alike := _look_alikes(looks):  # VF2++ is slow among those, so first guess where one goes
        guess = int(np.argmax(other_looks == looks[alike[0]]))
        image = _isomorphism(edges, _pinned(colours, alike[0]), _pinned(other_colours, guess))
        if image is not None:
            return image
    import networkx

    graphs = []
    for labels in (np.c_[colours, looks], np.c_[other_colours, other_looks]):
        graph = networkx.Graph()
        graph.add_nodes_from((n, {"label": tuple(row)}) for n, row in enumerate(labels.tolist()))
        graph.add_edges_from(edges.tolist())
        graphs.append(graph)
    found = networkx.vf2pp_isomorphism(*graphs, node_label="label")
    return np.array([found[node] for node in range(len(colours))]) if found else None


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
