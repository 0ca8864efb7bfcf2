import networkx as nx
import numpy as np
import pytest
from brute_boards import best_boards
from hypothesis import given, settings
from shapes import graphs

from symfold import dominate, graph
from symfold.boards.domination import problem
from symfold.boards.domination.cover_bound import CoverTask
from symfold.boards.domination.shrinking import ShrinkTask
from symfold.boards.model.board import Board
from symfold.boards.model.check import verified
from symfold.boards.search.goal import Goal


def from_all_ones(shape):
    return Goal(shape), Board(shape, np.ones(shape.size, dtype=int))


@pytest.fixture
def _no_cores(monkeypatch):
    monkeypatch.setattr(problem, "_SMALL_PART", 0)
    problem.problem_of.cache_clear()


def capped(network):
    return graph(network.edges, network.nodes).with_rules(max_value=2)


@settings(max_examples=80)
@given(graphs(9).filter(lambda shape: len(shape.edges)))
def test_reductions_and_the_solver_agree_with_brute_force(shape):
    for ruled in (shape.with_rules(max_value=2), shape.with_rules(weights=[3, 7])):
        optimum, _ = best_boards(ruled)
        exact = CoverTask(*from_all_ones(ruled), 1000)()
        assert exact.bound == verified(exact.board).score == optimum


@pytest.mark.usefixtures("_no_cores")
@pytest.mark.parametrize("seed", range(8))
def test_graphs_that_do_not_reduce(seed):
    shape = capped(nx.random_regular_graph(3, 12, seed))
    optimum, _ = best_boards(shape)
    exact = CoverTask(*from_all_ones(shape), 1000)()
    assert exact.bound == verified(exact.board).score == optimum
    relaxed = CoverTask(*from_all_ones(shape), 0)()
    assert verified(relaxed.board).score <= optimum <= relaxed.bound == 9


@pytest.mark.usefixtures("_no_cores")
def test_a_search_cut_short_claims_only_its_bound():
    outcome = CoverTask(*from_all_ones(capped(nx.hypercube_graph(6))), 1)()
    assert 64 - outcome.bound < 12 <= 64 - verified(outcome.board).raw  # OEIS A000983


@pytest.mark.parametrize(
    ("network", "size"),
    [(nx.hypercube_graph(6), 12), (nx.cycle_graph(4), 2), (nx.star_graph(5), 1)],
)
@pytest.mark.usefixtures("_no_cores")
def test_local_search_finds_a_least_set(network, size):
    outcome = ShrinkTask(*from_all_ones(capped(network)), 20_000, 0)()
    assert len(network) - verified(outcome).raw == size


def test_many_small_components_are_settled_by_the_first_task():
    lengths = [5 + n % 26 for n in range(300)]
    shape = capped(nx.disjoint_union_all(map(nx.cycle_graph, lengths)))
    outcome = CoverTask(*from_all_ones(shape), 0)()
    assert outcome.bound == outcome.board.raw == shape.size - sum(-(-n // 3) for n in lengths)


def test_a_graph_with_hubs_is_proved():
    network = nx.barabasi_albert_graph(300, 2, seed=1)
    found = dominate(graph(network.edges, network.nodes), budget=60, workers=1)
    assert found.optimal
    assert nx.is_dominating_set(network, found.cells)


def test_a_run_that_ends_at_once_still_has_a_sensible_bound():
    network = nx.complete_graph(30)
    found = dominate(graph(network.edges), workers=1, stop=lambda _: True)
    assert found.lower_bound == 1
