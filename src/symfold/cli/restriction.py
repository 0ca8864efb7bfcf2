"""The options that restrict a question, and what a command does if no board keeps to them."""

from typing import get_args

import click

from symfold import NoBoardError, Symmetric
from symfold.cli.terminal import Exit, say_json, say_lines

marks_option = click.option(
    "--marks",
    "marks_file",
    metavar="FILE",
    help="Only the boards that fit this partial board. SHAPE may then be left out.",
)
symmetric_option = click.option(
    "--symmetric",
    type=click.Choice(get_args(Symmetric)),
    help="Only the boards that a half, third, quarter or sixth of a turn, or some mirror, "
    "leaves as they are.",
)


def show_no_board(error: NoBoardError, as_json: bool) -> Exit:
    """As `board complete` does."""
    completion = error.completion
    if as_json:
        say_json(completion.to_dict())
    else:
        say_lines(completion.summary())
    if completion.interrupted:
        return Exit.INTERRUPTED
    return Exit.NO if completion.impossible else Exit.LIMIT
