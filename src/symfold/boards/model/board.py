"""A board: a shape with a value in every cell. It need not be valid; `check` tells."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from symfold.boards.model import lattice
from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import MAX_CELLS_READ, Shape, is_networkx
from symfold.drawing.painters import painter
from symfold.text.errors import InputError
from symfold.text.escape import quoted


class Board:
    """A shape with a value in every cell. It is immutable, and need not be valid.

    Args:
        shape: The grid or graph.
        values: One number per cell: in reading order on a grid, in the order of `shape.nodes`
            on a graph.

    Raises:
        InputError: The number of values is wrong, or one is not a whole number from 1 up.
    """

    def __init__(self, shape: Shape, values: Sequence[int] | Ints) -> None:
        given = np.asarray(values)
        if given.shape != (shape.size,):
            raise InputError(f"{shape.name} takes a flat list of {shape.size} values")
        is_whole = given.dtype.kind in "iu"
        if given.size and not (is_whole and given.min() >= 1 and given.max() <= MAX_CELLS_READ):
            raise InputError(f"a cell's value must be a whole number from 1 to {MAX_CELLS_READ:,}")
        self.shape = shape
        self.values: Ints = given.astype(np.int32)
        self.values.flags.writeable = False

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Board)
            and self.shape == other.shape
            and np.array_equal(self.values, other.values)
        )

    def __hash__(self) -> int:
        return hash(self.values.tobytes())

    def __repr__(self) -> str:
        return f"<Board {self.shape.title} raw {self.raw}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Board, (self.shape, self.values)

    def _repr_svg_(self) -> str:
        """The picture that Jupyter shows."""
        return str(painter("boards").as_svg(self))

    @cached_property
    def sum(self) -> int:
        return int(self.values.sum())

    @property
    def raw(self) -> int:
        """The sum less the number of cells: on a valid board, the number of edges in use."""
        return self.sum - self.shape.size

    @property
    def penalty(self) -> int:
        return len(self.shape.edges) - self.raw

    @cached_property
    def score(self) -> int:
        """What searches maximise: the weighted sum if the shape has weights, else the raw score."""
        if self.shape.weights is None:
            return self.raw
        weights = np.array([*self.shape.weights, 0])  # a value past the cap is worth nothing
        return int(weights[np.minimum(self.values, len(weights)) - 1].sum())

    @property
    def by_node(self) -> dict[Hashable, int]:
        """The value of each node of a graph, or of each cell of a grid by its number."""
        return dict(zip(self.shape.labels, self.values.tolist(), strict=True))

    def annotate(self, network: Any, name: str = "value") -> None:
        """Write the values onto the nodes of a NetworkX graph.

        Args:
            network: The graph that the board was made for. Nodes are matched by their names, so
                the board may also come from a file or a store.
            name: The node attribute to set.

        Raises:
            InputError: The graph lacks one of the board's nodes. It is then left as it was.
        """
        if self.shape.kind != "graph" or not is_networkx(network):
            raise InputError("only a graph's board can be written, and only onto a NetworkX graph")
        by_name = {str(node): node for node in network}
        nodes = []
        for label, node_name in zip(self.shape.labels, self.shape.nodes, strict=True):
            if label not in network and node_name not in by_name:
                raise InputError(f"the graph has no node {quoted(node_name)}")
            nodes.append(label if label in network else by_name[node_name])
        for node, value in zip(nodes, self.values.tolist(), strict=True):
            network.nodes[node][name] = value

    @property
    def rows(self) -> list[list[int | None]]:
        """The values row by row from the top, None where a cell is blocked. Grids only."""
        shape = self.shape
        if shape.kind == "graph":
            raise InputError("a graph has no rows; its values follow `shape.nodes`")
        row_of = lattice.places(shape.kind, shape.height, shape.width)[:, 0].tolist()
        rows: list[list[int | None]] = [[] for _ in range(row_of[-1] + 1)]
        values = iter(self.values.tolist())
        for place, row in enumerate(row_of):
            rows[row].append(None if place in shape.blocked else next(values))
        return rows
