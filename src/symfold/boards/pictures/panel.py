"""Composes the figure of one board, or the contact sheet of several."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid
from symfold.boards.pictures import layout
from symfold.boards.pictures.views import Emphasis
from symfold.drawing import colours
from symfold.drawing.figure import Figure, Floats, Labels, Lines, Mark, Panel, Tiles
from symfold.text.escape import printable

_WIDEST_PITCH = 56  # pixels from a cell's centre to the next
_READABLE_PITCH = 22
_LEAST_PITCH_WITH_DIGITS = 9
_USUAL_SIDE = 720
_LONGEST_SIDE = 6000


def heading(board: Board) -> str:
    """The shape and the scores."""
    text = f"{board.shape.title}: sum {board.sum}, raw {board.raw}"
    if board.shape.weights is not None:
        text += f", weighted {board.score}"
    return text + (f", penalty {board.penalty}" if is_valid(board) else ", invalid")


def compose(boards: Sequence[Board], emphases: Sequence[Emphasis]) -> Figure:
    """The boards in rows, in their order."""
    across = math.ceil(math.sqrt(len(boards)))
    panels = [_panel(*pair, across) for pair in zip(boards, emphases, strict=True)]
    room = max(panel.width for panel in panels)
    placed, top = [], 0.0
    for start in range(0, len(panels), across):
        row = panels[start : start + across]
        placed += [(n * room + (room - p.width) / 2, top, p) for n, p in enumerate(row)]
        top += max(panel.height for panel in row)
    title = heading(boards[0]) if len(boards) == 1 else f"{len(boards)} boards"
    return Figure(title, math.ceil(room * across), math.ceil(top), placed)


def _panel(board: Board, emphasis: Emphasis, across: int) -> Panel:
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
    marks += _board_marks(board, emphasis, float(pitch), corner)
    return Panel(whole_width, height + corner[1], marks)


def _board_marks(board: Board, emphasis: Emphasis, pitch: float, corner: Floats) -> Iterator[Mark]:
    shape, is_graph = board.shape, board.shape.kind == "graph"
    centres, corners = layout.centres(shape) * pitch + corner, layout.outline(shape) * pitch
    stroke = colours.FAINT_INK if is_graph else colours.GRID
    if is_graph:
        yield Lines(layout.segments(shape, shape.edges, 0) * pitch + corner, stroke, pitch / 28)
    by_fill = defaultdict(list)
    for cell, fill in enumerate(emphasis.fills):
        by_fill[fill].append(cell)
    for fill, cells in by_fill.items():
        yield Tiles(corners, centres[cells], fill, stroke, pitch / 36)
    if emphasis.ringed:
        ringed = centres[list(emphasis.ringed)]
        yield Tiles(corners * 0.88, ringed, None, colours.ALERT, pitch / 8)
    if len(emphasis.edges):
        segments = layout.segments(shape, emphasis.edges, 0.42 if is_graph else 0.33)
        yield Lines(
            segments * pitch + corner, emphasis.edge_colour, pitch / (9 if is_graph else 5.5)
        )
    if pitch < _LEAST_PITCH_WITH_DIGITS:
        return
    size = pitch * min(0.52, 0.8 / len(str(board.values.max())))
    for fill, cells in by_fill.items():
        digits = [str(value) for value in board.values[cells].tolist()]
        yield Labels(digits, centres[cells], colours.ink_on(fill), size)
    if is_graph and shape.size <= layout.MAX_NODES_ON_SPRINGS:
        names = [_shortened(name, 11) for name in shape.nodes]
        yield Labels(names, centres + np.array([0, 0.68 * pitch]), colours.INK, max(8, pitch / 4))


def _shortened(text: str, most: int) -> str:
    text = printable(text)
    return text if len(text) <= most else text[: most - 1] + "\u2026"
