import pickle
import subprocess
import sys
from collections import Counter

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from symfold.boards.find.anneal import AnnealSearch, search
from symfold.boards.find.anneal.state import AnnealState
from symfold.boards.find.anneal.tasks import Cool, Gain, Regrow, Reheat, Reheated
from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid
from symfold.boards.model.patterns import first_board
from symfold.boards.model.shape import graph, hexagon, king, square, triangle

seeds = st.integers(0, 10**6)


@pytest.fixture(autouse=True)
def short_tasks(monkeypatch):
    monkeypatch.setattr(search, "FIRST_WORK", 500_000)
    monkeypatch.setattr(search, "MAX_WORK", 2_000_000)


def random_graph(size, edges, rng):
    return graph(rng.integers(size, size=(edges, 2)).tolist(), range(size))


def anneal(shape, tasks, seed=0, goal=np.inf):
    rng = np.random.default_rng(seed)
    best, annealer = first_board(shape, rng), AnnealSearch(shape, None, rng)
    for _ in range(tasks):
        task = annealer.next_task(best)
        for board in annealer.absorb(task, pickle.loads(pickle.dumps(task))()).boards:
            assert is_valid(board)
            assert board.score > best.score
            best = board
        if best.score >= goal:
            break
    return best


@given(seeds)
def test_the_raw_score_is_edges_less_defects_plus_errors_on_any_board(seed):
    rng = np.random.default_rng(seed)
    shape = king(3, 4)
    state = AnnealState(shape, rng.integers(1, shape.degrees + 2), 1.0, rng)
    cells = rng.permutation(shape.size)[:5]
    before = state.errors
    change = state.assign(cells, rng.integers(1, shape.degrees[cells] + 2))
    values = state.values.tolist()
    defects = sum(values[a] == values[b] for a, b in shape.edges.tolist())
    for value, around in zip(values, shape.neighbours, strict=True):
        seen = Counter(values[other] for other in around)
        defects += sum(count - 1 for lower, count in seen.items() if lower < value)
    assert state.errors == before + change
    assert state.board().raw == len(shape.edges) - defects + state.errors


@pytest.mark.parametrize(
    ("shape", "optimum"),
    [
        (hexagon(3), 39),
        (square(6), 93 - 36),
        (square(6).with_rules(max_value=4), 90 - 36),
        (square(4).with_rules(weights=[10, 20, 30, 40, 100]), 440),
        (triangle(6), 62 - 21),
        (king(3), 27 - 9),
        (graph([(a, b) for a in range(70) for b in range(a)]), 70 * 69 // 2),
    ],
)
def test_small_boards_reach_their_published_optima(shape, optimum):
    assert anneal(shape, 60, goal=optimum).score == optimum


@given(
    st.none() | st.integers(1, 4), st.none() | st.lists(st.integers(-50, 10**9), min_size=1), seeds
)
def test_any_graph_cap_and_weights_give_valid_boards(cap, weights, seed):
    rng = np.random.default_rng(seed)
    shape = random_graph(int(rng.integers(1, 14)), int(rng.integers(30)), rng)
    shape = shape.with_rules(max_value=cap, weights=weights)
    start = first_board(shape, rng)
    cooled = Cool(shape, start.values, 1.0, 0, 20, 20, seed)().board
    reheated = Reheat(start, (), 1.0, 0, 50_000, seed)().board
    assert is_valid(cooled)
    assert is_valid(reheated)
    assert reheated.score >= start.score


def test_a_longer_run_does_better():
    shape = random_graph(500, 1500, np.random.default_rng(0))
    assert anneal(shape, 1).score < anneal(shape, 16).score


def test_a_large_grid_is_mended_rather_than_melted():
    shape = square(40)
    assert anneal(shape, 4).penalty < 0.7 * first_board(shape, np.random.default_rng(0)).penalty


def test_a_stalled_grid_gives_way_to_a_fresh_pattern():
    shape, rng = square(20), np.random.default_rng(0)
    annealer, poor = AnnealSearch(shape, None, rng), Board(shape, [1] * shape.size)
    annealer.absorb(annealer.next_task(poor), Reheated(poor, []))
    task = next(t for _ in range(30) if isinstance(t := annealer.next_task(poor), Regrow))
    (board,) = annealer.absorb(task, task()).boards
    assert is_valid(board)
    assert board.penalty < 80


def test_a_seed_repeats_its_run():
    assert anneal(hexagon(6), 3, seed=5) == anneal(hexagon(6), 3, seed=5) != anneal(hexagon(6), 3)


def test_another_task_s_gain_is_grafted_only_where_it_fits():
    ones = Board(square(1, 5), [1] * 5)
    fits, breaks = Gain(np.array([0]), np.array([2])), Gain(np.array([1]), np.array([2]))
    assert Reheat(ones, (fits, breaks), 1.0, 0, 0, 0)().board.values.tolist() == [2, 1, 1, 1, 1]


def test_a_killed_cooling_is_taken_up_again():
    rng = np.random.default_rng(0)
    shape = random_graph(20, 40, rng)
    annealer, best = AnnealSearch(shape, None, rng), first_board(shape, rng)
    first = annealer.next_task(best)
    assert not isinstance(annealer.next_task(best), Cool)
    assert not annealer.absorb(first, None).boards
    assert annealer.next_task(best).done == first.done


def test_the_coordinator_does_not_import_numba():
    code = "import sys; from symfold import complete, solve; print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_a_dense_graph_cools_to_a_good_board_on_every_seed():
    shape = graph(nx.gnp_random_graph(60, 0.5, seed=1).edges)
    ones = np.ones(shape.size, dtype=np.int32)
    scores = [Cool(shape, ones, 1.0, 0, 4000, 4000, seed)().board.score for seed in range(3)]
    assert min(scores) >= 520  # at a grid's heat they lie near 500
