"""A plan as an SVG storyboard: one panel for the start and one for each trip.

In a panel each place is a row and each item keeps its own column, so a trip shows as a short
upright arrow. Floors run upwards, and other places downwards in the puzzle's order.
"""

import math
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from symfold.text.escape import markup
from symfold.transport.elevator.layout import Layout
from symfold.transport.pictures.scenes import Scene, scenes, short_labels
from symfold.transport.plan import Place, Plan, Setting, place_name

MAX_TOKENS = 40_000  # a browser draws this many at ease; later panels are left out, with a note
PAGE_WIDTH, MARGIN, GAP = 1100, 20, 18
CELL, ROW, CAPTION, LETTER = 30, 36, 22, 7.2
LEGEND_ROW = 28
# Tints of the Okabe-Ito colours. A label always goes with them, so no colour carries a fact alone.
COLOURS = ("#f3c766", "#9bd2f2", "#7fd0b8", "#f7ef94", "#e3b5cf", "#eda877", "#8fb4e3", "#cfcfcf")
STYLE = (
    "text{font:12px sans-serif;fill:#222}"
    ".head{font-size:17px;font-weight:bold}.step{font-weight:bold}"
    ".tag{font-size:10px;text-anchor:middle}"
    ".row{fill:#f3f4f6}.vehicle{fill:#d9e2ef}"
    ".token{stroke:#666;stroke-width:.8}.moved{stroke:#000;stroke-width:2.2}"
    ".arrow{stroke:#000;stroke-width:1.5;fill:none}"
)


class Token(NamedTuple):
    """How an item is drawn."""

    name: str
    label: str
    colour: str
    square: bool


def storyboard(*plans: tuple[Plan, str]) -> str:
    """The SVG text for plans, one below the other, each with a remark for its heading."""
    body, width, height = [], 0, MARGIN
    for plan, remark in plans:
        parts, plan_width, plan_height = _board(plan, remark)
        body += [f'<g transform="translate({MARGIN} {height})">', *parts, "</g>"]
        width, height = max(width, plan_width + 2 * MARGIN), height + plan_height
    style = re.sub(r"[^{}]+\{", _scoped, STYLE)
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg" class="symfold-plan" role="img" '
            f'width="{width}" height="{height}" viewBox="0 0 {width} {height}">',
            f"<title>{markup(_heading(*plans[0]))}</title>",
            f"<style>{style}</style>",
            '<rect width="100%" height="100%" fill="#fff"/>',
            *body,
            "</svg>\n",
        ]
    )


