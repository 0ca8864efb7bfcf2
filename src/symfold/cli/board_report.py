"""How every command prints a board."""

import shutil
import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import click

from symfold import Board, Completion, Result, Shape, format_boards
from symfold.cli.terminal import is_lively, say, say_json

_COLOURS = (220, 117, 36, 175, 208, 33, 160, 141, 245)  # of 256, near those of the pictures
Timed = TypeVar("Timed", Result, Completion)


def delayed(result: Timed, lead: float) -> Timed:
    """The result, timed from the start of a command that began its search after `lead` seconds."""
    return replace(result, seconds=result.seconds + lead)


def show_result(result: Result, as_json: bool) -> None:
    """Print a search's result. Whatever its form, `board check -` reads it back."""
    if as_json:
        say_json(result.to_dict())
        return
    show_picture(result.board)
    say(result.summary())
    say(format_boards([result.board]))


def show_picture(board: Board, marked: Sequence[int] = ()) -> None:
    """Draw the board, if output goes to a terminal that is wide enough."""
    shape = board.shape
    if not sys.stdout.isatty() or shape.kind == "graph" or not _fits_terminal(shape):
        return
    bad = set(marked)
    cells = iter(range(shape.size))
    rows = board.rows
    widest = max(map(len, rows))
    for row in rows:
        words = ["x" if value is None else _styled(value, next(cells) in bad) for value in row]
        say(" " * (widest - len(row)) + " ".join(words))


def _fits_terminal(shape: Shape) -> bool:
    widest = 2 * shape.width - 1 if shape.kind == "hex" else shape.width
    return 2 * widest - 1 <= shutil.get_terminal_size().columns


def _styled(value: int, is_marked: bool) -> str:
    if not is_lively(sys.stdout):
        return str(value)
    colour = _COLOURS[(value - 1) % len(_COLOURS)]
    return click.style(str(value), fg=colour, bold=value > 4, reverse=is_marked or None)
