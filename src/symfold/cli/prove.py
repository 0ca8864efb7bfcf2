"""`symfold board prove`."""

import os
from collections.abc import Sequence
from contextlib import suppress

import click

from symfold.boards.formats import format_boards
from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.questions.prove import PROVE_SECONDS
from symfold.boards.questions.solve import require_searchable
from symfold.cli.board_options import BoardOptions, rule_options
from symfold.cli.board_report import save_boards, show_picture
from symfold.cli.heartbeat import Stages
from symfold.cli.prove_questions import Answer, DominatingSet, Form, LeastPenalty, Optimum
from symfold.cli.search_options import SearchOptions, require_output, search_options
from symfold.cli.terminal import Exit, say, say_json, warn

Question = Optimum | LeastPenalty | DominatingSet
_LISTED = 1000
_TERMS = ("sum", "raw", "penalty", "count", "count_up_to_symmetry")


@click.command("prove")
@click.argument("spec", metavar="SHAPE")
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
@click.option("--term", type=click.Choice(_TERMS), help="What the b-file lists.  [default: sum]")
@click.option("--wcnf", metavar="FILE", help="Write the problem for a MaxSAT solver.")
@click.option("--cnf", metavar="FILE", help="Write the formula that asks for a better board.")
@click.option("--drat", metavar="FILE", help="Write a proof that the --cnf formula has no model.")
@rule_options
@search_options
def command(
    spec: str,
    layers: int | None,
    dominate: bool,
    count: bool,
    lists: bool,
    most: int | None,
    b_file: bool,
    term: str | None,
    wcnf: str | None,
    cnf: str | None,
    drat: str | None,
    options: BoardOptions,
    search: SearchOptions,
) -> Exit:
    """Prove the optimum of a shape, in 10 minutes unless --time says otherwise.

    SHAPE is hex:7, square:5x6, triangle:7, king:4, a range such as square:1-10, or a mask or graph
    file. Out of time, it gives the best board and the proved bound.

    \b
    Examples:
      symfold board prove square:9 --count
      symfold board prove triangle:1-10 --b-file
    """
    stages = Stages(search, PROVE_SECONDS)
    shapes = options.shapes(spec)
    named: dict[Form, str | None] = {"wcnf": wcnf, "cnf": cnf, "drat": drat}
    files = {form: path for form, path in named.items() if path is not None}
    listed = (most or _LISTED) if lists or most else 0
    optimum = Optimum(count or bool(listed) or "count" in (term or ""), listed, files)
    question = _question(optimum, layers, dominate, term, options)
    if (b_file or term) and (search.as_json or listed):
        raise click.UsageError("a b-file cannot be printed together with --json or --list")
    _require_files(list(files.values()), shapes, spec, search)
    require_searchable(shapes[-1])
    term = term or (_usual_term(question, shapes[0]) if b_file else None)
    return _answer_each(question, shapes, stages, term)


def _question(
    optimum: Optimum, layers: int | None, dominate: bool, term: str | None, options: BoardOptions
) -> Question:
    if layers is None and not dominate:
        if "drat" in optimum.files and "cnf" not in optimum.files:
            raise click.UsageError("--drat needs --cnf, for the formula that it refutes")
        return optimum
    if (layers and dominate) or optimum.counts or optimum.files or term:
        others = "--count, --list, --term, --cnf, --wcnf, --drat"
        raise click.UsageError(f"--layers and --dominate go neither together nor with {others}")
    if dominate and (options.max_value or options.weights):
        raise click.UsageError(
            "a dominating set has no values; leave out --max-value and --weights"
        )
    return LeastPenalty(layers) if layers else DominatingSet()


def _require_files(
    paths: Sequence[str], shapes: Sequence[Shape], spec: str, search: SearchOptions
) -> None:
    if paths and len(shapes) > 1:
        raise click.UsageError("--cnf, --wcnf and --drat take one shape, not a range")
    if "-" in paths:
        raise click.UsageError("--cnf, --wcnf and --drat each need the name of a file")
    for path in paths:
        require_output(path)
    used = [*paths, search.out, search.store, spec if os.path.isfile(spec) else None]
    real = [os.path.realpath(path) for path in used if path]
    if len(set(real)) < len(real):
        raise click.UsageError("one file is named twice; each input and output needs its own")


def _usual_term(question: Question, shape: Shape) -> str:
    if isinstance(question, LeastPenalty):
        return "penalty"
    if isinstance(question, DominatingSet):
        return "dominating_set"
    if question.counts:
        return "count_up_to_symmetry"
    return "weighted_sum" if shape.weights else "sum"


def _answer_each(
    question: Question, shapes: Sequence[Shape], stages: Stages, term: str | None
) -> Exit:
    """Show each answer as it comes. A range stops at the first shape that is not settled."""
    boards: list[Board] = []
    try:
        for shape in shapes:
            answer = Answer(code=Exit.INTERRUPTED)
            try:
                with suppress(KeyboardInterrupt):
                    code = Exit.INTERRUPTED
                    question.answer(shape, stages, answer)
                    code = answer.code
            finally:
                boards += answer.boards
                _show(answer, stages.search.as_json, term, _index(shape, shapes))
            is_cut_short = not answer.is_settled or stages.clock.expired
            if code != Exit.DONE or is_cut_short:
                if shape is not shapes[-1]:
                    warn(f"the range stops at {shape.name}")
                break
    finally:
        if boards and stages.search.out:
            save_boards(stages.search.out, boards)
    return code


def _index(shape: Shape, shapes: Sequence[Shape]) -> int:
    """The size that the range runs over."""
    if shapes[0].height != shapes[-1].height:
        return shape.height
    return shape.width or shape.size


def _show(answer: Answer, as_json: bool, term: str | None, index: int) -> None:
    if not answer.boards:
        return
    if term and answer.is_settled:
        say(f"{index} {answer.records[0][term]}")
    elif term:
        warn(f"term {index} is not proved, so it is left out: {answer.lines[0]}")
    elif as_json:
        for record in answer.records:
            say_json(record)
    else:
        show_picture(answer.boards[0])
        say("\n".join([*answer.lines, format_boards(answer.boards)]))
