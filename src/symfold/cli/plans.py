"""What `elevator` and `crossing` share: their options, and how they report on plans.

Most of the library is reached through `transport.`, so that it is loaded only if it is used.
"""

import re
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import click

import symfold
from symfold import Budget, InputError, printable, transport
from symfold.cli.options import json_option, memory_option, time_option
from symfold.cli.progress import ProgressDisplay
from symfold.cli.terminal import Exit, command_seconds, note, say, say_json, warn

if TYPE_CHECKING:
    from symfold.transport import Layout, Plan, Puzzle, Result, StateGraph

LEAST_SECONDS = 0.1
_RANGE = re.compile(r"\s*\+?(\d{1,12})\s*(?:(?:[-\u2013]|\.\.)\s*(\d{1,12})\s*)?")
_PICTURE_SUFFIXES = (".svg", ".png")
_PUZZLE_SUFFIXES = (".txt", ".toml", ".json", ".pddl")
_GRAPH_SUFFIXES = (".svg", ".png", ".dot", ".graphml")

_OPTIONS = [
    click.option("--plan", is_flag=True, help="List every trip."),
    click.option("--draw", is_flag=True, help="List every trip, and draw the places after it."),
    click.option("--picture", metavar="OUT", help="Save the plan as a storyboard: .svg or .png."),
    click.option(
        "--graph", metavar="OUT", help="Save the graph of states: .svg, .png, .dot or .graphml."
    ),
    click.option(
        "--no-symmetry", is_flag=True, help="With --graph: a node for each state, not each class."
    ),
    click.option(
        "--count",
        "census",
        is_flag=True,
        help="Count the shortest plans, and the states with and without symmetry.",
    ),
    click.option("--check", metavar="PLAN", help="Check the plan in this file, and give a hint."),
    click.option(
        "--grade",
        metavar="FILE.jsonl",
        help="Check the plan on each line, and print a line for it.",
    ),
    click.option(
        "--write", metavar="OUT", help="Save the puzzle: .txt (sentences), .toml, .json or .pddl."
    ),
    time_option,
    memory_option,
    json_option,
]


class Request(NamedTuple):
    """The values of the shared options."""

    plan: bool
    draw: bool
    picture: str | None
    graph: str | None
    no_symmetry: bool
    census: bool
    check: str | None
    grade: str | None
    write: str | None
    seconds: float | None
    memory: int
    as_json: bool

    @property
    def shows_a_result(self) -> bool:
        """Whether an option asks for something about one solved puzzle or one checked plan."""
        files = (self.picture, self.graph, self.check)
        return self.plan or self.draw or self.census or any(file is not None for file in files)

    @property
    def budget(self) -> Budget:
        """What is left of the command's budget."""
        if self.seconds is None:
            return Budget(memory=self.memory)
        return Budget(max(self.seconds - command_seconds(), LEAST_SECONDS), memory=self.memory)


def parse_range(text: str) -> int | range:
    match = _RANGE.fullmatch(text)
    if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]):
        raise InputError(f"{text[:40]!r} is not a whole number from 1, or a range such as 1-10")
    return range(int(match[1]), int(match[2]) + 1) if match[2] else int(match[1])


def plan_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def checked_request(file: str | None, options: dict[str, Any]) -> Request:
    """The shared options, refused now if they could only fail after the search."""
    request = Request(**options)
    if request.grade is not None and (request.shows_a_result or request.write is not None):
        raise InputError("--grade prints its own lines, and goes with no other output")
    if file == "-" and "-" in (request.check, request.grade):
        raise InputError("the puzzle and the plan cannot both come from standard input")
    if request.check is not None and (request.census or request.graph is not None):
        raise InputError("--check cannot go with --count or --graph")
    if request.no_symmetry and request.graph is None:
        raise InputError("--no-symmetry goes with --graph")
    if request.write is not None:
        _require_suffix(request.write, "puzzle", _PUZZLE_SUFFIXES)
        symfold.require_output(request.write, [file, request.check])
    if request.picture is not None:
        _require_suffix(request.picture, "storyboard", _PICTURE_SUFFIXES)
        symfold.require_output(request.picture, [file, request.check])
    if request.graph is not None:
        _require_suffix(request.graph, "graph", _GRAPH_SUFFIXES)
        symfold.require_output(request.graph, [file, request.picture])
    return request


def _require_suffix(path: str, what: str, suffixes: Sequence[str]) -> None:
    if not path.lower().endswith(tuple(suffixes)):
        choices = f"{', '.join(suffixes[:-1])} or {suffixes[-1]}"
        raise InputError(f"a {what}'s name must end in {choices}", path)


def report(
    label: str,
    result: "Result",
    request: Request,
    graphed: "Layout | Puzzle | None" = None,
    allow_unsafe_start: bool = False,
) -> Exit:
    """Print a result, and save the graph of the puzzle `graphed` if one was asked for."""
    if not request.as_json:
        say(printable(f"{label}: {result.summary}"))
        show_details(result, request)
    warn_of_what_is_missing(result, request)
    record = result.to_dict()
    code = exit_code(result)
    try:
        if request.graph and graphed is not None:
            graph = _graph(graphed, result, request, allow_unsafe_start)
            if graph is not None:
                record["graph"] = graph.to_dict()
                code = max(code, _save_graph(graph, request.graph, request.as_json))
            elif result.status != "unsafe":
                code = max(code, Exit.LIMIT)
    finally:
        if request.as_json:
            say_record(record)
    return code


