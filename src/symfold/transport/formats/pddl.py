"""A puzzle or a layout in PDDL 2.2, with one action for each trip.

The rules of the places are the derived predicate `unsafe`. Every action and the goal need a safe
state, so a plan passes through no other. What the vehicle may carry never changes, so the problem
lists the loads that it may.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import combinations

from symfold.text.errors import InputError
from symfold.text.escape import printable, quoted
from symfold.transport.model.layout import Layout
from symfold.transport.model.plan import Place, Setting, Trip, place_name
from symfold.transport.model.puzzle import Puzzle
from symfold.transport.model.rules import Apart, Custom, Lead, OnlyWith, exact

ACTION = "carry"
MAX_FACTS = 200_000  # loads, and cases of the rules that count
MAX_SEATS = 64

_RESERVED = "and or not either exists forall imply when object number item place at define domain"
_REQUIREMENTS = ":adl :derived-predicates"


def pddl_names(puzzle: Setting) -> tuple[dict[Place, str], dict[str, str]]:
    """A name of its own for each place and each item. PDDL ignores letter case."""
    taken = set(_RESERVED.split())

    def fresh(name: str) -> str:
        stem = "-".join(re.findall(r"[a-z0-9]+", name.lower()))
        stem = name = stem if stem[:1].isalpha() else f"x{stem}"
        copies = 1
        while name in taken:
            copies += 1
            name = f"{stem}_{copies}"
        taken.add(name)
        return name

    places = {place: fresh(place_name(place)) for place in puzzle.places}
    return places, {name: fresh(name) for name in puzzle.starts}


def as_pddl(puzzle: Layout | Puzzle) -> tuple[str, str]:
    """The domain and the problem."""
    writer = _Writer(puzzle)
    return writer.domain(), writer.problem()


class _Writer:
    def __init__(self, puzzle: Layout | Puzzle) -> None:
        self._puzzle = puzzle
        self._places, self._items = pddl_names(puzzle)
        self._name = "-".join(["symfold", *re.findall(r"[a-z0-9]+", puzzle.title.lower())[:6]])
        self._loads = _loads(puzzle)
        most = min(puzzle.capacity or len(self._items), len(self._items))
        self._sizes = (
            range(1, most + 1) if self._loads is None else sorted({*map(len, self._loads)})
        )
        if len(self._sizes) > MAX_SEATS:
            raise InputError(f"PDDL is written for at most {MAX_SEATS} items a trip")
        self._routes = {
            (origin, target): puzzle.passed(origin, target)
            for origin in puzzle.places
            for target in puzzle.neighbours(origin)
        }
        self._has_passing = any(self._routes.values())
        self._derived: dict[str, str] = {}  # the formula of each head

    def domain(self) -> str:
        self._derive("unsafe", 0)
        for size in self._sizes if self._has_passing else ():
            self._derive(f"unsafe-with-{size}", size)
        predicates = ["(at ?i - item ?p - place)", "(vehicle-at ?p - place)"]
        predicates += ["(link ?from ?to - place)", "(passes ?from ?to ?by - place)"]
        if isinstance(self._puzzle, Layout):
            predicates += [
                "(generator ?g - item)",
                "(microchip ?m - item)",
                "(shields ?g ?m - item)",
            ]
        if self._loads is not None:
            predicates += [f"(load-{size}{_typed(size)})" for size in self._sizes]
        sections = [
            f"(:requirements {_REQUIREMENTS}{' :action-costs' * self._puzzle.is_timed})",
            "(:types item place)",
            _section(
                ":constants",
                [
                    " ".join(self._items.values()) + " - item",
                    " ".join(self._places.values()) + " - place",
                ],
            ),
            _section(":predicates", [*predicates, *self._derived]),
        ]
        if self._puzzle.is_timed:
            times = [f"(time-{size}{_typed(size)}) - number" for size in self._sizes]
            sections.append(_section(":functions", ["(total-cost) - number", *times]))
        sections += [_section(f":derived {head}", [body]) for head, body in self._derived.items()]
        sections += map(self._action, self._sizes)
        return self._file(f"(domain {self._name})", sections)

    def problem(self) -> str:
        puzzle = self._puzzle
        places, items = self._places, self._items
        facts = [f"(vehicle-at {places[puzzle.vehicle_start]})"]
        facts += [f"(at {items[name]} {places[place]})" for name, place in puzzle.starts.items()]
        for (origin, target), past in self._routes.items():
            facts.append(f"(link {places[origin]} {places[target]})")
            facts += [f"(passes {places[origin]} {places[target]} {places[by]})" for by in past]
        for pair in puzzle.pairs if isinstance(puzzle, Layout) else ():
            generator, chip = items.get(pair.generator_name), items.get(pair.microchip_name)
            facts += [f"(generator {generator})"] if generator else []
            facts += [f"(microchip {chip})"] if chip else []
            facts += [f"(shields {generator} {chip})"] if generator and chip else []
        loads = {load: "".join(f" {items[name]}" for name in load) for load in self._loads or ()}
        facts += [f"(load-{len(load)}{names})" for load, names in loads.items()]
        metric = []
        if puzzle.is_timed:
            times = {load: exact(puzzle.cost([Trip("", "", load)])) for load in loads}
            scale = math.lcm(*(time.denominator for time in times.values()))
            facts += [f"(= (time-{len(n)}{loads[n]}) {time * scale})" for n, time in times.items()]
            facts.append("(= (total-cost) 0)")
            metric = [f"; A cost of {scale} is a time of 1.", "(:metric minimize (total-cost))"]
        goals = [f"(at {items[name]} {places[place]})" for name, place in puzzle.goals.items()]
        goal = _section(":goal (and", [*goals, "(forall (?p - place) (not (unsafe ?p))))"])
        sections = [f"(:domain {self._name})", _section(":init", facts), goal, *metric]
        return self._file(f"(problem {self._name}-start)", sections)

    def _file(self, head: str, sections: list[str]) -> str:
        body = "\n".join(f"  {section}" for section in sections)
        title = printable(self._puzzle.title).encode("ascii", "backslashreplace").decode()
        return f"; {title}\n(define {head}\n{body})\n"

    def _action(self, size: int) -> str:
        load = _variables(size)
        listed = "".join(f" {item}" for item in load)
        needs = ["(vehicle-at ?from)", "(link ?from ?to)", *(f"(at {i} ?from)" for i in load)]
        if self._loads is None:
            needs += [f"(not (= {one} {other}))" for one, other in combinations(load, 2)]
        else:
            needs.append(f"(load-{size}{listed})")
        needs.append("(forall (?p - place) (not (unsafe ?p)))")
        if self._has_passing:
            safe = f"(not (unsafe-with-{size} ?p{listed}))"
            needs.append(f"(forall (?p - place) (imply (passes ?from ?to ?p) {safe}))")
        effects = ["(not (vehicle-at ?from))", "(vehicle-at ?to)"]
        effects += [f"(not (at {item} ?from)) (at {item} ?to)" for item in load]
        if self._puzzle.is_timed:
            effects.append(f"(increase (total-cost) (time-{size}{listed}))")
        parts = [f":parameters (?from ?to - place{_typed(size)})"]
        parts += [f":precondition {_all(needs)}", f":effect {_all(effects)}"]
        return _section(f":action {ACTION}-{size}", parts)

    def _derive(self, name: str, size: int) -> None:
        """Define when a place breaks a rule, with a load of `size` items counted as there."""
        head = f"({name} ?p - place{_typed(size)})"
        if isinstance(self._puzzle, Layout):
            shielded = "(exists (?own - item) (and (shields ?own ?m) (at ?own ?p)))"
            chip = f"(exists (?m - item) (and (microchip ?m) (at ?m ?p) (not {shielded})))"
            self._derived[head] = _all(
                [chip, "(exists (?g - item) (and (generator ?g) (at ?g ?p)))"]
            )
            return

        def there(item: str) -> str:
            on_board = [f"(= {variable} {self._items[item]})" for variable in _variables(size)]
            return _any([f"(at {self._items[item]} ?p)", *on_board])

        def some(items: Iterable[str]) -> str:
            return _any([there(item) for item in sorted(items)])

        def none(items: Iterable[str]) -> list[str]:
            return [f"(not {there(item)})" for item in sorted(items)]

        breaches = []
        for number, rule in enumerate(self._puzzle.rules, 1):
            if rule.where == "boat":
                continue
            if isinstance(rule, Apart):
                meetings = [
                    _all([there(one), some({*rule.those} - {one})]) for one in sorted(rule.these)
                ]
                breaches.append(_all([_any(meetings), *none(rule.unless)]))
            elif isinstance(rule, OnlyWith):
                breaches.append(_all([some(rule.these), *none(rule.escorts)]))
            elif isinstance(rule, Lead):
                behind = self._derive_lead(rule, f"{name}-rule-{number}", size, there)
                breaches.append(_all([some(rule.these), some(rule.by), behind]))
        self._derived[head] = _any(breaches, "\n        ")

    def _derive_lead(self, rule: Lead, name: str, size: int, there: Callable[[str], str]) -> str:
        """The formula for "the lead is below the margin", as a decision diagram over the items.

        A node is a number of items that are counted, and their lead. It is a predicate of its own,
        since PDDL without numbers has no sums.
        """
        assert isinstance(self._puzzle, Puzzle)
        items = sorted(rule.names)
        signs = [(item in rule.these) - (item in rule.by) for item in items]
        adds = [
            s * rule.amount(item, self._puzzle.weights)
            for s, item in zip(signs, items, strict=True)
        ]
        margin = exact(rule.margin)
        layers: list[set[Fraction]] = [{Fraction(0)}]
        for add in adds:
            layers.append(layers[-1] | {lead + add for lead in layers[-1]})
            if len(self._derived) + sum(map(len, layers)) > MAX_FACTS:
                raise InputError(f"in PDDL, the rules would take more than {MAX_FACTS:,} cases")
        below = {lead: _all([]) if lead < margin else _any([]) for lead in layers[-1]}
        for at in reversed(range(len(items))):
            formulas = {}
            for number, lead in enumerate(sorted(layers[at])):
                present, absent = below[lead + adds[at]], below[lead]
                formulas[lead] = present
                if present != absent:
                    node = f"{name}-{at}-{number} ?p"
                    cases = [[there(items[at]), present], [f"(not {there(items[at])})", absent]]
                    self._derived[f"({node} - place{_typed(size)})"] = _any([*map(_all, cases)])
                    formulas[lead] = f"({' '.join([node, *_variables(size)])})"
            below = formulas
        return below[Fraction(0)]


def _loads(puzzle: Layout | Puzzle) -> list[tuple[str, ...]] | None:
    """Each load that the vehicle may carry. None if they are too many and only size counts."""
    if isinstance(puzzle, Puzzle):
        for rule in puzzle.rules:
            if isinstance(rule, Custom):
                raise InputError(f"no file can hold the rule {quoted(rule.name)}: it is a function")
    loads = []
    for tried, load in enumerate(_light_loads(puzzle)):
        if tried > MAX_FACTS:
            if isinstance(puzzle, Layout) or _takes_any_load(puzzle):
                return None
            raise InputError(f"in PDDL, this puzzle would take more than {MAX_FACTS:,} loads")
        if not puzzle.refusal(set(load)):
            loads.append(load)
    return loads


def _light_loads(puzzle: Layout | Puzzle) -> Iterator[tuple[str, ...]]:
    """The loads of each size, up to the capacity or to as many of the lightest items as fit."""
    most = puzzle.capacity or len(puzzle.starts)
    if isinstance(puzzle, Puzzle) and puzzle.max_weight is not None:
        weights = sorted(puzzle.weights.values())
        while sum(weights[:most]) > exact(puzzle.max_weight):
            most = min(most, len(weights)) - 1
    for size in range(min(most, len(puzzle.starts)) + 1):
        yield from combinations(puzzle.starts, size)


def _takes_any_load(puzzle: Puzzle) -> bool:
    if puzzle.max_weight or puzzle.drivers is not None or puzzle.is_timed or puzzle.empty:
        return False
    return all(rule.where == "banks" for rule in puzzle.rules)


def _variables(size: int) -> list[str]:
    return [f"?i{number}" for number in range(1, size + 1)]


def _typed(size: int) -> str:
    return f" {' '.join(_variables(size))} - item" if size else ""


def _section(head: str, lines: list[str]) -> str:
    return "\n    ".join([f"({head}", *lines]) + ")"


def _all(parts: list[str]) -> str:
    parts = [part for part in parts if part != "(and)"]
    if "(or)" in parts:
        return "(or)"
    return parts[0] if len(parts) == 1 else f"({' '.join(['and', *parts])})"


def _any(parts: list[str], space: str = " ") -> str:
    parts = [part for part in parts if part != "(or)"]
    return parts[0] if len(parts) == 1 else f"({space.join(['or', *parts])})"
