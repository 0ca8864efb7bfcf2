"""A family as clauses.

Where a family confines a value to two cosets and allows no penalty, each stripe of that value keeps
to one coset. So its cells share one variable and need no clause, and the formula of a narrow family
grows with the border, not with the area.
"""

import numpy as np

from symfold.boards.find.lattice.family import Family
from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape
from symfold.boards.model.structure import with_best_chains
from symfold.boards.sat.cores import Model, Objective
from symfold.boards.sat.formula import FALSE, TRUE, Counter, Formula
from symfold.boards.sat.rows import Bools, layer_rows, stacked, surroundings, term_groups, truth


class FamilyEncoding:
    """The first layers of a family's boards, and their penalty as an objective.

    The objective's terms are the same for any `layers` and `rng`, so cores carry over.
    The variables run stripe by stripe, so what a solver learns concerns few stripes.
    """

    def __init__(self, shape: Shape, family: Family, layers: int, rng: np.random.Generator) -> None:
        self._shape = shape
        self._family = family
        self._layers = layers
        self._options = family.options(shape)
        self.formula = Formula()
        self._stripes = np.zeros((3, 2 * shape.height + 1), dtype=np.int64)  # their variables
        self.holds, self.penalties = self._variables(rng)
        clauses = stacked([rows for k in range(1, layers + 1) for rows in self._layer_rows(k)])
        self.formula.add_rows(clauses)
        self.objective = self._objective(np.isin(self.penalties[:-1], clauses))

    def decode(self, model: Model) -> Board:
        """The model's board. It needs four layers or more; the chains take their best values."""
        holds = truth(self.holds[:-1, :4], model)
        values = np.where(holds.any(axis=1), holds.argmax(axis=1) + 1, 5)
        return with_best_chains(Board(self._shape, values))

    def stripes(self, model: Model) -> Ints:
        """For the 2s, 3s and 4s, by stripe: its coset as 1 or -1, or 0 if it has no variable."""
        signs: Ints = np.where(truth(self._stripes, model), 1, -1) * (self._stripes != 0)
        return signs

    def keep(self, stripes: Ints) -> None:
        """Allow only the boards with these stripes, where 0 leaves a stripe open."""
        literals = stripes * self._stripes
        self.formula.add_rows(literals[literals != 0, None])

    def _variables(self, rng: np.random.Generator) -> tuple[Ints, Ints]:
        """The literals by cell and layer, and by edge. A last row stands for no cell, no edge."""
        shape = self._shape
        family = self._family
        turn = family.stripe_places(shape) * rng.choice((-3, 3)) + rng.random(shape.size)

        # Each variable is first named by a slot: one per cell and layer, then one per edge.
        slots = np.arange(shape.size * self._layers).reshape(shape.size, -1)
        signs = np.ones_like(slots)
        is_settled = self._options.sum(axis=1, keepdims=True) == 1
        is_open = self._options[:, : self._layers] & ~is_settled
        stripe_slots = np.full_like(self._stripes, -1)
        for value in range(2, min(self._layers, 4) + 1):
            cells = np.flatnonzero(is_open[:, value - 1] & family.is_striped(shape, value))
            stripes, sides = family.stripes(shape, value)
            numbers, first, number = np.unique(
                stripes[cells], return_index=True, return_inverse=True
            )
            stripe_slots[value - 2, numbers] = slots[cells[first], value - 1]
            slots[cells, value - 1] = slots[cells[first[number]], value - 1]
            signs[cells, value - 1] = sides[cells]
        costly = np.flatnonzero(family.may_cost(shape))
        used = np.concatenate([np.unique(slots[is_open]), slots.size + costly])
        turns = np.concatenate([turn.repeat(self._layers), turn[shape.edges].min(axis=1)])
        variables = np.full(len(turns), FALSE)
        variables[used[np.argsort(turns[used], kind="stable")]] = self.formula.variables(len(used))
        self._stripes[:] = np.where(stripe_slots < 0, 0, variables[stripe_slots])

        constants = np.where(self._options[:, : self._layers], TRUE, FALSE)
        holds = np.where(is_open, signs * variables[slots], constants)
        holds = np.vstack([holds, [FALSE] * self._layers])
        return holds.astype(np.int32), np.append(variables[slots.size :], FALSE).astype(np.int32)

    def _layer_rows(self, value: int) -> list[Ints]:
        may_be_above = self._options[:, value:].sum(axis=1) > 0
        is_ruled = (self._options[:, value - 1] | may_be_above) & ~self._is_deep(value)
        holds = self.holds[:, :value]
        return layer_rows(self._shape, holds, self.penalties, is_ruled, may_be_above)

    def _is_deep(self, value: int) -> Bools:
        """The cells round which all is striped through this layer. Any stripes suit them."""
        is_striped = self._family.is_striped(self._shape, value)
        neighbours = surroundings(self._shape).neighbours
        is_deep: Bools = is_striped & np.append(is_striped, False)[neighbours].all(axis=1)
        return is_deep

    def _objective(self, can_be_true: Bools) -> Objective:
        shape = self._shape
        depths = self._family.depths(shape)
        costly = np.flatnonzero(self.penalties[:-1] != FALSE)
        costly = costly[np.argsort(-depths[costly], kind="stable")]
        ends = shape.edges[costly]
        groups = term_groups(shape, costly, depths[costly])
        places = self._family.stripe_places(shape)[ends].mean(axis=1).round(6)
        literals = np.where(can_be_true[costly], self.penalties[costly], 0)
        terms: dict[int, tuple[float, list[int]]] = {}
        for group, place, literal in zip(groups, places.tolist(), literals.tolist(), strict=True):
            _, members = terms.setdefault(group, (place, []))
            if literal:
                members.append(literal)
        objective = Objective(self.formula)
        for place, members in terms.values():
            objective.charge(Counter(self.formula, members), place=place)
        return objective
