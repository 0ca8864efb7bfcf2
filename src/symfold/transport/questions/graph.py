"""Building the graph of a puzzle's states."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import islice

from symfold.run.budget import BudgetLike, as_budget
from symfold.run.progress import OnProgress, Stop
from symfold.text.errors import InputError
from symfold.transport.elevator.definition import as_puzzle
from symfold.transport.model.layout import Layout
from symfold.transport.model.plan import Plan, Trip, start_danger
from symfold.transport.model.puzzle import Puzzle
from symfold.transport.search.classes import Classes
from symfold.transport.search.dijkstra import Node, settle
from symfold.transport.search.graph import (
    MAX_GRAPH_STATES,
    GraphEdge,
    GraphState,
    Layer,
    StateGraph,
)
from symfold.transport.search.model import Model, State
from symfold.transport.search.result import replayed
from symfold.transport.search.symmetry import find_families
from symfold.transport.search.watch import STOPS, Watch

GRAPH_SECONDS = 60
_EDGE_BYTES = 200


def state_graph(
    puzzle: Puzzle | Layout,
    *,
    symmetry: bool = True,
    allow_unsafe_start: bool = False,
    budget: BudgetLike = None,
    on_progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> StateGraph:
    """Find every state that can be reached from the start, whether or not the goal is one.

    Args:
        puzzle: A crossing puzzle or an elevator layout.
        symmetry: Merge the states that differ only by swaps of interchangeable items.
        allow_unsafe_start: Take an unsafe start too, and check only the places that a trip touches.
        budget: A `Budget`, or a time limit such as 30 or "5m". The default is 60 s.
        on_progress: Called with a `Progress` several times a second.
        stop: Called with the same `Progress`. If it returns true, the search ends as on Ctrl-C.

    Returns:
        The graph. Past 20,000 nodes it holds only the states per distance, and at a limit only
        those of the distances that were finished.

    Raises:
        InputError: The start is unsafe, or the layout has more than 500 pairs.
    """
    if not allow_unsafe_start and (danger := start_danger(puzzle)):
        raise InputError(f"the start is unsafe: {danger}")
    watch = Watch(as_budget(budget, GRAPH_SECONDS), on_progress, stop)
    model = Model(as_puzzle(puzzle) if isinstance(puzzle, Layout) else puzzle)
    survey = _Survey(model, watch)
    walker = None
    states: tuple[GraphState, ...] = ()
    limit = ""
    try:
        watch.begin("finding every state")
        survey.run(symmetry)
        if survey.nodes:
            whole = Walker(puzzle, model, survey.classes, survey.nodes, watch)
            states = tuple(whole.states())
            walker = whole
    except STOPS as cause:
        limit = watch.explain(cause)
    return StateGraph(
        puzzle=puzzle,
        symmetry=symmetry,
        layers=tuple(survey.layers),
        states=states,
        shortest=survey.shortest,
        sizes_exact=not symmetry or survey.classes.size(model.start) == 1,
        limit=limit,
        interrupted=watch.interrupted,
        _walker=walker,
    )


class _Survey:
    """The finished layers, and the nodes too if the graph is small enough."""

    def __init__(self, model: Model, watch: Watch) -> None:
        self._model = model
        self._watch = watch
        self.classes = Classes.without_symmetry(model)
        self.layers: list[Layer] = []
        self.nodes: list[Node] = []
        self.shortest: float | None = None

    def run(self, symmetry: bool) -> None:
        """Even without symmetry, the sizes of the classes tell how large the layers are."""
        model = self._model
        folded = Classes(model, find_families(model, self._watch))
        if symmetry or folded.size(model.start) == 1:
            self._visit(folded, symmetry)
            if symmetry:
                return
            if sum(layer.states for layer in self.layers) > MAX_GRAPH_STATES:
                self.nodes = []
                return
        self._visit(Classes.without_symmetry(model), symmetry)

    def _visit(self, classes: Classes, symmetry: bool) -> None:
        model = self._model
        self.classes = classes
        self.layers = []
        self._watch.memory = 0
        nodes = []
        layer = Layer(0, 0, 0)
        for node in settle(model, classes, self._watch):
            distance = model.duration(node.cost)
            if distance != layer.distance:
                self.layers.append(layer)
                layer = Layer(distance, 0, 0)
            size = classes.size(node.state)
            layer = Layer(distance, layer.nodes + (1 if symmetry else size), layer.states + size)
            if self.shortest is None and node.state.contents == model.goal:
                self.shortest = distance
            nodes.append(node)
        self.layers.append(layer)
        self.nodes = nodes if len(nodes) <= MAX_GRAPH_STATES else []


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
        goal = self._model.goal
        heap = [(0, n) for n, node in enumerate(self._nodes) if node.state.contents == goal]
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
