"""Every sweep, once, on each new best board: a cheap partner for another method."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from symfold.boards.drag.layout import require_hexagon
from symfold.boards.drag.tasks import WORK_PER_SECOND, Batch, batch_work
from symfold.boards.drag.techniques import SWEEPS
from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.schedule.protocol import WORK_VERSION, Checkpoints, Findings

_KEY = f"drag:{WORK_VERSION}:polished"


@dataclass(frozen=True)
class Polish:
    board: Board
    seed: int

    @property
    def effort(self) -> float:
        return sum(batch_work(self.board.shape, name) for name in SWEEPS) / WORK_PER_SECOND

    def __call__(self) -> list[Board]:
        return [found for name in SWEEPS for found in Batch((self.board,), name, 0, self.seed)()]


class PolishSearch:
    """Has one task whenever the best score rises, and none otherwise."""

    name = "drag"

    def __init__(self, shape: Shape, checkpoints: Checkpoints, rng: np.random.Generator) -> None:
        require_hexagon(shape)
        self._checkpoints, self._rng = checkpoints, rng
        self._score = checkpoints.recall(_KEY)

    def next_task(self, best: Board) -> Polish | None:
        if best.raw == self._score:
            return None
        self._score = best.raw
        return Polish(best, int(self._rng.integers(2**63)))

    def absorb(self, task: Any, result: Any) -> Findings:
        if result is not None and task.board.raw == self._score:
            self._checkpoints.remember(_KEY, self._score)
        return Findings(result or ())

    def is_stale(self, task: Any, best: Board) -> bool:
        return False  # killing the worker would cost more than the task
