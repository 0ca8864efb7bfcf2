"""What a worker does with a lattice: measure its first two layers, and build boards in a scope."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from symfold.boards.find.beam.course import Bools, course_along
from symfold.boards.find.beam.diagram import blank
from symfold.boards.find.beam.tasks import ARCS_PER_SECOND, EXACT_WIDTH
from symfold.boards.find.lattice.descent import Descent
from symfold.boards.find.lattice.encoding import LatticeEncoding, TwoLayers
from symfold.boards.find.lattice.scope import NARROW, OPENING, Scope, stripe_order
from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.sat.rows import truth
from symfold.boards.search.protocol import Findings

_MAX_ARCS_PER_CELL = 200  # a larger diagram is too slow as clauses
_CONFLICTS_PER_PATIENCE = 750  # for each core; a dearer one is left to the descent
_EFFORT_PER_CELL = 1e-5  # to lay out a course and to read a board


@contextmanager
def _no_collection() -> Iterator[None]:
    """Clauses are many small lists with no cycles, which the collector would scan in vain."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Measured(NamedTuple):
    two_layers: TwoLayers | None  # None if no diagram holds them
    effort: float


@dataclass(frozen=True)
class Measure:
    """Find the least penalty of a lattice's first two layers, which is nine tenths of the whole."""

    shape: Shape
    offset: int
    effort: float

    @_no_collection()
    def __call__(self) -> Measured:
        return _measured(self.shape, self.offset, NARROW, len(self.shape.edges))


class Built(NamedTuple):
    board: Board | None  # the best that was met, which may miss the target
    least: int  # no board of the scope has a lower penalty
    exact: bool  # whether the cores reached the least penalty of three layers
    core_effort: float  # the effort before the fourth layer
    effort: float


def findings_of(built: Built | None) -> Findings:
    """Its least penalty is no finding, since it holds only in its scope."""
    if built is None:
        return Findings()
    return Findings([built.board] if built.board else [], effort=built.effort)


@dataclass(frozen=True)
class Build:
    """Hunt the best board in a scope, if it is within the target.

    Cores go as far as they come cheaply, a layer at a time, which often rules the scope out. The
    solver is then asked for a board near their bound, and for better ones while those keep coming.
    It returns None if the scope's diagram is too large.
    """

    shape: Shape
    offset: int
    scope: Scope
    measured: TwoLayers | None  # those of the least slack; None if the scope has no diagram
    least: int  # what earlier builds have shown
    target: int
    patience: float  # for the first board, as a multiple of the effort before the fourth layer
    seed: int
    effort: float

    @_no_collection()
    def __call__(self) -> Built | None:
        shape = self.shape
        scope = self.scope
        two_layers = self.measured
        effort = 0.0
        if two_layers and scope.slack > NARROW.slack:
            ceiling = min(self.target, two_layers.diagram.cost + scope.slack)
            two_layers, effort = _measured(shape, self.offset, scope, ceiling)
        most = _MAX_ARCS_PER_CELL * shape.size
        if scope.has_diagram and not (two_layers and len(two_layers.diagram.arcs) <= most):
            return None
        rng = np.random.default_rng(self.seed)
        encoding = LatticeEncoding(shape, self.offset, *self.allowed(), rng, two_layers)
        return self._descended(encoding, effort)

    def allowed(self) -> tuple[Bools, dict[int, Bools]]:
        """The options by cell and value, and the edges that each layer of clauses may waste."""
        layers = range(3 if self.scope.has_diagram else 1, 5)
        may_waste = {value: self.scope.may_waste(self.shape, value) for value in layers}
        return self.scope.options(self.shape, self.offset), may_waste

    def _descended(self, encoding: LatticeEncoding, effort: float) -> Built:
        descent = Descent(encoding)
        finder = descent.finder
        objective = encoding.objective
        conflicts = round(_CONFLICTS_PER_PATIENCE * self.patience)
        model = None
        for value in range(min(encoding.wasted), 4):
            encoding.add_layer(value)
            if value > 1:
                model = finder.raise_bound(self.target, conflicts)
        core_effort = effort + finder.effort
        if model and self.scope == OPENING and encoding.stripes.size:  # the 4s are then quick
            stripes = encoding.stripes
            objective.formula.add_rows(np.where(truth(stripes, model), stripes, -stripes)[:, None])
        allowed = self.patience * core_effort
        if not objective.exceeds(self.target):
            encoding.add_layer(4)
        if model:
            finder.raise_bound(self.target, conflicts, finder.effort + allowed)
        least = max(objective.bound, self.target + 1)
        if not objective.exceeds(self.target):
            near = max(objective.bound, self.least) + 2
            least = descent.descend(min(self.target, near), allowed)
        return Built(descent.board, least, bool(model), core_effort, effort + descent.effort)


def _measured(shape: Shape, offset: int, scope: Scope, ceiling: int) -> Measured:
    """The scope's paths within the ceiling."""
    from symfold.boards.find.beam.refining import refined

    effort = _EFFORT_PER_CELL * shape.size
    options = scope.options(shape, offset)
    course = course_along(shape, stripe_order(shape, offset), options, confined_layers=2)
    if course is None:
        return Measured(None, effort)
    diagram = blank(course)
    width = EXACT_WIDTH * 3 ** (scope.corner - NARROW.corner)
    slacks = {1: 2 * scope.slack, 2: scope.slack}  # layer 2 may win back some of what layer 1 loses
    for layer, slack in slacks.items():
        finer, arcs = refined(
            diagram, course, layer, width=width, budget=ceiling, slack=slack, seed=0
        )
        effort += arcs / ARCS_PER_SECOND
        if finer is None:
            return Measured(None, effort)
        diagram = finer
    return Measured(TwoLayers(course.cells, diagram), effort)
