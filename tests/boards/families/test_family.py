from itertools import product

import numpy as np
import pytest

from symfold.boards.families.family import ANY, LATTICES, Family, Width, first_widths, later_widths
from symfold.boards.families.search import FamilySearch, _key
from symfold.boards.families.tasks import Attempt, Survey
from symfold.boards.model.check import verified
from symfold.boards.model.patterns import cosets, first_board
from symfold.boards.model.penalty import penalty_edges
from symfold.boards.model.shape import hexagon
from symfold.boards.store import Store
from symfold.boards.windows.ideal import IdealSearch


@pytest.fixture
def store():
    with Store() as store:
        yield store


def work(search, best, most):
    """Run a search in this process. Returns its best board and its tasks."""
    tasks = []
    while len(tasks) < most and (task := search.next_task(best)):
        tasks.append(task)
        findings = search.absorb(task, task())
        assert findings.bound is None  # what holds in a family is no bound on the shape
        best = max([best, *map(verified, findings.boards)], key=lambda board: board.raw)
    return best, tasks


def test_a_familys_board_keeps_its_lattice_and_its_target():
    shape, family = hexagon(11), Family(0, 1, first_widths(11)[0])
    cores, bound, _, _ = Survey(shape, family, [], 2, 99, 2000, 0)()
    board = Attempt(shape, family, cores, 4, bound, 28, 10**6, 0, 0)().board
    assert bound <= verified(board).penalty == 28
    inside = shape.rings > 1
    assert np.array_equal(board.values[inside] == 1, cosets(shape)[inside] == 0)
    assert Attempt(shape, family, cores, 4, bound, 27, 10**6, 0, 0)() == (None, True)


def test_the_schedule_finds_a_record_unaided(store):
    shape, rng = hexagon(12), np.random.default_rng(0)
    best, _ = work(FamilySearch(shape, store.for_shape(shape), rng), first_board(shape, rng), 16)
    assert best.raw == 1090


def test_a_second_search_repeats_no_survey_and_widens(store):
    shape, rng = hexagon(9), np.random.default_rng(0)
    best, first = work(FamilySearch(shape, store.for_shape(shape), rng), first_board(shape, rng), 9)
    _, second = work(FamilySearch(shape, store.for_shape(shape), rng), best, 6)
    surveys = [(t.family, t.layers) for t in first + second if isinstance(t, Survey)]
    assert len(set(surveys)) == len(surveys)
    assert any(task.family.width != first_widths(9)[0] for task in second)


def test_the_widening_passes_a_width_that_a_wider_one_has_ruled_out(store):
    shape, rng = hexagon(9), np.random.default_rng(0)
    shape_store, (narrow, wide, inside, following, *_) = store.for_shape(shape), first_widths(9)
    assert wide.contains(inside)
    for pair, width in product(LATTICES, (narrow, wide)):
        notes = {"layers": 3, "bound": 999, "floor": 999, "first_bound": 20}
        shape_store.remember(_key(Family(*pair, width)), notes)
    task = FamilySearch(shape, shape_store, rng).next_task(first_board(shape, rng))
    assert task.family.width == following


@pytest.mark.parametrize("order", [2, 5, 9, 27, 40])
def test_the_widening_ends_in_no_assumption(order):
    *_, last = later_widths(order)
    assert last.corner >= order - 1


@pytest.mark.parametrize(("offset", "coset"), LATTICES)
def test_a_board_keeps_to_every_part_of_its_width(offset, coset):
    shape, family = hexagon(12), Family(offset, coset, Width(2, 3, 0, 6, 0))
    cores, bound, exact, _ = Survey(shape, family, [], 3, 99, 6000, 0)()
    board = verified(Attempt(shape, family, cores, 5, bound, bound + 4, 10**6, 0, 0)().board)
    assert exact
    assert bound <= board.penalty <= bound + 4
    for value, rings, pair in ((2, 2, coset), (3, 3, 3 * coset % 7)):
        inside = (board.values == value) & (shape.rings > rings)
        assert set(cosets(shape, offset)[inside]) <= {pair, 7 - pair}
    assert shape.rings[penalty_edges(board)].sum(axis=1).max() < 6


def test_a_family_that_assumes_nothing_has_the_true_optimum():
    shape, family = hexagon(4), Family(1, 1, Width(ANY, ANY, ANY, ANY, ANY))
    assert Survey(shape, family, [], 5, 99, 10**6, 0)()[1:3] == (3, True)


def test_a_wider_family_never_has_a_higher_optimum():
    shape = hexagon(10)
    found = {
        w: Survey(shape, Family(1, 3, w), [], 2, 99, 10**6, 0)().bound for w in first_widths(10)
    }
    pairs = [(a, b) for a in found for b in found if a != b and a.contains(b)]
    assert pairs
    assert all(found[wide] <= found[narrow] for wide, narrow in pairs)


def test_a_large_board_starts_narrow_and_is_soon_good(store):
    shape, rng = hexagon(33), np.random.default_rng(0)
    best, _ = work(FamilySearch(shape, store.for_shape(shape), rng), first_board(shape, rng), 6)
    assert best.penalty < 3.5 * 33


def test_an_ideal_pattern_loses_about_five_per_order(store):
    shape, rng = hexagon(30), np.random.default_rng(0)
    best, tasks = work(IdealSearch(shape, store.for_shape(shape), rng), first_board(shape, rng), 5)
    assert best.penalty < 5 * 30
    assert IdealSearch(shape, store.for_shape(shape), rng).next_task(best) not in tasks
