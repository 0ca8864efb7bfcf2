"""Marks and required symmetries, against a brute force that has its own geometry."""

import cmath
import json
from functools import cache, partial
from itertools import product
from typing import get_args

import networkx as nx
import numpy as np
import pytest
from brute_boards import penalty_through, score, valid_boards
from dratify import check_proof, parse_dimacs
from hypothesis import given, settings
from hypothesis import strategies as st

import symfold
from symfold import Board, Budget, InputError, Marks, NoBoardError, Shape, Store, hexagon, square
from symfold.boards.prove.census import count_classes
from symfold.boards.prove.core_bound import CoreBound
from symfold.boards.prove.evidence import refutation
from symfold.boards.prove.row_bound import RowBound
from symfold.boards.questions.question import Question
from symfold.boards.search.goal import Terms
from symfold.editor import searches
from symfold.editor.jobs import Job
from symfold.editor.requests import Fields
from symfold.run.warm import WarmWorkers

RUN = {"budget": 60, "workers": 1}
SHAPES = [
    hexagon(2),
    square(3),
    square(2, 4),
    symfold.king(2, 3),
    symfold.triangle(3),
    symfold.triangle(4),
    Shape("square", 3, 3, blocked=frozenset({4})),
    Shape("square", 3, 3, wrap=True, max_value=3),
    Shape("square", 2, 4, wrap=True),
]
_MOST_TASKS = 12
all_boards = cache(valid_boards)


@pytest.fixture(autouse=True, scope="module")
def _one_worker_for_all():
    workers = WarmWorkers(1, [])
    with workers.lent():
        yield
    workers.close()


@cache
def motions(shape):
    """Each symmetry of the shape as drawn in the plane, with its kind."""
    sides = 6 if shape.kind in ("hex", "triangle") else 4
    down = cmath.exp(2j * cmath.pi / 3) if sides == 6 else 1j
    points = shape.places @ np.array([down, 1])
    points -= points.mean()
    shifts = [0]
    if shape.wrap:
        shifts = [x + y * 1j for x, y in product(range(-4, 5), repeat=2)]

    def cell_at(point):
        gaps = points - point
        if shape.wrap:
            gaps = np.round(gaps.real, 3) % shape.width + np.round(gaps.imag, 3) % shape.height * 1j
        return next(iter(np.flatnonzero(abs(gaps) < 1e-6).tolist()), -1)

    found = set()
    for turn, flips, shift in product(range(sides), (False, True), shifts):
        if shape.wrap and shape.height != shape.width and turn % 2:
            continue

        def move(point, turn=turn, flips=flips, shift=shift):
            turned = (np.conj(point) if flips else point) * cmath.exp(2j * cmath.pi * turn / sides)
            return turned + shift

        image = tuple(cell_at(move(point)) for point in points)
        kind = f"turn{sides // np.gcd(turn, sides)}"
        if flips:
            kind = "mirror" if abs(move(move(0.3)) - 0.3) < 1e-6 else "glide"
        if sorted(image) == list(range(shape.size)):
            found.add((kind, image))
    return found


def moved(values, image):
    return tuple(values[cell] for cell in image)


@st.composite
def restrictions(draw):
    shape = draw(st.sampled_from(SHAPES))
    kinds = sorted({kind for kind, _ in motions(shape)} - {"turn1", "glide"})
    symmetric = draw(st.sampled_from([None, *kinds]))
    if not shape.wrap:
        shape = shape.with_rules(
            weights=draw(st.sampled_from([None, None, [1, 1, 1], [0, 5, -1, 9]]))
        )
    allowed = [None] * shape.size
    for _ in range(draw(st.integers(symmetric is None, 3))):
        values = draw(st.frozensets(st.integers(1, 5), min_size=1, max_size=3))
        allowed[draw(st.integers(0, shape.size - 1))] = values
    return Marks(shape, tuple(allowed)), symmetric


def kept(shape, allowed, symmetric):
    images = [image for kind, image in motions(shape) if kind == symmetric]
    return [
        values
        for values in all_boards(shape)
        if all(marks is None or v in marks for v, marks in zip(values, allowed, strict=True))
        and (not symmetric or any(moved(values, image) == values for image in images))
    ]


