"""The layers above a diagram's, as clauses.

A beam loses its way in the upper layers of a large grid, whose stripes cross its course. So the
solver gets the diagram as clauses, and chooses a path and the layers above it together. The grid
has six neighbours, and no cap, no weights and no wrap.
"""

import numpy as np

from symfold.boards.find.beam.course import Course
from symfold.boards.find.beam.diagram import Diagram
from symfold.boards.find.beam.paths import excess_literals, low_literals, path_literals
from symfold.boards.find.beam.scope import RIM, Freedom
from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints
from symfold.boards.model.structure import with_best_chains
from symfold.boards.sat.cores import Model, Objective
from symfold.boards.sat.formula import FALSE, TRUE, Counter, Formula
from symfold.boards.sat.rows import layer_rows, stacked, term_groups, truth


class TopLayers:
    """A path of the diagram, and each layer that has been added. Keeps the `FourLayers` protocol.

    The objective is the penalty. Its terms are there from the start, so cores that are found with
    three layers still hold once the fourth is added.
    """

    def __init__(
        self, course: Course, diagram: Diagram, freedom: Freedom, rng: np.random.Generator
    ) -> None:
        shape = course.shape
        self._course = course
        self._diagram = diagram
        self._freedom = freedom
        self._formula = Formula()
        self._added: list[int] = []  # the values of the layers
        self._taken = path_literals(self._formula, diagram)
        self._turns = np.zeros(shape.size)
        self._turns[course.cells] = np.arange(len(course.cells))
        self._shuffled = self._turns * rng.choice((-1, 1)) + rng.random(shape.size) * shape.height

        self.holds = np.full((shape.size + 1, 1), TRUE)  # first: the diagram gives it a value
        self.holds[course.cells, 0] = low_literals(self._formula, diagram, self._taken)
        self.holds[-1] = FALSE
        self._may_be_high = self.holds[:-1, 0] != TRUE

        costly = np.flatnonzero(freedom.may_waste(shape) & self._may_be_high[shape.edges].all(1))
        self._wasted = np.full(len(shape.edges) + 1, FALSE)
        self._wasted[costly] = self._variables(shape.edges[costly, 0])
        is_on_rim = shape.rings[shape.edges].sum(axis=1) < RIM
        self.penalties = np.where(np.append(is_on_rim, False), self._wasted, FALSE)
        self.objective = self._objective(costly)

    def add_layer(self, value: int) -> None:
        """Add the 3s, or the 4s."""
        course = self._course
        shape = course.shape
        cells = course.cells[self._freedom.allows(course, value)]
        cells = cells[self._may_be_high[cells]]
        layer = np.full(shape.size + 1, FALSE)
        layer[cells] = self._variables(cells)
        self.holds = np.column_stack([self.holds, layer])
        self._added.append(value)
        penalties = self._wasted if value == 3 else self.penalties
        rows = layer_rows(shape, self.holds, penalties, self._may_be_high, shape.degrees >= value)
        self._formula.add_rows(stacked(rows))

    def decode(self, model: Model) -> Board:
        """The model's board, once the 4s are added. The chains take their best values."""
        values = np.ones(self._course.shape.size, dtype=np.int64)  # the course leaves out 1s
        values[self._course.cells] = self._diagram.path(truth(self._taken, model))
        values += truth(self.holds[:-1, 1:], model) @ np.array(self._added)
        values[values == 0] = 5
        return with_best_chains(Board(self._course.shape, values))

    def _variables(self, cells: Ints) -> Ints:
        """One for each of the cells. Their order steers the solver, so each seed has its own."""
        variables = np.empty(len(cells), dtype=np.int64)
        variables[np.argsort(self._shuffled[cells])] = self._formula.variables(len(cells))
        return variables

    def _objective(self, costly: Ints) -> Objective:
        shape = self._course.shape
        formula = self._formula
        objective = Objective(formula)
        objective.bound = self._diagram.cost
        for turn, literals in excess_literals(formula, self._diagram, self._taken).items():
            objective.charge(Counter(formula, literals), place=turn)
        depths = shape.rings[shape.edges[costly]].sum(axis=1)
        terms: dict[int, list[int]] = {}
        for edge, group in zip(costly.tolist(), term_groups(shape, costly, depths), strict=True):
            terms.setdefault(group, []).append(edge)
        for edges in terms.values():
            place = self._turns[shape.edges[edges[0], 0]]
            objective.charge(Counter(formula, self._wasted[edges].tolist()), place=place)
        return objective
