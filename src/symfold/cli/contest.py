"""`symfold board contest`."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import click

from symfold import (
    Method,
    Result,
    contest,
    format_boards,
    format_points,
    parse_orders,
    total_points,
)
from symfold.cli.best_boards import batch_option, method_option, run_and_show, technique_option
from symfold.cli.options import Parsed
from symfold.cli.progress import ProgressDisplay
from symfold.cli.search_options import SearchOptions, search_options
from symfold.cli.terminal import Exit, note, say, say_json

DEFAULT_STORE = "contest.db"


@click.command("contest")
@click.option(
    "--orders",
    type=Parsed("list", parse_orders),
    default="3-27",
    show_default=True,
    help="The hexagons to work on: 3-27, or 5,8,20-27.",
)
@method_option
@click.option(
    "--stop-at",
    type=click.FloatRange(0, min_open=True),
    metavar="POINTS",
    help="End once the entry has this many points; 25 equals every record.",
)
@batch_option
@technique_option
@search_options
def command(
    orders: list[int],
    method: Method,
    stop_at: float | None,
    batch: int | None,
    techniques: tuple[str, ...],
    search: SearchOptions,
) -> Exit:
    """Work on all the contest's hexagons for 30 minutes, or --time, and print an entry.

    The store is contest.db unless --store names another. Run it again to go on from there.

    \b
    Example:
      symfold board contest --time 10m --out entry.txt
    """
    search = replace(search, store=search.store or DEFAULT_STORE)
    search.require_output()
    note(f"keeping boards and finished work in {search.store}")

    def run(display: ProgressDisplay) -> Sequence[Result]:
        return contest(
            orders,
            method=method,
            stop_at=stop_at,
            batch=batch,
            techniques=techniques or None,
            on_progress=display,
            **search.arguments,
        )

    return run_and_show(run, partial(_show, as_json=search.as_json), search, method)


def _show(results: Sequence[Result], is_saved: bool, as_json: bool) -> None:
    """In a terminal, the entry's hundreds of lines must not bury the summaries."""
    boards = [result.board for result in results]
    if not as_json and not (is_saved and sys.stdout.isatty()):
        say(format_boards(boards))
    for result in results:
        if as_json:
            say_json(result.to_dict())
        else:
            note(result.summary())
    note(f"total {format_points(total_points(boards))} points")
