from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from brute_boards import best_boards, penalty_through, valid_boards
from hypothesis import given, settings
from hypothesis import strategies as st

from symfold import read_boards
from symfold.boards.diagrams.meter import Meter, Overrun
from symfold.boards.diagrams.prices import BARRED, barring, layer_prices, score_prices
from symfold.boards.diagrams.sweep import levels, passes
from symfold.boards.diagrams.sweep.kernels import Level
from symfold.boards.diagrams.sweep.passes import Setting, level_key
from symfold.boards.diagrams.sweep.refutation import Refutation
from symfold.boards.diagrams.sweep.sectors import is_regular, rotations, route_of
from symfold.boards.diagrams.sweep.shelf import Shelf
from symfold.boards.diagrams.sweep.stages import Planner, Stage, rings_of
from symfold.boards.model.board import Board
from symfold.boards.model.check import verified
from symfold.boards.model.patterns import repaired
from symfold.boards.model.shape import Shape, hexagon, square, triangle

TINY = [square(1), square(2), square(3), triangle(2), triangle(3), triangle(4), hexagon(2)]
HEXAGONS = __file__.rpartition("tests")[0] + "examples/boards/hexagons.txt"


def refutation(shape, prices, budget, plan=None, shelf=None, meter=None, threads=None):
    route = route_of(shape)
    plan = plan or Planner(10, route.most_rings, len(prices.equal), route.is_whole)
    setting = Setting(route, prices, budget, shelf or Shelf(None, 0), meter or Meter(), threads)
    return Refutation(setting, plan)


def settled(sweep):
    while not sweep.is_settled:
        sweep.step()
    return sweep


def listed(stages):
    return lambda done: stages[len(done)] if len(done) < len(stages) else None


def has_path(shelf, done, shape, values):
    """Whether the diagram has the board, within its allowances. `values` go by cell."""
    route = route_of(shape)
    node = spent = 0
    for turn in (turn for turn in range(route.lap) if level_key(turn) in shelf):
        level = Level(*shelf[level_key(turn)])
        value = values[route.cells[turn]]
        label = value if route.rings[turn] <= rings_of(done, value) else 0
        arcs = np.flatnonzero((level.sources == node) & (level.labels & 15 == label))
        if not len(arcs):
            return False
        node = np.searchsorted(level.starts, arcs[0], side="right") - 1
        spent += level.costs[arcs[0]]
        if spent > level.allowances[node]:
            return False
    return True


def assert_every_stage_keeps(board, prices, budget, plan=None):
    shape = board.shape
    shelf = Shelf(None, 0)
    sweep = refutation(shape, prices, budget, plan, shelf)
    images = board.values[rotations(shape)].tolist()
    while not sweep.is_settled:
        sweep.step()
        if sweep.standing.position is None and not sweep.has_ended:
            done = sweep.standing.done
            images = [image for image in images if has_path(shelf, done, shape, image)]
            assert images, done[-1]
    return sweep


@st.composite
def stage_lists(draw, rings, layers):
    """Any stages that decide no cell before its layer below, and then those that finish."""
    decided = [rings] + [0] * layers
    stages = []
    choices = st.tuples(st.integers(1, layers), st.integers(1, rings), st.booleans())
    for layer, wanted, is_closed in draw(st.lists(choices, max_size=8)):
        if width := min(wanted, decided[layer - 1]):
            stages.append(Stage(layer, width, is_closed))
            decided[layer] = max(decided[layer], width)
    finish = [Stage(layer, rings, is_closed=True) for layer in range(1, layers + 1)]
    return [stage for stage in stages if stage != finish[-1]] + finish


@settings(max_examples=60)
@given(st.sampled_from(TINY), st.none() | st.integers(1, 4), st.data())
def test_any_stages_give_the_optimum_of_brute_force(plain, cap, data):
    shape = plain.with_rules(max_value=cap)
    optimum, _ = best_boards(shape)
    prices = score_prices(shape)
    plan = listed(data.draw(stage_lists(int(shape.rings.max()), len(prices.equal))))
    sweep = settled(refutation(shape, prices, prices.budget(optimum), plan))
    by_cell = np.array(sweep.values)[np.argsort(route_of(shape).cells[: shape.size])]
    assert verified(Board(shape, by_cell)).score == optimum
    assert prices.score(sweep.standing.least) >= optimum
    assert settled(refutation(shape, prices, prices.budget(optimum + 1), plan)).standing.is_refuted


@pytest.mark.parametrize("shape", [square(3), triangle(3), hexagon(2)])
def test_every_board_has_a_rotation_that_survives_at_its_own_cost(shape):
    prices = layer_prices(shape, 2)
    rings = int(shape.rings.max())
    plan = listed([Stage(layer, rings, closed) for closed in (False, True) for layer in (1, 2)])
    sweeps = {}
    for values in valid_boards(shape):
        cost = penalty_through(shape, values, 2)
        if cost not in sweeps:
            shelf = Shelf(None, 0)
            sweeps[cost] = (
                shelf,
                settled(refutation(shape, prices, cost, plan, shelf)).standing.done,
            )
        images = np.array(values)[rotations(shape)].tolist()
        assert any(has_path(*sweeps[cost], shape, image) for image in images)


