"""What a board may be assumed to look like, and how that is widened step by step.

The cells of the six-neighbour grid fall into seven cosets, each of which gives every other cell one
neighbour. Away from the border, every record board has its 1s on coset 0 and its 2s on cosets 1 and
-1, once it is turned the right way. Most 3s are on 3 and -3, and most 4s on 2 and -2. Each of these
values runs in parallel stripes, and a stripe may take either of its two cosets at no cost inside
the board. Beside the sides that the stripes of 3s nearly follow, the 3s and 4s do better if they
swap cosets. A wall along one of those stripes parts the two patterns, and costs nothing. These are
observations: what holds in a scope says nothing of the boards outside it.

A lattice is named by its offset, which says where coset 0 lies. Ring 1 is the outermost, and an
edge's depth is the sum of its cells' rings.
"""

import operator
from typing import NamedTuple

import numpy as np

from symfold.boards.find.beam.course import Bools, Lattice
from symfold.boards.model.lattice import Ints
from symfold.boards.model.patterns import cosets
from symfold.boards.model.shape import Shape

ANY = 1000  # as a field of a scope: no limit
_COSET = {2: 1, 3: 3, 4: 2}  # by value: between the walls it lies on this coset and its negative
LARGE = 30  # rings: from here on, the solver can settle only scopes that confine the 3s and 4s
_RIM = 6  # a depth: good boards waste few edges further in, and none in layer 4
_MAX_SLACK = 6


class Scope(NamedTuple):
    """How far a board may stray from its lattice. A higher field always allows more."""

    slack: int  # each arc of the two layers' diagram is on a path so near the best; ANY: no diagram
    corner: int  # cells within this many steps of a corner count as ring 1, where all is free
    twos: int  # rings in which a 2 may stand anywhere
    threes: int  # the same for a 3
    walls: int  # how far the walls may move, in tenths of the shape's height; 0: there are none
    strays: int  # of `threes`, the rings in which a 3 may take the 2s' cosets, which is slow
    fours: int  # rings in which a 4 may stand anywhere
    depth: int  # the layers that no diagram gives may waste the edges that are less deep than this
    seam: bool = False  # and those of the middle stripe, where one penalty can save several

    @property
    def has_diagram(self) -> bool:
        return self.slack < ANY

    def contains(self, other: "Scope") -> bool:
        return all(map(operator.ge, self, other))

    def options(self, shape: Shape, offset: int) -> Bools:
        """By cell and value, from the value 1: whether the cell may hold it."""
        lattice = Lattice(offset, self.corner)
        options = lattice.options(shape)
        rings = lattice.rings(shape)
        coset = cosets(shape, offset)
        is_usual, is_swapped = self._patterns(shape)
        options[:, 1] &= (rings <= self.twos) | is_home(coset, 2)
        for value, other, free_rings in ((3, 4, self.threes), (4, 3, self.fours)):
            is_at_home = is_usual & is_home(coset, value) | is_swapped & is_home(coset, other)
            options[:, value - 1] &= (rings <= free_rings) | is_at_home
        options[(rings > self.strays) & is_home(coset, 2), 2] = False
        return options

    def may_waste(self, shape: Shape, value: int) -> Bools:
        """By edge: whether this value's layer may waste it."""
        depths = shape.rings[shape.edges].sum(axis=1)
        allowed: Bools = depths < self.depth
        if self.seam:
            allowed |= abs(stripe_lines(shape)[shape.edges].sum(axis=1)) < 7
        if value > 3 and self.has_diagram:
            allowed &= depths < _RIM
        return allowed

    def _patterns(self, shape: Shape) -> tuple[Bools, Bools]:
        """The cells that may lie between the walls, and those that may lie beyond one."""
        if not self.walls:
            return np.ones(shape.size, dtype=bool), np.zeros(shape.size, dtype=bool)
        columns = shape.places[:, 1]
        lines = shape.places @ (1, 2)  # along the stripes of 3s
        first_wall = lines[columns == columns.min()].max()  # each starts at the end of its side
        second_wall = lines[columns == columns.max()].min()
        beyond = np.maximum(first_wall - lines, lines - second_wall)
        reach = self.walls * shape.height / 10
        return beyond <= reach / 2, beyond >= -reach


OPENING = Scope(ANY, corner=0, twos=1, threes=2, walls=0, strays=2, fours=2, depth=4)
NARROW = Scope(1, corner=3, twos=2, threes=10, walls=3, strays=10, fours=ANY, depth=_RIM)
CONFINED = NARROW._replace(threes=4, strays=4, fours=10)
DEEP_BORDER = NARROW._replace(threes=14, depth=22)
SEAM = NARROW._replace(threes=ANY, strays=ANY, seam=True)
FREE = SEAM._replace(depth=ANY)


def offsets_of(shape: Shape) -> range:
    """The lattices. A half turn takes each offset of a hexagon to its negative."""
    return range(4 if shape.is_plain_hexagon else 7)


def scopes_of(shape: Shape) -> list[Scope]:
    """The widening. Each scope comes after all that it contains, and the last assumes nothing."""
    rings = int(shape.rings.max())
    tight = [NARROW, DEEP_BORDER, SEAM, FREE]
    if rings <= NARROW.threes:  # the others would hardly differ from it
        tight = [FREE]
    if rings >= LARGE:
        deeper = CONFINED._replace(depth=12)
        wider = deeper._replace(threes=7, walls=6, strays=7, depth=16)
        tight = [CONFINED, deeper, wider, FREE._replace(walls=6)]
    slacks = range(2, _MAX_SLACK + 1)
    slack = [scope._replace(slack=slack, corner=4) for slack in slacks for scope in tight]
    rings_freed = range(3, max(shape.height, shape.width, 3) + 1, 2)
    loose = [FREE._replace(slack=ANY, corner=free + 2, twos=free) for free in rings_freed]
    return [*tight, *slack, *loose]


def is_home(coset: Ints, value: int) -> Bools:
    """Whether each of these cosets is one of the value's two."""
    is_either: Bools = (coset == _COSET[value]) | (coset == 7 - _COSET[value])
    return is_either


def stripe_lines(shape: Shape) -> Ints:
    """Each cell's lattice line along the stripes of 2s, counted from the centre. A stripe has 7."""
    lines: Ints = (shape.places - shape.places.max(axis=0) // 2) @ (3, -1)
    return lines


def stripe_order(shape: Shape, offset: int) -> Ints:
    """The cells, one stripe of 2s after another, each with the seven lattice lines round it.

    A stripe's choice of coset is then settled and paid for before the next one begins, so a
    diagram of two layers has a short frontier at any size.
    """
    row, column = shape.places.T
    line = stripe_lines(shape)
    band = (line - 3 * offset - 1) // 7  # it ends with a line of 1s
    return np.lexsort((line, row - 5 * column, band))
