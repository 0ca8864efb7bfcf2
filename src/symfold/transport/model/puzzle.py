"""A crossing puzzle: places, items, a vehicle and rules, and what they mean for named items."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import KW_ONLY, InitVar, dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.notices import OnWarning, warn
from symfold.transport.model.needless_rules import why_idle
from symfold.transport.model.plan import Place, Plan, Trip
from symfold.transport.model.rules import MAX_AMOUNT, Rule
from symfold.transport.model.rules import exact as exact

MAX_ITEMS = 1000
MAX_PLACES = 64
MAX_RULES = 2000
EMPTY_TRIP_TIME = 1
ANYWHERE = "any"


@dataclass(frozen=True)
class Item:
    """Someone or something to carry. By default it goes from the first place to the last.

    With the `goal` "any" it may end anywhere, unless a place has that name. `aliases` are other
    names for it in plans.
    """

    name: str
    _: KW_ONLY
    weight: float = 0
    time: float = 1
    start: str | None = None
    goal: str | None = None
    aliases: Sequence[str] = ()

    def __post_init__(self) -> None:
        aliases = (self.aliases,) if isinstance(self.aliases, str) else tuple(self.aliases)
        object.__setattr__(self, "aliases", aliases)


@dataclass(frozen=True)
class Link:
    """Two places that are one trip apart, either way.

    The trip passes the places in `past` without stopping. At each of them, the load together with
    what is there must keep the rules of the banks.
    """

    one: str
    other: str
    past: Sequence[str] = ()

    def __post_init__(self) -> None:
        past = (self.past,) if isinstance(self.past, str) else tuple(self.past)
        object.__setattr__(self, "past", past)


@dataclass(frozen=True)
class Puzzle:
    """Bring every item to its goal in the least time, without breaking a rule.

    A trip takes as long as its slowest item. Passengers count as landed when the vehicle arrives.
    Rules are judged at the start and after every trip.

    Attributes:
        items: What is to be carried.
        rules: What may not be together.
        capacity: The most items on board. Give this, `max_weight` or both.
        max_weight: The most weight on board.
        drivers: One of these must be in every load. The default is that anyone can drive.
        places: The names of the places.
        links: The places that are one trip apart, each as a pair or a `Link`. The default joins
            the places in a row.
        vehicle: The place where the vehicle starts. The default is the first.
        title: The heading of results and pictures.
        empty: Whether the vehicle may travel with nothing on board. Such a trip takes time 1.
        vehicle_name: What pictures show: "boat", "torch" or "elevator". Any other is a pointer.
        on_warning: Told of each rule that can never apply. The default is Python's `warnings`.

    Raises:
        InputError: A name is unknown or given twice, a number is out of range, or no links lead to
            some place.
    """

    items: Sequence[Item]
    rules: Sequence[Rule] = ()
    _: KW_ONLY
    capacity: int | None = None
    max_weight: float | None = None
    drivers: Sequence[str] | None = None
    places: Sequence[str] = ("left bank", "right bank")
    links: Sequence[tuple[str, str] | Link] | None = None
    vehicle: str | None = None
    title: str = "Crossing"
    empty: bool = False
    vehicle_name: str = "boat"
    on_warning: InitVar[OnWarning | None] = None

    def __post_init__(self, on_warning: OnWarning | None) -> None:
        for field in ("items", "rules", "drivers", "places", "links"):
            if (value := getattr(self, field)) is not None:
                object.__setattr__(self, field, (value,) if isinstance(value, str) else (*value,))
        self._check_sizes()
        self._check_names()
        self._check_links()
        if on_warning is not ignore_warning:
            for number, rule in enumerate(self.rules, 1):
                if reason := why_idle(rule, self):
                    warn(f"rule {number} can never apply: {reason}", on_warning)

    @property
    def vehicle_start(self) -> Place:
        return self.vehicle or self.places[0]

    @cached_property
    def starts(self) -> Mapping[str, Place]:
        return {item.name: item.start or self.places[0] for item in self.items}

    @cached_property
    def goals(self) -> Mapping[str, Place]:
        """The goal of each item that has one. The others may end anywhere."""
        goals = {item.name: item.goal or self.places[-1] for item in self.items}
        if ANYWHERE in self.places:
            return goals
        return {name: goal for name, goal in goals.items() if goal != ANYWHERE}

    @cached_property
    def weights(self) -> Mapping[str, Fraction]:
        return {item.name: exact(item.weight) for item in self.items}

    def neighbours(self, place: Place) -> Sequence[Place]:
        return [other for other in self.places if (place, other) in self._routes]

    def passed(self, origin: Place, target: Place) -> Sequence[Place]:
        return self._routes[origin, target]

    def refusal(self, load: Set[str]) -> str | None:
        if not load and not self.empty:
            return "the vehicle cannot travel empty"
        if self.capacity is not None and len(load) > self.capacity:
            return f"the vehicle holds {self.capacity}, not {len(load)}"
        weight = sum(self.weights[name] for name in load)
        if self.max_weight is not None and weight > exact(self.max_weight):
            return f"the load weighs {inexact(weight)}, over the limit of {self.max_weight}"
        if load and self.drivers is not None and load.isdisjoint(self.drivers):
            return "nobody on board can drive"
        breach = self._breach(load, exempt="banks")
        return breach and f"{breach} (on board)"

    def danger(self, present: Set[str], moved: Set[str] | None = None) -> str | None:
        return self._breach(present, exempt="boat")

    def cost(self, trips: Sequence[Trip]) -> float:
        times = self._times
        total = Fraction(0)
        for trip in trips:
            total += max((times[name] for name in trip.items), default=EMPTY_TRIP_TIME)
        return inexact(total)

    @cached_property
    def is_timed(self) -> bool:
        return any(item.time != 1 for item in self.items)

    def _breach(self, present: Set[str], exempt: str) -> str | None:
        for rule in self.rules:
            if rule.where != exempt and (breach := rule.breach(present, self.weights)):
                return breach
        return None

    @cached_property
    def _times(self) -> dict[str, Fraction]:
        return {item.name: exact(item.time) for item in self.items}

    @cached_property
    def _routes(self) -> dict[tuple[Place, Place], Sequence[Place]]:
        """The places passed on each trip, by its origin and its target."""
        routes: dict[tuple[Place, Place], Sequence[Place]] = {}
        for given in pairwise(self.places) if self.links is None else self.links:
            link = _as_link(given)
            _check_known("place", [link.one, link.other, *link.past], {*self.places}, "in a link")
            ends = f"{quoted(link.one)} and {quoted(link.other)}"
            if link.one in link.past or link.other in link.past:
                raise InputError(f"the link between {ends} cannot pass one of its own ends")
            if {*routes.get((link.one, link.other), link.past)} != {*link.past}:
                raise InputError(f"two links between {ends} pass different places")
            routes[link.one, link.other] = link.past
            routes[link.other, link.one] = link.past[::-1]
        return routes

    def _check_sizes(self) -> None:
        for what, count, least, most in (
            ("items", len(self.items), 1, MAX_ITEMS),
            ("places", len(self.places), 2, MAX_PLACES),
            ("rules", len(self.rules), 0, MAX_RULES),
        ):
            if not least <= count <= most:
                raise InputError(f"a puzzle has {least} to {most:,} {what}, not {count:,}")
        if self.capacity is None and self.max_weight is None:
            raise InputError("the vehicle needs a capacity or a max_weight")
        if self.capacity is not None and (not isinstance(self.capacity, int) or self.capacity < 1):
            raise InputError(f"the capacity must be a whole number from 1, not {self.capacity}")
        if self.max_weight is not None:
            _check_amount(self.max_weight, "max_weight")
        for item in self.items:
            _check_amount(item.time, f"the time of {quoted(item.name)}")
            if item.weight != 0:
                _check_amount(item.weight, f"the weight of {quoted(item.name)}")

    def _check_names(self) -> None:
        names = [item.name for item in self.items]
        for what, listed in (("item", names), ("place", self.places)):
            for name, count in Counter(listed).items():
                if count > 1 or not name.strip():
                    raise InputError(f"each {what} needs a name of its own, unlike {quoted(name)}")
        for item in self.items:
            for alias in item.aliases:
                if not alias.strip() or (alias != item.name and alias in self.starts):
                    raise InputError(f"the alias {quoted(alias)} is empty, or another item's name")
        _check_known("item", self.drivers or (), set(names), "among the drivers")
        for number, rule in enumerate(self.rules, 1):
            _check_known("item", rule.names, self.starts.keys(), f"in rule {number}")
        ends = [self.vehicle_start, *self.starts.values(), *self.goals.values()]
        _check_known("place", map(str, ends), set(self.places), "as a start or a goal")

    def _check_links(self) -> None:
        reached = [self.vehicle_start]
        for place in reached:
            reached += [other for other in self.neighbours(place) if other not in reached]
        passed = {place for past in self._routes.values() for place in past}
        for place in self.places:
            if place not in reached and place not in passed:
                start = quoted(str(self.vehicle_start))
                raise InputError(f"no links lead to the place {quoted(place)} from {start}")

    def _repr_svg_(self) -> str:
        return Plan(self, ())._repr_svg_()


def ignore_warning(message: str) -> None:
    """The `on_warning` of a puzzle whose rules the user did not write in that form."""


def inexact(amount: Fraction | int) -> float:
    return int(amount) if amount.denominator == 1 else float(amount)


def _as_link(link: tuple[str, str] | Link) -> Link:
    ends = (link.one, link.other) if isinstance(link, Link) else link
    if len(ends) != 2 or ends[0] == ends[1]:
        raise InputError(f"a link joins two different places, not {quoted(str([*ends]))}")
    return link if isinstance(link, Link) else Link(*link)


def _check_amount(amount: object, what: str) -> None:
    if not isinstance(amount, int | float) or not (0 < amount <= MAX_AMOUNT):
        raise InputError(f"{what} must be a number above 0 and at most 1e12")


def _check_known(what: str, names: Iterable[str], known: Set[str], where: str) -> None:
    if unknown := set(names) - known:
        raise InputError(f"unknown {what} {quoted(min(unknown))} {where}")
