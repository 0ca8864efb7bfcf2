"""`symfold board edit`."""

import click

from symfold import edit
from symfold.cli.board_options import BoardOptions, board_options
from symfold.cli.options import json_option
from symfold.cli.terminal import Exit, note, say, say_json


@click.command("edit")
@click.argument("source", metavar="FILE|SHAPE")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The port on 127.0.0.1. Default: one that FILE or SHAPE keeps from run to run.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--store", metavar="FILE", help="A store to browse, follow and add to.")
@json_option
@board_options
def command(
    source: str,
    port: int | None,
    no_browser: bool,
    store: str | None,
    as_json: bool,
    options: BoardOptions,
) -> Exit:
    """Edit boards in the browser, with the solver behind them.

    It prints the page's address, and serves the page until Ctrl-C.

    \b
    Examples:
      symfold board edit examples/entry.txt
      symfold board edit hex:12 --store boards.db
    """
    with edit(
        source, store=store, port=port, browser=not no_browser, **options.reading()
    ) as editor:
        if as_json:
            say_json(editor.to_dict())
        else:
            say(editor.url)
            note("the editor is at that address; Ctrl-C ends it")
        editor.wait()
    return Exit.DONE
