import json

import numpy as np
import pytest
from brute_boards import best_boards, penalty_through, tiny_shapes, valid_boards
from hypothesis import given, settings
from hypothesis import strategies as st

from symfold.boards.model.board import Board
from symfold.boards.model.check import verified
from symfold.boards.model.patterns import first_board
from symfold.boards.model.shape import graph, hexagon, king, square, triangle
from symfold.boards.prove import patch_bound
from symfold.boards.prove.border_bound import BorderTask
from symfold.boards.prove.core_bound import CoreBound, CoreTask
from symfold.boards.prove.patch_bound import PatchTask
from symfold.boards.prove.row_bound import RowBound, RowTask
from symfold.boards.prove.search import ProofSearch
from symfold.boards.search.goal import Goal, Terms


class Notes(dict):
    recall = dict.get

    def remember(self, key, data):
        self[key] = json.loads(json.dumps(data))

    def counts(self):
        return {}


def drive(search, tasks=200):
    """Run a search's tasks in this process, and return the best board."""
    best = first_board(search.goal.shape, np.random.default_rng(0))
    for _ in range(tasks):
        if task := search.next_task(best):
            boards = search.absorb(task, task()).boards
            best = max([best, *map(verified, boards)], key=search.goal.score)
    return best


def method_optimum(kind, goal):
    """What one method proves on its own, from the worst of starts."""
    method, bound = kind(goal, Terms(leading=True)), goal.first_bound()
    score = goal.score(Board(goal.shape, [1] * goal.shape.size))
    while score < bound:
        task = method.task(score, bound)
        outcome = task()
        method.absorb(task, outcome)
        bound = min(bound, goal.rounded(outcome.bound))
        if outcome.board:
            score = max(score, goal.score(verified(outcome.board)))
    assert score == bound
    return score


@settings(max_examples=120)
@given(tiny_shapes)
def test_each_method_agrees_with_brute_force(shape):
    optimum, _ = best_boards(shape)
    assert method_optimum(RowBound, Goal(shape)) == optimum
    assert method_optimum(CoreBound, Goal(shape)) == optimum


@given(tiny_shapes, st.integers(1, 5))
def test_least_penalty_through_layers_agrees_with_brute_force(shape, layers):
    least = min(penalty_through(shape, values, layers) for values in valid_boards(shape))
    assert method_optimum(RowBound, Goal.through(shape, layers)) == -least
    assert method_optimum(CoreBound, Goal.through(shape, layers)) == -least


@given(tiny_shapes)
def test_patches_never_cut_off_the_optimum(shape):
    with pytest.MonkeyPatch.context() as patch:
        cells = list(range(shape.size))
        patch.setattr(patch_bound, "batches", lambda *_: [[cells[:2], cells[2:5], cells[5:]]])
        assert PatchTask(Goal(shape), 0, 0, 0)().bound >= best_boards(shape)[0]


@pytest.mark.parametrize(
    ("shape", "total"),
    [
        *zip(map(square, range(1, 11)), [1, 7, 20, 39, 63, 93, 128, 170, 218, 271], strict=True),
        *zip(map(triangle, range(2, 7)), [6, 13, 26, 43, 62], strict=True),
        *zip(map(hexagon, range(2, 7)), [19, 58, 124, 208, 318], strict=True),
        (king(2), 10),
        (king(3), 27),
        (square(5, 6).with_rules(max_value=4), 74),
        (square(6).with_rules(max_value=4), 90),
    ],
)
def test_known_sums_are_proved(shape, total):
    search = ProofSearch(Goal(shape), Notes())
    assert drive(search).sum == total == search.bound + shape.size


@pytest.mark.parametrize(
    ("order", "layers", "least"), [(4, 1, 0), (7, 1, 12), (5, 2, 8), (4, 3, 3)]
)
def test_rokickis_least_penalties(order, layers, least):
    assert method_optimum(RowBound, Goal.through(hexagon(order), layers)) == -least


@pytest.mark.parametrize(
    ("shape", "size"), [(square(10), 24), (triangle(10), 10), (king(7), 9), (hexagon(6), 16)]
)
def test_domination_numbers(shape, size):
    assert method_optimum(RowBound, Goal(shape.with_rules(max_value=2))) == shape.size - size


def test_a_large_shape_gets_the_border_bound_first():
    shape = square(40)
    search = ProofSearch(Goal(shape), Notes())
    search.absorb(task := search.next_task(Board(shape, [1] * shape.size)), task())
    assert isinstance(task, BorderTask)
    assert shape.ceiling - 60 < search.bound < shape.ceiling - 15


def test_a_low_cap_is_bounded_before_any_search():
    search = ProofSearch(Goal(square(100).with_rules(max_value=2)), Notes())
    task = search.next_task(Board(search.goal.shape, [1] * 10_000))
    assert search.absorb(task, task()).bound == 8000


def test_a_search_resumes_from_its_notes():
    notes, shape = Notes(), square(6).with_rules(wrap=True)
    first = ProofSearch(Goal(shape), notes)
    best = drive(first, tasks=1)
    second = ProofSearch(Goal(shape), notes, leading=True)
    assert second.bound == first.bound < shape.ceiling
    tasks = [second.next_task(best) for _ in range(3)]
    assert any(isinstance(task, CoreTask) and task.cores for task in tasks)


def test_a_method_that_outgrew_the_memory_is_closed_but_a_stale_one_is_not(monkeypatch):
    monkeypatch.setattr("symfold.boards.prove.search._RESTART_EFFORT", 0)
    shape = square(4)
    poor = Board(shape, [1] * shape.size)
    search = ProofSearch(Goal(shape), Notes(), leading=True)
    cores, diagram = search.next_task(poor), search.next_task(poor)
    search.absorb(cores, None)
    assert search.next_task(poor) is None
    assert not search.is_stale(diagram, poor)
    search.bound -= 2
    assert search.is_stale(diagram, poor)
    search.absorb(diagram, None)
    assert isinstance(search.next_task(poor), RowTask)


def test_a_diagram_that_overruns_claims_nothing():
    outcome = RowTask(Goal(hexagon(6)), (228,), 1000, 0.0)()
    assert (outcome.bound, outcome.board) == (None, None)


def test_a_graph_too_wide_for_a_diagram_is_proved_by_cores():
    shape = graph((a, b) for a in range(70) for b in range(a)).with_rules(weights=[0, 1])
    assert RowTask(Goal(shape), (69,), 10**6, 0.0)().bound is None
    search = ProofSearch(Goal(shape), Notes(), leading=True)
    assert drive(search).score == search.bound == 69
