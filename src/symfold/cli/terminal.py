"""Results to standard output, everything else to standard error, and the exit codes."""

import json
import os
import sys
import time
from collections.abc import Mapping
from enum import IntEnum
from typing import TextIO

import click

from symfold import printable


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


def say_json(record: Mapping[str, object]) -> None:
    click.echo(json.dumps(record))


def note(text: str) -> None:
    """Print one line of progress, warning or error."""
    click.echo(printable(text), err=True)


def warn(text: str) -> None:
    note(f"warning: {text}")
