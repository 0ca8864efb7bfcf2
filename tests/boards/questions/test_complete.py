from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from symfold.boards.completion import tuple_solvers as completion
from symfold.boards.completion.sat_solver import Finish, Refill, SatCompletion
from symfold.boards.completion.tuple_solvers import TupleCompletion
from symfold.boards.formats import parse_boards, parse_marks
from symfold.boards.model.board import Board
from symfold.boards.model.contradiction import find_contradiction
from symfold.boards.model.marks import Marks
from symfold.boards.model.patterns import repaired
from symfold.boards.model.shape import graph, hexagon, square
from symfold.boards.questions.complete import SOLVERS, complete
from symfold.boards.store import Store
from symfold.run.budget import Budget
from symfold.text.errors import InputError

(RECORD,) = parse_boards(
    "(2,1,3,2), (3,6,4,5,1), (1,5,2,6,7,4), (2,4,7,1,3,2,3), (5,3,6,5,6,1), (1,2,4,2,4), (4,3,1,3)"
)
seeds = st.integers(0, 10**6)


def blank(shape):
    return Marks(shape, (None,) * shape.size)


def opened(board, cells):
    values = enumerate(board.values.tolist())
    return Marks(board.shape, tuple(None if c in cells else frozenset([v]) for c, v in values))


def adjoining(shape, count, rng):
    cells = {int(rng.integers(shape.size))}
    while len(cells) < count:
        cells.add(int(rng.choice(shape.neighbours[rng.choice(sorted(cells))])))
    return cells


def random_board(shape, rng):
    return repaired(shape, rng.integers(1, 8, shape.size))


def brute_force(marks):
    """The best score, or None. Shares nothing with the solvers or the checker."""
    shape, scores = marks.shape, []
    top = min(shape.max_value or 99, len(shape.weights or range(99)))
    options = [
        [v for v in range(1, min(len(around) + 1, top) + 1) if allowed is None or v in allowed]
        for allowed, around in zip(marks.allowed, shape.neighbours, strict=True)
    ]
    inside = [cell for cell in range(shape.size) if cell not in marks.outside]
    worth = shape.weights or range(99)
    for values in product(*options):
        if all(
            set(range(1, values[cell])) <= {values[other] for other in shape.neighbours[cell]}
            for cell in inside
        ):
            scores.append(sum(worth[values[cell] - 1] for cell in inside))
    return max(scores, default=None)


def best_score(marks, name):
    """Run a solver's tasks in this process, to the proof."""
    if find_contradiction(marks):
        return None
    rng = np.random.default_rng(0)
    solver = SatCompletion(marks, rng) if name == "sat" else TupleCompletion(marks, name, rng)
    best, score, bound = None, None, np.inf
    while score != bound and bound >= marks.floor:
        task = solver.next_task(best)
        findings = solver.absorb(task, task())
        for board in findings.boards:
            assert marks.admits(board)
            if score is None or marks.score(board) > score:
                best, score = board, marks.score(board)
        bound = bound if findings.bound is None else min(bound, findings.bound)
        assert score is None or score <= bound
    return score


def scribbled(board, cells, rng, stars=0):
    """The board with the cells open, limited to some values, or outside."""
    allowed = list(opened(board, cells).allowed)
    outside = frozenset(rng.permutation(sorted(cells))[:stars].tolist())
    for cell in sorted(cells - outside):
        if rng.random() < 0.4:
            allowed[cell] = frozenset(rng.integers(1, 8, 4).tolist())
    return Marks(board.shape, tuple(allowed), outside)


@settings(max_examples=20)
@given(st.integers(2, 4), st.sampled_from([None, None, 4]), st.integers(0, 1), seeds)
def test_the_solvers_agree_with_brute_force_on_small_components(order, cap, stars, seed):
    rng, shape = np.random.default_rng(seed), hexagon(order).with_rules(max_value=cap)
    cells = adjoining(shape, 3, rng) | {int(rng.integers(shape.size))}
    marks = scribbled(random_board(shape, rng), cells, rng, stars)
    assert {best_score(marks, name) for name in SOLVERS} == {brute_force(marks)}


@settings(max_examples=10)
@given(st.integers(0, 3), seeds)
def test_the_solvers_agree_with_each_other_on_larger_components(stars, seed):
    rng = np.random.default_rng(seed)
    marks = scribbled(RECORD, adjoining(RECORD.shape, 14, rng), rng, stars)
    assert len({best_score(marks, name) for name in SOLVERS}) == 1


