import numpy as np
import pytest
from shapes import keeps_rule

from symfold import Budget, InputError, hexagon, solve, square, triangle
from symfold.boards.find.lattice.opening import Opening
from symfold.boards.find.lattice.rework import Reworking
from symfold.boards.find.lattice.scope import scopes_of
from symfold.boards.find.lattice.search import LatticeSearch
from symfold.boards.find.lattice.tasks import Build
from symfold.boards.model.patterns import first_board
from symfold.boards.model.shape import Shape
from symfold.boards.model.symmetry import images
from symfold.boards.store import Store


@pytest.fixture
def search_of():
    with Store() as store:
        yield lambda shape: LatticeSearch(shape, store.for_shape(shape), np.random.default_rng(0))


def pattern(shape):
    return first_board(shape, np.random.default_rng(0))


def worked(search, best, most):
    """Run a search in this process. Returns its best board and its tasks."""
    tasks = []
    while len(tasks) < most and (task := search.next_task(best)):
        tasks.append(task)
        findings = search.absorb(task, task())
        assert findings.bound is None  # what holds in a scope is no bound on the shape
        best = max([best, *findings.boards], key=lambda board: board.raw)
    assert keeps_rule(best.shape, best.values.tolist())
    return best, tasks


@pytest.mark.parametrize(
    "shape", [triangle(20), Shape("hex", 9, 9, blocked=frozenset({0, 100, 101}))], ids=str
)
def test_triangles_and_masks_get_far_below_their_pattern(search_of, shape):
    best, _ = worked(search_of(shape), pattern(shape), 9)
    assert best.penalty < 0.8 * pattern(shape).penalty


@pytest.mark.parametrize("shape", [square(9), hexagon(9).with_rules(max_value=4)], ids=str)
def test_other_shapes_are_refused(shape):
    with pytest.raises(InputError, match="the lattice method is for"):
        solve(shape, method="lattice")


def test_a_second_search_builds_in_no_scope_that_is_settled(search_of):
    shape = hexagon(13)
    best, first = worked(search_of(shape), pattern(shape), 8)
    _, second = worked(search_of(shape), best, 8)
    builds = [(task.offset, task.scope) for task in first + second if isinstance(task, Build)]
    assert best.penalty == 40
    assert len(set(builds)) == len(builds) == 8


def test_the_widening_goes_on_past_builds_that_are_lost(search_of):
    shape = hexagon(6)
    search = search_of(shape)
    best, _ = worked(search, pattern(shape), 4)
    scopes = set()
    while task := search.next_task(best):
        scopes.add(task.scope)
        search.absorb(task, None)
    assert scopes == set(scopes_of(shape))


def test_the_opening_gives_a_large_hexagon_a_fair_board():
    shape = hexagon(50)
    opening = Opening(shape, np.random.default_rng(0))
    best, _ = worked(opening, pattern(shape), 2)
    assert best.penalty < 4.3 * 50


def test_a_rework_allows_the_best_board_however_it_is_turned(search_of):
    shape = hexagon(19)
    search = search_of(shape)
    best, _ = worked(search, pattern(shape), 5)
    for image in images(best):
        task = Reworking(shape, search, np.random.default_rng(0)).next_task(image)
        assert (task.offset, task.board) == (1, best)


def test_reworking_finds_what_the_narrow_scope_lacks(search_of):
    shape = hexagon(19)
    search = search_of(shape)
    narrow, _ = worked(search, pattern(shape), 5)
    best, _ = worked(Reworking(shape, search, np.random.default_rng(0)), narrow, 2)
    assert (narrow.penalty, best.penalty) == (61, 60)


@pytest.mark.parametrize("method", ["auto", "sat", "beam", "lattice"])
def test_solve_finds_a_hard_record_unaided(method):
    result = solve(hexagon(17), method=method, budget=Budget(work=40), workers=1, stop_at=2297)
    assert (result.board.raw, result.method) == (2297, "lattice")
