"""One pass of the beam over a shape: a diagram for each layer, and then a board from the last."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from symfold.boards.find.beam.course import Course, Lattice, course_of
from symfold.boards.find.beam.scope import NARROW
from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints
from symfold.boards.model.patterns import filled_greedily
from symfold.boards.model.shape import Shape
from symfold.boards.sat.descent import Descent
from symfold.boards.sat.encoding import costly_layers

if TYPE_CHECKING:
    from symfold.boards.find.beam.diagram import Diagram

ARCS_PER_SECOND = 6_000_000
EXACT_WIDTH = 10_000  # a layer that a lattice confines needs this at a few levels at most
FIRST_LAYER_SLACK = 5
_SLACKS = (FIRST_LAYER_SLACK, 3, 1)  # in grains: how far above its best the next layer may build
_REACH = 2  # a pass goes this far past the budget, to tell how near it comes
_PATIENCE_PER_CELL = 2e-4  # the solver's effort
_MAX_SAT_ARCS = 100_000  # a larger diagram is too slow as clauses


class Passed(NamedTuple):
    board: Board | None
    reach: int  # the score that the layers built leave within reach; no bound, as paths are dropped
    effort: float


@dataclass(frozen=True)
class Pass:
    """Hunt a board that beats `score`. It returns None if the course is too wide."""

    shape: Shape
    lattice: Lattice | None
    width: int
    score: int
    seed: int
    effort: float

    def __call__(self) -> Passed | None:
        course = course_of(self.shape, self.lattice)
        if course is None or not course.is_narrow:
            return None
        builder = _Builder(course, self.width, np.random.default_rng(self.seed))
        budget = course.prices.budget(self.score + 1)
        board = builder.with_sat(budget) if course.has_stripes else builder.without_sat(budget)
        return Passed(board, course.prices.score(builder.cost), builder.effort)


class _Builder:
    def __init__(self, course: Course, width: int, rng: np.random.Generator) -> None:
        self._course = course
        self._width = width
        self._rng = rng
        self.effort = 0.0
        self.cost = 0  # the least that the course seems to allow

    def without_sat(self, budget: int) -> Board | None:
        """Every layer by beam, with a little more than the budget, to see how near it comes."""
        limit = budget + _REACH * self._course.grain
        diagram = self._refined(None, range(1, costly_layers(self._course.shape) + 1), limit)
        self.cost = diagram.cost if diagram else limit + self._course.grain
        return _board(self._course, diagram.best_path()) if diagram else None

    def with_sat(self, budget: int) -> Board | None:
        """Three layers by beam, and the rest by SAT, or by beam if that finds nothing."""
        two = self._refined(None, range(1, 3), budget)
        three = two and self._refined(two, range(3, 4), budget + _REACH)
        if not three:
            self.cost = budget + _REACH + (1 if two else 3)
            return None
        self.cost = three.cost
        goal = min(budget, three.cost + _REACH)
        board = self._completed(three, goal)
        if board is None and goal < budget:
            whole = self._refined(three, range(4, costly_layers(self._course.shape) + 1), budget)
            board = _board(self._course, whole.best_path()) if whole else None
        return board

    def _refined(self, diagram: Diagram | None, layers: range, budget: int) -> Diagram | None:
        from symfold.boards.find.beam.diagram import blank, refined

        course = self._course
        diagram = diagram or blank(course)
        for layer in layers:
            width = self._width
            if layer <= course.confined_layers:
                width = max(width, EXACT_WIDTH)
            slack = course.grain * _SLACKS[min(layer, len(_SLACKS)) - 1]
            seed = int(self._rng.integers(1 << 62))
            diagram, arcs = refined(
                diagram, course, layer, width=width, budget=budget, slack=slack, seed=seed
            )
            self.effort += arcs / ARCS_PER_SECOND
            if diagram is None or diagram.is_whole:
                break
        return diagram

    def _completed(self, diagram: Diagram, budget: int) -> Board | None:
        from symfold.boards.find.beam.top_layers import TopLayers

        if diagram.cost > budget or len(diagram.arcs) > _MAX_SAT_ARCS:
            return None
        top = TopLayers(self._course, diagram, NARROW, self._rng)
        top.add_layer(4)
        descent = Descent(top)
        descent.descend(budget, _PATIENCE_PER_CELL * self._course.shape.size)
        self.effort += descent.finder.effort
        return descent.board


def _board(course: Course, values: Ints) -> Board:
    """The cells that the course leaves out hold 1s."""
    filled = np.ones(course.shape.size, dtype=np.int64)
    filled[course.cells] = values
    return filled_greedily(course.shape, filled.tolist(), np.flatnonzero(filled == 0).tolist())
