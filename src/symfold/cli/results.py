"""`symfold board results`."""

import click

from symfold import KnownResult, format_boards, known_results, results_table
from symfold.cli.board_report import show_picture
from symfold.cli.options import json_option
from symfold.cli.terminal import note, say, say_json


@click.command("results")
@click.argument("kind", metavar="[KIND]", required=False)
@json_option
def command(kind: str | None, as_json: bool) -> None:
    """Show the best boards and the proved bounds that come with symfold. It runs no search.

    KIND is hex, square, triangle or king, for a table. A shape such as hex:12, or a range, shows
    each theorem with its board, and the commands that repeat and confirm it. So does --json.

    \b
    Examples:
      symfold board results square
      symfold board results hex:12
    """
    results = known_results(kind)
    if as_json:
        for result in results:
            say_json(result.to_dict())
    elif kind and ":" in kind:
        for result in results:
            _show_theorem(result)
        say(format_boards(result.board for result in results))
    else:
        say(results_table(results))
        example = results[-1].board.shape.name
        note(f"for a board, and how to repeat its proof: symfold board results {example}")


def _show_theorem(result: KnownResult) -> None:
    """The words are comments, so that `board check -` reads the boards back."""
    show_picture(result.board)
    say(f"# {result.summary()}")
    for purpose, line in result.commands.items():
        if line:
            say(f"# to {purpose} it: {line}")
