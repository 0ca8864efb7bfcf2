"""The commands that repeat a proof and confirm it, and the files that they read."""

import json
import math
import shlex
from dataclasses import replace

from symfold.boards.formats import format_boards
from symfold.boards.model.marks import Marks
from symfold.boards.model.restriction import UNRESTRICTED, Restriction
from symfold.boards.model.shape import Shape

_GRAPH_FILE = "graph.json"
_MARKS_FILE = "marks.txt"
_QUICK_SECONDS = 300  # half the default time limit of both commands


def is_confirmable(shape: Shape) -> bool:
    """Whether the second prover takes the shape."""
    is_regular = shape.kind in ("hex", "square", "triangle") and shape.width == shape.height
    return is_regular and shape == Shape(shape.kind, shape.height, shape.width)


def confirm_command(shape: Shape, penalty: int, cost: float | None = None) -> str | None:
    """None if the second prover does not take the shape. `cost` is in CPU seconds."""
    if not is_confirmable(shape):
        return None
    return _command("confirm", [shape.name, "--penalty", str(penalty)], cost)


def prove_command(
    shape: Shape,
    restriction: Restriction = UNRESTRICTED,
    *,
    layers: int | None = None,
    dominate: bool = False,
    count: bool = False,
    cost: float | None = None,
) -> str:
    """It reads the `input_files`. `cost` is in CPU seconds."""
    words = [_GRAPH_FILE, "--format", "json"] if shape.kind == "graph" else [shape.name]
    if shape.blocked:
        words = []  # the marks show the mask
    if shape.blocked or restriction.marks:
        words += ["--marks", _MARKS_FILE]
    if shape.wrap:
        words.append("--wrap")
    if shape.max_value and not dominate:
        words += ["--max-value", str(shape.max_value)]
    if shape.weights and not dominate:
        words.append(f"--weights={','.join(map(str, shape.weights))}")
    if restriction.symmetric:
        words += ["--symmetric", restriction.symmetric]
    if layers is not None:
        words += ["--layers", str(layers)]
    if dominate:
        words.append("--dominate")
    if count:
        words.append("--count")
    return _command("prove", words, cost)


def input_files(shape: Shape, restriction: Restriction) -> dict[str, str]:
    """By name, the text of each file that `prove_command` reads."""
    files = {}
    if shape.kind == "graph":
        names = shape.nodes
        edges = [{"source": names[a], "target": names[b]} for a, b in shape.edges.tolist()]
        files[_GRAPH_FILE] = json.dumps({"nodes": [{"id": name} for name in names], "edges": edges})
    if shape.blocked or restriction.marks:
        allowed = restriction.marks.allowed if restriction.marks else (None,) * shape.size
        plain = replace(shape, max_value=None, weights=None)  # the command gives these
        files[_MARKS_FILE] = format_boards([Marks(plain, allowed)])
    return files


def _command(name: str, words: list[str], cost: float | None) -> str:
    """Costly work gets a time limit of at least twice its cost."""
    if cost is not None and cost > _QUICK_SECONDS:
        words = [*words, "--time", f"{math.ceil(2 * cost / 3600)}h"]
    return shlex.join(["symfold", "board", name, *words])
