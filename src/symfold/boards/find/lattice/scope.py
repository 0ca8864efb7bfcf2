"""What a board may be assumed to look like, and how that is widened step by step.

The cells of the six-neighbour grid fall into seven cosets, each of which gives every other cell one
neighbour. Away from the border, every record board has its 1s on coset 0 and its 2s on cosets 1 and
-1, once it is turned the right way. Most 3s are on 3 and -3, and most 4s on 2 and -2. Each of these
values runs in parallel stripes, and a stripe may take either of its two cosets at no cost inside
the board. That is an observation: what holds in a scope says nothing of the boards outside it.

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
COSET = {2: 1, 3: 3, 4: 2}  # by value: it lies on this coset and on its negative
_RIM = 6  # a depth: good boards waste few edges further in, and none in layer 4
_MAX_SLACK = 6


class Scope(NamedTuple):
    """How far a board may stray from its lattice. A higher field always allows more."""

    slack: int  # each arc of the two layers' diagram is on a path so near the best; ANY: no diagram
    corner: int  # cells within this many steps of a corner count as ring 1, where all is free
    twos: int  # rings in which a 2 may stand anywhere
    threes: int  # the same for a 3
    strays: int  # of those, the rings in which it may take the 2s' cosets: that slows the solver
    fours: int  # rings in which a 4 may stand anywhere
    depth: int  # the layers that no diagram gives may waste the edges that are less deep than this
    seam: bool  # and those of the middle stripe, where one penalty can save several at the border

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
        for value, free_rings in ((2, self.twos), (3, self.threes), (4, self.fours)):
            options[:, value - 1] &= (rings <= free_rings) | is_home(coset, value)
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


OPENING = Scope(ANY, corner=0, twos=1, threes=2, strays=2, fours=2, depth=4, seam=False)
NARROW = Scope(1, corner=3, twos=2, threes=10, strays=10, fours=ANY, depth=_RIM, seam=False)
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
    if rings > 4 * NARROW.threes:  # confining the 4s pays only if it confines most of them
        tight.insert(0, NARROW._replace(fours=NARROW.threes))
    slacks = range(2, _MAX_SLACK + 1)
    slack = [scope._replace(slack=slack, corner=4) for slack in slacks for scope in tight]
    rings_freed = range(3, max(shape.height, shape.width, 3) + 1, 2)
    loose = [FREE._replace(slack=ANY, corner=free + 2, twos=free) for free in rings_freed]
    return [*tight, *slack, *loose]


def is_home(coset: Ints, value: int) -> Bools:
    """Whether each of these cosets is one of the value's two."""
    is_either: Bools = (coset == COSET[value]) | (coset == 7 - COSET[value])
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
    return np.lexsort((line, 5 * column - row, band))
