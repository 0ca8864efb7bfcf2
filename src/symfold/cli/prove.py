"""`symfold board prove`."""

from dataclasses import replace
from importlib.util import find_spec
from typing import get_args

import click

from symfold import (
    Board,
    EvidenceForm,
    Marks,
    NoBoardError,
    Quantity,
    Result,
    Shape,
    Symmetric,
    Term,
    format_boards,
    prove_range,
    read_marks,
    require_output,
    save_boards,
)
from symfold.cli.board_options import BoardOptions, rule_options
from symfold.cli.board_report import delayed, show_picture
from symfold.cli.process import output_has_failed
from symfold.cli.progress import ProgressDisplay
from symfold.cli.restriction import marks_option, show_no_board, symmetric_option
from symfold.cli.search_options import SearchOptions, search_options
from symfold.cli.terminal import Exit, command_seconds, note, say, say_json, warn

_LISTED = 1000


@click.command("prove")
@click.argument("spec", metavar="SHAPE", required=False)
@marks_option
@symmetric_option
@click.option(
    "--layers", type=click.IntRange(min=1), metavar="K", help="The least penalty through layer K."
)
@click.option("--dominate", is_flag=True, help="The smallest dominating set.")
@click.option("--count", is_flag=True, help="Count the optimal boards, also up to symmetry.")
@click.option("--list", "lists", is_flag=True, help="Count them, and print one of each class.")
@click.option(
    "--most", type=click.IntRange(min=1), help=f"The most boards to list.  [default: {_LISTED}]"
)
@click.option("--b-file", is_flag=True, help="Print only an OEIS b-file of the proved values.")
@click.option(
    "--term",
    "quantity",
    type=click.Choice(get_args(Quantity)),
    help="What the b-file lists.  [default: sum]",
)
@click.option("--wcnf", metavar="FILE", help="Write the problem for a MaxSAT solver.")
@click.option("--cnf", metavar="FILE", help="Write the formula that asks for a better board.")
@click.option("--drat", metavar="FILE", help="Write a proof that the --cnf formula has no model.")
@click.option(
    "--evidence",
    "folder",
    metavar="FOLDER",
    help="Write the b-file, the boards, and the formulas and DRAT proofs within reach.",
)
@click.option("--report", metavar="FILE", help="Write a JSON account of the proof, with its board.")
@rule_options
@search_options
def command(
    spec: str | None,
    marks_file: str | None,
    symmetric: Symmetric | None,
    layers: int | None,
    dominate: bool,
    count: bool,
    lists: bool,
    most: int | None,
    b_file: bool,
    quantity: Quantity | None,
    wcnf: str | None,
    cnf: str | None,
    drat: str | None,
    folder: str | None,
    report: str | None,
    options: BoardOptions,
    search: SearchOptions,
) -> Exit:
    """Prove the optimum of a shape, in 10 minutes unless --time says otherwise.

    SHAPE is hex:7, square:5x6, triangle:7, king:4, a range such as square:1-10, or a mask or graph
    file. Out of time, it gives the best board and the proved bound.

    \b
    Examples:
      symfold board prove square:9 --count
      symfold board prove hex:6 --symmetric turn3
      symfold board prove hex:8 --report proof.json
      symfold board prove triangle:1-10 --b-file
      symfold board prove square:1-7 --evidence squares
    """
    listed = most or (_LISTED if lists else 0)
    b_file = b_file or quantity is not None
    if b_file and (search.as_json or listed):
        raise click.UsageError("a b-file cannot be printed together with --json or --list")
    if dominate and (options.max_value or options.weights):
        cause = "a dominating set has no values; leave out --max-value and --weights"
        raise click.UsageError(cause)
    search.require_output(spec, marks_file)
    files = _evidence_files(
        {"wcnf": wcnf, "cnf": cnf, "drat": drat}, [spec, marks_file, search.out]
    )
    if report in ("-", ""):
        raise click.UsageError("--report needs the name of a file")
    if report:
        require_output(report, [spec, marks_file, search.out])
    shapes, marks = _shapes_and_marks(spec, marks_file, options)
    lead = command_seconds()
    display = ProgressDisplay()
    boards: list[Board] = []

    def show(term: Term) -> None:
        display.clear()
        boards.extend(term.boards)
        if isinstance(term.result, Result):
            term = replace(term, result=delayed(term.result, lead))
        _warn_of_what_is_missing(term, listed)
        _show(term, b_file, search.as_json)

    def is_unheard(_: object) -> bool:
        return output_has_failed() and not (search.out or search.store or files or folder or report)

    try:
        with display:
            terms = prove_range(
                shapes,
                marks=marks,
                symmetric=symmetric,
                layers=layers,
                dominate=dominate,
                count=count,
                listed=listed,
                quantity=quantity,
                files=files,
                folder=folder,
                report=report,
                on_term=show,
                on_progress=display,
                stop=is_unheard,
                **search.arguments,
            )
    except NoBoardError as error:
        return show_no_board(error, search.as_json)
    finally:
        if boards and search.out:
            save_boards(boards, search.out, on_warning=warn)
    if len(terms) < len(shapes):
        note(f"the range stops at {shapes[len(terms) - 1].name}")
    if folder is not None:
        settled = sum(term.settled for term in terms)
        refuted = sum(term.drat is not None for term in terms)
        note(f"{folder}: proved terms: {settled}, with a DRAT proof: {refuted}")
    if terms[-1].result.interrupted and not is_unheard(None):
        return Exit.INTERRUPTED
    return Exit.LIMIT if terms[-1].unwritten or terms[-1].is_uncounted else Exit.DONE


