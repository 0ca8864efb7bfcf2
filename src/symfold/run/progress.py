"""What a running search tells its caller, and how the caller ends it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic

from symfold.run.budget import Budget, Clock

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    Result = TypeVar("Result", default=Any)
else:  # `typing` takes a default only from Python 3.13 on
    from typing import TypeVar

    Result = TypeVar("Result")


@dataclass(frozen=True)
class Progress(Generic[Result]):
    """A sign of life from a search of any kind, sent several times a second.

    Attributes:
        results: The best board of each shape so far. Empty if the search does not rank whole
            boards by their score.
        seconds: The time since the search began.
        tasks: The tasks that have ended. This is the work that `Budget.work` limits.
        lost: Of those tasks, the ones whose process died or outgrew the memory budget.
        stage: What the search is doing, such as "searching" or "counting".
        states: The states that a transport search has stored.
        lower_bound: The answer is at least this. None where `results` has the standing.
        upper_bound: The answer is at most this. None until it is known.
        details: A line of text from each method that has more to say about its work.
    """

    results: tuple[Result, ...] = ()
    seconds: float = 0.0
    tasks: int = 0
    lost: int = 0
    stage: str = "searching"
    states: int = 0
    lower_bound: float | None = None
    upper_bound: float | None = None
    details: tuple[str, ...] = ()


OnProgress = Callable[[Progress], object]
Stop = Callable[[Progress], object]  # a true value ends the search


class Monitor:
    """A search's budget and clock, and its line to the caller.

    The driver keeps one for the searches that run on workers. A transport search, which runs in
    the caller's own process, keeps one itself.
    """

    def __init__(
        self, budget: Budget, on_progress: OnProgress | None = None, stop: Stop | None = None
    ) -> None:
        self.budget = budget
        self.clock = Clock(budget)
        self.interrupted = False
        self._on_progress = on_progress
        self._stop = stop

    def report(self, progress: Progress) -> None:
        """Tell the caller how the search stands, and ask whether it should stop."""
        if self._on_progress:
            self._on_progress(progress)
        self.ask_to_stop(progress)

    def ask_to_stop(self, progress: Progress) -> None:
        if self._stop and self._stop(progress):
            self.interrupted = True
