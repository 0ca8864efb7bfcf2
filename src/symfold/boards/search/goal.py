"""What a proof is about, and what one of its tasks brings back."""

from dataclasses import dataclass, replace
from math import gcd
from typing import Any, Protocol

from symfold.boards.diagrams.prices import (
    Prices,
    bounding_prices,
    counting_bound,
    layer_prices,
    score_prices,
    worths,
)
from symfold.boards.model.board import Board
from symfold.boards.model.patterns import repaired
from symfold.boards.model.penalty import penalty_edges
from symfold.boards.model.shape import Shape
from symfold.boards.search.protocol import Task

ARCS_PER_SECOND = 15 * 10**6  # for a diagram task's `effort`


def time_for(arcs: float) -> str:
    """How long one core takes to make so many arcs, such as "3 min"."""
    seconds = arcs / ARCS_PER_SECOND
    if seconds < 100:
        return f"{seconds:.0f} s"
    if seconds < 100 * 60:
        return f"{seconds / 60:.0f} min"
    return f"{seconds / 3600:.0f} h"


@dataclass(frozen=True)
class Goal:
    """A score to maximise: `Board.score`, or else minus the penalty of the first `layers`."""

    shape: Shape
    layers: int | None = None

    @classmethod
    def through(cls, shape: Shape, layers: int) -> "Goal":
        """The goal for the first layers. Of any weights, only their number matters: it is a cap."""
        if shape.weights:
            shape = replace(shape, weights=None, max_value=shape.top_value)
        return cls(shape, min(layers, shape.top_value))

    def score(self, board: Board) -> int:
        if self.layers is None:
            return board.score
        lower_ends = board.values[penalty_edges(board)].min(axis=1)
        return -int((lower_ends <= self.layers).sum())

    @property
    def ceiling(self) -> int:
        """The score of a model of the SAT encoding that costs nothing."""
        return self.shape.ceiling if self.layers is None else 0

    @property
    def grain(self) -> int:
        """Any two scores differ by a multiple of this."""
        worth = worths(self.shape)
        return gcd(*(other - worth[0] for other in worth)) or 1

    def rounded(self, bound: int) -> int:
        """The bound, lowered to a number that could be a score."""
        return bound - (bound - self.ceiling) % self.grain

    def first_bound(self) -> int:
        """A bound that needs no search."""
        return self.rounded(counting_bound(self.shape)) if self.layers is None else 0

    def prices(self) -> Prices:
        if self.layers is None:
            return score_prices(self.shape)
        return layer_prices(self.shape, self.layers)

    def bounding_prices(self) -> Prices:
        """Prices that serve for a bound, but may not tell a board's score."""
        return bounding_prices(self.shape) if self.layers is None else self.prices()

    def filled(self, board: Board) -> Board:
        """The board with sensible values in the layers that the goal does not count."""
        return max(repaired(board.shape, board.values), board, key=self.score)

    def claim(self, score: int) -> str:
        """A score as people know it, such as "penalty 39"."""
        if self.layers is not None:
            return f"penalty {-score} through layer {self.layers}"
        if self.shape.weights:
            return f"weighted sum {score}"
        return f"penalty {len(self.shape.edges) - score}"


@dataclass
class Terms:
    """The terms on which a proof runs. Its methods share one of these."""

    leading: bool = False  # whether the proof is the run's purpose
    memory: float = 700 << 20  # the bytes that one task's arrays may take


@dataclass(frozen=True)
class Outcome:
    bound: int | None = None  # on the goal's score, with no assumption
    board: Board | None = None
    notes: Any = None  # for the method that made the task


class BoundMethod(Protocol):
    """One way to lower the bound, a task at a time. `notes` is its whole progress, as JSON data."""

    name: str
    notes: dict[str, Any]

    def task(self, score: int, bound: int) -> Task | None:
        """The next step, given the best score and bound so far.

        A method has one task running at a time, but for `CaseBound`.
        """

    def absorb(self, task: Any, outcome: Outcome) -> None: ...
