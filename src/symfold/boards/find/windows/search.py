"""Improving a board by re-solving windows around its penalties, and arcs of its border."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid
from symfold.boards.model.penalty import penalty_edges
from symfold.boards.model.shape import Shape
from symfold.boards.sat.refill import refill
from symfold.boards.search.protocol import Checkpoints, Findings

_WINDOWS_PER_TASK = 6
_CONFLICTS = 4000
_OVERDRAFT = 1.5  # a task may take this many times the effort expected of it
_FIRST_CELLS = 50
_FEWEST_CELLS = 2
_MAX_DEGREES_PER_CELL = 12  # bounds the formula where a window meets dense parts of a graph


class Refilled(NamedTuple):
    board: Board
    unsettled: int  # windows that were too hard to solve exactly, or were not reached


@dataclass(frozen=True)
class Windows:
    """Re-solve a few random windows, one after another."""

    board: Board
    cells: int
    seed: int

    @property
    def effort(self) -> float:
        shape = self.board.shape
        window = self.cells * _density(shape) / 500 + shape.size / 500_000
        return _WINDOWS_PER_TASK * window

    def __call__(self) -> Refilled:
        rng = np.random.default_rng(self.seed)
        board = self.board
        unsettled = _WINDOWS_PER_TASK
        effort_left = _OVERDRAFT * self.effort
        for _ in range(_WINDOWS_PER_TASK):
            found = refill(board, _window(board, self.cells, rng), _CONFLICTS, rng, effort_left)
            board = found.board
            unsettled -= found.is_exact
            effort_left -= found.effort
            if effort_left <= 0:
                break
        return Refilled(board, unsettled)


def _density(shape: Shape) -> float:
    """The size of the formula around one cell, as a multiple of a hexagon's."""
    return max(2.0, float(shape.degrees.mean())) ** 2 / 36


def _window(board: Board, size: int, rng: np.random.Generator) -> list[int]:
    """The cells nearest to a random penalty. Near a border, most windows keep to a few rings."""
    shape = board.shape
    losses = penalty_edges(board).ravel()
    centre = int(rng.choice(losses if losses.size and not shape.weights else shape.size))
    deepest = shape.rings[centre] + rng.integers(1, 3 + int(size**0.5 / 2))
    window = [centre]
    seen = {centre}
    room = _MAX_DEGREES_PER_CELL * size
    for cell in window:
        for other in shape.neighbours[cell]:
            if other not in seen and shape.rings[other] <= deepest:
                room -= len(shape.neighbours[other])
                if len(window) >= size or room < 0:
                    return window
                window.append(other)
                seen.add(other)
    return window


class WindowSearch:
    """For any shape. Windows grow while they are solved exactly and bring nothing."""

    name = "windows"

    def __init__(self, shape: Shape, checkpoints: Checkpoints, rng: np.random.Generator) -> None:
        self._shape = shape
        self._rng = rng
        self._cells = max(_FEWEST_CELLS, _FIRST_CELLS / max(1, _density(shape)))
        self._current: Board | None = None  # drifts among the boards as good as the best

    def next_task(self, best: Board) -> Windows:
        if self._current is None or best.score > self._current.score:
            self._current = best
        return Windows(self._current, round(self._cells), int(self._rng.integers(1 << 31)))

    def absorb(self, task: Windows, result: Refilled | None) -> Findings:
        if result is None:
            self._resize(0.5)
            return Findings()
        if result.board.score == task.board.score:
            self._resize(1.06 - 0.04 * result.unsettled)
        before = self._current or task.board
        self._current = _merged(before, task.board, result.board)
        return Findings([self._current] if self._current.score > before.score else [])

    def is_stale(self, task: Windows, best: Board) -> bool:
        return False

    def _resize(self, factor: float) -> None:
        self._cells = max(_FEWEST_CELLS, min(self._cells * factor, self._shape.size))


def _merged(current: Board, old: Board, new: Board) -> Board:
    """The best of: the changes from old to new made to the current board, new, and current."""
    patched = Board(new.shape, np.where(new.values != old.values, new.values, current.values))
    candidates = [patched, new, current] if is_valid(patched) else [new, current]
    return max(candidates, key=lambda board: board.score)
