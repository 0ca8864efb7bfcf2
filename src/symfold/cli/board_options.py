"""The options that say what shape a board has and by what rules it is filled."""

from dataclasses import dataclass, field
from typing import Any, get_args

import click

import symfold
from symfold import Board, Marks, Shape, ShapeFormat
from symfold.cli.options import Parsed, gathering
from symfold.cli.terminal import note, warn

_OPTIONS = {
    "shape_name": click.option(
        "--shape",
        "shape_name",
        metavar="SHAPE",
        help="hex:12, square:5x6, triangle:7, king:4, or a mask or graph file. "
        "Default: what the rows make.",
    ),
    "format": click.option(
        "--format",
        type=click.Choice(get_args(ShapeFormat), case_sensitive=False),
        metavar="NAME",
        help="The format of a graph or mask file, where its content and suffix do not tell: "
        + ", ".join(get_args(ShapeFormat))
        + ".",
    ),
    "header": click.option(
        "--header/--no-header",
        default=None,
        help="Whether the first line of an edge list holds column names, where that is not plain.",
    ),
    "wrap": click.option("--wrap", is_flag=True, help="Join opposite sides of the grid."),
    "max_value": click.option(
        "--max-value",
        type=click.IntRange(1, 10**9 - 1),
        metavar="K",
        help="The highest value allowed.",
    ),
    "weights": click.option(
        "--weights",
        type=Parsed("list", symfold.parse_weights),
        help="What the values 1, 2, ... are worth, as in 10,20,30. No higher value is allowed.",
    ),
    "zero_based": click.option(
        "--zero-based", is_flag=True, help="Read boards whose values start at 0."
    ),
}


@dataclass(frozen=True)
class BoardOptions:
    """What the user chose, and the way from a command's arguments to shapes and boards."""

    shape_name: str | None = None
    format: ShapeFormat | None = None
    header: bool | None = None
    wrap: bool = False
    max_value: int | None = None
    weights: tuple[int, ...] | None = None
    zero_based: bool = False
    _read: dict[str, Shape] = field(default_factory=dict)  # each file is read and told of once

    def shape(self, spec: str) -> Shape:
        """The shape that a SHAPE argument names, with the chosen rules."""
        if spec not in self._read:
            shape = symfold.parse_shape(spec, **self._of_shape_files())
            self._read[spec] = self._with_rules(shape)
        return self._read[spec]

    def shapes(self, spec: str) -> list[Shape]:
        """The same for an argument that may be a range, such as `square:1-10`."""
        shapes = symfold.parse_shapes(spec, **self._of_shape_files())
        return [self._with_rules(shape) for shape in shapes]

    def boards(self, path: str) -> list[Board]:
        """The boards in a file."""
        return symfold.read_boards(path, **self.reading())

    def marks(self, path: str) -> Marks:
        """The partial board in a file."""
        return symfold.read_marks(path, **self.reading())

    def reading(self, shape: Shape | None = None) -> dict[str, Any]:
        """The keyword arguments of the library's readers. `shape` stands in for --shape."""
        if shape is None and self.shape_name is not None:
            shape = self.shape(self.shape_name)
        return {
            "shape": shape,
            **self._of_shape_files(),
            "wrap": self.wrap,
            "max_value": self.max_value,
            "weights": self.weights,
            "zero_based": self.zero_based,
        }

    def _of_shape_files(self) -> dict[str, Any]:
        return {"format": self.format, "header": self.header, "on_read": note, "on_warning": warn}

    def _with_rules(self, shape: Shape) -> Shape:
        return shape.with_rules(wrap=self.wrap, max_value=self.max_value, weights=self.weights)


_RULES = {name: _OPTIONS[name] for name in ("format", "header", "wrap", "max_value", "weights")}
rule_options = gathering(_RULES, "options", BoardOptions)  # for a command that takes SHAPE
board_options = gathering(_OPTIONS, "options", BoardOptions)  # for a command that reads boards
