"""A graph of states as a picture: one row for each distance from the start.

A node is a card that shows the state, or a dot where there are too many for cards. A graph too
large for dots becomes a chart of its states per distance.
"""

import math
from collections import defaultdict
from decimal import Decimal
from statistics import fmean

from symfold.drawing import colours
from symfold.drawing.figure import Figure
from symfold.drawing.sketch import Box, Font, Pen, Point, Sketch
from symfold.transport.model.plan import place_name
from symfold.transport.pictures import tokens
from symfold.transport.pictures.tokens import BODY, GREY_INK, HEADING
from symfold.transport.search.graph import MAX_DRAWN_STATES, StateGraph
from symfold.transport.search.walker import GraphEdge, GraphState

MAX_CARDS = 300
MAX_CARD_ITEMS = 20
MAX_CARD_ROW = 4_000  # pixels
MAX_BARS = 400
MARGIN = 24
AXIS = 64  # the room for the distances
LEAST_WIDTH = 780
TOKEN = 20
CELL = 22
SHORTEST = Pen(colours.BLUE, 2.6)
ORDINARY = Pen("#a8a8a8", 1)
DEAD_END = Pen(colours.ALERT, 1.8)
NOTE = Font(12, GREY_INK)
TAG = Font(10, GREY_INK)
DISTANCE = Font(12, GREY_INK, "end")
_SWEEPS = 4
_GOLDEN_SHARE = 0.618  # its multiples spread evenly over any run of rows


def graph_picture(graph: StateGraph) -> Figure:
    if graph.is_drawn_whole:
        return _Network(graph).figure()
    return _chart(graph)


def heading(graph: StateGraph) -> str:
    text = f"{graph.puzzle.title}: {graph.summary}"
    if graph.shortest is not None:
        return f"{text}, the goal at distance {graph.shortest}"
    return text if graph.limit else f"{text}, unsolvable"


class _Network:
    def __init__(self, graph: StateGraph) -> None:
        self._graph = graph
        self._sketch = Sketch()
        self._tokens = tokens.tokens_of(graph.puzzle)
        self._edges = _undirected(graph)
        self._rows = _ordered_rows(graph, self._edges)
        widest = max(map(len, self._rows))
        card_width = 26 + CELL * len(self._tokens)
        self._has_cards = (
            len(graph.states) <= MAX_CARDS
            and len(self._tokens) <= MAX_CARD_ITEMS
            and widest * card_width <= MAX_CARD_ROW
        )
        self._width = card_width if self._has_cards else 12
        self._height = CELL * len(graph.puzzle.places) + 4 if self._has_cards else 12
        tag_width = max(
            TAG.width(tag) for state in graph.states for tag in ["", *self._tags(state)]
        )
        self._pitch = self._width + tag_width + 16
        self._row_pitch = self._height + 22 + min(50, 2 * widest)
        self._page_width = max(LEAST_WIDTH, AXIS + widest * self._pitch)

    def figure(self) -> Figure:
        top = self._draw_key()
        centres: dict[int, Point] = {}
        for number, row in enumerate(self._rows):
            y = top + self._height / 2 + number * self._row_pitch
            self._sketch.text(DISTANCE, str(row[0].distance), (MARGIN + AXIS - 24, y))
            spare = self._page_width - AXIS - len(row) * self._pitch
            if self._graph.puzzle.is_timed:  # edges then skip rows, and would hide behind a column
                spare *= 2 * ((0.5 + number * _GOLDEN_SHARE) % 1)
            for position, state in enumerate(row):
                x = MARGIN + AXIS + spare / 2 + position * self._pitch + self._width / 2
                centres[state.number] = (x, y)
                self._draw_node(state, (x, y))
        for edge in self._edges:
            self._draw_edge(edge, centres[edge.source], centres[edge.target])
        bottom = top + (len(self._rows) - 1) * self._row_pitch + self._height + 12
        return self._sketch.figure(
            heading(self._graph), self._page_width + 2 * MARGIN, bottom + MARGIN
        )

    def _draw_key(self) -> float:
        sketch = self._sketch
        width = self._page_width
        top = tokens.draw_paragraph(sketch, HEADING, heading(self._graph), (MARGIN, MARGIN), width)
        notes = ["Thick blue: the shortest plans.", "Orange: a dead end, with no trip further on."]
        if self._graph.symmetry:
            notes.append("\u00d7n: the class holds n states.")
        if self._has_cards:
            places = ", ".join(map(place_name, tokens.rows_of(self._graph.puzzle)))
            notes.append(f"A card's rows: {places}.")
        top = tokens.draw_paragraph(sketch, NOTE, " ".join(notes), (MARGIN, top + 2), width)
        if self._has_cards:
            top = tokens.draw_legend(sketch, self._tokens, (MARGIN, top + 4), width)
        sketch.text(NOTE, "distance", (MARGIN, top + 16))
        return top + 30

    def _tags(self, state: GraphState) -> list[str]:
        tags = [f"\u00d7{short_number(state.size)}"] if self._graph.symmetry else []
        if state.number == 0:
            tags.append("start")
        if state.to_goal == 0:
            tags.append("goal")
        if state.dead_end and self._has_cards:
            tags.append("dead end")
        return tags

    def _draw_node(self, state: GraphState, centre: Point) -> None:
        x, y = centre
        pen = ORDINARY
        if state.on_shortest_plan:
            pen = SHORTEST
        elif state.dead_end:
            pen = DEAD_END
        if self._has_cards:
            self._sketch.box(Box(self._width, self._height, 5, colours.PAPER, *pen), centre, 2)
            self._draw_contents(state, (x - self._width / 2, y - self._height / 2))
        else:
            fill = colours.PAPER if state.dead_end else pen.colour
            self._sketch.box(Box(self._width, self._height, 6, fill, *pen), centre, 2)
        tags = self._tags(state)
        for line, tag in enumerate(tags):
            point = (x + self._width / 2 + 5, y + 12 * (line - (len(tags) - 1) / 2))
            self._sketch.text(TAG, tag, point)

    def _draw_contents(self, state: GraphState, corner: Point) -> None:
        left, top = corner
        puzzle = self._graph.puzzle
        for row, place in enumerate(tokens.rows_of(puzzle)):
            y = top + 2 + CELL * (row + 0.5)
            fill = tokens.VEHICLE_FILL if place == state.vehicle else tokens.ROW_FILL
            band = Box(self._width - 5, CELL - 1, 3, fill, fill, 0)
            self._sketch.box(band, (left + self._width / 2, y), 1)
            if place == state.vehicle:
                tokens.draw_vehicle(self._sketch, puzzle, (left + 12, y), 0.75)
            for column, token in enumerate(self._tokens):
                if token.name in state.contents[place]:
                    x = left + 22 + CELL * (column + 0.5)
                    tokens.draw_token(self._sketch, token, (x, y), TOKEN)

    def _draw_edge(self, edge: GraphEdge, start: Point, end: Point) -> None:
        """An edge runs from the foot of one node to the top of the next, or dips within a row."""
        pen = SHORTEST if edge.on_shortest_plan else ORDINARY
        depth = 3 if edge.on_shortest_plan else 4
        half = self._height / 2 if self._has_cards else 0
        if start[1] != end[1]:
            self._sketch.line(pen, [(start[0], start[1] + half), (end[0], end[1] - half)], depth)
            return
        points = []
        for step in range(9):
            x = start[0] + (end[0] - start[0]) * step / 8
            points.append((x, start[1] + half + 14 * math.sin(math.pi * step / 8)))
        self._sketch.line(pen, points, depth)


