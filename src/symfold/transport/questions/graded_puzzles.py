"""The puzzle that a line of plans to grade is about: the command's, changed as the line says."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from symfold.text.errors import InputError
from symfold.text.notices import OnWarning
from symfold.transport.formats.catalogue import puzzle_maker
from symfold.transport.formats.layout import parse_layout
from symfold.transport.formats.puzzle import parse_puzzle
from symfold.transport.model.layout import Layout
from symfold.transport.model.puzzle import Puzzle, ignore_warning
from symfold.transport.questions.series import layout_of_part

SETTINGS = ("layout", "size", "capacity", "times", "floors", "start_floor", "part")

Settings = dict[str, Any]


class ElevatorSource:
    """Layouts. With none of its own, it takes a line's `text` too, as `--generate` prints it."""

    def __init__(self, layout: Layout | None) -> None:
        self._layout = layout

    def settings_of(self, record: Mapping[str, Any]) -> Settings:
        text = {"layout": record["text"]} if self._layout is None and "text" in record else {}
        return text | _settings_of(record)

    def make(self, settings: Settings, warnings: list[str]) -> tuple[Layout, int]:
        """The layout, and its number of pairs."""
        _refuse(settings, ["times"], "the elevator")
        floors, capacity, start = map(settings.get, ("floors", "capacity", "start_floor"))
        if "layout" in settings:
            layout = parse_layout(
                _text(settings["layout"]),
                source="layout",
                floors=floors,
                capacity=capacity,
                start_floor=start,
                on_warning=warnings.append,
            )
        elif own := self._layout:
            layout = Layout(
                own.pairs, floors or own.floors, capacity or own.capacity, start or own.elevator
            )
        else:
            raise InputError("the line needs a 'layout', since none is given for all lines")
        if settings.get("size", len(layout.pairs)) != len(layout.pairs):
            raise InputError(f"'size' is not the layout's number of pairs, {len(layout.pairs)}")
        layout = layout_of_part(layout, settings.get("part", 1), on_warning=warnings.append)
        return layout, len(layout.pairs)


class CrossingSource:
    """Crossing puzzles. A line's `layout` is the text of a puzzle file, and never a file's name."""

    def __init__(
        self, puzzle: Puzzle | str | os.PathLike[str], on_warning: OnWarning | None
    ) -> None:
        self._puzzle = puzzle
        self._maker = None if isinstance(puzzle, Puzzle) else puzzle_maker(puzzle, None, on_warning)

    def settings_of(self, record: Mapping[str, Any]) -> Settings:
        return _settings_of(record)

    def make(self, settings: Settings, warnings: list[str]) -> tuple[Puzzle, int]:
        """The puzzle, and its size."""
        _refuse(settings, ["floors", "start_floor", "part"], "a crossing")
        size, capacity = settings.get("size"), settings.get("capacity")
        if "layout" in settings:
            _refuse(settings, ["times"], "a puzzle file")
            text = _text(settings["layout"])
            puzzle = parse_puzzle(
                text, source="layout", size=size, capacity=capacity, on_warning=warnings.append
            )
        elif isinstance(self._puzzle, Puzzle):
            _refuse(settings, ["size", "times"], "a puzzle that is given whole")
            capacity = capacity or self._puzzle.capacity
            puzzle = replace(self._puzzle, capacity=capacity, on_warning=ignore_warning)
        elif "times" in settings or self._maker is None:
            puzzle = puzzle_maker(self._puzzle, settings["times"], ignore_warning)(size, capacity)
        else:
            puzzle = self._maker(size, capacity)
        return puzzle, size or _size(puzzle)


def _size(puzzle: Puzzle) -> int:
    """The count of each kind, if all items are in kinds of one count. Otherwise the items."""
    kinds = {re.sub(r" \d+$", "", name) for name in puzzle.starts}
    count = len(puzzle.items) // len(kinds)
    is_even = {f"{kind} {n + 1}" for kind in kinds for n in range(count)} == puzzle.starts.keys()
    return count if is_even else len(puzzle.items)


def _settings_of(record: Mapping[str, Any]) -> Settings:
    settings = {key: record[key] for key in SETTINGS if record.get(key) is not None}
    for key, value in settings.items():
        if key == "times":
            if not isinstance(value, list | tuple) or any(
                type(t) not in (int, float) for t in value
            ):
                raise InputError("'times' must be a list of numbers")
        elif key != "layout":
            if not re.fullmatch(r"[1-9]\d{0,11}(\.0)?", str(value)):
                raise InputError(f"'{key}' must be a whole number from 1")
            settings[key] = int(float(value))
    if isinstance(layout := settings.get("layout"), Layout | Puzzle):
        from symfold.transport.formats.tables import tables_of

        settings["layout"] = tables_of(layout)
    return settings


def _text(layout: object) -> str:
    """A layout may be text, its lines, or the JSON of any form that is read."""
    if isinstance(layout, list) and all(isinstance(line, str) and " " in line for line in layout):
        return "\n".join(layout)
    return layout if isinstance(layout, str) else json.dumps(layout, ensure_ascii=False)


def _refuse(settings: Settings, keys: list[str], what: str) -> None:
    for key in keys:
        if key in settings:
            raise InputError(f"{what} takes no '{key}'")
