"""Boards of the values 1 and 2 by integer programming: the 1s are a dominating set."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from symfold.boards.diagrams.prices import worths
from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.search.goal import Goal, Outcome, Terms

if TYPE_CHECKING:
    from symfold.boards.domination.covering import Needs

_SMALL_PART = 400  # needs; the first task solves such parts, and only relaxes the larger
_FIRST_NODES = 20
_FIRST_STEPS = 200_000
_STEPS_PER_SECOND = 200_000
_PATIENCE = 2  # fruitless local searches before the whole is tried again
_MAX_ROUNDS_ASIDE = 2  # where the proof is not the run's purpose
_MAX_EDGES = 200_000


@dataclass(frozen=True, eq=False)
class CoverTask:
    """Reduce the whole problem, and solve its parts of up to `most_needs` by branch and bound."""

    incumbent: Board
    most_needs: int
    most_nodes: int

    @property
    def effort(self) -> float:
        return min(self.most_needs, self.incumbent.shape.size) * (1 + self.most_nodes / 50) / 500

    def __call__(self) -> Outcome:
        from symfold.boards.domination.covering import (
            components,
            least_cover,
            reduced,
            rounded_cover,
        )

        shape = self.incumbent.shape
        known = _ones(self.incumbent)
        chosen, needs = reduced(_needs(shape))
        least = len(chosen)
        for part in components(needs):
            if len(part) <= self.most_needs:
                cover = least_cover(part, known, self.most_nodes)
            else:
                cover = rounded_cover(part)
            chosen |= cover.chosen
            least += cover.lower_bound
        low, high = worths(shape)
        bound = high * shape.size - (high - low) * least
        return Outcome(bound, _board(shape, chosen) if len(chosen) < len(known) else None)


@dataclass(frozen=True, eq=False)
class ShrinkTask:
    """Reduce the problem, and look for a smaller set by local search."""

    incumbent: Board
    steps: int
    seed: int

    @property
    def effort(self) -> float:
        return self.steps / _STEPS_PER_SECOND

    def __call__(self) -> Outcome:
        from symfold.boards.domination.covering import reduced
        from symfold.boards.domination.weighting import smaller_cover

        shape = self.incumbent.shape
        known = _ones(self.incumbent)
        chosen, needs = reduced(_needs(shape))
        if needs:
            chosen |= smaller_cover(needs, known, self.steps, self.seed)
        return Outcome(board=_board(shape, chosen) if len(chosen) < len(known) else None)


class CoverBound:
    """Tries the whole problem with ever more nodes, and in between tries to shrink the set."""

    name = "cover"

    def __init__(self, goal: Goal, terms: Terms) -> None:
        shape = goal.shape
        worth = worths(shape)
        is_domination = goal.layers is None and len(worth) == 2 and worth[1] > worth[0]
        self._applies = is_domination and not goal.is_restricted and len(shape.edges) <= _MAX_EDGES
        self._terms = terms
        self.incumbent: Board | None = None  # the search keeps this up to date
        self.notes: dict[str, Any] = {"round": 0, "shrinks": 0, "fruitless": 0}

    def task(self, score: int, bound: int) -> CoverTask | ShrinkTask | None:
        notes = self.notes
        board = self.incumbent
        if not self._applies or board is None:
            return None
        if notes["round"] == 0:
            return CoverTask(board, _SMALL_PART, _FIRST_NODES)
        if notes["round"] >= _MAX_ROUNDS_ASIDE and not self._terms.leading:
            return None
        if notes["fruitless"] < _PATIENCE:
            steps = _FIRST_STEPS * notes["round"] * (1 + notes["fruitless"])
            return ShrinkTask(board, steps, notes["shrinks"])
        return CoverTask(board, board.shape.size, _FIRST_NODES * 5 ** min(notes["round"], 10))

    def absorb(self, task: CoverTask | ShrinkTask, outcome: Outcome) -> None:
        notes = self.notes
        if isinstance(task, CoverTask):
            notes.update(round=notes["round"] + 1, fruitless=0)
        else:
            notes["shrinks"] += 1
            notes["fruitless"] += outcome.board is None


def _needs(shape: Shape) -> "Needs":
    return {cell: {cell, *others} for cell, others in enumerate(shape.neighbours)}


def _ones(board: Board) -> set[int]:
    return set(np.flatnonzero(board.values == 1).tolist())


def _board(shape: Shape, ones: set[int]) -> Board:
    values = np.full(shape.size, 2)
    values[sorted(ones)] = 1
    return Board(shape, values)
