"""Dobrichev's breadth-first batches: a score is worked on until a batch of better boards is in.

The work goes in climbs. A climb counts only the boards that were stored since it began, so each
one passes through the scores again: from new starting boards, or from just below the best.
"""

from collections import Counter

import numpy as np

from symfold.boards.drag.ledger import read_ledger
from symfold.boards.drag.tasks import Batch, Outcome
from symfold.boards.drag.techniques import Tagged, drift_of
from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.search.protocol import Checkpoints, restored

FIRST_BATCH = 4
MAX_BATCH = 100_000
_SCORES_REOPENED = 2  # below the best
_BATCHES_PER_SCORE = 12  # a climb keeps at most this many batches of boards at one score
_DRIFTING_BATCHES = 3  # or this many, if each board has drifted across many others
_MAX_LOADED = 2_000  # a larger batch is read from the store and shuffled in parts
_TASKS_PER_BATCH = 4  # at least, so that several workers can share it
_MIN_PER_TASK = 2
_MAX_PER_TASK = 32
_SCORES_SHOWN = 3
_KEY = "drag:1:batch"


class Batches:
    """Hands out the stored boards that lack a technique's tag, from the lowest open score.

    Attributes:
        size: The number of better boards that closes a score.
        floor: No score below this is worked on or kept.
    """

    def __init__(
        self,
        shape: Shape,
        checkpoints: Checkpoints,
        rng: np.random.Generator,
        techniques: Tagged,
        size: int | None,
    ) -> None:
        self._shape = shape
        self._checkpoints = checkpoints
        self._rng = rng
        self._techniques = techniques
        fresh = {"size": FIRST_BATCH, "floor": 0, "best_start": 0, "starts": 0, "earlier": []}
        fresh["reopened"] = False
        notes = restored(checkpoints, _KEY, fresh)
        self.size: int = size or min(max(notes["size"], 1), MAX_BATCH)
        self.floor: int = notes["floor"]
        self._best_start: int = notes["best_start"]
        self._starts: int = notes["starts"]
        self._is_reopened: bool = notes["reopened"]
        try:
            self._earlier = Counter({int(score): int(count) for score, count in notes["earlier"]})
        except (TypeError, ValueError) as error:
            raise checkpoints.damaged(f"the record {_KEY!r} cannot be read") from error
        self._queues: dict[tuple[int, str], list[Board]] = {}
        self._busy: set[tuple[Board, str]] = set()
        self._tags = Counter(checkpoints.tag_counts())
        self._turn = 0

    @property
    def is_busy(self) -> bool:
        return bool(self._busy)

    def begin_climb(self, size: int) -> None:
        """Begin a climb from the boards that are stored next."""
        self.size = min(size, MAX_BATCH)
        self._earlier = Counter(self._checkpoints.counts())
        self._is_reopened = False
        self._queues.clear()
        self._save()

    def reopen(self, size: int) -> None:
        """Begin a climb from the boards that earlier ones left untagged near the best score."""
        self.begin_climb(size)
        self.floor = max(self._earlier, default=0) - _SCORES_REOPENED
        self._best_start = 0
        self._is_reopened = True
        self._save()

    def note_starts(self) -> None:
        """The boards of the climb so far are its starting boards."""
        counts = self._climb_counts()
        self._starts = counts.total()
        self._best_start = max(counts, default=0)
        self.floor = min(counts, default=self.floor)
        self._save()

    def next_task(self, seed: int) -> Batch | None:
        """The techniques take turns. None if no open score has a board left to hand out."""
        counts = self._climb_counts()
        wanted = self._wanted(counts)
        self._queues = {key: queue for key, queue in self._queues.items() if key[0] in wanted}
        tags = list(self._techniques)
        for score in sorted(wanted):
            for _ in tags:
                tag = tags[self._turn % len(tags)]
                self._turn += 1
                if boards := self._take(score, tag, counts[score] or self.size):
                    technique = self._techniques[tag]
                    most = _DRIFTING_BATCHES if drift_of(technique) else _BATCHES_PER_SCORE
                    has_room = counts[score] < self.size * most
                    return Batch(boards, tag, technique, wanted[score], has_room, seed)
        return None

    def absorb(self, task: Batch, outcome: Outcome | None) -> None:
        """Tag the boards that were processed. The others go back to the head of their queue."""
        self._busy.difference_update((board, task.tag) for board in task.boards)
        done = outcome.done if outcome else 0
        self._checkpoints.tag(task.boards[:done], task.tag)
        self._tags[task.tag] += done
        queue = self._queues.setdefault((task.boards[0].raw, task.tag), [])
        queue[:0] = task.boards[done:]

    def describe(self) -> str:
        """The boards at the top scores and under each tag, and what made the gains."""
        top = sorted(self._checkpoints.counts().items(), reverse=True)[:_SCORES_SHOWN]
        gains = read_ledger(self._checkpoints).gains
        parts = [
            f"{self._shape.name} batch {self.size:,}",
            "boards " + ", ".join(f"{count:,} at {score}" for score, count in top),
        ]
        if gains:
            parts.append(f"gains {_listed(Counter(gains.values()))} (last {gains[max(gains)]})")
        if self._tags:
            parts.append(f"tagged {_listed(self._tags)}")
        return "; ".join(parts)

    def _climb_counts(self) -> Counter[int]:
        return Counter(self._checkpoints.counts()) - self._earlier

    def _wanted(self, counts: Counter[int]) -> dict[int, int]:
        """For each open score, how many more boards above it would close it.

        Below the best starting board, no more are wanted than there are starting boards. Otherwise
        a large batch would fill up with the kin of the worst of them.
        """
        best = max([*counts, *self._earlier], default=0)
        wanted = {best: self.size}
        above = 0
        scores = counts + self._earlier if self._is_reopened else counts
        for score in sorted(scores, reverse=True):
            size = min(self.size, self._starts) if score < self._best_start else self.size
            if score >= self.floor and above < size:
                wanted[score] = size - above
            above += counts[score]
        return wanted

    def _take(self, score: int, tag: str, newest: int) -> tuple[Board, ...]:
        """Some shuffled boards of this score that the technique has not had and does not hold."""
        queue = self._queues.setdefault((score, tag), [])
        if not queue:
            most = min(newest, self.size + len(self._busy), _MAX_LOADED)
            stored = self._checkpoints.untagged(score, tag, most)
            idle = [board for board in stored if (board, tag) not in self._busy]
            queue += [idle[index] for index in self._rng.permutation(len(idle))]
        share = min(max(self.size // _TASKS_PER_BATCH, _MIN_PER_TASK), _MAX_PER_TASK)
        boards = tuple(queue[:share])
        del queue[:share]
        self._busy.update((board, tag) for board in boards)
        return boards

    def _save(self) -> None:
        notes = {"size": self.size, "floor": self.floor, "earlier": list(self._earlier.items())}
        notes |= {"best_start": self._best_start, "starts": self._starts}
        notes["reopened"] = self._is_reopened
        self._checkpoints.remember(_KEY, notes)


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.most_common())
