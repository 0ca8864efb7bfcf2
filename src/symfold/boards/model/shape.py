"""A shape: the graph that is filled, with the cap and the weights of its values.

Cells are numbered from 0: in reading order on a grid, in the order of `nodes` on a graph.
"""

import sys
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

import numpy as np

from symfold.boards.model import lattice
from symfold.boards.model.lattice import Ints
from symfold.text.errors import InputError
from symfold.text.escape import quoted

MAX_CELLS_READ = 250_000
MAX_WEIGHT = 10**9


@dataclass(frozen=True, repr=False)
class Shape:
    """The graph that is filled, with the cap and the weights of its values.

    Build one with `hexagon`, `square`, `king`, `triangle`, `graph` or `parse_shape`. Cells are
    numbered from 0: in reading order on a grid, and in the order of `nodes` on a graph.
    """

    kind: str
    height: int = 0  # the order of a hexagon or triangle
    width: int = 0
    wrap: bool = False
    blocked: frozenset[int] = frozenset()  # numbers of cells of the whole grid
    nodes: tuple[str, ...] = ()
    links: tuple[tuple[int, int], ...] = ()
    max_value: int | None = None
    weights: tuple[int, ...] | None = None  # of the values 1, 2, ...; no value goes beyond them
    # A graph's nodes as the caller gave them. They are neither stored nor sent to a worker.
    objects: tuple[Hashable, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        if self.kind != "graph" and min(self.height, self.width) < 1:
            raise InputError(f"{self.name}: a size must be 1 or more")
        if self.size > MAX_CELLS_READ:
            raise InputError(
                f"{self.name} has {self.size:,} cells; the limit is {MAX_CELLS_READ:,}"
            )
        if self.size < 1 and self.kind != "graph":
            raise InputError("the shape has no cells")
        if self.wrap and self.kind in ("triangle", "graph"):
            raise InputError(f"a {self.kind} cannot wrap around")
        if self.max_value is not None and self.max_value < 1:
            raise InputError(f"the highest value must be 1 or more, not {self.max_value}")
        if self.weights is not None and not self.weights:
            raise InputError("the weights must cover at least the value 1")
        if any(abs(weight) > MAX_WEIGHT for weight in self.weights or ()):
            raise InputError(f"a weight is past the limit of {MAX_WEIGHT:,}")

    def __repr__(self) -> str:
        return f"<Shape {self.title}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the definition alone. A worker derives the rest once for all its tasks."""
        if self.kind == "graph":  # as bytes, a dense graph's links are copied and not walked
            links = self._link_ends.tobytes()
            return _shared_graph, (self.nodes, links, self.max_value, self.weights)
        return _shared, tuple(getattr(self, part.name) for part in fields(self))

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Kept, since shapes are the keys of caches, and a graph may have many links."""
        rules = (self.wrap, self.blocked, self.max_value, self.weights)
        return hash((self.name, rules, self._link_ends.tobytes()))

    @cached_property
    def _link_ends(self) -> np.ndarray[Any, np.dtype[np.int32]]:
        return np.fromiter(chain.from_iterable(self.links), "<i4", 2 * len(self.links))

    def with_rules(
        self,
        *,
        wrap: bool = False,
        max_value: int | None = None,
        weights: Iterable[int] | None = None,
    ) -> "Shape":
        """This shape with more rules.

        Args:
            wrap: Join opposite sides of the grid.
            max_value: The highest value allowed.
            weights: What the values 1, 2, ... are worth. No higher value is allowed.

        Raises:
            InputError: The shape cannot wrap, or the cap or the weights allow no value.
        """
        return replace(
            self,
            wrap=wrap or self.wrap,
            max_value=self.max_value if max_value is None else max_value,
            weights=self.weights if weights is None else tuple(weights),
        )

    @property
    def name(self) -> str:
        """`hex:12`, `square:3`, `square:5x6`, or `graph:N` for a graph of N nodes."""
        if self.kind == "graph":
            return f"graph:{len(self.nodes)}"
        if self.width == self.height:
            return f"{self.kind}:{self.height}"
        return f"{self.kind}:{self.height}x{self.width}"

    @property
    def title(self) -> str:
        """The name, with all that sets the shape apart from the plain one of that name."""
        extras = []
        if self.blocked:
            extras.append(f"{len(self.blocked)} blocked")
        if self.wrap:
            extras.append("wrapped")
        if self.max_value:
            extras.append(f"max value {self.max_value}")
        if self.weights:
            extras.append("weights " + " ".join(map(str, self.weights)))
        return f"{self.name} ({', '.join(extras)})" if extras else self.name

    @property
    def size(self) -> int:
        """The number of cells."""
        if self.kind == "graph":
            return len(self.nodes)
        return lattice.place_count(self.kind, self.height, self.width) - len(self.blocked)

    @property
    def labels(self) -> Sequence[Hashable]:
        """What each cell is known by: on a graph its node, as it was given, and else its number."""
        return self.objects or self.nodes or range(self.size)

    @property
    def is_plain_hexagon(self) -> bool:
        """Whether this is the contest's kind of board, whatever its order."""
        changed = self.wrap or self.blocked or self.weights or (self.max_value or 7) < 7
        return self.kind == "hex" and not changed

    @cached_property
    def places(self) -> Ints:
        """Each cell's (row, column); see `lattice`. A graph has none."""
        if self.kind == "graph":
            raise InputError("a graph has no rows or columns")
        whole = lattice.places(self.kind, self.height, self.width)
        return np.delete(whole, sorted(self.blocked), axis=0)

    def cells_at(self, points: Ints) -> Ints:
        """The cell at each (row, column), or -1 where there is none."""
        if self.wrap:
            points = lattice.wrapped(self.kind, self.height, self.width, points)
        inside = ((points >= 0) & (points < self._cell_grid.shape)).all(axis=-1)
        safe = np.where(np.expand_dims(inside, -1), points, 0)
        return np.where(inside, self._cell_grid[safe[..., 0], safe[..., 1]], -1)

    @cached_property
    def _cell_grid(self) -> Ints:
        grid = np.full(self.places.max(axis=0) + 1, -1)
        grid[self.places[:, 0], self.places[:, 1]] = np.arange(self.size)
        return grid

    @cached_property
    def edges(self) -> Ints:
        """Each edge once, as a row (lower cell, higher cell), sorted. Loops do not count."""
        if self.kind == "graph":
            first, second = self._link_ends.astype(np.int64).reshape(-1, 2).T
        else:
            steps = lattice.STEPS[self.kind]
            ahead = [self.cells_at(self.places + step) for step in steps[: len(steps) // 2]]
            first = np.tile(np.arange(self.size), len(ahead))
            second = np.concatenate(ahead)
        low = np.minimum(first, second)
        high = np.maximum(first, second)
        keys = np.sort((low * self.size + high)[(low >= 0) & (low != high)])
        return np.column_stack(np.divmod(keys[np.diff(keys, prepend=-1) > 0], self.size))

    @cached_property
    def degrees(self) -> Ints:
        return np.bincount(self.edges.ravel(), minlength=self.size)

    @cached_property
    def adjacency(self) -> tuple[Ints, Ints]:
        """(starts, cells): the neighbours of cell c are `cells[starts[c] : starts[c + 1]]`."""
        arcs = np.concatenate([self.edges[:, ::-1], self.edges])
        starts = np.concatenate([[0], np.cumsum(self.degrees)])
        return starts, arcs[np.argsort(arcs[:, 0], kind="stable"), 1]

    @cached_property
    def neighbours(self) -> tuple[tuple[int, ...], ...]:
        """Each cell's neighbours, in ascending order."""
        starts = self.adjacency[0].tolist()
        numbers = np.arange(self.size).astype(object)  # one int for each cell, shared by all
        cells = numbers[self.adjacency[1]].tolist()
        return tuple(tuple(cells[starts[c] : starts[c + 1]]) for c in range(self.size))

    @cached_property
    def rings(self) -> Ints:
        """Each cell's ring: 1 on the border, and one more for each step inwards.

        A shape with no border, such as a graph or a wrapped grid, is all ring 1.
        """
        full = len(lattice.STEPS.get(self.kind, ()))
        rings = np.zeros(self.size, dtype=np.int64)
        starts, cells = self.adjacency
        front = np.flatnonzero(self.degrees < full)
        ring = 1
        while front.size:
            rings[front] = ring
            slots = starts[front, None] + np.arange(full)
            reached = cells[slots[slots < starts[front + 1, None]]]
            front = np.unique(reached[rings[reached] == 0])
            ring = ring + 1
        return np.maximum(rings, 1)

    @cached_property
    def top_value(self) -> int:
        """No cell can hold more than this."""
        limits = (int(self.degrees.max(initial=0)) + 1, self.max_value, len(self.weights or ()))
        return min(limit for limit in limits if limit)

    @cached_property
    def ceiling(self) -> int:
        """A bound on `Board.score` that needs no search."""
        if self.weights is None:
            return len(self.edges)
        best_up_to = np.maximum.accumulate(self.weights[: self.top_value])
        return int(best_up_to[np.minimum(self.degrees, self.top_value - 1)].sum())


@lru_cache(maxsize=128)
def _shared(*definition: Any) -> Shape:
    return Shape(*definition)


@lru_cache(maxsize=8)
def _shared_graph(
    nodes: tuple[str, ...], link_ends: bytes, max_value: int | None, weights: tuple[int, ...] | None
) -> Shape:
    ends = np.frombuffer(link_ends, "<i4").tolist()
    links = tuple(zip(ends[::2], ends[1::2], strict=True))
    return Shape("graph", nodes=nodes, links=links, max_value=max_value, weights=weights)


def hexagon(order: int) -> Shape:
    """A hexagon with `order` cells along each side.

    Raises:
        InputError: The order is below 1, or gives more than 250,000 cells.
    """
    return Shape("hex", order, order)


def triangle(order: int) -> Shape:
    """A triangle of six-neighbour cells with `order` rows, apex first.

    Raises:
        InputError: The order is below 1, or gives more than 250,000 cells.
    """
    return Shape("triangle", order, order)


def square(rows: int, columns: int | None = None) -> Shape:
    """A rectangle of cells with four neighbours. It has `rows` rows, and by default as many
    `columns`.

    Raises:
        InputError: A side is below 1, or there are more than 250,000 cells.
    """
    return Shape("square", rows, rows if columns is None else columns)


def king(rows: int, columns: int | None = None) -> Shape:
    """A rectangle of cells with eight neighbours. It has `rows` rows, and by default as many
    `columns`.

    Raises:
        InputError: A side is below 1, or there are more than 250,000 cells.
    """
    return Shape("king", rows, rows if columns is None else columns)


def graph(edges: Iterable[Sequence[object]], nodes: Iterable[object] = ()) -> Shape:
    """Any graph. Loops and repeated edges are dropped.

    Args:
        edges: A NetworkX graph, or pairs of nodes. What follows the two nodes of an edge, such
            as a weight, is ignored, and so is its direction.
        nodes: Adds isolated nodes, and sets the order of the cells.

    Returns:
        The shape. Its `labels` are the nodes as they were given, and its `nodes` their names.

    Raises:
        InputError: An edge is not a pair, two nodes have the same name, or there are no nodes or
            more than 250,000.
    """
    if is_networkx(edges):
        network: Any = edges
        return graph(network.edges, chain(nodes, network.nodes))
    pairs = [_ends(edge) for edge in edges]
    numbers: dict[Hashable, int] = {}
    for node in chain(nodes, chain.from_iterable(pairs)):
        numbers.setdefault(node, len(numbers))
    if not numbers:
        raise InputError("the shape has no cells")
    names: dict[str, None] = {}
    for name in map(str, numbers):
        if name in names:
            raise InputError(f"two different nodes are both named {quoted(name)}")
        names[name] = None
    ends = ((numbers[a], numbers[b]) for a, b in pairs)
    links = {(min(a, b), max(a, b)) for a, b in ends if a != b}
    return Shape("graph", nodes=tuple(names), links=tuple(sorted(links)), objects=tuple(numbers))


def is_networkx(given: object) -> bool:
    """Whether it is a NetworkX graph. It cannot be unless NetworkX, a slow import, is loaded."""
    networkx = sys.modules.get("networkx")
    return networkx is not None and isinstance(given, networkx.Graph)


def _ends(edge: Sequence[object]) -> tuple[object, object]:
    try:
        first, second, *data = edge
        is_edge = not (data and isinstance(edge, str))
    except (TypeError, ValueError):
        is_edge = False
    if not is_edge:
        raise InputError(f"an edge is a pair of nodes, not {quoted(repr(edge))}")
    return first, second
