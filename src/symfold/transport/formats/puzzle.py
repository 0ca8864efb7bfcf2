"""The one reader of puzzle files. They are data: nothing in them is evaluated."""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import cast

from symfold.text.decode import read_text, source_name
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.notices import OnWarning
from symfold.transport.formats.page import Page, open_page
from symfold.transport.formats.tables import Table, folded, load_toml, suggestion
from symfold.transport.needless_rules import why_idle
from symfold.transport.puzzle import (
    MAX_ITEMS,
    MAX_PLACES,
    MAX_RULES,
    Item,
    Link,
    Puzzle,
    ignore_warning,
)
from symfold.transport.rules import Apart, NeverOutnumbered, NeverOutweighed, OnlyWith, Rule, Where

PUZZLE_KEYS = "title, size, places, links, start, goal, items, vehicle, rules"
ITEM_KEYS = "name, count, weight, time, start, goal"
VEHICLE_KEYS = "capacity, max_weight, drivers, start, empty, name"
LINK_KEYS = "from, to, past"
RULE_KEYS = "keep, apart_from, unless, unless_own, not_outnumbered_by, by, only_with, where"
# Each sort of rule, with the keys that go with it alone.
RULE_SORTS = {
    "apart_from": ("unless", "unless_own"),
    "not_outnumbered_by": ("by",),
    "only_with": (),
}

_RULES_HEADER = re.compile(r"\s*\[\[\s*rules\s*\]\]", re.IGNORECASE)


def read_puzzle(
    path: str | os.PathLike[str],
    *,
    size: int | None = None,
    capacity: int | None = None,
    on_warning: OnWarning | None = None,
) -> Puzzle:
    """Read a puzzle from a TOML file.

    Args:
        path: The file, or "-" for standard input.
        size: Replaces the file's `size`.
        capacity: Replaces the vehicle's capacity.
        on_warning: Told of skipped text, and of each rule that can never apply. The default is
            Python's `warnings`.

    Returns:
        The puzzle.

    Raises:
        InputError: The file cannot be read or is no puzzle. The message names the line and cause.
    """
    text = read_text(path)
    source = source_name(path)
    return parse_puzzle(text, source=source, size=size, capacity=capacity, on_warning=on_warning)


def parse_puzzle(
    text: str,
    *,
    source: str | None = None,
    size: int | None = None,
    capacity: int | None = None,
    on_warning: OnWarning | None = None,
) -> Puzzle:
    """Read a puzzle from TOML text.

    Args:
        text: The text.
        source: What messages call the text, such as a file's name.
        size: Replaces the text's `size`.
        capacity: Replaces the vehicle's capacity.
        on_warning: Told of skipped text, and of each rule that can never apply. The default is
            Python's `warnings`.

    Returns:
        The puzzle.

    Raises:
        InputError: The text is no puzzle. The message names the line and the cause.
    """
    page = open_page(text, source, on_warning)
    document = load_toml(text, page)
    try:
        puzzle, tables = _puzzle(Table(document, "the puzzle", PUZZLE_KEYS), size, capacity)
    except InputError as error:
        raise page.error(error.cause, _locate(page, error.cause)) from None
    _warn_of_idle_rules(page, puzzle, tables)
    page.deliver()
    return puzzle


class _Names:
    """What each name stands for: a place, an item, or all the numbered items of one kind.

    Letter case counts only where it tells two names apart, as with G1 and g1.
    """

    def __init__(self, what: str) -> None:
        self._what = what
        self._meanings: dict[str, tuple[str, ...]] = {}
        self._spellings: dict[str, list[str]] = defaultdict(list)

    def add(self, name: str, meaning: Sequence[str]) -> None:
        if name in self._meanings:
            raise InputError(f"the {self._what} {quoted(name)} is listed twice")
        self._meanings[name] = tuple(meaning)
        self._spellings[folded(name)].append(name)

    def find(self, name: str, where: str) -> tuple[str, ...]:
        if name in self._meanings:
            return self._meanings[name]
        spellings = self._spellings.get(folded(name))
        if not spellings:
            hint = suggestion(folded(name), self._spellings)
            raise InputError(f"unknown {self._what} {quoted(name)} in {where}{hint}")
        if len(spellings) > 1:
            choices = " or ".join(map(quoted, spellings[:2]))
            raise InputError(f"the {self._what} {quoted(name)} in {where} could be {choices}")
        return self._meanings[spellings[0]]

    def one(self, table: Table, key: str) -> str | None:
        name = table.name(key)
        return name and self.find(name, table.what)[0]

    def all(self, table: Table, key: str) -> tuple[str, ...]:
        meanings = [self.find(name, table.what) for name in dict.fromkeys(table.names(key))]
        return tuple(dict.fromkeys(name for meaning in meanings for name in meaning))


