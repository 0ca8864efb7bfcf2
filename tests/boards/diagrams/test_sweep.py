from dataclasses import replace

import numpy as np
import pytest
from brute_boards import best_boards, penalty_through, valid_boards
from hypothesis import given, settings
from hypothesis import strategies as st

from symfold.boards.diagrams import refinement
from symfold.boards.diagrams.kernels import TARGET, VALUE
from symfold.boards.diagrams.meter import Meter
from symfold.boards.diagrams.prices import layer_prices, score_prices
from symfold.boards.diagrams.sectors import is_regular, sweep_of
from symfold.boards.diagrams.sweep import board_within, first_layers, survives
from symfold.boards.model.board import Board
from symfold.boards.model.check import verified
from symfold.boards.model.patterns import repaired
from symfold.boards.model.shape import Shape, hexagon, king, square, triangle
from symfold.boards.model.symmetry import symmetries

TINY = [square(1), square(2), square(3), king(2), triangle(2), triangle(3), hexagon(2)]


def whole(shape):
    return sweep_of(shape, int(shape.rings.max()))


def board_with(shape, prices, budget):
    sweep = whole(shape)
    first = first_layers(sweep, prices, budget, Meter())
    values = first and board_within(sweep, prices, first, budget, Meter())
    return values and verified(Board(shape, np.array(values)[np.argsort(sweep.closed.cells)]))


def has_path(diagram, values):
    node = 0
    for (starts, arcs, _), value in zip(diagram, values, strict=True):
        onward = {arc[VALUE]: arc[TARGET] for arc in arcs[starts[node] : starts[node + 1]]}
        if (node := onward.get(value if value <= 2 else 0)) is None:
            return False
    return True


@settings(max_examples=60)
@given(
    st.sampled_from(TINY),
    st.none() | st.integers(1, 4),
    st.none() | st.lists(st.integers(-3, 12), min_size=1, max_size=5),
)
def test_the_optimum_is_that_of_brute_force(plain, cap, weights):
    shape = plain.with_rules(max_value=cap, weights=weights)
    optimum, _ = best_boards(shape)
    prices = score_prices(shape)
    assert board_with(shape, prices, prices.budget(optimum)).score == optimum
    assert not board_with(shape, prices, prices.budget(optimum + 1))


@pytest.mark.parametrize("shape", [square(3), triangle(3), hexagon(2)])
def test_every_board_has_an_image_that_survives_at_its_own_cost(shape):
    sweep = whole(shape)
    prices = layer_prices(shape, 2)
    diagrams = {}
    for values in valid_boards(shape):
        cost = penalty_through(shape, values, 2)
        if cost not in diagrams:
            diagrams[cost] = first_layers(sweep, prices, cost, Meter())
        images = np.array(values)[symmetries(shape)][:, sweep.closed.cells]
        assert any(has_path(diagrams[cost], image) for image in images.tolist())


@settings(max_examples=40)
@given(
    st.sampled_from([hexagon(4), hexagon(5), square(6), square(7), king(6), triangle(9)]),
    st.integers(1, 5),
    st.integers(0, 2**32),
)
def test_so_has_a_larger_board_on_any_number_of_rings(shape, rings, seed):
    """Any value but the board's own is priced out, so that a poor board's sweep is quick."""
    values = np.random.default_rng(seed).integers(1, shape.top_value + 1, shape.size)
    board = verified(repaired(shape, values))
    budget = penalty_through(shape, board.values, 3)
    sweep = sweep_of(shape, min(rings, int(shape.rings.max())))

    def does_survive(image, budget):
        regrets = 1000 * (np.minimum(image, 4)[:, None] != np.arange(1, 5))
        prices = replace(layer_prices(shape, 3), regrets=regrets)
        first = first_layers(sweep, prices, budget, Meter())
        return bool(first) and survives(sweep, prices, first, budget, 3, Meter())

    images = board.values[symmetries(shape)]
    assert any(does_survive(image, budget) for image in images)
    if sweep.lap == shape.size:
        assert not does_survive(board.values, budget - 1)


@pytest.mark.parametrize(
    ("order", "layers", "least"), [(9, 1, 18), (11, 1, 18), (12, 1, 27), (6, 2, 12), (12, 2, 30)]
)
def test_rokickis_least_penalties(order, layers, least):
    shape = hexagon(order)
    prices = layer_prices(shape, layers)
    assert first_layers(whole(shape), prices, least, Meter())
    assert not first_layers(whole(shape), prices, least - 1, Meter())


def test_levels_that_are_made_again_give_the_same_diagram(monkeypatch):
    shape = hexagon(5)

    def arcs():
        diagram = first_layers(whole(shape), score_prices(shape), 9, Meter())
        return [len(level.arcs) for level in diagram]

    kept = arcs()
    monkeypatch.setattr(refinement, "_MAX_BYTES_SPARED", 5000)
    assert arcs() == kept


def test_only_a_shape_that_a_rotation_fits_is_regular():
    others = [
        square(4, 5),
        square(4).with_rules(wrap=True),
        Shape("hex", 3, 3, blocked=frozenset({0})),
    ]
    assert all(map(is_regular, TINY))
    assert not any(map(is_regular, others))
