"""The one reader of puzzle files. They are data: nothing in them is evaluated."""

import os
import re
from itertools import cycle

from symfold.text.decode import read_text, source_name, tidy
from symfold.text.errors import InputError
from symfold.text.notices import Notices, OnWarning
from symfold.transport.formats.documents import Table, checked_value, load_tables
from symfold.transport.formats.names import Names
from symfold.transport.formats.passage import Passage, reading
from symfold.transport.model.needless_rules import why_idle
from symfold.transport.model.puzzle import (
    ANYWHERE,
    MAX_ITEMS,
    MAX_RULES,
    Item,
    Link,
    Puzzle,
    ignore_warning,
)
from symfold.transport.model.rules import Apart, NeverOutnumbered, NeverOutweighed, OnlyWith, Rule

ItemNames = Names[tuple[str, ...]]

# Each sort of rule, with the keys that go with it alone.
_SORTS = {
    "apart_from": {"unless", "unless_own"},
    "not_outnumbered_by": {"by", "margin"},
    "only_with": set(),
}


def read_puzzle(
    path: str | os.PathLike[str],
    *,
    size: int | None = None,
    capacity: int | None = None,
    on_warning: OnWarning | None = None,
) -> Puzzle:
    """Read a puzzle from a file in TOML, in JSON, or in the sentences that `write_puzzle` writes.

    Args:
        path: The file, or "-" for standard input.
        size, capacity, on_warning: As for `parse_puzzle`.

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
    """Read a puzzle from text in TOML, in JSON, or in the sentences that `write_puzzle` writes.

    Args:
        text: The text.
        source: What messages call the text, such as a file's name.
        size: Replaces the text's `size`.
        capacity: Replaces the vehicle's capacity.
        on_warning: Told of skipped text and of idle rules. The default is Python's `warnings`.

    Returns:
        The puzzle.

    Raises:
        InputError: The text is no puzzle. The message names the line and the cause.
    """
    with reading(text, source, on_warning) as notices:
        try:
            return _puzzle(load_tables(text, notices), size, capacity, notices)
        except InputError as error:
            raise InputError(error.cause, line=error.line or _locate(error.cause, text)) from None


def _puzzle(top: Table, size: int | None, capacity: int | None, notices: Notices) -> Puzzle:
    vehicle = top.get("vehicle", {})
    place_names = top.get("places", ["left bank", "right bank"])
    places = Names("place", ((name, name) for name in place_names))
    for table in (top, vehicle, *top.get("items", [])):
        for key in table.keys() & {"start", "goal"}:
            is_free = key == "goal" and table[key].lower() == ANYWHERE
            is_free = is_free and ANYWHERE not in map(str.lower, place_names)
            table[key] = ANYWHERE if is_free else places.find(table[key], key)
    items, names = _items(top, size)
    tables = []
    for number, table in enumerate(top.get("rules", []), 1):
        tables.append(_rules(table, f"rule {number}", names))
        _require_weights(tables[-1], f"rule {number}", items)
        if sum(map(len, tables)) > MAX_RULES:
            raise InputError(f"more than the limit of {MAX_RULES:,} rules")
    if "max_weight" in vehicle and not any(item.weight for item in items):
        raise InputError("'max_weight' is given, but no item has a weight")
    puzzle = Puzzle(
        items,
        [rule for group in tables for rule in group],
        capacity=vehicle.get("capacity") if capacity is None else capacity,
        max_weight=vehicle.get("max_weight"),
        drivers=_all(vehicle["drivers"], "[vehicle]", names) if "drivers" in vehicle else None,
        places=place_names,
        links=[_link(link, places) for link in top["links"]] if "links" in top else None,
        vehicle=vehicle.get("start", top.get("start")),
        title=top.get("title", "Crossing"),
        empty=vehicle.get("empty") == "true",
        vehicle_name=vehicle.get("name", "boat"),
        on_warning=ignore_warning,
    )
    for number, group in enumerate(tables, 1):
        if group and all(why_idle(rule, puzzle) for rule in group):
            notices.add(f"rule {number} can never apply: {why_idle(group[0], puzzle)}")
    return puzzle


def _link(link: Table, places: Names[str]) -> tuple[str, str] | Link:
    named = [*(checked_value(end, link.get(end)) for end in ("from", "to")), *link.get("past", [])]
    one, other, *past = (places.find(name, "a link") for name in named)
    return Link(one, other, past) if past else (one, other)


def _items(top: Table, size: int | None) -> tuple[list[Item], ItemNames]:
    """The items, and the names that stand for one of them or for all of a kind."""
    items: list[Item] = []
    meanings = []
    scales = any(table.get("count") == "size" for table in top.get("items", []))
    if size is not None and not scales:
        raise InputError("this puzzle does not scale, so it takes no size")
    if "size" in top and not scales:
        raise InputError("'size' is given, but no item has count = \"size\": add that")
    for table in top.get("items", []):
        kind = checked_value("name", table.get("name"))
        count = table.get("count", 1)
        if count == "size" and (count := top.get("size", 0) if size is None else size) < 1:
            raise InputError("a 'count' is \"size\", but the puzzle has no size of 1 or more")
        if len(items) + count > MAX_ITEMS:
            raise InputError(f"more than the limit of {MAX_ITEMS:,} items")
        members = [f"{kind} {index + 1}" for index in range(count)] if "count" in table else [kind]
        meanings += [(kind, tuple(members)), *((name, (name,)) for name in members)]
        ends = {key: table.get(key, top.get(key)) for key in ("start", "goal")}
        weights = table.get("weight", [0])
        times = table.get("time", [1])
        if not {len(weights), len(times)} <= {1, count}:
            raise InputError(f"the weight or time of {kind} must be a number or a list of {count}")
        aliases = _aliases(table, count)
        for name, others, weight, time in zip(members, aliases, cycle(weights), cycle(times)):
            items.append(Item(name, weight=weight, time=time, aliases=others, **ends))
    return items, Names("item", meanings)


def _aliases(table: Table, count: int) -> list[list[str]]:
    """Each member's aliases. One for a kind is numbered as its name is; a list has one for each."""
    columns = []
    for alias in table.get("aliases", []):
        if isinstance(alias, str):
            alias = [f"{alias} {n + 1}" for n in range(count)] if "count" in table else [alias]
        if len(alias) != count:
            raise InputError(f"a list in the 'aliases' of {table['name']} must have {count} names")
        columns.append(alias)
    return [[column[index] for column in columns] for index in range(count)]


