import networkx as nx
import numpy as np
import pytest
from brute_boards import best_boards
from hypothesis import given, settings
from shapes import graphs

from symfold import dominate, graph
from symfold.boards.domination.cover_bound import CoverTask, ShrinkTask
from symfold.boards.model.board import Board
from symfold.boards.model.check import verified


def all_ones(shape):
    return Board(shape, np.ones(shape.size, dtype=int))


def capped(network):
    return graph(network.edges, network.nodes).with_rules(max_value=2)


@settings(max_examples=80)
@given(graphs(9).filter(lambda shape: len(shape.edges)))
def test_reductions_and_the_solver_agree_with_brute_force(shape):
    for ruled in (shape.with_rules(max_value=2), shape.with_rules(weights=[3, 7])):
        optimum, _ = best_boards(ruled)
        exact = CoverTask(all_ones(ruled), 99, 1000)()
        assert exact.bound == verified(exact.board).score == optimum


@pytest.mark.parametrize("seed", range(8))
def test_graphs_that_do_not_reduce(seed):
    shape = capped(nx.random_regular_graph(3, 12, seed))
    optimum, _ = best_boards(shape)
    exact = CoverTask(all_ones(shape), 99, 1000)()
    assert exact.bound == verified(exact.board).score == optimum
    relaxed = CoverTask(all_ones(shape), 0, 0)()
    assert verified(relaxed.board).score <= optimum <= relaxed.bound == 9


def test_a_search_cut_short_claims_only_its_bound():
    outcome = CoverTask(all_ones(capped(nx.hypercube_graph(6))), 99, 1)()
    assert 64 - outcome.bound < 12 <= 64 - verified(outcome.board).raw  # OEIS A000983


@pytest.mark.parametrize(
    ("network", "size"),
    [(nx.hypercube_graph(6), 12), (nx.cycle_graph(4), 2), (nx.star_graph(5), 1)],
)
def test_local_search_finds_a_least_set_and_proves_nothing(network, size):
    outcome = ShrinkTask(all_ones(capped(network)), 20_000, 0)()
    assert outcome.bound is None
    assert len(network) - verified(outcome.board).raw == size


def test_a_graph_with_hubs_is_proved():
    network = nx.barabasi_albert_graph(300, 2, seed=1)
    found = dominate(graph(network.edges, network.nodes), budget=60, workers=1)
    assert found.optimal
    assert nx.is_dominating_set(network, found.cells)


def test_a_run_that_ends_at_once_still_has_a_sensible_bound():
    network = nx.complete_graph(30)
    found = dominate(graph(network.edges), workers=1, stop=lambda _: True)
    assert found.lower_bound == 1
