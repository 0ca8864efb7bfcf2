"""The one reader of puzzle files. They are data: nothing in them is evaluated."""

import os
import re
from collections.abc import Sequence
from typing import cast

from symfold.text.decode import read_text, source_name
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.transport.formats.page import OnWarning, Page, open_page
from symfold.transport.formats.tables import Table, folded, load_toml, suggestion
from symfold.transport.puzzle import MAX_ITEMS, MAX_PLACES, MAX_RULES, Item, Puzzle
from symfold.transport.rules import Apart, NeverOutnumbered, Rule, Where

PUZZLE_KEYS = "title, size, places, links, start, goal, items, vehicle, rules"
ITEM_KEYS = "name, count, weight, time, start, goal"
VEHICLE_KEYS = "capacity, max_weight, drivers, start"
RULE_KEYS = "keep, apart_from, unless, unless_own, not_outnumbered_by, where"


def read_puzzle(
    path: str | os.PathLike[str],
    *,
    size: int | None = None,
    capacity: int | None = None,
    on_warning: OnWarning | None = None,
) -> Puzzle:
    """The puzzle in a TOML file, or on standard input for "-". See `parse_puzzle`."""
    text, source = read_text(path), source_name(path)
    return parse_puzzle(text, source=source, size=size, capacity=capacity, on_warning=on_warning)


def parse_puzzle(
    text: str,
    *,
    source: str | None = None,
    size: int | None = None,
    capacity: int | None = None,
    on_warning: OnWarning | None = None,
) -> Puzzle:
    """The puzzle in a TOML text. `size` and `capacity` replace those that it states."""
    page = open_page(text, source, on_warning)
    document = load_toml(text, page)
    try:
        return _puzzle(Table(document, "the puzzle", PUZZLE_KEYS), size, capacity)
    except InputError as error:
        raise page.error(error.cause, _locate(page, error.cause)) from None


class _Names:
    """What each name stands for: a place, an item, or all the numbered items of one kind."""

    def __init__(self, what: str) -> None:
        self._what = what
        self._meanings: dict[str, tuple[str, ...]] = {}

    def add(self, name: str, meaning: Sequence[str]) -> None:
        if folded(name) in self._meanings:
            raise InputError(f"the {self._what} {quoted(name)} is listed twice")
        self._meanings[folded(name)] = tuple(meaning)

    def find(self, name: str, where: str) -> tuple[str, ...]:
        if folded(name) not in self._meanings:
            hint = suggestion(folded(name), self._meanings)
            raise InputError(f"unknown {self._what} {quoted(name)} in {where}{hint}")
        return self._meanings[folded(name)]

    def one(self, table: Table, key: str) -> str | None:
        name = table.name(key)
        return name and self.find(name, table.what)[0]

    def all(self, table: Table, key: str) -> tuple[str, ...]:
        meanings = [self.find(name, table.what) for name in dict.fromkeys(table.names(key))]
        return tuple(dict.fromkeys(name for meaning in meanings for name in meaning))


def _puzzle(top: Table, size: int | None, capacity: int | None) -> Puzzle:
    place_list = top.names("places") if "places" in top else ["left bank", "right bank"]
    if len(place_list) > MAX_PLACES:
        raise top.wrong("places", f"at most {MAX_PLACES} names")
    places, names = _Names("place"), _Names("item")
    for place in place_list:
        places.add(place, [place])
    items = _items(top, size, places, names)
    vehicle = Table(top.get("vehicle", {}), "[vehicle]", VEHICLE_KEYS)
    rules: list[Rule] = []
    for number, entry in enumerate(top.each("rules"), 1):
        rules += _rules(Table(entry, f"rule {number}", RULE_KEYS), names)
        if len(rules) > MAX_RULES:
            raise InputError(f"more than the limit of {MAX_RULES:,} rules")
    max_weight = vehicle.get("max_weight")
    if max_weight is not None and not any(item.weight for item in items):
        raise InputError("'max_weight' is given, but no item has a weight")
    return Puzzle(
        items,
        rules,
        capacity=vehicle.whole("capacity") if capacity is None else capacity,
        max_weight=None if max_weight is None else vehicle.as_number(max_weight, "max_weight"),
        drivers=names.all(vehicle, "drivers") if "drivers" in vehicle else None,
        places=place_list,
        links=[_link(top, link, places) for link in top.each("links")] if "links" in top else None,
        vehicle=places.one(vehicle, "start") or places.one(top, "start"),
        title=(top.get("title") and top.name("title")) or "Crossing",
    )


