"""The number of optimal boards."""

from functools import partial

from symfold.boards.prove.census import Census, take_census
from symfold.boards.questions.context import Context, open_context
from symfold.boards.questions.prove import PROVE_SECONDS, require_optimal
from symfold.boards.questions.result import Result
from symfold.boards.search.protocol import WORK_VERSION, restored
from symfold.run.budget import BudgetLike, as_budget
from symfold.run.progress import OnProgress, Progress, Stop
from symfold.text.outputs import FilePath


def count_optimal(
    result: Result,
    *,
    listed: int = 0,
    budget: BudgetLike = None,
    store: FilePath | None = None,
    scheduler: str | None = None,
    on_progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Census | None:
    """Count the boards that are as good as a proved result, in all and up to symmetry.

    Args:
        result: A result that is `optimal`.
        listed: Also list this many boards, no two of them images of each other.
        budget: A `Budget`, or a time limit such as 30 or "5m". The default is 10 minutes.
        store: The path of a store. It keeps the counts, so that they are made only once.
        scheduler, on_progress, stop: As for `solve`.

    Returns:
        The counts, or None if the budget runs out or `stop` ends the count.

    Raises:
        InputError: The result is not proved optimal, or the scheduler cannot be used.
        KeyboardInterrupt: On Ctrl-C, since part of a count is worth nothing.
    """
    require_optimal(result, "count the optimal boards")
    budget = as_budget(budget, PROVE_SECONDS)
    with open_context(budget, 0, 1, store, scheduler, on_progress, stop) as context:
        census = find_census(context, result, listed)
        context.driver.reraise_ctrl_c()
        return census


def find_census(context: Context, result: Result, listed: int) -> Census | None:
    board = result.board
    shape_store = context.store.for_shape(board.shape)
    key = f"census {WORK_VERSION} score {board.score}"
    stored = restored(shape_store, key, {"count": 0, "count_up_to_symmetry": 0})
    if stored["count"] and not listed:
        return Census(stored["count"], stored["count_up_to_symmetry"], ())
    call = partial(take_census, board.shape, board.score, listed)
    census = context.driver.call(call, Progress((result,), stage="counting"))
    if census:
        with context.driver.interruptible():
            shape_store.remember(key, census.to_dict())
    return census
