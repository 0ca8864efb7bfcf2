"""`symfold board tile`."""

import re

import click

from symfold import Grid, InputError, Tiling, is_picture, tile
from symfold.cli.board_options import BoardOptions, rule_options
from symfold.cli.board_report import delayed, show_result
from symfold.cli.options import Parsed
from symfold.cli.progress import ProgressDisplay
from symfold.cli.search_options import SearchOptions, search_options
from symfold.cli.terminal import Exit, command_seconds, note, say, say_json, warn

_PERIOD = re.compile(r"\s*(\d{1,9})\s*(?:[x*\N{MULTIPLICATION SIGN}]\s*(\d{1,9})\s*)?")


def _parse_period(text: str) -> tuple[int, int]:
    if not (found := _PERIOD.fullmatch(text.lower())):
        raise InputError(f"{text!r} is not rows by columns, such as 7x7")
    return int(found[1]), int(found[2] or found[1])


@click.command("tile")
@click.argument("grid", metavar="GRID")
@click.option(
    "--period",
    type=Parsed("AxB", _parse_period),
    metavar="AxB",
    required=True,
    help="The rows and columns after which the pattern repeats.",
)
@click.option(
    "--most",
    type=click.IntRange(min=1),
    default=100,
    show_default=True,
    help="The most patterns to list.",
)
@click.option("--cut", metavar="SHAPE", help="Print the best board cut from the patterns instead.")
@rule_options
@search_options
def command(
    grid: Grid,
    period: tuple[int, int],
    most: int,
    cut: str | None,
    options: BoardOptions,
    search: SearchOptions,
) -> Exit:
    """List the best periodic patterns of an infinite grid, in 60 s unless --time says otherwise.

    GRID is hex (or triangle), square or king. No two patterns are alike under shifts, rotations
    and mirrors. A board from --cut is valid, and a start for `board solve --from`.

    \b
    Examples:
      symfold board tile square --period 5x5
      symfold board tile hex --period 7x7 --cut hex:12 --out start.txt
    """
    search.require_output(cut)
    if cut is None and search.out and is_picture(search.out):
        raise click.UsageError("a picture needs a board: add --cut SHAPE")
    shape = None if cut is None else options.shape(cut)
    lead = command_seconds()
    with ProgressDisplay() as display:
        tiling = tile(
            grid,
            period,
            max_value=options.max_value,
            weights=options.weights,
            listed=most,
            cut=shape,
            on_progress=display,
            **search.arguments,
        )
    try:
        if search.out:
            tiling.save(search.out, on_warning=warn)
    finally:
        _show(tiling, lead, search.as_json)
    return Exit.INTERRUPTED if tiling.interrupted else Exit.DONE


def _show(tiling: Tiling, lead: float, as_json: bool) -> None:
    if tiling.cut:
        note(tiling.summary())
        show_result(delayed(tiling.cut, lead), as_json)
    elif as_json:
        note(tiling.summary())
        for fields in tiling.to_dict()["patterns"]:
            say_json(fields)
    else:
        say(tiling.text())
