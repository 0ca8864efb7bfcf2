"""The least penalty through the first layers."""

from dataclasses import dataclass, replace
from typing import Unpack

from symfold.boards.model.board import Board
from symfold.boards.model.marks import Marks
from symfold.boards.model.restriction import UNRESTRICTED, Restriction, Symmetric
from symfold.boards.questions.context import Context, Running, ShapeLike, open_context
from symfold.boards.questions.prove import PROVE_SECONDS, find_optimum
from symfold.boards.questions.question import Question
from symfold.boards.questions.result import Result
from symfold.boards.reports.scores import Fields, cell_fields, run_fields, shape_fields
from symfold.boards.search.goal import Goal
from symfold.run.progress import Progress


@dataclass(frozen=True)
class LayerResult:
    """The least penalty found through the first layers.

    Attributes:
        board: A board with that penalty. Its higher layers are merely valid.
        penalty: The number of its unused edges whose lower end holds at most `layers`.
        lower_bound: No board has a lower such penalty.
        layers: The number of layers that count.
        interrupted, lost, seed, method, restriction: As in `Result`.
    """

    board: Board
    penalty: int
    lower_bound: int
    interrupted: bool = False
    layers: int = 1
    lost: int = 0
    seed: int = 0
    method: str = "proof"
    restriction: Restriction = UNRESTRICTED

    @property
    def optimal(self) -> bool:
        """Whether the penalty meets the bound."""
        return self.penalty <= self.lower_bound

    def summary(self) -> str:
        """One line: the penalty, and how it stands against the bound."""
        standing = "optimal" if self.optimal else f"proved lower bound {self.lower_bound}"
        claim = f"penalty {self.penalty} through layer {self.layers}"
        return f"{self.board.shape.title}: {claim}, {standing}{self.restriction.among()}"

    def to_dict(self) -> Fields:
        """What `board prove --layers K --json` prints."""
        fields = shape_fields(self.board.shape)
        fields |= {"layers": self.layers, "penalty": self.penalty}
        fields |= {"optimal": self.optimal, "lower_bound": self.lower_bound}
        fields |= self.restriction.to_dict() | cell_fields(self.board)
        return fields | run_fields(self.method, self.seed, self.interrupted, self.lost)


def prove_layers(
    shape: ShapeLike | None,
    layers: int,
    *,
    marks: Marks | None = None,
    symmetric: Symmetric | None = None,
    **running: Unpack[Running],
) -> LayerResult:
    """Find and prove the least penalty that any valid board has in its first layers.

    Args:
        layers: Count the unused edges whose lower end holds at most this value.
        running: As for `solve`. The default `budget` is 10 minutes.
        shape, marks, symmetric: As for `solve`. Weights play no part, except as a cap.

    Returns:
        The least penalty found, with a board that has it and a proved lower bound.

    Raises:
        InputError, NoBoardError, ConnectionError: As for `solve`, or `layers` is below 1.
    """
    question = Question.about(shape, marks, symmetric).through(layers)
    with open_context(PROVE_SECONDS, question.shape, **running) as context:
        return find_least_penalty(context, question, layers)


def find_least_penalty(
    context: Context, question: Question, layers: int, share: float = 1.0
) -> LayerResult:
    """The question must be one `through` the layers."""

    def penalty(result: Result) -> int:
        return -Goal(question.shape, question.layers).score(result.board)

    def standing(result: Result) -> Progress:
        stage = f"proving the penalty of {question.shape.name} through layer {question.layers}"
        return Progress(stage=stage, lower_bound=-result.bound, upper_bound=penalty(result))

    result = find_optimum(context, question, share=share, standing=standing)
    found = LayerResult(result.board, penalty(result), -result.bound, layers=layers)
    return replace(found, **result.origin)
