"""The best completion of a partial board: chooses the solver, and runs it within a budget."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Protocol

import numpy as np

from symfold.boards.model.board import Board
from symfold.boards.model.contradiction import Contradiction, find_contradiction
from symfold.boards.model.marks import Marks
from symfold.boards.model.patterns import first_board, repaired
from symfold.boards.model.symmetry import images
from symfold.boards.questions.solve import (
    SOLVE_SECONDS,
    StorePath,
    require_searchable,
    with_default_time,
)
from symfold.boards.schedule.protocol import Findings
from symfold.boards.store import ShapeStore, Store
from symfold.boards.tuples.completion import TupleCompletion, require_hexagon
from symfold.run.budget import Budget, Clock
from symfold.run.workers import Job, Workers, open_workers
from symfold.text.errors import InputError
from symfold.text.escape import quoted

SOLVERS = ("sat", "tuples", "pencilmarks")
_MAX_LOST_TASKS = 4  # each is tried again; past this many, the memory will not do


@dataclass(frozen=True)
class Completion:
    """What is known of a partial board. Scores and bounds count the cells not marked `*`.

    `board` is None if there is no completion, or if a limit came first; `impossible` tells which.
    Cells marked `*` hold the values that the others rely on, and may themselves break the rule.
    """

    marks: Marks
    bound: int  # proved for every completion of the marks
    board: Board | None = None
    seconds: float = 0.0  # when the board was first held, from the start of the search
    contradiction: Contradiction | None = None
    interrupted: bool = False  # by Ctrl-C
    lost: int = 0  # tasks whose process died or outgrew the memory budget

    @property
    def score(self) -> int | None:
        return None if self.board is None else self.marks.score(self.board)

    @property
    def optimal(self) -> bool:
        return self.score == self.bound

    @property
    def impossible(self) -> bool:
        return self.bound < self.marks.floor


def complete(
    marks: Marks,
    *,
    solver: str = "sat",
    budget: Budget | None = None,
    seed: int = 0,
    workers: int | None = None,
    store: StorePath = None,
    scheduler: str | None = None,
    on_progress: Callable[[Completion], None] | None = None,
) -> Completion:
    """Fill the open cells for the best score, within the budget (by default 60 s).

    The solver `sat` takes any shape; `tuples` and `pencilmarks` take hexagons. A store lends its
    best board and its bound, and receives the completions. Ctrl-C returns the best so far.
    """
    budget = with_default_time(budget, SOLVE_SECONDS)
    clock = Clock(budget)
    require_searchable(marks.shape)
    chosen = _solver(solver, marks, np.random.default_rng(seed))
    with open_workers(workers, scheduler, budget.memory) as pool, Store(store) as opened:
        shape_store = None if store is None or marks.outside else opened.for_shape(marks.shape)
        run = _Run(marks, chosen, f"complete/{solver}", shape_store, clock, seed)
        try:
            run.work(pool, budget.work or math.inf, on_progress or (lambda _: None))
        except KeyboardInterrupt:
            return replace(run.result, interrupted=True)
        return run.result


class _Solver(Protocol):
    """Like a `Search`, but there may be no board yet, and a bound below the floor means none."""

    def next_task(self, best: Board | None) -> Callable[[], Any] | None: ...

    def absorb(self, task: Any, result: Any) -> Findings: ...


def _solver(name: str, marks: Marks, rng: np.random.Generator) -> _Solver:
    if name not in SOLVERS:
        raise InputError(f"unknown solver {quoted(name)}; choose from {', '.join(SOLVERS)}")
    if name == "sat":
        from symfold.boards.windows.completion import SatCompletion

        return SatCompletion(marks, rng)
    require_hexagon(marks.shape, name)
    return TupleCompletion(marks, name, rng)


class _Screened(NamedTuple):
    contradiction: Contradiction | None
    guesses: list[Board]


@dataclass(frozen=True)
class _Screen:
    """The first task: a contradiction that one cell shows, or completions that need no search."""

    marks: Marks
    stored: Board | None
    seed: int

    def __call__(self) -> _Screened:
        if contradiction := find_contradiction(self.marks):
            return _Screened(contradiction, [])
        shape = self.marks.shape
        pattern = self._fitted(first_board(shape, np.random.default_rng(self.seed)))
        guesses = [self._fitted(repaired(shape, pattern.values))]
        guesses += images(self.stored) if self.stored else []
        return _Screened(None, [board for board in guesses if self.marks.admits(board)])

    def _fitted(self, board: Board) -> Board:
        pairs = zip(board.values.tolist(), self.marks.choices, strict=True)
        return Board(board.shape, [v if v in choices else choices[0] for v, choices in pairs])


class _Run:
    def __init__(
        self,
        marks: Marks,
        solver: _Solver,
        name: str,
        shape_store: ShapeStore | None,
        clock: Clock,
        seed: int,
    ) -> None:
        self._marks, self._solver, self._name = marks, solver, name
        self._shape_store, self._clock = shape_store, clock
        held = shape_store.best() if shape_store else None
        self._waiting: list[Callable[[], Any]] = [_Screen(marks, held and held.board, seed)]
        self._screened = False
        self.result = Completion(
            marks, min(marks.ceiling, shape_store.bound if shape_store else marks.ceiling)
        )

    def work(self, pool: Workers, tasks: float, report: Callable[[Completion], None]) -> None:
        running: dict[Job, Callable[[], Any]] = {}
        while not self._is_over():
            while pool.idle and tasks > 0 and (task := self._next_task()):
                running[pool.submit(task)] = task
                tasks -= 1
            if not running:
                return
            for job in pool.wait(self._clock.tick):
                self._absorb(running.pop(job), job.result())
            report(self.result)

    def _is_over(self) -> bool:
        result = self.result
        settled = self._screened and (result.optimal or result.impossible)
        return settled or self._clock.expired or result.lost >= _MAX_LOST_TASKS

    def _next_task(self) -> Callable[[], Any] | None:
        if self._waiting:
            return self._waiting.pop()
        return self._solver.next_task(self.result.board) if self._screened else None

    def _absorb(self, task: Callable[[], Any], outcome: Any) -> None:
        if outcome is None:
            self._waiting.append(task)
            self.result = replace(self.result, lost=self.result.lost + 1)
        elif isinstance(task, _Screen):
            self._screened = True
            self.result = replace(self.result, contradiction=outcome.contradiction)
            refuted = self._marks.floor - 1 if outcome.contradiction else None
            self._take(Findings(outcome.guesses, refuted))
        else:
            self._take(self._solver.absorb(task, outcome))

    def _take(self, findings: Findings) -> None:
        marks, now = self._marks, self._clock.elapsed
        for board in findings.boards:
            if (held := self.result.score) is not None and marks.score(board) <= held:
                continue
            if not marks.admits(board):
                raise AssertionError(f"{self._name} broke the rule or the marks on {marks.shape}")
            self.result = replace(self.result, board=board, seconds=now)
            if self._shape_store:
                self._shape_store.add(board, self._name, now)
        if findings.bound is not None and findings.bound < self.result.bound:
            self.result = replace(self.result, bound=findings.bound)
        if (score := self.result.score) is not None and score > self.result.bound:
            raise AssertionError(f"a completion beats the bound that {self._name} proved")
