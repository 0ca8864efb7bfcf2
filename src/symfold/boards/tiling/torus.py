"""One period of an infinite grid, as a graph whose valid boards are the grid's valid patterns."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from symfold.boards.model import lattice
from symfold.boards.model.board import Board
from symfold.boards.model.fold import folded_graph
from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape


@dataclass(frozen=True)
class Torus:
    grid: str
    height: int
    width: int
    max_value: int | None = None
    weights: tuple[int, ...] | None = None

    @cached_property
    def places(self) -> Ints:
        return lattice.places("square", self.height, self.width)

    @cached_property
    def shape(self) -> Shape:
        beside = self.cells_at(self.places[:, None] + np.array(lattice.STEPS[self.grid]))
        cells = np.indices(beside.shape)[0]
        edges = np.column_stack([cells.ravel(), beside.ravel()])
        return folded_graph(len(self.places), edges, self.max_value, self.weights)

    def cells_at(self, points: Ints) -> Ints:
        cells: Ints = points[..., 0] % self.height * self.width + points[..., 1] % self.width
        return cells

    def canonical(self, board: Board) -> Board:
        """The least of the pattern's images under the grid's symmetries that has this period."""
        values = board.values.astype(np.int8)
        shifted = (image[self._shifts] for image in self._turned(values))
        least = min(min(map(np.ndarray.tobytes, images)) for images in shifted)
        return Board(self.shape, list(least))

    @cached_property
    def _shifts(self) -> Ints:
        return self.cells_at(self.places[:, None] + self.places)

    def _turned(self, values: Ints) -> Iterator[Ints]:
        """A turn that does not fit the period may still fit a pattern with a shorter one."""
        for matrix in lattice.point_group(self.grid):
            periods = np.diag([self.height, self.width]) @ matrix
            if (values[self.cells_at(self.places + periods[:, None])] == values).all():
                yield values[self.cells_at(self.places @ matrix)]
