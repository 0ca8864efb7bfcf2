"""`symfold crossing`."""

import re
from collections.abc import Iterable
from typing import Any

import click

from symfold import InputError, printable
from symfold.cli import plans
from symfold.cli.options import Parsed
from symfold.cli.progress import ProgressDisplay
from symfold.cli.terminal import Exit, say, say_json, warn
from symfold.transport import (
    Result,
    builtin_text,
    list_puzzles,
    load_puzzle,
    solve_crossing,
    solve_range,
)

_RANGE = re.compile(r"\s*\+?(\d{1,12})\s*(?:(?:[-\u2013]|\.\.)\s*(\d{1,12})\s*)?")
_ROW = "{:>4}  {:>8}  {}"


def _parse_times(text: str) -> list[float]:
    times = text.replace(",", " ").split()
    if not times or not all(re.fullmatch(r"\d{1,12}(\.\d+)?", time) for time in times):
        raise InputError(f"{text[:40]!r} is not a list of times, such as 1,2,5,8")
    return [float(time) if "." in time else int(time) for time in times]


def _parse_range(text: str) -> int | range:
    match = _RANGE.fullmatch(text)
    if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]):
        raise InputError(f"{text[:40]!r} is not a whole number from 1, or a range such as 1-10")
    return range(int(match[1]), int(match[2]) + 1) if match[2] else int(match[1])


@click.command("crossing")
@click.argument("name", metavar="NAME|FILE.toml", required=False)
@click.option(
    "--size",
    type=Parsed("n|range", _parse_range),
    help="How many of each, where a puzzle scales. A range such as 1-10 gives a table.",
)
@click.option(
    "--capacity",
    type=Parsed("n|range", _parse_range),
    help="Items per trip, the driver included. A range gives a table.",
)
@click.option(
    "--times", type=Parsed("list", _parse_times), help="For bridge-and-torch: such as 1,2,5,8."
)
@click.option("--list", "listing", is_flag=True, help="List the built-in puzzles.")
@click.option("--show", is_flag=True, help="Print a built-in puzzle as TOML, to edit.")
@plans.plan_options
def command(
    name: str | None,
    size: int | range | None,
    capacity: int | range | None,
    times: list[float] | None,
    listing: bool,
    show: bool,
    **options: Any,
) -> Exit:
    """Solve a river-crossing puzzle, built in or from a file in TOML, JSON or sentences.

    With no puzzle, list those that are built in.

    \b
    Example:
      symfold crossing missionaries --size 5 --capacity 3 --plan
    """
    request = plans.checked_request(name, options)
    has_task = request.shows_a_result or (request.write, request.grade) != (None, None)
    if has_task and (name is None or listing or show):
        raise InputError("name a puzzle, and leave out --list and --show, for the other options")
    if name is None or listing:
        return _list_puzzles(request.as_json)
    if isinstance(size, range) or isinstance(capacity, range):
        if show or {request.check, request.graph, request.grade, request.write} != {None}:
            raise InputError("--show, --check, --grade, --graph and --write take no range")
        return _tabulate(name, _as_range(size), _as_range(capacity), times, request)
    if request.grade is not None:
        return plans.grade_plans(name, request, size=size, capacity=capacity, times=times)
    puzzle = load_puzzle(name, size=size, capacity=capacity, times=times, on_warning=warn)
    if show:
        if name.lower() not in [builtin.name for builtin in list_puzzles()]:
            raise InputError("--show is for built-in puzzles; edit the file", name)
        say(builtin_text(name, size, capacity, times).rstrip())
        return Exit.DONE
    if plans.write_puzzle(puzzle, name, request):
        return Exit.DONE
    if request.check is not None:
        return plans.check_plan(puzzle, request)
    with ProgressDisplay() as display:
        result = solve_crossing(
            puzzle, budget=request.budget, on_progress=display, count=request.census
        )
    try:
        return plans.report(puzzle.title, result, request, puzzle)
    finally:
        plans.save_picture(request, [result])


def _as_range(value: int | range | None) -> Iterable[int] | None:
    return [value] if isinstance(value, int) else value


def _tabulate(
    name: str,
    sizes: Iterable[int] | None,
    capacities: Iterable[int] | None,
    times: list[float] | None,
    request: plans.Request,
) -> Exit:
    """Print a row for each puzzle. One that is unsolvable is an answer like any other."""
    results: list[Result] = []
    code = Exit.DONE
    with ProgressDisplay() as display:
        solving = solve_range(
            name,
            sizes=sizes,
            capacities=capacities,
            times=times,
            budget=request.budget,
            on_progress=display,
            count=request.census,
            on_warning=warn,
        )
        if not request.as_json:
            say(_ROW.format("size", "capacity", "result"))
        try:
            for result in solving:
                display.clear()
                results.append(result)
                plans.warn_of_what_is_missing(result, request)
                _print_row(result, request)
                if (own_code := plans.exit_code(result)) != Exit.NO:
                    code = max(code, own_code)
        finally:
            plans.save_picture(request, results)
    return code


def _print_row(result: Result, request: plans.Request) -> None:
    if request.as_json:
        plans.say_record(result.to_dict())
        return
    say(printable(_ROW.format(result.size or "-", result.capacity or "-", result.summary)))
    plans.show_details(result, request)


def _list_puzzles(as_json: bool) -> Exit:
    puzzles = list_puzzles()
    width = max(len(puzzle.name) for puzzle in puzzles)
    for puzzle in puzzles:
        if as_json:
            say_json(puzzle.to_dict())
        else:
            remark = " (takes --size)" if puzzle.scales else ""
            say(f"{puzzle.name:{width}}  {puzzle.title}{remark}")
    return Exit.DONE
