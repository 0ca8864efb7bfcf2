"""The two methods as searches: Dobrichev's own, and the same with a race and windows."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from symfold.boards.drag.batches import FIRST_BATCH, MAX_BATCH, Batches
from symfold.boards.drag.halving import SuccessiveHalving
from symfold.boards.drag.layout import require_hexagon
from symfold.boards.drag.ledger import credit
from symfold.boards.drag.tasks import (
    TASK_WORK,
    WORK_PER_SECOND,
    Batch,
    Legs,
    Outcome,
    Ready,
    Starts,
    Windows,
)
from symfold.boards.drag.techniques import USUAL, Tagged, Techniques, tagged
from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.search.protocol import Checkpoints, Findings, Task, restored
from symfold.text.errors import InputError

_CLIMB_KEY = "drag:1:climbs"
_RACE_KEY = "drag:1:race"
_MAX_STARTS = 200  # of one climb
_FIRST_REOPENING = 4  # the number of that climb
_STARTS_PER_TASK = 8
_EASY_ORDER = 5.5  # smaller boards than this run out of gains almost at once
_SHARES = {"race": 0.87, "windows": 0.1, "batch": 0.03}  # of the work
_SHARES_BEHIND = {"windows": 0.5, "race": 0.35, "batch": 0.15}  # while the race trails the best
_SHARES_CHOSEN = {"batch": 0.5, "race": 0.4, "windows": 0.1}  # if the caller chose techniques
_RACE_HEAD_START = 5  # tasks


class BatchSettings(NamedTuple):
    """What the caller chose, if anything."""

    size: int | None = None
    techniques: Tagged | None = None


def batch_settings(
    method: str, shapes: Sequence[Shape], size: int | None, techniques: Techniques | None
) -> BatchSettings:
    """The caller's choices, once they are seen to suit the method and the shapes."""
    if size is not None and (method not in BATCH_SEARCHES or not 1 <= size <= MAX_BATCH):
        limits = f"holds 1 to {MAX_BATCH:,} boards"
        raise InputError(f"a batch is for the drag method and for dobrichev, and {limits}")
    if techniques is not None and method not in BATCH_SEARCHES:
        raise InputError("techniques are for the drag method and for dobrichev")
    for shape in shapes:
        if method in BATCH_SEARCHES and not shape.is_plain_hexagon:
            cause = "is for hexagons with no cap, weights, mask or wrap-around"
            raise InputError(f"{shape.title}: the {method} method {cause}")
    return BatchSettings(size, None if techniques is None else tagged(techniques))


class _BatchSearch(ABC):
    """What the two searches share: the batches, the ledger, and the price."""

    _usual: tuple[str, ...]  # the techniques, unless the caller chose some

    def __init__(
        self,
        shape: Shape,
        checkpoints: Checkpoints,
        rng: np.random.Generator,
        settings: BatchSettings,
    ) -> None:
        require_hexagon(shape)
        self._shape = shape
        self._checkpoints = checkpoints
        self._rng = rng
        self._settings = settings
        techniques = settings.techniques or tagged(self._usual)
        self._batches = Batches(shape, checkpoints, rng, techniques, settings.size)
        self._work = 1
        self._description: str | None = None
        self._resume()

    @abstractmethod
    def _resume(self) -> None:
        """Set up the search's own state, from its checkpoint if there is one."""

    def price(self, best: Board) -> float:
        """The wait for a gain grows with the time spent, and a longer border has more to gain."""
        order = self._shape.height
        seconds = self._work / WORK_PER_SECOND
        return float(seconds / order**1.5 * (1 + (_EASY_ORDER / order) ** 8))

    def is_stale(self, task: Any, best: Board) -> bool:
        return False  # tasks are short, and a board below the best may yet lead past it

    def describe(self) -> str:
        self._description = self._description or self._batches.describe()
        return self._description

    def _findings(self, technique: str, outcome: Outcome | None, floor: int = 0) -> Findings:
        """The outcome's boards from the floor upwards, with the technique's credit for them."""
        if outcome is None:
            return Findings()
        kept = [board for board in outcome.boards if board.raw >= floor]
        self._work += outcome.work
        self._description = None
        credit(self._checkpoints, technique, outcome, kept)
        return Findings(kept)

    def _absorb_batch(self, task: Batch, outcome: Outcome | None) -> Findings:
        self._batches.absorb(task, outcome)
        return self._findings(task.tag, outcome)

    def _seed(self) -> int:
        return int(self._rng.integers(2**63))


