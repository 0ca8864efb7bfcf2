"""Judging a student's plan: what is wrong with it, how far it is from the best, and what next."""

import os
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from symfold.run.budget import BudgetLike, as_budget
from symfold.run.progress import OnProgress, Stop
from symfold.text.decode import read_text, source_name
from symfold.text.errors import InputError
from symfold.text.notices import OnWarning
from symfold.transport.formats.passage import MAX_LINES
from symfold.transport.formats.plans.reader import PlanReader
from symfold.transport.model.layout import Layout, Pair
from symfold.transport.model.plan import Fault, Plan, Trip, start_danger
from symfold.transport.model.puzzle import Puzzle, ignore_warning
from symfold.transport.questions.solve import answer
from symfold.transport.search.result import Result
from symfold.transport.search.verdict import Verdict
from symfold.transport.search.watch import STOPS, Watch

CHECK_SECONDS = 10

_STEPS_BETWEEN_LOOKS = 256  # so a short plan is judged however little time is left
_SHORT_TEXT = 50_000
_BYTES_PER_LETTER = 12  # the reader's copies of the text
_BYTES_PER_LINE = 600
_NOT_SOLVED = Result("limit", reason="not searched")


def check_plan(
    plan: Plan,
    *,
    allow_unsafe_start: bool = False,
    budget: BudgetLike = None,
    on_progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Verdict:
    """Replay a plan, compare it with the shortest, and find a way on if it is unfinished.

    Args:
        plan: The plan, such as `read_plan` gives. It knows its puzzle.
        allow_unsafe_start: Judge only the places that each trip touches.
        budget: A `Budget`, or a time limit such as 30 or "5m", for the searches. The default is
            10 s. The replay is always finished.
        on_progress: Called with a `Progress` several times a second.
        stop: Called with the same `Progress`. If it returns true, the searches end as on Ctrl-C.

    Returns:
        The verdict.

    Raises:
        InputError: The budget is not a number above zero.
    """
    watch = Watch(as_budget(budget, CHECK_SECONDS), on_progress, stop)
    fault = plan.fault(allow_unsafe_start=allow_unsafe_start)
    return _with_advice(plan, fault, allow_unsafe_start, watch)


def check_plan_file(
    path: str | os.PathLike[str],
    puzzle: Layout | Puzzle,
    *,
    part: int = 1,
    allow_unsafe_start: bool = False,
    budget: BudgetLike = None,
    on_progress: OnProgress | None = None,
    stop: Stop | None = None,
    on_warning: OnWarning | None = None,
) -> Verdict:
    """Read a plan and check it, as `--check` does. Text that is no plan raises no error.

    Args:
        path: The plan's file, or "-" for standard input.
        puzzle: The `Layout` or `Puzzle` that it is for.
        part: As for `parse_plan`.
        allow_unsafe_start: As for `check_plan`.
        budget: A `Budget`, or a time limit such as 30 or "5m", for reading, replay and searches.
            By default only the searches are limited, to 10 s.
        on_progress: Called with a `Progress` several times a second.
        stop: Called with the same `Progress`. If it returns true, the work ends as on Ctrl-C.
        on_warning: As for `parse_plan`.

    Returns:
        The verdict. Its `valid` is None if the text is `unreadable`, or a `limit` came first.

    Raises:
        InputError: The file cannot be opened or is no text, or the budget is not above zero.
    """
    watch = Watch(budget, on_progress, stop)
    watch.stage = "reading the plan"
    reader = PlanReader(puzzle, part, allow_unsafe_start)
    verdict = replay(reader, read_text(path), watch, source_name(path), on_warning)
    if not verdict.is_judged:
        return verdict
    watch.stage = "searching"
    if not watch.budget.seconds:
        watch = Watch(as_budget(budget, CHECK_SECONDS), on_progress, stop)
    return _with_advice(verdict.plan, verdict.fault, allow_unsafe_start, watch)


def replay(
    reader: PlanReader,
    written: str | Sequence[Any],
    watch: Watch,
    source: str | None,
    on_warning: OnWarning | None,
) -> Verdict:
    """The verdict on a written plan, short of what only a search can tell."""
    steps = count(1)

    def tick() -> None:
        if next(steps) % _STEPS_BETWEEN_LOOKS == 0:
            watch.check()

    reader.tick = tick
    unjudged = Verdict(Plan(reader.puzzle, ()), None, _NOT_SOLVED, is_judged=False)
    try:
        if isinstance(written, str) and len(written) > _SHORT_TEXT:
            lines = min(written.count("\n") + written.count("["), MAX_LINES)
            watch.check(len(written) * _BYTES_PER_LETTER + lines * _BYTES_PER_LINE)
        return Verdict(*reader.read(written, source, on_warning), _NOT_SOLVED)
    except InputError as error:
        return replace(unjudged, unreadable=str(error))
    except STOPS as cause:
        return replace(unjudged, limit=watch.explain(cause), interrupted=watch.interrupted)


def _with_advice(
    plan: Plan, fault: Fault | None, allow_unsafe_start: bool, watch: Watch
) -> Verdict:
    puzzle = plan.puzzle
    assert isinstance(puzzle, Layout | Puzzle)
    if not allow_unsafe_start and (danger := start_danger(puzzle)):
        return Verdict(plan, fault, Result("unsafe", reason=danger))
    limits = []

    def solve(start: Layout | Puzzle) -> Result:
        result = answer(start, watch, allow_unsafe_start=True)
        if result.status == "limit":
            limits.append(result.reason)
        return result

    def is_dead_after(trips: int) -> bool:
        return solve(_after(puzzle, plan.trips[:trips])).status == "unsolvable"

    rest = remaining = dead_end_trip = None
    if fault and not fault.trip:
        onward = _after(puzzle, plan.trips)
        rest = solve(onward)
        remaining = rest.steps
        if remaining and isinstance(onward, Puzzle) and onward.is_timed:
            remaining = solve(_untimed(onward)).steps
    best = solve(puzzle)
    if rest and rest.status == "unsolvable":
        # A trip between safe states can be undone, so only an unsafe start can be spoilt.
        dead_end_trip = 0
        if start_danger(puzzle) and best.status != "unsolvable":
            first = bisect_left(range(len(plan)), True, key=is_dead_after)
            dead_end_trip = None if limits else first
        elif best.status == "limit":
            best = replace(rest, states=best.states)
    limit = limits[0] if limits else ""
    return Verdict(plan, fault, best, rest, remaining, dead_end_trip, limit, watch.interrupted)


def _after(puzzle: Layout | Puzzle, trips: tuple[Trip, ...]) -> Layout | Puzzle:
    """The puzzle that starts where some legal trips end."""
    vehicle, places = Plan(puzzle, trips).end()
    if isinstance(puzzle, Puzzle):
        items = [replace(item, start=str(places[item.name])) for item in puzzle.items]
        return replace(puzzle, items=items, vehicle=str(vehicle), on_warning=ignore_warning)
    floors = {name: int(floor) for name, floor in places.items()}
    pairs = tuple(
        Pair(pair.element, floors.get(pair.generator_name), floors.get(pair.microchip_name))
        for pair in puzzle.pairs
    )
    return replace(puzzle, pairs=pairs, elevator=int(vehicle))


def _untimed(puzzle: Puzzle) -> Puzzle:
    items = [replace(item, time=1) for item in puzzle.items]
    return replace(puzzle, items=items, on_warning=ignore_warning)
