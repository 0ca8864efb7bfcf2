from itertools import permutations
from math import factorial, prod

import networkx as nx
import pytest
from brute_boards import best_boards, tiny_shapes
from hypothesis import given, settings

from symfold.boards.model import automorphisms
from symfold.boards.model.restriction import Restriction
from symfold.boards.model.shape import graph, hexagon, square, triangle
from symfold.boards.model.symmetry import group_of, symmetries
from symfold.boards.prove import census
from symfold.boards.prove.census import count_classes, take_census


def assert_agrees_with_brute_force(shape):
    optimum, boards = best_boards(shape)
    group = symmetries(shape).tolist()
    classes = {min(tuple(values[cell] for cell in row) for row in group) for values in boards}
    found = take_census(shape, optimum, listed=10**6)
    assert (found.count, found.count_up_to_symmetry) == (len(boards), len(classes))
    assert sorted(tuple(board.values.tolist()) for board in found.boards) == sorted(classes)


@settings(max_examples=80)
@given(tiny_shapes)
def test_counts_and_lists_agree_with_brute_force(shape):
    assert_agrees_with_brute_force(shape)


@given(tiny_shapes)
def test_so_do_those_of_a_shape_with_no_ordering(shape):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(census, "is_narrow", lambda goal: False)
        assert_agrees_with_brute_force(shape)


def test_boards_fixed_by_every_kind_of_symmetry_are_counted_once():
    assert_agrees_with_brute_force(square(3).with_rules(weights=[1, 1]))
    assert_agrees_with_brute_force(hexagon(2).with_rules(weights=[1, 1, 1]))
    assert_agrees_with_brute_force(square(3).with_rules(wrap=True, weights=[1, 1]))


@pytest.mark.parametrize(("order", "raw", "count"), [(3, 39, 144), (4, 87, 1152), (5, 147, 468864)])
def test_rokickis_counts(order, raw, count):
    assert take_census(hexagon(order), raw, listed=0).count == count


@pytest.mark.parametrize(
    ("shape", "total", "classes"),
    [(square(4), 39, 10), (square(5), 63, 20), (triangle(4), 26, 6), (triangle(5), 43, 4)],
)
def test_oeis_counts_up_to_symmetry(shape, total, classes):
    found = take_census(shape, total - shape.size, listed=3)
    assert (found.count_up_to_symmetry, len(found.boards)) == (classes, 3)


def test_a_count_may_outgrow_a_machine_word():
    pairs = graph((2 * n, 2 * n + 1) for n in range(70))
    assert take_census(pairs, 70, listed=0).count == 2**70


def counts_by_brute_force(network):
    shape = graph(network)
    optimum, boards = best_boards(shape)
    edges = {frozenset(edge) for edge in shape.edges.tolist()}
    group = [
        image
        for image in permutations(range(shape.size))
        if all(frozenset((image[a], image[b])) in edges for a, b in edges)
    ]
    classes = 0
    unseen = set(boards)
    while unseen:
        values = unseen.pop()
        unseen -= {tuple(values[cell] for cell in image) for image in group}
        classes += 1
    return optimum, (len(boards), classes)


@pytest.fixture
def _no_igraph(monkeypatch):
    monkeypatch.setattr(automorphisms, "has_igraph", lambda: False)
    group_of.cache_clear()
    yield
    group_of.cache_clear()


def counts(network, optimum, count=take_census):
    found = count(graph(network), optimum, 0, Restriction())
    return found.count, found.count_up_to_symmetry


@pytest.mark.usefixtures("_no_igraph")
def test_every_graph_of_up_to_6_nodes():
    for number, network in enumerate(nx.graph_atlas_g()[1:209]):
        optimum, expected = counts_by_brute_force(network)
        assert counts(network, optimum) == expected
        if number % 4 == 0:
            assert counts(network, optimum, count_classes) == expected


def test_a_torus_has_the_same_counts_as_a_graph_and_as_a_grid():
    grid = take_census(square(5).with_rules(wrap=True), 50, 0)
    as_graph = counts(nx.grid_2d_graph(5, 5, periodic=True), 50)
    assert as_graph == (grid.count, grid.count_up_to_symmetry)
    assert grid.count > 100 * grid.count_up_to_symmetry


@pytest.mark.usefixtures("_no_igraph")
def test_twins_make_a_huge_group_cheap():
    assert counts(nx.star_graph(300), 300) == (1, 1)
    assert counts(nx.complete_graph(20), 190) == (factorial(20), 1)


def test_a_huge_group_needs_igraph_only_for_the_classes(request):
    triangles = nx.disjoint_union_all([nx.cycle_graph(3)] * 12)
    assert counts(triangles, 36, count_classes) == (6**12, 1)
    request.getfixturevalue("_no_igraph")
    assert counts(triangles, 36) == (6**12, None)


def test_the_parts_of_a_group_are_counted_apart():
    """Paths of different lengths have a mirror each, which makes 2**14 automorphisms."""
    paths = [nx.path_graph(length) for length in range(4, 18)]
    alone = [counts(path, len(path) - 1) for path in paths]
    together = nx.disjoint_union_all(paths)
    assert counts(together, together.size()) == tuple(map(prod, zip(*alone, strict=True)))


@pytest.mark.parametrize(
    ("shape", "optimum"), [(hexagon(4), 87), (hexagon(5), 147), (square(6), 57), (triangle(7), 59)]
)
def test_counting_by_placings_of_the_ones_agrees_with_one_diagram(shape, optimum, monkeypatch):
    listed = 0 if shape == hexagon(5) else 10**6
    whole = take_census(shape, optimum, listed)
    monkeypatch.setattr(census, "_LEAST_WIDTH_FOR_PLACINGS", 0)
    found = census._by_placings(shape, optimum, listed)
    assert found.to_dict() == whole.to_dict()
    assert len(found.boards) == len(whole.boards)
    assert set(found.boards) == set(whole.boards)
