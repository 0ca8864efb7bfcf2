"""What attempts on one part of a shape's boards have shown. Nothing here bounds the whole shape."""

from dataclasses import dataclass
from typing import NamedTuple

from symfold.boards.model.board import Board


class Attempted(NamedTuple):
    """One attempt: cores in three layers, and then a descent in four."""

    board: Board | None  # the best that was met, which may miss the target
    bound: int  # from the cores
    exact: bool  # three layers can be filled at the bound
    floor: int  # no board of the part has a lower penalty
    core_effort: float  # the effort before the fourth layer
    effort: float


@dataclass
class Attempts:
    """All attempts so far. This is the part's checkpoint in the store."""

    tries: int = 0
    stalls: int = 0  # tries that neither found a better board nor ruled one out
    bound: int = 0
    exact: bool = False
    floor: int = 0
    core_effort: float = 0.0  # of the last try

    def add(self, attempted: Attempted, target: int) -> None:
        has_gained = attempted.board is not None and attempted.board.penalty <= target
        has_ruled_out = attempted.floor > max(self.floor, min(attempted.bound, target))
        self.tries += 1
        self.stalls += not (has_gained or has_ruled_out)
        self.bound = max(self.bound, attempted.bound)
        self.exact |= attempted.exact
        self.floor = max(self.floor, attempted.floor)
        self.core_effort = attempted.core_effort

    def likely_penalty(self, inexact_gap: float) -> float:
        """That of the part's best board, if a bound that is not exact is so far below it."""
        return max(self.floor, self.bound + (0 if self.exact else inexact_gap))

    def gap(self, order: int) -> int:
        """How far above the bound the next attempt asks for its first board."""
        return 2 + order // 40 + max(0, self.floor - self.bound)
