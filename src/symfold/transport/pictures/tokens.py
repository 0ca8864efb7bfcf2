"""How items and the vehicle are drawn, in storyboards and in graphs of states."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from symfold.drawing import colours
from symfold.drawing.sketch import Box, Font, Pen, Point, Sketch
from symfold.transport.model.layout import Layout
from symfold.transport.model.plan import Place, Setting
from symfold.transport.model.puzzle import Puzzle
from symfold.transport.model.scenes import short_labels, vehicle_sort

# Tints of the Okabe-Ito colours. A label always goes with them, so no colour carries a fact alone.
COLOURS = ("#f3c766", "#9bd2f2", "#7fd0b8", "#f7ef94", "#e3b5cf", "#eda877", "#8fb4e3", "#cfcfcf")
ROW_FILL = "#f3f4f6"
VEHICLE_FILL = "#d9e2ef"
GREY_INK = "#555555"
THIN = Pen("#666666", 0.8)
HEADING = Font(17, bold=True)
BODY = Font(12)
LEGEND_ROW = 30
MAX_LEGEND = 60  # entries

# Each sign is a few strokes about its middle.
_SIGNS: dict[str, list[list[Point]]] = {
    "boat": [[(-9, 0), (9, 0), (5, 6), (-5, 6), (-9, 0)], [(-1, 0), (-1, -9), (5, -3), (-1, -3)]],
    "torch": [
        [(-4, -1), (4, -1), (1.5, 3), (1.5, 10), (-1.5, 10), (-1.5, 3), (-4, -1)],
        [(-2, -1), (-3.5, -4.5), (0.5, -11), (1, -7), (3.5, -4.5), (2, -1)],
    ],
    "elevator": [[(-6, -8), (6, -8), (6, 8), (-6, 8), (-6, -8)], [(0, -8), (0, 8)]],
    "other": [[(-5, -6), (6, 0), (-5, 6), (-5, -6)]],
}


class Token(NamedTuple):
    """How an item is drawn. `amounts` has its "time" and "weight", where the puzzle has those."""

    name: str
    label: str
    colour: str
    square: bool
    amounts: dict[str, float]


def tokens_of(puzzle: Setting) -> list[Token]:
    """A pair shares a colour, with a square generator. Elsewhere numbered items share one."""
    if isinstance(puzzle, Layout):
        labels = short_labels(puzzle)
        kinds = {name: name.rpartition(" ")[0] for name in labels}
    else:
        kinds = {name: name.rstrip("0123456789").strip() or name for name in puzzle.starts}
        labels = _initials(kinds)
    order = {kind: index for index, kind in enumerate(dict.fromkeys(kinds.values()))}
    amounts = _amounts(puzzle)
    tokens = []
    for name, label in labels.items():
        colour = COLOURS[order[kinds[name]] % len(COLOURS)]
        tokens.append(Token(name, label, colour, name.endswith("generator"), amounts[name]))
    return tokens


def rows_of(puzzle: Setting) -> Sequence[Place]:
    """The places from the top down: floors run upwards, and others in the puzzle's order."""
    return puzzle.places[::-1] if vehicle_sort(puzzle) == "elevator" else puzzle.places


def draw_token(sketch: Sketch, token: Token, centre: Point, size: float, pen: Pen = THIN) -> None:
    radius = 2 if token.square else size / 2
    sketch.box(Box(size, size, radius, token.colour, pen.colour, pen.width), centre)
    fitting = 0.86 * size / Font(1).width(token.label)
    sketch.text(Font(round(min(0.43 * size, fitting), 1), anchor="middle"), token.label, centre)


def draw_vehicle(sketch: Sketch, puzzle: Setting, centre: Point, scale: float = 1) -> None:
    x, y = centre
    for stroke in _SIGNS[vehicle_sort(puzzle)]:
        points = [(x + scale * right, y + scale * down) for right, down in stroke]
        sketch.line(Pen(colours.INK, 1.4 * scale), points)


def draw_legend(sketch: Sketch, tokens: list[Token], corner: Point, width: float) -> float:
    """Draw the key to the tokens, and return the height at which it ends."""
    left, top = corner
    x = 0.0
    for index, token in enumerate(tokens[: MAX_LEGEND + 1]):
        amounts = ", ".join(f"{what} {amount}" for what, amount in token.amounts.items())
        text = BODY.shortened(token.name, 300) + (f" ({amounts})" if amounts else "")
        if index == MAX_LEGEND:
            text += f" and {len(tokens) - index - 1:,} more" if len(tokens) > index + 1 else ""
        length = 46 + BODY.width(text)
        if x and x + length > width:
            x = 0
            top += LEGEND_ROW
        draw_token(sketch, token, (left + x + 13, top + LEGEND_ROW / 2), 26)
        sketch.text(BODY, text, (left + x + 31, top + LEGEND_ROW / 2))
        x += length
    return top + LEGEND_ROW


def draw_paragraph(sketch: Sketch, font: Font, text: str, corner: Point, width: float) -> float:
    """Draw wrapped text, and return the height at which it ends."""
    left, top = corner
    for line in font.wrapped(text, width):
        sketch.text(font, line, (left, top + 0.7 * font.size))
        top += 1.45 * font.size
    return top


def _amounts(puzzle: Setting) -> dict[str, dict[str, float]]:
    amounts: dict[str, dict[str, float]] = {name: {} for name in puzzle.starts}
    if isinstance(puzzle, Puzzle):
        is_weighed = any(puzzle.weights.values())
        for item in puzzle.items:
            if puzzle.is_timed:
                amounts[item.name]["time"] = item.time
            if is_weighed:
                amounts[item.name]["weight"] = item.weight
    return amounts


def _initials(kinds: dict[str, str]) -> dict[str, str]:
    """Short labels that differ: a name's first letters and its number, or failing that numbers."""
    stems: list[Callable[[str], str]] = [
        lambda kind: kind[:1].upper(),
        lambda kind: kind[:1],
        lambda kind: kind[:2].capitalize(),
        lambda kind: "".join(word[0] for word in kind.split()[:3]).upper(),
        lambda kind: kind[:3].capitalize(),
    ]
    for stem in stems:
        labels = {name: stem(kind) + name[len(kind) :].strip() for name, kind in kinds.items()}
        if len(set(labels.values())) == len(labels):
            return labels
    return {name: str(number) for number, name in enumerate(kinds, 1)}
