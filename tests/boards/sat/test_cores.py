import math

import pytest
from hypothesis import given
from shapes import brute_best, graphs, ruled

from symfold.boards.model.check import is_valid
from symfold.boards.model.shape import graph, hexagon
from symfold.boards.sat.cores import CoreFinder, Objective, finish
from symfold.boards.sat.encoding import Encoding


def encoded(shape, **options):
    encoding = Encoding(shape, **options)
    return encoding, Objective(encoding.formula, encoding.costs())


@given(ruled(graphs()))
def test_cores_reach_the_optimum_of_a_brute_force(shape):
    encoding, objective = encoded(shape)
    board = encoding.decode(CoreFinder(objective).raise_bound(math.inf, 10**6))
    assert is_valid(board)
    assert board.score == shape.ceiling - objective.bound == brute_best(shape)


@given(ruled(graphs()))
def test_a_limit_admits_the_optimum_and_nothing_better(shape):
    least = shape.ceiling - brute_best(shape)
    _, found = encoded(shape)
    CoreFinder(found).raise_bound(least // 2 - 1, 10**6)
    for cost in (least, least - 1):
        encoding, objective = encoded(shape)
        objective.replay(found.cores)
        objective.limit(cost)
        assert bool(finish(encoding.formula, 10**6)) == (cost == least)


def test_cores_of_one_layer_hold_for_all():
    _, shallow = encoded(hexagon(3), layers=1)
    CoreFinder(shallow).raise_bound(math.inf, 10**6)
    encoding, deep = encoded(hexagon(3))
    deep.replay(shallow.cores)
    assert deep.bound == 2
    assert encoding.decode(CoreFinder(deep).raise_bound(math.inf, 10**6)).raw == 39


@pytest.mark.parametrize("leaves", [9, 20])
def test_a_hub_with_many_neighbours_is_charged_for_each_repeat(leaves):
    spokes = [("hub", leaf) for leaf in range(leaves)]
    shape = graph([*spokes, (0, 1)])
    encoding, objective = encoded(shape, allowed=[{2}] + [None] * leaves)
    board = encoding.decode(CoreFinder(objective).raise_bound(math.inf, 10**6))
    assert (board.raw, objective.bound) == (3, leaves - 2)


def test_a_call_keeps_to_its_conflicts():
    shape = hexagon(6)
    _, objective = encoded(shape)
    objective.limit(12)
    finder = CoreFinder(objective)
    for _ in range(5):
        assert finder.solve([], 100) is None
    assert finder._solver.accum_stats()["conflicts"] < 550
