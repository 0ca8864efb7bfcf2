"""The graph of a puzzle's states, as `state_graph` returns it."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING, NamedTuple

from symfold.drawing.painters import painter
from symfold.text.errors import InputError
from symfold.transport.model.plan import Plan, Setting
from symfold.transport.search.walker import GraphEdge, GraphState, Walker

if TYPE_CHECKING:
    import networkx

MAX_GRAPH_STATES = 20_000  # past this, only the states per distance are kept
MAX_DRAWN_STATES = 1_000


class Layer(NamedTuple):
    """The `nodes` of the graph at one distance from the start, and the `states` that they hold."""

    distance: float
    nodes: int
    states: int


@dataclass(frozen=True)
class StateGraph:
    """Every state that can be reached from the start. It prints as a table of its layers.

    Attributes:
        puzzle: The puzzle.
        symmetry: Whether each node is a class of states that differ only by swaps.
        layers: The nodes and states at each distance from the start.
        states: The nodes, nearest first. Empty if there are more than 20,000, or at a limit.
        shortest: The cost of a shortest plan. None if there is none, or a limit came first.
        sizes_exact: False if interchangeable items start in different places. A class may then hold
            states that cannot be reached, or only later.
        limit: Why the search was cut short, if it was. `layers` then has those that it finished.
        interrupted: Whether Ctrl-C or `stop` did that.
    """

    puzzle: Setting = field(repr=False)
    symmetry: bool
    layers: tuple[Layer, ...] = field(repr=False)
    states: tuple[GraphState, ...] = field(repr=False)
    shortest: float | None
    sizes_exact: bool
    limit: str
    interrupted: bool
    _walker: Walker | None = field(repr=False, compare=False)

    @property
    def summary(self) -> str:
        """The size of the graph in words."""
        nodes = sum(layer.nodes for layer in self.layers)
        states = f"{Decimal(sum(layer.states for layer in self.layers)):,}"
        states += " state" if states == "1" else " states"
        if self.symmetry:
            classes = "1 class" if nodes == 1 else f"{nodes:,} classes"
            states = f"{classes} of {states if self.sizes_exact else f'at most {states}'}"
        return f"{states} before the search ended ({self.limit})" if self.limit else states

    @property
    def is_drawn_whole(self) -> bool:
        """Whether a picture shows every node. Past 1,000 it shows the states per distance."""
        return 0 < len(self.states) <= MAX_DRAWN_STATES

    def __str__(self) -> str:
        rows = [("distance", "classes", "states")]
        rows += [
            (str(at), f"{nodes:,}", f"{Decimal(states):,}") for at, nodes, states in self.layers
        ]
        columns = (0, 1, 2) if self.symmetry else (0, 2)
        widths = {column: max(len(row[column]) for row in rows) + 2 for column in columns}
        return "\n".join("".join(row[n].rjust(widths[n]) for n in columns) for row in rows)

    def successors(self, state: int | GraphState) -> list[GraphEdge]:
        """The edges that leave a node, which is given as itself or by its number.

        Raises:
            InputError: The graph holds only its layers. So do the other methods on nodes.
        """
        return self._whole().edges(state if isinstance(state, int) else state.number)

    def edges(self) -> Iterator[GraphEdge]:
        """Every edge. A trip that can be undone gives one each way."""
        self._whole()
        return (edge for state in self.states for edge in self.successors(state))

    def shortest_plans(self, most: int | None = 10_000) -> list[Plan]:
        """The shortest plans, or the first `most` of them. None sets no limit.

        With symmetry there is one plan for each sequence of classes, and without it every plan.
        """
        return self._whole().shortest_plans(most)

    def to_networkx(self) -> "networkx.DiGraph":
        """The graph on the nodes' numbers, with only attributes that GraphML can hold.

        A node has `label`, `vehicle`, `size`, `distance`, `start`, `goal`, `dead_end` and
        `on_shortest_plan`, and `to_goal` if the goal can be reached. An edge has `label`, `time`
        and `on_shortest_plan`.
        """
        self._whole()
        return painter("transport").as_networkx(self)

    def to_dict(self) -> dict[str, object]:
        """What `--graph` adds to the output of `--json`, under the key `graph`."""
        record: dict[str, object] = {
            "symmetry": self.symmetry,
            "nodes": sum(layer.nodes for layer in self.layers),
            "states": sum(layer.states for layer in self.layers),
            "states_exact": self.sizes_exact,
            "shortest": self.shortest,
            "layers": [layer._asdict() for layer in self.layers],
        }
        if self.limit:
            record["limit"] = self.limit
        return record

    def draw(self, path: str | os.PathLike[str]) -> None:
        """Save the graph in a file whose name ends in .svg, .png, .dot or .graphml."""
        painter("transport").draw(self, path)

    def _whole(self) -> Walker:
        if self._walker is None:
            cause = self.limit or f"it has more than the limit of {MAX_GRAPH_STATES:,} nodes"
            raise InputError(f"the graph holds only its states per distance: {cause}")
        return self._walker

    def _repr_svg_(self) -> str:
        return str(painter("transport").as_svg(self))
