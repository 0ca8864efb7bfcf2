"""A proof's formulas and refutation, for other people's solvers and checkers."""

from functools import partial
from typing import Literal, get_args

from symfold.boards.questions.context import Context, open_context
from symfold.boards.questions.prove import PROVE_SECONDS, require_optimal
from symfold.boards.questions.result import Result
from symfold.run.budget import BudgetLike, as_budget
from symfold.run.progress import OnProgress, Progress, Stop
from symfold.text.errors import InputError

EvidenceForm = Literal["wcnf", "cnf", "drat"]


def evidence(
    result: Result,
    form: EvidenceForm,
    *,
    budget: BudgetLike = None,
    scheduler: str | None = None,
    on_progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> str | None:
    """The text of a file with which other tools can check a result.

    Args:
        result: A result of `solve` or `prove`.
        form: "wcnf" is the whole problem, for a MaxSAT solver. "cnf" asks for a board that beats
            the result. "drat" is a refutation of that formula.
        budget: A `Budget`, or a time limit such as 30 or "5m". The default is 10 minutes.
        scheduler, on_progress, stop: As for `solve`.

    Returns:
        The text, or None if the budget runs out or `stop` ends the work.

    Raises:
        InputError: The form is unknown, or it is "drat" and the result is not proved optimal.
        KeyboardInterrupt: On Ctrl-C, since part of a file is worth nothing.
    """
    require_form(form)
    if form == "drat":
        require_optimal(result, "write a DRAT proof")
    budget = as_budget(budget, PROVE_SECONDS)
    with open_context(budget, 0, 1, None, scheduler, on_progress, stop) as context:
        text = find_evidence(context, result, form)
        context.driver.reraise_ctrl_c()
        return text


def require_form(form: str) -> None:
    if form not in get_args(EvidenceForm):
        raise InputError(f"the forms of evidence are {', '.join(get_args(EvidenceForm))}")


def find_evidence(context: Context, result: Result, form: EvidenceForm) -> str | None:
    from symfold.boards.prove.evidence import cnf_text, drat_text, wcnf_text

    shape = result.board.shape
    score = result.board.score
    calls = {
        "wcnf": partial(wcnf_text, shape),
        "cnf": partial(cnf_text, shape, score),
        "drat": partial(drat_text, shape, score),
    }
    standing = Progress((result,), stage=f"working on the {form.upper()} file")
    return context.driver.call(calls[form], standing)