def _shapes_and_marks(
    spec: str | None, marks_file: str | None, options: BoardOptions
) -> tuple[list[Shape], Marks | None]:
    shapes = [] if spec is None else options.shapes(spec)
    if marks_file is None:
        if not shapes:
            raise click.UsageError("give a SHAPE, such as hex:7, or a partial board with --marks")
        return shapes, None
    if len(shapes) > 1:
        raise click.UsageError("--marks takes one shape, not a range")
    marks = read_marks(marks_file, **options.reading(*shapes))
    return [marks.shape], marks


def _evidence_files(
    named: dict[EvidenceForm, str | None], others: list[str | None]
) -> dict[EvidenceForm, str]:
    files = {form: path for form, path in named.items() if path is not None}
    if "drat" in files and "cnf" not in files:
        raise click.UsageError("--drat needs --cnf, for the formula that it refutes")
    if "-" in files.values():
        raise click.UsageError("--cnf, --wcnf and --drat each need the name of a file")
    for path in files.values():
        require_output(path, others)
    return files


def _show(term: Term, b_file: bool, as_json: bool) -> None:
    if b_file and term.settled:
        say(f"{term.index} {term.value}")
    elif b_file:
        warn(f"term {term.index} is not proved, so it is left out: {term.summary()}")
    elif as_json:
        for board in term.boards:
            say_json(term.to_dict(board))
    else:
        show_picture(term.boards[0])
        say(term.summary())
        say(format_boards(term.boards))


def _warn_of_what_is_missing(term: Term, listed: int) -> None:
    cause = "it needs more --time or --memory"
    if term.result.interrupted:
        cause = "the work was interrupted"
    for path in term.unwritten:
        warn(f"{path} is not written: {cause}")
    if term.counting and term.census is None:
        warn(f"{term.result.board.shape.title} is not counted: {cause}")
    elif term.is_uncounted:
        if not term.result.interrupted and find_spec("igraph") is None:
            cause = "a group as large as this graph's needs: pip install 'symfold[graphs]'"
        warn(f"{term.result.board.shape.title} is not counted up to symmetry: {cause}")
    if term.census and 0 < listed < (term.census.count_up_to_symmetry or 0):
        note(f"listing the first {listed}; --most raises that")
