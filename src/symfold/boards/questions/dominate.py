"""The smallest dominating set, which is the layer 1 of the best board with values 1 and 2."""

from dataclasses import dataclass, replace

import numpy as np

from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.prove.search import ProofSearch
from symfold.boards.questions.best_boards import BestBoards
from symfold.boards.questions.context import Context, ShapeLike, open_context, searchable
from symfold.boards.questions.prove import PROVE_SECONDS
from symfold.boards.questions.result import Result
from symfold.boards.reports.scores import Fields, cell_fields, run_fields, shape_fields
from symfold.boards.schedule.arm import Arm
from symfold.boards.schedule.methods import proof_first
from symfold.boards.search.protocol import Checkpoints
from symfold.run.budget import BudgetLike, as_budget
from symfold.run.progress import OnProgress, Progress, Stop
from symfold.text.outputs import FilePath


@dataclass(frozen=True)
class Domination:
    """The smallest dominating set found.

    Attributes:
        board: The set as the 1s of a board whose other cells hold 2.
        lower_bound: No dominating set has fewer cells.
        interrupted, method, lost, seed: As in `Result`.
    """

    board: Board
    lower_bound: int
    interrupted: bool = False
    method: str = "proof"
    lost: int = 0
    seed: int = 0

    @property
    def cells(self) -> tuple[int, ...]:
        """The numbers of the cells in the set."""
        return tuple(np.flatnonzero(self.board.values == 1).tolist())

    @property
    def optimal(self) -> bool:
        """Whether the size of the set meets the bound."""
        return len(self.cells) <= self.lower_bound

    def summary(self) -> str:
        """One line: the size, and how it stands against the bound."""
        standing = "optimal" if self.optimal else f"proved lower bound {self.lower_bound}"
        claim = f"the 1s are a dominating set of size {len(self.cells)}"
        return f"{self._plain_shape.title}: {claim}, {standing}"

    def to_dict(self) -> Fields:
        """What `board prove --dominate --json` prints."""
        fields = shape_fields(self._plain_shape)
        fields["dominating_set"] = len(self.cells)
        fields |= {"optimal": self.optimal, "lower_bound": self.lower_bound}
        fields |= cell_fields(self.board)
        return fields | run_fields(self.method, self.seed, self.interrupted, self.lost)

    @property
    def _plain_shape(self) -> Shape:
        return replace(self.board.shape, max_value=None)


def dominate(
    shape: ShapeLike,
    *,
    budget: BudgetLike = None,
    seed: int = 0,
    workers: int | None = None,
    store: FilePath | None = None,
    scheduler: str | None = None,
    on_progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Domination:
    """Find the fewest cells such that every other cell is beside one of them.

    Args:
        budget: A `Budget`, or a time limit such as 30 or "5m". The default is 10 minutes.
        shape, seed, workers, store, scheduler, on_progress, stop: As for `solve`. A cap and
            weights play no part.

    Returns:
        The smallest set found, with a proved lower bound.

    Raises:
        InputError, ConnectionError: As for `solve`.
    """
    shape = searchable(shape)
    budget = as_budget(budget, PROVE_SECONDS)
    with open_context(budget, seed, workers, store, scheduler, on_progress, stop, shape) as context:
        return find_dominating_set(context, shape)


def find_dominating_set(context: Context, shape: Shape, share: float = 1.0) -> Domination:
    capped = replace(shape, max_value=2, weights=None)
    (result,) = _SmallestSet(context, [capped], _proof_at_once).run(share)
    lower_bound = _least_size(result)
    return Domination(
        result.board, lower_bound, result.interrupted, result.method, result.lost, result.seed
    )


def _proof_at_once(shape: Shape, checkpoints: Checkpoints, rng: np.random.Generator) -> list[Arm]:
    """The proof needs no board to start from, and its reductions often settle a graph."""
    arms = proof_first(shape, checkpoints, rng)
    for arm in arms:
        if isinstance(arm.search, ProofSearch):
            arm.wait = 0.0
    return arms


def _least_size(result: Result) -> int:
    """Before the proof's first report, the bound on the score is only the number of edges."""
    return max(1, result.board.shape.size - result.bound)


class _SmallestSet(BestBoards):
    """Reports sizes of sets, not scores. The raw score is the number of cells outside the set."""

    def standing(self) -> Progress:
        (result,) = self.results()
        shape = result.board.shape
        return Progress(
            stage=f"dominating {shape.name}",
            lower_bound=_least_size(result),
            upper_bound=shape.size - result.board.raw,
            details=self.details(),
        )
