"""`symfold board draw`."""

from typing import get_args

import click

from symfold import View, draw, read_boards_or_marks, require_output
from symfold.cli.board_options import BoardOptions, board_options
from symfold.cli.terminal import Exit, note


@click.command("draw")
@click.argument("file")
@click.option("--out", required=True, metavar="OUT", help="The picture: .svg, .png or .html.")
@click.option(
    "--view",
    type=click.Choice(get_args(View)),
    help="What to bring out. Default: values, or what --layer or --cell implies.",
)
@click.option("--layer", type=click.IntRange(min=1), metavar="K", help="Show the cells holding K.")
@click.option(
    "--cell", metavar="ROW,CELL", help="Show the cells that depend on this cell, or on this node."
)
@board_options
def command(
    file: str,
    out: str,
    view: View | None,
    layer: int | None,
    cell: str | None,
    options: BoardOptions,
) -> Exit:
    """Draw a board, or several as a contact sheet. An .html page lets you edit them.

    A board may be partial.

    \b
    Example:
      symfold board draw examples/hex4.txt --view penalty --out hex4.svg
    """
    require_output(out, [file, options.shape_name])
    boards = read_boards_or_marks(file, **options.reading())
    draw(boards, out, view=view, layer=layer, cell=cell)
    note(f"wrote {out}")
    return Exit.DONE