@settings(max_examples=40)
@given(restrictions())
def test_optima_counts_and_evidence_agree_with_brute_force(restriction):
    marks, symmetric = restriction
    shape = marks.shape
    boards = kept(shape, marks.allowed, symmetric)
    if not boards:
        with pytest.raises(NoBoardError) as raised:
            symfold.prove(marks=marks, symmetric=symmetric, **RUN)
        assert raised.value.completion.impossible
        return
    optimum = max(score(shape, values) for values in boards)
    best = {values for values in boards if score(shape, values) == optimum}
    result = symfold.prove(marks=marks, symmetric=symmetric, **RUN)
    assert (result.board.score, result.bound) == (optimum, optimum)
    assert tuple(result.board.values) in best

    choices = [list(each) for each in marks.choices]
    group = [image for _, image in motions(shape) if list(moved(choices, image)) == choices]
    classes = sorted({min(moved(values, image) for image in group) for values in best})
    by_diagrams = symfold.count_optimal(result, listed=10**6)
    for census in (by_diagrams, count_classes(shape, optimum, 10**6, result.restriction)):
        assert (census.count, census.count_up_to_symmetry) == (len(best), len(classes))
        assert sorted(tuple(board.values) for board in census.boards) == classes

    cases = Question(shape, result.restriction).goals()
    found = refutation(cases, optimum)
    assert check_proof(parse_dimacs(found.cnf), found.drat).ok
    with pytest.raises(AssertionError, match="beats"):
        refutation(cases, optimum - 1)


@settings(max_examples=20)
@given(restrictions(), st.integers(1, 3))
def test_layers_and_domination_agree_with_brute_force(restriction, layers):
    marks, symmetric = restriction
    shape = marks.shape
    if boards := kept(shape, marks.allowed, symmetric):
        least = min(penalty_through(shape, values, layers) for values in boards)
        found = symfold.prove_layers(shape, layers, marks=marks, symmetric=symmetric, **RUN)
        assert (found.penalty, found.lower_bound) == (least, least)
        assert tuple(found.board.values) in boards
    capped = Shape(shape.kind, shape.height, shape.width, shape.wrap, shape.blocked, max_value=2)
    allowed = [each and {min(value, 2) for value in each} for each in marks.allowed]
    if sets := kept(capped, allowed, symmetric):
        fewest = min(values.count(1) for values in sets)
        found = symfold.dominate(marks=marks, symmetric=symmetric, **RUN)
        assert (len(found.cells), found.lower_bound) == (fewest, fewest)
        assert tuple(found.board.values) in sets


def bound_by(kind, goal, score):
    """What one method proves alone, given a board with this score."""
    method, bound = kind(goal, Terms(leading=True)), goal.first_bound()
    for _ in range(_MOST_TASKS):
        if score >= bound or not (task := method.task(score, bound)):
            break
        outcome = task()
        method.absorb(task, outcome)
        bound = min(bound, goal.rounded(outcome.bound))
        if outcome.board and goal.admits(outcome.board):
            score = max(score, goal.score(outcome.board))
    return bound


@settings(max_examples=60)
@given(restrictions(), st.none() | st.integers(1, 3))
def test_each_method_of_proof_alone_agrees_with_brute_force(restriction, layers):
    """In a whole search, cores settle these shapes before a diagram has its turn."""
    marks, symmetric = restriction
    question = Question.about(None, marks, symmetric)
    if layers:
        question = question.through(layers)
    boards = [Board(question.shape, each) for each in kept(marks.shape, marks.allowed, symmetric)]
    for goal in question.goals():
        own = [goal.folded(each) for each in boards if goal.unfolded(goal.folded(each)) == each]
        if scores := [goal.score(board) for board in own]:
            assert bound_by(CoreBound, goal, min(scores)) == max(scores)
            if goal.layers is None:
                assert bound_by(RowBound, goal, min(scores)) == max(scores)
            elif goal.has_prices:  # it does not tell the marks of the higher layers apart
                assert bound_by(RowBound, goal, min(scores)) >= max(scores)


def corner(shape, value):
    return Marks(shape, (frozenset([value]), *[None] * (shape.size - 1)))


def test_complete_by_the_whole_search_equals_its_named_solvers():
    allowed = list(corner(hexagon(3), 1).allowed)
    allowed[9] = allowed[5] = frozenset([2])
    marks = Marks(hexagon(3), tuple(allowed))
    results = [symfold.complete(marks, solver=s, **RUN) for s in get_args(symfold.Solver)]
    assert not results[0].method.startswith("complete")
    assert len({(result.score, result.optimal) for result in results}) == 1
    assert results[0].score < 39


