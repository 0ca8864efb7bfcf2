"""The stages of a sweep, and which comes next.

A stage charges one layer along one walk. It builds a finer diagram inside the diagram so far, whose
costs to go prune it. Every board fits every stage, so the choice of stages decides only the work.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

_FIRST_LAYERS = 2  # the first alone prunes too little to be widened or closed
_NARROW_RINGS = 8  # where a higher layer begins, and by how many it is closed at a time
_SECOND_RINGS = 12
_INNERMOST_RINGS = 3  # they have so few cells that they come together
_START_GROWTH = 1.5  # of the first sector's nodes with each new ring, since its start is free
_BAND_LAYERS = 4  # on a band that cannot be the whole shape, the higher layers add nothing


@dataclass(frozen=True)
class Stage:
    """A layer, in so many outer rings, along the open or the closed walk."""

    layer: int
    rings: int
    is_closed: bool = False

    def __str__(self) -> str:
        return f"layer {self.layer} {'closed' if self.is_closed else 'open'} in {self.rings} rings"


@dataclass(frozen=True)
class Measured:
    """A stage that has ended, with its sizes. It keeps no arc if no board is within the budget."""

    stage: Stage
    made: int  # arcs, on the way out
    kept: int
    kept_at_start: int  # in the first sector


@dataclass(frozen=True)
class Planner:
    """Picks each stage from the sizes of those before it.

    The first two layers are widened together, so that the wide first layer is only ever built under
    the second layer's costs to go. Then they are closed. Each higher layer starts narrow too.
    """

    first_rings: int
    most_rings: int
    layers: int
    is_whole: bool  # whether `most_rings` are all the rings

    def __call__(self, done: Sequence[Measured]) -> Stage | None:
        layers = self.layers if self.is_whole else min(self.layers, _BAND_LAYERS)
        first_layers = range(1, min(layers, _FIRST_LAYERS) + 1)
        for layer in first_layers[1:]:
            if rings_of(done, layer) < rings_of(done, 1):
                return Stage(layer, rings_of(done, 1))
        if not done:
            return Stage(1, self._rounded(self.first_rings))
        if rings_of(done, 1) < self.most_rings:
            return Stage(1, self._wider(rings_of(done, 1), done[-1]))
        for layer in range(1, layers + 1):
            if rings_of(done, layer, is_closed=True) < self.most_rings:
                if layer in first_layers:
                    return Stage(layer, self.most_rings, is_closed=True)
                return self._of_higher_layer(layer, done)
        return None

    def _of_higher_layer(self, layer: int, done: Sequence[Measured]) -> Stage:
        """From layer 4 on the inside has a vast choice, so the border is closed before it."""
        rings = rings_of(done, layer)
        closed = rings_of(done, layer, is_closed=True)
        if not rings:
            return Stage(layer, self._rounded(_NARROW_RINGS))
        if layer >= 4 and not closed:
            return Stage(layer, rings, is_closed=True)
        if rings < min(_SECOND_RINGS, self.most_rings):
            return Stage(layer, self._rounded(_SECOND_RINGS))
        if rings < self.most_rings:
            return Stage(layer, self._wider(rings, done[-1]))
        wider = closed + _NARROW_RINGS if closed else rings
        return Stage(layer, self._rounded(wider), is_closed=True)

    def _wider(self, rings: int, last: Measured) -> int:
        """So many more that the first sector grows to about the size of the whole diagram."""
        more = math.log(last.kept / max(last.kept_at_start, 1), _START_GROWTH)
        return self._rounded(rings + max(int(more), _INNERMOST_RINGS))

    def _rounded(self, rings: int) -> int:
        return self.most_rings if rings >= self.most_rings - _INNERMOST_RINGS else rings


def rings_of(done: Sequence[Measured], layer: int, *, is_closed: bool = False) -> int:
    """The rings in which the layer has been decided, or else closed."""
    stages = (each.stage for each in done if each.stage.layer == layer)
    return max((stage.rings for stage in stages if stage.is_closed or not is_closed), default=0)


@dataclass(frozen=True)
class Position:
    """How far a stage is. Its arrays are on the shelf, and its indices count levels."""

    stage: Stage
    keeps_only_best: bool = False  # whether paths that cost more than the least are dropped
    restarts: tuple[int, ...] = (0,)
    end: int | None = None  # the levels from here on are finished; None on the way out
    made: int = 0
    kept: int = 0
    kept_at_start: int = 0
    least: int = 0  # the cost of the cheapest lap, once the way out has passed its end


@dataclass(frozen=True)
class Standing:
    """How far a refutation is."""

    budget: int
    done: tuple[Measured, ...] = ()
    position: Position | None = None
    least: int = 0  # no board costs less
    work: int = 0  # in moves, over all runs

    @property
    def is_refuted(self) -> bool:
        return self.least > self.budget
