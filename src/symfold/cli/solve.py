"""`symfold board solve`."""

from collections.abc import Sequence

import click

from symfold import Method, NoBoardError, Result, Symmetric, read_marks, read_start, solve
from symfold.cli.best_boards import batch_option, method_option, run_and_show, technique_option
from symfold.cli.board_options import BoardOptions, board_options
from symfold.cli.board_report import show_result
from symfold.cli.progress import ProgressDisplay
from symfold.cli.restriction import marks_option, show_no_board, symmetric_option
from symfold.cli.search_options import SearchOptions, search_options
from symfold.cli.terminal import Exit


@click.command("solve")
@click.argument("spec", metavar="SHAPE", required=False)
@marks_option
@symmetric_option
@method_option
@click.option("--from", "start_file", metavar="FILE", help="Improve this valid board.")
@click.option("--stop-at", type=int, metavar="RAW", help="End on reaching this raw score.")
@batch_option
@technique_option
@board_options
@search_options
def command(
    spec: str | None,
    marks_file: str | None,
    symmetric: Symmetric | None,
    method: Method,
    start_file: str | None,
    stop_at: int | None,
    batch: int | None,
    techniques: tuple[str, ...],
    options: BoardOptions,
    search: SearchOptions,
) -> Exit:
    """Find the best board of a shape, in 60 s unless --time says otherwise.

    SHAPE is hex:12 (or 12), square:6, square:5x6, triangle:7, king:4, or a mask or graph file.
    With --from or --marks it may be left out. The run ends early once the board is proved optimal.

    \b
    Example:
      symfold board solve hex:12 --time 30s --out best.txt
    """
    search.require_output(spec, options.shape_name, marks_file)
    named = {options.shape(name) for name in (spec, options.shape_name) if name is not None}
    if len(named) > 1:
        raise click.UsageError("SHAPE and --shape disagree; give one of them")
    shape = named.pop() if named else None
    marks = None
    if marks_file is not None:
        marks = read_marks(marks_file, **options.reading(shape))
        shape = marks.shape
    start = None
    if start_file:
        start = read_start(start_file, out=search.out, **options.reading(shape))
        shape = start.shape
    if shape is None:
        raise click.UsageError("give a SHAPE, such as hex:12, or a board with --from or --marks")

    def run(display: ProgressDisplay) -> list[Result]:
        result = solve(
            shape,
            marks=marks,
            symmetric=symmetric,
            method=method,
            start=start,
            stop_at=stop_at,
            batch=batch,
            techniques=techniques or None,
            on_progress=display,
            **search.arguments,
        )
        return [result]

    def show(results: Sequence[Result], is_saved: bool) -> None:
        show_result(results[0], search.as_json)

    try:
        return run_and_show(run, show, search, method)
    except NoBoardError as error:
        return show_no_board(error, search.as_json)
