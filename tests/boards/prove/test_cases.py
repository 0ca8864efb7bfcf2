from dataclasses import replace

import msgspec
import numpy as np
import pytest
from brute_boards import best_boards, score, tiny_shapes, valid_boards
from hypothesis import given, settings
from hypothesis import strategies as st

from symfold.boards.diagrams import refinement
from symfold.boards.model.board import Board
from symfold.boards.model.check import verified
from symfold.boards.model.marks import Marks
from symfold.boards.model.shape import hexagon, square
from symfold.boards.prove.cases import Cases, parts_of
from symfold.boards.prove.census import take_census
from symfold.boards.prove.row_bound import Heads, RowBound, RowNotes, RowTask
from symfold.boards.prove.search import ProofSearch, stored_progress
from symfold.boards.search.goal import Goal, Terms
from symfold.boards.store import Store


def split_at(cell, shape, target):
    return RowNotes(fits=True, cases=Cases(target, tuple(parts_of((), shape, [cell]))))


def optimum_by_cases(goal, depth):
    """Every case shallower than `depth` overruns, and the notes go through JSON at each step."""
    method = RowBound(goal, Terms(leading=True))
    bound = goal.first_bound()
    method.notes = split_at(goal.shape.size // 2, goal.shape, bound)
    best = Board(goal.shape, [1] * goal.shape.size).score
    if goal.marks:
        best = min(score(goal.shape, values) for values in valid_boards(goal.shape)) - goal.grain
    while best < bound:
        task = method.task(best, bound)
        outcome = (replace(task, most_arcs=0) if len(task.case) < depth else task)()
        proved = method.absorb(task, outcome)
        method.notes = msgspec.json.decode(msgspec.json.encode(method.notes), type=RowNotes)
        assert method.casework.is_sound
        if outcome.board:
            assert goal.admits(outcome.board)
            best = max(best, verified(outcome.board).score)
        if proved is not None:
            bound = min(bound, goal.rounded(proved))
    assert best == bound
    return best


@settings(max_examples=25)
@given(tiny_shapes)
def test_cases_agree_with_brute_force(shape):
    assert optimum_by_cases(Goal(shape), 1) == best_boards(shape)[0]


@settings(max_examples=25)
@given(tiny_shapes, st.randoms(use_true_random=False))
def test_so_they_do_under_marks(shape, random):
    boards = valid_boards(shape)
    cell = random.randrange(shape.size)
    value = random.choice(boards)[cell]
    marks = Marks(shape, [{value} if other == cell else None for other in range(shape.size)])
    optimum = max(score(shape, values) for values in boards if values[cell] == value)
    assert optimum_by_cases(Goal(shape, marks=marks), 1) == optimum


@pytest.mark.parametrize(("shape", "raw"), [(hexagon(4), 87), (square(6), 57)])
def test_cases_of_cases_find_the_published_optimum(shape, raw):
    assert optimum_by_cases(Goal(shape), 2) == raw


def test_a_task_ends_itself_before_it_outgrows_its_memory():
    outcome = RowTask(Goal(hexagon(9)), (576,), np.inf, 0.0, memory=1 << 20)()
    assert (outcome.bound, outcome.notes.is_out_of_memory) == (None, True)


def test_costs_that_were_learnt_under_another_digest_are_not_trusted():
    false = Heads((0, *[99] * 40), "another walk")
    assert RowTask(Goal(hexagon(4)), (87,), np.inf, 0.0, heads=false)().board.raw == 87


def test_levels_that_are_made_again_give_the_same_diagram(monkeypatch):
    for spared in (0, 5000):
        monkeypatch.setattr(refinement, "_MAX_BYTES_SPARED", spared)
        assert take_census(hexagon(4), 87, listed=0).count == 1152


def test_cases_run_side_by_side_and_resume_from_the_store():
    shape = hexagon(5)
    poor = Board(shape, [1] * shape.size)
    with Store(None) as store:
        checkpoints = store.for_shape(shape)
        notes = msgspec.to_builtins(split_at(30, shape, 148))
        checkpoints.remember("proof 1 layers None", {"rows": notes, "bound": 149})
        search = ProofSearch(Goal(shape), checkpoints, leading=True)
        tasks = [search.next_task(poor) for _ in range(4)]
        cases = [task for task in tasks if isinstance(task, RowTask)]
        assert len({task.case for task in cases}) >= 3
        for task in cases[:2]:
            assert search.absorb(task, task()).bound == 149
        line = stored_progress(shape, checkpoints)
        assert line == "hex:5: refuting penalty 8, 2 of 7 cases (28%)"
        resumed = ProofSearch(Goal(shape), checkpoints, leading=True)
        tasks = [resumed.next_task(poor) for _ in range(9)]
        left = [task for task in tasks if isinstance(task, RowTask)]
        assert len(left) == 5
        assert [resumed.absorb(task, task()).bound for task in left] == [149] * 4 + [147]


def test_the_cover_is_checked_exactly():
    shape = hexagon(5)
    first = parts_of((), shape, [30])
    deep = [first[0]]
    for _ in range(12):
        deep[:1] = parts_of(deep[0], shape, range(shape.size)) or deep[:1]
    assert Cases(open=(*deep, *first[1:])).cover(shape, [()])
    assert not Cases(open=(*deep[1:], *first[1:])).cover(shape, [()])
    as_many = (*first[1:], parts_of((), shape, [20])[0])  # their shares add up to the whole
    assert not Cases(open=as_many).cover(shape, [()])


@pytest.mark.parametrize("cases", [{"refuted": [[[30, 0]]]}, {"open": [[[99, 0]]]}, {"open": 3}])
def test_stored_cases_that_leave_a_gap_are_damage(cases):
    with Store(None) as store:
        checkpoints = store.for_shape(hexagon(5))
        checkpoints.remember("proof 1 layers None", {"rows": {"fits": True, "cases": cases}})
        with pytest.raises(ValueError, match="cannot be read"):
            ProofSearch(Goal(hexagon(5)), checkpoints)
