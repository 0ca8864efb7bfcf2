"""The drag method as a search: batches by score, fed by a race and topped by windows."""

from typing import Any

import numpy as np

from symfold.boards.drag.halving import SuccessiveHalving
from symfold.boards.drag.layout import require_hexagon
from symfold.boards.drag.polish import Polish, PolishSearch
from symfold.boards.drag.tasks import (
    BATCH_WALK,
    TASK_WORK,
    Batch,
    Legs,
    Starts,
    Windows,
    batch_work,
)
from symfold.boards.drag.techniques import SWEEPS
from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.schedule.protocol import WORK_VERSION, Checkpoints, Findings, Task
from symfold.text.errors import InputError

DEFAULT_BATCH, MAX_BATCH = 200, 100_000
_MAX_LOADED = 2_000  # a larger batch is read from the store and shuffled in parts
_MAX_PER_TASK = 100
_TECHNIQUES = (BATCH_WALK, *SWEEPS)
_SHARES = {"race": 0.7, "batch": 0.15, "windows": 0.15}  # of the effort
_SHARES_BEHIND = {"windows": 0.5, "race": 0.35, "batch": 0.15}  # while the race trails the best


class DragSearch:
    """Works on score N until `batch` better boards are stored, or nothing at N is left to try."""

    name = "drag"

    def __init__(
        self,
        shape: Shape,
        checkpoints: Checkpoints,
        rng: np.random.Generator,
        *,
        batch: int | None = None,
    ) -> None:
        require_hexagon(shape)
        self._batch = DEFAULT_BATCH if batch is None else batch
        if not 1 <= self._batch <= MAX_BATCH:
            raise InputError(f"a batch holds from 1 to {MAX_BATCH:,} boards, not {batch:,}")
        self._shape, self._checkpoints, self._rng = shape, checkpoints, rng
        self._halving = SuccessiveHalving(shape, checkpoints.recall(_key("race")))
        self._polish = PolishSearch(shape, checkpoints, rng)
        self._needs_starts = not checkpoints.recall(_key("starts"))
        self._spent = {"race": 0.0, "windows": Windows.effort, "batch": 2 * Windows.effort}
        self._queues: dict[tuple[int, str], list[Board]] = {}
        self._busy: set[tuple[Board, str]] = set()
        self._turn = 0

    def next_task(self, best: Board) -> Task | None:
        seed = int(self._rng.integers(2**63))
        behind = 0 < self._halving.best_score < best.raw - 1
        shares = _SHARES_BEHIND if behind else _SHARES
        lane = min(shares, key=lambda lane: self._spent[lane])
        task: Task | None = None
        if lane == "batch" and self._needs_starts:
            self._needs_starts = False
            task = Starts(self._shape, seed)
        elif lane == "batch":
            task = self._next_batch(seed)
        elif lane == "windows":
            task = self._polish.next_task(best) or self._next_windows(best, seed)
        task = task or self._halving.next_task(seed)
        self._spent[lane] += task.effort / shares[lane]
        return task

    def absorb(self, task: Any, result: Any) -> Findings:
        if isinstance(task, Polish):
            return self._polish.absorb(task, result)
        if isinstance(task, Legs):
            boards = self._halving.absorb(task, result)
            self._checkpoints.remember(_key("race"), self._halving.notes)
            return Findings(self._worth_keeping(boards))
        if isinstance(task, Starts):
            self._needs_starts = result is None
            self._checkpoints.remember(_key("starts"), result is not None)
        elif isinstance(task, Batch):
            self._release(task.boards, task.technique, done=result is not None)
        else:
            self._release((task.board,), "windows", done=result is not None)
            return Findings(result or [])  # always kept: the next windows go on from it
        return Findings(self._worth_keeping(result or []))

    def is_stale(self, task: Any, best: Board) -> bool:
        return False  # tasks are short, and a board below the best may yet lead past it

    def _open_scores(self) -> dict[int, int]:
        """The counts of the scores that have less than a batch above them, lowest first."""
        counts, above, scores = self._checkpoints.counts(), 0, []
        for score in sorted(counts, reverse=True):
            if above < self._batch:
                scores.append(score)
            above += counts[score]
        return {score: counts[score] for score in reversed(scores)}

    def _worth_keeping(self, boards: list[Board]) -> list[Board]:
        """Those that a batch may yet take up."""
        counts = self._open_scores()
        if sum(counts.values()) < self._batch:
            return boards
        lowest = min(counts)
        least = lowest + (counts[lowest] >= self._batch)
        return [board for board in boards if board.raw >= least]

    def _next_batch(self, seed: int) -> Batch | None:
        counts = self._open_scores()
        self._queues = {key: queue for key, queue in self._queues.items() if key[0] in counts}
        for score, count in counts.items():
            for _ in _TECHNIQUES:
                technique = _TECHNIQUES[self._turn % len(_TECHNIQUES)]
                self._turn += 1
                most = min(max(TASK_WORK // batch_work(self._shape, technique), 1), _MAX_PER_TASK)
                if boards := self._take(score, technique, most):
                    return Batch(boards, technique, 2 * (count < self._batch), seed)
        return None

    def _next_windows(self, best: Board, seed: int) -> Windows:
        return Windows(next(iter(self._take(best.score, "windows", 1)), best), seed)

    def _take(self, score: int, technique: str, most: int) -> tuple[Board, ...]:
        """Some shuffled boards of this score that the technique has not had and does not hold."""
        queue = self._queues.setdefault((score, technique), [])
        if not queue:
            wanted = min(self._batch, _MAX_LOADED) + len(self._busy)
            stored = self._checkpoints.untagged(score, _key(technique), wanted)
            idle = [board for board in stored if (board, technique) not in self._busy]
            queue += [idle[index] for index in self._rng.permutation(len(idle))]
        boards, queue[:] = tuple(queue[:most]), queue[most:]
        self._busy.update((board, technique) for board in boards)
        return boards

    def _release(self, boards: tuple[Board, ...], technique: str, *, done: bool) -> None:
        self._busy.difference_update((board, technique) for board in boards)
        if done:
            self._checkpoints.tag(boards, _key(technique))


def _key(name: str) -> str:
    return f"drag:{WORK_VERSION}:{name}"
