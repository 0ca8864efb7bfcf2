"""A crossing puzzle: places, items, a vehicle and rules, and what they mean for named items."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.transport.plan import Place, Plan, Trip
from symfold.transport.rules import Rule

MAX_ITEMS = 1000
MAX_PLACES = 64
MAX_RULES = 2000
MAX_AMOUNT = 10**12


@dataclass(frozen=True)
class Item:
    """Someone or something to carry. By default it goes from the first place to the last."""

    name: str
    _: KW_ONLY
    weight: float = 0
    time: float = 1
    start: str | None = None
    goal: str | None = None


@dataclass(frozen=True)
class Puzzle:
    """Bring every item to its goal in the least time, without breaking a rule.

    The vehicle takes at least one item, at most `capacity` items and at most `max_weight`. One of
    them must be among `drivers`, if that is given. A trip takes as long as its slowest item.
    `links` work both ways, and by default join the places in a row. Passengers count as landed
    when the vehicle arrives. Rules are judged at the start and after every trip.
    """

    items: Sequence[Item]
    rules: Sequence[Rule] = ()
    _: KW_ONLY
    capacity: int | None = None
    max_weight: float | None = None
    drivers: Sequence[str] | None = None
    places: Sequence[str] = ("left bank", "right bank")
    links: Sequence[tuple[str, str]] | None = None
    vehicle: str | None = None
    title: str = "Crossing"

    def __post_init__(self) -> None:
        for field in ("items", "rules", "drivers", "places", "links"):
            if (value := getattr(self, field)) is not None:
                object.__setattr__(self, field, (value,) if isinstance(value, str) else (*value,))
        self._check_sizes()
        self._check_names()
        self._check_links()

    @property
    def vehicle_start(self) -> Place:
        return self.vehicle or self.places[0]

    @cached_property
    def starts(self) -> Mapping[str, Place]:
        return {item.name: item.start or self.places[0] for item in self.items}

    @cached_property
    def goals(self) -> Mapping[str, Place]:
        return {item.name: item.goal or self.places[-1] for item in self.items}

    def neighbours(self, place: Place) -> Sequence[Place]:
        links = set(pairwise(self.places) if self.links is None else map(tuple, self.links))
        return [other for other in self.places if {(place, other), (other, place)} & links]

    def refusal(self, load: Set[str]) -> str | None:
        if self.capacity is not None and len(load) > self.capacity:
            return f"the vehicle holds {self.capacity}, not {len(load)}"
        weight = sum(exact(self._by_name[name].weight) for name in load)
        if self.max_weight is not None and weight > exact(self.max_weight):
            return f"the load weighs {inexact(weight)}, over the limit of {self.max_weight}"
        if self.drivers is not None and load.isdisjoint(self.drivers):
            return "nobody on board can drive"
        breach = self._breach(load, exempt="banks")
        return breach and f"{breach} (on board)"

    def danger(self, present: Set[str]) -> str | None:
        return self._breach(present, exempt="boat")

    def cost(self, trips: Sequence[Trip]) -> float:
        times = (max((self._by_name[n].time for n in trip.items), default=0) for trip in trips)
        return inexact(sum(map(exact, times)))

    def _breach(self, present: Set[str], exempt: str) -> str | None:
        breaches = (rule.breach(present) for rule in self.rules if rule.where != exempt)
        return next(filter(None, breaches), None)

    @cached_property
    def _by_name(self) -> dict[str, Item]:
        return {item.name: item for item in self.items}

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
        _check_known("item", self.drivers or (), set(names), "among the drivers")
        for number, rule in enumerate(self.rules, 1):
            _check_known("item", rule.names, self._by_name.keys(), f"in rule {number}")
        ends = [self.vehicle_start, *self.starts.values(), *self.goals.values()]
        _check_known("place", map(str, ends), set(self.places), "as a start or a goal")

    def _check_links(self) -> None:
        for link in self.links or ():
            _check_known("place", link, set(self.places), "in a link")
            if len(link) != 2 or link[0] == link[1]:
                raise InputError(f"a link joins two different places, not {quoted(str([*link]))}")
        reached = [self.vehicle_start]
        for place in reached:
            reached += [other for other in self.neighbours(place) if other not in reached]
        for place in self.places:
            if place not in reached:
                start = quoted(str(self.vehicle_start))
                raise InputError(f"no links lead to the place {quoted(place)} from {start}")

    def _repr_svg_(self) -> str:
        return Plan(self, ())._repr_svg_()


def exact(amount: float) -> Fraction:
    """The number as it was written, so that 0.1 and 0.2 make 0.3."""
    return Fraction(str(amount))


def inexact(amount: Fraction | int) -> float:
    return int(amount) if amount.denominator == 1 else float(amount)


def _check_amount(amount: object, what: str) -> None:
    if not isinstance(amount, int | float) or not (0 < amount <= MAX_AMOUNT):
        raise InputError(f"{what} must be a number above 0 and at most 1e12")


def _check_known(what: str, names: Iterable[str], known: Set[str], where: str) -> None:
    if unknown := set(names) - known:
        raise InputError(f"unknown {what} {quoted(min(unknown))} {where}")
