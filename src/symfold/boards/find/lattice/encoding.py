"""The boards of a scope as clauses, a layer at a time.

A solver finds the best first two layers slowly, since each stripe of 2s couples two far sides of
the border. A diagram finds them at once, but loses its way in the layers above, whose stripes cross
its course. So the solver gets the diagram as clauses, and chooses a path and the rest together.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from symfold.boards.find.beam.course import Bools, grown
from symfold.boards.find.beam.diagram import Diagram
from symfold.boards.find.lattice import paths
from symfold.boards.find.lattice.scope import stripe_order
from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints
from symfold.boards.model.patterns import cosets
from symfold.boards.model.shape import Shape
from symfold.boards.sat.cores import Model, Objective
from symfold.boards.sat.formula import FALSE, TRUE, Counter, Formula
from symfold.boards.sat.rows import layer_rows, stacked, surroundings, term_groups, truth

_SHORT_STRIPE = 12  # cells


class TwoLayers(NamedTuple):
    cells: Ints  # by turn of the diagram; the others hold 1s
    diagram: Diagram


class LatticeEncoding:
    """The layers that have been added so far, and their penalty as an objective.

    The objective has all its terms from the start, so its cores still hold once a layer is added.
    Tables by cell or by edge end with a row for no cell and no edge, as in `sat.rows`.

    Attributes:
        holds: By cell, a literal for each layer. The two layers of a diagram share one.
        wasted: By value, and then by edge: the literal that lets that layer waste it.
        stripes: The variables that each stand for a long stripe.
    """

    def __init__(
        self,
        shape: Shape,
        offset: int,
        options: Bools,
        may_waste: Mapping[int, Bools],
        rng: np.random.Generator,
        two_layers: TwoLayers | None = None,
    ) -> None:
        """`options` is by cell and value. `may_waste` is by edge, for each layer to be added."""
        self._shape = shape
        self._cosets = cosets(shape, offset)
        self._options = options
        self._two_layers = two_layers
        self._turns = np.argsort(stripe_order(shape, offset))
        self._shuffled = self._turns * rng.choice((-1, 1)) + rng.random(shape.size) * shape.height
        self._formula = Formula()
        self._added: list[int] = []  # the values of the layers
        self.objective = Objective(self._formula)
        self.holds = np.empty((shape.size + 1, 0), dtype=np.int64)
        self.stripes = np.empty(0, dtype=np.int64)
        if two_layers:
            self._add_diagram(*two_layers)
        self._is_open = (self.holds[:-1] != TRUE).all(axis=1)  # the diagram may leave it a choice
        is_costly = np.any(list(may_waste.values()), axis=0) & self._is_open[shape.edges].all(1)
        literals = self._charged(np.flatnonzero(is_costly))
        self.wasted = {
            value: np.where(np.append(allowed, False), literals, FALSE)
            for value, allowed in may_waste.items()
        }

    def add_layer(self, value: int) -> None:
        shape = self._shape
        may_hold = self._options[:, value - 1] & self._is_open
        may_be_above = self._options[:, value:].any(axis=1) & self._is_open
        is_settled = self._options.sum(axis=1) == 1
        is_striped = self._is_striped(value, may_hold)
        layer = np.append(np.where(may_hold & is_settled, TRUE, FALSE), FALSE)
        cells = np.flatnonzero(may_hold & ~is_settled)
        layer[cells] = self._literals(cells, may_hold, is_striped)
        self.holds = np.column_stack([self.holds, layer])
        self._added.append(value)
        is_ruled = (may_hold | may_be_above) & ~is_striped
        rows = layer_rows(shape, self.holds, self.wasted[value], is_ruled, may_be_above)
        self._formula.add_rows(stacked(rows))

    def decode(self, model: Model) -> Board:
        """The model's board, once the 4s are added. The chains hold only 5s."""
        values = truth(self.holds[:-1, -len(self._added) :], model) @ np.array(self._added)
        if self._two_layers:
            cells, diagram = self._two_layers
            lows = np.ones_like(values)
            lows[cells] = diagram.path(truth(self._taken, model))
            values += lows
        values[values == 0] = 5
        return Board(self._shape, values)

    def _add_diagram(self, cells: Ints, diagram: Diagram) -> None:
        formula = self._formula
        self._taken = paths.path_literals(formula, diagram)
        self.holds = np.full((self._shape.size + 1, 1), TRUE)
        self.holds[cells, 0] = paths.low_literals(formula, diagram, self._taken)
        self.holds[-1] = FALSE
        self.objective.bound = diagram.cost
        for turn, literals in paths.excess_literals(formula, diagram, self._taken).items():
            self.objective.charge(Counter(formula, literals), place=self._turns[cells[turn]])

    def _charged(self, edges: Ints) -> Ints:
        """By edge, a literal that the objective counts for each of these, and FALSE for others."""
        shape = self._shape
        literals = np.full(len(shape.edges) + 1, FALSE)
        literals[edges] = self._variables(shape.edges[edges, 0])
        depths = shape.rings[shape.edges[edges]].sum(axis=1)
        terms: dict[int, list[int]] = {}
        for edge, group in zip(edges.tolist(), term_groups(shape, edges, depths), strict=True):
            terms.setdefault(group, []).append(edge)
        for members in terms.values():
            place = self._turns[shape.edges[members[0], 0]]
            self.objective.charge(Counter(self._formula, literals[members].tolist()), place=place)
        return literals

    def _is_striped(self, value: int, may_hold: Bools) -> Bools:
        """The cells that must see this value just once, on one of two opposite cosets."""
        shape = self._shape
        around = _closed_neighbourhoods(shape)
        is_loose = shape.rings == 1
        is_loose |= self._options[:, 0] != (self._cosets == 0)
        is_loose |= self._options[:, :value].sum(axis=1) > 1
        is_loose[shape.edges[self.wasted[value][:-1] != FALSE]] = True
        if self._two_layers:
            # Round a whole stripe of 2s, there is a 1, two opposite literals and four higher cells.
            may_break = self.holds[around, 0].sum(axis=1) != TRUE + 4 * FALSE
            is_loose |= may_break & (self._cosets != 0)
        # A cell on the border reads the last cell for a missing neighbour, but it is loose anyway.
        has_two = may_hold[around].sum(axis=1) == 2
        are_opposite = (may_hold * self._cosets)[around].sum(axis=1) == 7
        is_striped: Bools = has_two & are_opposite & ~grown(shape, is_loose) & (self._cosets != 0)
        return is_striped

    def _literals(self, cells: Ints, may_hold: Bools, is_striped: Bools) -> Ints:
        """For each of the cells, whether it holds the value. A stripe's cells share a variable.

        A striped cell sees two cells that may hold the value, of which just one does. So those two
        take opposite literals and need no clause, and the formula grows only with the border.
        """
        around = _closed_neighbourhoods(self._shape)[is_striped]
        if not len(around):
            return self._variables(cells)
        first, second = around[may_hold[around]].reshape(-1, 2).T
        heads = _components(self._shape.size, first, second)[cells]
        names, numbers, sizes = np.unique(heads, return_inverse=True, return_counts=True)
        variables = self._variables(names)
        self.stripes = np.append(self.stripes, variables[sizes > _SHORT_STRIPE])
        return np.where(self._cosets[cells] == self._cosets[heads], 1, -1) * variables[numbers]

    def _variables(self, cells: Ints) -> Ints:
        """One for each of the cells. Their order steers the solver, so each seed has its own."""
        variables = np.empty(len(cells), dtype=np.int64)
        variables[np.argsort(self._shuffled[cells])] = self._formula.variables(len(cells))
        return variables


def _closed_neighbourhoods(shape: Shape) -> Ints:
    return np.column_stack([np.arange(shape.size), surroundings(shape).neighbours])


def _components(size: int, first: Ints, second: Ints) -> Ints:
    """For each node, the least one that the links from `first` to `second` connect it with."""
    heads = np.arange(size)
    while (heads[first] != heads[second]).any():
        ends = np.sort([heads[first], heads[second]], axis=0)
        np.minimum.at(heads, ends[1], ends[0])
        while (heads != heads[heads]).any():
            heads = heads[heads]
    return heads
