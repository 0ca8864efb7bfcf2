import random
from dataclasses import replace

import networkx as nx
import pytest
from transport.brute import Space

from symfold import Budget, InputError
from symfold.transport import (
    Apart,
    Item,
    Puzzle,
    builtin_puzzle,
    conflict_puzzle,
    least_capacity,
    solve_crossing,
)
from symfold.transport.ferry import formula, solve, table
from symfold.transport.ferry.definition import as_ferry
from symfold.transport.search.solve import search_classes
from symfold.transport.search.watch import Watch


def test_each_search_agrees_with_brute_force():
    lengths = set()
    for seed in range(70):
        rng = random.Random(seed)
        graph = nx.gnp_random_graph(rng.randint(1, 6), rng.choice([0.15, 0.3, 0.6]), seed)
        puzzle = conflict_puzzle(graph, capacity=rng.randint(2, 4))
        ferry, best = as_ferry(puzzle), Space(puzzle).best
        assert solve.search_ferry(ferry, Watch()).steps == best, seed
        walks = [table.shortest_walk(ferry, Watch())]
        if best:
            walks.append(formula.walk_of(ferry, int(best), Watch()))
            assert best == 1 or formula.walk_of(ferry, int(best) - 2, Watch()) is None
        for walk in walks:
            assert (walk and len(walk) - 1) == best, seed
            assert walk is None or ferry.plan(walk).fault() is None
        lengths.add(best)
    assert lengths >= {None, 1, 3, 5, 7}


@pytest.mark.parametrize(
    ("graph", "seats", "trips"),
    [
        (nx.path_graph(3), 1, 7),
        (nx.star_graph(3), 2, 5),
        (nx.star_graph(23), 2, 45),
        (nx.petersen_graph(), 6, 5),
        (nx.grid_2d_graph(4, 4), 8, 3),
        (nx.path_graph(24), 12, 3),
        (nx.grid_2d_graph(4, 6), 12, 3),
        (nx.complete_graph(30), 29, 3),
        (nx.path_graph(61), 30, 7),
    ],
)
def test_least_boats(graph, seats, trips):
    result = least_capacity(conflict_puzzle(graph))
    assert (result.capacity, result.steps) == (seats + 1, trips)
    assert result.plan.puzzle.capacity == result.to_dict()["capacity"] == seats + 1


def test_the_table_and_the_formula_agree_on_trees(monkeypatch):
    trees = [nx.barabasi_albert_graph(16, 1, seed) for seed in range(6)]
    by_table = [least_capacity(conflict_puzzle(tree)) for tree in trees]
    monkeypatch.setattr(table, "MAX_CELLS", 0)
    for result in by_table:
        assert solve_crossing(result.plan.puzzle).steps == result.steps


def test_the_least_capacity_of_other_puzzles():
    assert least_capacity(builtin_puzzle("missionaries", size=4)).capacity == 3
    assert least_capacity(builtin_puzzle("jealous-husbands", size=6), count=True).capacity == 4
    heavy = Puzzle([Item("ox", weight=9), Item("boy", weight=1)], max_weight=5)
    result = least_capacity(heavy)
    assert (result.status, result.capacity) == ("unsolvable", None)
    result = least_capacity(builtin_puzzle("missionaries", size=40), budget=Budget(work=5))
    assert (result.status, result.capacity) == ("limit", None)


def test_the_general_search_tries_few_loads_that_leave_a_conflict():
    """A second driver makes it another puzzle. There are 2.7 million loads of the first kind."""
    path = conflict_puzzle(nx.path_graph(24), capacity=13)
    puzzle = replace(path, drivers=["ferryman", "0"])
    assert as_ferry(puzzle) is None
    assert search_classes(puzzle, Watch(20)).steps == 3


def test_only_alcuins_rules_are_taken_for_his():
    puzzle = conflict_puzzle([("a", "b"), ("b", "c"), ("c", "c")], ["ferryman"])
    assert as_ferry(puzzle).ferryman == "ferryman 2"
    assert as_ferry(puzzle).foes == {"ferryman": set(), "a": {"b"}, "b": {"a", "c"}, "c": {"b"}}
    assert as_ferry(replace(puzzle, rules=[Apart("a", "b", ["ferryman 2", "c"])])) is None
    assert as_ferry(replace(puzzle, empty=True)) is None


@pytest.mark.parametrize("edges", [["ab"], [(1,)], [(1, "1")], nx.path_graph(1000)])
def test_bad_graphs(edges):
    with pytest.raises(InputError):
        conflict_puzzle(edges)
