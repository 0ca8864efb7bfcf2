import numpy as np
import pytest
from shapes import keeps_rule

from symfold import Budget, hexagon, solve, square, triangle
from symfold.boards.find.beam.course import Lattice, course_of
from symfold.boards.find.beam.scope import ANY, NARROW, Freedom, Scope, scopes_of
from symfold.boards.find.lattice.stripe_search import StripeSearch, has_striped_lattices
from symfold.boards.find.lattice.stripe_tasks import Build, Measure
from symfold.boards.model.patterns import cosets, first_board
from symfold.boards.model.penalty import penalty_edges
from symfold.boards.model.shape import Shape
from symfold.boards.model.structure import penalty_by_layer
from symfold.boards.store import Store

FREE = Freedom(ANY, ANY, seam=True)


def built(shape, offset, scope, target):
    cost = Measure(shape, offset, target, 0)().cost
    attempted = Build(shape, offset, scope, cost, target, 3, 1000, 0, 0)()
    assert attempted.board is None or keeps_rule(shape, attempted.board.values.tolist())
    return attempted


def worked(search, best, count):
    tasks = []
    for _ in range(count):
        tasks.append(search.next_task(best))
        findings = search.absorb(tasks[-1], tasks[-1]())
        assert findings.bound is None  # what holds in a scope is no bound on the shape
        best = max([best, *findings.boards], key=lambda board: board.raw)
    return best, tasks


@pytest.mark.parametrize(("order", "least"), [(11, 28), (12, 30), (18, 46), (24, 72)])
def test_the_best_lattice_has_the_published_least_penalty_of_two_layers(order, least):
    costs = [Measure(hexagon(order), offset, 999, 0)().cost for offset in range(4)]
    assert min(costs) == least


def test_a_lattice_past_the_ceiling_has_no_cost():
    assert Measure(hexagon(12), 2, 29, 0)().cost is None


@pytest.mark.parametrize(("order", "offset", "record"), [(7, 1, 17), (17, 3, 55), (22, 2, 71)])
def test_the_narrow_scope_holds_a_record_and_nothing_better(order, offset, record):
    attempted = built(hexagon(order), offset, Scope(1, NARROW), record + 2)
    assert attempted.bound <= attempted.board.penalty == attempted.floor == record


def test_a_wider_scope_holds_what_the_narrow_one_lacks():
    shape = hexagon(19)
    assert built(shape, 1, Scope(1, NARROW), 60).floor == 61
    assert built(shape, 1, Scope(1, Freedom(14, 22, seam=False)), 60).board.penalty == 60


def test_a_board_keeps_to_every_part_of_its_scope():
    shape = hexagon(14)
    cost = Measure(shape, 3, 999, 0)().cost
    board = built(shape, 3, Scope(1, Freedom(3, 6, seam=False, fours=4)), 999).board
    layers = penalty_by_layer(board)
    assert layers[1] + layers[2] >= cost
    for value, rings, pair in ((3, 3, {3, 4}), (4, 4, {2, 5})):
        assert set(cosets(shape, 3)[(board.values == value) & (shape.rings > rings)]) == pair
    wasted = penalty_edges(board)
    upper = wasted[board.values[wasted].min(axis=1) > 2]
    assert shape.rings[upper].sum(axis=1).max() < 6


def test_two_layers_fit_the_kernel_where_three_do_not():
    course = course_of(hexagon(60), Lattice(0, 3, 2))
    assert course.steps(2) is not None
    assert not course.is_narrow


@pytest.mark.parametrize("order", [5, 20, 60])
def test_each_scope_comes_after_all_that_it_contains(order):
    scopes = scopes_of(hexagon(order))
    assert scopes[-1].freedom == FREE
    assert not any(a.contains(b) for at, a in enumerate(scopes) for b in scopes[at + 1 :])


@pytest.mark.parametrize(
    "shape", [triangle(20), Shape("hex", 9, 9, blocked=frozenset({0, 100, 101}))], ids=str
)
def test_triangles_and_masks_get_far_below_their_pattern(shape):
    rng = np.random.default_rng(0)
    start = first_board(shape, rng)
    with Store() as store:
        best, _ = worked(StripeSearch(shape, store.for_shape(shape), rng), start, 8)
    assert keeps_rule(shape, best.values.tolist())
    assert best.penalty < 0.8 * start.penalty


@pytest.mark.parametrize(
    "shape", [square(9), hexagon(9).with_rules(max_value=4), hexagon(200)], ids=str
)
def test_other_shapes_are_left_to_other_methods(shape):
    assert not has_striped_lattices(shape)


def test_a_second_search_builds_in_no_scope_that_is_settled():
    shape = hexagon(13)
    rng = np.random.default_rng(0)
    best = first_board(shape, rng)
    tasks = []
    with Store() as store:
        for _ in range(2):
            best, more = worked(StripeSearch(shape, store.for_shape(shape), rng), best, 8)
            tasks += more
    builds = [(task.offset, task.scope) for task in tasks if isinstance(task, Build)]
    assert best.penalty == 40
    assert len(set(builds)) == len(builds) >= 8


def test_solve_finds_a_hard_record_unaided():
    result = solve(hexagon(17), budget=Budget(work=40), workers=1, stop_at=2297)
    assert (result.board.raw, result.method) == (2297, "stripes")
