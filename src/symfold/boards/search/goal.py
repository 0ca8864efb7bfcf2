"""What a proof is about, and what one of its tasks brings back."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import gcd
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from symfold.boards.diagrams.prices import (
    Prices,
    bounding_prices,
    counting_bound,
    layer_prices,
    score_prices,
    worths,
)
from symfold.boards.model.board import Board
from symfold.boards.model.fold import Fold
from symfold.boards.model.lattice import Ints
from symfold.boards.model.marks import Marks
from symfold.boards.model.patterns import repaired
from symfold.boards.model.penalty import penalty_edges
from symfold.boards.model.shape import Shape
from symfold.boards.model.symmetry import symmetries
from symfold.boards.search.protocol import Task

ARCS_PER_SECOND = 15 * 10**6  # for a diagram task's `effort`


@dataclass(frozen=True)
class Goal:
    """A score to maximise: `Board.score`, or else minus the penalty of the first `layers`.

    With `marks`, only the boards that fit them count. With a `fold`, `shape` is the folded shape,
    to which the marks and the boards belong, and a board's score is that of its unfolded board.
    """

    shape: Shape
    layers: int | None = None
    marks: Marks | None = None
    fold: Fold | None = None

    @classmethod
    def through(cls, shape: Shape, layers: int) -> "Goal":
        """The goal for the first layers. Of any weights, only their number matters: it is a cap."""
        if shape.weights:
            shape = replace(shape, weights=None, max_value=shape.top_value)
        return cls(shape, min(layers, shape.top_value))

    @property
    def whole(self) -> Shape:
        """The shape that was asked about."""
        return self.fold.whole if self.fold else self.shape

    @property
    def is_restricted(self) -> bool:
        return bool(self.marks or self.fold)

    @property
    def has_prices(self) -> bool:
        """Whether a diagram can tell the score. A fold drops edges, which the layers count."""
        return self.layers is None or self.fold is None

    @cached_property
    def symmetries(self) -> Ints:
        """The rows of `symmetries(shape)` that keep the marks and the score."""
        group = self.fold.symmetries if self.fold else symmetries(self.shape)
        if self.marks is None:
            return group
        table = self.marks.table
        return group[[np.array_equal(table[image], table) for image in group]]

    def admits(self, board: Board) -> bool:
        """Whether a valid board fits the marks."""
        if self.marks is None:
            return True
        return bool(self.marks.table[np.arange(self.shape.size), board.values - 1].all())

    def within(self, marks: Marks | None, fold: Fold | None) -> "Goal":
        """The goal for the boards of the shape that fit the marks and have the fold's symmetry."""
        if fold is None:
            return replace(self, marks=marks)
        return Goal(fold.shape, self.layers, marks and fold.folded_marks(marks), fold)

    def folded(self, board: Board) -> Board:
        return self.fold.folded(board) if self.fold else board

    def unfolded(self, board: Board) -> Board:
        return self.fold.unfolded(board) if self.fold else board

    def score(self, board: Board) -> int:
        board = self.unfolded(board)
        if self.layers is None:
            return board.score
        lower_ends = board.values[penalty_edges(board)].min(axis=1)
        return -int((lower_ends <= self.layers).sum())

    @property
    def ceiling(self) -> int:
        """The score of a model of the SAT encoding that costs nothing."""
        return self.whole.ceiling if self.layers is None else 0

    @property
    def grain(self) -> int:
        """Any two scores differ by a multiple of this."""
        worth = worths(self.whole)
        return gcd(*(other - worth[0] for other in worth)) or 1

    def rounded(self, bound: int) -> int:
        """The bound, lowered to a number that could be a score."""
        return bound - (bound - self.ceiling) % self.grain

    def first_bound(self) -> int:
        """A bound that needs no search."""
        return self.rounded(counting_bound(self.whole)) if self.layers is None else 0

    def prices(self) -> Prices:
        """They know nothing of the marks. The goal must be one that `has_prices`."""
        if self.layers is not None:
            return layer_prices(self.shape, self.layers)
        prices = score_prices(self.shape)
        return _of_unfolded(prices, self.fold) if self.fold else prices

    def bounding_prices(self) -> Prices:
        """Prices that serve for a bound, but may not tell a board's score."""
        if self.layers is None and self.fold is None:
            return bounding_prices(self.shape)
        return self.prices()

    def filled(self, board: Board) -> Board:
        """The board with sensible values in the layers that the goal does not count."""
        filled = repaired(board.shape, board.values)
        is_no_worse = self.admits(filled) and self.score(filled) >= self.score(board)
        return filled if is_no_worse else board

    def claim(self, score: int) -> str:
        """A score as people know it, such as "penalty 39"."""
        if self.layers is not None:
            return f"penalty {-score} through layer {self.layers}"
        if self.shape.weights:
            return f"weighted sum {score}"
        return f"penalty {len(self.whole.edges) - score}"


def _of_unfolded(prices: Prices, fold: Fold) -> Prices:
    """From prices for the score of a folded board, those for the score of its unfolded board.

    That is the folded score times the most copies that a node has, less each node's worth for
    every copy that it lacks.
    """
    most = int(fold.copies.max())
    lacking = np.outer(most - fold.copies, worths(fold.shape))
    regrets = most * prices.regrets + prices.unit * lacking
    least = regrets.min(axis=1)
    return replace(
        prices,
        constant=most * prices.constant - int(least.sum()),
        equal=tuple(most * price for price in prices.equal),
        doubled=tuple(most * price for price in prices.doubled),
        regrets=regrets - least[:, None],
    )


@dataclass
class Terms:
    """The terms on which a proof runs. Its methods share one of these."""

    leading: bool = False  # whether the proof is the run's purpose
    memory: float = 700 << 20  # the bytes that one task's arrays may take
    workers: int = 1
    is_cluster: bool = False
    folder: Path | None = None  # for diagrams that are too large for the memory and the store

    @property
    def all_memory(self) -> float:
        """What a task may take if it is the only one."""
        return self.memory * (1 if self.is_cluster else self.workers)


@dataclass(frozen=True)
class Outcome:
    bound: int | None = None  # on the goal's score, with no assumption
    board: Board | None = None
    notes: Any = None  # for the method that made the task


class BoundMethod(Protocol):
    """One way to lower the bound, a task at a time."""

    name: str
    notes: Any  # a frozen dataclass with its whole progress, which is kept in the store

    def task(self, score: int, bound: int) -> Task | None:
        """The next step, given the best score and bound so far."""

    def absorb(self, task: Any, outcome: Outcome) -> object: ...
