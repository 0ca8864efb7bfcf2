"""The lattices that good boards follow away from their border, and walks that keep to them.

Number the seven cosets from that of the 1s. On the best boards known, the 2s then lie on two
cosets c and -c, the 3s mostly on 3c and -3c, and the 4s mostly on 2c and -2c. Each value runs in
stripes, and any stripe can take either of its two cosets with no penalty inside the board.

A walk that may not leave those cosets can run hot enough to rearrange the stripes without melting
the board. This only narrows the hunt for good boards: nothing is proved with it.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from symfold.boards.drag.layout import CHAIN, MAX_ORDER
from symfold.boards.model import patterns
from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape
from symfold.boards.model.symmetry import symmetries

_PERIOD = 7
_FACTORS = {1: 0, 2: 1, 3: 3, 4: 2}  # by value: its cosets are plus and minus this times c
_MAX_ASTRAY = 0.25  # a value follows the lattice if at most this share of its cells is off it


class Lattice(NamedTuple):
    """The coset of the 1s, and the step c from there to a coset of the 2s."""

    ones: int
    step: int

    def coset(self, value: int, sign: int) -> int:
        return (self.ones + sign * _FACTORS[value] * self.step) % _PERIOD

    def random_pattern(self, rng: np.random.Generator) -> Ints:
        """A value for each coset, with 5 for 5, 6 and 7. The stripes of a value are all alike."""
        pattern = np.full(_PERIOD, CHAIN)
        for value in _FACTORS:
            pattern[self.coset(value, int(rng.choice([1, -1])))] = value
        return pattern


# Any other is an image of one of these, since a rotation multiplies the cosets modulo 7.
LATTICES = (Lattice(0, 1), Lattice(1, 1), Lattice(1, 2), Lattice(1, 3))


class Widths(NamedTuple):
    """For each value, the rings from the border in which it may stand anywhere."""

    ones: int
    twos: int
    threes: int
    fours: int


NARROW = Widths(1, 2, 3, 3)
_MIDDLE = Widths(1, 2, 4, 6)
WIDE = Widths(2, 4, 5, 6)
WIDTHS = (NARROW, _MIDDLE, WIDE, Widths(2, 4, 10, MAX_ORDER))


def banned_like(board: Board, widths: Widths) -> Ints:
    """For each cell, a bit for each value that would stray there from the board's own lattice.

    A value that does not follow that lattice, as on a board from elsewhere, is left free.
    """
    rings = board.shape.rings
    values = np.minimum(board.values, CHAIN).astype(np.int8)
    candidates = _off_lattice(board.shape)
    is_astray = candidates >> values & 1
    weights = (rings > 1) * (
        CHAIN - values.astype(int)
    ) ** 3  # the low values say most about the lattice
    nearest = (is_astray @ weights).argmin()
    confined = np.zeros(board.shape.size, dtype=np.int8)
    for value, width in zip(_FACTORS, widths, strict=True):
        is_inner = rings > width
        strays = is_astray[nearest, is_inner & (values == value)]
        if strays.sum() <= _MAX_ASTRAY * len(strays):
            confined[is_inner] |= 1 << value
    banned: Ints = candidates[nearest] & confined
    return banned


@lru_cache(maxsize=32)
def _off_lattice(shape: Shape) -> Ints:
    """A row for each image of each lattice. Bit v of a cell is set if it is no place for v."""
    cosets = patterns.cosets(shape)
    rows = []
    for lattice in LATTICES:
        bits = np.zeros(shape.size, dtype=np.int8)
        for value in _FACTORS:
            places = [lattice.coset(value, 1), lattice.coset(value, -1)]
            bits[~np.isin(cosets, places)] |= 1 << value
        rows.append(bits[symmetries(shape)])
    return np.concatenate(rows)
