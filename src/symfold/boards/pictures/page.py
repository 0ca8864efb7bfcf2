"""One HTML page, with nothing to fetch, in which boards are explored and edited."""

import json
import re
from collections.abc import Sequence
from importlib.resources import files

import numpy as np

from symfold.boards.formats.header import format_header
from symfold.boards.formats.positions import parse_cell
from symfold.boards.formats.writer import needs_header
from symfold.boards.model import lattice, structure
from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.pictures import layout
from symfold.boards.pictures.views import View
from symfold.drawing import colours
from symfold.text.escape import markup, printable


def board_page(boards: Sequence[Board], view: View, layer: int | None, cell: str | None) -> str:
    """The view sets only how the page opens: its switches reach the others."""
    shapes = {shape: number for number, shape in enumerate(dict.fromkeys(b.shape for b in boards))}
    data = {
        "shapes": [_shape_data(shape, view, layer, cell) for shape in shapes],
        "boards": [{"shape": shapes[b.shape], "values": b.values.tolist()} for b in boards],
        "fills": colours.VALUES,
        "inks": [colours.ink_on(fill) for fill in colours.VALUES],
    }
    parts = {
        "title": markup(boards[0].shape.title if len(boards) == 1 else f"{len(boards)} boards"),
        "style": _asset("page.css"),
        "data": json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        "script": "\n".join(map(_asset, ["rules.js", "canvas.js", "editor.js"])),
    }
    return re.sub(r"\{\{(\w+)\}\}", lambda slot: parts[slot[1]], _asset("page.html"))


def _asset(name: str) -> str:
    return (files("symfold.boards.pictures") / "assets" / name).read_text(encoding="utf-8")


def _shape_data(shape: Shape, view: View, layer: int | None, cell: str | None) -> dict[str, object]:
    lowest, highest = {
        "layer": (layer or 1, layer or 1),
        "chains": (structure.least_chain_value(shape), None),
    }.get(view, (1, None))
    return {
        "title": shape.title,
        "header": format_header(shape) + "\n" if needs_header(shape) else "",
        "rows": _rows_of_cells(shape),
        "nodes": [printable(node) for node in shape.nodes],
        "edges": shape.edges.tolist(),
        "rings": shape.rings.tolist(),
        "cap": min(filter(None, [shape.max_value, len(shape.weights or ())]), default=None),
        "top": shape.top_value,
        "weights": shape.weights,
        "centres": layout.centres(shape).round(3).tolist(),
        "outline": layout.outline(shape).round(3).tolist(),
        "extent": layout.extent(shape).round(3).tolist(),
        "stubs": _stubs(shape),
        "opening": {
            "lowest": lowest,
            "highest": highest,
            "cell": None if cell is None else parse_cell(shape, cell),
        },
    }


def _rows_of_cells(shape: Shape) -> list[list[int]]:
    """The cells' numbers row by row, with -1 for a blocked cell."""
    if shape.kind == "graph":
        return [list(range(shape.size))]
    places = lattice.places(shape.kind, shape.height, shape.width)
    rows = np.split(shape.cells_at(places), np.flatnonzero(np.diff(places[:, 0])) + 1)
    return [row.tolist() for row in rows]


def _stubs(shape: Shape) -> dict[str, object]:
    """The two short lines that stand for each edge that wraps around."""
    if not shape.wrap:
        return {}
    ends = layout.centres(shape)[shape.edges]
    far = shape.edges[np.linalg.norm(ends[:, 0] - ends[:, 1], axis=1) > 1.5]
    stubs = layout.segments(shape, far, 0).round(3).reshape(2, -1, 2, 2).swapaxes(0, 1)
    return {f"{a},{b}": pair for (a, b), pair in zip(far.tolist(), stubs.tolist(), strict=True)}
