import numpy as np
import pytest

from symfold.boards.find.lattice.encoding import FamilyEncoding
from symfold.boards.find.lattice.family import (
    ANY,
    LATTICES,
    NARROW,
    OPENING,
    Family,
    Width,
    widths_of,
)
from symfold.boards.find.lattice.search import FamilySearch, _key
from symfold.boards.find.lattice.tasks import Attempt
from symfold.boards.model.check import verified
from symfold.boards.model.patterns import cosets, first_board
from symfold.boards.model.penalty import penalty_edges
from symfold.boards.model.shape import hexagon
from symfold.boards.sat.cores import CoreFinder, Objective
from symfold.boards.sat.encoding import Encoding
from symfold.boards.store import Store

RNG = np.random.default_rng(0)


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


def least_penalty(shape, family, layers):
    objective = FamilyEncoding(shape, family, layers, RNG).objective
    assert CoreFinder(objective).raise_bound(999, 10**6)
    return objective.bound


def attempt(shape, family, target, keeps_stripes=False):
    return Attempt(shape, family, target, 9, keeps_stripes, 1000, 0, 0)()


def test_a_familys_board_keeps_its_lattice_and_its_target():
    shape = hexagon(11)
    family = Family(0, 1, NARROW)
    attempted = attempt(shape, family, 28)
    assert attempted.bound <= verified(attempted.board).penalty == 28
    inside = shape.rings > 1
    assert np.array_equal(attempted.board.values[inside] == 1, cosets(shape)[inside] == 0)
    refuted = attempt(shape, family, 27)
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
    assert least_penalty(shape, family, 3) == objective.bound


def test_the_narrowest_formula_grows_with_the_border():
    family = Family(1, 2, OPENING)
    small, large = (FamilyEncoding(hexagon(n), family, 4, RNG).formula for n in (30, 60))
    assert len(large.clauses) < 2.2 * len(small.clauses)


@pytest.mark.parametrize(("order", "penalty"), [(3, 3), (4, 3)])
def test_a_family_that_assumes_nothing_has_the_true_optimum(order, penalty):
    shape = hexagon(order)
    family = Family(1, 1, Width(ANY, ANY, ANY, ANY, ANY))
    assert verified(attempt(shape, family, penalty).board).penalty == penalty
    assert attempt(shape, family, penalty - 1).floor == penalty


def test_an_attempt_mends_the_loops_that_the_fifth_layer_spoils():
    shape = hexagon(16)
    family = Family(0, 1, Width(2, 10, 4, 7, 0))
    assert verified(attempt(shape, family, 47).board).penalty == 47


def test_an_attempt_that_keeps_stripes_rules_out_nothing_past_its_bound():
    shape = hexagon(16)
    family = Family(1, 2, OPENING)
    kept = attempt(shape, family, 999, keeps_stripes=True)
    whole = attempt(shape, family, 999)
    assert kept.floor == kept.bound == whole.bound
    assert whole.floor == verified(whole.board).penalty <= verified(kept.board).penalty


def test_the_schedule_finds_a_record_unaided(store):
    shape = hexagon(12)
    rng = np.random.default_rng(0)
    best, _ = work(FamilySearch(shape, store.for_shape(shape), rng), first_board(shape, rng), 12)
    assert best.raw == 1090


def test_a_second_search_repeats_no_family_that_is_settled(store):
    shape = hexagon(9)
    rng = np.random.default_rng(0)
    best, first = work(FamilySearch(shape, store.for_shape(shape), rng), first_board(shape, rng), 6)
    _, second = work(FamilySearch(shape, store.for_shape(shape), rng), best, 4)
    assert len({task.family for task in first + second}) == 10


def test_the_widening_goes_on_once_the_first_widths_are_ruled_out(store):
    shape = hexagon(9)
    rng = np.random.default_rng(0)
    shape_store = store.for_shape(shape)
    *ruled_out, next_width = widths_of(9)[:4]
    for pair in LATTICES:
        for width in ruled_out:
            shape_store.remember(_key(Family(*pair, width)), {"floor": 999})
    task = FamilySearch(shape, shape_store, rng).next_task(first_board(shape, rng))
    assert task.family.width == next_width


@pytest.mark.parametrize("order", [2, 5, 9, 27, 40])
def test_the_widening_ends_in_no_assumption(order):
    *_, last = widths_of(order)
    assert last.corner >= order - 1


@pytest.mark.parametrize(("offset", "coset"), LATTICES)
def test_a_board_keeps_to_every_part_of_its_width(offset, coset):
    shape = hexagon(12)
    family = Family(offset, coset, Width(2, 3, 0, 6, 0, 4))
    attempted = attempt(shape, family, 999)
    board = verified(attempted.board)
    assert attempted.bound <= board.penalty <= attempted.bound + 6
    for value, rings, pair in ((2, 2, coset), (3, 3, 3 * coset % 7), (4, 4, 2 * coset % 7)):
        inside = (board.values == value) & (shape.rings > rings)
        assert set(cosets(shape, offset)[inside]) <= {pair, 7 - pair}
    assert shape.rings[penalty_edges(board)].sum(axis=1).max() < 6


def test_a_wider_family_never_has_a_higher_optimum():
    shape = hexagon(10)
    found = {width: least_penalty(shape, Family(1, 3, width), 2) for width in widths_of(10)[:4]}
    pairs = [(a, b) for a in found for b in found if a != b and a.contains(b)]
    assert pairs
    assert all(found[wide] <= found[narrow] for wide, narrow in pairs)


def test_a_large_board_is_good_after_two_tasks(store):
    shape = hexagon(50)
    rng = np.random.default_rng(0)
    best, _ = work(FamilySearch(shape, store.for_shape(shape), rng), first_board(shape, rng), 2)
    assert best.penalty < 4.3 * 50
