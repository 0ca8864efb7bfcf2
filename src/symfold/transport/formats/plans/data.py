"""Plans that programs write: what `--plan` prints, a planner's actions, JSON, and nested lists."""

import json
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from symfold.text.decode import tidy
from symfold.text.errors import InputError
from symfold.text.escape import printable, quoted
from symfold.transport.formats.passage import Passage, inner_lists
from symfold.transport.formats.pddl import ACTION, pddl_names
from symfold.transport.model.plan import Setting, Trip, place_name, written_name

PLAN_KEYS = ("plan", "moves", "trips", "solution", "steps", "answer")

Written = list[Any] | str

_JSON = re.compile(r'(?:\[\s*)?\{\s*"')
_JSON_KEY = re.compile(rf'"(?:items|from|to|status|direction|{"|".join(PLAN_KEYS)})"\s*:')
_CARRIED = re.compile(r'(?:^|(?<=, ))(?:"(?:[^"\\]|\\.)*"|[^",]+)')
_PRINTED_TRIP = re.compile(r" *\d+\. (.*)")
_DIAGRAM_ROW = re.compile(r"\s*(?:$|\| |F\d+ +[E.] )")
_ACTION = re.compile(rf"(?i)\s*(?:[\d.]+: *)?\( *{ACTION}-(\d+) ([^()]*)\) *(?:\[[\d.]+\] *)?")
_MOST_REMEMBERED = 20_000


class ExactReader:
    """Reads trips that have the puzzle's names to the letter, whatever those names are."""

    def __init__(self, puzzle: Setting) -> None:
        self._puzzle = puzzle
        self._places = {str(place): place for place in puzzle.places}
        self._printed: dict[str, Trip | None] = {}

    def printed(self, lines: list[str]) -> Iterator[Trip | None]:
        """The trips that `Plan.describe` wrote, and None for each line that it did not write."""
        for line in lines:
            if numbered := _PRINTED_TRIP.fullmatch(line):
                if numbered[1] not in self._printed:
                    if len(self._printed) > _MOST_REMEMBERED:
                        self._printed.clear()
                    self._printed[numbered[1]] = self._printed_trip(numbered[1])
                yield self._printed[numbered[1]]
            elif not _DIAGRAM_ROW.match(line):
                yield None

    def record(self, entry: object) -> Trip | None:
        """The trip of an object as `--json` prints it."""
        if not isinstance(entry, dict) or entry.keys() != {"from", "to", "items"}:
            return None
        origin = self._places.get(str(entry["from"]))
        target = self._places.get(str(entry["to"]))
        items = entry["items"]
        if origin is None or target is None or not isinstance(items, list):
            return None
        starts = self._puzzle.starts
        is_known = all(type(name) is str and name in starts for name in items)
        return Trip(origin, target, tuple(items)) if is_known else None

    def actions(self, page: Passage) -> Iterator[Trip]:
        """The trips of a planner's plan for the PDDL that we write."""
        place_names, item_names = pddl_names(self._puzzle)
        places = {name: place for place, name in place_names.items()}
        items = {name: item for item, name in item_names.items()}
        for line in page.lines():
            if not (text := line.text.partition(";")[0]).strip():
                continue
            action = _ACTION.fullmatch(text)
            words = action[2].lower().split() if action else []
            if not action or len(words) != 2 + int(action[1]):
                raise line.error(f"expected an action, such as ({ACTION}-1 FROM TO ITEM)")
            unknown = [word for at, word in enumerate(words) if word not in (places, items)[at > 1]]
            if unknown:
                raise line.error(f"unknown item or place {quoted(unknown[0])}")
            yield Trip(places[words[0]], places[words[1]], tuple(map(items.__getitem__, words[2:])))

    def _printed_trip(self, text: str) -> Trip | None:
        route = next((route for route in self._routes if text.startswith(route)), None)
        if route is None:
            return None
        listed = text[len(route) :]
        load = [name for name in _CARRIED.findall(listed) if name in self._items]
        if listed != (", ".join(load) or "empty"):
            return None
        return Trip(*self._routes[route], tuple(self._items[name] for name in load))

    @cached_property
    def _items(self) -> dict[str, str]:
        return {printable(written_name(name)): name for name in self._puzzle.starts}

    @cached_property
    def _routes(self) -> dict[str, tuple[Any, Any]]:
        names = {at: printable(written_name(place_name(at))) for at in self._puzzle.places}
        return {
            f"{names[one]} -> {names[other]}: ": (one, other) for one in names for other in names
        }


def has_actions(text: str) -> bool:
    return re.search(rf"(?i)\( *{ACTION}-\d+ ", text) is not None


def json_plans(text: str, part: int) -> tuple[list[Written], list[Passage]] | None:
    """The plans of the JSON in a text, and the text around it. None if it has no such JSON."""
    if not _JSON_KEY.search(text) and not _JSON_KEY.search(tidy(text)):
        return None
    if not re.match(r'[ \r\n\[]*\{[ \r\n]*"[a-z]+": ', text):
        text = tidy(text)  # which could change a name in clean JSON
    plans: list[Written] = []
    loose: list[Any] = []  # trips that each have a line
    edges = [0]
    while opening := _JSON.search(text, edges[-1]):
        try:
            value, end = json.JSONDecoder().raw_decode(text, opening.start())
        except ValueError as error:
            cause = f"not valid JSON: {str(error).partition(':')[0].lower()}"
            raise InputError(cause, line=getattr(error, "lineno", None)) from None
        edges += [opening.start(), end]
        if isinstance(value, list):
            plans.append(value)
        elif not value.keys() & {*PLAN_KEYS, "status"}:
            loose.append(value)
        elif value.get("part", part) == part:
            plans += _plans_under_keys(value)
    around = list(Passage(text).cut(edges[1:]))[::2]
    return ([*plans, loose] if loose else plans), around


def _plans_under_keys(record: dict[str, Any]) -> list[Written]:
    """Text counts only if there is no list, since beside one it describes the plan."""
    values = [record.get(key) for key in PLAN_KEYS]
    for inner in [value for value in values if isinstance(value, dict)]:
        values += _plans_under_keys(inner)
    lists: list[Written] = [value for value in values if isinstance(value, list)]
    return lists or [value for value in values if isinstance(value, str)]


def nested_lists(page: Passage) -> Iterator[tuple[Passage, list[Passage], Passage]]:
    """Each list of lists, with the text since the one before and all the text after it."""
    for _ in range(1000):
        entries, (before, *after) = inner_lists(page)
        if not after:
            return
        for key, entry in entries:
            if not re.fullmatch(r"(?i)(?:step|trip|move)?\d*", key):
                raise entry.error(f"{quoted(key)} needs brackets of its own")
        page = after[0]
        yield before, [entry for _, entry in entries], page
    raise page.error("more than the limit of 1,000 lists of lists")
