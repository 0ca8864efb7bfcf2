"""Families of hexagons whose 1s, 2s and 3s follow a lattice away from the border.

Every record board lies in such a family, but that is an observation: a family's bound says nothing
about the boards outside it.
"""

import operator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from symfold.boards.model import lattice
from symfold.boards.model.lattice import Ints
from symfold.boards.model.patterns import cosets
from symfold.boards.model.shape import Shape

# (offset, c): the 1s fill coset 0, the 2s lie on cosets c and -c, and the 3s on 3c and -3c.
# Up to symmetry there are no more.
LATTICES = ((0, 1), (1, 1), (1, 2), (1, 3))
# By c. Along a stripe in this direction the 2s keep to one of their two cosets.
_STRIPE = {1: (1, 3), 2: (3, 2), 3: (-2, 1)}
_FACTOR = {2: 1, 3: 3, 4: 2}  # by value: its cosets are plus and minus this times c
_MARGIN = 2  # rings between the last free one and the first whose stripes are surely unbroken
ANY = 1000  # as a width: no limit


class Width(NamedTuple):
    """How far a family's boards may stray from their lattice.

    An edge's depth is the sum of its cells' rings. The seam is the middle stripes: a penalty there
    can save several at the border.
    """

    twos: int  # rings in which a 2 may stand anywhere
    threes: int  # the same for a 3
    corner: int  # cells within this many steps of a corner count as ring 1, where all is free
    depth: int  # off the seam, only edges less deep than this may be penalties
    seam: int  # in stripes
    fours: int = ANY  # rings in which a 4 may stand anywhere

    def contains(self, other: "Width") -> bool:
        return all(map(operator.ge, self, other))


OPENING = Width(twos=1, threes=2, corner=0, depth=4, seam=0, fours=2)  # a fair board at once
_BETWEEN = (
    Width(twos=2, threes=4, corner=0, depth=6, seam=0, fours=6),
    Width(twos=2, threes=8, corner=0, depth=6, seam=0, fours=10),
)
NARROW = Width(twos=2, threes=10, corner=0, depth=6, seam=0)
_DEEP_BORDER = Width(twos=4, threes=10, corner=2, depth=10, seam=0)


def widths_of(order: int) -> list[Width]:
    """The same widening at every order. The last width assumes nothing.

    One that confines the 4s saves time only if most of the hexagon lies inside its free rings.
    """
    between = [width for width in _BETWEEN if 4 * width.fours <= order]
    widths = [OPENING, *between, NARROW, _DEEP_BORDER]
    for more in range(max(1, order - 4)):
        widths.append(Width(6 + 3 * more, ANY, 2, 14 + 6 * more, 4 + 2 * more))
        widths.append(Width(4 + 2 * more, ANY, 3, ANY, ANY))
        widths.append(Width(3 + more, ANY, 5 + more, 7 + 2 * more, 2))
    return widths


class Family(NamedTuple):
    offset: int
    coset: int
    width: Width

    def contains(self, other: "Family") -> bool:
        is_same_lattice = self.offset == other.offset and self.coset == other.coset
        return is_same_lattice and self.width.contains(other.width)

    def options(self, shape: Shape) -> NDArray[np.bool_]:
        """By cell and value, from the value 1: whether the family allows it there."""
        rings = self._rings(shape)
        coset = cosets(shape, self.offset)
        options = np.arange(7) <= shape.degrees[:, None]
        options[:, 0] = (rings == 1) | (coset == 0)
        options[(rings > 1) & (coset == 0), 1:] = False
        for value, free_rings in self._free_rings().items():
            own = _FACTOR[value] * self.coset % 7
            options[:, value - 1] &= (rings <= free_rings) | (coset == own) | (coset == 7 - own)
        return options

    def depths(self, shape: Shape) -> Ints:
        """Each edge's depth."""
        depths: Ints = self._rings(shape)[shape.edges].sum(axis=1)
        return depths

    def may_cost(self, shape: Shape) -> NDArray[np.bool_]:
        """By edge: whether it may be a penalty."""
        places = self.stripe_places(shape)[shape.edges].mean(axis=1).round(6)
        is_on_seam = 2 * abs(places) < self.width.seam
        allowed: NDArray[np.bool_] = (self.depths(shape) < self.width.depth) | is_on_seam
        return allowed

    def stripe_places(self, shape: Shape) -> NDArray[np.float64]:
        """Each cell's distance from the centre across the stripes of 2s, in stripes."""
        places: NDArray[np.float64] = _lines(shape, self.coset) / 7
        return places

    def stripes(self, shape: Shape, value: int) -> tuple[Ints, Ints]:
        """For the cells on a value's cosets: the stripe's number, and 1 or -1 for the coset.

        The numbers lie between 0 and twice the order.
        """
        own = _FACTOR[value] * self.coset % 7
        own = min(own, 7 - own)
        is_first = cosets(shape, self.offset) == own
        to_first = next(s for s in lattice.HEX_STEPS if (s[0] + 2 * s[1]) % 7 == 2 * own)
        down, right = _STRIPE[own]
        lines = _lines(shape, own)
        across = to_first[0] * right - to_first[1] * down
        numbers = np.where(is_first, lines, lines + across) // 7 + shape.height
        return numbers, np.where(is_first, 1, -1)

    def is_striped(self, shape: Shape, value: int) -> NDArray[np.bool_]:
        """The cells that lie so far inside that the values up to this one form unbroken stripes."""
        width = self.width
        if value > max(_FACTOR) or (value > 2 and width.seam):
            return np.zeros(shape.size, dtype=bool)
        free = [rings for k, rings in self._free_rings().items() if k <= value]
        is_inside = shape.rings > max([width.depth // 2, *free]) + _MARGIN
        is_inside &= _steps_to_corner(shape) > width.corner + width.depth
        if width.seam:
            is_inside &= 2 * abs(self.stripe_places(shape)) > width.seam + _MARGIN
        return is_inside

    def _free_rings(self) -> dict[int, int]:
        return {2: self.width.twos, 3: self.width.threes, 4: self.width.fours}

    def _rings(self, shape: Shape) -> Ints:
        return np.where(_steps_to_corner(shape) <= self.width.corner, 1, shape.rings)


def _lines(shape: Shape, coset: int) -> Ints:
    """Each cell's lattice line, among those along the stripes of this coset."""
    down, right = _STRIPE[coset]
    lines: Ints = (shape.places - (shape.height - 1)) @ (right, -down)
    return lines


@lru_cache(maxsize=32)
def _steps_to_corner(shape: Shape) -> Ints:
    radius = shape.height - 1
    corners = radius + radius * np.array(lattice.HEX_STEPS)
    steps: Ints = lattice.hex_distance(shape.places[:, None] - corners).min(axis=1)
    return steps