def show_details(result: "Result", request: Request) -> None:
    """Print the trips and the counts that were asked for."""
    if result.plan is not None:
        list_trips(result.plan, request)
    if result.census:
        say(str(result.census))


def warn_of_what_is_missing(result: "Result", request: Request) -> None:
    if result.not_counted:
        warn(f"there are no counts: {result.not_counted}")
    if request.picture and result.plan is None:
        warn(f"a result with no plan is not drawn in {request.picture}")


def exit_code(result: "Result") -> Exit:
    if result.interrupted:
        return Exit.INTERRUPTED
    if result.status == "limit" or result.not_counted:
        return Exit.LIMIT
    return Exit.DONE if result.status == "solved" else Exit.NO


def check_plan(
    puzzle: "Layout | Puzzle", request: Request, part: int = 1, allow_unsafe_start: bool = False
) -> Exit:
    """Judge the user's own plan."""
    with ProgressDisplay() as display:
        verdict = transport.check_plan_file(
            request.check or "",
            puzzle,
            part=part,
            allow_unsafe_start=allow_unsafe_start,
            budget=request.budget,
            on_progress=display,
            on_warning=warn,
        )
    if request.as_json:
        say_json(verdict.to_dict())
    elif verdict.is_judged:
        say(str(verdict))
        list_trips(verdict.legal_part, request)
    elif verdict.limit:
        say(str(verdict))
    if verdict.unreadable:
        note(f"error: unreadable plan: {verdict.unreadable}")
        return Exit.BAD_INPUT
    if request.picture and verdict.is_judged:
        transport.draw(verdict, request.picture)
        note(f"wrote {request.picture}")
    if verdict.interrupted:
        return Exit.INTERRUPTED
    return {True: Exit.DONE, False: Exit.NO, None: Exit.LIMIT}[verdict.valid]


def grade_plans(puzzle: "Layout | Puzzle | str | None", request: Request, **settings: Any) -> Exit:
    """Print a JSON line for each plan, and then the summary. No verdict is a failure of the run."""
    summary = transport.GradeSummary()
    code = Exit.DONE
    for grade in transport.grade_plans(
        request.grade or "", puzzle, budget=request.budget, on_warning=warn, **settings
    ):
        say_json(grade.to_dict())
        summary.add(grade)
        if grade.verdict.limit:
            code = max(code, Exit.INTERRUPTED if grade.verdict.interrupted else Exit.LIMIT)
    for line in str(summary).split("\n"):
        note(line)
    return code


def write_puzzle(puzzle: "Layout | Puzzle", source: str, request: Request) -> bool:
    """Save the puzzle if that was asked for. True if nothing else was."""
    if request.write is None:
        return False
    for path in transport.write_puzzle(puzzle, request.write, sparing=[source, request.check]):
        note(f"wrote {path}")
    return not (request.shows_a_result or request.as_json)


def save_picture(request: Request, results: Sequence["Result"]) -> None:
    if not request.picture:
        return
    if any(result.plan is not None for result in results):
        transport.draw(results, request.picture)
        note(f"wrote {request.picture}")
    else:
        note(f"there is no plan to draw, so {request.picture} was not written")


def say_record(record: Mapping[str, object]) -> None:
    """Print JSON with counts of plans, which can pass Python's guard on a number's digits."""
    most = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        say_json(record)
    finally:
        sys.set_int_max_str_digits(most)


def _graph(
    puzzle: "Layout | Puzzle", result: "Result", request: Request, allow_unsafe_start: bool
) -> "StateGraph | None":
    """The graph, or None with a warning: a puzzle that has none still has its result."""
    cause = "interrupted"
    try:
        if not result.interrupted:
            with ProgressDisplay() as display:
                return transport.state_graph(
                    puzzle,
                    symmetry=not request.no_symmetry,
                    allow_unsafe_start=allow_unsafe_start,
                    budget=request.budget,
                    on_progress=display,
                )
    except InputError as error:
        cause = error.cause
    warn(f"{request.graph} was not written: {cause}")
    return None


def _save_graph(graph: "StateGraph", path: str, as_json: bool) -> Exit:
    is_whole = graph.is_drawn_whole if path.lower().endswith(_PICTURE_SUFFIXES) else graph.states
    if not as_json:
        say(f"  graph: {graph.summary}")
        if not is_whole:
            say(str(graph))
    if not is_whole:
        note(f"{path} has the states per distance, since the graph is too large or unfinished")
    graph.draw(path)
    note(f"wrote {path}")
    if graph.interrupted:
        return Exit.INTERRUPTED
    return Exit.LIMIT if graph.limit else Exit.DONE


def list_trips(plan: "Plan", request: Request) -> None:
    if request.draw:
        say(plan.describe(places=True, highlight=_highlight))
    elif request.plan and plan.trips:
        say(str(plan))


def _highlight(label: str) -> str:
    return click.style(label, bold=True, reverse=True)
