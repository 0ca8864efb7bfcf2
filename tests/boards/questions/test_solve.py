from itertools import combinations

import numpy as np
import pytest

from symfold import (
    Board,
    Budget,
    InputError,
    Store,
    contest,
    graph,
    hexagon,
    is_valid,
    solve,
    square,
)
from symfold.boards.model.patterns import first_board


def test_one_worker_and_a_work_budget_repeat_a_run():
    def run(seed):
        trace = []
        budget = Budget(work=12)
        results = contest([9, 10], budget=budget, seed=seed, workers=1, on_progress=trace.append)
        assert trace[-1].tasks == 12
        return [result.board for result in results]

    assert run(1) == run(1) != run(2)


def test_progress_holds_a_valid_board_from_the_start_and_only_improves():
    trace = []
    result = solve(hexagon(9), stop_at=576, on_progress=trace.append)
    boards = [progress.results[0].board for progress in trace]
    assert trace[0].tasks == 0
    assert all(map(is_valid, boards))
    assert [board.raw for board in boards] == sorted(board.raw for board in boards)
    assert boards[-1] == result.board
    assert result.board.raw == 576 <= result.bound


@pytest.mark.parametrize(("order", "raw"), [(1, 0), (2, 12), (3, 39), (4, 87)])
def test_a_run_ends_once_its_board_is_proved(order, raw):
    result = solve(hexagon(order), budget=Budget(seconds=600))
    assert (result.board.raw, result.bound, result.optimal) == (raw, raw, True)


def test_a_second_run_starts_from_the_stores_board_and_bound(tmp_path):
    first, trace = solve(square(5), method="sat", store=tmp_path / "s.db"), []
    second = solve(square(5), store=tmp_path / "s.db", on_progress=trace.append)
    assert (second.board.sum, second.optimal, trace[-1].tasks) == (first.board.sum, True, 0)
    with Store(tmp_path / "s.db") as store:
        assert store.best(square(5)).sum == 63


def test_a_given_board_is_improved_where_it_stands():
    start = first_board(hexagon(70), np.random.default_rng(5))
    result = solve(start.shape, start=start, stop_at=start.raw + 1, workers=1)
    assert result.board.raw > start.raw
    assert np.mean(result.board.values == start.values) > 0.9


@pytest.mark.parametrize(
    ("shape", "options", "cause"),
    [
        (hexagon(101), {}, "up to order 100"),
        (square(300), {}, "up to 50,000 cells"),
        (square(3), {"method": "drag"}, "for hexagons"),
        (square(3), {"method": "magic"}, "no method"),
        (square(3), {"workers": 0}, "workers"),
        (square(3), {"seed": -1}, "seed"),
        (square(3), {"start": Board(square(1), [1])}, "is square:1, not square:3"),
        (square(1), {"start": Board(square(1), [2])}, "invalid"),
    ],
)
def test_what_cannot_be_searched_is_refused(shape, options, cause):
    with pytest.raises(InputError, match=cause):
        solve(shape, **options)


def test_a_dense_graph_is_annealed_first():
    rng = np.random.default_rng(0)
    shape = graph(pair for pair in combinations(range(80), 2) if rng.random() < 0.4)
    assert solve(shape, budget=Budget(work=1), workers=1).method == "anneal"


@pytest.mark.parametrize("edges", [combinations(range(300), 2), ((n, 0) for n in range(1, 9000))])
def test_cliques_and_stars_start_at_their_optimum(edges):
    assert first_board(graph(edges), np.random.default_rng(0)).penalty == 0