class DobrichevSearch(_BatchSearch):
    """Batches climb from starting boards. Once stuck, they climb from new ones.

    Most of a climb's outcome is the luck of its starting boards, so these climbs stay small. After
    twice as many of them each time, a batch twice as large climbs from the best boards so far.
    A worker that a small batch leaves idle makes starting boards for the next climb.
    """

    name = "dobrichev"
    _usual = ("drifting",)

    def _resume(self) -> None:
        notes = restored(self._checkpoints, _CLIMB_KEY, {"climbs": 0, "best": -1})
        self._first_size = self._settings.size or FIRST_BATCH
        self._climbs: int = notes["climbs"]  # those that are past their starting boards
        self._best: int = notes["best"]  # the best score that this search knows of
        self._starts_wanted = 0
        self._starts_running = 0
        self._is_starting = False
        self._spare: Starts | Ready | None = None  # for the next climb: under way, or made
        if not self._climbs:
            self._begin_climb()

    def next_task(self, best: Board) -> Task | None:
        if self._starts_wanted or self._starts_running:
            return self._next_starts()
        if self._is_starting:
            self._is_starting = False
            self._climbs += 1
            self._batches.note_starts()
            self._save()
        if best.raw > self._best:  # it was given or found elsewhere, so it goes first
            self._best = best.raw
            self._batches.floor = best.raw
        if task := self._batches.next_task(self._seed()):
            return task
        if self._batches.is_busy:
            return self._next_spare()
        self._begin_climb()
        return self.next_task(best)

    def absorb(self, task: Any, result: Any) -> Findings:
        if task is self._spare:
            self._spare = Ready(result) if result else None
            return Findings()
        if isinstance(task, Batch):
            findings = self._absorb_batch(task, result)
        else:
            self._starts_running -= 1
            findings = self._findings("start", result)
        self._best = max([self._best, *(board.raw for board in findings.boards)])
        self._save()
        return findings

    def _begin_climb(self) -> None:
        size = self._first_size
        number = self._climbs + 1
        if number >= _FIRST_REOPENING and number.bit_count() == 1:
            self._batches.reopen(size * number // 2)
            self._climbs += 1
            self._save()
        else:
            self._batches.begin_climb(size)
            self._is_starting = True
            self._starts_wanted = min(size, _MAX_STARTS)

    def _next_starts(self) -> Starts | Ready | None:
        """The first climb has triangles of 5, 6 and 7, which start higher. Later ones have all."""
        if not self._starts_wanted:
            return None
        count = min(self._starts_wanted, _STARTS_PER_TASK)
        self._starts_wanted -= count
        self._starts_running += 1
        spare = self._spare
        self._spare = None
        if isinstance(spare, Ready):
            return spare
        if spare:  # it is running, and now counts as this climb's
            return self._next_starts()
        return Starts(self._shape, count, None if self._climbs else True, self._seed())

    def _next_spare(self) -> Starts | None:
        if self._spare:
            return None
        count = min(self._first_size, _STARTS_PER_TASK)
        self._spare = Starts(self._shape, count, None, self._seed())
        return self._spare

    def _save(self) -> None:
        self._checkpoints.remember(_CLIMB_KEY, {"climbs": self._climbs, "best": self._best})


class DragSearch(_BatchSearch):
    """The race makes good boards, and windows and batches work on the best of them."""

    name = "drag"
    _usual = USUAL

    def _resume(self) -> None:
        notes = self._checkpoints.recall(_RACE_KEY)
        self._race = SuccessiveHalving(self._shape, notes, self._rng)
        head_start = _RACE_HEAD_START * TASK_WORK / WORK_PER_SECOND
        self._spent = {"race": 0.0, "windows": head_start, "batch": head_start}
        self._windowed: dict[int, Board] = {}  # where the last windows ended, under its score

    def next_task(self, best: Board) -> Task:
        self._batches.floor = best.raw - 1
        shares = self._shares(best)
        lane = min(shares, key=self._spent.__getitem__)
        task: Task | None = None
        if lane == "batch":
            task = self._batches.next_task(self._seed())
        elif lane == "windows":
            task = Windows(self._windowed.get(best.raw, best), self._seed())
        task = task or self._race.next_task(self._seed())
        self._spent[lane] += task.effort / shares[lane]
        return task

    def absorb(self, task: Any, result: Any) -> Findings:
        if isinstance(task, Batch):
            return self._absorb_batch(task, result)
        if isinstance(task, Legs):
            return self._absorb_legs(task, result)
        if result:
            self._windowed = {board.raw: board for board in result.boards}
        return self._findings("windows", result, self._batches.floor)

    def _shares(self, best: Board) -> dict[str, float]:
        if self._settings.techniques:
            return _SHARES_CHOSEN
        if 0 < self._race.best_score < best.raw - 2:
            return _SHARES_BEHIND
        return _SHARES

    def _absorb_legs(self, task: Legs, result: Any) -> Findings:
        runners, outcome = result or (None, None)
        self._race.absorb(task, runners)
        self._checkpoints.remember(_RACE_KEY, self._race.notes)
        return self._findings("race", outcome, self._batches.floor)


BATCH_SEARCHES: dict[str, type[DobrichevSearch | DragSearch]] = {
    "dobrichev": DobrichevSearch,
    "drag": DragSearch,
}
