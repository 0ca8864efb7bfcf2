"""Dijkstra's algorithm on one state of each class. It counts plans too."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count

from symfold.transport.search.classes import Classes
from symfold.transport.search.model import Model, State
from symfold.transport.search.watch import Watch

_NODE_BYTES = 700  # a class's node, key, and entries in the dictionary and the heap, at the least


@dataclass(slots=True)
class Node:
    """A class, by the state in which a cheapest plan reaches it.

    `plans` counts the cheapest plans on named items that end anywhere in the class, and `routes`
    the different sequences of classes that they pass through.
    """

    state: State
    cost: int
    plans: int = 0
    routes: int = 0
    counted: "Node | None" = None  # the last node whose routes were added to these


def node_bytes(model: Model) -> int:
    """About how much memory a search in Python needs for each class that it stores."""
    return _NODE_BYTES + len(model.links) * (100 + len(model.names))


def settle(model: Model, classes: Classes, watch: Watch) -> Iterator[Node]:
    """Every class that can be reached, cheapest first.

    Every trip takes time, so a class's counts are complete when its turn comes.
    """
    start = Node(model.start, 0, 1, 1)
    nodes: dict[Hashable, Node] = {classes.key(start.state): start}
    order = count()
    heap = [(0, next(order), start)]
    each_bytes = node_bytes(model)
    while heap:
        cost, _, node = heappop(heap)
        if cost > node.cost:
            continue
        yield node
        for load, state in classes.successors(node.state, watch):
            key = classes.key(state)
            total = cost + load.time
            known = nodes.get(key)
            if known is None:
                known = nodes[key] = Node(state, total + 1)
                watch.states += 1
                watch.memory += each_bytes
            if total < known.cost:
                known.state = state
                known.cost = total
                known.plans = known.routes = 0
                known.counted = None
                heappush(heap, (total, next(order), known))
            if total == known.cost:
                known.plans += node.plans * load.ways
                if known.counted is not node:
                    known.routes += node.routes
                    known.counted = node
