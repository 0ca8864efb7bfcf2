"""Results to standard output, everything else to standard error, and the exit codes."""

import json
import os
import sys
import time
from collections.abc import Mapping
from enum import IntEnum
from typing import Any, TextIO

import click

from symfold import printable

_warnings: dict[str, None] = {}  # those of the running command, each once and in order


class Exit(IntEnum):
    """What a command returns."""

    DONE = 0
    NO = 1
    BAD_INPUT = 2
    LIMIT = 3
    FAULT = 70  # in the program itself
    INTERRUPTED = 130  # `main` makes this 128 plus the number of the signal
    CLOSED_PIPE = 141


def command_seconds() -> float:
    """The time since the command started."""
    started: float = click.get_current_context().obj
    return time.monotonic() - started


def is_lively(stream: TextIO) -> bool:
    """Whether colour and animation are welcome on the stream."""
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def say(text: str = "") -> None:
    """Print a result. Colour from `click.style` is dropped where it is not welcome."""
    click.echo(text, color=is_lively(sys.stdout))


def say_lines(text: str) -> None:
    """Print a result that may hold names from a user's file."""
    say("\n".join(map(printable, text.split("\n"))))


def say_json(record: Mapping[str, Any]) -> None:
    """Print a result, with its own `warnings` and all that the command has given so far."""
    if _warnings:
        record = {**record, "warnings": [*_warnings, *record.get("warnings", ())]}
    click.echo(json.dumps(record))


def note(text: str) -> None:
    """Print one line of progress, warning or error."""
    click.echo(printable(text), err=True)


def warn(text: str) -> None:
    """Print a warning now, and again in each JSON result that follows."""
    if text not in _warnings:
        _warnings[text] = None
        note(f"warning: {text}")


def forget_warnings() -> None:
    _warnings.clear()
