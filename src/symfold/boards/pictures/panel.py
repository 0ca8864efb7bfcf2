"""Composes the figure of one board, or the contact sheet of several."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from symfold.boards.formats.writer import contents
from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid
from symfold.boards.model.marks import Marks
from symfold.boards.model.shape import Shape
from symfold.boards.pictures import layout
from symfold.boards.pictures.graph_layout import MAX_NODES_ON_SPRINGS
from symfold.boards.pictures.views import Emphasis
from symfold.drawing import colours
from symfold.drawing.figure import Figure, Floats, Labels, Lines, Mark, Panel, Tiles
from symfold.text.escape import printable

_WIDEST_PITCH = 56  # pixels from a cell's centre to the next
_READABLE_PITCH = 22
_LEAST_PITCH_WITH_DIGITS = 9
_USUAL_SIDE = 720
_LONGEST_SIDE = 6000


def heading(board: Board | Marks) -> str:
    """The shape and the scores."""
    if isinstance(board, Marks):
        return f"{board.shape.title}: partial"
    parts = [f"sum {board.sum}", f"raw {board.raw}"]
    if board.shape.weights is not None:
        parts.append(f"weighted {board.score}")
    parts.append(f"penalty {board.penalty}" if is_valid(board) else "invalid")
    return f"{board.shape.title}: {', '.join(parts)}"


def compose(boards: Sequence[Board | Marks], emphases: Sequence[Emphasis]) -> Figure:
    """The boards in rows, in their order."""
    across = math.ceil(math.sqrt(len(boards)))
    panels = [_panel(*pair, across) for pair in zip(boards, emphases, strict=True)]
    room = max(panel.width for panel in panels)
    placed = []
    top = 0.0
    for start in range(0, len(panels), across):
        row = panels[start : start + across]
        for column, panel in enumerate(row):
            placed.append((column * room + (room - panel.width) / 2, top, panel))
        top += max(panel.height for panel in row)
    title = heading(boards[0]) if len(boards) == 1 else f"{len(boards)} boards"
    return Figure(title, math.ceil(room * across), math.ceil(top), placed)


def _panel(board: Board | Marks, emphasis: Emphasis, across: int) -> Panel:
    extent = layout.extent(board.shape)
    pitch = np.clip(_USUAL_SIDE / across / extent.max(), _READABLE_PITCH, _WIDEST_PITCH)
    pitch = min(pitch, _LONGEST_SIDE / across / extent.max())
    width, height = (extent * pitch).tolist()
    size = max(13.0, width / 50)
    lines = [_shortened(line, 100) for line in (heading(board), emphasis.caption) if line]
    whole_width = max(width, 0.62 * size * max(map(len, lines)) + 16)
    corner = np.array([(whole_width - width) / 2, 1.4 * size * len(lines) + 4])
    points = [(whole_width / 2, size * (1.2 + 1.4 * number)) for number in range(len(lines))]
    marks: list[Mark] = [Labels(lines, np.array(points), colours.INK, size)]
    marks += _drawing(board.shape, emphasis, float(pitch), corner)
    if pitch >= _LEAST_PITCH_WITH_DIGITS:
        marks += _labels(board, emphasis, float(pitch), corner)
    return Panel(whole_width, height + corner[1], marks)


def _drawing(shape: Shape, emphasis: Emphasis, pitch: float, corner: Floats) -> Iterator[Mark]:
    centres = layout.centres(shape) * pitch + corner
    corners = layout.outline(shape) * pitch
    if shape.kind == "graph":
        stroke = colours.FAINT_INK
        inset = 0.42
        edge_width = pitch / 9
        yield Lines(layout.segments(shape, shape.edges, 0) * pitch + corner, stroke, pitch / 28)
    else:
        stroke = colours.GRID
        inset = 0.33
        edge_width = pitch / 5.5
    for fill, cells in _cells_by_fill(emphasis).items():
        yield Tiles(corners, centres[cells], fill, stroke, pitch / 36)
    if emphasis.ringed:
        ringed = centres[list(emphasis.ringed)]
        yield Tiles(corners * 0.88, ringed, None, colours.ALERT, pitch / 8)
    if len(emphasis.edges):
        segments = layout.segments(shape, emphasis.edges, inset)
        yield Lines(segments * pitch + corner, emphasis.edge_colour, edge_width)


def _labels(
    board: Board | Marks, emphasis: Emphasis, pitch: float, corner: Floats
) -> Iterator[Mark]:
    shape = board.shape
    centres = layout.centres(shape) * pitch + corner
    texts = [str(content) for content in contents(board)]
    if shape.top_value < 10:
        texts = [text.replace("+", "") for text in texts]
    for fill, cells in _cells_by_fill(emphasis).items():
        digits = [texts[cell] for cell in cells]
        size = pitch * min(0.52, 1.1 / max(map(len, digits)))
        yield Labels(digits, centres[cells], colours.ink_on(fill), size)
    if shape.kind == "graph" and shape.size <= MAX_NODES_ON_SPRINGS:
        names = [_shortened(name, 11) for name in shape.nodes]
        yield Labels(names, centres + np.array([0, 0.68 * pitch]), colours.INK, max(8, pitch / 4))


def _cells_by_fill(emphasis: Emphasis) -> dict[str, list[int]]:
    by_fill = defaultdict(list)
    for cell, fill in enumerate(emphasis.fills):
        by_fill[fill].append(cell)
    return by_fill


def _shortened(text: str, most: int) -> str:
    text = printable(text)
    return text if len(text) <= most else text[: most - 1] + "\u2026"
