"""What a method shows to the coordinator in `solve`, and what it may ask of the store.

A method never computes in the coordinator. It hands out small picklable tasks, and reads their
results. The coordinator alone schedules, verifies and stores.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from symfold.boards.model.board import Board

# Part of the key of every stored bound and core. Raise it when a fault in an encoding or a proof is
# mended, or stored cores would change meaning, so that no false bound outlives the fault.
WORK_VERSION = 1


class Task(Protocol):
    """A picklable call for a worker. Its size is set in work, never in seconds, so it repeats."""

    def __call__(self) -> Any: ...

    @property
    def effort(self) -> float:
        """An estimate of its seconds on one core, made without a clock."""


@dataclass(frozen=True)
class Findings:
    """What one task brought. Of the boards, the store keeps all and the run holds the best."""

    boards: Sequence[Board] = ()
    bound: int | None = None  # on `Board.score`, proved with no assumption


class Checkpoints(Protocol):
    """The store's part for one shape. Its boards are verified and canonical."""

    def recall(self, key: str) -> Any:
        """The JSON data last remembered under the key, or None."""

    def remember(self, key: str, data: Any) -> None: ...

    def counts(self) -> dict[int, int]:
        """The number of boards at each score."""

    def untagged(self, score: int, tag: str, most: int) -> list[Board]:
        """Boards of this score that lack the tag, in the order in which they were stored."""

    def tag(self, boards: Sequence[Board], tag: str) -> None: ...


class Search(Protocol):
    """One method at work on one shape. Several of its tasks may be running at once."""

    name: str

    def next_task(self, best: Board) -> Task | None:
        """The next thing to try; None if there is none until a task ends or `best` changes."""

    def absorb(self, task: Any, result: Any) -> Findings:
        """Take in a task's result, which is None if the task was killed or its worker died."""

    def is_stale(self, task: Any, best: Board) -> bool:
        """Whether a running task has become pointless, and should be killed."""


@runtime_checkable
class Forecasting(Protocol):
    """A search that can judge its own chances. Any other is judged by its luck so far."""

    def price(self, best: Board) -> float:
        """The seconds per improvement expected of its next task; infinite if it has none."""
