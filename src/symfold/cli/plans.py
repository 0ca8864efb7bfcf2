"""What `elevator` and `crossing` share: their options, and how they report on plans."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from symfold.cli.options import json_option, memory_option, time_option
from symfold.cli.terminal import Exit, is_lively, note, say, say_json, warn
from symfold.run.budget import Budget, Clock
from symfold.text.errors import InputError
from symfold.text.escape import printable
from symfold.transport.plan import Plan, Setting, place_name
from symfold.transport.result import NOT_PROVED, Result
from symfold.transport.watch import Progress

if TYPE_CHECKING:
    from symfold.transport.elevator.layout import Layout
    from symfold.transport.puzzle import Puzzle
    from symfold.transport.solve import Census

QUIET_SECONDS = 10  # between lines of progress, where they cannot overwrite each other
LEAST_SECONDS = 0.1

_OPTIONS = [
    click.option("--plan", is_flag=True, help="List every trip."),
    click.option("--draw", is_flag=True, help="List every trip, and draw the places after it."),
    click.option("--picture", metavar="OUT.svg", help="Save the plan as a storyboard."),
    click.option(
        "--count",
        "census",
        is_flag=True,
        help="Count the shortest plans, and the states with and without symmetry.",
    ),
    click.option("--check", metavar="PLAN", help="Check the plan in this file instead of solving."),
    time_option,
    memory_option,
    json_option,
]


class Request(NamedTuple):
    """The values of the shared options."""

    plan: bool
    draw: bool
    picture: str | None
    census: bool
    check: str | None
    seconds: float | None
    memory: int
    as_json: bool


class Answer(NamedTuple):
    """A search's result, with the counts if they were asked for and the budget allowed them."""

    result: Result
    census: "Census | None"
    code: Exit


def plan_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def checked_request(file: str | None, options: dict[str, Any]) -> Request:
    """The shared options, refused now if they could only fail after the search."""
    request = Request(**options)
    if request.check == "-" == file:
        raise InputError("the puzzle and the plan cannot both come from standard input")
    if request.check is not None and request.census:
        raise InputError("--check solves nothing, so it cannot go with --count")
    if request.picture is not None:
        from symfold.text.atomic import require_writable

        if not request.picture.lower().endswith(".svg"):
            raise InputError("a storyboard is SVG, so its name must end in .svg", request.picture)
        require_writable(request.picture)
    return request


def answer(
    puzzle: "Layout | Puzzle", solve: Callable[..., Result], request: Request, clock: Clock
) -> Answer:
    """Solve the puzzle, and take its census if asked, by the time that the clock runs out."""

    def budget() -> Budget:
        return Budget(
            request.seconds and max(clock.remaining, LEAST_SECONDS), memory=request.memory
        )

    with _progress() as on_progress:
        result = solve(puzzle, budget=budget(), on_progress=on_progress)
        code = {"solved": Exit.DONE, "limit": Exit.LIMIT}.get(result.status, Exit.NO)
        if not request.census or result.status in ("unsafe", "limit"):
            return Answer(result, None, Exit.INTERRUPTED if result.interrupted else code)
        from symfold.transport.solve import take_census

        try:
            census = take_census(puzzle, budget=budget(), on_progress=on_progress)
        except KeyboardInterrupt:
            return Answer(result, None, Exit.INTERRUPTED)
    if census is None:
        warn("the budget ran out before the counting ended")
    return Answer(result, census, code if census else Exit.LIMIT)


def report(label: str, fields: dict[str, object], found: Answer, request: Request) -> None:
    """Print an answer. `fields` go in its JSON record, besides those that both commands have."""
    result, census, _ = found
    with _long_numbers():
        if request.as_json:
            say_json(fields | _record(result) | (asdict(census) if census else {}))
            return
        say(printable(f"{label}: {_verdict(result)}"))
        if result.plan is not None:
            _list_trips(result.plan, request)
        for line in _census_lines(census) if census else ():
            say(printable(f"  {line}"))


def check_plan(
    puzzle: Setting, request: Request, part: int = 1, allow_unsafe_start: bool = False
) -> Exit:
    """Judge the user's own plan."""
    from symfold.transport.formats.plan import read_plan

    plan = read_plan(request.check or "", puzzle, part=part, on_warning=warn)
    fault = plan.fault(allow_unsafe_start=allow_unsafe_start)
    if request.as_json:
        verdict = {"valid": not fault, "steps": len(plan), "cost": plan.cost}
        say_json(verdict | {"illegal_trip": fault and fault.trip, "reason": fault and fault.reason})
    else:
        say(printable(f"Not valid: {fault}" if fault else f"Valid: {_length(plan)}"))
    legal = Plan(puzzle, plan.trips[: fault.trip - 1]) if fault and fault.trip else plan
    if not request.as_json:
        _list_trips(legal, request)
    save_picture(request, [(legal, "not valid" if fault else "valid")])
    return Exit.NO if fault else Exit.DONE


