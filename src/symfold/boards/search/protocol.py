"""What a method offers to the portfolio, and what it may ask of the store.

A method hands out small picklable tasks and reads their results. It decides the order of its own
tasks, and leaves the computing to the workers. The portfolio decides which method goes next, and
verifies and stores the boards.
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
    effort: float | None = None  # from the work that the task counted; it replaces the estimate


class Checkpoints(Protocol):
    """The store's part for one shape. Its boards are verified and canonical."""

    def recall(self, key: str) -> Any:
        """The JSON data last remembered under the key, or None."""

    def remember(self, key: str, data: Any) -> None: ...

    def damaged(self, cause: str) -> Exception:
        """The error to raise if what was recalled makes no sense."""

    def counts(self) -> dict[int, int]:
        """The number of boards at each score."""

    def untagged(self, score: int, tag: str, most: int) -> list[Board]:
        """The `most` newest boards of this score that lack the tag, oldest first."""

    def tag(self, boards: Sequence[Board], tag: str) -> None: ...

    def tag_counts(self) -> dict[str, int]:
        """The number of boards that have each tag."""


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
        """The seconds per unit of score expected of its next task; infinite if it has none."""


@runtime_checkable
class SometimesCheap(Protocol):
    """A search with a few short tasks whose result the user should always get."""

    @property
    def is_cheap(self) -> bool:
        """Whether its next task is one of those."""


@runtime_checkable
class Biding(Protocol):
    """A search whose next task is best made once the best board has stood for a while."""

    def timely_price(self, price: float, best: Board, stood: float) -> float:
        """The price to ask instead, when the others have spent `stood` in vain on this board."""


@runtime_checkable
class Describing(Protocol):
    """A search with more to tell the user than its boards and bounds."""

    def describe(self) -> str | None:
        """One line for `Progress.details`, or None. It is called often, so it must be quick."""


def restored(checkpoints: Checkpoints, key: str, fresh: dict[str, Any]) -> dict[str, Any]:
    """The checkpoint under the key, with `fresh` for whatever it lacks.

    Each stored field must have the type of its fresh value, or the store is damaged. Fields that
    `fresh` does not name are dropped.
    """

    def merged(default: Any, stored: Any) -> Any:
        is_number = type(default) is float and type(stored) is int
        if type(stored) is not type(default) and not is_number:
            raise checkpoints.damaged(f"the record {key!r} cannot be read")
        if not (isinstance(default, dict) and default):
            return stored
        return {name: merged(value, stored.get(name, value)) for name, value in default.items()}

    stored = checkpoints.recall(key)
    return fresh if stored is None else dict(merged(fresh, stored))
