"""`symfold crossing`."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, cast

import click

import symfold
from symfold import InputError, printable, transport
from symfold.cli import plans
from symfold.cli.options import Parsed
from symfold.cli.progress import ProgressDisplay
from symfold.cli.terminal import Exit, note, say, say_json, warn
from symfold.transport import (
    Puzzle,
    Result,
    builtin_text,
    list_puzzles,
    load_puzzle,
    solve_crossing,
    solve_range,
)

_ROW = "{:>4}  {:>8}  {}"


def _parse_times(text: str) -> list[float]:
    times = text.replace(",", " ").split()
    if not times or not all(re.fullmatch(r"\d{1,12}(\.\d+)?", time) for time in times):
        raise InputError(f"{text[:40]!r} is not a list of times, such as 1,2,5,8")
    return [float(time) if "." in time else int(time) for time in times]


@click.command("crossing")
@click.argument("name", metavar="NAME|FILE.toml", required=False)
@click.option(
    "--size",
    type=Parsed("n|range", plans.parse_range),
    help="How many of each, where a puzzle scales. A range such as 1-10 gives a table.",
)
@click.option(
    "--capacity",
    type=Parsed("n|range", plans.parse_range),
    help="Items per trip, the driver included. A range gives a table.",
)
@click.option(
    "--times", type=Parsed("list", _parse_times), help="For bridge-and-torch: such as 1,2,5,8."
)
@click.option(
    "--conflicts",
    metavar="GRAPH",
    help="Alcuin's puzzle on this graph, in place of NAME: no two neighbours are left without the "
    "ferryman. The default capacity is the least.",
)
@click.option("--format", "graph_format", metavar="NAME", help="The graph's, as for `board solve`.")
@click.option("--header/--no-header", default=None, help="Whether its edge list has column names.")
@click.option("--least-capacity", "least", is_flag=True, help="Find the smallest that solves it.")
@click.option("--list", "listing", is_flag=True, help="List the built-in puzzles.")
@click.option("--show", is_flag=True, help="Print a built-in puzzle as TOML, to edit.")
@plans.plan_options
def command(
    name: str | None,
    size: int | range | None,
    capacity: int | range | None,
    times: list[float] | None,
    conflicts: str | None,
    graph_format: Any,
    header: bool | None,
    least: bool,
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
    request = plans.checked_request(name or conflicts, options)
    if least and capacity is not None:
        raise InputError("--least-capacity finds the capacity, so leave out --capacity")
    if conflicts is not None:
        if (name, size, times) != (None, None, None) or listing or show:
            raise InputError("--conflicts goes with no other puzzle, --size, --times or --show")
        puzzle = _read_conflicts(conflicts, graph_format, header)
        if isinstance(capacity, range):
            return _tabulate(lambda _: puzzle, [1], capacity, None, request)
        return _answer(replace(puzzle, capacity=capacity or 1), conflicts, request, not capacity)
    if (graph_format, header) != (None, None):
        raise InputError("--format and --header go with --conflicts")
    has_task = least or request.shows_a_result or (request.write, request.grade) != (None, None)
    if has_task and (name is None or listing or show):
        raise InputError("name a puzzle, and leave out --list and --show, for the other options")
    if name is None or listing:
        return _list_puzzles(request.as_json)
    if isinstance(size, range) or isinstance(capacity, range):
        if show or least:
            raise InputError("--show and --least-capacity take no range")
        return _tabulate(name, _as_range(size), _as_range(capacity), times, request)
    if request.grade is not None and not least:
        return plans.grade_plans(name, request, size=size, capacity=capacity, times=times)
    puzzle = load_puzzle(name, size=size, capacity=capacity, times=times, on_warning=warn)
    if show:
        if name.lower() not in [builtin.name for builtin in list_puzzles()]:
            raise InputError("--show is for built-in puzzles; edit the file", name)
        say(builtin_text(name, size, capacity, times).rstrip())
        return Exit.DONE
    return _answer(puzzle, name, request, least)


def _read_conflicts(spec: str, graph_format: Any, header: bool | None) -> Puzzle:
    graph = symfold.parse_shape(
        spec, format=graph_format, header=header, on_warning=warn, on_read=note
    )
    nodes = graph.labels
    edges = ((nodes[one], nodes[other]) for one, other in graph.edges.tolist())
    return transport.conflict_puzzle(edges, nodes)


def _answer(puzzle: Puzzle, source: str, request: plans.Request, least: bool) -> Exit:
    """Do what is asked with one puzzle. With `least`, that is the one of the least capacity."""
    label = puzzle.title
    result = None
    if least:
        with ProgressDisplay() as display:
            result = transport.least_capacity(
                puzzle, budget=request.budget, on_progress=display, count=request.census
            )
        if result.plan is None:
            return plans.report(label, result, request._replace(graph=None))
        puzzle = cast(Puzzle, result.plan.puzzle)
        label += f", at the least capacity of {result.capacity}"
        if request.grade is not None or request.check is not None:
            note(f"the least capacity is {result.capacity}")
    if request.grade is not None:
        return plans.grade_plans(puzzle, request)
    if plans.write_puzzle(puzzle, source, request) and not least:
        return Exit.DONE
    if request.check is not None:
        return plans.check_plan(puzzle, request)
    if result is None:
        with ProgressDisplay() as display:
            result = solve_crossing(
                puzzle, budget=request.budget, on_progress=display, count=request.census
            )
    try:
        return plans.report(label, result, request, puzzle)
    finally:
        plans.save_picture(request, [result])


def _as_range(value: int | range | None) -> Iterable[int] | None:
    return [value] if isinstance(value, int) else value


def _tabulate(
    name: str | Callable[[int], Puzzle],
    sizes: Iterable[int] | None,
    capacities: Iterable[int] | None,
    times: list[float] | None,
    request: plans.Request,
) -> Exit:
    """Print a row for each puzzle. One that is unsolvable is an answer like any other."""
    if {request.check, request.graph, request.grade, request.write} != {None}:
        raise InputError("--check, --grade, --graph and --write take no range")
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
            for row in solving:
                display.clear()
                result = replace(row, size=None) if callable(name) else row  # a graph has no size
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
