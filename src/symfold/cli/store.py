"""`symfold store`."""

import click

from symfold import (
    format_boards,
    import_boards,
    require_output,
    save_boards,
    store_status,
    stored_boards,
)
from symfold.cli.board_options import BoardOptions, board_options
from symfold.cli.options import json_option, output_file
from symfold.cli.terminal import Exit, note, say, say_json, say_lines, warn

store_argument = click.argument("path", metavar="STORE")


@click.group("store")
def command() -> None:
    """Look into a store, and move boards in and out of it.

    \b
    Example:
      symfold store status contest.db
    """


@command.command()
@store_argument
@click.option("--log", "with_log", is_flag=True, help="List every improvement, and every score.")
@click.option("--plot", metavar="FILE", help="Draw scores and points in time: .svg or .png.")
@json_option
def status(path: str, with_log: bool, plot: str | None, as_json: bool) -> Exit:
    """Show each shape's best board: its scores, who found it and when.

    After dobrichev or drag, also the boards at each score and what each technique has done.

    \b
    Example:
      symfold store status contest.db --plot progress.png
    """
    if plot:
        require_output(plot)
    found = store_status(path)
    if plot:
        found.plot(plot)
    for shape in found.shapes:
        if as_json:
            say_json(shape.to_dict(with_log))
        else:
            say_lines(shape.summary(with_log))
    show = note if as_json else say
    show(found.summary())
    return Exit.DONE


@command.command()
@store_argument
@click.option("--all", "every", is_flag=True, help="Every board, not only each shape's best.")
@click.option("--out", metavar="FILE", help="Write here: text, .svg, .png or .html.")
@json_option
def export(path: str, every: bool, out: str | None, as_json: bool) -> Exit:
    """Print the best board of each shape, in the contest format.

    \b
    Example:
      symfold store export contest.db --out entry.txt
    """
    if out := output_file(out):
        require_output(out)
    boards = []
    for stored in stored_boards(path, every=every):
        boards.append(stored.board)
        if as_json:
            say_json(stored.to_dict())
    if not boards:
        warn(f"{path} holds no boards")
    elif out:
        save_boards(boards, out, on_warning=warn)
    elif not as_json:
        say(format_boards(boards))
    return Exit.DONE


@command.command("import")
@store_argument
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@board_options
@json_option
def import_(path: str, files: tuple[str, ...], options: BoardOptions, as_json: bool) -> Exit:
    """Add the boards of board files or other stores. Images of stored boards are dropped.

    Invalid boards are named and left out, and the exit code is then 1. Another store's bounds are
    not taken over, since they cannot be verified.

    \b
    Example:
      symfold store import contest.db entry.txt laptop.db
    """
    merged = import_boards(path, files, **options.reading())
    if as_json:
        say_json(merged.to_dict())
    else:
        say(", ".join(f"{outcome}: {count}" for outcome, count in merged.to_dict().items()))
    return Exit.NO if merged.invalid else Exit.DONE
