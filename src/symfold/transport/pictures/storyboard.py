"""A plan as a storyboard: one panel for the start and one for each trip, in the shape of a page.

In a panel each place is a row and each item keeps its own column, so a trip shows as a short
upright arrow.
"""

import math
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from symfold.drawing import colours
from symfold.drawing.figure import Figure
from symfold.drawing.sketch import Box, Font, Pen, Point, Sketch
from symfold.transport.model.plan import Place, Plan, Setting, Trip, place_name
from symfold.transport.model.puzzle import Puzzle, exact, inexact
from symfold.transport.model.scenes import Scene, scenes
from symfold.transport.pictures import tokens
from symfold.transport.pictures.tokens import BODY, GREY_INK, HEADING

MAX_TOKENS = 20_000  # later panels are left out, with a note
PAGE_SHAPE = math.sqrt(2)  # an A4 page's height over its width
LEAST_WIDTH = 700
MARGIN = 24
GAP = 18
CELL = 30
TOKEN = 26
MAX_ACROSS = 32  # tokens in a line; a place with more has several lines
CAPTION_LINE = 18
STEP = Font(12, bold=True)
DETAIL = Font(11, GREY_INK)
AMOUNT = Font(9, GREY_INK, "middle")
FAULT = Font(13, colours.ALERT, bold=True)
MOVED = Pen(colours.INK, 2.2)
ILLEGAL = Pen(colours.ALERT, 2.6)


class Story(NamedTuple):
    """A plan's legal trips, with a heading and notes, and the illegal trip that follows, if any."""

    plan: Plan
    heading: str
    notes: Sequence[str] = ()
    fault: str = ""
    illegal: Trip | None = None


def storyboard(stories: Sequence[Story]) -> Figure:
    """The stories, one below the other."""
    boards = [_Board(story) for story in stories]
    width = max(LEAST_WIDTH, *(board.panel_width for board in boards))
    while sum(board.height_of_panels(width) + 120 for board in boards) > PAGE_SHAPE * width:
        width += 20
    width = max(LEAST_WIDTH - 200, *(board.width_of_panels(width) for board in boards))
    sketch = Sketch()
    top: float = MARGIN
    for board in boards:
        top = board.draw(sketch, top, width)
    return sketch.figure(stories[0].heading, width + 2 * MARGIN, top + MARGIN - GAP)