def captioned(result: Result, prefix: str = "") -> list[tuple[Plan, str]]:
    """The result's plan, if it has one, with a remark for the heading of its picture."""
    remark = "shortest" if result.status == "solved" else NOT_PROVED
    return [] if result.plan is None else [(result.plan, prefix + remark)]


def save_picture(request: Request, plans: list[tuple[Plan, str]]) -> None:
    if request.picture and plans:
        from symfold.text.atomic import write_atomically
        from symfold.transport.pictures.storyboard import storyboard

        write_atomically(request.picture, storyboard(*plans))
    elif request.picture:
        warn(f"there is no plan to draw, so {request.picture} was not written")


def _record(result: Result) -> dict[str, object]:
    trips = [{"from": t.origin, "to": t.target, "items": t.items} for t in result.plan or ()]
    record: dict[str, object] = {"status": result.status, "steps": result.steps}
    if result.status == "limit":
        record |= {"lower_bound": result.lower_bound, "upper_bound": result.upper_bound}
    if result.reason:
        record["reason"] = result.reason
    return record | {"plan": None if result.plan is None else trips}


def _verdict(result: Result) -> str:
    if result.status == "limit":
        best = "no plan found" if result.plan is None else f"{_length(result.plan)}, {NOT_PROVED}"
        return f"{best}; the lower bound is {result.lower_bound} ({result.reason})"
    if result.plan is not None:
        return _length(result.plan)
    return f"{'unsafe start' if result.status == 'unsafe' else 'unsolvable'}: {result.reason}"


def _length(plan: Plan) -> str:
    time = f", time {plan.cost}" if plan.cost != len(plan) else ""
    return f"{len(plan)} trip{'s' * (len(plan) != 1)}{time}"


def _list_trips(plan: Plan, request: Request) -> None:
    width = len(str(len(plan))) + 2
    lines = (
        printable(
            f"{number:{width}}. {place_name(origin)} -> {place_name(target)}: {', '.join(items)}"
        )
        for number, (origin, target, items) in enumerate(plan, 1)
    )
    if request.draw:
        from symfold.transport.pictures.floors import diagrams

        for diagram in diagrams(plan, lambda name: click.style(name, bold=True, reverse=True)):
            say("".join(f"{'':{width + 2}}{row}\n" for row in diagram) + "\n" + next(lines, ""))
    elif request.plan and plan.trips:
        say("\n".join(lines))


def _census_lines(census: "Census") -> Iterator[str]:
    yield f"shortest plans: {census.plans:,} ({census.plans_up_to_symmetry:,} up to symmetry)"
    plain = f"{'' if census.states_exact else 'at most '}{census.states:,}"
    yield f"states searched: {census.classes:,} with symmetry, {plain} without"
    for groups in census.interchangeable:
        shown = [group[0] if len(group) == 1 else f"({', '.join(group)})" for group in groups]
        more = f" and {len(shown) - 4} more" if len(shown) > 5 else ""
        yield f"interchangeable: {', '.join(shown[:4] if more else shown)}{more}"


@contextmanager
def _long_numbers() -> Iterator[None]:
    """Let Python print counts of plans, which can pass its guard on the digits of a number."""
    most = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(most)


@contextmanager
def _progress() -> Iterator[Callable[[Progress], None]]:
    """One line that is rewritten in a terminal. Elsewhere, a line for each stage or long wait."""
    lively = is_lively(sys.stderr)
    last: Progress | None = None

    def show(now: Progress) -> None:
        nonlocal last
        best = "" if now.upper_bound is None else f", best {now.upper_bound}"
        line = f"{now.seconds:.0f} s, {now.states:,} states, bound {now.lower_bound}{best}"
        if lively:  # with wrapping off, so that a narrow terminal cuts the line short
            click.echo(f"\r\x1b[K\x1b[?7l{now.stage}: {line}\x1b[?7h", err=True, nl=False)
        elif last and last.stage == now.stage and now.seconds < last.seconds + QUIET_SECONDS:
            return
        elif now.states:
            note(f"{now.stage}: {line}")
        last = now

    try:
        yield show
    finally:
        if lively and last:
            click.echo("\r\x1b[K", err=True, nl=False)
