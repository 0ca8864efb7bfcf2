"""How far the layers above a diagram's may stray from their lattice.

Deep inside a good board the 3s form stripes and nothing is wasted. Assuming that makes the solver
ten times quicker, so a search begins in a narrow scope and widens it step by step.
"""

from typing import NamedTuple

import numpy as np

from symfold.boards.find.beam.course import Bools, Course, stripe_lines
from symfold.boards.model.patterns import cosets
from symfold.boards.model.shape import Shape

ANY = 1000  # as a number of rings or a depth: no limit
RIM = 6  # the top layers may waste only the edges that are less deep than this
FIRST_CORNER = 3
_MAX_SLACK = 6
_COSET = {3: 3, 4: 2}  # by value: it lies on this coset and its negative, if the 2s are on 1 and -1


class Freedom(NamedTuple):
    """An edge's depth is the sum of its cells' rings."""

    threes: int  # rings in which a 3 may stand anywhere
    depth: int  # layer 3 may waste the edges that are less deep than this
    seam: bool  # and those of the middle stripe, where one penalty can save several at the border
    fours: int = ANY  # rings in which a 4 may stand anywhere

    def contains(self, other: "Freedom") -> bool:
        return all(ours >= theirs for ours, theirs in zip(self, other, strict=True))

    def allows(self, course: Course, value: int) -> Bools:
        """By turn: whether the cell may hold a 3, or a 4."""
        assert course.lattice
        coset = cosets(course.shape, course.lattice.offset)
        is_on_own_coset = (coset == _COSET[value]) | (coset == 7 - _COSET[value])
        is_free = course.shape.rings <= (self.threes if value == 3 else self.fours)
        allowed: Bools = (is_free | is_on_own_coset)[course.cells] & course.options[:, value - 1]
        return allowed

    def may_waste(self, shape: Shape) -> Bools:
        """By edge."""
        allowed: Bools = shape.rings[shape.edges].sum(axis=1) < self.depth
        if self.seam:
            allowed |= abs(stripe_lines(shape)[shape.edges].sum(axis=1)) < 7
        return allowed


NARROW = Freedom(threes=10, depth=RIM, seam=False)
_FREEDOMS = (
    NARROW,
    Freedom(threes=14, depth=22, seam=False),
    Freedom(threes=ANY, depth=RIM, seam=True),
    Freedom(threes=ANY, depth=ANY, seam=True),
)


class Scope(NamedTuple):
    slack: int  # each arc of the two layers' diagram lies on a path that is so near the best
    freedom: Freedom

    @property
    def corner(self) -> int:
        """Within this many steps of a corner, the 1s and 2s may stand anywhere."""
        return FIRST_CORNER + (self.slack > 1)

    def contains(self, other: "Scope") -> bool:
        return self.slack >= other.slack and self.freedom.contains(other.freedom)


def scopes_of(shape: Shape) -> list[Scope]:
    """Each comes after all that it contains.

    Confining the 4s saves time only if most of the shape lies inside their free rings.
    """
    rings = int(np.max(shape.rings))
    narrowest = [NARROW._replace(fours=NARROW.threes)] if rings > 4 * NARROW.threes else []
    freedoms = [*narrowest, *_FREEDOMS]
    if rings <= NARROW.threes:  # the others would hardly differ from it
        freedoms = freedoms[-1:]
    return [Scope(slack, freedom) for slack in range(1, _MAX_SLACK + 1) for freedom in freedoms]
