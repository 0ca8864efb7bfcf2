"""A shape's optimum, with its proof."""

from typing import Unpack

from symfold.boards.model.board import Board
from symfold.boards.model.marks import Marks
from symfold.boards.model.restriction import Symmetric
from symfold.boards.questions.best_boards import BestBoards, Standing, require_start
from symfold.boards.questions.context import Context, Running, ShapeLike, open_context
from symfold.boards.questions.question import Question
from symfold.boards.questions.result import Result
from symfold.boards.schedule.methods import proof_first
from symfold.text.errors import InputError

PROVE_SECONDS = 10 * 60


def prove(
    shape: ShapeLike | None = None,
    *,
    marks: Marks | None = None,
    symmetric: Symmetric | None = None,
    start: Board | None = None,
    **running: Unpack[Running],
) -> Result:
    """Find a shape's optimum and prove it. This is `solve` with most effort spent on the bound.

    Args:
        running: As for `solve`. The default `budget` is 10 minutes.
        shape, marks, symmetric, start: As for `solve`.

    Returns:
        An optimal board, or if the budget runs out, the best board and the bound so far.

    Raises:
        InputError, NoBoardError, ConnectionError: As for `solve`.
    """
    question = Question.about(shape, marks, symmetric)
    require_start(start, question.shape)
    with open_context(PROVE_SECONDS, question.shape, **running) as context:
        return find_optimum(context, question, start)


def find_optimum(
    context: Context,
    question: Question,
    start: Board | None = None,
    share: float = 1.0,
    standing: Standing | None = None,
) -> Result:
    """`prove`, for `share` of the time that is left."""
    (result,) = BestBoards(context, [question], proof_first, start, standing=standing).run(share)
    return result


def require_result(result: object) -> None:
    """The other questions' results are `optimal` too, but not for the board's score."""
    if not isinstance(result, Result):
        raise InputError(f"expected a result of solve or prove, not {type(result).__name__}")


def require_optimal(result: Result, purpose: str) -> None:
    if not result.optimal:
        raise InputError(f"cannot {purpose} until the optimum is proved")
