"""Paints a figure as SVG."""

from symfold.drawing import colours
from symfold.drawing.figure import BASELINE_DROP, Figure, Labels, Lines, Mark, Tiles
from symfold.text.escape import markup


def to_svg(figure: Figure) -> str:
    size = f'width="{figure.width}" height="{figure.height}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" '
        f'viewBox="0 0 {figure.width} {figure.height}" text-anchor="middle" '
        'font-family="DejaVu Sans, Verdana, sans-serif" stroke-linejoin="round">',
        f"<title>{markup(figure.title)}</title>",
        f'<rect {size} fill="{colours.PAPER}"/>',
    ]
    for left, top, panel in figure.panels:
        parts += [
            f'<g transform="translate({left:.1f} {top:.1f})">',
            *map(_mark, panel.marks),
            "</g>",
        ]
    return "\n".join([*parts, "</svg>\n"])


def _mark(mark: Mark) -> str:
    if isinstance(mark, Tiles):
        return _tiles(mark)
    if isinstance(mark, Lines):
        return _lines(mark)
    return _labels(mark)


def _tiles(tiles: Tiles) -> str:
    sides = (tiles.corners[1:] - tiles.corners[:-1]).tolist()
    polygon = "l" + " ".join(f"{x:.2f} {y:.2f}" for x, y in sides) + "z"
    starts = (tiles.centres + tiles.corners[0]).tolist()
    paint = (
        f'fill="{tiles.fill or "none"}" stroke="{tiles.stroke}" stroke-width="{tiles.width:.2f}"'
    )
    return _paths(paint, [f"M{x:.1f} {y:.1f}{polygon}" for x, y in starts])


def _lines(lines: Lines) -> str:
    paint = f'stroke="{lines.colour}" stroke-width="{lines.width:.2f}" stroke-linecap="round"'
    ends = lines.segments.reshape(-1, 4).tolist()
    return _paths(paint, ["M{:.1f} {:.1f}L{:.1f} {:.1f}".format(*line) for line in ends])


def _paths(paint: str, pieces: list[str], most: int = 2_000) -> str:
    """Several paths, since XML parsers refuse a very long attribute."""
    chunks = ("".join(pieces[start : start + most]) for start in range(0, len(pieces), most))
    return "\n".join(f'<path {paint} d="{chunk}"/>' for chunk in chunks)


def _labels(labels: Labels) -> str:
    drop = BASELINE_DROP * labels.size
    texts = (
        f'<text x="{x:.1f}" y="{y + drop:.1f}">{markup(text)}</text>'
        for text, (x, y) in zip(labels.texts, labels.points.tolist(), strict=True)
    )
    style = f'fill="{labels.colour}" font-size="{labels.size:.1f}"'
    if labels.anchor != "middle":
        style += f' text-anchor="{labels.anchor}"'
    if labels.bold:
        style += ' font-weight="bold"'
    return f"<g {style}>{''.join(texts)}</g>"
