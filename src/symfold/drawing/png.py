"""Paints a figure as PNG."""

import io
from functools import lru_cache
from importlib.metadata import distribution

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from symfold.drawing import colours
from symfold.drawing.figure import Figure, Floats, Labels, Lines, Tiles

_MAX_PIXELS = 40_000_000


def to_png(figure: Figure) -> bytes:
    """Pillow draws jagged edges, so the figure is drawn larger and then reduced."""
    area = figure.width * figure.height
    zoom = next((zoom for zoom in (3, 2) if area * zoom**2 <= _MAX_PIXELS), 1)
    image = Image.new("RGB", (figure.width * zoom, figure.height * zoom), colours.PAPER)
    pen = ImageDraw.Draw(image)
    for left, top, panel in figure.panels:
        corner = np.array([left, top])
        for mark in panel.marks:
            if isinstance(mark, Tiles):
                _tiles(pen, mark, corner, zoom)
            elif isinstance(mark, Lines):
                _lines(pen, mark, corner, zoom)
            else:
                _labels(image, mark, corner, zoom)
    file = io.BytesIO()
    image.reduce(zoom).save(file, "PNG")
    return file.getvalue()


def _tiles(pen: ImageDraw.ImageDraw, tiles: Tiles, corner: Floats, zoom: int) -> None:
    closed = np.concatenate([tiles.corners, tiles.corners[:2]])
    width = round(tiles.width * zoom)
    for centre in tiles.centres + corner:
        polygon = ((centre + closed) * zoom).ravel().tolist()
        if tiles.fill:
            pen.polygon(polygon, tiles.fill)
        if width:
            pen.line(polygon, tiles.stroke, width, joint=None if tiles.fill else "curve")


def _lines(pen: ImageDraw.ImageDraw, lines: Lines, corner: Floats, zoom: int) -> None:
    radius = lines.width * zoom / 2
    for ends in ((lines.segments + corner) * zoom).reshape(-1, 4).tolist():
        pen.line(ends, lines.colour, max(1, round(2 * radius)))
        for x, y in (ends[:2], ends[2:]) if radius > 2 else ():
            pen.ellipse((x - radius, y - radius, x + radius - 1, y + radius - 1), lines.colour)


def _labels(image: Image.Image, labels: Labels, corner: Floats, zoom: int) -> None:
    size = max(1, round(labels.size * zoom))
    for text, (x, y) in zip(labels.texts, ((labels.points + corner) * zoom).tolist(), strict=True):
        stamp = _stamp(text, size)
        place = round(x - stamp.width / 2), round(y - stamp.height / 2)
        image.paste(labels.colour, place, stamp)


@lru_cache(maxsize=256)
def _stamp(text: str, size: int) -> Image.Image:
    font = _font(size)
    stamp = Image.new("L", (round(font.getlength(text)) + size, 2 * size))
    ImageDraw.Draw(stamp).text((stamp.width / 2, 1.36 * size), text, 255, font, anchor="ms")
    return stamp


@lru_cache(maxsize=16)
def _font(size: int) -> ImageFont.FreeTypeFont:
    """Matplotlib ships a font with many alphabets. Importing it would take a second."""
    path = distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf/DejaVuSans.ttf")
    try:
        return ImageFont.truetype(str(path), size)
    except OSError:
        fallback = ImageFont.load_default(size)
        assert isinstance(fallback, ImageFont.FreeTypeFont)
        return fallback
