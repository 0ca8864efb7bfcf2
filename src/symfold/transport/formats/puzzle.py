"""The one reader of puzzle files. They are data: nothing in them is evaluated."""

import os
import re
import tomllib
from contextlib import suppress
from itertools import cycle
from typing import Any

from symfold.text.decode import read_text, source_name, tidy
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.notices import Notices, OnWarning
from symfold.transport.formats.names import Names, suggestion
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

Table = dict[str, Any]
MAX_BYTES = 1 << 20

# Each sort of rule, with the keys that go with it alone.
_SORTS = {
    "apart_from": {"unless", "unless_own"},
    "not_outnumbered_by": {"by", "margin"},
    "only_with": set(),
}
_KEYS = {
    "the puzzle": "title size places links start goal items vehicle rules",
    "items": "name count weight time start goal",
    "vehicle": "capacity max_weight drivers start empty name",
    "links": "from to past",
    "rules": "keep apart_from unless unless_own not_outnumbered_by by margin only_with where",
}
_SINGLE = (
    "title size start goal vehicle name count capacity max_weight empty from to by where margin"
)
_NAME = (r".{1,200}", "a name in quotes, of 1 to 200 letters")
_WHOLE = (r"[1-9]\d{0,11}(\.0{1,12})?", "a whole number from 1")
_AMOUNT = (r"\d{1,13}(\.\d{1,30})?(e-\d\d)?", "a number from 0 to 1e12")
_VALUES = {  # the pattern and the description of each value that is no name
    **dict.fromkeys(["size", "capacity"], _WHOLE),
    **dict.fromkeys(["weight", "time", "max_weight"], _AMOUNT),
    "count": (f"0|{_WHOLE[0]}|size", 'a whole number from 0, or "size"'),
    "margin": (f"-?{_AMOUNT[0]}", "a number"),
    "empty": ("true|false", "true or false"),
    "by": ("weight|count", '"weight" or "count"'),
}
_DEEP_KEY = r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){16}"""
_SETTING = r"""\s*+[\w-]++\s*+(?::\s*+\w++|:?\s*+(?:\d[\d.]*+|["'].*+))\s*"""  # without its "="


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
        on_warning: Told of skipped text and of idle rules. The default is Python's `warnings`.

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
        on_warning: Told of skipped text and of idle rules. The default is Python's `warnings`.

    Returns:
        The puzzle.

    Raises:
        InputError: The text is no puzzle. The message names the line and the cause.
    """
    with reading(text, source, on_warning) as notices:
        try:
            return _puzzle(_load_tables(text, notices), size, capacity, notices)
        except InputError as error:
            raise InputError(error.cause, line=error.line or _locate(error.cause, text)) from None


def _puzzle(top: Table, size: int | None, capacity: int | None, notices: Notices) -> Puzzle:
    vehicle = top.get("vehicle", {})
    place_names = top.get("places", ["left bank", "right bank"])
    places = Names("place")
    places.learn([(ANYWHERE, ANYWHERE)])
    places.learn((name, name) for name in place_names)
    for table in (top, vehicle, *top.get("items", [])):
        table |= {key: places.find(table[key], key) for key in ("start", "goal") if key in table}
    names = Names("item")
    items = _items(top, size, names)
    tables = []
    for number, table in enumerate(top.get("rules", []), 1):
        tables.append(_rules(table, f"rule {number}", names))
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
        if all(why_idle(rule, puzzle) for rule in group):
            notices.add(f"rule {number} can never apply: {why_idle(group[0], puzzle)}")
    return puzzle


def _link(link: Table, places: Names) -> tuple[str, str] | Link:
    named = [*(_value(end, link.get(end)) for end in ("from", "to")), *link.get("past", [])]
    one, other, *past = (places.find(name, "a link") for name in named)
    return Link(one, other, past) if past else (one, other)


def _items(top: Table, size: int | None, names: Names) -> list[Item]:
    """The items. `names` learns what stands for one of them, or for all of a kind."""
    items: list[Item] = []
    meanings = []
    if size is not None and all(table.get("count") != "size" for table in top.get("items", [])):
        raise InputError("this puzzle does not scale, so it takes no size")
    for table in top.get("items", []):
        kind = _value("name", table.get("name"))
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
        for name, weight, time in zip(members, cycle(weights), cycle(times)):
            items.append(Item(name, weight=weight, time=time, **ends))
    names.learn(meanings)
    return items


def _rules(table: Table, what: str, names: Names) -> list[Rule]:
    """The rules that one [[rules]] table stands for."""
    given = {key for key, value in table.items() if value} - {"where"}
    sort = min(given & _SORTS.keys(), default="apart_from")
    if not {"keep", sort} <= given:
        raise InputError(f"{what} needs 'keep', and one of: {', '.join(_SORTS)}")
    if stray := given - {"keep", sort, *_SORTS[sort]}:
        raise InputError(f"{what} needs '{min(stray)}' taken out: it does not go with '{sort}'")
    where = table.get("where", "both").lower()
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


def _all(listed: list[str], where: str, names: Names) -> list[str]:
    return list(dict.fromkeys(item for name in listed for item in names.find(name, where)))


def _locate(cause: str, text: str) -> int | None:
    """The line that has the word which a message quotes, if no other line could be to blame."""
    if not (word := re.search(r"'([^']+?)(?:\.\.\.)?'", cause)):
        return None
    pattern = re.compile(rf"(?<![\w-]){re.escape(word[1])}(?![\w-])", re.IGNORECASE)
    found = [at for line, at in Passage(tidy(text)).lines() if pattern.search(line.split("#")[0])]
    return found[0] if len(found) == 1 or (found and cause.startswith("unknown")) else None


def _load_tables(text: str, notices: Notices) -> Table:
    """The text as TOML: as it is, or failing that with an editor's and a forum's marks undone."""
    page = Passage(tidy(text))
    if len(re.sub(r"(?m)^#.*", "", page.text)) > MAX_BYTES:
        raise InputError(f"larger than the limit of {MAX_BYTES >> 20} MiB for a puzzle")
    if deep := re.search(_DEEP_KEY, page.text):  # tomllib takes quadratic time over these
        raise page.error("nested too deeply", deep.start())
    document = None
    with suppress(ValueError):
        document = tomllib.loads(text)
    try:
        document = document or tomllib.loads(_mended(page.text, notices))
    except ValueError as error:
        line = int(place[1]) if (place := re.search(r"at line (\d+)", str(error))) else None
        raise InputError(f"not valid TOML: {str(error)[:200]}", line=line) from None
    return _table({key: value for key, value in document.items() if value != ""}, "the puzzle")


def _mended(text: str, notices: Notices) -> str:
    """The text without quoting marks, other comment marks, and prose above or below it."""
    text = re.sub(r"(?m)^[ \t]*(?:> ?)+", "", text)
    text = re.sub(r"(?m)^[ \t]*(?://|;|--|%|```|~~~)", "#", text)
    if not re.search(r"(?m)^[^#\n]*=", text) and len(text) <= MAX_BYTES:
        text = re.sub(r"(?m)^[ \t]*#[-/;%`~]*", "", text)  # all of it is commented out
    lines = text.split("\n")
    code = [index for index, line in enumerate(lines) if re.match(r"[^#]*[=\[\]{}]", line)]
    for index, line in enumerate(lines):
        is_outside = code and not code[0] <= index <= code[-1]
        if is_outside and re.match(r"\s*[^#\s]", line) and not re.fullmatch(_SETTING, line):
            notices.add(f"skipped {quoted(line.strip())}, which is not TOML", index + 1)
            lines[index] = ""
    return "\n".join(lines)


def _table(given: object, what: str) -> Table:
    """Keys may be in any letter case, with "-" or "_". One value may stand for a list of one."""
    if not isinstance(given, dict):
        raise InputError(f"{quoted(what)} must hold tables, with the keys: {_KEYS[what]}")
    table = {}
    for written, value in given.items():
        key = re.sub(r"[- ]", "_", written.strip().lower())
        if key not in _KEYS[what].split():
            hint = suggestion(key, _KEYS[what].split()) or f"; the keys are: {_KEYS[what]}"
            raise InputError(f"unknown key {quoted(written)} in {what}{hint}")
        if key in table:
            raise InputError(f"the key {quoted(written)} is given twice in {what}")
        if key in _SINGLE.split():
            table[key] = _value(key, value)
        else:
            table[key] = [_value(key, each) for each in (value if type(value) is list else [value])]
    return table


def _value(key: str, value: Any) -> Any:
    """The value, if it is of the sort that the key takes. A number may be in quotes."""
    if key == "items" and isinstance(value, str):
        value = {"name": value}
    if key == "links" and isinstance(value, list) and len(value) == 2:
        value = {"from": value[0], "to": value[1]}
    if key in _KEYS:
        return _table(value, key)
    text = " ".join(tidy(str(value)).split())
    pattern, expected = _VALUES.get(key, _NAME)
    if not re.fullmatch(pattern, text.lower()) or not (key in _VALUES or isinstance(value, str)):
        raise InputError(f"{quoted(key)} must be {expected}")
    if key in _VALUES and text[-1].isdecimal():
        return int(number) if (number := float(text)).is_integer() else number
    return text.lower() if key in _VALUES else text
