"""A board: a shape with a value in every cell. It need not be valid; `check` tells."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from symfold.boards.model import lattice
from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import MAX_CELLS_READ, Shape
from symfold.drawing.painters import painter
from symfold.text.errors import InputError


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
        if given.dtype.kind not in "iu" or given.min() < 1 or given.max() > MAX_CELLS_READ:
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
