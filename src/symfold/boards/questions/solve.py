"""The best board of one shape."""

from collections.abc import Sequence

from symfold.boards.drag.techniques import Techniques
from symfold.boards.model.board import Board
from symfold.boards.questions.best_boards import BestBoards, require_start
from symfold.boards.questions.context import ShapeLike, open_context, searchable
from symfold.boards.questions.result import Result
from symfold.boards.schedule.methods import Method, lineup_of
from symfold.run.budget import BudgetLike, as_budget
from symfold.run.progress import OnProgress, Stop
from symfold.text.outputs import FilePath

SOLVE_SECONDS = 60


def solve(
    shape: ShapeLike,
    *,
    budget: BudgetLike = None,
    method: Method = "auto",
    start: Board | None = None,
    stop_at: int | None = None,
    batch: int | None = None,
    techniques: Techniques | None = None,
    seed: int = 0,
    workers: int | None = None,
    store: FilePath | None = None,
    scheduler: str | None = None,
    on_progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Result:
    """Search for the best board of a shape. The search ends early once the board is proved optimal.

    Args:
        shape: A shape, or its spelling on the command line, such as "hex:12" or a file's path.
        budget: A `Budget`, or a time limit such as 30 or "5m". The default is 60 s.
        method: "auto" combines the methods that suit the shape; the manual lists the others.
        start: A valid board of the shape, to improve.
        stop_at: End on reaching this raw score. No method sees the number.
        batch: For "dobrichev" and "drag": the boards to collect at one score before moving up to
            it. It grows when the search is stuck.
        techniques: For the same methods: what the batches run. Each is the name of one of
            `drag.TECHNIQUES`, a `drag.Technique`, or a function that makes reduced boards from a
            board. A dict gives them their tags.
        seed: The seed of the random choices.
        workers: The number of tasks to run at once. The default is the number of usable cores,
            or fewer if the memory budget cannot feed that many.
        store: The path of a store, which keeps boards and finished work so that a run can resume.
        scheduler: The address of a Dask scheduler, to run the tasks on its cluster.
        on_progress: Called with a `Progress` after each task, and several times a second besides.
        stop: Called with the same `Progress`. If it returns true, the search ends as on Ctrl-C.

    Returns:
        The best board and a proved bound. After Ctrl-C or `stop`, it is marked `interrupted`.

    Raises:
        InputError: The shape is past the limits, an option does not suit it, or the store or the
            scheduler cannot be used.
        ConnectionError: The scheduler was lost. The last `Progress` holds the best board.
    """
    shape = searchable(shape)
    require_start(start, shape)
    lineup = lineup_of(method, [shape], batch, techniques)
    budget = as_budget(budget, SOLVE_SECONDS)

    def is_enough(boards: Sequence[Board]) -> bool:
        return stop_at is not None and boards[0].raw >= stop_at

    with open_context(budget, seed, workers, store, scheduler, on_progress, stop, shape) as context:
        (result,) = BestBoards(context, [shape], lineup, start, is_enough).run()
        return result
