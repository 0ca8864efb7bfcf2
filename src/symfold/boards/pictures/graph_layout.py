"""Where a graph's nodes lie: apart from each other and, if possible, clear of others' edges.

Points are complex numbers here, in the units of `layout`.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape

Points = NDArray[np.complexfloating[Any, Any]]

MAX_NODES_ON_SPRINGS = 300
NODE_GAP = 1.7
CLEARANCE = 0.65  # from a node's centre to an edge that does not end there
_MAX_PAIRS_CLEARED = 40_000  # nodes times edges
_SPRING_ROUNDS = 200
_CLEARING_ROUNDS = 8
_TURNS = np.exp(2j * math.pi * np.arange(12) / 12)
_NUDGES = np.concatenate([[0], 0.4 * _TURNS, 0.9 * _TURNS, 1.6 * _TURNS])  # the shortest first


def node_points(shape: Shape) -> Points:
    import networkx as nx  # it takes longer to load than a grid takes to draw

    network = nx.Graph()
    network.add_nodes_from(range(shape.size))
    network.add_edges_from(shape.edges.tolist())
    if 2 < shape.size <= MAX_NODES_ON_SPRINGS:
        points = _on_springs(shape, list(nx.dfs_preorder_nodes(network)))
        gaps = abs(points[:, None] - points)[np.triu_indices(shape.size, 1)]
        points *= NODE_GAP / max(gaps.min(), 1e-9)
        is_compact = abs(points[:, None] - points).max() < 8 * NODE_GAP * math.sqrt(shape.size)
        if is_compact:
            return _clear_of_edges(points, shape.edges)
    return _on_grid(network)


def _on_springs(shape: Shape, order: list[int]) -> Points:
    """Fruchterman and Reingold's layout, from a circle of the nodes in the given order.

    Unlike NetworkX's, it pulls to the middle, which keeps a graph's separate parts close, and
    pushes hard at short range, which leaves room for each node's circle.
    """
    linked = np.zeros((shape.size, shape.size))
    linked[shape.edges[:, 0], shape.edges[:, 1]] = 1
    linked = (linked + linked.T) / max(1.0, shape.degrees.mean() / 3)
    turns = np.argsort(order) / shape.size
    jitter = np.random.default_rng(0).normal(scale=0.05, size=shape.size)
    points: Points = math.sqrt(shape.size) * np.exp(2j * math.pi * turns) * (1 + jitter)
    for stride in np.geomspace(math.sqrt(shape.size) / 3, 0.01, _SPRING_ROUNDS):
        apart = points[:, None] - points
        distance = np.maximum(abs(apart), 0.01)
        push = 1 / distance**2 + 1 / distance**5 - linked * distance
        force = (apart * push).sum(axis=1) - 0.6 * points
        points += force * np.minimum(0.1, stride / np.maximum(abs(force), 1e-9))
    return points


def _clear_of_edges(points: Points, edges: Ints) -> Points:
    """Nudge the nodes of each place where an edge runs through a node, and make more room."""
    if len(points) * len(edges) > _MAX_PAIRS_CLEARED:
        return points
    for _ in range(_CLEARING_ROUNDS):
        crossed, crossing = np.nonzero(_crossings(points, edges))
        if not crossed.size:
            break
        points = 1.1 * points
        for node in np.union1d(crossed, edges[crossing]).tolist():
            points[node] = _best_nudge(points, edges, node)
    return points


def _crossings(points: Points, edges: Ints) -> NDArray[np.bool_]:
    """By node and edge: whether the edge runs through the node."""
    crossings = _is_near(points[:, None], points[edges[:, 0]], points[edges[:, 1]])
    crossings[edges.T, np.arange(len(edges))] = False
    return crossings


def _best_nudge(points: Points, edges: Ints, node: int) -> complex:
    """The nearest place for the node that has the fewest crossings, and keeps the gap."""
    places = points[node] + _NUDGES
    is_own = (edges == node).any(axis=1)
    others = np.delete(points, node)
    starts, ends = points[edges[~is_own].T]
    crossings = _is_near(places[:, None], starts, ends).sum(axis=1)
    for neighbour in (edges[is_own].sum(axis=1) - node).tolist():
        bystanders = np.delete(points, [node, neighbour])
        crossings += _is_near(bystanders, places[:, None], points[neighbour]).sum(axis=1)
    has_room = abs(places[:, None] - others).min(axis=1) >= NODE_GAP
    return complex(places[np.argmin(np.where(has_room, crossings, np.inf))])


def _is_near(points: Points, starts: Points, ends: Points) -> NDArray[np.bool_]:
    """Whether each point is within the clearance of each segment. The arrays are broadcast."""
    along = ends - starts
    part = ((points - starts) * along.conjugate()).real / np.maximum(abs(along) ** 2, 1e-9)
    is_near: NDArray[np.bool_] = abs(starts + part.clip(0, 1) * along - points) < CLEARANCE
    return is_near


def _on_grid(network: Any) -> Points:
    """The nodes in breadth-first order, along rows that run to and fro."""
    import networkx as nx

    order = []
    for part in nx.connected_components(network):
        for layer in nx.bfs_layers(network, min(part)):
            order += layer
    side = math.ceil(math.sqrt(len(order)))
    row, column = np.divmod(np.argsort(order), side)
    points: Points = NODE_GAP * (np.where(row % 2, side - 1 - column, column) + 1j * row)
    return points
