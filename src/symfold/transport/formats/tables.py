"""A puzzle or a layout as the tables of a puzzle file, which TOML, JSON and sentences all spell."""

from dataclasses import asdict
from itertools import groupby

from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.notices import Notices
from symfold.transport.formats.documents import Table, checked_table, load_tables
from symfold.transport.model.layout import Layout, Pair
from symfold.transport.model.plan import place_name
from symfold.transport.model.puzzle import Item, Link, Puzzle
from symfold.transport.model.rules import Apart, Custom, NeverOutweighed, OnlyWith, Rule


def tables_of(puzzle: Layout | Puzzle) -> Table:
    """The tables, without the keys that have their defaults."""
    return _layout_tables(puzzle) if isinstance(puzzle, Layout) else _puzzle_tables(puzzle)


def layout_in_tables(text: str, notices: Notices) -> Layout:
    """The layout of a puzzle file whose names and rules are those that a layout is written with."""
    top = load_tables(text, notices)
    vehicle = top.get("vehicle", {})
    floors = {place: floor for floor, place in enumerate(top.get("places", []), 1)}
    elements: dict[str, dict[str, int | None]] = {}
    for item in top.get("items", []):
        element, _, kind = item.get("name", "").rpartition(" ")
        elements.setdefault(element, {})[kind] = floors.get(item.get("start"))
    pairs = [Pair(name, at.get("generator"), at.get("microchip")) for name, at in elements.items()]
    start = floors.get(vehicle.get("start"))
    if start and pairs and all(pair.generator or pair.microchip for pair in pairs):
        layout = Layout(tuple(pairs), len(floors), vehicle.get("capacity"), start)
        if checked_table(_layout_tables(layout)) | {"title": ""} == top | {"title": ""}:
            return layout
    raise InputError("this puzzle file is no layout as --write gives it; use `symfold crossing`")


def _layout_tables(layout: Layout) -> Table:
    generators = [pair.generator_name for pair in layout.pairs if pair.generator]
    whole = [pair for pair in layout.pairs if pair.generator and pair.microchip]
    lone = [pair.microchip_name for pair in layout.pairs if not pair.generator]
    danger = {"apart_from": generators, "where": "banks"}
    rules = []
    if len(generators) > 1 and whole:
        shields = [pair.generator_name for pair in whole]
        chips = [pair.microchip_name for pair in whole]
        rules.append({"keep": chips, **danger, "unless_own": shields})
    if generators and lone:
        rules.append({"keep": lone, **danger})
    start = place_name(layout.elevator)
    return {
        "title": layout.title,
        "places": [place_name(floor) for floor in layout.places],
        "items": [{"name": name, "start": place_name(at)} for name, at in layout.starts.items()],
        "vehicle": {"name": layout.vehicle_name, "capacity": layout.capacity, "start": start},
        "rules": rules,
    }


def _puzzle_tables(puzzle: Puzzle) -> Table:
    vehicle = {
        "name": puzzle.vehicle_name,
        "start": puzzle.vehicle,
        "capacity": puzzle.capacity,
        "max_weight": puzzle.max_weight,
        "drivers": None if puzzle.drivers is None else list(puzzle.drivers),
        "empty": puzzle.empty,
    }
    top: Table = {"title": puzzle.title, "places": list(puzzle.places)}
    if puzzle.links is not None:
        top["links"] = [_link_table(link) for link in puzzle.links]
    top["items"] = [_item_table(item) for item in puzzle.items]
    top["vehicle"] = {key: value for key, value in vehicle.items() if value is not None}
    top["rules"] = _with_owners([_rule_table(rule) for rule in puzzle.rules])
    return top


def _link_table(link: tuple[str, str] | Link) -> Table:
    link = link if isinstance(link, Link) else Link(*link)
    return {"from": link.one, "to": link.other} | ({"past": list(link.past)} if link.past else {})


def _item_table(item: Item) -> Table:
    usual = asdict(Item(""))
    table = {key: value for key, value in asdict(item).items() if value != usual[key]}
    return table | ({"aliases": list(item.aliases)} if item.aliases else {})


def _rule_table(rule: Rule) -> Table:
    if isinstance(rule, Custom):
        raise InputError(f"the rule {quoted(rule.name)} is a function, which no file can hold")
    table: Table = {"keep": sorted(rule.these)}
    if isinstance(rule, Apart):
        table["apart_from"] = sorted(rule.those)
        table |= {"unless": sorted(rule.unless)} if rule.unless else {}
    elif isinstance(rule, OnlyWith):
        table["only_with"] = sorted(rule.escorts)
    else:
        table["not_outnumbered_by"] = sorted(rule.by)
        table |= {"by": "weight"} if isinstance(rule, NeverOutweighed) else {}
        table |= {"margin": rule.margin} if rule.margin else {}
    return table | {"where": rule.where}


def _with_owners(rules: list[Table]) -> list[Table]:
    """The rules, with each run that `unless_own` can say as one table."""

    def shared(rule: Table) -> object:
        is_owned = len(rule["keep"]) == len(rule.get("unless", ())) == 1
        return (rule["apart_from"], rule["where"]) if is_owned else None

    tables = []
    for key, alike in groupby(rules, shared):
        run = list(alike)
        kept = [name for rule in run for name in rule["keep"]]
        owners = [name for rule in run for name in rule.get("unless", ())]
        if key and len({*kept}) == len({*owners}) == len(run) > 1:
            danger = {key: run[0][key] for key in ("apart_from", "where")}
            run = [{"keep": kept, **danger, "unless_own": owners}]
        tables += run
    return tables