@settings(max_examples=15)
@given(
    st.sampled_from([hexagon(4), hexagon(6), square(6), square(7), triangle(9)]),
    st.integers(0, 2**32),
    st.data(),
)
def test_so_has_a_larger_board_through_any_stages(shape, seed, data):
    """Only the board's own values are allowed, so that a poor board's sweep is quick."""
    values = np.random.default_rng(seed).integers(1, shape.top_value + 1, shape.size)
    board = verified(repaired(shape, values))
    plan = listed(data.draw(stage_lists(int(shape.rings.max()), 3)))
    budget = penalty_through(shape, board.values, 3)

    def survives(image, budget):
        prices = barring(layer_prices(shape, 3), image[:, None] == np.arange(1, 8), BARRED)
        return not settled(refutation(shape, prices, budget, plan)).standing.is_refuted

    images = board.values[rotations(shape)]
    assert any(survives(image, budget) for image in images)
    assert not any(survives(image, budget - 1) for image in images[:2])


def test_a_record_is_a_path_of_every_stage():
    (board,) = (board for board in read_boards(HEXAGONS) if board.shape == hexagon(12))
    assert assert_every_stage_keeps(board, score_prices(board.shape), board.penalty).values


def test_so_it_is_on_the_widest_frontier():
    """The 1s of every rotation are allowed, and no others, which leaves little work."""
    (board,) = (board for board in read_boards(HEXAGONS) if board.shape == hexagon(27))
    shape = board.shape
    allowed = np.ones((shape.size, 7), bool)
    allowed[:, :2] = (board.values[rotations(shape)][:, :, None] == (1, 2)).any(axis=0)
    prices = barring(score_prices(shape), allowed, BARRED)
    stages = [Stage(1, 10), Stage(2, 10), Stage(1, 27, True), Stage(2, 27, True)]
    assert route_of(shape).walk(27, is_closed=True, has_tail=False).width > 50
    assert_every_stage_keeps(board, prices, board.penalty, listed(stages))


@pytest.mark.parametrize(
    ("order", "layers", "least"), [(9, 1, 18), (11, 1, 18), (6, 2, 12), (12, 2, 30), (7, 3, 16)]
)
def test_rokickis_least_penalties(order, layers, least):
    shape = hexagon(order)
    prices = layer_prices(shape, layers)
    assert settled(refutation(shape, prices, least)).values
    assert settled(refutation(shape, prices, least - 1)).standing.is_refuted


def test_restarts_disk_and_threads_give_the_same_diagrams(monkeypatch, tmp_path):
    shape = hexagon(7)
    prices = score_prices(shape)
    plain = settled(refutation(shape, prices, 16)).standing
    monkeypatch.setattr(passes, "_MOVES_PER_STEP", 30_000)
    monkeypatch.setattr(levels, "_MOVES_PER_PIECE", 2000)
    monkeypatch.setattr(levels, "_PIECES_PER_COPY", 2)
    with ThreadPoolExecutor(2) as threads:
        shelf = Shelf(tmp_path, 20_000, threads)
        sweep = settled(refutation(shape, prices, 16, None, shelf, None, threads))
    assert sweep.standing.done == plain.done
    assert sweep.standing.work > plain.work
    assert any(tmp_path.iterdir())


def test_a_level_that_does_not_fit_the_memory_is_not_begun():
    shape = hexagon(9)
    meter = Meter(memory=10_000)
    with pytest.raises(Overrun):
        settled(refutation(shape, score_prices(shape), 23, meter=meter))
    assert meter.is_out_of_memory


@pytest.mark.parametrize("steps", [2, 9, 14])
def test_the_budget_may_fall_at_any_step(steps, monkeypatch):
    monkeypatch.setattr(passes, "_MOVES_PER_STEP", 20_000)
    shape = hexagon(6)
    route = route_of(shape)
    prices = score_prices(shape)
    plan = Planner(3, route.most_rings, 7, is_whole=True)
    for budget in (13, 12):
        setting = Setting(route, prices, 14, Shelf(None, 0), Meter())
        sweep = Refutation(setting, plan)
        for _ in range(steps):
            sweep.step()
        lower = settled(Refutation(replace(setting, budget=budget), plan, sweep.standing))
        assert lower.standing.is_refuted == (budget == 12)


def test_only_a_shape_that_a_rotation_fits_is_regular():
    others = [
        square(4, 5),
        square(4).with_rules(wrap=True),
        Shape("hex", 3, 3, blocked=frozenset({0})),
    ]
    assert all(map(is_regular, TINY))
    assert not any(map(is_regular, others))
