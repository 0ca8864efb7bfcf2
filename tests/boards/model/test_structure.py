from itertools import pairwise

import numpy as np
import pytest

from symfold.boards.formats import parse_boards
from symfold.boards.model import structure
from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid
from symfold.boards.model.patterns import repaired
from symfold.boards.model.shape import graph, hexagon, king, square, triangle

(HEXAGON,) = parse_boards("(3,2,1), (1,7,6,4), (3,4,5,3,2), (2,1,2,1), (4,3,4)")


def test_the_penalty_of_a_square_by_layer_and_ring():
    (board,) = parse_boards("2 1 2\n1 2 1\n2 1 1")
    assert structure.penalty_by_layer(board) == {1: 8, 2: 0}
    assert structure.penalty_by_ring(board) == {1: 8, 2: 0}


def test_chains_loops_and_tangles():
    assert structure.chains(HEXAGON) == [("loop", (4, 5, 9))]
    (board,) = parse_boards("3 4 1 3\n1 3 1 1\n1 5 1 3")
    assert structure.chains(board) == [("chain", (0, 1, 5, 9)), ("chain", (3,)), ("chain", (11,))]
    assert [chain.kind for chain in structure.chains(Board(square(3), [3] * 9))] == ["tangle"]


def test_a_cell_with_a_spare_support_is_no_dependent():
    path = graph([(0, 1), (1, 2), (2, 3), (2, 4), (4, 5), (5, 6)])
    board = Board(path, [1, 2, 3, 1, 1, 2, 1])
    assert structure.dependents(board, 0) == [1, 2]
    assert structure.dependents(board, 4) == []


@pytest.mark.parametrize("shape", [hexagon(5), square(6), king(5), triangle(7)], ids=repr)
def test_valid_boards(shape):
    rng = np.random.default_rng(0)
    for _ in range(5):
        board = repaired(shape, rng.integers(1, 10, shape.size))
        assert sum(structure.penalty_by_layer(board).values()) == board.penalty
        assert sum(structure.penalty_by_ring(board).values()) == board.penalty
        for kind, cells in structure.chains(board):
            assert kind != "tangle"
            assert all(b in shape.neighbours[a] for a, b in pairwise(cells))
        cell, values = int(rng.integers(shape.size)), board.values.copy()
        values[[cell, *structure.dependents(board, cell)]] = 1
        assert is_valid(Board(shape, values))