def _puzzle(top: Table, size: int | None, capacity: int | None) -> tuple[Puzzle, list[list[Rule]]]:
    """The puzzle, and the rules that each of its [[rules]] tables stands for."""
    place_list = top.names("places") if "places" in top else ["left bank", "right bank"]
    if len(place_list) > MAX_PLACES:
        raise top.wrong("places", f"at most {MAX_PLACES} names")
    places = _Names("place")
    for place in place_list:
        places.add(place, [place])
    names = _Names("item")
    items = _items(top, size, places, names)
    is_weighed = any(item.weight for item in items)
    vehicle = Table(top.get("vehicle", {}), "[vehicle]", VEHICLE_KEYS)
    tables: list[list[Rule]] = []
    rules: list[Rule] = []
    for number, entry in enumerate(top.each("rules"), 1):
        tables.append(_rules(Table(entry, f"rule {number}", RULE_KEYS), names, is_weighed))
        rules += tables[-1]
        if len(rules) > MAX_RULES:
            raise InputError(f"more than the limit of {MAX_RULES:,} rules")
    max_weight = vehicle.get("max_weight")
    if max_weight is not None and not is_weighed:
        raise InputError("'max_weight' is given, but no item has a weight")
    puzzle = Puzzle(
        items,
        rules,
        capacity=vehicle.whole("capacity") if capacity is None else capacity,
        max_weight=None if max_weight is None else vehicle.as_number(max_weight, "max_weight"),
        drivers=names.all(vehicle, "drivers") if "drivers" in vehicle else None,
        places=place_list,
        links=[_link(top, link, places) for link in top.each("links")] if "links" in top else None,
        vehicle=places.one(vehicle, "start") or places.one(top, "start"),
        title=(top.get("title") and top.name("title")) or "Crossing",
        empty=vehicle.flag("empty"),
        vehicle_name=vehicle.name("name") or "boat",
        on_warning=ignore_warning,
    )
    return puzzle, tables


def _link(top: Table, link: object, places: _Names) -> tuple[str, str] | Link:
    if isinstance(link, dict):
        table = Table(link, "a link", LINK_KEYS)
        origin = places.one(table, "from")
        target = places.one(table, "to")
        if not origin or not target:
            raise InputError("a table in 'links' needs both 'from' and 'to'")
        return Link(origin, target, places.all(table, "past"))
    if not isinstance(link, list) or len(link) != 2:
        example = '[["left", "right"]], or of tables with from, to and past'
        raise top.wrong("links", f"a list of pairs, such as {example}")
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
            scales = True
            count = top.whole("size") if size is None else size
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


def _rules(table: Table, names: _Names, is_weighed: bool) -> list[Rule]:
    where = cast(Where, (table.name("where") or "both").lower())
    these = names.all(table, "keep")
    sort = _sort_of_rule(table, bool(these))
    others = names.all(table, sort)
    if sort == "only_with":
        return [OnlyWith(these, others, where)]
    if sort == "not_outnumbered_by":
        measure = folded(table.name("by") or "count")
        if measure in ("count", "heads", "number"):
            return [NeverOutnumbered(these, others, where)]
        if measure not in ("weight", "weights"):
            raise table.wrong("by", '"weight" or "count"')
        if not is_weighed:
            raise InputError(f"{table.what} compares 'by' weight, but no item has a weight")
        return [NeverOutweighed(these, others, where)]
    guards = names.all(table, "unless")
    owners = names.all(table, "unless_own")
    if not owners:
        return [Apart(these, others, guards, where)]
    if len(owners) != len(these):
        raise table.wrong("unless_own", f"{len(these)} items, one for each of those kept")
    threats = frozenset(others)
    return [
        Apart(one, threats, (*guards, owner), where)
        for one, owner in zip(these, owners, strict=True)
    ]


def _sort_of_rule(table: Table, keeps: bool) -> str:
    """The one key of `RULE_SORTS` that the table uses."""
    sorts = [sort for sort in RULE_SORTS if table.each(sort)]
    if not keeps or len(sorts) != 1:
        choices = "'apart_from', 'not_outnumbered_by' and 'only_with'"
        raise InputError(f"{table.what} needs 'keep', and just one of {choices}")
    for sort, keys in RULE_SORTS.items():
        for key in keys:
            if sort != sorts[0] and table.each(key):
                raise InputError(f"{table.what} needs '{sort}' to go with its '{key}'")
    return sorts[0]


def _warn_of_idle_rules(page: Page, puzzle: Puzzle, tables: list[list[Rule]]) -> None:
    headers = [at for at, line in page.lines() if _RULES_HEADER.match(line)]
    for number, rules in enumerate(tables):
        if all(why_idle(rule, puzzle) for rule in rules):
            offset = headers[number] if len(headers) == len(tables) else None
            page.warn(f"rule {number + 1} can never apply: {why_idle(rules[0], puzzle)}", offset)


def _locate(page: Page, cause: str) -> int | None:
    """Where the file has the word that a message quotes, if only one line has it."""
    if not (word := re.search(r"'([^']+?)(?:\.\.\.)?'", cause)):
        return None
    pattern = re.compile(rf"(?<![\w-]){re.escape(word[1])}(?![\w-])", re.IGNORECASE)
    found = [at for at, line in page.lines() if pattern.search(line.partition("#")[0])]
    return found[0] if len(found) == 1 or (found and cause.startswith("unknown")) else None
