import pytest
from brute_boards import best_boards, tiny_shapes
from hypothesis import given, settings

from symfold.boards.model.shape import graph, hexagon, square, triangle
from symfold.boards.model.symmetry import symmetries
from symfold.boards.prove import census
from symfold.boards.prove.census import take_census


def assert_agrees_with_brute_force(shape):
    optimum, boards = best_boards(shape)
    group = symmetries(shape).tolist()
    classes = {min(tuple(values[cell] for cell in row) for row in group) for values in boards}
    found = take_census(shape, optimum, listed=10**6)
    assert (found.count, found.count_up_to_symmetry) == (len(boards), len(classes))
    assert sorted(tuple(board.values.tolist()) for board in found.boards) == sorted(classes)


@settings(max_examples=80)
@given(tiny_shapes)
def test_counts_and_lists_agree_with_brute_force(shape):
    assert_agrees_with_brute_force(shape)


@given(tiny_shapes)
def test_so_do_those_of_a_shape_with_no_ordering(shape):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(census, "is_narrow", lambda goal: False)
        assert_agrees_with_brute_force(shape)


def test_boards_fixed_by_every_kind_of_symmetry_are_counted_once():
    assert_agrees_with_brute_force(square(3).with_rules(weights=[1, 1]))
    assert_agrees_with_brute_force(hexagon(2).with_rules(weights=[1, 1, 1]))
    assert_agrees_with_brute_force(square(3).with_rules(wrap=True, weights=[1, 1]))


@pytest.mark.parametrize(("order", "raw", "count"), [(3, 39, 144), (4, 87, 1152), (5, 147, 468864)])
def test_rokickis_counts(order, raw, count):
    assert take_census(hexagon(order), raw, listed=0).count == count


@pytest.mark.parametrize(
    ("shape", "total", "classes"),
    [(square(4), 39, 10), (square(5), 63, 20), (triangle(4), 26, 6), (triangle(5), 43, 4)],
)
def test_oeis_counts_up_to_symmetry(shape, total, classes):
    found = take_census(shape, total - shape.size, listed=3)
    assert (found.count_up_to_symmetry, len(found.boards)) == (classes, 3)


def test_a_count_may_outgrow_a_machine_word():
    pairs = graph((2 * n, 2 * n + 1) for n in range(70))
    assert take_census(pairs, 70, listed=0).count == 2**70
