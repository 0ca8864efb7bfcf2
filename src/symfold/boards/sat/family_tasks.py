"""The two things that a worker does with a family: bound it, and hunt a board in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from symfold.boards.board import Board
from symfold.boards.sat.cores import Core, CoreFinder, finish
from symfold.boards.sat.family import Family
from symfold.boards.sat.window import refill
from symfold.boards.shape import Shape


class Bounded(NamedTuple):
    cores: Sequence[Core]
    bound: int  # no board of the family has a lower penalty


@dataclass(frozen=True)
class Survey:
    """Find cheap cores in the first few layers. They hold for the deeper formulas too."""

    shape: Shape
    family: Family
    cores: Sequence[Core]
    layers: int
    ceiling: int  # stop once the bound is past this penalty
    conflicts: int
    effort: float

    def __call__(self) -> Bounded:
        _, objective = self.family.encode(self.shape, self.layers)
        objective.replay(self.cores)
        CoreFinder(objective).raise_bound(self.ceiling, self.conflicts)
        if objective.impossible:
            return Bounded([], len(self.shape.edges) + 1)
        return Bounded(objective.cores, objective.bound)


class Attempted(NamedTuple):
    board: Board | None
    refuted: bool  # the family has no board within the target


@dataclass(frozen=True)
class Attempt:
    """Ask a fresh Kissat for a board whose first layers cost at most the target.

    Four layers are quicker than five, and the fifth costs only where a loop's length is no multiple
    of 3. The board may then miss the target.
    """

    shape: Shape
    family: Family
    cores: Sequence[Core]
    layers: int
    target: int
    conflicts: int
    seed: int
    effort: float

    def __call__(self) -> Attempted:
        rng = np.random.default_rng(self.seed)
        encoding, objective = self.family.encode(self.shape, self.layers, rng)
        objective.replay(self.cores)
        objective.limit(self.target)
        answer = finish(encoding.formula, self.conflicts)
        if not isinstance(answer, list):
            return Attempted(None, refuted=answer is False)
        return Attempted(_with_best_chains(encoding.decode(answer)), refuted=False)


def _with_best_chains(board: Board) -> Board:
    """The board with its cells above 4, which form chains and loops, filled at the least cost."""
    upper = np.flatnonzero(board.values > 4).tolist()
    return refill(board, upper, 2000, np.random.default_rng(0), lowest=5)[0]
