"""The search for the best board of each of some shapes, as work for the driver."""

from collections.abc import Callable, Sequence

from symfold.boards.model.board import Board
from symfold.boards.model.check import violations
from symfold.boards.model.shape import Shape
from symfold.boards.prove.search import ProofSearch
from symfold.boards.questions.context import Context
from symfold.boards.questions.result import Result
from symfold.boards.schedule.portfolio import Portfolio
from symfold.boards.schedule.shape_run import Lineup, ShapeRun
from symfold.run.progress import Progress
from symfold.text.errors import InputError

IsEnough = Callable[[Sequence[Board]], bool]
_QUICK_OPENING_SECONDS = 0.5


class BestBoards(Portfolio):
    """Keeps the `Work` protocol.

    `is_enough` says whether the best boards satisfy the caller. It is asked here, outside the
    schedule, so that no search can see the caller's goal.
    """

    def __init__(
        self,
        context: Context,
        shapes: Sequence[Shape],
        lineup: Lineup,
        start: Board | None = None,
        is_enough: IsEnough | None = None,
    ) -> None:
        runs: list[ShapeRun] = []
        super().__init__(runs)
        self._context = context
        self._is_enough = is_enough
        monitor = context.driver.monitor
        try:
            for shape in shapes:
                runs.append(ShapeRun(shape, lineup, context.store, monitor, context.seed, start))
                if len(runs) < len(shapes) and monitor.clock.elapsed > _QUICK_OPENING_SECONDS:
                    monitor.ask_to_stop(Progress(self.results(), monitor.clock.elapsed))
        except KeyboardInterrupt:
            if not runs:
                raise
            monitor.interrupted = True
        for search in (arm.search for run in runs for arm in run.arms):
            if isinstance(search, ProofSearch):
                search.terms.memory = context.task_memory

    def run(self, share: float = 1.0) -> tuple[Result, ...]:
        """Search for `share` of the time that is left."""
        self._context.driver.run(self, share)
        return self.results()

    def results(self) -> tuple[Result, ...]:
        return tuple(map(self._result, self.runs))

    def is_done(self) -> bool:
        if self._is_enough and self._is_enough([run.best.board for run in self.runs]):
            return True
        return all(run.is_optimal for run in self.runs)

    def standing(self) -> Progress:
        return Progress(self.results(), details=self.details())

    def _result(self, run: ShapeRun) -> Result:
        board, method, seconds = run.best
        driver = self._context.driver
        seed = self._context.seed
        return Result(board, run.bound, method, seconds, driver.interrupted, driver.lost, seed)


def require_start(start: Board | None, shape: Shape) -> None:
    if start is None:
        return
    if not isinstance(start, Board):
        raise InputError(f"`start` must be a board, not {type(start).__name__}")
    if start.shape != shape:
        raise InputError(f"the starting board is {start.shape.title}, not {shape.title}")
    if bad := violations(start):
        raise InputError(f"the starting board is invalid in {len(bad)} of its cells")
