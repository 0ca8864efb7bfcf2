"""Options that commands of both puzzle families take."""

import functools
from collections.abc import Callable, Mapping
from typing import Any

import click

from symfold import Budget, InputError

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]


def gathering(
    options: Mapping[str, Decorator], keyword: str, build: Callable[..., object]
) -> Decorator:
    """A decorator that adds the named options, and passes on what `build` makes of their values."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def gathered(**arguments: Any) -> Any:
            built = build(**{name: arguments.pop(name) for name in options})
            return command(**{keyword: built}, **arguments)

        result: Command = gathered
        for option in reversed(list(options.values())):
            result = option(result)
        return result

    return decorate


def output_file(out: str | None) -> str | None:
    """The file that --out names. "-" is standard output, where the result goes in any case."""
    return None if not out or out == "-" else out


class Parsed(click.ParamType):  # type: ignore[type-arg]
    """An option read by one of the library's parsers."""

    def __init__(self, name: str, parse: Callable[[str], object]) -> None:
        self.name = name
        self.parse = parse

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self.parse(value) if isinstance(value, str) else value
        except InputError as error:
            self.fail(str(error), param, ctx)


time_option = click.option(
    "--time",
    "seconds",
    type=Parsed("time", lambda text: Budget(seconds=text).seconds),
    help="Time limit: 90, 90s, 5m, 2h.",
)
memory_option = click.option(
    "--memory",
    type=Parsed("size", lambda text: Budget(memory=text).memory),
    default="4G",
    show_default=True,
    help="Memory budget: 500M, 8G.",
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print only results, one JSON object per line."
)
seed_option = click.option(
    "--seed", type=click.IntRange(min=0), default=0, help="Seed of the random choices."
)
workers_option = click.option(
    "--workers",
    type=click.IntRange(1, 1024),
    help="Tasks to run at once. Default: the usable cores, at most one per 256M of --memory.",
)
