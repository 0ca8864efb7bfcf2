"""A proof's formulas and refutation, for other people's solvers and checkers."""

from functools import partial
from typing import Literal, Unpack, get_args

from symfold.boards.questions.context import Context, Running, alone, open_context
from symfold.boards.questions.prove import PROVE_SECONDS, require_optimal, require_result
from symfold.boards.questions.question import Question
from symfold.boards.questions.result import Result
from symfold.run.progress import Progress
from symfold.text.errors import InputError

EvidenceForm = Literal["wcnf", "cnf", "drat"]


def evidence(
    result: Result,
    form: EvidenceForm,
    **running: Unpack[Running],
) -> str | None:
    """The text of a file with which other tools can check a result.

    Args:
        result: A result of `solve` or `prove`.
        form: "wcnf" is the whole problem, for a MaxSAT solver. "cnf" asks for a board that beats
            the result. "drat" is a refutation of that formula.
        running: As for `solve`. The default `budget` is 10 minutes.

    Returns:
        The text, or None if the budget runs out or `stop` ends the work.

    Raises:
        InputError: The form is unknown, or it is "drat" and the result is not proved optimal.
        KeyboardInterrupt: On Ctrl-C, since part of a file is worth nothing.
    """
    require_result(result)
    require_form(form)
    if form == "drat":
        require_optimal(result, "write a DRAT proof")
    with open_context(PROVE_SECONDS, **alone(running)) as context:
        text = find_evidence(context, result, form)
        context.driver.reraise_ctrl_c()
        return text


def require_form(form: str) -> None:
    if form not in get_args(EvidenceForm):
        raise InputError(f"the forms of evidence are {', '.join(get_args(EvidenceForm))}")


def find_evidence(context: Context, result: Result, form: EvidenceForm) -> str | None:
    from symfold.boards.prove.evidence import cnf_text, drat_text, wcnf_text

    cases = Question(result.board.shape, result.restriction).goals()
    score = result.board.score
    calls = {
        "wcnf": partial(wcnf_text, cases),
        "cnf": partial(cnf_text, cases, score),
        "drat": partial(drat_text, cases, score),
    }
    standing = Progress((result,), stage=f"working on the {form.upper()} file")
    return context.driver.call(calls[form], standing)
