from itertools import permutations
from math import factorial

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from shapes import graphs, valid_boards

from symfold import Board, InputError, Store, canonical, graph
from symfold.boards.model.automorphisms import Automorphisms
from symfold.boards.model.symmetry import group_of, symmetries


def automorphisms(shape):
    edges = {frozenset(edge) for edge in shape.edges.tolist()}
    return [
        image
        for image in permutations(range(shape.size))
        if all(frozenset((image[a], image[b])) in edges for a, b in edges)
    ]


@given(valid_boards(graphs()))
def test_a_graphs_group_is_that_of_brute_force(board):
    shape = board.shape
    images = {tuple(board.values[list(image)].tolist()) for image in automorphisms(shape)}
    assert sorted(map(tuple, symmetries(shape).tolist())) == automorphisms(shape)
    assert tuple(canonical(board).values) == min(images)
    assert group_of(shape).image_count(board) == len(images)
    unlisted = Automorphisms(shape, [0] * shape.size)
    (chosen,) = {tuple(unlisted.representative(np.array(image)).tolist()) for image in images}
    assert chosen in images


def test_huge_groups_are_never_listed():
    star = graph(nx.star_graph(20_000))
    board = Board(star, [1, 2, 1, *[2] * 19_998])
    assert canonical(board).values[:3].tolist() == [1, 1, 2]
    assert group_of(star).image_count(board) == 20_000
    clique = graph(nx.complete_graph(60))
    assert group_of(clique).image_count(Board(clique, range(60, 0, -1))) == factorial(60)
    cycles = graph(nx.disjoint_union_all([nx.cycle_graph(5)] * 30))
    one, turned, other = [1, 2, 1, 2, 3], [3, 1, 2, 1, 2], [1, 2, 2, 1, 2]
    first = canonical(Board(cycles, one * 29 + other))
    assert first == canonical(Board(cycles, other + turned * 29))
    assert first != canonical(Board(cycles, other * 2 + one * 28))


@pytest.mark.parametrize(
    ("network", "order"),
    [
        (nx.hypercube_graph(5), 3840),
        (nx.petersen_graph(), 120),
        (nx.frucht_graph(), 1),
        (nx.disjoint_union_all(map(nx.cycle_graph, [5, 10, 5])), 4000),
        (nx.hypercube_graph(7), None),
        (nx.paley_graph(101), None),
    ],
)
def test_a_group_is_listed_or_soon_given_up_without_igraph(monkeypatch, network, order):
    monkeypatch.setattr("symfold.boards.model.automorphisms.has_igraph", lambda: False)
    shape = graph(network)
    listed = Automorphisms(shape, [0] * shape.size).listed
    assert order == (None if listed is None else len(np.unique(listed, axis=0)))


def test_a_store_tells_only_twins_apart_on_a_large_graph():
    """The group of so many cycles would take minutes."""
    shape = graph(nx.disjoint_union_all([nx.path_graph(3), *[nx.cycle_graph(6)] * 2000]))
    with Store() as store:
        assert store.add(Board(shape, [1, 1, 2, *[1, 2, 3] * 4000]))
        assert not store.add(Board(shape, [2, 1, 1, *[1, 2, 3] * 4000]))
        assert store.add(Board(shape, [1, 1, 2, *[2, 3, 1] * 4000]))


def test_a_store_keeps_one_board_of_each_class_of_a_graph():
    path = graph(nx.path_graph(4))
    with Store() as store:
        assert store.add(Board(path, [2, 1, 2, 1]))
        assert not store.add(Board(path, [1, 2, 1, 2]))
        assert store.add(Board(path, [1, 2, 2, 1]))
        store.tag(Board(path, [1, 2, 1, 2]), "seen")
        assert store.tags(Board(path, [2, 1, 2, 1])) == ["seen"]


def test_images_that_a_store_already_holds_all_stay(tmp_path, monkeypatch):
    path = graph(nx.path_graph(4))
    boards = [Board(path, [2, 1, 2, 1]), Board(path, [1, 2, 1, 2])]
    with monkeypatch.context() as patch, Store(tmp_path / "s.db") as store:
        patch.setattr("symfold.boards.store.graph_classes._class_of", lambda board: board)
        store.merge(boards)
        store.tag(boards[1], "second")
    with Store(tmp_path / "s.db") as store:
        assert store.boards(path) == boards
        assert [store.tags(board) for board in boards] == [[], ["second"]]


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph])
def test_a_networkx_graph_goes_in_and_takes_its_board_back(kind):
    network = kind([((0, 0), (0, 1)), ((0, 1), 7)])
    network.add_node("alone")
    board = Board(graph(network), [2, 1, 2, 1])
    assert board.shape.edges.tolist() == [[0, 1], [1, 2]]
    assert board.by_node == {(0, 0): 2, (0, 1): 1, 7: 2, "alone": 1}
    with Store() as store:
        store.add(board)
        store.best(store.shapes()[0]).annotate(network, "layer")
    assert dict(network.nodes(data="layer")) == board.by_node
    network.remove_node(7)
    with pytest.raises(InputError, match="no node"):
        board.annotate(network)
    assert not nx.get_node_attributes(network, "value")
