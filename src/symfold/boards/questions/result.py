"""The result of a search for the best board of a shape."""

from dataclasses import dataclass
from typing import Any

from symfold.boards.model.board import Board
from symfold.boards.model.restriction import UNRESTRICTED, Restriction
from symfold.boards.reports.scores import Fields, board_fields, run_fields, summary


@dataclass(frozen=True)
class Result:
    """The best board of one shape. It is verified, and in the store if there is one.

    Attributes:
        board: The board.
        bound: No board has a higher `score`. This is proved with no assumption.
        method: What found the board.
        seconds: When the board was first held, from the start of the search.
        interrupted: Whether Ctrl-C or `stop` ended the search.
        lost: The number of tasks whose process died or outgrew the memory budget.
        seed: The seed of the search.
        restriction: The marks and the symmetry that were asked for. The bound holds only for
            the boards that keep to them.
    """

    board: Board
    bound: int
    method: str
    seconds: float
    interrupted: bool = False
    lost: int = 0
    seed: int = 0
    restriction: Restriction = UNRESTRICTED

    @property
    def optimal(self) -> bool:
        """Whether the board meets the bound."""
        return self.board.score >= self.bound

    @property
    def origin(self) -> dict[str, Any]:
        """The attributes that the results of the other questions share with this one."""
        names = "interrupted", "method", "lost", "seed", "restriction"
        return {name: getattr(self, name) for name in names}

    def summary(self) -> str:
        """One line: the scores, and how they stand against the bound and the best known."""
        return summary(self.board, self.bound, self.seconds, self.restriction.among())

    def to_dict(self) -> Fields:
        """What `--json` prints."""
        fields = board_fields(self.board, self.bound) | self.restriction.to_dict()
        fields["seconds"] = round(self.seconds, 3)
        return fields | run_fields(self.method, self.seed, self.interrupted, self.lost)

    def _repr_svg_(self) -> str:
        return self.board._repr_svg_()
