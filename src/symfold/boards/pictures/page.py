"""One HTML page, with nothing to fetch, in which boards are explored and edited."""

import hashlib
import json
import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

from symfold.boards.formats.header import format_header
from symfold.boards.formats.positions import parse_cell
from symfold.boards.formats.writer import contents
from symfold.boards.model.board import Board
from symfold.boards.model.marks import Marks
from symfold.boards.model.shape import Shape
from symfold.boards.pictures import layout
from symfold.boards.pictures.views import View
from symfold.drawing import colours
from symfold.text.escape import markup, printable

# The files share one scope, and each may use at once only what those before it define.
_SCRIPTS = (
    *("wording", "shape", "rules", "writing", "work"),  # these know no page
    *("headers", "drafts", "doubts", "reading"),  # nor do these
    *("state", "messages", "storage", "editing", "earlier"),
    *("views", "camera", "tiles", "marks", "painter", "stage"),
    *("pointer", "keyboard", "focus", "controls", "legend", "transfer", "main"),
)
_STYLES = ("base", "board", "panel", "phone")
_BAD = "#c8102e"


@dataclass(frozen=True)
class Additions:
    """What `board edit` adds to the page."""

    sections: str = ""  # of the side panel
    style: str = ""
    script: str = ""
    data: Mapping[str, Any] = field(default_factory=dict)


_NOTHING = Additions()


def board_page(
    boards: Sequence[Board | Marks],
    view: View = "values",
    layer: int | None = None,
    cell: str | None = None,
    additions: Additions = _NOTHING,
) -> str:
    """The view sets only how the page opens: its controls reach the others."""
    first = boards[0].shape
    entry = boards_data(boards)
    opening_cell = None if cell is None else parse_cell(first, cell)
    data = {
        "entry": entry,
        "version": hashlib.sha256(json.dumps(entry).encode()).hexdigest(),
        "drawnAt": time.time_ns() // 1000,  # tells two drawings of the same boards apart
        "opening": {"view": view, "layer": layer or 1, "cell": opening_cell},
        "colours": _colours(),
        **additions.data,
    }
    scripts = [_asset(f"{name}.js") for name in _SCRIPTS]
    styles = [_asset(f"{name}.css") for name in _STYLES]
    parts = {
        "title": markup(first.title if len(boards) == 1 else f"{len(boards)} boards"),
        "style": "\n".join([*styles, additions.style]),
        "sections": additions.sections,
        "data": json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        "script": "\n".join([*scripts, additions.script]),
    }
    return re.sub(r"\{\{(\w+)\}\}", lambda slot: parts[slot[1]], _asset("page.html"))


def boards_data(boards: Sequence[Board | Marks]) -> dict[str, Any]:
    """The boards as the page's script takes them. Boards of one shape share its definition."""
    numbers: dict[Shape, int] = {}
    listed = []
    for board in boards:
        number = numbers.setdefault(board.shape, len(numbers))
        listed.append({"shape": number, "cells": contents(board)})
    return {"shapes": [_definition(shape) for shape in numbers], "boards": listed}


def _definition(shape: Shape) -> dict[str, Any]:
    """The script works out a grid's edges and places by itself, but not a graph's."""
    definition: dict[str, Any] = {
        "kind": shape.kind,
        "height": shape.height,
        "width": shape.width,
        "wrap": shape.wrap,
        "blocked": sorted(shape.blocked),
        "max_value": shape.max_value,
        "weights": shape.weights,
    }
    if shape.kind == "graph":
        definition["header"] = format_header(shape)
        definition["nodes"] = [printable(node) for node in shape.nodes]
        definition["links"] = shape.edges.tolist()
        definition["centres"] = layout.centres(shape).round(3).tolist()
    return definition


def _colours() -> dict[str, Any]:
    fills = (*colours.VALUES, colours.FAINT, colours.LIGHT_BLUE, colours.ALERT, _BAD)
    return {
        "values": colours.VALUES,
        "inks": {fill: colours.ink_on(fill) for fill in fills},
        "ink": colours.INK,
        "paper": colours.PAPER,
        "faint": colours.FAINT,
        "faintInk": colours.FAINT_INK,
        "grid": colours.GRID,
        "yellow": colours.YELLOW,
        "blue": colours.BLUE,
        "lightBlue": colours.LIGHT_BLUE,
        "alert": colours.ALERT,
        "bad": _BAD,
        "penalty": "#ffa010",
        "changed": "#00a060",
        "support": "#0b62a4",
        "dependent": "#cc3399",
    }


def _asset(name: str) -> str:
    return (files("symfold.boards.pictures") / "assets" / name).read_text(encoding="utf-8")
