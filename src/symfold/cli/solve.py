"""`symfold board solve`."""

import os
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import click

from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid
from symfold.boards.model.shape import Shape
from symfold.boards.questions.solve import solve
from symfold.boards.schedule.result import Result
from symfold.cli.board_options import BoardOptions, board_options
from symfold.cli.board_report import show_board
from symfold.cli.hunting import batch_option, method_option, run_and_show
from symfold.cli.search_options import SearchOptions, search_options
from symfold.cli.terminal import Exit, warn
from symfold.text.decode import read_text, source_name
from symfold.text.errors import InputError


@click.command("solve")
@click.argument("spec", metavar="SHAPE", required=False)
@method_option
@click.option("--from", "start_file", metavar="FILE", help="Improve this valid board.")
@click.option("--stop-at", type=int, metavar="RAW", help="End on reaching this raw score.")
@batch_option
@board_options
@search_options
def command(
    spec: str | None,
    method: str,
    start_file: str | None,
    stop_at: int | None,
    batch: int | None,
    options: BoardOptions,
    search: SearchOptions,
) -> Exit:
    """Find the best board of a shape, in 60 s unless --time says otherwise.

    SHAPE is hex:12 (or 12), square:6, square:5x6, triangle:7, king:4, or a mask or graph file.
    With --from it may be left out. The run ends early once the board is proved optimal.

    \b
    Example:
      symfold board solve hex:12 --time 30s --out best.txt
    """
    named = {options.shape(name) for name in (spec, options.shape_name) if name is not None}
    if len(named) > 1:
        raise click.UsageError("SHAPE and --shape disagree; give one of them")
    shape = named.pop() if named else None
    start = _best_valid(start_file, shape, options, search.out) if start_file else None
    target = start.shape if start else shape
    if target is None:
        raise click.UsageError("give a SHAPE, such as hex:12, or a board with --from")

    def show(results: Sequence[Result]) -> None:
        (result,) = results
        show_board(result.board, bound=result.bound, seconds=result.seconds, as_json=search.as_json)

    chosen: dict[str, Any] = {"method": method, "start": start, "stop_at": stop_at, "batch": batch}
    arguments = search.arguments | chosen
    return run_and_show(
        lambda live: [solve(target, on_progress=live, **arguments)], show, search, method
    )


def _best_valid(path: str, shape: Shape | None, options: BoardOptions, out: str | None) -> Board:
    """The board to start from, in a file that may hold a whole entry."""
    boards = _boards(path, shape, options)
    if len(boards) > 1 and out and os.path.realpath(out) == os.path.realpath(path):
        raise InputError("--out would replace its several boards by one; choose another file", path)
    if shape and any(board.shape == shape for board in boards):
        boards = [board for board in boards if board.shape == shape]
    if len({board.shape for board in boards}) > 1:
        raise InputError("it holds boards of several shapes; name one as SHAPE", source_name(path))
    valid = [board for board in boards if is_valid(board)]
    if not valid:
        cause = "the board is invalid; `symfold board check` lists its bad cells"
        raise InputError(cause, source_name(path))
    if len(boards) > 1:
        warn(
            f"{source_name(path)} holds {len(boards)} such boards; starting from the best valid one"
        )
    return max(valid, key=lambda board: board.score)


def _boards(path: str, shape: Shape | None, options: BoardOptions) -> list[Board]:
    """The file's boards, read as this shape if they all fit it, and else as their rows say."""
    text = read_text(path)
    try:
        return options.parse_boards(text, source_name(path), shape)
    except InputError as misfit:
        with suppress(InputError):
            boards = options.parse_boards(text, source_name(path))
            if any(board.shape == shape for board in boards):
                return boards
        raise misfit from None
