from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from shapes import brute_best, graphs, keeps_rule, ruled

from symfold import Board, Budget, InputError, graph, king, solve, square, triangle
from symfold.boards.find.beam.course import Lattice
from symfold.boards.find.beam.search import BeamSearch
from symfold.boards.find.beam.tasks import Pass
from symfold.boards.model.patterns import first_board
from symfold.boards.model.shape import Shape
from symfold.boards.store import Store


def passed(shape, lattice, score, width=2000):
    result = Pass(shape, lattice, width, score, 0, 0)()
    assert result.board is None or keeps_rule(shape, result.board.values.tolist())
    return result


@given(ruled(graphs()))
def test_a_wide_beam_finds_the_optimum_of_a_brute_force(shape):
    best = brute_best(shape)
    board = passed(shape, None, best - 1).board
    assert board.score == best


def test_a_pass_finds_nothing_far_past_the_ceiling():
    assert passed(square(5), Lattice(0, 2), square(5).ceiling + 2).board is None


@pytest.mark.parametrize(
    "shape",
    [
        square(12),
        triangle(16),
        king(6),
        Shape("hex", 9, 9, blocked=frozenset({0, 100, 101})),
        square(5).with_rules(wrap=True),
        square(9).with_rules(weights=(10, 20, 30, 40, 100)),
    ],
    ids=str,
)
def test_other_shapes_improve_on_their_pattern(shape):
    rng = np.random.default_rng(0)
    start = first_board(shape, rng)
    start = Board(shape, np.minimum(start.values, 3))
    with Store() as store:
        task = BeamSearch(shape, store.for_shape(shape), rng).next_task(start)
    assert passed(shape, task.lattice, start.score, width=200).board.score > start.score


def test_a_second_search_goes_on_to_other_lattices():
    shape = square(20)
    rng = np.random.default_rng(0)
    best = first_board(shape, rng)
    tasks = []
    with Store() as store:
        for _ in range(2):
            search = BeamSearch(shape, store.for_shape(shape), rng)
            tasks.append(search.next_task(best))
            search.absorb(tasks[-1], tasks[-1]())
    assert tasks[0].lattice != tasks[1].lattice


def test_the_method_is_named_in_its_result():
    result = solve(square(9), method="beam", budget=Budget(work=2), workers=1)
    assert (result.method, result.bound) == ("beam", square(9).ceiling)


@pytest.mark.parametrize(
    "shape",
    [square(80), graph(combinations(range(70), 2)), square(4).with_rules(weights=(0, 10**9))],
    ids=str,
)
def test_a_shape_that_the_kernel_cannot_hold_is_refused(shape):
    with pytest.raises(InputError, match="the beam is for shapes of at most"):
        solve(shape, method="beam")
