"""The least penalty through the first layers."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid, verified
from symfold.boards.model.patterns import first_board
from symfold.boards.model.shape import Shape
from symfold.boards.prove.search import ProofSearch
from symfold.boards.questions.context import Context, ShapeLike, open_context, searchable
from symfold.boards.questions.prove import PROVE_SECONDS
from symfold.boards.reports.scores import Fields, cell_fields, run_fields, shape_fields
from symfold.boards.search.goal import Goal
from symfold.boards.search.protocol import Task
from symfold.run.budget import BudgetLike, as_budget
from symfold.run.progress import OnProgress, Progress, Stop
from symfold.text.errors import InputError
from symfold.text.outputs import FilePath


@dataclass(frozen=True)
class LayerResult:
    """The least penalty found through the first layers.

    Attributes:
        board: A board with that penalty. Its higher layers are merely valid.
        penalty: The number of its unused edges whose lower end holds at most `layers`.
        lower_bound: No board has a lower such penalty.
        layers: The number of layers that count.
        interrupted, lost, seed: As in `Result`.
    """

    board: Board
    penalty: int
    lower_bound: int
    interrupted: bool = False
    layers: int = 1
    lost: int = 0
    seed: int = 0

    @property
    def optimal(self) -> bool:
        """Whether the penalty meets the bound."""
        return self.penalty <= self.lower_bound

    def summary(self) -> str:
        """One line: the penalty, and how it stands against the bound."""
        standing = "optimal" if self.optimal else f"proved lower bound {self.lower_bound}"
        claim = f"penalty {self.penalty} through layer {self.layers}"
        return f"{self.board.shape.title}: {claim}, {standing}"

    def to_dict(self) -> Fields:
        """What `board prove --layers K --json` prints."""
        fields = shape_fields(self.board.shape)
        fields |= {"layers": self.layers, "penalty": self.penalty}
        fields |= {"optimal": self.optimal, "lower_bound": self.lower_bound}
        fields |= cell_fields(self.board)
        return fields | run_fields(ProofSearch.name, self.seed, self.interrupted, self.lost)


def prove_layers(
    shape: ShapeLike,
    layers: int,
    *,
    budget: BudgetLike = None,
    seed: int = 0,
    workers: int | None = None,
    store: FilePath | None = None,
    scheduler: str | None = None,
    on_progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> LayerResult:
    """Find and prove the least penalty that any valid board has in its first layers.

    Args:
        layers: Count the unused edges whose lower end holds at most this value.
        budget: A `Budget`, or a time limit such as 30 or "5m". The default is 10 minutes.
        shape, seed, workers, store, scheduler, on_progress, stop: As for `solve`. Weights play
            no part, except as a cap.

    Returns:
        The least penalty found, with a board that has it and a proved lower bound.

    Raises:
        InputError, ConnectionError: As for `solve`, or `layers` is below 1.
    """
    shape = searchable(shape)
    require_layers(layers)
    budget = as_budget(budget, PROVE_SECONDS)
    with open_context(budget, seed, workers, store, scheduler, on_progress, stop, shape) as context:
        return find_least_penalty(context, shape, layers)


def require_layers(layers: int) -> None:
    if layers < 1:
        raise InputError(f"the number of layers must be 1 or more, not {layers}")


def find_least_penalty(
    context: Context, shape: Shape, layers: int, share: float = 1.0
) -> LayerResult:
    driver = context.driver
    work = _LeastPenalty(context, Goal.through(shape, layers))
    driver.run(work, share)
    return replace(
        work.result,
        layers=layers,
        interrupted=driver.interrupted,
        lost=driver.lost,
        seed=context.seed,
    )


class _LeastPenalty:
    """Keeps the `Work` protocol. The proofs run alone: other methods rank by the whole score."""

    def __init__(self, context: Context, goal: Goal) -> None:
        self._goal = goal
        self._store = context.store
        self._shape_store = context.store.for_shape(goal.shape)
        self._key = f"least penalty through layer {goal.layers}"
        self._search = ProofSearch(goal.shape, self._shape_store, leading=True, layers=goal.layers)
        self._search.terms.memory = context.task_memory
        pattern = verified(first_board(goal.shape, np.random.default_rng(context.seed)))
        boards = filter(None, [pattern, self._store.best(goal.shape), self._remembered()])
        self._best = max(boards, key=goal.score)
        if goal.score(self._best) > self._search.bound:
            raise self._shape_store.damaged("a board beats the stored bound")

    @property
    def result(self) -> LayerResult:
        return LayerResult(self._best, -self._goal.score(self._best), -self._search.bound)

    def is_done(self) -> bool:
        return self.result.optimal

    def next_task(self) -> Task | None:
        return self._search.next_task(self._best)

    def absorb(self, task: Task, outcome: Any) -> None:
        with self._store.transaction():
            for board in self._search.absorb(task, outcome).boards:
                self._shape_store.add(verified(board), self._search.name)
                self._best = max(self._best, board, key=self._goal.score)
                self._shape_store.remember(self._key, self._best.values.tolist())

    def is_stale(self, task: Task) -> bool:
        return self._search.is_stale(task, self._best)

    def standing(self) -> Progress:
        result = self.result
        stage = f"proving the penalty of {self._goal.shape.name} through layer {self._goal.layers}"
        line = self._search.describe()
        return Progress(
            stage=stage,
            lower_bound=result.lower_bound,
            upper_bound=result.penalty,
            details=(line,) if line else (),
        )

    def _remembered(self) -> Board | None:
        values = self._shape_store.recall(self._key)
        if values is None:
            return None
        with suppress(ValueError):
            board = Board(self._goal.shape, values)
            if is_valid(board):
                return board
        raise self._shape_store.damaged(f"the record {self._key!r} is not a valid board")
