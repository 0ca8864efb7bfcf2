"""A bound on the penalty, checked by the second prover."""

import errno
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from pathlib import Path

from symfold.boards.model.board import Board
from symfold.boards.model.check import verified
from symfold.boards.model.shape import Shape
from symfold.boards.questions.context import ShapeLike, searchable
from symfold.boards.reports.commands import is_confirmable
from symfold.boards.reports.scores import Fields, cell_fields
from symfold.run.budget import BudgetLike, Clock, as_budget
from symfold.run.driver import Call, Driver
from symfold.run.machine import usable_memory
from symfold.run.memory import WORKER_BYTES
from symfold.run.progress import Monitor, OnProgress, Progress, Stop
from symfold.run.workers import affordable_workers, open_workers
from symfold.text.errors import InputError

CONFIRM_SECONDS = 600
_NEWS_SECONDS = 0.2
_SEGMENTS_IN_MEMORY = 3  # beside a segment lie the turn at hand, and what is made from it


@dataclass(frozen=True)
class Confirmation:
    """What the second prover says to "no board of the shape has a lower penalty".

    Attributes:
        shape, penalty: The claim.
        confirmed: True if it is proved, False if `board` refutes it, None if the run was cut short.
        board: A valid board with a lower penalty, if one was found.
        limit: What ran out, if anything did: "time", "memory" or "temporary disk space".
        interrupted: Whether Ctrl-C or `stop` ended the run.
    """

    shape: Shape
    penalty: int
    confirmed: bool | None = None
    board: Board | None = None
    limit: str | None = None
    interrupted: bool = False

    def summary(self) -> str:
        """One line: the claim, and how it stands."""
        name = self.shape.name
        if self.confirmed:
            return f"{name}: confirmed, no board has a penalty below {self.penalty}"
        if self.board:
            return (
                f"{name}: refuted, a board has penalty {self.board.penalty}, below {self.penalty}"
            )
        reason = f"out of {self.limit}" if self.limit else "interrupted"
        return f"{name}: {reason}, so a least penalty of {self.penalty} is left open"

    def to_dict(self) -> Fields:
        """What `board confirm --json` prints."""
        fields: Fields = {"shape": self.shape.name, "penalty": self.penalty}
        fields["confirmed"] = self.confirmed
        if self.board:
            fields |= {"board_penalty": self.board.penalty} | cell_fields(self.board)
        if self.limit:
            fields["limit"] = self.limit
        if self.interrupted:
            fields["interrupted"] = True
        return fields


def confirm(
    shape: ShapeLike,
    penalty: int,
    *,
    budget: BudgetLike = None,
    workers: int | None = None,
    on_progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Confirmation:
    """Decide whether a board has a lower penalty, by a prover that shares no code with `prove`.

    Args:
        shape: A plain hexagon, square or triangle.
        penalty: The claim is that no valid board has a penalty below this.
        budget: A `Budget`, or a time limit such as 30 or "5m". The default is 10 minutes.
        workers: The number of threads. The default is one for each usable core.
        on_progress, stop: As for `solve`.

    Returns:
        The verdict, with a board if the claim is false.

    Raises:
        InputError: The shape is of another kind, or the penalty or `workers` is out of range.
    """
    shape = searchable(shape)
    _require_plain(shape)
    if not isinstance(penalty, Integral) or penalty < 0:
        raise InputError(f"a penalty must be a whole number of 0 or more, not {penalty!r}")
    if workers is not None and workers < 1:
        raise InputError(f"the number of workers must be 1 or more, not {workers}")
    penalty = int(penalty)
    budget = as_budget(budget, CONFIRM_SECONDS)
    monitor = Monitor(budget, on_progress, stop)
    memory = usable_memory(budget.memory)
    threads = workers or affordable_workers(memory)
    with tempfile.TemporaryDirectory() as folder, open_workers(1, memory=memory) as pool:
        news = Path(folder, "news")
        work = _Proving(partial(_decide, shape, penalty, memory, threads, news), news)
        driver = Driver(monitor, pool)
        driver.run(work)
    if driver.failure:
        raise driver.failure
    if isinstance(work.outcome, Board):
        board = verified(work.outcome)
        if board.penalty >= penalty:
            raise RuntimeError(f"the second prover's board has penalty {board.penalty}")
        return Confirmation(shape, penalty, False, board)
    if work.outcome is True:
        return Confirmation(shape, penalty, True)
    if driver.interrupted:
        return Confirmation(shape, penalty, interrupted=True)
    return Confirmation(shape, penalty, limit=work.outcome or "time")


def _require_plain(shape: Shape) -> None:
    if not is_confirmable(shape):
        plain = "hex:N, square:N and triangle:N, with no mask, wrap, cap or weights"
        raise InputError(f"{shape.title}: the second prover takes only {plain}")


def _decide(
    shape: Shape, penalty: int, memory: int, threads: int, news: Path
) -> Board | bool | str:
    """In a worker: a board below the penalty, True if there is none, or else what ran out."""
    from symfold.boards.confirm.diagram import Means  # late, since it loads Numba
    from symfold.boards.confirm.proof import board_below

    pause = Clock(as_budget(_NEWS_SECONDS))

    def report(stage: str, detail: str) -> None:
        nonlocal pause
        if pause.expired:
            pause = Clock(as_budget(_NEWS_SECONDS))
            news.write_text(f"{stage}\n{detail}\n", encoding="utf-8")

    segment_bytes = max(memory - WORKER_BYTES, memory // 4) // _SEGMENTS_IN_MEMORY
    try:
        with ThreadPoolExecutor(threads) as pool:
            means = Means(segment_bytes, pool.map if threads > 1 else map, report)
            values = board_below(shape.kind, shape.height, penalty, means)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            return "temporary disk space"
        raise
    return True if values is None else Board(shape, values)


class _Proving:
    """Keeps the `Work` protocol. Its one task tells how it stands through the file `news`."""

    def __init__(self, task: Call, news: Path) -> None:
        self.outcome: Board | bool | str | None = None
        self._waiting = [task]
        self._news = news
        self._standing: Progress = Progress(stage="loading or compiling the second prover")

    def is_done(self) -> bool:
        return self.outcome is not None

    def next_task(self) -> Call | None:
        return self._waiting.pop() if self._waiting else None

    def absorb(self, task: Call, outcome: Board | bool | str | None) -> None:
        self.outcome = "memory" if outcome is None else outcome

    def is_stale(self, task: Call) -> bool:
        return False

    def standing(self) -> Progress:
        with suppress(OSError, ValueError):  # it is not written yet, or not whole
            stage, detail, _ = self._news.read_text(encoding="utf-8").split("\n")
            self._standing = Progress(stage=stage, details=(detail,))
        return self._standing
