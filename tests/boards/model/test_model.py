import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from shapes import graphs, grids, keeps_rule, ruled, valid_boards

from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid, verified, violations
from symfold.boards.model.penalty import penalty_edges
from symfold.boards.model.shape import graph, hexagon, king, square, triangle
from symfold.boards.model.symmetry import canonical, images, symmetries
from symfold.boards.reports import records
from symfold.text.errors import InputError

EXAMPLE = [4, 3, 2, 2, 1, 3, 1, 3, 1, 5, 2, 4, 2, 1, 4, 3, 2, 3, 1]
wrapped = grids.filter(lambda s: s.kind != "triangle").map(lambda s: s.with_rules(wrap=True))


def test_the_contests_example_scores_47():
    board = Board(hexagon(3), EXAMPLE)
    assert (is_valid(board), board.sum, board.raw, board.penalty) == (True, 47, 28, 14)
    assert board.rows[1] == [2, 1, 3, 1]


@pytest.mark.parametrize("order", [1, 2, 3, 27])
def test_a_hexagon_has_its_cells_edges_and_rings(order):
    shape = hexagon(order)
    assert shape.size == 3 * order * (order - 1) + 1
    assert len(shape.edges) == (3 * order - 3) * (3 * order - 2)
    assert (shape.rings == 1).sum() == max(1, 6 * (order - 1))
    assert shape.rings[shape.size // 2] == order


@pytest.mark.parametrize(
    ("shape", "count"),
    [
        (hexagon(4), 12),
        (triangle(4), 6),
        (square(4), 8),
        (king(3, 5), 4),
        (square(5).with_rules(wrap=True), 200),
        (hexagon(2).with_rules(wrap=True), 42),
        (graph([(1, 2)]), 2),
    ],
)
def test_a_shape_knows_its_symmetries(shape, count):
    assert len(symmetries(shape)) == count


@given(ruled(graphs() | grids), st.data())
def test_the_checker_agrees_with_the_rule(shape, data):
    values = data.draw(st.lists(st.integers(1, 3), min_size=shape.size, max_size=shape.size))
    board = Board(shape, values)
    assert is_valid(board) == keeps_rule(shape, values) == (not violations(board))


def test_a_violation_names_the_missing_values():
    board = Board(square(1, 3), [1, 3, 3])
    assert [(v.cell, v.missing) for v in violations(board)] == [(1, (2,)), (2, (1, 2))]
    with pytest.raises(AssertionError):
        verified(board)


@given(valid_boards(ruled(graphs() | grids | wrapped)))
def test_raw_score_and_penalty_edges_make_up_the_edges(board):
    assert keeps_rule(board.shape, board.values.tolist())
    assert board.raw + len(penalty_edges(board)) == len(board.shape.edges)


@given(valid_boards(grids | wrapped))
def test_all_images_are_valid_and_have_one_canonical_form(board):
    sample = images(board)[:12]
    assert all(map(is_valid, sample))
    assert {canonical(image) for image in sample} == {canonical(board)}
    assert canonical(board).values.tolist() == min(i.values.tolist() for i in images(board))


@given(valid_boards(ruled(graphs() | grids)))
def test_a_board_survives_pickling(board):
    assert pickle.loads(pickle.dumps(board)) == board


def test_loops_and_repeated_edges_are_dropped():
    assert graph([("a", "a"), ("a", "b"), ("b", "a")]).edges.tolist() == [[0, 1]]


@pytest.mark.parametrize(
    "build",
    [
        lambda: hexagon(0),
        lambda: square(501),
        lambda: graph([]),
        lambda: graph([(1, "1")]),
        lambda: triangle(3).with_rules(wrap=True),
        lambda: Board(hexagon(2), [1] * 6),
        lambda: Board(hexagon(1), [0]),
        lambda: Board(hexagon(1), [1.5]),
    ],
)
def test_impossible_shapes_and_boards_are_refused(build):
    with pytest.raises(InputError):
        build()


def test_points_count_the_best_valid_board_of_each_order():
    boards = [Board(hexagon(3), values) for values in (EXAMPLE, [1] * 19, [7] * 19)]
    assert records.total_points(boards) == 28 / 39
    assert records.points(Board(hexagon(3).with_rules(max_value=5), EXAMPLE)) is None


def test_points_are_never_rounded_up_to_a_full_score():
    assert records.format_points(24.99996) == "24.9999"
    assert records.format_points(25.0) == "25.0000"
