import gc

import numpy as np
import pytest
from shapes import keeps_rule

from symfold import hexagon
from symfold.boards.find.lattice import descent
from symfold.boards.find.lattice.encoding import LatticeEncoding
from symfold.boards.find.lattice.scope import (
    ANY,
    CONFINED,
    DEEP_BORDER,
    FREE,
    NARROW,
    OPENING,
    Scope,
    scopes_of,
)
from symfold.boards.find.lattice.tasks import Build, Measure
from symfold.boards.model.patterns import cosets
from symfold.boards.model.penalty import penalty_edges
from symfold.boards.sat.cores import CoreFinder, Objective
from symfold.boards.sat.encoding import Encoding


def built(shape, offset, scope, target):
    measured = Measure(shape, offset, 0)().two_layers if scope.has_diagram else None
    result = Build(shape, offset, scope, measured, 0, target, 1000, 0, 0)()
    assert result.board is None or keeps_rule(shape, result.board.values.tolist())
    return result


def cost_of_two_layers(shape, offset):
    return Measure(shape, offset, 0)().two_layers.diagram.cost


def encoded(shape, offset, scope, layers):
    """With no diagram."""
    may_waste = {value: scope.may_waste(shape, value) for value in range(1, layers + 1)}
    options = scope.options(shape, offset)
    encoding = LatticeEncoding(shape, offset, options, may_waste, np.random.default_rng(0))
    for value in may_waste:
        encoding.add_layer(value)
    return encoding


def least(objective):
    assert CoreFinder(objective).raise_bound(999, 10**6)
    return objective.bound


@pytest.mark.parametrize(("order", "published"), [(11, 28), (12, 30), (18, 46), (24, 72)])
def test_the_best_lattice_has_the_published_least_penalty_of_two_layers(order, published):
    assert min(cost_of_two_layers(hexagon(order), offset) for offset in range(4)) == published


@pytest.mark.parametrize("offset", range(4))
def test_the_diagram_and_the_solver_agree_on_two_layers(offset):
    shape = hexagon(12)
    by_solver = least(encoded(shape, offset, FREE._replace(slack=ANY), 2).objective)
    assert cost_of_two_layers(shape, offset) == by_solver


@pytest.mark.parametrize("offset", range(4))
@pytest.mark.parametrize("scope", [OPENING, OPENING._replace(threes=ANY, seam=True)])
def test_shared_stripes_lose_no_board_of_the_plain_encoding(offset, scope):
    shape = hexagon(10)
    allowed = [(np.flatnonzero(row) + 1).tolist() for row in scope.options(shape, offset)]
    plain = Encoding(shape, layers=3, allowed=allowed)
    for edge in shape.edges[~scope.may_waste(shape, 3)].tolist():
        plain.formula.add(-plain.penalty(*edge))
    shared = encoded(shape, offset, scope, 3)
    twos = abs(shared.holds[:, 1])
    assert len(set(twos[twos > 1])) < (twos > 1).sum()
    assert least(shared.objective) == least(Objective(plain.formula, plain.costs()))


@pytest.mark.parametrize(("order", "offset"), [(16, 0), (17, 3), (19, 1)])
def test_stripes_shared_under_a_diagram_and_beyond_walls_lose_no_board(order, offset, monkeypatch):
    shape = hexagon(order)
    scope = CONFINED._replace(fours=4)
    shared = built(shape, offset, scope, 999)
    monkeypatch.setattr(LatticeEncoding, "_is_striped", lambda *_: np.zeros(shape.size, dtype=bool))
    plain = built(shape, offset, scope, 999)
    assert shared.board.penalty == shared.least == plain.least


def test_walls_save_penalties_on_a_large_hexagon():
    shape = hexagon(45)
    walled = built(shape, 0, CONFINED, 999).board
    assert walled.penalty + 5 <= built(shape, 0, CONFINED._replace(walls=0), 999).least


def test_kissat_descends_to_the_same_penalty(monkeypatch):
    monkeypatch.setattr(descent, "_LARGE_FORMULA", 0)
    monkeypatch.setattr(descent, "_QUICK_CONFLICTS", 1)
    encoding = encoded(hexagon(11), 0, OPENING, 4)
    by_kissat = descent.Descent(encoding)
    expected = built(hexagon(11), 0, OPENING, 999).board.penalty
    assert by_kissat.descend(expected + 2, 1000) == by_kissat.board.penalty == expected
    assert keeps_rule(hexagon(11), by_kissat.board.values.tolist())


def test_the_openings_formula_grows_with_the_border():
    small, large = (encoded(hexagon(n), 3, OPENING, 4).objective.formula for n in (30, 60))
    assert len(large.clauses) < 2.2 * len(small.clauses)


@pytest.mark.parametrize(("order", "offset", "record"), [(7, 1, 17), (17, 3, 55), (22, 2, 71)])
def test_the_narrow_scope_holds_a_record_and_nothing_better(order, offset, record):
    result = built(hexagon(order), offset, NARROW, record + 2)
    assert result.board.penalty == result.least == record


@pytest.mark.parametrize(("order", "offset", "record"), [(16, 0, 47), (19, 1, 60)])
def test_a_wider_scope_holds_what_the_narrow_one_lacks(order, offset, record):
    assert built(hexagon(order), offset, NARROW, record).least == record + 1
    assert built(hexagon(order), offset, DEEP_BORDER, record).board.penalty == record


@pytest.mark.parametrize("order", [3, 4])
def test_the_last_scope_has_the_true_optimum(order):
    shape = hexagon(order)
    result = built(shape, 1, scopes_of(shape)[-1], 5)
    assert result.board.penalty == result.least == 3


@pytest.mark.parametrize("order", [2, 5, 20, 60])
def test_the_widening_never_narrows_and_ends_in_no_assumption(order):
    shape = hexagon(order)
    scopes = scopes_of(shape)
    assert not any(a.contains(b) for at, a in enumerate(scopes) for b in scopes[at + 1 :])
    assert np.array_equal(scopes[-1].options(shape, 1).sum(axis=1), shape.degrees + 1)
    assert all(scopes[-1].may_waste(shape, value).all() for value in range(1, 5))


@pytest.mark.parametrize("slack", [1, ANY])
def test_a_board_keeps_to_every_part_of_its_scope(slack):
    shape = hexagon(13)
    scope = Scope(slack, corner=3, twos=2, threes=6, walls=0, strays=4, fours=7, depth=6)
    board = built(shape, 3, scope, 999).board
    expected = [(1, 4, {0}), (2, 4, {1, 6}), (3, 4, {2, 3, 4, 5}), (3, 6, {3, 4}), (4, 7, {2, 5})]
    for value, rings, allowed in expected:
        assert set(cosets(shape, 3)[(board.values == value) & (shape.rings > rings)]) <= allowed
    wasted = penalty_edges(board)
    upper = wasted[board.values[wasted].min(axis=1) > 2]
    assert shape.rings[upper].sum(axis=1).max() < 6


def test_a_task_leaves_the_garbage_collector_on():
    built(hexagon(4), 0, OPENING, 99)
    assert gc.isenabled()
