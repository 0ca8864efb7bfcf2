import json
from dataclasses import replace

import pytest

from symfold.boards.model.board import Board
from symfold.boards.model.check import verified
from symfold.boards.model.shape import hexagon, king, square, triangle
from symfold.boards.prove.case_bound import CaseBound
from symfold.boards.prove.search import ProofSearch, stored_progress
from symfold.boards.prove.sweep_bound import SweepBound
from symfold.boards.search.goal import Goal, Terms
from symfold.boards.store import Store


def climb(method, goal, bound, until, change=lambda task: task):
    """The best score and the bound, once they meet or the bound is down to `until`."""
    score = goal.score(Board(goal.shape, [1] * goal.shape.size))
    while bound > max(score, until) and (task := method.task(score, bound)):
        outcome = change(task)()
        method.absorb(task, outcome)
        method.notes = json.loads(json.dumps(method.notes))
        if outcome.board:
            score = max(score, goal.score(verified(outcome.board)))
        proved = method.bound if isinstance(method, CaseBound) else outcome.bound
        if proved is not None:
            bound = min(bound, proved)
    return score, bound


@pytest.mark.parametrize(
    ("shape", "penalty"), [(hexagon(8), 20), (square(10), 9), (triangle(14), 14)]
)
def test_a_sweep_finds_and_proves_the_optimum_by_itself(shape, penalty):
    goal = Goal(shape)
    method = SweepBound(goal, Terms(leading=True))
    assert climb(method, goal, goal.ceiling - penalty + 3, 0) == (goal.ceiling - penalty,) * 2


def test_the_first_layers_alone():
    goal = Goal.through(hexagon(7), 2)
    assert climb(SweepBound(goal, Terms(leading=True)), goal, -12, -99) == (-15, -15)


def test_a_band_passes_the_bound_of_the_first_layer():
    goal = Goal(hexagon(16))
    _, bound = climb(SweepBound(goal, Terms()), goal, goal.ceiling - 37, goal.ceiling - 41)
    assert 41 <= goal.ceiling - bound <= 47


def test_cases_of_a_sweep_find_the_published_optimum():
    goal = Goal(hexagon(11))
    terms = Terms(leading=True)
    whole = SweepBound(goal, terms)
    whole.notes["outgrown at"] = 60

    def overrun_one(task):
        is_chosen = len(task.case) == 1 and task.case[0][1] == 3
        return replace(task, most_arcs=0) if is_chosen else task

    method = CaseBound(goal, terms, whole)
    assert climb(method, goal, 903, 0, overrun_one) == (902, 902)
    assert method.is_sound()
    assert len(method.notes["refuted"]) > 7


def test_a_whole_sweep_that_lacks_memory_is_left_to_cases():
    goal = Goal(hexagon(11))
    method = SweepBound(goal, Terms(leading=True, memory=1 << 18))
    assert climb(method, goal, 903, 0)[1] == 903
    assert method.notes["outgrown at"] >= 0


def test_a_band_that_lacks_memory_ends_until_it_is_given_more():
    goal = Goal(hexagon(27))
    terms = Terms(leading=True, memory=1 << 18)
    method = SweepBound(goal, terms)
    climb(method, goal, goal.ceiling - 70, 0)
    assert not method.is_open
    terms.memory = 1 << 30
    assert method.is_open


@pytest.mark.parametrize("shape", [king(12), square(12, 13), square(12).with_rules(max_value=3)])
def test_other_shapes_are_left_to_other_methods(shape):
    assert SweepBound(Goal(shape), Terms(leading=True)).task(0, shape.ceiling) is None


def test_the_store_tells_how_far_a_proof_is(monkeypatch):
    shape = hexagon(12)
    with Store(None) as store:
        checkpoints = store.for_shape(shape)
        checkpoints.remember("proof 1 layers None", {"border": {"opened": 2}, "bound": 1096})
        search = ProofSearch(Goal(shape), checkpoints, leading=True)
        for _ in range(2):
            task = search.next_task(Board(shape, [1] * shape.size))
            search.absorb(task, task())
        monkeypatch.setattr(checkpoints, "counts", lambda: {1090: 1})
        line = stored_progress(shape, checkpoints)
    assert line.startswith("hex:12: refuting penalty 29 on all rings, last in layer ")
    assert "% done, roughly" in line
