"""`symfold board confirm`."""

from dataclasses import replace

import click

from symfold import Budget, confirm, format_boards
from symfold.cli.options import json_option, memory_option, time_option
from symfold.cli.progress import ProgressDisplay
from symfold.cli.terminal import Exit, say, say_json


@click.command("confirm")
@click.argument("shape", metavar="SHAPE")
@click.option(
    "--penalty",
    type=click.IntRange(min=0),
    metavar="P",
    required=True,
    help="The claim is that no board has a penalty below this.",
)
@time_option
@memory_option
@click.option(
    "--workers", type=click.IntRange(1, 1024), help="Threads to use. Default: the usable cores."
)
@json_option
def command(
    shape: str, penalty: int, seconds: float | None, memory: int, workers: int | None, as_json: bool
) -> Exit:
    """Check a least penalty with a second prover, in 10 minutes unless --time says otherwise.

    SHAPE is hex:N, square:N or triangle:N. The exit code is 0 if no board has a penalty below P,
    1 if one has, which is then printed, and 3 at a limit. Large proofs fill temporary files.

    \b
    Example:
      symfold board confirm hex:12 --penalty 32
    """
    with ProgressDisplay() as display:
        verdict = confirm(
            shape,
            penalty,
            budget=Budget(seconds, memory=memory),
            workers=workers,
            # A lost worker ends this search, and the verdict says so.
            on_progress=lambda progress: display(replace(progress, lost=0)),
        )
    if as_json:
        say_json(verdict.to_dict())
    else:
        say(verdict.summary())
        if verdict.board:
            say(format_boards([verdict.board]))
    if verdict.interrupted:
        return Exit.INTERRUPTED
    return {True: Exit.DONE, False: Exit.NO, None: Exit.LIMIT}[verdict.confirmed]
