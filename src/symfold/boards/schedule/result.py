"""What a board search reports, while it runs and when it ends."""

from dataclasses import dataclass

from symfold.boards.model.board import Board


@dataclass(frozen=True)
class Result:
    """The best board of one shape. It is verified, and in the store if there is one."""

    board: Board
    bound: int  # on `board.score`, proved with no assumption
    method: str
    seconds: float  # when the board was first held, from the start of the search
    interrupted: bool = False  # by Ctrl-C

    @property
    def optimal(self) -> bool:
        return self.board.score >= self.bound

    def _repr_svg_(self) -> str:
        return self.board._repr_svg_()


@dataclass(frozen=True)
class Progress:
    """Sent after each task, and several times a second besides."""

    results: tuple[Result, ...]  # one per shape
    seconds: float
    tasks: int  # ended so far: the work that `Budget.work` limits
    lost: int  # of those, the ones whose process died or outgrew the memory budget
