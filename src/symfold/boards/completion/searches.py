"""The two searches that keep to a goal's restriction, where the other finders know of none."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from symfold.boards.model.board import Board
from symfold.boards.model.penalty import penalty_edges
from symfold.boards.search.goal import Goal
from symfold.boards.search.protocol import Findings

_FIT_CELLS = 36  # around each cell that misses its marks
_MAX_MISFITS = 12  # with more, little of the board would be left to build on
_FIRST_CELLS = 30
_FEWEST_CELLS = 4
_WINDOWS_PER_TASK = 4
_CELLS_PER_SECOND = 250
_OVERDRAFT = 3  # a task may take this many times the effort expected of it


class Refitted(NamedTuple):
    board: Board | None
    effort: float


@dataclass(frozen=True, eq=False)
class Refit:
    """Solve windows of `size` cells around each group of centres, one group after another."""

    goal: Goal
    board: Board
    centres: list[list[int]]
    size: int

    @property
    def effort(self) -> float:
        copies = self.goal.whole.size / self.goal.shape.size
        return sum(map(len, self.centres)) * self.size * copies / _CELLS_PER_SECOND

    def __call__(self) -> Refitted:
        from symfold.boards.completion.fitting import Window, around

        goal = self.goal
        board = self.board
        effort = 0.0
        for centres in self.centres:
            window = Window(goal, board, around(goal.shape, centres, self.size))
            found = window.best_filling(_OVERDRAFT * self.effort / len(self.centres))
            effort += window.effort
            if found and (not goal.admits(board) or goal.score(found) >= goal.score(board)):
                board = found
        return Refitted(board if goal.admits(board) else None, effort)


class FitSearch:
    """Takes the best board that misses the marks, and mends its images where they miss them."""

    name = "fit"

    def __init__(self, goal: Goal) -> None:
        self._goal = goal
        self._score = -np.inf  # of the board that the images are of
        self._images: list[Board] = []
        self._tries = 0

    def offer(self, board: Board) -> None:
        from symfold.boards.completion.fitting import misfits, nearest_images

        score = self._goal.score(board)
        if score > self._score or (score == self._score and not self._images):
            self._tries = 0 if score > self._score else self._tries
            self._score = score
            images = nearest_images(self._goal, board)
            self._images = [b for b in images if len(misfits(self._goal, b)) <= _MAX_MISFITS]

    def price(self, best: Board) -> float:
        """The first image is likely to win back most of the gap, and each later one less."""
        gap = (self._score - self._goal.score(best)) / self._goal.grain
        if gap <= 0 or not self._images:
            return np.inf
        return (1 + self._tries) * _FIT_CELLS / _CELLS_PER_SECOND / gap

    def next_task(self, best: Board) -> Refit | None:
        from symfold.boards.completion.fitting import misfits

        if self.price(best) == np.inf:
            return None
        self._tries += 1
        image = self._images.pop(0)
        centres = misfits(self._goal, image)
        return Refit(self._goal, image, [centres] if centres else [], _FIT_CELLS)

    def absorb(self, task: Refit, result: Refitted | None) -> Findings:
        return Findings([result.board] if result and result.board else [])

    def is_stale(self, task: Refit, best: Board) -> bool:
        return False


class RefitSearch:
    """Solves windows of the best board, near its marks and its penalties.

    The windows grow while they are cheap and bring nothing.
    """

    name = "refit"

    def __init__(self, goal: Goal, rng: np.random.Generator) -> None:
        self._goal = goal
        self._rng = rng
        self._size = float(_FIRST_CELLS)
        self._current: Board | None = None  # drifts among the boards as good as the best
        allowed = goal.marks.allowed if goal.marks else ()
        self._marked = [cell for cell, values in enumerate(allowed) if values is not None]

    def next_task(self, best: Board) -> Refit:
        goal = self._goal
        if self._current is None or goal.score(best) > goal.score(self._current):
            self._current = best
        places = penalty_edges(self._current).ravel().tolist()
        if not places or goal.shape.weights:
            places = list(range(goal.shape.size))
        centres = [int(self._rng.choice(places)) for _ in range(_WINDOWS_PER_TASK)]
        if self._marked:
            centres[0] = int(self._rng.choice(self._marked))
        return Refit(goal, self._current, [[centre] for centre in centres], round(self._size))

    def absorb(self, task: Refit, result: Refitted | None) -> Findings:
        goal = self._goal
        if result is None or result.effort > 2 * task.effort:
            self._size = max(_FEWEST_CELLS, 0.8 * self._size)
        elif result.board and goal.score(result.board) == goal.score(task.board):
            self._size = min(1.1 * self._size, goal.shape.size)
        if result is None or result.board is None or self._current is None:
            return Findings()
        gain = goal.score(result.board) - goal.score(self._current)
        if gain >= 0:
            self._current = result.board
        return Findings([result.board] if gain > 0 else [])

    def is_stale(self, task: Refit, best: Board) -> bool:
        return False