def _require_weights(rules: list[Rule], what: str, items: list[Item]) -> None:
    for rule in rules:
        for side in (rule.these, rule.by) if isinstance(rule, NeverOutweighed) else ():
            if side and not any(item.weight for item in items if item.name in side):
                cause = f"{what} compares weights, but {min(side)} and its side have none"
                raise InputError(f"{cause}: give them weights, or take out 'by' to compare numbers")


def _rules(table: Table, what: str, names: ItemNames) -> list[Rule]:
    """The rules that one [[rules]] table stands for."""
    given = {key for key, value in table.items() if value} - {"where"}
    sort = min(given & _SORTS.keys() or table.keys() & _SORTS.keys(), default="apart_from")
    if not {"keep", sort} <= table.keys():
        raise InputError(f"{what} needs 'keep', and one of: {', '.join(_SORTS)}")
    if stray := given - {"keep", sort, *_SORTS[sort]}:
        raise InputError(f"{what} needs '{min(stray)}' taken out: it does not go with '{sort}'")
    where = table.get("where", "both")
    keys = ("keep", sort, "unless", "unless_own")
    these, others, guards, owners = (_all(table.get(key, []), what, names) for key in keys)
    if sort == "only_with":
        return [OnlyWith(these, others, where)]
    if sort == "not_outnumbered_by":
        measure = NeverOutweighed if table.get("by") == "weight" else NeverOutnumbered
        return [measure(these, others, where, margin=table.get("margin", 0))]
    if "unless_own" not in given:
        return [Apart(these, others, guards, where)]
    if len(owners) != len(these):
        raise InputError(f"'unless_own' in {what} must be {len(these)} items, one for each kept")
    threats = frozenset(others)
    return [Apart(one, threats, (*guards, owners[at]), where) for at, one in enumerate(these)]


def _all(listed: list[str], where: str, names: ItemNames) -> list[str]:
    return list(dict.fromkeys(item for name in listed for item in names.find(name, where)))


def _locate(cause: str, text: str) -> int | None:
    """The line that has the word which a message quotes, if no other line could be to blame."""
    if not (word := re.search(r"'([^']+?)(?:\.\.\.)?'", cause)):
        return None
    pattern = re.compile(rf"(?<![\w-]){re.escape(word[1])}(?![\w-])", re.IGNORECASE)
    found = [at for line, at in Passage(tidy(text)).lines() if pattern.search(line.split("#")[0])]
    return found[0] if len(found) == 1 or (found and cause.startswith("unknown")) else None
