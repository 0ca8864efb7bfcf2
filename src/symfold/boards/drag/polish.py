"""Each usual technique, once, on each new best board: a cheap partner for another method."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from symfold.boards.drag.layout import require_hexagon
from symfold.boards.drag.ledger import credit
from symfold.boards.drag.tasks import Batch, Outcome
from symfold.boards.drag.techniques import TECHNIQUES, USUAL
from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.schedule.protocol import Checkpoints, Findings

_KEY = "drag:1:polished"


@dataclass(frozen=True)
class Polish:
    board: Board
    seed: int

    @property
    def effort(self) -> float:
        return sum(batch.effort for batch in self._batches())

    def __call__(self) -> dict[str, Outcome]:
        return {batch.tag: batch() for batch in self._batches()}

    def _batches(self) -> list[Batch]:
        return [Batch((self.board,), tag, TECHNIQUES[tag], 1, False, self.seed) for tag in USUAL]


class PolishSearch:
    """Has one task whenever the best score rises, and none otherwise."""

    name = "drag"

    def __init__(self, shape: Shape, checkpoints: Checkpoints, rng: np.random.Generator) -> None:
        require_hexagon(shape)
        self._checkpoints = checkpoints
        self._rng = rng
        self._score = checkpoints.recall(_KEY)

    def next_task(self, best: Board) -> Polish | None:
        if best.raw == self._score:
            return None
        self._score = best.raw
        return Polish(best, int(self._rng.integers(2**63)))

    def absorb(self, task: Any, result: Any) -> Findings:
        if result is None:
            return Findings()
        if task.board.raw == self._score:
            self._checkpoints.remember(_KEY, self._score)
        found = [(board, tag) for tag, outcome in result.items() for board in outcome.boards]
        best, finder = max(found, key=lambda pair: pair[0].raw, default=(None, None))
        kept = [best] if best else []
        for tag, outcome in result.items():
            credit(self._checkpoints, tag, outcome, kept if tag == finder else [])
        return Findings(kept)

    def is_stale(self, task: Any, best: Board) -> bool:
        return False  # killing the worker would cost more than the task
