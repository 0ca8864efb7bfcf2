"""What `board solve` and `board contest` share: their method options, and how they end."""

from collections.abc import Callable, Sequence

import click

from symfold.boards.schedule.portfolio import MAX_BATCH, METHODS
from symfold.boards.schedule.result import Result
from symfold.cli.board_report import save_boards
from symfold.cli.live import LiveReport
from symfold.cli.search_options import SearchOptions
from symfold.cli.terminal import Exit

method_option = click.option(
    "--method",
    type=click.Choice(METHODS),
    default="auto",
    show_default=True,
    help="auto combines the methods that suit the shape.",
)
batch_option = click.option(
    "--batch",
    type=click.IntRange(1, MAX_BATCH),
    help="For drag: the boards to collect at one score before moving up to it.",
)


def run_and_show(
    run: Callable[[LiveReport], Sequence[Result]],
    show: Callable[[Sequence[Result]], None],
    search: SearchOptions,
    method: str = "auto",
) -> Exit:
    """Run a search and show its results. If the store or the cluster fails, show them even so."""
    live = LiveReport(compiled=method in ("drag", "anneal"))
    try:
        with live:
            live.hold(run(live))
    finally:
        try:  # saved first, since Ctrl-C may have ended the reader of standard output
            if live.results and search.out:
                save_boards(search.out, [result.board for result in live.results])
        finally:
            if live.results:
                show(live.results)
    return Exit.INTERRUPTED if live.results[0].interrupted else Exit.DONE
