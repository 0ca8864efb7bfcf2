"""The smallest dominating set, which is the layer 1 of the best board with values 1 and 2."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Unpack

import numpy as np

from symfold.boards.model.board import Board
from symfold.boards.model.marks import Marks
from symfold.boards.model.restriction import UNRESTRICTED, Restriction, Symmetric
from symfold.boards.model.shape import Shape
from symfold.boards.questions.context import Context, Running, ShapeLike, open_context
from symfold.boards.questions.prove import PROVE_SECONDS, find_optimum
from symfold.boards.questions.question import Question
from symfold.boards.questions.result import Result
from symfold.boards.reports.scores import Fields, cell_fields, run_fields, shape_fields
from symfold.run.progress import Progress


@dataclass(frozen=True)
class Domination:
    """The smallest dominating set found.

    Attributes:
        board: The set as the 1s of a board whose other cells hold 2.
        lower_bound: No dominating set has fewer cells.
        interrupted, method, lost, seed, restriction: As in `Result`.
    """

    board: Board
    lower_bound: int
    interrupted: bool = False
    method: str = "proof"
    lost: int = 0
    seed: int = 0
    restriction: Restriction = UNRESTRICTED

    @property
    def cells(self) -> tuple[int, ...]:
        """The numbers of the cells in the set."""
        return tuple(np.flatnonzero(self.board.values == 1).tolist())

    @property
    def nodes(self) -> tuple[Hashable, ...]:
        """The nodes in the set, as the objects that the graph was made of. On a grid, `cells`."""
        return tuple(self.board.shape.labels[cell] for cell in self.cells)

    @property
    def optimal(self) -> bool:
        """Whether the size of the set meets the bound."""
        return len(self.cells) <= self.lower_bound

    def summary(self) -> str:
        """One line: the size, and how it stands against the bound."""
        standing = "optimal" if self.optimal else f"proved lower bound {self.lower_bound}"
        claim = f"the 1s are a dominating set of size {len(self.cells)}"
        return f"{self._plain_shape.title}: {claim}, {standing}{self.restriction.among()}"

    def to_dict(self) -> Fields:
        """What `board prove --dominate --json` prints."""
        fields = shape_fields(self._plain_shape)
        fields["dominating_set"] = len(self.cells)
        fields |= {"optimal": self.optimal, "lower_bound": self.lower_bound}
        fields |= self.restriction.to_dict() | cell_fields(self.board)
        return fields | run_fields(self.method, self.seed, self.interrupted, self.lost)

    @property
    def _plain_shape(self) -> Shape:
        return replace(self.board.shape, max_value=None)


def dominate(
    shape: ShapeLike | None = None,
    *,
    marks: Marks | None = None,
    symmetric: Symmetric | None = None,
    **running: Unpack[Running],
) -> Domination:
    """Find the fewest cells such that every other cell is beside one of them.

    Args:
        running: As for `solve`. The default `budget` is 10 minutes.
        shape, symmetric: As for `solve`. A cap and weights play no part.
        marks: A cell that may hold only 1 is in the set, and one that may not hold 1 is not.

    Returns:
        The smallest set found, with a proved lower bound.

    Raises:
        InputError, NoBoardError, ConnectionError: As for `solve`.
    """
    question = Question.about(shape, marks, symmetric, may_be_empty=True).dominating()
    with open_context(PROVE_SECONDS, question.shape, **running) as context:
        return find_dominating_set(context, question)


def find_dominating_set(context: Context, question: Question, share: float = 1.0) -> Domination:
    """The question must be a `dominating` one."""
    if not question.shape.size:
        return Domination(Board(question.shape, []), 0, seed=context.seed)
    result = find_optimum(context, question, share=share, standing=_standing)
    return Domination(result.board, _least_size(result), **result.origin)


def _least_size(result: Result) -> int:
    """Before the proof's first report, the bound on the score is only the number of edges."""
    return max(1, result.board.shape.size - result.bound)


def _standing(result: Result) -> Progress:
    """In sizes of sets, not scores. The raw score is the number of cells outside the set."""
    shape = result.board.shape
    return Progress(
        stage=f"dominating {shape.name}",
        lower_bound=_least_size(result),
        upper_bound=shape.size - result.board.raw,
    )
