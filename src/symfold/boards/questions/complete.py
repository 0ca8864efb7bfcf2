"""The best completion of a partial board."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, Protocol, get_args

import numpy as np

from symfold.boards.completion.tuple_solvers import TupleCompletion, require_hexagon
from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid
from symfold.boards.model.contradiction import Contradiction, find_contradiction
from symfold.boards.model.marks import Marks
from symfold.boards.model.patterns import first_board, repaired
from symfold.boards.model.symmetry import images
from symfold.boards.questions.best_boards import BestBoards
from symfold.boards.questions.completion import Completion
from symfold.boards.questions.context import Context, Running, open_context, searchable
from symfold.boards.questions.first_boards import NoBoardError
from symfold.boards.questions.question import Question
from symfold.boards.questions.result import Result
from symfold.boards.questions.solve import SOLVE_SECONDS
from symfold.boards.schedule.methods import lineup_of, proof_first
from symfold.boards.search.protocol import Findings
from symfold.boards.store import ShapeStore
from symfold.run.budget import BudgetLike
from symfold.run.driver import Call
from symfold.run.progress import Progress
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.outputs import FilePath

Solver = Literal["auto", "sat", "tuples", "pencilmarks"]
SOLVERS = get_args(Solver)
_MAX_LOST_TASKS = 4  # each is tried again; past this many, the memory will not do
_FEW_MARKS = 0.25  # as a share of the cells
_PROVABLE_CELLS = 750  # on a larger shape the search for boards leads, as in `solve`

Callback = Callable[[Completion], object]


def complete(
    marks: Marks,
    *,
    solver: Solver = "auto",
    start: Board | None = None,
    budget: BudgetLike = None,
    seed: int = 0,
    workers: int | None = None,
    store: FilePath | None = None,
    scheduler: str | None = None,
    on_progress: Callback | None = None,
    stop: Callback | None = None,
) -> Completion:
    """Fill the open cells of a partial board for the best score.

    Args:
        marks: The partial board, as from `parse_marks`.
        solver: "auto" is `prove` under the marks if they are few, and else "sat". That takes any
            shape; "tuples" and "pencilmarks" take hexagons.
        start: A board to improve, if it is a completion. It is kept unless a better one is found.
        budget: A `Budget`, or a time limit such as 30 or "5m". The default is 60 s.
        store: The path of a store. It lends its best board and its bound, and receives the
            completions. It is not used if some cells are marked `*`.
        on_progress, stop: As for `solve`, but they are called with the `Completion` so far,
            which has the `Progress` as its `progress`.
        seed, workers, scheduler: As for `solve`.

    Returns:
        The best completion and a proved bound, or the finding that there is none.

    Raises:
        InputError, ConnectionError: As for `solve`.
    """
    if not isinstance(marks, Marks):
        raise InputError(f"expected marks, as from parse_marks, not {type(marks).__name__}")
    if start is not None and not isinstance(start, Board):
        raise InputError(f"`start` must be a board, not {type(start).__name__}")
    searchable(marks.shape)
    if solver not in SOLVERS:
        raise InputError(f"unknown solver {quoted(str(solver))}; choose from {', '.join(SOLVERS)}")
    if solver not in ("auto", "sat"):
        require_hexagon(marks.shape, solver)
    if solver == "auto" and not _has_few_marks(marks):
        solver = "sat"
    work: _BestCompletion | _WholeSearch

    def report(progress: Progress) -> object:
        so_far = replace(work.result(), progress=progress)
        if on_progress:
            on_progress(so_far)
        return stop and stop(so_far)

    running = Running(budget=budget, seed=seed, workers=workers, store=store, scheduler=scheduler)
    running["stop"] = report
    with open_context(SOLVE_SECONDS, marks.shape, **running) as context:
        if solver == "auto":
            work = _WholeSearch(marks, context.seed)
            return work.run(context, start)
        uses_store = store is not None and not marks.outside
        shape_store = context.store.for_shape(marks.shape) if uses_store else None
        work = _BestCompletion(context, marks, solver, shape_store, start)
        context.driver.run(work)
        return work.result()


def _has_few_marks(marks: Marks) -> bool:
    """Then the board is nearly a free one, and needs all the finders and provers of those."""
    marked = sum(allowed is not None for allowed in marks.allowed)
    return not marks.outside and marked <= _FEW_MARKS * marks.shape.size


class _WholeSearch:
    """The path of `solve` and `prove`, with its results told as completions."""

    def __init__(self, marks: Marks, seed: int) -> None:
        self._latest = Completion(marks, max(marks.ceiling, marks.floor), method="fit", seed=seed)

    def result(self) -> Completion:
        return self._latest

    def run(self, context: Context, start: Board | None) -> Completion:
        shape = self._latest.marks.shape
        question = Question.about(shape, self._latest.marks)
        lineup = proof_first if shape.size <= _PROVABLE_CELLS else lineup_of("auto", [shape])
        if start and not (start.shape == shape and is_valid(start)):
            start = None
        try:
            (result,) = BestBoards(context, [question], lineup, start, standing=self._note).run()
        except NoBoardError as error:
            return error.completion
        self._note(result)
        return self._latest

    def _note(self, result: Result) -> Progress:
        origin = {name: value for name, value in result.origin.items() if name != "restriction"}
        marks = self._latest.marks
        self._latest = Completion(marks, result.bound, result.board, result.seconds, **origin)
        return _standing(self._latest)


def _standing(best: Completion) -> Progress:
    return Progress(stage="completing", lower_bound=best.score, upper_bound=best.bound)


class _ExactSolver(Protocol):
    """Like a `Search`, but there may be no board yet, and a bound below the floor means none."""

    def next_task(self, best: Board | None) -> Call | None: ...

    def absorb(self, task: Any, result: Any) -> Findings: ...


def _exact_solver(name: Solver, marks: Marks, rng: np.random.Generator) -> _ExactSolver:
    """The marks must have passed the screen, so that every cell has a value to take."""
    if name != "sat":
        return TupleCompletion(marks, name, rng)
    from symfold.boards.completion.sat_solver import SatCompletion

    return SatCompletion(marks, rng)


class _Screened(NamedTuple):
    contradiction: Contradiction | None
    guesses: list[Board]


@dataclass(frozen=True)
class _Screen:
    """The first task: a contradiction that one cell shows, or completions that need no search."""

    marks: Marks
    start: Board | None
    stored: Board | None
    seed: int

    def __call__(self) -> _Screened:
        if contradiction := find_contradiction(self.marks):
            return _Screened(contradiction, [])
        shape = self.marks.shape
        pattern = self._fitted(first_board(shape, np.random.default_rng(self.seed)))
        guesses = [self._fitted(repaired(shape, pattern.values))]
        if self.start:
            guesses.insert(0, self.start)
        if self.stored:
            guesses += images(self.stored)
        return _Screened(None, [board for board in guesses if self.marks.admits(board)])

    def _fitted(self, board: Board) -> Board:
        pairs = zip(board.values.tolist(), self.marks.choices, strict=True)
        return Board(board.shape, [v if v in choices else choices[0] for v, choices in pairs])


class _BestCompletion:
    """Keeps the `Work` protocol."""

    def __init__(
        self,
        context: Context,
        marks: Marks,
        solver: Solver,
        shape_store: ShapeStore | None,
        start: Board | None,
    ) -> None:
        self._driver = context.driver
        self._marks = marks
        self._solver_name = solver
        self._solver: _ExactSolver | None = None  # made once the screen has passed
        self._shape_store = shape_store
        bound = marks.ceiling
        stored = None
        if shape_store:
            bound = min(bound, shape_store.bound)
            stored = context.store.best(marks.shape)
        self._waiting: list[Call] = [_Screen(marks, start, stored, context.seed)]
        self._is_screened = False
        self._best = Completion(marks, bound, method=f"complete/{solver}", seed=context.seed)

    def result(self) -> Completion:
        return replace(self._best, interrupted=self._driver.interrupted, lost=self._driver.lost)

    def is_done(self) -> bool:
        is_settled = self._is_screened and (self._best.optimal or self._best.impossible)
        return is_settled or self._driver.lost >= _MAX_LOST_TASKS

    def next_task(self) -> Call | None:
        if self._waiting:
            return self._waiting.pop()
        if not self._is_screened:
            return None
        if self._solver is None:
            rng = np.random.default_rng(self._best.seed)
            self._solver = _exact_solver(self._solver_name, self._marks, rng)
        return self._solver.next_task(self._best.board)

    def absorb(self, task: Call, outcome: Any) -> None:
        if outcome is None:
            self._waiting.append(task)
        elif self._solver:
            self._take(self._solver.absorb(task, outcome))
        else:
            self._is_screened = True
            self._best = replace(self._best, contradiction=outcome.contradiction)
            refuted = self._marks.floor - 1 if outcome.contradiction else None
            self._take(Findings(outcome.guesses, refuted))

    def is_stale(self, task: Call) -> bool:
        return False

    def standing(self) -> Progress:
        return _standing(self._best)

    def _take(self, findings: Findings) -> None:
        for board in findings.boards:
            if self._best.score is None or self._marks.score(board) > self._best.score:
                self._hold(board)
        if findings.bound is not None and findings.bound < self._best.bound:
            self._best = replace(self._best, bound=findings.bound)
        if self._best.score is not None and self._best.score > self._best.bound:
            raise AssertionError(f"a completion beats the bound that {self._best.method} proved")

    def _hold(self, board: Board) -> None:
        method = self._best.method
        now = self._driver.clock.elapsed
        if not self._marks.admits(board):
            raise AssertionError(f"{method} broke the rule or the marks on {board.shape}")
        board = Board(self._marks.shape, board.values)  # with the caller's nodes
        self._best = replace(self._best, board=board, seconds=now)
        if self._shape_store:
            self._shape_store.add(board, method, now)
