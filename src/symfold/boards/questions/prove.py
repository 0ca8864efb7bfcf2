"""The library's ways to a proof: optima, least penalties, dominating sets, counts and evidence."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, TypeVar

import numpy as np

from symfold.boards.model.board import Board
from symfold.boards.model.check import verified
from symfold.boards.model.patterns import first_board
from symfold.boards.model.shape import Shape
from symfold.boards.proofs.census import Census, take_census
from symfold.boards.proofs.goal import Goal
from symfold.boards.proofs.search import ProofSearch
from symfold.boards.questions.solve import (
    StorePath,
    require_searchable,
    run_searches,
    with_default_time,
)
from symfold.boards.schedule.portfolio import lineup_of
from symfold.boards.schedule.protocol import Checkpoints, Task
from symfold.boards.schedule.result import Progress, Result
from symfold.boards.schedule.shape_run import Arm, Lineup
from symfold.boards.store import Store
from symfold.boards.store.shape_store import ShapeStore
from symfold.run.budget import Budget, Clock
from symfold.run.workers import Job, Workers, open_workers
from symfold.text.errors import InputError

PROVE_SECONDS = 10 * 60
_PROOF_HANDICAP = 0.2
_SMALL, _HEAD_START_SECONDS = 150, 10  # a small shape is often proved before the others warm up
Answer = TypeVar("Answer")


@dataclass(frozen=True)
class LayerResult:
    """The board with the least penalty found through the first layers, and the least possible."""

    board: Board
    penalty: int
    lower_bound: int
    interrupted: bool = False

    @property
    def optimal(self) -> bool:
        return self.penalty <= self.lower_bound


@dataclass(frozen=True)
class Domination:
    """The smallest dominating set found, as the 1s of a board whose other cells hold 2."""

    board: Board
    lower_bound: int
    interrupted: bool = False

    @property
    def cells(self) -> tuple[int, ...]:
        return tuple(np.flatnonzero(self.board.values == 1).tolist())

    @property
    def optimal(self) -> bool:
        return len(self.cells) <= self.lower_bound


def prove(
    shape: Shape,
    *,
    budget: Budget | None = None,
    start: Board | None = None,
    seed: int = 0,
    workers: int | None = None,
    store: StorePath = None,
    scheduler: str | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> Result:
    """An optimal board, or the best board and bound that the budget (by default 10 minutes) gives.

    It is `solve` with most of the effort spent on the bound.
    """
    return run_searches(
        [shape],
        _proof_first(shape),
        with_default_time(budget, PROVE_SECONDS),
        start=start,
        seed=seed,
        workers=workers,
        store=store,
        scheduler=scheduler,
        on_progress=on_progress,
    )[0]


def dominate(
    shape: Shape,
    *,
    budget: Budget | None = None,
    seed: int = 0,
    workers: int | None = None,
    store: StorePath = None,
    scheduler: str | None = None,
) -> Domination:
    """The fewest cells such that every other cell is beside one. Cap and weights play no part."""
    result = prove(
        replace(shape, max_value=2, weights=None),
        budget=budget,
        seed=seed,
        workers=workers,
        store=store,
        scheduler=scheduler,
    )
    return Domination(result.board, shape.size - result.bound, result.interrupted)


def prove_layers(
    shape: Shape,
    layers: int,
    *,
    budget: Budget | None = None,
    seed: int = 0,
    workers: int | None = None,
    store: StorePath = None,
    scheduler: str | None = None,
) -> LayerResult:
    """The least penalty on any valid board of the edges whose lower end is at most `layers`."""
    if layers < 1:
        raise InputError(f"the number of layers must be 1 or more, not {layers}")
    require_searchable(shape)
    budget = with_default_time(budget, PROVE_SECONDS)
    clock = Clock(budget)
    with open_workers(workers, scheduler, budget.memory) as pool, Store(store) as opened:
        hunt = _LayerHunt(Goal.through(shape, layers), opened, seed)
        with suppress(KeyboardInterrupt):
            hunt.run(pool, clock, budget.work or math.inf)
            return hunt.result
        return replace(hunt.result, interrupted=True)


def count_optimal(
    result: Result, *, listed: int = 0, budget: Budget | None = None, scheduler: str | None = None
) -> Census | None:
    """Count the boards as good as a proved result, and list up to `listed` that are not alike.

    None if the budget (by default 10 minutes) runs out.
    """
    _require_optimal(result, "count the optimal boards")
    call = partial(take_census, result.board.shape, result.board.score, listed)
    return run_alone(call, budget, scheduler)


def evidence(
    result: Result,
    form: Literal["cnf", "wcnf", "drat"],
    *,
    budget: Budget | None = None,
    scheduler: str | None = None,
) -> str | None:
    """A file's text for other solvers and checkers, or None if the budget runs out.

    "wcnf" is the whole problem, "cnf" asks for a board that beats the result, "drat" refutes that.
    """
    from symfold.boards.proofs.evidence import cnf_text, drat_text, wcnf_text

    shape, score = result.board.shape, result.board.score
    calls = {
        "cnf": partial(cnf_text, shape, score),
        "wcnf": partial(wcnf_text, shape),
        "drat": partial(drat_text, shape, score),
    }
    if form not in calls:
        raise InputError(f"the forms of evidence are {', '.join(calls)}")
    if form == "drat":
        _require_optimal(result, "write a DRAT proof")
    return run_alone(calls[form], budget, scheduler)


def run_alone(
    call: Callable[[], Answer], budget: Budget | None, scheduler: str | None
) -> Answer | None:
    """One call in a worker. None if it outlasts the budget or outgrows its memory."""
    budget = with_default_time(budget, PROVE_SECONDS)
    clock = Clock(budget)
    with open_workers(1, scheduler, budget.memory) as pool:
        job = pool.submit(call)
        while not clock.expired:
            if pool.wait(clock.tick):
                answer: Answer | None = job.result()
                return answer
    return None


def _require_optimal(result: Result, purpose: str) -> None:
    if not result.optimal:
        raise InputError(f"cannot {purpose} until the optimum is proved")


def _proof_first(shape: Shape) -> Lineup:
    """Good boards from the other methods spare the proof its last and largest step."""
    usual = lineup_of("auto", [shape], None)

    def lineup(shape: Shape, checkpoints: Checkpoints, rng: np.random.Generator) -> list[Arm]:
        others = [
            arm for arm in usual(shape, checkpoints, rng) if arm.search.name != ProofSearch.name
        ]
        proof = ProofSearch(shape, checkpoints, rng, leading=True)
        head_start = _HEAD_START_SECONDS * (shape.size <= _SMALL)
        return [Arm(proof, _PROOF_HANDICAP, fruitless=-head_start), *others]

    return lineup


class _LayerHunt:
    """The proof search on its own, since the other methods rank boards by their whole score."""

    def __init__(self, goal: Goal, store: Store, seed: int) -> None:
        self._goal, self._store = goal, store
        self._shape_store: ShapeStore = store.for_shape(goal.shape)
        self._key = f"least penalty through layer {goal.layers}"
        self._search = ProofSearch(goal.shape, self._shape_store, leading=True, layers=goal.layers)
        boards = [first_board(goal.shape, np.random.default_rng(seed)), store.best(goal.shape)]
        if values := self._shape_store.recall(self._key):
            boards.append(Board(goal.shape, values))
        self._best = verified(max(filter(None, boards), key=goal.score))

    @property
    def result(self) -> LayerResult:
        return LayerResult(self._best, -self._goal.score(self._best), -self._search.bound)

    def run(self, pool: Workers, clock: Clock, work: float) -> None:
        running: dict[Job, Task] = {}
        while not clock.expired and not self.result.optimal:
            while pool.idle and work > 0 and (task := self._search.next_task(self._best)):
                running[pool.submit(task)] = task
                work -= 1
            if not running:
                return
            for job in pool.wait(clock.tick):
                self._absorb(running.pop(job), job)
            for job, task in running.items():
                if self._search.is_stale(task, self._best):
                    pool.cancel(job)

    def _absorb(self, task: Task, job: Job) -> None:
        with self._store.transaction():
            for board in self._search.absorb(task, job.result()).boards:
                self._shape_store.add(verified(board), self._search.name)
                self._best = max(self._best, board, key=self._goal.score)
                self._shape_store.remember(self._key, self._best.values.tolist())
