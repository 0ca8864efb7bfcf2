"""Families of hexagons whose 1s, 2s and 3s follow a lattice away from the border.

Every record board lies in such a family, but that is an observation: a family's bound says nothing
about the boards outside it.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from symfold.boards.model import lattice
from symfold.boards.model.patterns import cosets
from symfold.boards.model.shape import Shape
from symfold.boards.sat.cores import Objective
from symfold.boards.sat.encoding import Encoding
from symfold.boards.sat.formula import Counter

# (offset, c): the 1s fill coset 0, the 2s lie on cosets c and -c, and the 3s on 3c and -3c.
# Up to symmetry there are no more.
LATTICES = ((0, 1), (1, 1), (1, 2), (1, 3))
# By c. Along a stripe in this direction the 2s keep to one of their two cosets.
_STRIPE = {1: (1, 3), 2: (3, 2), 3: (-2, 1)}
_RIM = 5  # each edge less deep than this is a term of its own
_BLOCK = 4  # the others share a term per block with this side: thousands of terms are too slow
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

    def contains(self, other: "Width") -> bool:
        return all(ours >= theirs for ours, theirs in zip(self, other, strict=True))


_FIRST_WIDTHS = (
    Width(twos=2, threes=10, corner=0, depth=6, seam=0),
    Width(twos=2, threes=ANY, corner=2, depth=ANY, seam=ANY),
    Width(twos=2, threes=ANY, corner=0, depth=5, seam=1),
    Width(twos=4, threes=10, corner=2, depth=10, seam=0),
    Width(twos=2, threes=10, corner=4, depth=7, seam=0),
)
# A large board needs a quicker start, and a step between ten rings of free 3s and all of them.
_LARGE_ORDER = 30
_WHEN_LARGE = (
    Width(twos=2, threes=4, corner=0, depth=6, seam=0),
    Width(twos=2, threes=16, corner=0, depth=5, seam=0),
)


def first_widths(order: int) -> tuple[Width, ...]:
    """The widths that usually hold the best board, the narrowest first."""
    return (*_WHEN_LARGE, *_FIRST_WIDTHS) if order >= _LARGE_ORDER else _FIRST_WIDTHS


def later_widths(order: int) -> Iterator[Width]:
    """The same widening at every order. The last width assumes nothing."""
    for more in range(max(1, order - 4)):
        yield Width(6 + 3 * more, ANY, 2, 14 + 6 * more, 4 + 2 * more)
        yield Width(4 + 2 * more, ANY, 3, ANY, ANY)
        yield Width(3 + more, ANY, 5 + more, 7 + 2 * more, 2)


class Family(NamedTuple):
    offset: int
    coset: int
    width: Width

    def rules(self, shape: Shape, layers: int, order: list[int] | None = None) -> Encoding:
        """The first layers of the boards on this lattice, with penalties allowed anywhere."""
        rings = self._rings(shape).tolist()
        allowed = list(map(self._allowed, rings, cosets(shape, self.offset).tolist()))
        return Encoding(shape, layers=layers, allowed=allowed, ruled=order, rings=rings)

    def encode(
        self, shape: Shape, layers: int, rng: np.random.Generator | None = None
    ) -> tuple[Encoding, Objective]:
        """The family's first layers. The terms are the same for any layers and any shuffle.

        Variables and terms run stripe by stripe, so what a solver learns concerns few stripes.
        """
        down, right = _STRIPE[self.coset]
        stripes = (shape.places - (shape.height - 1)) @ (right, -down) / 7
        order = None
        if rng is not None:
            order = np.argsort(stripes * rng.choice((-3, 3)) + rng.random(shape.size)).tolist()
        encoding = self.rules(shape, layers, order)

        depths = self._rings(shape)[shape.edges].sum(axis=1)
        places = stripes[shape.edges].mean(axis=1).round(6)
        may_cost = (depths < self.width.depth) | (2 * abs(places) < self.width.seam)
        blocks = (shape.places[shape.edges[:, 0]] // _BLOCK) @ (shape.size, 1)
        groups = np.where(depths < _RIM, -1 - np.arange(len(depths)), blocks)
        terms: dict[int, tuple[float, list[int]]] = {}
        deepest_first = np.argsort(-depths, kind="stable")
        columns = (c[deepest_first].tolist() for c in (shape.edges, may_cost, groups, places))
        for (a, b), is_allowed, group, place in zip(*columns, strict=True):
            penalty = encoding.penalties.get((a, b))
            if is_allowed:
                terms.setdefault(group, (place, []))[1].extend([penalty] if penalty else [])
            elif penalty:
                encoding.formula.add(-penalty)
        objective = Objective(encoding.formula)
        for place, literals in terms.values():
            objective.charge(Counter(encoding.formula, literals), place=place)
        return encoding, objective

    def _rings(self, shape: Shape) -> lattice.Ints:
        radius = shape.height - 1
        corners = radius + radius * np.array(lattice.HEX_STEPS)
        to_corner = lattice.hex_distance(shape.places[:, None] - corners).min(axis=1)
        return np.where(to_corner <= self.width.corner, 1, shape.rings)

    def _allowed(self, ring: int, coset: int) -> Collection[int] | None:
        if ring == 1:
            return None
        if coset == 0:
            return (1,)
        values = [4, 5, 6, 7]
        for value, rings, factor in ((2, self.width.twos, 1), (3, self.width.threes, 3)):
            if ring <= rings or factor * self.coset % 7 in (coset, 7 - coset):
                values.append(value)
        return values
