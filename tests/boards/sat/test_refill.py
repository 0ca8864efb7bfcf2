from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from shapes import graphs, grids, keeps_rule, ruled, valid_boards

from symfold.boards.find.windows.search import WindowSearch
from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid
from symfold.boards.model.patterns import first_board
from symfold.boards.model.shape import hexagon, square
from symfold.boards.sat.refill import refill


@given(valid_boards(ruled(graphs(9) | grids)), st.data())
def test_a_window_is_at_least_as_good_as_any_filling_of_its_cells(board, data):
    shape = board.shape
    cells = data.draw(st.lists(st.integers(0, shape.size - 1), min_size=1, max_size=3, unique=True))
    refilled, exact, _ = refill(board, cells, 10**5, np.random.default_rng(0))
    assert exact
    assert is_valid(refilled)
    values = board.values.copy()
    for filling in product(range(1, shape.top_value + 1), repeat=len(cells)):
        values[cells] = filling
        if keeps_rule(shape, values.tolist()):
            assert Board(shape, values).score <= refilled.score


def test_windows_solved_side_by_side_are_merged():
    rng = np.random.default_rng(0)
    board = first_board(hexagon(60), rng)
    search = WindowSearch(board.shape, None, rng)
    tasks = [search.next_task(board) for _ in range(3)]
    results = [task() for task in tasks]
    found = [b for pair in zip(tasks, results, strict=True) for b in search.absorb(*pair).boards]
    assert is_valid(found[-1])
    assert found[-1].raw > max(result.board.raw for result in results)


def test_a_window_that_is_too_dear_ends_near_its_effort_with_a_board_no_worse():
    rng = np.random.default_rng(0)
    board = first_board(square(20).with_rules(weights=(10, 20, 30, 40, 100)), rng)
    found = refill(board, range(120), 10**5, rng, most_effort=0.05)
    assert not found.is_exact
    assert 0.05 <= found.effort < 0.5
    assert is_valid(found.board)
    assert found.board.score >= board.score
