"""`symfold board contest`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import click

from symfold.boards.formats import format_boards
from symfold.boards.questions.solve import MAX_ORDER, contest
from symfold.boards.reports import records
from symfold.boards.schedule.result import Result
from symfold.cli.board_report import show_board, summary
from symfold.cli.hunting import batch_option, method_option, run_and_show
from symfold.cli.options import Parsed
from symfold.cli.search_options import SearchOptions, search_options
from symfold.cli.terminal import Exit, note, say
from symfold.text.decode import tidy
from symfold.text.errors import InputError
from symfold.text.escape import quoted

DEFAULT_STORE = "contest.db"


def parse_orders(text: str) -> list[int]:
    """`3-27`, or a list such as `5,8,20-27`."""
    orders: list[int] = []
    for part in tidy(text).split(","):
        match = re.fullmatch(r"\s*(\d{1,9})\s*(?:(?:-|\.\.)\s*(\d{1,9})\s*)?", part)
        if not match:
            raise InputError(f"{quoted(part)} is not an order or a range, such as 12 or 3-27")
        first, last = int(match[1]), int(match[2] or match[1])
        if not 1 <= first <= last <= MAX_ORDER:
            raise InputError(f"{quoted(part)}: orders run upwards from 1 to {MAX_ORDER}")
        orders += range(first, last + 1)
    return orders


@click.command("contest")
@click.option(
    "--orders",
    type=Parsed("list", parse_orders),
    default="3-27",
    show_default=True,
    help="The hexagons to work on: 3-27, or 5,8,20-27.",
)
@method_option
@batch_option
@search_options
def command(orders: list[int], method: str, batch: int | None, search: SearchOptions) -> Exit:
    """Work on all the contest's hexagons for 30 minutes, or --time, and print an entry.

    The store is contest.db unless --store names another. Run it again to go on from there.

    \b
    Example:
      symfold board contest --time 10m --out entry.txt
    """
    search = replace(search, store=search.store or DEFAULT_STORE)
    note(f"keeping boards and finished work in {search.store}")

    def show(results: Sequence[Result]) -> None:
        for result in results:
            if search.as_json:
                show_board(result.board, bound=result.bound, seconds=result.seconds, as_json=True)
            else:
                note(summary(result.board, bound=result.bound, seconds=result.seconds))
        boards = [result.board for result in results]
        if not search.as_json:
            say(format_boards(boards))
        note(f"total {records.format_points(records.total_points(boards))} points")

    arguments: dict[str, Any] = search.arguments | {"method": method, "batch": batch}
    return run_and_show(
        lambda live: contest(orders, on_progress=live, **arguments), show, search, method
    )
