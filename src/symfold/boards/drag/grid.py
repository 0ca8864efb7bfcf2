"""A board loaded for the kernels."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from symfold.boards.drag import kernels
from symfold.boards.drag.chains import with_chain_values
from symfold.boards.drag.layout import CHAIN, GRID, NEAR, PRIME, slots, spiral
from symfold.boards.drag.techniques import PLAIN, Technique
from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape
from symfold.boards.model.symmetry import symmetries

_SETTINGS = ("highest_root", "near_penalty", "sole", "shuffles", "scatter", "patience")


class Walk(NamedTuple):
    """The best that a walk met."""

    values: Ints
    score: int
    cycles: int


class Grid:
    """A valid board that changes in place. Cells are numbered as in `Board`."""

    def __init__(self, board: Board, technique: Technique = PLAIN, seed: int = 0) -> None:
        self.shape, self.technique = board.shape, technique
        self._spiral = spiral(self.shape)
        self._slots = slots(self.shape)
        self.record = g = np.zeros(1, GRID).view(np.recarray)[0]
        g.cells = self.shape.size
        g.random = (seed * 2654435761 + 12345) % (PRIME - 1) + 1
        g.spiral[: g.cells] = self._slots[self._spiral]
        g.rank[self._slots[self._spiral]] = np.arange(g.cells)
        for name in _SETTINGS:
            g[name] = getattr(technique, name)
        self.load(board.values, with_chain_values(self.shape, board.values).raw)

    def load(self, values: Ints, score: int) -> None:
        g = self.record
        kernels.finish(g, True, 0)
        g.value[self._slots] = np.minimum(values, CHAIN)
        g.seen[self._slots] = (1 << 4 * g.value[self._slots[:, None] + NEAR[:6]]).sum(axis=1)
        g.score = score

    @property
    def score(self) -> int:
        return int(self.record["score"])

    @property
    def work(self) -> int:
        """The cells examined so far."""
        return int(self.record["work"])

    @property
    def values(self) -> Ints:
        """The values, with 5 for every cell of a chain."""
        values: Ints = self.record["value"][self._slots]
        return values

    @property
    def has_changed(self) -> bool:
        """Whether the board differs from the one last loaded, as far as a hash can tell."""
        return bool(self.record["digest"])

    @property
    def board(self) -> Board:
        return with_chain_values(self.shape, self.values)

    def reduce(self, root: int) -> None:
        kernels.reduce(self.record, int(self._slots[root]))

    def drag(self, direction: int) -> None:
        """One pass over the whole board, with no random choice."""
        self.record["awake"][self._slots] = 3
        self.record["stirred"][: self.shape.size] = 1
        self.record["scatter"] = False
        kernels.drag(self.record, direction)
        self.record["scatter"] = self.technique.scatter

    def cycle(self, root: int, direction: int) -> None:
        kernels.cycle(self.record, self._slots[root], direction)

    def undo(self, score: int) -> None:
        """Go back to the board last loaded, which had this score."""
        kernels.finish(self.record, False, score)

    def walk(self, area: Ints, work: int, hot: float, cold: float) -> Walk:
        """Chain cycles rooted in the area, while the heat falls evenly from `hot` to `cold`."""
        score, cycles = kernels.walk(self.record, self._slots[area], work, float(hot), float(cold))
        values = np.empty(self.shape.size, dtype=np.int32)
        values[self._spiral] = self.record["best"][: self.shape.size]
        return Walk(values, int(score), cycles)

    def roots(self) -> Ints:
        """The cells from which the technique reduces, along the spiral."""
        technique, g = self.technique, self.record
        chosen = self.values <= technique.highest_root
        if technique.depth is not None:
            chosen &= self.shape.rings <= technique.depth
        if technique.near_penalty:
            near = np.zeros(len(g["value"]), dtype=bool)
            near[self._slots[self.wasteful(), None] + [0, *NEAR]] = True
            chosen &= near[self._slots]
        return self._spiral[chosen[self._spiral]]

    def wasteful(self) -> Ints:
        """The cells that see a lower value twice, or their own outside a chain."""
        values, lower = self.values[:, None], np.arange(1, CHAIN)
        counts = self.record["seen"][self._slots, None] >> 4 * lower & 7
        return np.flatnonzero(((counts > (lower < values)) & (lower <= values)).any(axis=1))


def least_image(shape: Shape, values: Ints) -> bytes:
    """Of the 12 images of these values, read along the spiral, the lexicographically least."""
    return min(map(bytes, values.astype(np.uint8)[_spiral_images(shape)]))


def from_spiral(shape: Shape, image: bytes) -> Ints:
    values = np.empty(shape.size, dtype=np.int32)
    values[spiral(shape)] = np.frombuffer(image, dtype=np.uint8)
    return values


@lru_cache(maxsize=32)
def _spiral_images(shape: Shape) -> Ints:
    return np.ascontiguousarray(symmetries(shape)[:, spiral(shape)])