@given(st.sampled_from([None, 2, 3]), st.none() | st.lists(st.integers(-9, 40), min_size=1), seeds)
def test_sat_agrees_with_brute_force_on_graphs_with_caps_and_weights(cap, weights, seed):
    rng = np.random.default_rng(seed)
    shape = graph(rng.integers(6, size=(8, 2)).tolist(), range(6))
    shape = shape.with_rules(max_value=cap, weights=weights)
    cells = set(rng.permutation(6)[:5].tolist())
    marks = scribbled(random_board(shape, rng), cells, rng, stars=seed % 3)
    expected = brute_force(marks)
    assert best_score(marks, "sat") == expected
    if expected is not None:
        (board,) = Finish(marks, [], 10**6, None)().boards
        assert marks.admits(board)
        assert marks.score(Refill(marks, board, seed)().boards[0]) >= marks.score(board)
        assert Finish(marks, [], 10**6, expected + 1)().bound >= expected


@pytest.mark.parametrize("name", SOLVERS)
def test_order_3_is_solved_from_blank(name):
    assert best_score(blank(hexagon(3)), name) == 39


@pytest.mark.parametrize("name", SOLVERS)
def test_twenty_adjoining_cells_of_a_record_are_refilled(name):
    for seed in range(3):
        cells = adjoining(RECORD.shape, 20, np.random.default_rng(seed))
        assert best_score(opened(RECORD, cells), name) == 87


@pytest.mark.parametrize("name", ["tuples", "pencilmarks"])
def test_a_search_paused_again_and_again_reaches_the_same_optimum(name, monkeypatch):
    monkeypatch.setattr(completion, "SLICE_WORK", 0)
    assert best_score(blank(hexagon(3)), name) == 39


@pytest.mark.parametrize("name", SOLVERS)
def test_cells_outside_give_support_and_need_none(name):
    assert best_score(parse_marks("(*,*), (*,?,*), (*,*)"), name) == 4  # a corner holds at most 4
    assert best_score(parse_marks("(*,*), (*,*,*), (*,*)"), name) == 0


@pytest.mark.parametrize(
    ("text", "cell", "reason"),
    [
        ("(?,5), (?,?,?), (?,?)", 1, "a 5 needs 4 neighbours, and it has 3"),
        ("(3,1), (1,34,?), (?,?)", 0, "a 3 needs a 2 beside it"),
        ("(3,12), (34,34,?), (?,?)", 0, "a 3 needs 1 and 2 beside it"),
        ("shape=hex:2 max-value=3\n(?,?), (?,45,?), (?,?)", 3, "above the highest value, 3"),
    ],
)
def test_a_contradiction_names_its_cell(text, cell, reason):
    found = find_contradiction(parse_marks(text))
    assert found.cell == cell
    assert reason in found.reason


def test_a_support_is_moved_to_make_room_for_another():
    marks = parse_marks("shape=square:1x3\n(12,3,1)")
    assert find_contradiction(marks) is None


def test_marks_must_fit_their_shape():
    with pytest.raises(InputError, match="takes 7 marks"):
        Marks(hexagon(2), (None,))
    with pytest.raises(InputError, match="from 0 to 6"):
        Marks(hexagon(2), (None,) * 7, frozenset([7]))


def test_marks_admit_only_valid_boards_that_keep_them():
    marks, changed = opened(RECORD, {0}), RECORD.values.copy()
    assert marks.admits(RECORD)
    changed[0] = 4
    assert not marks.admits(Board(RECORD.shape, changed))
    assert not marks.admits(Board(RECORD.shape, [1] * 37))


def test_a_store_lends_an_image_of_its_best_board_and_keeps_no_relative_bound(tmp_path):
    path, marks = tmp_path / "boards.db", opened(RECORD, set(range(30)))
    with Store(path) as store:
        store.add(RECORD)
    result = complete(marks, solver="sat", store=path, budget=Budget(work=1), workers=1)
    assert (result.score, result.optimal) == (87, False)
    poor = complete(opened(Board(RECORD.shape, [1] * 37), {0}), store=path, workers=1)
    assert (poor.score, poor.optimal) == (1, True)
    with Store(path) as store:
        assert store.for_shape(RECORD.shape).bound == 90
        assert [board.raw for board in store.boards(RECORD.shape)] == [87, 1]


def test_ctrl_c_returns_the_best_so_far():
    def interrupt(progress):
        if progress.board:
            raise KeyboardInterrupt

    result = complete(blank(square(12)), workers=1, on_progress=interrupt)
    assert result.interrupted
    assert result.marks.admits(result.board)
    assert result.score < result.bound


def test_too_little_memory_ends_the_search_with_no_verdict():
    result = complete(blank(hexagon(9)), solver="sat", budget=Budget(memory=1), workers=1)
    assert result.lost
    assert not result.impossible


def test_an_unknown_solver_is_refused():
    with pytest.raises(InputError, match="sat, tuples, pencilmarks"):
        complete(blank(hexagon(2)), solver="magic")
