"""`symfold board complete`."""

from typing import get_args

import click

from symfold import Completion, InputError, Solver, complete, is_picture
from symfold.cli.board_options import BoardOptions, board_options
from symfold.cli.board_report import delayed, show_picture
from symfold.cli.progress import ProgressDisplay
from symfold.cli.search_options import SearchOptions, search_options
from symfold.cli.terminal import Exit, command_seconds, note, say, say_json, say_lines, warn


@click.command("complete")
@click.argument("file", metavar="FILE")
@click.option(
    "--solver",
    type=click.Choice(get_args(Solver)),
    default="sat",
    show_default=True,
    help="sat takes any shape; tuples and pencilmarks take hexagons.",
)
@board_options
@search_options
def command(file: str, solver: Solver, options: BoardOptions, search: SearchOptions) -> Exit:
    """Fill the open cells of a partial board for the best score, in 60 s unless --time is given.

    In FILE, `?` is any value and `567` is one of those. A cell marked `*` is outside the area of
    interest: it may support its neighbours, but needs no support and does not score.
    If the marks have no completion, the exit code is 1.

    \b
    Example:
      symfold board complete examples/partial-hex4.txt --solver pencilmarks
    """
    search.require_output(file, options.shape_name)
    marks = options.marks(file)
    if marks.outside and search.out and is_picture(search.out):
        raise InputError("a board with `*` cells can be saved only as text", search.out)
    if marks.outside and search.store:
        warn("a board with `*` cells is not a whole board, so it is not stored")
    lead = command_seconds()
    display = ProgressDisplay(may_compile=solver != "sat")
    result = Completion(marks, marks.ceiling)

    def follow(so_far: Completion) -> None:
        nonlocal result
        result = so_far
        display(so_far.progress)

    try:
        with display:
            result = complete(marks, solver=solver, on_progress=follow, **search.arguments)
    finally:  # if the store or the cluster fails, what was found is shown even so
        if result.board:
            _save_and_show(delayed(result, lead), search)
    if result.board is None:
        _show(result, search.as_json)
    if result.interrupted:
        return Exit.INTERRUPTED
    if result.board is None:
        return Exit.NO if result.impossible else Exit.LIMIT
    return Exit.DONE


def _save_and_show(result: Completion, search: SearchOptions) -> None:
    try:
        if search.out:
            result.save(search.out)
    finally:
        _show(result, search.as_json)


def _show(result: Completion, as_json: bool) -> None:
    if as_json:
        say_json(result.to_dict())
        return
    if result.board is None:
        say_lines(result.summary())
        return
    marks = result.marks
    if not marks.outside:
        show_picture(result.board)
    say(result.summary())
    say(result.text())
    if not marks.outside and any(allowed is not None for allowed in marks.allowed):
        note("optimal given the marks" if result.optimal else "the bound holds given the marks")
