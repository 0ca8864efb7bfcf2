"""The one path from questions to their best boards, as work for the driver."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from symfold.boards.model.board import Board
from symfold.boards.model.check import verified, violations
from symfold.boards.model.patterns import repaired
from symfold.boards.model.shape import Shape
from symfold.boards.prove.search import ProofSearch
from symfold.boards.questions.context import Context
from symfold.boards.questions.first_boards import first_boards
from symfold.boards.questions.question import Question
from symfold.boards.questions.result import Result
from symfold.boards.schedule.portfolio import Portfolio
from symfold.boards.schedule.shape_run import Lineup, ShapeRun
from symfold.boards.search.goal import Goal
from symfold.boards.search.protocol import Task
from symfold.run.progress import Progress
from symfold.text.errors import InputError

IsEnough = Callable[[Sequence[Board]], bool]
Standing = Callable[[Result], Progress]
_QUICK_OPENING_SECONDS = 0.5


class BestBoards(Portfolio):
    """Keeps the `Work` protocol. It has a run for each case of each question.

    `is_enough` says whether the best boards satisfy the caller. It is asked here, outside the
    schedule, so that no search can see the caller's goal. `standing` tells of a single question's
    result in that question's own terms. For layers, a result's bound is minus a penalty.

    Raises:
        NoBoardError: No board that fits a question's marks was found.
    """

    def __init__(
        self,
        context: Context,
        questions: Sequence[Question],
        lineup: Lineup,
        start: Board | None = None,
        is_enough: IsEnough | None = None,
        standing: Standing | None = None,
    ) -> None:
        runs: list[ShapeRun] = []
        super().__init__(runs)
        self._context = context
        self._is_enough = is_enough
        self._standing = standing
        self._asked: list[tuple[Question, list[ShapeRun]]] = []
        self._undecided: list[Goal] = []  # cases in which the time ran out before any board
        self._verified: dict[ShapeRun, tuple[Board, Board]] = {}
        monitor = context.driver.monitor
        try:
            for question in questions:
                runs += self._open(question, lineup, start)
                if question is not questions[-1] and monitor.clock.elapsed > _QUICK_OPENING_SECONDS:
                    monitor.ask_to_stop(Progress(self.results(), monitor.clock.elapsed))
        except KeyboardInterrupt:
            if not runs:
                raise
            monitor.interrupted = True
        searches = ((run, arm.search) for run in runs for arm in run.arms)
        self._proofs = {run: search for run, search in searches if isinstance(search, ProofSearch)}
        for run, proof in self._proofs.items():
            proof.terms.memory = context.task_memory
            proof.terms.is_cluster = context.is_cluster
            proof.terms.folder = context.folder.of(run.goal)
            if proof.bound < run.best.score:
                shape_store = context.store.for_shape(run.goal.whole)
                raise shape_store.damaged("a board beats the stored bound")

    def run(self, share: float = 1.0) -> tuple[Result, ...]:
        """Search for `share` of the time that is left."""
        self._context.driver.run(self, share)
        for run in self.runs:
            if run.is_optimal:
                self._context.folder.note_proved(run.goal)
        return self.results()

    def next_task(self) -> Task | None:
        for proof in self._proofs.values():
            if proof.takes_every_worker:
                return None
            proof.terms.workers = self._context.driver.worker_count
        return super().next_task()

    def results(self) -> tuple[Result, ...]:
        return tuple(self._result(question, cases) for question, cases in self._asked)

    def is_done(self) -> bool:
        if self._is_enough and self._is_enough([result.board for result in self.results()]):
            return True
        return all(run.is_optimal for run in self.runs)

    def standing(self) -> Progress:
        results = self.results()
        progress = self._standing(results[0]) if self._standing else Progress(results)
        return replace(progress, details=self.details())

    def _open(self, question: Question, lineup: Lineup, start: Board | None) -> list[ShapeRun]:
        context = self._context
        starts = {goal: start and _start_for(goal, start) for goal in question.goals()}
        firsts, undecided = first_boards(context, question, starts)
        opened = partial(ShapeRun, lineup=lineup, store=context.store, seed=context.seed)
        cases = [
            opened(goal, monitor=context.driver.monitor, start=starts[goal], first=first)
            for goal, first in firsts.items()
        ]
        for case in cases:
            case.cases = cases
        self._asked.append((question, cases))
        self._undecided += undecided
        return cases

    def _result(self, question: Question, cases: Sequence[ShapeRun]) -> Result:
        run = max(cases, key=lambda case: case.best.score)
        _, _, method, seconds = run.best
        bounds = [case.bound for case in cases] + [goal.ceiling for goal in self._undecided]
        driver = self._context.driver
        origin = method, seconds, driver.interrupted, driver.lost, self._context.seed
        return Result(self._board(question, run), max(bounds), *origin, question.restriction)

    def _board(self, question: Question, run: ShapeRun) -> Board:
        """The run's best board on the caller's own shape, once it is seen to be what was asked."""
        held = run.best.board
        if run not in self._verified or self._verified[run][0] is not held:
            board = Board(question.shape, run.goal.unfolded(held).values)
            if question.restriction and not question.restriction.admits(verified(board)):
                raise AssertionError(f"{run.best.method} broke the restriction on {board.shape}")
            self._verified[run] = held, board
        return self._verified[run][1]


def _start_for(goal: Goal, start: Board) -> Board:
    """A board that lacks the symmetry lends one of its parts."""
    folded = goal.folded(start)
    return folded if goal.unfolded(folded) == start else repaired(goal.shape, folded.values)


def require_start(start: Board | None, shape: Shape) -> None:
    if start is None:
        return
    if not isinstance(start, Board):
        raise InputError(f"`start` must be a board, not {type(start).__name__}")
    if start.shape != shape:
        raise InputError(f"the starting board is {start.shape.title}, not {shape.title}")
    if bad := violations(start):
        raise InputError(f"the starting board is invalid in {len(bad)} of its cells")
