"""The options that every board search takes, and the way they reach the library."""

import functools
import os
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any

import click

from symfold.cli.options import json_option, memory_option, seed_option, time_option, workers_option
from symfold.run.budget import Budget
from symfold.text.atomic import require_writable
from symfold.text.errors import InputError

Command = Callable[..., Any]

_OPTIONS = (
    time_option,
    click.option(
        "--work",
        type=click.IntRange(min=1),
        help="Limit in tasks. With one worker, no --time and an empty store, a seed repeats.",
    ),
    memory_option,
    workers_option,
    seed_option,
    click.option("--store", metavar="FILE", help="Keep boards and finished work here, to resume."),
    click.option("--scheduler", metavar="ADDRESS", help="Run the tasks on this Dask cluster."),
    click.option("--out", metavar="FILE", help="Also write the result: text, .svg, .png or .html."),
    json_option,
)


@dataclass(frozen=True)
class SearchOptions:
    seconds: float | None
    work: int | None
    memory: int
    workers: int | None
    seed: int
    store: str | None
    scheduler: str | None
    out: str | None
    as_json: bool

    def __post_init__(self) -> None:
        if self.out and self.out != "-":
            require_output(self.out)
            if self.store and os.path.realpath(self.out) == os.path.realpath(self.store):
                raise InputError("--out and --store name the same file", self.out)

    @property
    def arguments(self) -> dict[str, Any]:
        """The keyword arguments that the library's searches share."""
        return {
            "budget": Budget(self.seconds, self.work, self.memory),
            "seed": self.seed,
            "workers": self.workers,
            "store": self.store,
            "scheduler": self.scheduler,
        }


def require_output(path: str) -> None:
    """Refuse an output file that cannot be written, or whose replacement would destroy a store."""
    from symfold.boards.store import is_database

    require_writable(path)
    if is_database(path):
        raise InputError("this is a database, and is not overwritten; choose another file", path)


def search_options(command: Command) -> Command:
    """Add the options, and pass them on as one argument, `search`."""

    @functools.wraps(command)
    def gathered(**arguments: Any) -> Any:
        chosen = {option.name: arguments.pop(option.name) for option in fields(SearchOptions)}
        return command(search=SearchOptions(**chosen), **arguments)

    result: Command = gathered
    for option in reversed(_OPTIONS):
        result = option(result)
    return result
