import json
from dataclasses import replace

import numpy as np
import pytest
from brute_boards import best_boards, tiny_shapes
from hypothesis import given, settings

from symfold.boards.diagrams import refinement
from symfold.boards.model.board import Board
from symfold.boards.model.check import verified
from symfold.boards.model.shape import hexagon, square
from symfold.boards.prove.case_bound import CaseBound
from symfold.boards.prove.census import take_census
from symfold.boards.prove.diagram_bound import DiagramBound, DiagramTask
from symfold.boards.prove.search import ProofSearch, stored_progress
from symfold.boards.search.goal import Goal, Terms
from symfold.boards.store import Store


def in_cases(goal):
    terms = Terms(leading=True)
    whole = DiagramBound(goal, terms)
    task = whole.task(-(10**12), goal.first_bound())
    whole.absorb(task, task())
    whole.notes["outgrown at"] = goal.shape.size // 2
    return CaseBound(goal, terms, whole)


def optimum_by_cases(shape, depth):
    """Every case shallower than `depth` overruns, and the notes go through JSON at each step."""
    goal = Goal(shape)
    method = in_cases(goal)
    score = Board(shape, [1] * shape.size).score
    bound = goal.first_bound()
    while score < bound:
        task = method.task(score, bound)
        outcome = (replace(task, most_arcs=0) if len(task.case) < depth else task)()
        method.absorb(task, outcome)
        method.notes = json.loads(json.dumps(method.notes))
        assert method.is_sound()
        if outcome.board:
            score = max(score, verified(outcome.board).score)
        if method.bound is not None:
            bound = min(bound, goal.rounded(method.bound))
    assert score == bound
    return score


@settings(max_examples=25)
@given(tiny_shapes)
def test_cases_agree_with_brute_force(shape):
    assert optimum_by_cases(shape, 1) == best_boards(shape)[0]


@pytest.mark.parametrize(("shape", "raw"), [(hexagon(4), 87), (square(6), 57)])
def test_cases_of_cases_find_the_published_optimum(shape, raw):
    assert optimum_by_cases(shape, 2) == raw


def test_a_task_ends_itself_before_it_outgrows_its_memory():
    outcome = DiagramTask(Goal(hexagon(9)), (576,), np.inf, 0.0, memory=1 << 20)()
    assert (outcome.bound, outcome.notes.is_out_of_memory) == (None, True)


def test_levels_that_are_made_again_give_the_same_diagram(monkeypatch):
    for spared in (0, 5000):
        monkeypatch.setattr(refinement, "_MAX_BYTES_SPARED", spared)
        assert take_census(hexagon(4), 87, listed=0).count == 1152


def test_cases_run_side_by_side_and_resume_from_the_store():
    shape = hexagon(5)
    poor = Board(shape, [1] * shape.size)
    with Store(None) as store:
        checkpoints = store.for_shape(shape)
        checkpoints.remember("proof 1 layers None", {"sweep": {"outgrown at": 30}, "bound": 149})
        search = ProofSearch(Goal(shape), checkpoints, leading=True)
        tasks = [search.next_task(poor) for _ in range(4)]
        cases = [task for task in tasks if isinstance(task, DiagramTask)]
        assert len({task.case for task in cases}) >= 3
        for task in cases[:2]:
            assert search.absorb(task, task()).bound == 149
        line = stored_progress(shape, checkpoints)
        assert line.startswith("hex:5: refuting penalty 8, layer ")
        assert "2 of 7 cases, 28% done, roughly" in line
        resumed = ProofSearch(Goal(shape), checkpoints, leading=True)
        tasks = [resumed.next_task(poor) for _ in range(9)]
        left = [task for task in tasks if isinstance(task, DiagramTask)]
        assert len(left) == 5
        assert [resumed.absorb(task, task()).bound for task in left] == [149] * 4 + [147]


def test_stored_cases_that_leave_a_gap_are_damage():
    with Store(None) as store:
        checkpoints = store.for_shape(hexagon(5))
        checkpoints.remember("proof 1 layers None", {"cases": {"refuted": [[[30, 0]]]}})
        with pytest.raises(ValueError, match="cases of a proof"):
            ProofSearch(Goal(hexagon(5)), checkpoints)
