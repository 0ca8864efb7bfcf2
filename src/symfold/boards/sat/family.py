"""Families of hexagons whose 1s and 2s follow a lattice away from the border.

Every record board lies in such a family, but that is an observation: a family's bound says nothing
about the boards outside it.
"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from symfold.boards import lattice
from symfold.boards.patterns import bearings, cosets
from symfold.boards.sat.cores import Objective
from symfold.boards.sat.encoding import Encoding
from symfold.boards.sat.formula import Counter
from symfold.boards.shape import Shape

# (offset, c): the 1s fill coset 0, the 2s lie on cosets c and -c. Up to symmetry there are no more.
LATTICES = ((0, 1), (1, 1), (1, 2), (1, 3))
_SHALLOW = 9  # inner edges less deep than this are counted together, apart from the deep ones


class Width(NamedTuple):
    """How far a family's boards may stray from their lattice."""

    inner: int  # penalties off the rim
    twos: int  # rings in which a 2 may stand anywhere
    corner: int  # cells within this many steps of a corner count as ring 1, where all is free
    rim: int  # an edge is on the rim if its two rings add up to less than this


_FIRST_WIDTHS = (Width(2, 2, 0, 5), Width(5, 2, 2, 5), Width(5, 4, 0, 4), Width(2, 2, 4, 5))


def width_at(step: int) -> Width:
    """The same endless widening at every order. In the end it assumes nothing."""
    if step < len(_FIRST_WIDTHS):
        return _FIRST_WIDTHS[step]
    more, kind = divmod(step - len(_FIRST_WIDTHS), 3)
    return (
        Width(8 + 3 * more, 3 + more, 2, 5 + more),
        Width(5 + 2 * more, 6 + 4 * more, 1, 5),
        Width(5 + more, 3 + more, 4 + more, 5),
    )[kind]


class Family(NamedTuple):
    offset: int
    coset: int
    width: Width

    def encode(
        self, shape: Shape, layers: int, rng: np.random.Generator | None = None
    ) -> tuple[Encoding, Objective]:
        """The family's first layers. The terms are the same for any layers and any shuffle."""
        rings = self._rings(shape)
        allowed = [
            self._allowed(ring, coset)
            for ring, coset in zip(rings.tolist(), cosets(shape, self.offset).tolist(), strict=True)
        ]
        order = (
            None if rng is None else np.roll(range(shape.size), rng.integers(shape.size)).tolist()
        )
        encoding = Encoding(
            shape, layers=layers, allowed=allowed, ruled=order, rings=rings.tolist()
        )
        objective = Objective(encoding.formula)

        depths = rings[shape.edges].sum(axis=1)
        on_rim = depths < self.width.rim
        # One term counts all inner penalties: thousands of assumptions are many times slower.
        # Sorting by sector makes each node of its counter stand for a region.
        by_sector = np.lexsort((bearings(shape)[shape.edges[:, 0]], depths >= _SHALLOW))
        edges = map(tuple, shape.edges[by_sector[~on_rim[by_sector]]].tolist())
        inner = Counter(encoding.formula, [v for e in edges if (v := encoding.penalties.get(e))])
        encoding.formula.add(-inner.exceeds(self.width.inner))
        objective.charge(inner)
        for a, b in shape.edges[on_rim][np.argsort(-depths[on_rim], kind="stable")].tolist():
            objective.charge(Counter(encoding.formula, [encoding.penalty(a, b)]))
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
        may_be_two = ring <= self.width.twos or coset in (self.coset, 7 - self.coset)
        return range(2 if may_be_two else 3, 8)
