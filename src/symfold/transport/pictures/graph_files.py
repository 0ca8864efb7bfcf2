"""A graph of states for other programs: NetworkX, GraphML and Graphviz's DOT.

A graph that holds only its layers is written as a chain, with one node for each distance.
"""

import io
from itertools import pairwise
from typing import Any

import networkx

from symfold.drawing import colours
from symfold.text.escape import printable
from symfold.transport.model.plan import place_name
from symfold.transport.pictures.graph_picture import heading, short_number
from symfold.transport.search.graph import StateGraph
from symfold.transport.search.walker import GraphState

_LARGEST_LONG = 2**63 - 1


def to_networkx(graph: StateGraph) -> networkx.DiGraph:
    network = networkx.DiGraph(name=printable(heading(graph)))
    if not graph.states:
        for number, (distance, nodes, states) in enumerate(graph.layers):
            label = f"distance {distance}: {short_number(states)} states"
            network.add_node(number, label=label, distance=distance, nodes=nodes, size=states)
        network.add_edges_from(pairwise(network.nodes))
        return network
    for state in graph.states:
        network.add_node(state.number, **_attributes(state))
    for source, target, trip, time, is_shortest in graph.edges():
        label = printable(", ".join(trip.items) or "empty")
        network.add_edge(source, target, label=label, time=time, on_shortest_plan=is_shortest)
    return network


def to_graphml(graph: StateGraph) -> bytes:
    network = to_networkx(graph)
    for key in ("size", "nodes"):
        counts = networkx.get_node_attributes(network, key)
        if max(counts.values(), default=0) > _LARGEST_LONG:  # GraphML has no larger whole number
            texts = {node: short_number(count) for node, count in counts.items()}
            networkx.set_node_attributes(network, texts, key)
    file = io.BytesIO()
    networkx.write_graphml_xml(network, file, infer_numeric_types=True)
    return file.getvalue()


def to_dot(graph: StateGraph) -> str:
    """Nodes at one distance share a rank. A trip and its undoing are one edge with two heads."""
    network = to_networkx(graph)
    lines = ["digraph states {", f"  label={_quoted(network.name)}; labelloc=t;"]
    lines.append("  node [shape=box, style=rounded];")
    ranks: dict[float, list[str]] = {}
    for number, node in network.nodes(data=True):
        ranks.setdefault(node["distance"], []).append(str(number))
        lines.append(f"  {number} [{_node_style(node, graph.symmetry and bool(graph.states))}];")
    lines += [f"  {{ rank=same; {'; '.join(numbers)} }}" for numbers in ranks.values()]
    for source, target, edge in network.edges(data=True):
        is_undoable = network.has_edge(target, source)
        if is_undoable and target < source:
            continue
        style = [f"label={_quoted(edge.get('label', ''))}"]
        if is_undoable:
            style.append("dir=both")
        if edge.get("on_shortest_plan"):
            style.append(f'color="{colours.BLUE}", penwidth=2.5')
        lines.append(f"  {source} -> {target} [{', '.join(style)}];")
    return "\n".join([*lines, "}\n"])


def _attributes(state: GraphState) -> dict[str, object]:
    rows = [
        f"{place_name(place)}{' *' if place == state.vehicle else ''}: {', '.join(items)}".strip()
        for place, items in state.contents.items()
    ]
    attributes: dict[str, object] = {
        "label": "\n".join(map(printable, rows)),
        "vehicle": printable(place_name(state.vehicle)),
        "size": state.size,
        "distance": state.distance,
        "start": state.number == 0,
        "goal": state.to_goal == 0,
        "dead_end": state.dead_end,
        "on_shortest_plan": state.on_shortest_plan,
    }
    if state.to_goal is not None:
        attributes["to_goal"] = state.to_goal
    return attributes


def _node_style(node: dict[str, Any], shows_size: bool) -> str:
    label = node["label"]
    if shows_size:
        label += f"\n\u00d7{short_number(node['size'])}"
    style = [f"label={_quoted(label)}"]
    if node.get("start") or node.get("goal"):
        style.append("peripheries=2")
    if node.get("on_shortest_plan"):
        style.append(f'color="{colours.BLUE}", penwidth=2.5')
    elif node.get("dead_end"):
        style.append(f'color="{colours.ALERT}", style="rounded,dashed"')
    return ", ".join(style)


def _quoted(text: str) -> str:
    """A DOT string. Graphviz reads backslashes and HTML entities in it, so both are escaped."""
    for mark, escaped in (("\\", "\\\\"), ('"', '\\"'), ("&", "&amp;"), ("\n", "\\n")):
        text = text.replace(mark, escaped)
    return f'"{text}"'
