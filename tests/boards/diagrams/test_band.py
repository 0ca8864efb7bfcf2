import numpy as np
import pytest
from brute_boards import best_boards
from hypothesis import given, settings
from hypothesis import strategies as st

from symfold.boards.diagrams.band import band_of, least_cost
from symfold.boards.diagrams.meter import Meter
from symfold.boards.diagrams.prices import bounding_prices, layer_prices
from symfold.boards.model.patterns import first_board
from symfold.boards.model.shape import Shape, hexagon, king, square, triangle
from symfold.boards.prove.row_bound import RowTask
from symfold.boards.search.goal import Goal


@st.composite
def grids(draw, plain):
    whole = draw(st.sampled_from(plain))
    blocked = draw(st.just(frozenset()) | st.frozensets(st.integers(0, whole.size - 1), max_size=3))
    weights = st.lists(st.integers(-3, 12), min_size=1, max_size=5)
    return Shape(whole.kind, whole.height, whole.width, blocked=blocked).with_rules(
        max_value=draw(st.none() | st.integers(1, 5)), weights=draw(st.none() | st.none() | weights)
    )


def bound(shape, rings, layers, laps, target):
    prices = bounding_prices(shape)
    layers = min(layers, shape.top_value)
    band = band_of(shape, rings, laps)
    return prices.score(least_cost(band, prices, layers, prices.budget(target), Meter()))


WALKS = st.tuples(st.integers(1, 3), st.integers(1, 4), st.integers(1, 4))


@settings(max_examples=100)
@given(grids([square(3), square(2, 4), king(2, 3), triangle(3), hexagon(2)]), WALKS)
def test_no_bound_passes_the_brute_force_optimum(shape, walk):
    optimum, _ = best_boards(shape)
    assert bound(shape, *walk, optimum) >= optimum
    assert bound(shape, *walk, optimum - 3) >= optimum


@settings(max_examples=60)
@given(grids([square(5), square(6), square(4, 7), king(4), triangle(7), hexagon(4)]), WALKS)
def test_nor_the_optimum_of_a_shape_with_an_inside(shape, walk):
    score = first_board(shape, np.random.default_rng(0)).score
    targets = tuple(range(Goal(shape).first_bound(), score - 1, -1))
    tasks = (RowTask(Goal(shape), (target,), np.inf, 0.0)() for target in targets)
    optimum = next(outcome.board.score for outcome in tasks if outcome.board)
    assert bound(shape, *walk, optimum) >= optimum


# Rokicki's least penalties through layers 1 and 2. The budget is as tight as it can be.
@pytest.mark.parametrize(
    ("order", "layers", "least"),
    [(5, 1, 7), (7, 1, 12), (11, 1, 18), (18, 1, 36), (25, 1, 54), (6, 2, 12), (7, 2, 15)],
)
def test_laps_stay_within_the_published_penalties(order, layers, least):
    shape = hexagon(order)
    band = band_of(shape, min(order - 1, 7), 4)
    assert band.sectors == 6
    assert (
        0.6 * least < least_cost(band, layer_prices(shape, layers), layers, least, Meter()) <= least
    )


def test_laps_win_back_what_the_cut_loses():
    shape = hexagon(27)
    once, often = (shape.ceiling - bound(shape, 8, 1, laps, 0) for laps in (1, 4))
    assert (once, often) == (62, 65)


def test_a_cap_is_bounded_by_the_inside_and_the_border_together():
    shape = square(30).with_rules(max_value=3)
    assert bound(shape, 4, 1, 1, 0) < Goal(shape).first_bound()


def test_a_mask_has_a_bound_from_each_of_its_borders():
    hole = frozenset(row * 40 + column for row in range(14, 26) for column in range(14, 26))
    shape = Shape("square", 40, 40, blocked=hole)
    plain = square(40)
    assert shape.ceiling - bound(shape, 6, 1, 1, 0) > plain.ceiling - bound(plain, 6, 1, 1, 0)


def test_an_overrun_gives_what_was_proved_by_then():
    shape = hexagon(27)
    meter = Meter(10**6)
    assert 0 < least_cost(band_of(shape, 8, 1), layer_prices(shape, 1), 1, 99, meter) < 62
    assert meter.overran
