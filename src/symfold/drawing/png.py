"""Paints a figure as PNG, with Matplotlib's Agg renderer."""

import io
import math
import warnings
from collections import defaultdict
from functools import lru_cache
from pathlib import Path as FilePath

import matplotlib
import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.image import imsave
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import Affine2D

from symfold.drawing import colours
from symfold.drawing.figure import BASELINE_DROP, Anchor, Figure, Floats, Labels, Lines, Tiles

MAX_PIXELS = 40_000_000  # a larger figure is painted smaller
MAX_SIDE = 30_000
_POINTS_PER_INCH = 72  # at this resolution, Matplotlib's points are pixels
_SHAPES_PER_PATH = 500  # Agg refuses a path that touches too many pixels
_SHARE_BEFORE_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}


def to_png(figure: Figure) -> bytes:
    scale = min(
        1,
        math.sqrt(MAX_PIXELS / (figure.width * figure.height)),
        MAX_SIDE / max(figure.width, figure.height),
    )
    width = math.ceil(figure.width * scale)
    height = math.ceil(figure.height * scale)
    renderer = RendererAgg(width, height, _POINTS_PER_INCH)
    pixels = np.asarray(renderer.buffer_rgba())
    pixels[:] = np.multiply(to_rgba(colours.PAPER), 255)
    for left, top, panel in figure.panels:
        placing = Affine2D().translate(left, top).scale(scale, -scale).translate(0, height)
        painter = _Painter(renderer, placing, scale)
        for mark in panel.marks:
            if isinstance(mark, Tiles):
                painter.tiles(mark)
            elif isinstance(mark, Lines):
                painter.lines(mark)
            else:
                painter.labels(mark)
    file = io.BytesIO()
    imsave(file, pixels, format="png", origin="upper", pil_kwargs={"compress_level": 3})
    return file.getvalue()


class _Painter:
    """Paints the marks of one panel."""

    def __init__(self, renderer: RendererAgg, placing: Affine2D, scale: float) -> None:
        self._renderer = renderer
        self._placing = placing
        self._scale = scale

    def tiles(self, tiles: Tiles) -> None:
        polygon = Path(np.concatenate([tiles.corners, tiles.corners[:1]]), closed=True)
        self._repeat(polygon, tiles.centres, self._pen(tiles.stroke, tiles.width), tiles.fill)

    def lines(self, lines: Lines) -> None:
        pen = self._pen(lines.colour, lines.width)
        for first in range(0, len(lines.segments), _SHAPES_PER_PATH):
            ends = lines.segments[first : first + _SHAPES_PER_PATH]
            path = Path(ends.reshape(-1, 2), np.tile([Path.MOVETO, Path.LINETO], len(ends)))
            self._renderer.draw_path(pen, path, self._placing)

    def labels(self, labels: Labels) -> None:
        rows_by_text = defaultdict(list)
        for row, text in enumerate(labels.texts):
            if text.strip():
                rows_by_text[text].append(row)
        pen = self._pen(labels.colour, 0)
        for text, rows in rows_by_text.items():
            outline = _outline(text, labels.size, labels.anchor, labels.bold)
            self._repeat(outline, labels.points[rows], pen, labels.colour)

    def _repeat(self, shape: Path, at: Floats, pen: GraphicsContextBase, fill: str | None) -> None:
        colour = to_rgba(fill) if fill else None
        for first in range(0, len(at), _SHAPES_PER_PATH):
            points = at[first : first + _SHAPES_PER_PATH]
            corners = (points[:, None] + np.asarray(shape.vertices)).reshape(-1, 2)
            path = Path(corners, np.tile(np.asarray(shape.codes), len(points)))
            self._renderer.draw_path(pen, path, self._placing, colour)

    def _pen(self, colour: str, width: float) -> GraphicsContextBase:
        pen = self._renderer.new_gc()
        pen.set_foreground(colour)
        pen.set_linewidth(width * self._scale)
        pen.set_capstyle("round")
        pen.set_snap(False)
        return pen


@lru_cache(maxsize=1024)
def _outline(text: str, size: float, anchor: Anchor, bold: bool) -> Path:
    """The shapes of a text's letters about its anchor, in the font that ships with Matplotlib."""
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    font = FontProperties(
        fname=FilePath(matplotlib.get_data_path(), "fonts", "ttf", name), size=size
    )
    with warnings.catch_warnings(action="ignore"):  # a letter that the font lacks shows as a box
        width, _, _ = text_to_path.get_text_width_height_descent(text, font, ismath=False)
        letters = TextPath((0, 0), text.replace("$", r"\$"), prop=font)
    shift = (-width * _SHARE_BEFORE_ANCHOR[anchor], BASELINE_DROP * size)
    return Path(np.multiply(letters.vertices, (1, -1)) + shift, letters.codes)
