"""A shape's optimum, with its proof."""

from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.questions.best_boards import BestBoards, require_start
from symfold.boards.questions.context import Context, ShapeLike, open_context, searchable
from symfold.boards.questions.result import Result
from symfold.boards.schedule.methods import proof_first
from symfold.run.budget import BudgetLike, as_budget
from symfold.run.progress import OnProgress, Stop
from symfold.text.errors import InputError
from symfold.text.outputs import FilePath

PROVE_SECONDS = 10 * 60


def prove(
    shape: ShapeLike,
    *,
    budget: BudgetLike = None,
    start: Board | None = None,
    seed: int = 0,
    workers: int | None = None,
    store: FilePath | None = None,
    scheduler: str | None = None,
    on_progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Result:
    """Find a shape's optimum and prove it. This is `solve` with most effort spent on the bound.

    Args:
        budget: A `Budget`, or a time limit such as 30 or "5m". The default is 10 minutes.
        shape, start, seed, workers, store, scheduler, on_progress, stop: As for `solve`.

    Returns:
        An optimal board, or if the budget runs out, the best board and the bound so far.

    Raises:
        InputError, ConnectionError: As for `solve`.
    """
    shape = searchable(shape)
    require_start(start, shape)
    budget = as_budget(budget, PROVE_SECONDS)
    with open_context(budget, seed, workers, store, scheduler, on_progress, stop, shape) as context:
        return find_optimum(context, shape, start)


def find_optimum(
    context: Context, shape: Shape, start: Board | None = None, share: float = 1.0
) -> Result:
    """`prove`, for `share` of the time that is left."""
    (result,) = BestBoards(context, [shape], proof_first, start).run(share)
    return result


def require_optimal(result: Result, purpose: str) -> None:
    if not result.optimal:
        raise InputError(f"cannot {purpose} until the optimum is proved")