@pytest.mark.parametrize("search", [searches.solve_region, searches.improve])
def test_the_editor_fills_a_board_with_few_locks_by_the_whole_search(search, monkeypatch):
    monkeypatch.delattr("symfold.boards.questions.complete._BestCompletion")
    rows = "(1,1,1), (1,1,1,1), (1,1,1,1,1), (1,1,1,1), (1,1,1)"
    request = {"board": rows, "free": list(range(1, 19)), "lockedLayers": []}
    message = search(Fields(json.dumps(request).encode()), Job(lambda _: None))
    board = Board(hexagon(3), message["cells"])
    assert (board.values[0], board.raw, message["optimal"]) == (1, 39, True)


def test_a_restricted_bound_is_kept_apart_from_the_shapes(tmp_path):
    store = tmp_path / "s.db"
    first = symfold.prove("hex:3", symmetric="turn6", store=store, **RUN)
    again = symfold.prove("hex:3", symmetric="turn6", store=store, stop=lambda _: True)
    assert (again.board, again.optimal) == (first.board, True)
    assert symfold.count_optimal(first, store=store).count < 144
    with Store(store) as opened:
        assert opened.shapes() == [hexagon(3)]
        assert opened.for_shape(hexagon(3)).bound == hexagon(3).ceiling
    free = symfold.prove("hex:3", store=store, **RUN)
    assert first.bound < free.board.raw == 39
    assert symfold.count_optimal(free, store=store).count == 144


def test_a_large_board_is_mended_where_it_misses_the_marks():
    free = symfold.solve("hex:14", method="sat", budget=Budget(work=4), workers=1).board
    marks = corner(free.shape, 1)
    result = symfold.solve(marks=marks, start=free, budget=Budget(work=5), workers=1)
    assert marks.admits(result.board)
    assert result.board.raw >= free.raw - 3
    assert result.to_dict()["restriction"] == {"marked_cells": 1, "symmetric": None}
    assert "among the boards that fit the marks" in result.summary()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"shape": "hex:3", "symmetric": "turn4"}, "not itself symmetric under a quarter turn"),
        ({"shape": "hex:3", "symmetric": "spin"}, "choose turn2"),
        ({"shape": nx.path_graph(3), "symmetric": "mirror"}, "no turns or mirrors"),
        ({"shape": "hex:3", "symmetric": "turn2", "method": "drag"}, "the methods are"),
        ({"shape": "hex:3", "marks": corner(hexagon(2), 1)}, "the marks are for hex:2"),
        ({"marks": symfold.parse_marks("(*,?), (?,?,?), (?,1)")}, "use `complete`"),
        ({}, "a shape, or marks"),
    ],
)
def test_a_restriction_that_makes_no_sense_is_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        symfold.solve(**arguments)


def test_a_networkx_graph_gets_its_own_nodes_back():
    network = nx.grid_2d_graph(5, 5)
    found = symfold.dominate(symfold.graph(network), **RUN)
    assert (len(found.nodes), found.optimal) == (7, True)
    assert nx.is_dominating_set(network, found.nodes)
    things = [object() for _ in range(3)]
    result = symfold.prove(nx.path_graph(things), **RUN)
    assert list(result.board.by_node) == things
    assert list(symfold.count_optimal(result, listed=1).boards[0].by_node) == things
    assert symfold.dominate(nx.Graph(), **RUN).optimal
    marks = corner(result.board.shape, 1)
    for solver in ("auto", "sat"):
        assert list(symfold.complete(marks, solver=solver, **RUN).board.by_node) == things
    assert list(symfold.prove_layers(nx.path_graph(things), 1, **RUN).board.by_node) == things


def test_a_large_star_is_counted_at_once():
    result = symfold.prove(nx.star_graph(6000), **RUN)
    census = symfold.count_optimal(result, listed=1, budget=30)
    assert (census.count, census.count_up_to_symmetry, census.boards) == (1, 1, (result.board,))


@pytest.mark.parametrize("ask", [symfold.count_optimal, partial(symfold.evidence, form="cnf")])
def test_a_least_penalty_through_some_layers_is_not_taken_for_an_optimum(ask):
    with pytest.raises(InputError, match="a result of solve or prove"):
        ask(symfold.prove_layers("hex:2", 1, **RUN))


def test_a_proof_starts_from_a_good_board():
    cube = symfold.prove(nx.hypercube_graph(5), budget=Budget(work=4), workers=1)
    assert cube.board.sum >= 98
    layers = symfold.prove_layers("hex:27", 2, budget=Budget(work=4), workers=1)
    assert layers.penalty <= 100
