"""One pass of the beam over a shape: a diagram for each layer, and then a board from the last."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from symfold.boards.find.beam.course import Course, Lattice, course_of
from symfold.boards.find.beam.diagram import blank
from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints
from symfold.boards.model.patterns import filled_greedily
from symfold.boards.model.shape import Shape
from symfold.boards.sat.encoding import costly_layers

ARCS_PER_SECOND = 6_000_000
EXACT_WIDTH = 10_000  # a layer that a lattice confines needs this at a few levels at most
_SLACKS = (5, 3, 1)  # in grains: how far above its best the next layer may build
_REACH = 2  # a pass goes this far past the budget, to tell how near it comes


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
        from symfold.boards.find.beam.refining import refined

        course = course_of(self.shape, self.lattice)
        if course is None or not course.is_narrow:
            return None
        rng = np.random.default_rng(self.seed)
        budget = course.prices.budget(self.score + 1) + _REACH * course.grain
        diagram = blank(course)
        effort = 0.0
        for layer in range(1, costly_layers(self.shape) + 1):
            width = max(self.width, EXACT_WIDTH) if layer <= course.confined_layers else self.width
            slack = course.grain * _SLACKS[min(layer, len(_SLACKS)) - 1]
            seed = int(rng.integers(1 << 62))
            finer, arcs = refined(
                diagram, course, layer, width=width, budget=budget, slack=slack, seed=seed
            )
            effort += arcs / ARCS_PER_SECOND
            if finer is None:
                return Passed(None, course.prices.score(budget + course.grain), effort)
            diagram = finer
            if diagram.is_whole:
                break
        board = _board(course, diagram.best_path())
        return Passed(board, course.prices.score(diagram.cost), effort)


def _board(course: Course, values: Ints) -> Board:
    """The cells that the course leaves out hold 1s."""
    filled = np.ones(course.shape.size, dtype=np.int64)
    filled[course.cells] = values
    return filled_greedily(course.shape, filled.tolist(), np.flatnonzero(filled == 0).tolist())
