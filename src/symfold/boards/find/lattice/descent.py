"""Ever better boards from one solver, on a formula of four layers of the six-neighbour grid.

The fifth layer costs only where a loop's length is no multiple of 3. So it is added only for the
loops of a board that it spoils, which the solver mends quickly, since it starts from that board.
"""

import numpy as np

from symfold.boards.find.lattice.encoding import LatticeEncoding
from symfold.boards.model.board import Board
from symfold.boards.model.structure import chains
from symfold.boards.sat.cores import PROPAGATIONS_PER_SECOND, CoreFinder, Model
from symfold.boards.sat.rows import surroundings

_ANY_CONFLICTS = 1 << 30


class Descent:
    """A solver, and the best board that it has met."""

    def __init__(self, encoding: LatticeEncoding) -> None:
        self.finder = CoreFinder(encoding.objective)
        self.board: Board | None = None
        self._encoding = encoding

    def penalty_of(self, model: Model) -> int:
        board = self._encoding.decode(model)
        self._charge_loops(board)
        if self.board is None or board.penalty < self.board.penalty:
            self.board = board
        return board.penalty

    def descend(self, target: int, patience: float) -> int:
        """Lower the target with each board that meets it. Returns the least not ruled out.

        `patience` is the effort allowed for the first board. Each next one may take half as much.
        """
        finder = self.finder
        objective = finder.objective
        allowed = round(patience * PROPAGATIONS_PER_SECOND)
        end = finder.propagations + allowed
        objective.limit(target)
        while target >= objective.bound and finder.propagations < end:
            answer = finder.solve([], _ANY_CONFLICTS, end - finder.propagations)
            if answer is False:
                return target + 1
            if answer and (penalty := self.penalty_of(finder.model())) <= target:
                end = finder.propagations + allowed // 2
                target = penalty - 1
                objective.limit(target)
        return objective.bound

    def _charge_loops(self, board: Board) -> None:
        """A spoilt loop must lose a cell to a lower layer, or else pay for one of its edges."""
        encoding = self._encoding
        neighbours, edges = surroundings(board.shape)
        for kind, cells in chains(board):
            if kind == "loop" and len(cells) % 3:
                members = list(cells)
                links = edges[members][np.isin(neighbours[members], members)]
                literals = np.append(encoding.holds[members], encoding.wasted[4][links])
                encoding.objective.formula.add(*np.unique(literals).tolist())
