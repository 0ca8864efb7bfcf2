"""The schedule of annealing: ever slower coolings of the whole board, and windows of the best.

A cooling from a melt wins on irregular graphs. On a large grid it freezes into patches that do not
fit together, and mending the best board wins. Each gets the more time while it looks the better.

- `Cool` melts the whole board and cools it, each time twice as slowly as the last, up to a limit
  at which it just starts again. With weights, the first coolings try several scales of heat.
- `Reheat` melts windows round the best board's defects. They widen and cool more slowly as gains
  grow rare. Gains that workers make in different windows at once are merged.
- `Regrow` reheats a fresh ideal pattern once that stalls, for as long as it is catching up.
"""

from collections import deque
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from symfold.boards.find.anneal.tasks import (
    Cool,
    Cooled,
    Gain,
    Regrow,
    Regrown,
    Reheat,
    Reheated,
    sweep_work,
)
from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape
from symfold.boards.search.protocol import Checkpoints, Findings

FIRST_WORK = 4_000_000
MAX_WORK = 32_000_000
FIRST_SWEEPS = 400
SWEEPS_PER_CELL = 500  # coolings stop growing here: on a small board, many beat one very long one
HOPEFUL_SHARE, OTHER_SHARE = 0.8, 0.1  # of the tasks, for the coolings
RIVAL_SHARE = 0.6  # of the other tasks on a grid, once the best board's windows have stalled
RIVAL_REACH = 5  # a rival is dropped once this many times its last rise would not catch up
MAX_PATIENCE = 6
MAX_GAINS = 500
MAX_UNITS = 5


@dataclass
class _Cooling:
    values: Ints
    unit: float
    total: int
    done: int = 0
    running: bool = False


class AnnealSearch:
    """Keeps the `Search` protocol. All that a later run needs of it is the best board."""

    name = "anneal"

    def __init__(self, shape: Shape, checkpoints: Checkpoints, rng: np.random.Generator) -> None:
        self._shape = shape
        self._rng = rng
        self._untried_units = _units(shape)
        self._unit = self._untried_units[0]
        self._sweeps = max(FIRST_SWEEPS, FIRST_WORK // sweep_work(shape))
        self._cooling = self._next_cooling()
        self._cooled_score: int | None = None  # the best that a cooling has ended with
        self._hopeful = shape.kind == "graph" or shape.top_value <= shape.degrees.max()
        self._hopeful |= shape.weights is not None
        self._credit = float(self._hopeful)
        self._board: Board | None = None  # as good as the run's best, but free to drift
        self._gains: deque[Gain] = deque(maxlen=MAX_GAINS)
        self._rivals: list[Board] = []  # that may yet overtake it
        self._work = FIRST_WORK
        self._stalls = 0

    def next_task(self, best: Board) -> Cool | Reheat | Regrow:
        if self._board is None or best.score > self._board.score:
            self._board = best
        seed = int(self._rng.integers(1 << 62))
        cooling = self._cooling
        self._credit = min(self._credit + (HOPEFUL_SHARE if self._hopeful else OTHER_SHARE), 2)
        if self._credit >= 1 and not cooling.running:
            self._credit = self._credit - 1
            cooling.running = True
            left = cooling.total - cooling.done
            sweeps = left // (1 + left * sweep_work(self._shape) // MAX_WORK) or 1
            course = cooling.done, sweeps, cooling.total
            return Cool(self._shape, cooling.values, cooling.unit, *course, seed)
        work = self._work
        self._work = min(2 * self._work, MAX_WORK)
        if self._stalls and self._shape.kind != "graph" and self._rng.random() < RIVAL_SHARE:
            rival = self._rivals.pop() if self._rivals else None
            return Regrow(self._shape, rival, self._unit, work // 2, seed)
        patience = min(self._stalls // 2, MAX_PATIENCE)
        return Reheat(self._board, tuple(self._gains), self._unit, patience, work, seed)

    def absorb(self, task: Any, result: Any) -> Findings:
        if isinstance(task, Cool):
            self._cooling.running = False
        if result is None:
            return Findings()
        if isinstance(task, Cool):
            self._note_cooling(task, result)
        elif isinstance(task, Regrow):
            self._note_rival(result)
        else:
            self._note_reheat(result)
        board = result.board
        held = self._board
        if board is None or held is None or board.score < held.score:
            return Findings()
        self._board = board
        return Findings([board] if board.score > held.score else [])

    def is_stale(self, task: Any, best: Board) -> bool:
        return False

    def _note_reheat(self, result: Reheated) -> None:
        self._gains.extend(result.gains)
        self._stalls = max(0, self._stalls + 1 - len(result.gains) // 2)
        self._stalls = min(self._stalls, 2 * MAX_PATIENCE)

    def _note_rival(self, result: Regrown) -> None:
        lag = self._board.score - result.board.score if self._board else 0
        if lag < 0:
            self._stalls = 0
        elif 0 < lag <= RIVAL_REACH * result.rise:
            self._rivals.append(result.board)

    def _note_cooling(self, task: Cool, result: Cooled) -> None:
        self._cooling.values = result.values
        self._cooling.done = task.done + task.sweeps
        if not task.is_last or result.board is None or self._board is None:
            return
        score = result.board.score
        before = self._cooled_score
        if before is None or score > before:
            self._cooled_score = score
            self._unit = task.unit
        if before is not None and not self._untried_units:
            reach = score + 2 * max(score - before, 2 * self._unit)  # of two more doublings
            self._hopeful = reach >= self._board.score
        if not self._untried_units and self._sweeps < SWEEPS_PER_CELL * self._shape.size:
            self._sweeps *= 2
        self._cooling = self._next_cooling()

    def _next_cooling(self) -> _Cooling:
        unit = self._untried_units.pop(0) if self._untried_units else self._unit
        return _Cooling(np.ones(self._shape.size, dtype=np.int32), unit, self._sweeps)


def _units(shape: Shape) -> list[float]:
    """Scales for temperatures and prices. With uneven weights, a short cooling tries each."""
    levels = sorted(set((shape.weights or ())[: shape.top_value]))
    steps = [high - low for low, high in pairwise(levels)] or [1]
    count = min(MAX_UNITS, 1 + int(np.ceil(np.log2(max(steps) / min(steps)))))
    units: list[float] = np.geomspace(max(steps), min(steps), count).tolist()
    return units
