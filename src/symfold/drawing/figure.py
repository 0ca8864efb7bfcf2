"""A drawing as plain data, in pixels, so that the SVG and the PNG show the same thing."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]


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
    """Texts whose middles lie at the given points."""

    texts: list[str]
    points: Floats
    colour: str
    size: float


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
