"""What all the board searches promise alike."""

import json
import os
import threading
from functools import partial

import networkx as nx
import pytest

import symfold
from symfold import Board, Budget, InputError, Marks, Result, hexagon
from symfold.run.workers import LocalWorkers

LARGE = hexagon(30)
UNCHECKABLE = Result(Board(LARGE, [1] * LARGE.size), 0, "given", 0)  # claims to be optimal
SEARCHES = {
    "solve": partial(symfold.solve, LARGE),
    "contest": partial(symfold.contest, "28-30"),
    "prove": partial(symfold.prove, LARGE),
    "layers": partial(symfold.prove_layers, LARGE, 3),
    "dominate": partial(symfold.dominate, LARGE),
    "complete": partial(symfold.complete, Marks(LARGE, (None,) * LARGE.size)),
    "tile": partial(symfold.tile, "hex", (20, 20), cut=LARGE),
    "range": partial(symfold.prove_range, "hex:30-31", count=True),
}


def single(answer):
    first = answer[0] if isinstance(answer, tuple) else answer
    return getattr(first, "result", first)


def set_by_another_thread():
    event = threading.Event()
    threading.Timer(0.2, event.set).start()
    return lambda _: event.is_set()


@pytest.mark.parametrize("name", SEARCHES)
def test_another_thread_stops_a_search_and_gets_its_best(name):
    trace = []
    answer = SEARCHES[name](
        budget="1h", workers=1, on_progress=trace.append, stop=set_by_another_thread()
    )
    result = single(answer)
    assert result.interrupted
    assert not result.optimal
    assert all(isinstance(getattr(each, "progress", each), symfold.Progress) for each in trace)
    assert json.loads(json.dumps(result.to_dict())) == result.to_dict()


@pytest.mark.parametrize("ask", [symfold.count_optimal, partial(symfold.evidence, form="drat")])
def test_a_stopped_count_or_proof_gives_nothing(ask):
    assert ask(UNCHECKABLE, budget="1h", stop=lambda _: True) is None


@pytest.mark.parametrize("name", ["solve", "layers", "dominate", "complete", "tile"])
def test_a_result_says_when_tasks_were_lost(name, monkeypatch):
    submit = LocalWorkers.submit
    monkeypatch.setattr(LocalWorkers, "submit", lambda self, _: submit(self, partial(os._exit, 1)))
    result = SEARCHES[name](budget=Budget(work=1), workers=1)
    assert result.lost >= 1
    assert '"lost": ' in json.dumps(result.to_dict())


def test_a_shape_and_a_budget_may_be_text_or_a_number():
    assert symfold.solve("hex:2", budget=60).board.raw == 12
    assert Budget("2m", memory="1G") == Budget(120, memory=1 << 30)


def test_a_result_can_be_drawn_and_saved(tmp_path):
    symfold.draw(UNCHECKABLE, tmp_path / "one.svg")
    symfold.save_boards([UNCHECKABLE], tmp_path / "one.txt")
    assert (tmp_path / "one.svg").read_text().startswith("<svg")
    assert symfold.read_boards(tmp_path / "one.txt") == [UNCHECKABLE.board]


def test_the_edges_of_a_multigraph_make_a_graph():
    multigraph = nx.MultiGraph([(1, 2), (1, 2), (2, 3)])
    assert symfold.graph(multigraph.edges) == symfold.graph([(1, 2), (2, 3)])


@pytest.mark.parametrize(
    ("call", "wanted"),
    [
        (lambda: symfold.solve(4), "expected a shape"),
        (lambda: symfold.solve("hex:4", budget=[2]), "must be a number"),
        (lambda: symfold.solve("hex:4", start=UNCHECKABLE), "must be a board"),
        (lambda: symfold.solve("hex:4", seed=0.5), "whole number"),
        (lambda: symfold.complete("(?,?)"), "parse_marks"),
        (lambda: symfold.graph(range(3)), "pair of nodes"),
        (lambda: symfold.draw("hex:4", "a.svg"), "expected a board"),
        (lambda: Budget("soon"), "such as 90"),
    ],
)
def test_a_wrong_argument_says_what_is_wanted(call, wanted):
    with pytest.raises(InputError, match=wanted):
        call()


@pytest.mark.parametrize("solver", ["sat", "tuples", "pencilmarks"])
@pytest.mark.parametrize(("first", "cap"), [(5, None), (3, 2)])
def test_every_solver_names_a_mark_that_is_too_high(solver, first, cap):
    marks = symfold.parse_marks(f"({first},?), (?,?,?), (?,?)", max_value=cap)
    result = symfold.complete(marks, solver=solver, workers=1)
    assert (result.impossible, result.contradiction.cell) == (True, 0)


def test_a_contest_ends_at_the_points_asked_for():
    results = symfold.contest([7, 30], stop_at=0.99, budget="1h", workers=1)
    assert symfold.total_points(result.board for result in results) >= 0.99
    assert not results[0].interrupted


def test_a_range_gives_its_terms():
    terms = symfold.prove_range("square:1-3", workers=1)
    assert [(term.index, term.value) for term in terms] == [(1, 1), (2, 7), (3, 20)]
