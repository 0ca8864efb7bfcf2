"""A drawing as plain data, in pixels, so that the SVG and the PNG show the same thing."""

from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Anchor = Literal["start", "middle", "end"]

BASELINE_DROP = 0.36  # from a digit's middle to its baseline, as a share of the text's size


class Tiles(NamedTuple):
    """One polygon, repeated at each centre."""

    corners: Floats
    centres: Floats
    fill: str | None
    stroke: str
    width: float


class Lines(NamedTuple):
    segments: Floats
    colour: str
    width: float


class Labels(NamedTuple):
    """Texts whose middles lie at the given points, or the middles of their left or right ends."""

    texts: list[str]
    points: Floats
    colour: str
    size: float
    anchor: Anchor = "middle"
    bold: bool = False


Mark = Tiles | Lines | Labels


class Panel(NamedTuple):
    width: float
    height: float
    marks: list[Mark]  # from back to front


class Figure(NamedTuple):
    title: str
    width: int
    height: int
    panels: list[tuple[float, float, Panel]]  # each with its left and top
