"""The picture of one cycle of Dobrichev's method."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from symfold.boards.model.board import Board
from symfold.boards.pictures.panel import compose
from symfold.boards.pictures.views import Emphasis
from symfold.drawing import colours
from symfold.drawing.svg import to_svg
from symfold.text.atomic import require_writable, write_atomically
from symfold.text.errors import InputError
from symfold.text.outputs import FilePath

if TYPE_CHECKING:
    from symfold.boards.drag.traces import Step, Trace

_FILLS = {"reduction": colours.YELLOW, "chains": colours.GRID}


def draw_trace(trace: "Trace", path: FilePath) -> None:
    """Write a contact sheet of a cycle, with a captioned panel for each step.

    Changed cells are coloured: yellow if set to 1, dark blue if upgraded, light blue if exchanged,
    and grey if only renumbered along a chain. The root is ringed until it has been reduced.

    Args:
        trace: What `drag.trace` returned.
        path: A .svg or .png file.

    Raises:
        InputError: The file cannot be written.
    """
    suffix = Path(path).suffix.lower()
    if suffix not in (".svg", ".png"):
        raise InputError("a trace's picture must end in .svg or .png", os.fspath(path))
    require_writable(path)
    boards = [step.board for step in trace.steps]
    emphases = [_emphasis(number, step, trace.root) for number, step in enumerate(trace.steps, 1)]
    figure = compose(boards, emphases)._replace(title=f"A cycle on {boards[0].shape.title}")
    if suffix == ".svg":
        write_atomically(path, to_svg(figure))
    else:
        from symfold.drawing.png import to_png

        write_atomically(path, to_png(figure))


def _emphasis(number: int, step: "Step", root: int) -> Emphasis:
    caption = f"{number}. {step.caption}"
    ringed = (root,) if step.stage in ("start", "shuffle", "reduction", "refill") else ()
    if step.stage in ("start", "stored form"):
        return Emphasis(_value_fills(step.board), caption, ringed=ringed)
    fills = np.full(step.board.shape.size, colours.FAINT)
    usual = colours.GRID if step.moves else _FILLS.get(step.stage, colours.LIGHT_BLUE)
    fills[list(step.changed)] = usual
    for move in step.moves:
        if move.partner is not None:
            fills[[move.cell, move.partner]] = colours.LIGHT_BLUE
    fills[[move.cell for move in step.moves if move.partner is None]] = colours.BLUE
    return Emphasis(fills.tolist(), caption, ringed=ringed)


def _value_fills(board: Board) -> list[str]:
    return [colours.of_value(value) for value in board.values.tolist()]