def _link(top: Table, link: object, places: _Names) -> tuple[str, str]:
    if not isinstance(link, list) or len(link) != 2:
        raise top.wrong("links", 'a list of pairs, such as [["left", "right"]]')
    one, other = (places.find(top.as_name(end, "links"), "a link")[0] for end in link)
    return one, other


def _items(top: Table, size: int | None, places: _Names, names: _Names) -> list[Item]:
    items: list[Item] = []
    scales = False
    for number, entry in enumerate(top.each("items"), 1):
        table = Table({"name": entry} if isinstance(entry, str) else entry, "an item", ITEM_KEYS)
        if not (name := table.name("name")):
            raise InputError(f"item {number} in 'items' has no name")
        table.what = f"the item {name}"
        if str(table.get("count")).strip().lower() == "size":
            scales, count = True, top.whole("size") if size is None else size
            if count is None or count < 1:
                raise InputError("a 'count' is \"size\", but the puzzle has no size of 1 or more")
        else:
            count = table.whole("count")
        if len(items) + (count or 1) > MAX_ITEMS:
            raise InputError(f"more than the limit of {MAX_ITEMS:,} items")
        numbered = [f"{name} {index + 1}" for index in range(count or 0)]
        names.add(name, numbered or [name])
        for each in numbered:
            names.add(each, [each])
        start, goal = (places.one(table, key) or places.one(top, key) for key in ("start", "goal"))
        weights = _amounts(table, "weight", 0, count or 1)
        times = _amounts(table, "time", 1, count or 1)
        items += [
            Item(each, weight=weight, time=time, start=start, goal=goal)
            for each, weight, time in zip(numbered or [name], weights, times, strict=True)
        ]
    if size is not None and not scales:
        raise InputError("this puzzle does not scale, so it takes no size")
    return items


def _amounts(table: Table, key: str, default: int, count: int) -> list[float]:
    """One number for all the items of a kind, or a list with one for each."""
    value = table.get(key, default)
    if isinstance(value, list) and len(value) != count:
        raise table.wrong(key, f"one number or a list of {count}, not of {len(value)}")
    values = value if isinstance(value, list) else [value] * count
    return [table.as_number(each, key) for each in values]


def _rules(table: Table, names: _Names) -> list[Rule]:
    where = cast(Where, (table.name("where") or "both").lower())
    these, those, guards, owners, majority = (
        names.all(table, key)
        for key in ("keep", "apart_from", "unless", "unless_own", "not_outnumbered_by")
    )
    if not these or bool(those) == bool(majority) or (majority and (guards or owners)):
        raise InputError(
            f"{table.what} needs 'keep', and either 'apart_from' (with its 'unless' or "
            "'unless_own', if any) or 'not_outnumbered_by'"
        )
    if majority:
        return [NeverOutnumbered(these, majority, where)]
    if not owners:
        return [Apart(these, those, guards, where)]
    if len(owners) != len(these):
        raise table.wrong("unless_own", f"{len(these)} items, one for each of those kept")
    threats = frozenset(those)
    return [
        Apart(one, threats, (*guards, owner), where)
        for one, owner in zip(these, owners, strict=True)
    ]


def _locate(page: Page, cause: str) -> int | None:
    """Where the file has the word that a message quotes, if only one line has it."""
    if not (word := re.search(r"'([^']+?)(?:\.\.\.)?'", cause)):
        return None
    pattern = re.compile(rf"(?<![\w-]){re.escape(word[1])}(?![\w-])", re.IGNORECASE)
    found = [at for at, line in page.lines() if pattern.search(line.partition("#")[0])]
    return found[0] if len(found) == 1 or (found and cause.startswith("unknown")) else None
