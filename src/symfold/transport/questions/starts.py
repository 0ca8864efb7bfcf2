"""Making elevator puzzles: random starts of a known difficulty, and the hardest ones."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from symfold.run.budget import Budget, BudgetLike
from symfold.run.progress import OnProgress, Stop
from symfold.text.errors import InputError
from symfold.text.plural import counted
from symfold.transport.elevator.crossings import NEVER
from symfold.transport.elevator.distances import Distances, most_states
from symfold.transport.elevator.packing import ELEVATOR_MASK, Packing
from symfold.transport.elevator.sampling import Sampler
from symfold.transport.elevator.solve import search_layout
from symfold.transport.formats.layout_sentences import layout_sentences
from symfold.transport.model.layout import MAX_PAIRS, Layout, Pair
from symfold.transport.model.plan import Plan
from symfold.transport.search.result import replayed
from symfold.transport.search.watch import STOPS, Watch

MAX_STARTS = 100_000
MAX_LISTED_STATES = 300_000  # up to here, every start is listed and the choice is among them all
MAX_FAILURES = 2_000  # random tries in a row that give no new start
START_STATES = 2_000_000  # a random start that takes more to prove is passed over
# Their initials differ from each other's, and from those of part 2, "generator" and "microchip".
_ELEMENTS = (
    "hydrogen lithium cobalt thulium ruthenium strontium plutonium argon barium fluorine iodine "
    "krypton neon oxygen uranium vanadium xenon yttrium zinc"
)
ELEMENTS = _ELEMENTS.split()


@dataclass(frozen=True)
class Start:
    """An elevator puzzle, with a `plan` that is proved shortest. It prints as its `text`."""

    layout: Layout
    plan: Plan

    @property
    def steps(self) -> int:
        """The fewest trips."""
        return len(self.plan)

    @property
    def text(self) -> str:
        """The puzzle's sentences."""
        return layout_sentences(self.layout)

    def __str__(self) -> str:
        return self.text.rstrip()

    def to_dict(self) -> dict[str, object]:
        """What `--json` prints."""
        trips = [trip.to_dict() for trip in self.plan]
        return {"text": self.text, "steps": self.steps, "plan": trips}


@dataclass(frozen=True)
class Starts:
    """The starts that were made. It can be indexed and iterated.

    Attributes:
        starts: The starts. No two differ only in their names.
        reason: Why there are fewer than were asked for, or why they are not proved the hardest.
        at_limit: Whether the search was cut short. If not, a `reason` means that no more exist.
        interrupted: Whether Ctrl-C or `stop` did that.
    """

    starts: tuple[Start, ...]
    reason: str = ""
    at_limit: bool = False
    interrupted: bool = False

    def to_dict(self) -> dict[str, object]:
        """The attributes, with each of the `starts` as its line of `--json`."""
        return vars(self) | {"starts": [start.to_dict() for start in self.starts]}

    def __iter__(self) -> Iterator[Start]:
        return iter(self.starts)

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, index: int) -> Start:
        return self.starts[index]


