from itertools import product

import numpy as np
import pytest

from symfold.boards.families.encoding import FamilyEncoding
from symfold.boards.families.family import (
    ANY,
    LATTICES,
    NARROW,
    OPENING,
    Family,
    Width,
    first_widths,
    later_widths,
)
from symfold.boards.families.search import FamilySearch, _key
from symfold.boards.families.tasks import Attempt, Survey
from symfold.boards.model.check import verified
from symfold.boards.model.patterns import cosets, first_board
from symfold.boards.model.penalty import penalty_edges
from symfold.boards.model.shape import hexagon
from symfold.boards.sat.cores import CoreFinder, Objective
from symfold.boards.sat.encoding import Encoding
from symfold.boards.store import Store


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


def survey(shape, family, layers):
    return Survey(shape, family, [], layers, 999, 10**6, 0)()


def attempt(shape, family, surveyed, target, kept=()):
    return Attempt(shape, family, surveyed.cores, kept, target, 9, 100, 0, 0)()


def test_a_familys_board_keeps_its_lattice_and_its_target():
    shape = hexagon(11)
    family = Family(0, 1, NARROW)
    surveyed = survey(shape, family, 2)
    board = attempt(shape, family, surveyed, 28).board
    assert surveyed.bound <= verified(board).penalty == 28
    inside = shape.rings > 1
    assert np.array_equal(board.values[inside] == 1, cosets(shape)[inside] == 0)
    refuted = attempt(shape, family, surveyed, 27)
    assert (refuted.board, refuted.floor) == (None, 28)


@pytest.mark.parametrize(("offset", "coset"), LATTICES)
@pytest.mark.parametrize("width", [OPENING, Width(1, ANY, 0, 4, 1)])
def test_shared_stripes_lose_no_board_of_the_plain_encoding(offset, coset, width):
    shape = hexagon(10)
    family = Family(offset, coset, width)
    assert family.is_striped(shape, 2).any()
    allowed = [(np.flatnonzero(row) + 1).tolist() for row in family.options(shape)]
    plain = Encoding(shape, layers=3, allowed=allowed)
    for edge in shape.edges[~family.may_cost(shape)].tolist():
        plain.formula.add(-plain.penalty(*edge))
    objective = Objective(plain.formula, plain.costs())
    assert CoreFinder(objective).raise_bound(999, 10**6)
    assert survey(shape, family, 3)[1:3] == (objective.bound, True)


def test_the_narrowest_formula_grows_with_the_border():
    family = Family(1, 2, OPENING)
    small, large = (len(FamilyEncoding(hexagon(n), family, 4).formula.clauses) for n in (30, 60))
    assert large < 2.2 * small


@pytest.mark.parametrize(("order", "penalty"), [(3, 3), (4, 3)])
def test_a_family_that_assumes_nothing_has_the_true_optimum(order, penalty):
    shape = hexagon(order)
    family = Family(1, 1, Width(ANY, ANY, ANY, ANY, ANY))
    surveyed = survey(shape, family, 2)
    assert verified(attempt(shape, family, surveyed, penalty).board).penalty == penalty
    assert attempt(shape, family, surveyed, penalty - 1).floor == penalty


def test_an_attempt_mends_the_loops_that_the_fifth_layer_spoils():
    shape = hexagon(16)
    family = Family(0, 1, Width(2, 10, 4, 7, 0))
    assert verified(attempt(shape, family, survey(shape, family, 3), 47).board).penalty == 47


def test_an_attempt_keeps_the_stripes_that_it_is_given():
    shape = hexagon(16)
    family = Family(1, 2, OPENING)
    surveyed = survey(shape, family, 3)
    kept = np.array(surveyed.stripes)
    attempted = attempt(shape, family, surveyed, 999, surveyed.stripes)
    assert kept[:2].any(axis=1).all()
    assert np.array_equal(np.array(attempted.stripes)[kept != 0], kept[kept != 0])
    assert verified(attempted.board).penalty == attempted.floor
    assert attempt(shape, family, surveyed, 999).floor <= attempted.floor


def test_the_schedule_finds_a_record_unaided(store):
    shape = hexagon(12)
    rng = np.random.default_rng(0)
    best, _ = work(FamilySearch(shape, store.for_shape(shape), rng), first_board(shape, rng), 30)
    assert best.raw == 1090


def test_a_second_search_repeats_no_survey(store):
    shape = hexagon(9)
    rng = np.random.default_rng(0)
    best, first = work(FamilySearch(shape, store.for_shape(shape), rng), first_board(shape, rng), 9)
    _, second = work(FamilySearch(shape, store.for_shape(shape), rng), best, 9)
    surveys = [(t.family, t.conflicts) for t in first + second if isinstance(t, Survey)]
    assert any(isinstance(task, Survey) for task in second)
    assert len(set(surveys)) == len(surveys)


def test_the_widening_goes_on_once_the_first_widths_are_ruled_out(store):
    shape = hexagon(9)
    rng = np.random.default_rng(0)
    shape_store = store.for_shape(shape)
    for pair, width in product(LATTICES, first_widths(9)[-3:]):  # these contain the others
        notes = {"layers": 3, "bound": 999, "floor": 999, "first_bound": 20}
        shape_store.remember(_key(Family(*pair, width)), notes)
    task = FamilySearch(shape, shape_store, rng).next_task(first_board(shape, rng))
    assert task.family.width == next(later_widths(9))


@pytest.mark.parametrize("order", [2, 5, 9, 27, 40])
def test_the_widening_ends_in_no_assumption(order):
    *_, last = later_widths(order)
    assert last.corner >= order - 1


@pytest.mark.parametrize(("offset", "coset"), LATTICES)
def test_a_board_keeps_to_every_part_of_its_width(offset, coset):
    shape = hexagon(12)
    family = Family(offset, coset, Width(2, 3, 0, 6, 0, 4))
    surveyed = survey(shape, family, 3)
    board = verified(attempt(shape, family, surveyed, surveyed.bound + 6).board)
    assert surveyed.bound <= board.penalty <= surveyed.bound + 6
    for value, rings, pair in ((2, 2, coset), (3, 3, 3 * coset % 7), (4, 4, 2 * coset % 7)):
        inside = (board.values == value) & (shape.rings > rings)
        assert set(cosets(shape, offset)[inside]) <= {pair, 7 - pair}
    assert shape.rings[penalty_edges(board)].sum(axis=1).max() < 6


def test_a_wider_family_never_has_a_higher_optimum():
    shape = hexagon(10)
    found = {width: survey(shape, Family(1, 3, width), 2).bound for width in first_widths(10)}
    pairs = [(a, b) for a in found for b in found if a != b and a.contains(b)]
    assert pairs
    assert all(found[wide] <= found[narrow] for wide, narrow in pairs)


def test_a_large_board_is_good_after_three_tasks(store):
    shape = hexagon(50)
    rng = np.random.default_rng(0)
    best, _ = work(FamilySearch(shape, store.for_shape(shape), rng), first_board(shape, rng), 3)
    assert best.penalty < 4.3 * 50
