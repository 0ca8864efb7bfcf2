"""Ever better boards from one solver, on a formula of four layers of the six-neighbour grid.

The fifth layer costs only where a loop's length is no multiple of 3. So it is added only for the
loops of a board that it spoils.
"""

from math import ceil

import numpy as np

from symfold.boards.find.lattice.encoding import LatticeEncoding
from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.model.structure import chains, with_best_chains
from symfold.boards.sat.cores import PROPAGATIONS_PER_SECOND, CoreFinder, finish
from symfold.boards.sat.rows import surroundings

_ANY_CONFLICTS = 1 << 30
_LARGE_FORMULA = 45_000  # clauses; with more, a fresh Kissat is quicker to a board than our solver
_QUICK_CONFLICTS = 300
_KISSAT_CONFLICTS_PER_SECOND = 10_000
_KISSAT_CLAUSES_PER_SECOND = 80_000  # of a call that ends with an answer


class Descent:
    """A solver, and the best board that it has met."""

    def __init__(self, encoding: LatticeEncoding) -> None:
        self.finder = CoreFinder(encoding.objective)
        self.board: Board | None = None
        self._encoding = encoding
        self._kissat_effort = 0.0

    @property
    def effort(self) -> float:
        return self.finder.effort + self._kissat_effort

    def descend(self, target: int, patience: float) -> int:
        """Lower the target with each board that meets it. Returns the least not ruled out.

        `patience` is the effort allowed for the first board. Each next one may take half as much.
        """
        objective = self.finder.objective
        objective.limit(target)
        end = self.effort + patience
        while target >= objective.bound and self.effort < end:
            answer = self._solve(end - self.effort)
            if answer is False:
                return target + 1
            if answer and (penalty := self._take_board()) <= target:
                target = penalty - 1
                objective.limit(target)
                end = self.effort + patience / 2
        return objective.bound

    def _solve(self, effort: float) -> bool | None:
        """Whether the formula has a model, which the finder then holds. None if it is too dear."""
        finder = self.finder
        formula = finder.objective.formula
        if len(formula.clauses) < _LARGE_FORMULA:
            return finder.solve([], _ANY_CONFLICTS, ceil(effort * PROPAGATIONS_PER_SECOND))
        if self.board is None and finder.solve([], _QUICK_CONFLICTS):  # the cores ended in a model
            return True
        found = finish(formula, ceil(effort * _KISSAT_CONFLICTS_PER_SECOND))
        usual_effort = len(formula.clauses) / _KISSAT_CLAUSES_PER_SECOND
        self._kissat_effort += effort if found is None else min(effort, usual_effort)
        if not isinstance(found, list):
            return found
        return finder.solve(found, _ANY_CONFLICTS)

    def _take_board(self) -> int:
        """Keep the board of the finder's model if it is the best, and return its penalty."""
        board = self._encoding.decode(self.finder.model())
        all_chains = chains(board)
        for kind, cells in all_chains:
            if kind == "loop" and len(cells) % 3:
                self._charge_loop(board.shape, list(cells))
        board = with_best_chains(board, all_chains)
        if self.board is None or board.penalty < self.board.penalty:
            self.board = board
        return board.penalty

    def _charge_loop(self, shape: Shape, cells: list[int]) -> None:
        """A spoilt loop must lose a cell to a lower layer, or else pay for one of its edges."""
        encoding = self._encoding
        neighbours, edges = surroundings(shape)
        links = edges[cells][np.isin(neighbours[cells], cells)]
        literals = np.append(encoding.holds[cells], encoding.wasted[4][links])
        encoding.objective.formula.add(*np.unique(literals).tolist())
