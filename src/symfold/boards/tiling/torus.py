"""One period of an infinite grid, as a graph whose valid boards are the grid's valid patterns.

A short period makes a cell its own neighbour, or another's twice over. Neither brings a new value,
so dropping such edges changes no board's validity or score.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from symfold.boards.model import lattice
from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape, graph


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
        beside = (self.cells_at(self.places + step).tolist() for step in lattice.STEPS[self.grid])
        edges = [edge for others in beside for edge in enumerate(others)]
        plain = graph(edges, range(len(self.places)))
        return replace(plain, max_value=self.max_value, weights=self.weights)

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
