"""One search on one shape, with what it has spent and the price of its next task."""

from dataclasses import dataclass, field

from symfold.boards.model.board import Board
from symfold.boards.search.params import DEFAULT_PARAMS, ScheduleParams
from symfold.boards.search.protocol import (
    Biding,
    Describing,
    Forecasting,
    Search,
    SometimesCheap,
    Task,
)

_FIRST_FRUITLESS = 0.1  # what is held against a search before its first task


@dataclass
class Arm:
    """A search that cannot forecast is expected to need as long again as it has failed so far."""

    search: Search
    params: ScheduleParams = DEFAULT_PARAMS
    handicap: float = 1.0  # a factor of its price
    wait: float = 0.0  # it competes once the run has spent this effort per shape and per worker
    kernels: str | None = None  # names the kernels that its first task may have to compile
    has_stand_in: bool = False  # if so, it waits only for want of a second worker
    stands_in_for: str | None = None  # it runs only until a task with these kernels has come back
    repairs: bool = False  # whether it works on the best board, rather than making its own
    knows_goal: bool = False  # whether it keeps to the goal's marks and score, or ignores them
    spent: float = field(default=0.0, init=False)

    def __post_init__(self) -> None:
        self._fruitless = 0.0
        self._credit = 0.0  # fruitless effort that does not count
        search = self.search
        self._forecast = search.price if isinstance(search, Forecasting) else None
        self._sometimes_cheap = search if isinstance(search, SometimesCheap) else None
        self._biding = search if isinstance(search, Biding) else None
        self._standing: tuple[Board, float] | None = None  # the best, and the others' effort then
        self._describe = search.describe if isinstance(search, Describing) else None

    def describe(self) -> str | None:
        return self._describe() if self._describe else None

    def is_due(self, run_effort: float) -> bool:
        """Whether its next task is a cheap one that now goes first, whatever the arm's wait."""
        search = self._sometimes_cheap
        return search is not None and run_effort >= self.params.bound_wait and search.is_cheap

    def price(self, best: Board, run_effort: float) -> float:
        """The seconds per unit of score, when the run has spent `run_effort` per shape."""
        if self.is_due(run_effort):
            return 0.0
        if self._forecast:
            price = self._forecast(best)
        else:
            fruitless = max(self._fruitless, self.params.least_fruitless * self.spent)
            price = _FIRST_FRUITLESS + fruitless - self._credit
        price *= self.handicap
        if self._biding:
            return self._biding.timely_price(price, best, self._stood(best, run_effort))
        return price

    def is_about_to_end(self, task: Task) -> bool:
        """Whether the task is too short to be worth killing. Only a forecaster knows that."""
        return self._forecast is not None and task.effort < self.params.restart_effort

    def note_given_board(self) -> None:
        """A user's board is worked on first, for as long as that pays."""
        if self.repairs:
            self._credit = self.params.given_board_credit
            self.wait = 0.0

    def note_start(self, task: Task) -> None:
        self._charge(task.effort)

    def note_end(self, task: Task, counted_effort: float | None, *, has_improved: bool) -> None:
        if counted_effort is not None:
            self._charge(counted_effort - task.effort)
        if has_improved:
            self._fruitless *= 1 - self.params.luck_forgives

    def _stood(self, best: Board, run_effort: float) -> float:
        others = run_effort - self.spent
        if self._standing is None or self._standing[0] is not best:
            self._standing = best, others
        return others - self._standing[1]

    def _charge(self, effort: float) -> None:
        self.spent += effort
        self._fruitless += effort