def generate_starts(
    pairs: int,
    *,
    trips: int | tuple[int, int] | range | None = None,
    many: int = 1,
    seed: int = 0,
    floors: int = 4,
    capacity: int = 2,
    elevator: int = 1,
    budget: BudgetLike = None,
    on_progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Starts:
    """Make distinct elevator puzzles that are safe and can be solved.

    Where the building has few enough states, as with up to 10 pairs on four floors, every such
    start is equally likely. Larger ones are drawn at random and solved one by one.

    Args:
        pairs: The number of pairs.
        trips: The length of a shortest plan: a number, a `range`, or the least and the most.
        many: How many starts to make.
        seed: The same seed gives the same starts.
        floors: The number of floors.
        capacity: The most items on one trip.
        elevator: The floor where the elevator starts.
        budget: A `Budget`, or a time limit such as 30 or "5m". The default has no time limit.
        on_progress: Called with a `Progress` several times a second.
        stop: Called with the same `Progress`. If it returns true, the search ends as on Ctrl-C.

    Returns:
        The starts. If there are fewer than `many`, its `reason` says why.

    Raises:
        InputError: A number is out of range.
    """
    packing = _building(pairs, many, floors, capacity, elevator)
    wanted = _as_range(trips)
    rng = random.Random(seed)
    watch = Watch(budget, on_progress, stop)
    is_listed = most_states(pairs, floors) <= MAX_LISTED_STATES
    source = _listed if is_listed else _drawn
    starts: list[Start] = []
    try:
        for start in islice(source(packing, wanted, rng, watch), many):
            starts.append(start)
            watch.memory += 500 * start.steps
            watch.check()
    except STOPS as cause:
        reason = f"made {len(starts):,} of {counted(many, 'start')}: {watch.explain(cause)}"
        return Starts(tuple(starts), reason, True, watch.interrupted)
    if len(starts) == many or is_listed:
        return Starts(tuple(starts), _shortfall(len(starts), many))
    reason = f"made {len(starts):,} of {counted(many, 'start')}: random tries found no more"
    return Starts(tuple(starts), reason, True)


def hardest_starts(
    pairs: int,
    *,
    many: int = 1,
    floors: int = 4,
    capacity: int = 2,
    elevator: int = 1,
    budget: BudgetLike = None,
    on_progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Starts:
    """Find the safe starts whose shortest plans are the longest, by a search of every state.

    Args:
        pairs: The number of pairs.
        many: How many starts to give.
        floors: The number of floors.
        capacity: The most items on one trip.
        elevator: The floor where the elevator starts.
        budget: A `Budget`, or a time limit such as 30 or "5m". The default has no time limit.
        on_progress: Called with a `Progress` several times a second.
        stop: Called with the same `Progress`. If it returns true, the search ends as on Ctrl-C.

    Returns:
        The starts, hardest first. `at_limit` marks those that are only the hardest found.

    Raises:
        InputError: A number is out of range.
    """
    packing = _building(pairs, many, floors, capacity, elevator)
    watch = Watch(budget, on_progress, stop)
    distances = Distances(packing)
    limit = ""
    try:
        watch.begin("finding every start")
        distances.fill(watch)
    except STOPS as cause:
        limit = f"not proved the hardest: {watch.explain(cause)}"
    keys = islice(_start_keys(packing, reversed(distances.trips)), many)
    starts = tuple(_start_along(packing, distances.path(key), None) for key in keys)
    return Starts(starts, limit or _shortfall(len(starts), many), bool(limit), watch.interrupted)


def _building(pairs: int, many: int, floors: int, capacity: int, elevator: int) -> Packing:
    for what, number, most in (("pairs", pairs, MAX_PAIRS), ("starts", many, MAX_STARTS)):
        if not isinstance(number, int) or not 1 <= number <= most:
            raise InputError(f"the number of {what} must be from 1 to {most:,}, not {number}")
    return Packing(
        Layout.from_floors([(1, 1)] * pairs, floors=floors, capacity=capacity, elevator=elevator)
    )


def _as_range(trips: int | tuple[int, int] | range | None) -> range:
    if trips is None:
        return range(1, NEVER)
    if isinstance(trips, int):
        trips = (trips, trips)
    wanted = trips if isinstance(trips, range) else range(trips[0], trips[1] + 1)
    if not wanted or wanted[0] < 1 or wanted.step < 0:
        raise InputError(f"the trips must rise from at least 1, unlike {trips}")
    return wanted


def _shortfall(made: int, many: int) -> str:
    if made == many:
        return ""
    if not made:
        return "there is no such start"
    return f"there {'is' if made == 1 else 'are'} only {counted(made, 'such start')}"


def _start_keys(packing: Packing, keys: Iterable[int]) -> Iterator[int]:
    floor = packing.layout.elevator - 1
    return (key for key in keys if key & ELEVATOR_MASK == floor and key != packing.goal)


def _listed(packing: Packing, wanted: range, rng: random.Random, watch: Watch) -> Iterator[Start]:
    watch.begin("finding every start")
    distances = Distances(packing)
    distances.fill(watch)
    keys = [key for key in _start_keys(packing, distances.trips) if distances.trips[key] in wanted]
    rng.shuffle(keys)
    for key in keys:
        yield _start_along(packing, distances.path(key), rng)


def _drawn(packing: Packing, wanted: range, rng: random.Random, watch: Watch) -> Iterator[Start]:
    watch.begin("solving random starts")
    sampler = Sampler(packing, rng)
    seen = {None, packing.goal}
    failures = 0
    while failures < MAX_FAILURES:
        watch.check()
        failures += 1
        if (key := sampler.key(wanted[0], wanted[-1])) is None or key in seen:
            continue
        seen.add(key)
        layout = _named(packing, key, rng)
        share = Budget(memory=watch.budget.memory, work=START_STATES)
        result = search_layout(layout, Watch(share, on_progress=lambda _: watch.check()))
        watch.states += result.states
        if result.interrupted:
            raise KeyboardInterrupt
        if result.plan is not None and result.status == "solved" and len(result.plan) in wanted:
            failures = 0
            yield Start(layout, result.plan)


def _start_along(packing: Packing, path: list[int], rng: random.Random | None) -> Start:
    layout = _named(packing, path[0], rng)
    return Start(layout, replayed(Plan(layout, Packing(layout).trips(path))))


def _named(packing: Packing, key: int, rng: random.Random | None) -> Layout:
    """The start at a key. With `rng`, the order of the names says nothing about the floors."""
    floors = packing.pairs(key)
    if rng:
        rng.shuffle(floors)
    pairs = []
    for number, (generator, microchip) in enumerate(floors):
        turn, index = divmod(number, len(ELEMENTS))
        pairs.append(Pair(f"{ELEMENTS[index]}{turn + 1 if turn else ''}", generator, microchip))
    return replace(packing.layout, pairs=tuple(pairs))