def _board(plan: Plan, remark: str) -> tuple[list[str], int, int]:
    """One plan's heading, legend and panels, and their width and height."""
    puzzle, tokens = plan.puzzle, _tokens(plan.puzzle)
    gutter = round(LETTER * max(len(_row_label(place)) for place in puzzle.places)) + 34
    width, height = gutter + CELL * len(tokens) + 6, CAPTION + ROW * len(puzzle.places)
    panels = min(len(plan) + 1, max(2, MAX_TOKENS // (len(tokens) + len(puzzle.places))))
    columns = max(1, min(panels, (PAGE_WIDTH + GAP) // (width + GAP)))
    heading = _heading(plan, remark)
    if panels <= len(plan):
        heading += f", of which the first {panels - 1} are drawn"
    page_width = max(columns * (width + GAP) - GAP, 11 * len(heading), 480)
    legend, top = _legend(tokens, page_width)
    parts = [f'<text class="head" y="14">{markup(heading)}</text>', *legend]
    for number, scene in enumerate(islice(scenes(plan), panels)):
        x, y = number % columns * (width + GAP), top + number // columns * (height + GAP)
        parts.append(f'<g transform="translate({x} {y})">')
        parts += [_caption(puzzle, number, scene), *_panel(puzzle, scene, tokens, gutter), "</g>"]
    return parts, page_width, top + math.ceil(panels / columns) * (height + GAP)


def _scoped(selector: re.Match[str]) -> str:
    """In a checkpoints the style is shared with the page, so it must name this picture."""
    return f".symfold-plan {selector[0]}"


def _heading(plan: Plan, remark: str) -> str:
    title = plan.puzzle.title
    facts = [f"{len(plan)} trip{'s' * (len(plan) != 1)}"] if plan.trips or remark else ["the start"]
    if plan.cost != len(plan):
        facts.append(f"time {plan.cost}")
    return f"{title}{f' ({remark})' if remark else ''}: {', '.join(facts)}"


def _tokens(puzzle: Setting) -> list[Token]:
    """A pair shares a colour, with a square generator. Elsewhere numbered items share one."""
    if isinstance(puzzle, Layout):
        labels = short_labels(puzzle)
        kinds = {name: name.rpartition(" ")[0] for name in labels}
    else:
        kinds = {name: name.rstrip("0123456789").strip() or name for name in puzzle.starts}
        labels = _initials(kinds)
    order = {kind: index for index, kind in enumerate(dict.fromkeys(kinds.values()))}
    return [
        Token(name, label, COLOURS[order[kinds[name]] % len(COLOURS)], name.endswith("generator"))
        for name, label in labels.items()
    ]


def _initials(kinds: dict[str, str]) -> dict[str, str]:
    for length in (1, 2, 3):
        labels = {
            name: kind[:length].capitalize() + name[len(kind) :].strip()
            for name, kind in kinds.items()
        }
        if len(set(labels.values())) == len(labels):
            return labels
    return {name: str(number) for number, name in enumerate(kinds, 1)}


def _legend(tokens: list[Token], width: int) -> tuple[list[str], int]:
    """The key to the tokens, and the height at which the panels can start."""
    parts, x, y = [], 0, 44
    for token in tokens:
        length = CELL + 14 + round(LETTER * len(token.name))
        if x and x + length > width:
            x, y = 0, y + LEGEND_ROW
        parts.append(_token(token, x + CELL // 2 - 2, y, moved=False))
        parts.append(f'<text x="{x + CELL}" y="{y + 4}">{markup(token.name)}</text>')
        x += length
    return parts, y + LEGEND_ROW


def _row_label(place: Place) -> str:
    return f"F{place}" if isinstance(place, int) else place


def _caption(puzzle: Setting, number: int, scene: Scene) -> str:
    if scene.trip is None:
        return '<text class="step" y="14">Start</text>'
    cost = puzzle.cost([scene.trip])
    text = f"{number}. to {place_name(scene.trip.target)}{f' (time {cost})' if cost != 1 else ''}"
    return f'<text class="step" y="14">{markup(text)}</text>'


def _panel(puzzle: Setting, scene: Scene, tokens: list[Token], gutter: int) -> Iterator[str]:
    places = puzzle.places[::-1] if isinstance(puzzle, Layout) else puzzle.places
    middle = {place: CAPTION + ROW * row + ROW // 2 for row, place in enumerate(places)}
    for place, y in middle.items():
        yield (
            f'<rect class="{"vehicle" if place == scene.vehicle else "row"}" y="{y - 17}" '
            f'width="{gutter + CELL * len(tokens) + 6}" height="34" rx="4"/>'
            f'<text x="6" y="{y + 4}">{markup(_row_label(place))}</text>'
        )
    shape = "m-6-8h12v16h-12zm6 0v16" if isinstance(puzzle, Layout) else "m-9-3h18l-4 8h-10z"
    yield f'<path class="arrow" d="M{gutter - 13} {middle[scene.vehicle]}{shape}"/>'
    for column, token in enumerate(tokens):
        x, y = gutter + CELL * column + CELL // 2, middle[scene.places[token.name]]
        moved = scene.trip is not None and token.name in scene.trip.items
        if scene.trip and moved:
            yield _arrow(x, middle[scene.trip.origin], y)
        yield _token(token, x, y, moved)


def _arrow(x: int, start: int, end: int) -> str:
    back = 1 if start > end else -1
    tip = end + 16 * back
    return f'<path class="arrow" d="M{x} {start}V{tip}m-4 {6 * back}l4 {-6 * back}l4 {6 * back}"/>'


def _token(token: Token, x: int, y: int, moved: bool) -> str:
    squeeze = ' textLength="23" lengthAdjust="spacingAndGlyphs"' if len(token.label) > 2 else ""
    return (
        f'<rect class="{"moved" if moved else "token"}" x="{x - 13}" y="{y - 13}" width="26" '
        f'height="26" rx="{2 if token.square else 13}" fill="{token.colour}"/>'
        f'<text class="tag" x="{x}" y="{y + 4}"{squeeze}>{markup(token.label)}</text>'
    )