class _Board:
    """The measures of one story's panels, and how to draw them."""

    def __init__(self, story: Story) -> None:
        self._story = story
        self._puzzle = puzzle = story.plan.puzzle
        self._tokens = tokens.tokens_of(puzzle)
        most_panels = max(2, MAX_TOKENS // (len(self._tokens) + len(puzzle.places)))
        self._scenes = [*islice(scenes(story.plan), most_panels)]
        self._captions = _captions(puzzle, self._scenes)
        if story.illegal:
            self._scenes.append(_attempt(story.plan, story.illegal))
            target = place_name(story.illegal.target)
            self._captions.append((f"{len(story.plan) + 1}. to {target}: illegal", ""))
        self._labels = {place: BODY.shortened(_row_label(place), 160) for place in puzzle.places}
        self._gutter = max(map(BODY.width, self._labels.values())) + 38
        lines = math.ceil(len(self._tokens) / MAX_ACROSS)
        self._across = math.ceil(len(self._tokens) / lines)
        self._has_arrows = lines == 1
        self._line_height = CELL + 11 * len(self._tokens[0].amounts)
        self._row_height = lines * self._line_height + 8
        has_details = any(detail for _, detail in self._captions)
        self._caption_height = CAPTION_LINE * (2 if has_details else 1) + 2
        self._panel_height = self._caption_height + self._row_height * len(puzzle.places)
        widths = [max(STEP.width(step), DETAIL.width(detail)) for step, detail in self._captions]
        self.panel_width = max(self._gutter + CELL * self._across + 6, min(max(widths), 320))

    def height_of_panels(self, page_width: float) -> float:
        return math.ceil(len(self._scenes) / self._columns(page_width)) * (self._panel_height + GAP)

    def width_of_panels(self, page_width: float) -> float:
        return self._columns(page_width) * (self.panel_width + GAP) - GAP

    def draw(self, sketch: Sketch, top: float, width: float) -> float:
        """Draw the heading, the legend and the panels, and return the height at which they end."""
        story = self._story
        heading = story.heading
        drawn = len(self._scenes) - (2 if story.illegal else 1)
        if drawn < len(story.plan):
            heading += f", of which the first {drawn} are drawn"
        top = tokens.draw_paragraph(sketch, HEADING, heading, (MARGIN, top), width) + 2
        if story.fault:
            top = tokens.draw_paragraph(sketch, FAULT, story.fault, (MARGIN, top), width)
        for note in story.notes:
            top = tokens.draw_paragraph(sketch, BODY, note, (MARGIN, top), width)
        top = tokens.draw_legend(sketch, self._tokens, (MARGIN, top + 4), width) + 12
        for number in range(len(self._scenes)):
            row, column = divmod(number, self._columns(width))
            x = MARGIN + column * (self.panel_width + GAP)
            self._draw_panel(sketch, number, (x, top + row * (self._panel_height + GAP)))
        return top + self.height_of_panels(width)

    def _columns(self, page_width: float) -> int:
        return min(len(self._scenes), int((page_width + GAP + 1) // (self.panel_width + GAP)))

    def _draw_panel(self, sketch: Sketch, number: int, corner: Point) -> None:
        left, top = corner
        scene = self._scenes[number]
        is_illegal = self._story.illegal is not None and number == len(self._scenes) - 1
        step, detail = self._captions[number]
        font = STEP._replace(colour=colours.ALERT) if is_illegal else STEP
        sketch.text(font, STEP.shortened(step, self.panel_width + 1), (left, top + 8))
        if detail:
            sketch.text(DETAIL, detail, (left, top + 8 + CAPTION_LINE))
        middle = left + self.panel_width / 2
        if is_illegal:
            frame = Box(self.panel_width + 12, self._panel_height + 10, 6, None, colours.ALERT, 1.5)
            sketch.box(frame, (middle, top + self._panel_height / 2 - 1))
        tops = {}
        for row, place in enumerate(tokens.rows_of(self._puzzle)):
            tops[place] = top + self._caption_height + row * self._row_height
            y = tops[place] + self._row_height / 2 - 1
            fill = tokens.VEHICLE_FILL if place == scene.vehicle else tokens.ROW_FILL
            sketch.box(
                Box(self.panel_width, self._row_height - 2, 4, fill, fill, 0), (middle, y), 2
            )
            sketch.text(BODY, self._labels[place], (left + 6, y))
            if place == scene.vehicle:
                tokens.draw_vehicle(sketch, self._puzzle, (left + self._gutter - 15, y))
        self._draw_items(sketch, scene, left + self._gutter, tops, ILLEGAL if is_illegal else MOVED)

    def _draw_items(
        self, sketch: Sketch, scene: Scene, left: float, tops: dict[Place, float], pen: Pen
    ) -> None:
        moved = set(scene.trip.items if scene.trip else ())
        for index, token in enumerate(self._tokens):
            line, column = divmod(index, self._across)
            place = scene.places[token.name]
            x = left + CELL * (column + 0.5)
            drop = 3 + line * self._line_height + CELL / 2
            y = tops[place] + drop
            tokens.draw_token(
                sketch, token, (x, y), TOKEN, pen if token.name in moved else tokens.THIN
            )
            for position, amount in enumerate(token.amounts.values()):
                size = min(AMOUNT.size, round((CELL - 2) / Font(1).width(str(amount)), 1))
                sketch.text(AMOUNT._replace(size=size), str(amount), (x, y + 21 + 11 * position))
            has_come = scene.trip and token.name in moved and place == scene.vehicle
            if (
                self._has_arrows
                and scene.trip
                and has_come
                and tops.get(scene.trip.origin, tops[place]) != tops[place]
            ):
                start = tops[scene.trip.origin] + drop
                tip = y - 16 if start < y else y + 16 + self._line_height - CELL
                _draw_arrow(sketch, pen._replace(width=1.5), x, start, tip)


def _draw_arrow(sketch: Sketch, pen: Pen, x: float, start: float, tip: float) -> None:
    back = math.copysign(6, start - tip)
    sketch.line(pen, [(x, start), (x, tip)], 1)
    sketch.line(pen, [(x - 4, tip + back), (x, tip), (x + 4, tip + back)], 1)


def _attempt(plan: Plan, trip: Trip) -> Scene:
    """The state after an illegal trip, or the state before it if it cannot even set out."""
    vehicle, places = plan.end()
    is_boarded = trip.origin == vehicle and all(places.get(name) == vehicle for name in trip.items)
    if not is_boarded or trip.target not in plan.puzzle.places:
        return Scene(trip, vehicle, places)
    return Scene(trip, trip.target, places | dict.fromkeys(trip.items, trip.target))


def _row_label(place: Place) -> str:
    return f"F{place}" if isinstance(place, int) else place


def _captions(puzzle: Setting, drawn: list[Scene]) -> list[tuple[str, str]]:
    """Two lines for each panel: where the trip goes, and its time and weight."""
    captions = [("Start", "")]
    elapsed = exact(0)
    for number, trip in enumerate((scene.trip for scene in drawn if scene.trip), 1):
        details = []
        if puzzle.is_timed:
            elapsed += exact(puzzle.cost([trip]))
            details.append(f"time {puzzle.cost([trip])}, so far {inexact(elapsed)}")
        if isinstance(puzzle, Puzzle) and puzzle.max_weight:
            weight = inexact(sum(puzzle.weights[name] for name in trip.items))
            details.append(f"weight {weight} of {puzzle.max_weight}")
        step = f"{number}. to {place_name(trip.target)}"
        captions.append((step if trip.items else f"{step}, empty", "; ".join(details)))
    return captions
