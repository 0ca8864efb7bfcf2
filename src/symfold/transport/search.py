"""The general search: Dijkstra's algorithm on one state of each class. It counts plans too."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count

from symfold.transport.classes import Classes, Load
from symfold.transport.model import BANKS, BOAT, Model, State, members
from symfold.transport.plan import Plan, Trip
from symfold.transport.watch import Watch

NODE_BYTES = 700  # a class's node, key, and entries in the dictionary and the heap, at the least


@dataclass(slots=True)
class Node:
    """A class, by the state in which a cheapest plan reaches it.

    `plans` counts the cheapest plans on named items that end anywhere in the class, and `routes`
    the different sequences of classes that they pass through.
    """

    state: State
    cost: int
    parent: "Node | None"
    plans: int
    routes: int
    counted: "Node | None" = None  # the last node whose routes were added to these


def settle(model: Model, classes: Classes, watch: Watch) -> Iterator[Node]:
    """Every class that can be reached, cheapest first.

    Every trip takes time, so a class's counts are complete when its turn comes.
    """
    start = Node(model.start, 0, None, 1, 1)
    nodes: dict[Hashable, Node] = {classes.key(start.state): start}
    order = count()
    heap = [(0, next(order), start)]
    node_bytes = NODE_BYTES + len(model.links) * (100 + len(model.names))
    while heap:
        cost, _, node = heappop(heap)
        if cost > node.cost:
            continue
        watch.lower_bound = model.duration(cost)
        yield node
        for load in classes.loads(node.state):
            watch.check(len(nodes) * node_bytes)
            for state in _arrivals(model, node.state, load):
                key, total = classes.key(state), cost + load.time
                if (known := nodes.get(key)) is None:
                    known = nodes[key] = Node(state, total + 1, None, 0, 0)
                    watch.states += 1
                if total < known.cost:
                    known.state, known.cost, known.parent = state, total, node
                    known.plans, known.routes, known.counted = 0, 0, None
                    heappush(heap, (total, next(order), known))
                if total == known.cost:
                    known.plans += node.plans * load.ways
                    known.routes += node.routes if known.counted is not node else 0
                    known.counted = node


def plan_to(model: Model, node: Node) -> Plan:
    places, trips = model.puzzle.places, []
    while node.parent:
        before, after = node.parent.state, node.state
        load = before.contents[before.vehicle] & after.contents[after.vehicle]
        names = tuple(model.names[item] for item in members(load))
        trips.append(Trip(places[before.vehicle], places[after.vehicle], names))
        node = node.parent
    return Plan(model.puzzle, tuple(reversed(trips)))


def _arrivals(model: Model, state: State, load: Load) -> Iterator[State]:
    """The safe states after a trip with the load."""
    here, items = state.vehicle, load.items
    left = state.contents[here] & ~items
    if items & model.drivers and model.is_safe(left, BANKS) and model.is_safe(items, BOAT):
        for there in model.links[here]:
            if model.is_safe(joined := state.contents[there] | items, BANKS):
                contents = list(state.contents)
                contents[here], contents[there] = left, joined
                yield State(there, tuple(contents))
