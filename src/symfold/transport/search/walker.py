"""The nodes and edges of a whole graph of states, and the walks along them."""

from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

from symfold.transport.model.layout import Layout
from symfold.transport.model.plan import Place, Plan, Trip
from symfold.transport.model.puzzle import Puzzle
from symfold.transport.search.classes import Classes
from symfold.transport.search.dijkstra import Node
from symfold.transport.search.model import Model, State
from symfold.transport.search.result import replayed
from symfold.transport.search.watch import Watch

_EDGE_BYTES = 200


class GraphState(NamedTuple):
    """A state, or with symmetry a class of states shown by one of its members.

    Attributes:
        number: Its index in `StateGraph.states`. The start is 0.
        vehicle: Where the vehicle is.
        contents: The items at each place.
        size: The number of states in the class.
        distance: The cost of the cheapest way from the start.
        to_goal: The cost of the cheapest way to the goal, or None if there is none.
        on_shortest_plan: Whether some shortest plan passes through it.
        dead_end: Whether it is short of the goal, and no trip from it leads further from the start.
            After an unsafe start, a state that has lost the way to the goal is one too.
    """

    number: int
    vehicle: Place
    contents: Mapping[Place, tuple[str, ...]]
    size: int
    distance: float
    to_goal: float | None
    on_shortest_plan: bool
    dead_end: bool


class GraphEdge(NamedTuple):
    """A cheapest trip from the state `source` to a state of the class `target`."""

    source: int
    target: int
    trip: Trip
    time: float
    on_shortest_plan: bool


class Walker:
    """The edges of a whole graph, and the walks along them. Costs are in ticks."""

    def __init__(
        self,
        puzzle: Puzzle | Layout,
        model: Model,
        classes: Classes,
        nodes: list[Node],
        watch: Watch,
    ) -> None:
        self._puzzle = puzzle
        self._model = model
        self._classes = classes
        self._nodes = nodes
        self._numbers = {classes.key(node.state): number for number, node in enumerate(nodes)}
        self._ways: list[dict[int, tuple[int, State]]] = []
        for node in nodes:
            self._ways.append(self._ways_from(node.state, watch))
            watch.memory += len(self._ways[-1]) * _EDGE_BYTES
        self._to_goal = self._costs_to_goal(watch)

    def states(self) -> Iterator[GraphState]:
        model = self._model
        places = self._puzzle.places
        for number, node in enumerate(self._nodes):
            to_goal = self._to_goal.get(number)
            leads_on = any(self._nodes[target].cost > node.cost for target in self._ways[number])
            is_spoilt = to_goal is None and 0 in self._to_goal
            yield GraphState(
                number=number,
                vehicle=places[node.state.vehicle],
                contents=dict(zip(places, map(model.names_of, node.state.contents), strict=True)),
                size=self._classes.size(node.state),
                distance=model.duration(node.cost),
                to_goal=None if to_goal is None else model.duration(to_goal),
                on_shortest_plan=self._is_shortest(node.cost, number),
                dead_end=is_spoilt or (to_goal != 0 and not leads_on),
            )

    def edges(self, source: int) -> list[GraphEdge]:
        node = self._nodes[source]
        return [
            GraphEdge(
                source,
                target,
                self._trip(node.state, after),
                self._model.duration(time),
                self._is_shortest(node.cost + time, target),
            )
            for target, (time, after) in sorted(self._ways[source].items())
        ]

    def shortest_plans(self, most: int | None) -> list[Plan]:
        return [replayed(Plan(self._puzzle, trips)) for trips in islice(self._routes(), most)]

    def _routes(self) -> Iterator[tuple[Trip, ...]]:
        """Depth first through named states, which need not be those that stand for the classes."""
        stack: list[tuple[int, State, tuple[Trip, ...]]] = [(0, self._model.start, ())]
        while stack and 0 in self._to_goal:
            number, state, trips = stack.pop()
            if not self._to_goal[number]:
                yield trips
                continue
            cost = self._nodes[number].cost
            ways = self._ways_from(state, Watch())
            for target, (time, after) in sorted(ways.items(), reverse=True):
                if self._is_shortest(cost + time, target):
                    stack.append((target, after, (*trips, self._trip(state, after))))

    def _is_shortest(self, cost: int, number: int) -> bool:
        """Whether a plan that reaches the node at this cost can be a shortest."""
        return number in self._to_goal and cost + self._to_goal[number] == self._to_goal[0]

    def _trip(self, before: State, after: State) -> Trip:
        places = self._puzzle.places
        items = self._model.trip(before, after).items
        return Trip(places[before.vehicle], places[after.vehicle], items)

    def _ways_from(self, state: State, watch: Watch) -> dict[int, tuple[int, State]]:
        """The time of the quickest trip to each neighbouring class, and the state after it."""
        ways: dict[int, tuple[int, State]] = {}
        for load, after in self._classes.successors(state, watch):
            target = self._numbers[self._classes.key(after)]
            if target not in ways or load.time < ways[target][0]:
                ways[target] = (load.time, after)
        return ways

    def _costs_to_goal(self, watch: Watch) -> dict[int, int]:
        """Dijkstra's algorithm along the edges backwards. A node with no way is left out."""
        sources: list[list[int]] = [[] for _ in self._nodes]
        for source, ways in enumerate(self._ways):
            for target in ways:
                sources[target].append(source)
        heap = [(0, n) for n, node in enumerate(self._nodes) if self._model.is_goal(node.state)]
        costs: dict[int, int] = {}
        while heap:
            watch.check()
            cost, number = heappop(heap)
            if number not in costs:
                costs[number] = cost
                for source in sources[number]:
                    if source not in costs:
                        heappush(heap, (cost + self._ways[source][number][0], source))
        return costs
