"""Builds a panel one shape at a time, and gathers the shapes that look alike into marks."""

import math
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from symfold.drawing import colours
from symfold.drawing.figure import Anchor, Figure, Floats, Labels, Lines, Mark, Panel, Tiles
from symfold.text.escape import printable

Point = tuple[float, float]


class Box(NamedTuple):
    """A rectangle with round corners, which with the largest radius is a circle."""

    width: float
    height: float
    radius: float
    fill: str | None
    stroke: str
    stroke_width: float


class Pen(NamedTuple):
    colour: str
    width: float


class Font(NamedTuple):
    size: float
    colour: str = colours.INK
    anchor: Anchor = "start"
    bold: bool = False

    def width(self, text: str) -> float:
        """About how wide the text is, erring on the wide side."""
        return self.size * (1.13 if self.bold else 1) * sum(map(_letter_width, printable(text)))

    def shortened(self, text: str, room: float) -> str:
        if self.width(text) <= room:
            return text
        while text and self.width(text + "\u2026") > room:
            text = text[:-1]
        return text + "\u2026"

    def wrapped(self, text: str, room: float) -> list[str]:
        lines = [""]
        for word in text.split():
            if lines[-1] and self.width(f"{lines[-1]} {word}") > room:
                lines.append("")
            lines[-1] = f"{lines[-1]} {self.shortened(word, room)}".lstrip()
        return lines


class Sketch:
    """Shapes of a greater `depth` lie behind, and all text lies in front."""

    def __init__(self) -> None:
        self._boxes: dict[tuple[int, Box], list[Point]] = defaultdict(list)
        self._lines: dict[tuple[int, Pen], list[tuple[Point, Point]]] = defaultdict(list)
        self._texts: dict[Font, list[tuple[str, Point]]] = defaultdict(list)

    def box(self, box: Box, centre: Point, depth: int = 0) -> None:
        self._boxes[depth, box].append(centre)

    def line(self, pen: Pen, points: Sequence[Point], depth: int = 0) -> None:
        self._lines[depth, pen] += pairwise(points)

    def text(self, font: Font, text: str, point: Point) -> None:
        self._texts[font].append((printable(text), point))

    def figure(self, title: str, width: float, height: float) -> Figure:
        shapes: list[tuple[int, Mark]] = []
        for (depth, box), centres in self._boxes.items():
            tiles = Tiles(_corners(box), np.array(centres), box.fill, box.stroke, box.stroke_width)
            shapes.append((depth, tiles))
        for (depth, pen), segments in self._lines.items():
            shapes.append((depth, Lines(np.array(segments), pen.colour, pen.width)))
        marks = [mark for _, mark in sorted(shapes, key=lambda shape: -shape[0])]
        for font, entries in self._texts.items():
            texts = [text for text, _ in entries]
            points = np.array([point for _, point in entries])
            marks.append(Labels(texts, points, font.colour, font.size, font.anchor, font.bold))
        panel = Panel(width, height, marks)
        return Figure(title, math.ceil(width), math.ceil(height), [(0, 0, panel)])


def _letter_width(letter: str) -> float:
    """As a share of the size, in DejaVu Sans."""
    if letter in " .,:;'!|()ijlftrI-":
        return 0.37
    if letter in "mwMW@%" or unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    return 0.73 if letter.isupper() else 0.63


def _corners(box: Box) -> Floats:
    steps = 6 if box.radius > 5 else 2
    points = []
    for quarter, (right, down) in enumerate([(1, 1), (-1, 1), (-1, -1), (1, -1)]):
        x = right * (box.width / 2 - box.radius)
        y = down * (box.height / 2 - box.radius)
        for step in range(steps + 1):
            angle = (quarter + step / steps) * math.pi / 2
            points.append((x + box.radius * math.cos(angle), y + box.radius * math.sin(angle)))
    return np.array([*dict.fromkeys((round(x, 2), round(y, 2)) for x, y in points)])
