"""The values of the cells that hold 5, 6 or 7.

Each has a 1, 2, 3 and 4 beside it, which leaves at most two neighbours of its own kind. So they
form chains and loops, and nothing else depends on which of the three values they hold.
"""

import numpy as np

from symfold.boards.drag.layout import CHAIN
from symfold.boards.model import structure
from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape


def with_chain_values(shape: Shape, values: Ints) -> Board:
    """The board whose chains and loops lie where `values` is 5 or more, at their best values."""
    return structure.with_best_chains(Board(shape, values))


def changed_to(board: Board, values: Ints) -> Board:
    """The board with new values, in which only the chains that the changes touch are renumbered."""
    is_changed = np.minimum(values, CHAIN) != np.minimum(board.values, CHAIN)
    edges = board.shape.edges
    touched = set(edges[is_changed[edges].any(axis=1)].ravel().tolist())
    result = Board(board.shape, np.where(is_changed, values, board.values))
    chains = [chain for chain in structure.chains(result) if touched.intersection(chain.cells)]
    return structure.with_best_chains(result, chains)
