"""One pass of the beam over a shape: a diagram for each layer, and then a board from the last."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from symfold.boards.beam.course import Course, Lattice, course_of
from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints
from symfold.boards.model.patterns import filled_greedily
from symfold.boards.model.shape import Shape
from symfold.boards.sat.encoding import costly_layers

if TYPE_CHECKING:
    from symfold.boards.beam.diagram import Diagram

ARCS_PER_SECOND = 6_000_000
_EXACT_WIDTH = 10_000  # a layer that a lattice confines needs this at a few levels at most
_SLACKS = (5, 3, 1)  # by layer, in grains: how far above its best the next layer may build
_REACH = 2  # a third layer that misses the budget by this much still shows good 1s and 2s
_CONFLICTS = 8_000
_SAT_ARCS_PER_CELL = 800  # the effort of one call of the solver, as arcs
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
        if course is None:
            return None
        builder = _Builder(course, self.width, np.random.default_rng(self.seed))
        budget = course.prices.budget(self.score + 1)
        values = builder.with_sat(budget) if course.has_stripes else builder.without_sat(budget)
        board = None if values is None else _board(course, values)
        return Passed(board, course.prices.score(builder.cost), builder.arcs / ARCS_PER_SECOND)


class _Builder:
    """Its methods return the values of a board in the course's order, or None."""

    def __init__(self, course: Course, width: int, rng: np.random.Generator) -> None:
        self._course = course
        self._width = width
        self._rng = rng
        self.arcs = 0  # the work so far
        self.cost = 0  # the least that the course seems to allow

    def without_sat(self, budget: int) -> Ints | None:
        """Every layer by beam, with a little more than the budget, to see how near it comes."""
        limit = budget + _REACH * self._course.grain
        diagram = self._refined(None, range(1, costly_layers(self._course.shape) + 1), limit)
        self.cost = diagram.cost if diagram else limit + self._course.grain
        return diagram.best_path() if diagram else None

    def with_sat(self, budget: int) -> Ints | None:
        """Three layers by beam. SAT tries to finish them, and then their 1s and 2s alone."""
        two = self._refined(None, range(1, 3), budget)
        three = two and self._refined(two, range(3, 4), budget + _REACH)
        if not three:
            self.cost = budget + _REACH + (1 if two else 3)
            return None
        self.cost = three.cost
        goal = min(budget, three.cost + _REACH)
        values = self._completed(three, 3, goal)
        if values is None:
            self._course = self._course.narrowed(three.values_met(2))
            focused = self._refined(None, range(1, 3), goal)
            values = self._completed(focused, 2, goal) if focused else None
        if values is None and goal < budget:
            whole = self._refined(three, range(4, costly_layers(self._course.shape) + 1), budget)
            values = whole.best_path() if whole else None
        return values

    def _refined(self, diagram: Diagram | None, layers: range, budget: int) -> Diagram | None:
        from symfold.boards.beam.diagram import blank, refined

        course = self._course
        diagram = diagram or blank(course)
        for layer in layers:
            width = self._width
            if layer <= course.confined_layers:
                width = max(width, _EXACT_WIDTH)
            slack = course.grain * _SLACKS[min(layer, len(_SLACKS)) - 1]
            seed = int(self._rng.integers(1 << 62))
            diagram, arcs = refined(
                diagram, course, layer, width=width, budget=budget, slack=slack, seed=seed
            )
            self.arcs += arcs
            if diagram is None or diagram.is_whole:
                break
        return diagram

    def _completed(self, diagram: Diagram, layers: int, budget: int) -> Ints | None:
        from symfold.boards.beam.top_layers import complete_path

        if diagram.cost > budget or len(diagram.arcs) > _MAX_SAT_ARCS:
            return None
        self.arcs += _SAT_ARCS_PER_CELL * self._course.shape.size * (4 - layers)
        return complete_path(diagram, self._course, layers, budget, _CONFLICTS)


def _board(course: Course, values: Ints) -> Board:
    """The cells that the course leaves out hold 1s."""
    filled = np.ones(course.shape.size, dtype=np.int64)
    filled[course.cells] = values
    return filled_greedily(course.shape, filled.tolist(), np.flatnonzero(filled == 0).tolist())