def _undirected(graph: StateGraph) -> list[GraphEdge]:
    """One edge for each two nodes that a trip joins, from the nearer to the further."""
    edges: dict[tuple[int, int], GraphEdge] = {}
    for edge in graph.edges():
        nearer, further = sorted((edge.source, edge.target))
        edges.setdefault((nearer, further), edge._replace(source=nearer, target=further))
    return [*edges.values()]


def _ordered_rows(graph: StateGraph, edges: list[GraphEdge]) -> list[list[GraphState]]:
    """The nodes by distance. To cross few edges, each is moved towards its neighbours' mean."""
    by_distance = defaultdict(list)
    for state in graph.states:
        by_distance[state.distance].append(state)
    rows = [*by_distance.values()]
    above = defaultdict(list)
    below = defaultdict(list)
    for edge in edges:
        above[edge.target].append(edge.source)
        below[edge.source].append(edge.target)
    offsets = [0.0] * len(graph.states)
    for order, neighbours in [(rows, above), (rows[::-1], below)] * _SWEEPS + [(rows, above)]:
        for row in order:
            means = {
                state.number: fmean(offsets[n] for n in neighbours[state.number] or [state.number])
                for state in row
            }
            row.sort(key=lambda state: means[state.number])
            for position, state in enumerate(row):
                offsets[state.number] = position - (len(row) - 1) / 2
    return rows


def _chart(graph: StateGraph) -> Figure:
    """A bar for the nodes at each distance. Of very many, evenly spaced ones are shown."""
    sketch = Sketch()
    width = 860
    stride = math.ceil(len(graph.layers) / MAX_BARS) or 1
    unit = "classes" if graph.symmetry else "states"
    note = f"Up to {MAX_DRAWN_STATES:,} nodes of a whole graph are drawn. "
    note += f"These are the {unit} per distance"
    note += f", for one distance in {stride}." if stride > 1 else "."
    top = tokens.draw_paragraph(sketch, HEADING, heading(graph), (MARGIN, MARGIN), width)
    top = tokens.draw_paragraph(sketch, NOTE, note, (MARGIN, top + 2), width) + 20
    most = max((layer.nodes for layer in graph.layers), default=1)
    for layer in graph.layers[::stride]:
        length = max(1.0, 520 * (layer.nodes / most))
        fill = colours.BLUE if layer.distance == graph.shortest else colours.LIGHT_BLUE
        text = short_number(layer.nodes)
        if graph.symmetry and layer.states > layer.nodes:
            text += f" ({short_number(layer.states)} states)"
        if layer.distance == graph.shortest:
            text += ", with the goal"
        sketch.text(DISTANCE, str(layer.distance), (MARGIN + AXIS - 10, top))
        sketch.box(Box(length, 13, 0, fill, fill, 0), (MARGIN + AXIS + length / 2, top))
        sketch.text(BODY._replace(size=11), text, (MARGIN + AXIS + length + 6, top))
        top += 16
    return sketch.figure(heading(graph), width + 2 * MARGIN, top + MARGIN)


def short_number(number: int) -> str:
    return f"{number:,}" if number < 10**9 else f"{Decimal(number):.2e}"
