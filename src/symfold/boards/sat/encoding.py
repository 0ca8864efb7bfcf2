"""The rule as clauses: a variable per cell and layer, and a penalty variable per edge."""

from collections.abc import Collection, Iterable, Sequence
from itertools import combinations

from symfold.boards.model.board import Board
from symfold.boards.model.patterns import filled_greedily
from symfold.boards.model.shape import Shape
from symfold.boards.sat.formula import FALSE, TRUE, Formula

_MAX_PAIRWISE = 8  # past this many literals, a chain of new variables is smaller than all pairs

Allowed = Sequence[Collection[int] | None]


def costly_layers(shape: Shape) -> int:
    """How many layers decide the score.

    With at most d neighbours and no cap, a cell above d-1 has spent d-1 edges, so such cells stand
    alone or in pairs. Filling them with d, or with d and d+1, wastes no edge.
    """
    most = int(shape.degrees.max())
    free_top = shape.weights is None and shape.top_value == most + 1 and most >= 2
    return most - 1 if free_top else shape.top_value


class Encoding:
    """The first `layers` layers of the valid boards of a shape.

    `allowed` gives each cell's possible values, or None for any. A cell in none of the encoded
    layers stands for any higher value. Only the cells in `ruled` (by default all) must keep the
    rule and are charged penalties. Of a doubled support, the edge to the neighbour in the lower
    ring is charged; `rings` replaces the shape's own. Only the first `charged` layers (by default
    all that are encoded) have penalties. Cells with the same entry in `leaders` share their
    variables, and so hold the same value.
    """

    def __init__(
        self,
        shape: Shape,
        *,
        layers: int | None = None,
        allowed: Allowed | None = None,
        ruled: Iterable[int] | None = None,
        rings: Sequence[int] | None = None,
        charged: int | None = None,
        leaders: Sequence[int] | None = None,
    ) -> None:
        if layers is None:
            layers = costly_layers(shape) if allowed is None else shape.top_value
        self.shape = shape
        self.layers = min(layers, shape.top_value)
        self.charged = min(charged or self.layers, self.layers)
        self.formula = Formula()
        self.penalties: dict[tuple[int, int], int] = {}  # (lower cell, higher cell) -> variable
        self._allowed = allowed
        self._leaders = leaders
        self._rings: Sequence[int] = shape.rings.tolist() if rings is None else rings
        self._holds: dict[int, list[int]] = {}
        self._no_higher: dict[int, list[list[int]]] = {}
        self._ruled = dict.fromkeys(range(shape.size) if ruled is None else ruled)
        for cell in self._ruled:
            self._keep_rule(cell)

    def holds(self, cell: int, value: int) -> int:
        """The literal for "the cell holds the value", a constant where that is settled."""
        literals = self._literals(cell)
        return literals[value - 1] if value <= len(literals) else FALSE

    def penalty(self, a: int, b: int) -> int:
        """A variable that must be true if the edge is wasted within the encoded layers."""
        edge = (a, b) if a < b else (b, a)
        if edge not in self.penalties:
            self.penalties[edge] = self.formula.variable()
        return self.penalties[edge]

    def costs(self) -> list[tuple[int, int]]:
        """(literal, weight) pairs: the least total weight of true ones is ceiling minus score."""
        weights = self.shape.weights
        if weights is None:
            return [(self.penalty(a, b), 1) for a, b in self.shape.edges.tolist()]
        costs = []
        for cell in self._ruled:
            worths = weights[: self._highest(cell)]
            for worse, better in zip(levels := sorted(set(worths)), levels[1:], strict=False):
                short = self.formula.variable()  # the cell is worth less than `better`
                good = [self.holds(cell, k + 1) for k, w in enumerate(worths) if w >= better]
                self.formula.add(short, *good)
                costs.append((short, better - worse))
        return costs

    def values(self, model: Sequence[int]) -> dict[int, int]:
        """Each encoded cell's layer in the model, or 0 if it is above them all."""
        true = set(model)
        return {
            cell: next((k for k, literal in enumerate(literals, 1) if literal in true), 0)
            for cell, literals in self._holds.items()
        }

    def decode(self, model: Sequence[int], around: Board | None = None) -> Board:
        """The model's board, its upper layers filled greedily.

        `around` gives the unencoded cells. It needs all the costly layers encoded: the cells above
        those stand in pairs at most, so refilling them reaches one step beyond the encoded cells.
        """
        neighbours = self.shape.neighbours
        values = around.values.tolist() if around else [0] * self.shape.size
        chosen = self.values(model)
        beyond = {other for cell in chosen for other in neighbours[cell]} - chosen.keys()
        chosen |= {cell: 0 for cell in beyond if values[cell] > self.layers}
        for cell, value in chosen.items():
            values[cell] = value
        upper = [cell for cell, value in enumerate(values) if not value]
        return filled_greedily(self.shape, values, upper)

    def _highest(self, cell: int) -> int:
        return min(len(self.shape.neighbours[cell]) + 1, self.shape.top_value)

    def _literals(self, cell: int) -> list[int]:
        if cell not in self._holds:
            leader = self._leaders[cell] if self._leaders else cell
            if leader not in self._holds:
                self._holds[leader], self._no_higher[leader] = self._choose_value(leader)
            self._holds[cell], self._no_higher[cell] = self._holds[leader], self._no_higher[leader]
        return self._holds[cell]

    def _choose_value(self, cell: int) -> tuple[list[int], list[list[int]]]:
        """The cell's literal for each layer, and for each layer a clause "it is no higher"."""
        formula = self.formula
        highest = self._highest(cell)
        allowed = self._allowed[cell] if self._allowed else None
        options = [k for k in range(1, highest + 1) if allowed is None or k in allowed]
        may_be_above = bool(options) and options[-1] > self.layers
        literals = []
        no_higher = []
        lower: list[int] = []
        for value in range(1, min(highest, self.layers) + 1):
            literal = FALSE
            if value in options:
                literal = TRUE if len(options) == 1 else formula.variable()
                for other in lower:
                    formula.add(-other, -literal)
                lower = self._any_of([*lower, literal])
            literals.append(literal)
            no_higher.append([TRUE] if not options or value >= options[-1] else lower)
        if not may_be_above:
            formula.add(*lower)
        return literals, no_higher

    def _any_of(self, literals: list[int]) -> list[int]:
        """A short clause equivalent to the given one."""
        if len(literals) <= _MAX_PAIRWISE:
            return literals
        some = self.formula.variable()
        self.formula.add(-some, *literals)
        for literal in literals:
            self.formula.add(some, -literal)
        return [some]

    def _keep_rule(self, cell: int) -> None:
        inner_first = sorted(self.shape.neighbours[cell], key=lambda c: (-self._rings[c], -c))
        around = [(other, self._literals(other)) for other in inner_first]
        for layer, own in enumerate(self._literals(cell)):
            no_higher = self._no_higher[cell][layer]
            peers = [(c, ls[layer]) for c, ls in around if layer < len(ls) and ls[layer] != FALSE]
            if TRUE not in no_higher:
                self.formula.add(*no_higher, *(literal for _, literal in peers))
            if self.shape.weights is None and layer < self.charged:
                self._charge(cell, own, no_higher, peers)

    def _charge(
        self, cell: int, own: int, no_higher: list[int], peers: list[tuple[int, int]]
    ) -> None:
        """One layer's penalties at a cell: an equal neighbour, or a support after the first."""
        add = self.formula.add
        if own != FALSE:
            for other, literal in peers:
                if cell < other or other not in self._ruled:
                    add(self.penalty(cell, other), -own, -literal)
        if TRUE in no_higher:
            return
        if len(peers) <= _MAX_PAIRWISE:
            for (_, first), (other, second) in combinations(peers, 2):
                add(self.penalty(cell, other), -first, -second, *no_higher)
            return
        earlier = [peers[0][1]]
        for other, literal in peers[1:]:
            for first in earlier:
                add(self.penalty(cell, other), -first, -literal, *no_higher)
            earlier = self._any_of([*earlier, literal])
