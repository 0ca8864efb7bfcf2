"""`symfold board check`."""

import click

from symfold import check_board, entry_summary
from symfold.cli.board_options import BoardOptions, board_options
from symfold.cli.board_report import show_picture
from symfold.cli.options import json_option
from symfold.cli.terminal import Exit, note, say, say_json, say_lines


@click.command("check")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--details", is_flag=True, help="List the penalty by layer and ring, and the chains and loops."
)
@board_options
@json_option
def command(files: tuple[str, ...], details: bool, options: BoardOptions, as_json: bool) -> Exit:
    """Check and score boards. FILE may hold several, and `-` is standard input.

    An invalid board lists each bad cell and the values that it lacks, and the exit code is 1. With
    a graph as --shape, FILE may be a dominating set in the solution format of PACE.

    \b
    Example:
      symfold board check examples/hex4.txt --details
    """
    found = [(path, board) for path in files for board in options.boards(path)]
    code = Exit.DONE
    for path, board in found:
        verdict = check_board(board, details=details)
        if not verdict.valid:
            code = Exit.NO
        if as_json:
            say_json(verdict.to_dict())
            continue
        if len(found) == 1:
            show_picture(board, [violation.cell for violation in verdict.violations])
        source = "standard input" if path == "-" else path
        say_lines(f"{source}: {verdict.summary()}" if len(files) > 1 else verdict.summary())
    if len(found) > 1:
        show = note if as_json else say
        show(entry_summary([board for _, board in found]))
    return code
