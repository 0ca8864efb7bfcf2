"""The best board of one shape."""

from collections.abc import Sequence
from typing import Unpack

from symfold.boards.drag.techniques import Techniques
from symfold.boards.model.board import Board
from symfold.boards.model.marks import Marks
from symfold.boards.model.restriction import Symmetric
from symfold.boards.questions.best_boards import BestBoards, require_start
from symfold.boards.questions.context import Running, ShapeLike, open_context
from symfold.boards.questions.question import Question
from symfold.boards.questions.result import Result
from symfold.boards.schedule.methods import ON_ANY_GRAPH, Method, lineup_of
from symfold.text.errors import InputError

SOLVE_SECONDS = 60


def solve(
    shape: ShapeLike | None = None,
    *,
    marks: Marks | None = None,
    symmetric: Symmetric | None = None,
    method: Method = "auto",
    start: Board | None = None,
    stop_at: int | None = None,
    batch: int | None = None,
    techniques: Techniques | None = None,
    **running: Unpack[Running],
) -> Result:
    """Search for the best board of a shape. The search ends early once the board is proved optimal.

    Args:
        shape: A shape, or its spelling on the command line, such as "hex:12" or a file's path;
            or a NetworkX graph. With `marks` it may be left out.
        marks: Ask only about the boards that fit this partial board.
        symmetric: Ask only about the boards that this turn, or some mirror, leaves as they are.
        method: "auto" combines the methods that suit the shape; the manual lists the others.
        start: A valid board of the shape, to improve. It need not keep to a restriction.
        stop_at: End on reaching this raw score. No method sees the number.
        batch: For "dobrichev" and "drag": the boards to collect at one score before moving up to
            it. It grows when the search is stuck.
        techniques: For the same methods: what the batches run. Each is the name of one of
            `drag.TECHNIQUES`, a `drag.Technique`, or a function that makes reduced boards from a
            board. A dict gives them their tags.
        running: The keyword arguments from here on, which every board search takes.
        budget: A `Budget`, or a time limit such as 30 or "5m". The default is 60 s.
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
        NoBoardError: No board fits the marks, or none was found within the budget.
        ConnectionError: The scheduler was lost. The last `Progress` holds the best board.
    """
    question = Question.about(shape, marks, symmetric)
    require_start(start, question.shape)
    if symmetric and method not in ON_ANY_GRAPH:
        raise InputError(f"with a required symmetry, the methods are {', '.join(ON_ANY_GRAPH)}")
    lineup = lineup_of(method, [goal.shape for goal in question.goals()], batch, techniques)

    def is_enough(boards: Sequence[Board]) -> bool:
        return stop_at is not None and boards[0].raw >= stop_at

    with open_context(SOLVE_SECONDS, question.shape, **running) as context:
        (result,) = BestBoards(context, [question], lineup, start, is_enough).run()
        return result
