"""The views of a board: which cells and edges each brings out."""

from typing import Literal, NamedTuple, get_args

import numpy as np

from symfold.boards.formats.positions import cell_name, parse_cell
from symfold.boards.formats.writer import contents
from symfold.boards.model import structure
from symfold.boards.model.board import Board
from symfold.boards.model.check import violations
from symfold.boards.model.lattice import Ints
from symfold.boards.model.marks import Marks
from symfold.boards.model.penalty import penalty_edges
from symfold.drawing import colours
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.plural import counted

View = Literal["values", "penalty", "layer", "chains", "dependents", "bad"]
VIEWS: tuple[View, ...] = get_args(View)

_NO_EDGES: Ints = np.zeros((0, 2), dtype=np.int64)


class Emphasis(NamedTuple):
    """What a view shows of one board."""

    fills: list[str]
    caption: str = ""
    edges: Ints = _NO_EDGES
    edge_colour: str = colours.ALERT
    ringed: tuple[int, ...] = ()


def chosen_view(view: View | None, layer: int | None, cell: str | None) -> View:
    """The view that the options ask for, once they are seen to agree."""
    if view is None:
        view = _implied_view(layer, cell)
    if view not in VIEWS:
        raise InputError(f"there is no view {quoted(view)}; choose from {', '.join(VIEWS)}")
    if (view == "dependents") != (cell is not None):
        raise InputError("the view `dependents` and --cell go together")
    if view != "layer" and layer is not None:
        raise InputError("--layer goes with the view `layer`")
    return view


def _implied_view(layer: int | None, cell: str | None) -> View:
    if layer is not None:
        return "layer"
    return "values" if cell is None else "dependents"


def emphasis(board: Board | Marks, view: View, layer: int | None, cell: str | None) -> Emphasis:
    if isinstance(board, Marks):
        return _partial(board, view)
    if view == "layer":
        return _layer(board, layer or 1)
    if cell is not None:
        return _dependents(board, parse_cell(board.shape, cell))
    return {"values": _values, "penalty": _penalty, "chains": _chains, "bad": _bad}[view](board)


def _partial(marks: Marks, view: View) -> Emphasis:
    if view != "values":
        raise InputError(f"a partial board has the view `{view}` only on an .html page")
    fills = []
    for content in contents(marks):
        fills.append(colours.PAPER if isinstance(content, str) else colours.of_value(content))
    return Emphasis(fills, counted(fills.count(colours.PAPER), "open cell"))


def _values(board: Board) -> Emphasis:
    fills = [colours.of_value(value) for value in board.values.tolist()]
    bad = tuple(violation.cell for violation in violations(board))
    if not bad:
        return Emphasis(fills)
    return Emphasis(fills, f"{counted(len(bad), 'bad cell')}, ringed", ringed=bad)


def _penalty(board: Board) -> Emphasis:
    edges = penalty_edges(board)
    ends = set(edges.ravel().tolist())
    fills = [colours.LIGHT_BLUE if c in ends else colours.FAINT for c in range(board.shape.size)]
    return Emphasis(fills, counted(len(edges), "penalty edge"), edges)


def _layer(board: Board, layer: int) -> Emphasis:
    edges = penalty_edges(board)
    edges = edges[board.values[edges].min(axis=1) == layer]
    fills = [colours.BLUE if value == layer else colours.FAINT for value in board.values.tolist()]
    cells = counted(fills.count(colours.BLUE), "cell")
    return Emphasis(fills, f"layer {layer}: {cells}, {counted(len(edges), 'penalty edge')}", edges)


def _chains(board: Board) -> Emphasis:
    found = structure.chains(board)
    palette = {"chain": colours.LIGHT_BLUE, "loop": colours.YELLOW, "tangle": colours.ALERT}
    fills = [colours.FAINT] * board.shape.size
    for chain in found:
        for cell in chain.cells:
            fills[cell] = palette[chain.kind]
    edges = board.shape.edges
    edges = edges[board.values[edges].min(axis=1) >= structure.least_chain_value(board.shape)]
    kinds = [chain.kind for chain in found]
    caption = f"{counted(kinds.count('chain'), 'chain')} (blue), "
    caption += f"{counted(kinds.count('loop'), 'loop')} (yellow)"
    if "tangle" in kinds:
        caption += f", {counted(kinds.count('tangle'), 'tangle')}"
    return Emphasis(fills, caption, edges, colours.INK)


def _dependents(board: Board, cell: int) -> Emphasis:
    cells = set(structure.dependents(board, cell))
    fills = [colours.BLUE if c in cells else colours.FAINT for c in range(board.shape.size)]
    fills[cell] = colours.YELLOW
    caption = f"{cell_name(board.shape, cell)} has {counted(len(cells), 'dependent')}"
    return Emphasis(fills, caption, ringed=(cell,))


def _bad(board: Board) -> Emphasis:
    bad = {violation.cell for violation in violations(board)}
    fills = [colours.ALERT if cell in bad else colours.FAINT for cell in range(board.shape.size)]
    return Emphasis(fills, counted(len(bad), "bad cell"))
