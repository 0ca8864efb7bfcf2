"""`symfold board complete`."""

from typing import get_args

import click

from symfold import (
    Completion,
    Completions,
    InputError,
    Solver,
    complete_all,
    format_boards,
    is_picture,
    read_all_marks,
)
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
    default="auto",
    show_default=True,
    help="auto is the whole search of `board prove` if the marks are few, and else sat. "
    "sat takes any shape; tuples and pencilmarks take hexagons.",
)
@board_options
@search_options
def command(file: str, solver: Solver, options: BoardOptions, search: SearchOptions) -> Exit:
    """Fill the open cells of a partial board for the best score, in 60 s unless --time is given.

    In FILE, `?` is any value and `567` is one of those. A cell marked `*` is outside the area of
    interest: it may support its neighbours, but needs no support and does not score.
    If the marks have no completion, the exit code is 1. If FILE has several boards, the partial
    ones are filled and the whole ones are kept.

    \b
    Example:
      symfold board complete examples/partial-hex4.txt --solver pencilmarks
    """
    search.require_output(file, options.shape_name)
    boards = read_all_marks(file, **options.reading())
    has_area = any(marks.outside for marks in boards)
    if has_area and search.out and is_picture(search.out):
        raise InputError("a board with `*` cells can be saved only as text", search.out)
    if has_area and search.store:
        warn("a board with `*` cells is not a whole board, so it is not stored")
    lead = command_seconds()
    display = ProgressDisplay(may_compile=solver not in ("auto", "sat"))
    result = Completions(())

    def follow(so_far: Completions, searched: Completion) -> None:
        nonlocal result
        result = so_far
        display(searched.progress)

    try:
        with display:
            result = complete_all(boards, solver=solver, on_progress=follow, **search.arguments)
    finally:  # if the store or the cluster fails, what was found is shown even so
        has_found = any(completion.board for completion in result.completions)
        if has_found:
            _save_and_show(result, lead, search)
    if not has_found:
        _show(result, lead, search.as_json)
    return _exit_code(result.completions)


def _exit_code(completions: list[Completion]) -> Exit:
    if any(completion.interrupted for completion in completions):
        return Exit.INTERRUPTED
    if any(completion.impossible for completion in completions):
        return Exit.NO
    if any(completion.board is None for completion in completions):
        return Exit.LIMIT
    return Exit.DONE


def _save_and_show(result: Completions, lead: float, search: SearchOptions) -> None:
    try:
        if search.out:
            result.save(search.out, on_warning=warn)
    finally:
        _show(result, lead, search.as_json)


def _show(result: Completions, lead: float, as_json: bool) -> None:
    if len(result.outcomes) == 1:
        _show_one(delayed(result.completions[0], lead), as_json)
    elif as_json:
        for record in result.to_dicts():
            say_json(record)
    else:
        say_lines(result.summary())
        say(format_boards(result.boards))


def _show_one(result: Completion, as_json: bool) -> None:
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
