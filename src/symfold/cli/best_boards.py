"""What `board solve` and `board contest` share: their method options, and how they end."""

from collections.abc import Callable, Sequence
from typing import get_args

import click

from symfold import Method, Result, save_boards
from symfold.boards.drag import TECHNIQUES
from symfold.cli.board_report import delayed
from symfold.cli.progress import ProgressDisplay
from symfold.cli.search_options import SearchOptions
from symfold.cli.terminal import Exit, command_seconds, warn

method_option = click.option(
    "--method",
    type=click.Choice(get_args(Method)),
    default="auto",
    show_default=True,
    help="auto combines the methods that suit the shape.",
)
batch_option = click.option(
    "--batch",
    type=click.IntRange(min=1),
    help="For dobrichev and drag: the boards to collect at one score, at first.",
)
technique_option = click.option(
    "--technique",
    "techniques",
    type=click.Choice(tuple(TECHNIQUES)),
    multiple=True,
    help="For dobrichev and drag: how a batch reduces its boards. Repeat it to have several.",
)


def run_and_show(
    run: Callable[[ProgressDisplay], Sequence[Result]],
    show: Callable[[Sequence[Result], bool], None],
    search: SearchOptions,
    method: Method,
) -> Exit:
    """Run a search, then save and show its results, even if the store or the cluster fails.

    `show` is also told whether the results were saved to --out.
    """
    lead = command_seconds()
    display = ProgressDisplay(may_compile=method not in ("auto", "sat"))
    results: Sequence[Result] = ()
    try:
        with display:
            results = run(display)
    finally:
        results = [delayed(result, lead) for result in results or display.latest.results]
        is_saved = False
        try:
            if results and search.out:
                save_boards(results, search.out, on_warning=warn)
                is_saved = True
        finally:
            if results:
                show(results, is_saved)
    return Exit.INTERRUPTED if results[0].interrupted else Exit.DONE
