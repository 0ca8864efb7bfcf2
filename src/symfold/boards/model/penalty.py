"""Where a board loses its points, in the terms of Tomas Rokicki.

A cell holding k uses k-1 of its edges, one to each lower value. Every other edge is a penalty: it
joins equal values, or is a second edge from a cell to the same lower value.
"""

import numpy as np

from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints


def penalty_edges(board: Board) -> Ints:
    """The edges of `board` that support nothing, as pairs of cells.

    Of two edges from a cell to the same lower value, the outer one counts as unused. On a valid
    board there are exactly `board.penalty` of them.
    """
    values = board.values
    edges = board.shape.edges
    first, second = edges.T
    falls = values[first] > values[second]
    high = np.where(falls, first, second)
    low = np.where(falls, second, first)
    order = np.lexsort((-board.shape.rings[low], values[low], high))
    repeated = np.zeros(len(edges), dtype=bool)
    repeated[order[1:]] = (np.diff(high[order]) == 0) & (np.diff(values[low][order]) == 0)
    return np.compress(repeated | (values[first] == values[second]), edges, axis=0)
