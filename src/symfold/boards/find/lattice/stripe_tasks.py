"""What a worker does with the first two layers of a lattice: measure them, and build on them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from symfold.boards.find.beam.course import Course, Lattice, course_of
from symfold.boards.find.beam.scope import FIRST_CORNER, Scope
from symfold.boards.find.beam.tasks import ARCS_PER_SECOND, EXACT_WIDTH, FIRST_LAYER_SLACK
from symfold.boards.model.shape import Shape
from symfold.boards.sat.attempts import Attempted
from symfold.boards.sat.descent import CORE_CONFLICTS, Descent

if TYPE_CHECKING:
    from symfold.boards.find.beam.diagram import Diagram

_TWOS = 2
_MAX_ARCS_PER_CELL = 200  # a larger diagram is too slow as clauses
_EFFORT_PER_CELL = 2e-5  # to lay out a course and to read a board


class Measured(NamedTuple):
    cost: int | None  # the least penalty of the first two layers, if that is within the ceiling
    effort: float


@dataclass(frozen=True)
class Measure:
    """Find the least penalty of a lattice's first two layers."""

    shape: Shape
    offset: int
    ceiling: int
    effort: float

    def __call__(self) -> Measured:
        _, diagram, effort = _two_layers(self.shape, self.offset, FIRST_CORNER, self.ceiling, 0)
        return Measured(diagram.cost if diagram else None, effort)


@dataclass(frozen=True)
class Build:
    """Hunt the best board in a scope, if it is within the target.

    Cores in the third layer go as far as they come cheaply. The solver is then asked for four
    layers within `gap` of their bound, and for better boards while those keep coming. It returns
    None if the diagram is too large.
    """

    shape: Shape
    offset: int
    scope: Scope
    cost: int  # as measured
    target: int
    gap: int
    patience: float  # for the first board, as a multiple of the effort before the fourth layer
    seed: int
    effort: float

    def __call__(self) -> Attempted | None:
        from symfold.boards.find.beam.top_layers import TopLayers

        slack = self.scope.slack
        corner = self.scope.corner
        ceiling = min(self.target, self.cost + slack)
        course, diagram, effort = _two_layers(self.shape, self.offset, corner, ceiling, slack)
        if not (course and diagram) or len(diagram.arcs) > _MAX_ARCS_PER_CELL * self.shape.size:
            return None
        top = TopLayers(course, diagram, self.scope.freedom, np.random.default_rng(self.seed))
        top.add_layer(3)
        descent = Descent(top)
        finder = descent.finder
        exact = bool(finder.raise_bound(self.target + 1, CORE_CONFLICTS))
        bound = len(self.shape.edges) if top.objective.impossible else top.objective.bound
        core_effort = effort + finder.effort
        floor = bound
        if bound <= self.target:
            top.add_layer(4)
            target = min(self.target, bound + self.gap)
            floor = descent.descend(target, self.patience * core_effort)
        return Attempted(descent.board, bound, exact, floor, core_effort, effort + finder.effort)


def _two_layers(
    shape: Shape, offset: int, corner: int, ceiling: int, slack: int
) -> tuple[Course | None, Diagram | None, float]:
    """The paths within the ceiling and within `slack` of the best, and the effort spent."""
    from symfold.boards.find.beam.diagram import blank, refined

    course = course_of(shape, Lattice(offset, corner, _TWOS))
    diagram = blank(course) if course else None
    effort = _EFFORT_PER_CELL * shape.size
    width = EXACT_WIDTH * 3 ** (corner - FIRST_CORNER)
    for layer, kept in ((1, FIRST_LAYER_SLACK + max(0, slack - 2)), (2, slack)):
        if course and diagram:
            diagram, arcs = refined(
                diagram, course, layer, width=width, budget=ceiling, slack=kept, seed=0
            )
            effort += arcs / ARCS_PER_SECOND
    return course, diagram, effort
