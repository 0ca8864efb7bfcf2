"""`symfold crossing`."""

import os
import re
from typing import Any

import click

from symfold.cli import plans
from symfold.cli.options import Parsed
from symfold.cli.terminal import Exit, say, say_json, warn
from symfold.run.budget import Budget, Clock
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.transport.catalogue import builtin_names, builtin_puzzle, builtin_text
from symfold.transport.formats.puzzle import read_puzzle
from symfold.transport.solve import solve_crossing


def _parse_times(text: str) -> list[float]:
    times = text.replace(",", " ").split()
    if not times or not all(re.fullmatch(r"\d{1,12}(\.\d+)?", time) for time in times):
        raise InputError(f"{quoted(text)} is not a list of times, such as 1,2,5,8")
    return [float(time) if "." in time else int(time) for time in times]


@click.command("crossing")
@click.argument("name", metavar="NAME|FILE.toml", required=False)
@click.option("--size", type=click.IntRange(min=1), help="How many of each, where a puzzle scales.")
@click.option("--capacity", type=click.IntRange(min=1), help="Items per trip, the driver included.")
@click.option(
    "--times", type=Parsed("list", _parse_times), help="For bridge-and-torch: such as 1,2,5,8."
)
@click.option("--list", "listing", is_flag=True, help="List the built-in puzzles.")
@click.option("--show", is_flag=True, help="Print a built-in puzzle as TOML, to edit.")
@plans.plan_options
def command(
    name: str | None,
    size: int | None,
    capacity: int | None,
    times: list[float] | None,
    listing: bool,
    show: bool,
    **options: Any,
) -> Exit:
    """Solve a river-crossing puzzle, built in or from a TOML file.

    With no puzzle, list those that are built in.

    \b
    Example:
      symfold crossing missionaries --size 5 --capacity 3 --plan
    """
    request = plans.checked_request(name, options)
    if name is None or listing:
        return _list_puzzles(request.as_json)
    if _is_file(name):
        if show or times:
            raise InputError("--show and --times are for built-in puzzles; edit the file", name)
        puzzle = read_puzzle(name, size=size, capacity=capacity, on_warning=warn)
    else:
        puzzle = builtin_puzzle(name.lower(), size=size, capacity=capacity, times=times)
    if show:
        say(builtin_text(name.lower(), size, capacity, times).rstrip())
        return Exit.DONE
    if request.check is not None:
        return plans.check_plan(puzzle, request)
    found = plans.answer(puzzle, solve_crossing, request, Clock(Budget(request.seconds)))
    plans.report(puzzle.title, {"cost": found.result.cost}, found, request)
    plans.save_picture(request, plans.captioned(found.result))
    return found.code


def _is_file(name: str) -> bool:
    """A built-in name wins over a file of the same name, which ./NAME still reaches."""
    is_word = re.fullmatch(r"\w[\w -]*", name)
    return name.lower() not in builtin_names() and (os.path.exists(name) or not is_word)


def _list_puzzles(as_json: bool) -> Exit:
    width = max(map(len, builtin_names()))
    for name in builtin_names():
        title = builtin_puzzle(name).title
        scales = re.search(r"(?m)^(size|time) = ", builtin_text(name)) is not None
        if as_json:
            say_json({"name": name, "title": title, "scales": scales})
        else:
            say(f"{name:{width}}  {title}{' (takes --size)' * scales}")
    return Exit.DONE
