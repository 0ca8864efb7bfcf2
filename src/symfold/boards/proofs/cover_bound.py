"""Boards of the values 1 and 2 by integer programming: the 1s are a dominating set."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from symfold.boards.diagrams.prices import worths
from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.proofs.goal import Goal, Outcome, Terms

if TYPE_CHECKING:
    from symfold.boards.proofs.covering import Needs

_SMALL_PART = 400  # needs; the first task solves such parts, and only relaxes the larger
_FIRST_NODES = 20
_WINDOW_NODES = 10
_FIRST_WINDOW = 150  # needs
_CELLS_PER_ROUND = 3000  # of windows in one task
_PATIENCE = 2  # fruitless tasks of windows before the whole is tried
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
        from symfold.boards.proofs.covering import components, least_cover, reduced, rounded_cover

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
class WindowsTask:
    """Cover one ball of cells after another afresh, with the rest of the set held fixed."""

    incumbent: Board
    window: int
    seed: int
    effort: float = 1.0

    def __call__(self) -> Outcome:
        from symfold.boards.proofs.covering import least_cover, reduced

        shape = self.incumbent.shape
        rng = np.random.default_rng(self.seed)
        every_need = _needs(shape)
        chosen = _ones(self.incumbent)
        size = len(chosen)
        for centre in rng.integers(shape.size, size=1 + _CELLS_PER_ROUND // self.window).tolist():
            ball = _ball(shape, centre, self.window)
            kept = chosen - ball
            near = set().union(*(every_need[cell] for cell in chosen & ball))
            unmet = {cell: every_need[cell] for cell in sorted(near) if not every_need[cell] & kept}
            forced, needs = reduced(unmet)
            if needs:
                forced |= least_cover(needs, chosen, _WINDOW_NODES).chosen
            if len(kept | forced) <= len(chosen):
                chosen = kept | forced
        return Outcome(board=_board(shape, chosen) if len(chosen) < size else None)


class CoverBound:
    """Tries the whole problem with ever more nodes, and in between shrinks the set by windows."""

    name = "cover"

    def __init__(self, goal: Goal, terms: Terms) -> None:
        shape = goal.shape
        worth = worths(shape)
        is_domination = goal.layers is None and len(worth) == 2 and worth[1] > worth[0]
        self._applies = is_domination and len(shape.edges) <= _MAX_EDGES
        self._terms = terms
        self.incumbent: Board | None = None  # the search keeps this up to date
        self.notes: dict[str, Any] = {"round": 0, "windows": 0, "fruitless": 0}

    def task(self, score: int, bound: int) -> CoverTask | WindowsTask | None:
        notes = self.notes
        board = self.incumbent
        if not self._applies or board is None:
            return None
        if notes["round"] == 0:
            return CoverTask(board, _SMALL_PART, _FIRST_NODES)
        if notes["round"] >= _MAX_ROUNDS_ASIDE and not self._terms.leading:
            return None
        window = _FIRST_WINDOW * (notes["round"] + notes["fruitless"])
        if notes["fruitless"] < _PATIENCE and 2 * window < board.shape.size:
            return WindowsTask(board, window, notes["windows"])
        return CoverTask(board, board.shape.size, _FIRST_NODES * 5 ** min(notes["round"], 10))

    def absorb(self, task: CoverTask | WindowsTask, outcome: Outcome) -> None:
        notes = self.notes
        if isinstance(task, CoverTask):
            notes.update(round=notes["round"] + 1, fruitless=0)
        else:
            notes["windows"] += 1
            notes["fruitless"] += outcome.board is None


def _needs(shape: Shape) -> "Needs":
    return {cell: {cell, *others} for cell, others in enumerate(shape.neighbours)}


def _ones(board: Board) -> set[int]:
    return set(np.flatnonzero(board.values == 1).tolist())


def _board(shape: Shape, ones: set[int]) -> Board:
    values = np.full(shape.size, 2)
    values[sorted(ones)] = 1
    return Board(shape, values)


def _ball(shape: Shape, centre: int, size: int) -> set[int]:
    """The cells that a breadth-first search reaches first."""
    ball = [centre]
    seen = {centre}
    for cell in ball:  # the list grows as it is read
        if len(ball) >= size:
            break
        ball += [other for other in shape.neighbours[cell] if other not in seen]
        seen.update(shape.neighbours[cell])
    return set(ball[:size])
