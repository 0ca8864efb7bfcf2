"""Building the graph of a puzzle's states."""

from symfold.run.budget import BudgetLike, as_budget
from symfold.run.progress import OnProgress, Stop
from symfold.text.errors import InputError
from symfold.transport.elevator.definition import as_puzzle
from symfold.transport.model.layout import Layout
from symfold.transport.model.plan import start_danger
from symfold.transport.model.puzzle import Puzzle
from symfold.transport.search.classes import Classes
from symfold.transport.search.dijkstra import Node, settle
from symfold.transport.search.graph import (
    MAX_GRAPH_STATES,
    Layer,
    StateGraph,
)
from symfold.transport.search.model import Model
from symfold.transport.search.symmetry import find_families
from symfold.transport.search.walker import GraphState, Walker
from symfold.transport.search.watch import STOPS, Watch

GRAPH_SECONDS = 60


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
            if self.shortest is None and model.is_goal(node.state):
                self.shortest = distance
            nodes.append(node)
        self.layers.append(layer)
        self.nodes = nodes if len(nodes) <= MAX_GRAPH_STATES else []
