"""What a worker does for a sweep: some steps of one case, from where its folder left off."""

import hashlib
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
import numpy as np

from symfold.boards.diagrams.meter import Meter, Overrun
from symfold.boards.diagrams.prices import BARRED, Prices, barring
from symfold.boards.diagrams.sweep.sectors import rotations, route_of
from symfold.boards.diagrams.sweep.shelf import Shelf, Spoilt
from symfold.boards.diagrams.sweep.stages import Planner, Standing
from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints
from symfold.boards.prove.cases import ROTATION, Case, allowed_in
from symfold.boards.prove.casework import digest_of
from symfold.boards.search.goal import Goal, Outcome
from symfold.text.errors import InputError

if TYPE_CHECKING:
    from symfold.boards.diagrams.sweep.refutation import Refutation

_WORK_BETWEEN_SAVES = 10**8  # about two seconds
_SHELF_SHARE = 1 / 8  # of the memory


class Ending(Enum):
    SETTLED = auto()  # the outcome's bound is the last word on the case
    PAUSED = auto()  # the folder has all the work
    SURVIVED = auto()  # every stage has left a path, but the band is not the whole shape
    TOO_LONG = auto()
    TOO_WIDE = auto()  # one level does not fit the memory


@dataclass(frozen=True)
class SweepReport:
    ending: Ending
    digest: str
    standing: Standing
    work: int  # of this task
    share_of_stage: float
    widest_turn: int


@dataclass(frozen=True, eq=False)
class SweepTask:
    """Refute the target in one case. The outcome's bound holds for the boards of that case alone.

    The task pauses after about `slice_work`, and gives up once the case has taken `most_work`.
    """

    goal: Goal
    case: Case
    target: int
    first_rings: int
    slice_work: float
    most_work: float
    memory: float
    effort: float
    folder: Path | None = None  # in which the case gets a folder of its own
    threads: int = 1

    def __call__(self) -> Outcome:
        from symfold.boards.diagrams.sweep import refutation

        route = route_of(self.goal.shape)
        walk = route.cells, route.open_links, route.closed_links, np.array(route.limits(BARRED))
        digest = digest_of(self.goal, refutation.__name__, *walk)
        with self._own_folder(digest) as folder:
            try:
                return self._refute_in(folder, digest)
            except OSError as error:
                if folder is None:
                    raise
                cause = f"cannot keep a proof's diagrams here: {error.strerror or error}"
                raise InputError(cause, str(self.folder)) from error
            except Spoilt as error:
                cause = "a proof's diagrams do not read back as they were written"
                raise InputError(cause, str(self.folder)) from error

    def _refute_in(self, folder: Path | None, digest: str) -> Outcome:
        with ThreadPoolExecutor(self.threads) as pool:
            threads = pool if self.threads > 1 else None
            shelf = Shelf(folder, _SHELF_SHARE * self.memory, threads)
            try:
                return self._refute(shelf, threads, digest)
            except Spoilt:
                shelf.clear()
                return self._refute(shelf, threads, digest)

    def _refute(self, shelf: Shelf, threads: Executor | None, digest: str) -> Outcome:
        from symfold.boards.diagrams.sweep.passes import Setting
        from symfold.boards.diagrams.sweep.refutation import Refutation

        route = route_of(self.goal.shape)
        prices = self._prices()
        budget = prices.budget(self.target)
        standing = _resumed(shelf, budget)
        meter = Meter(self.most_work - (standing.work if standing else 0), self.memory)
        plan = Planner(self.first_rings, route.most_rings, len(prices.equal), route.is_whole)
        sweep = Refutation(Setting(route, prices, budget, shelf, meter, threads), plan, standing)
        ending = self._run(sweep, shelf, meter)
        if ending not in (Ending.PAUSED, Ending.TOO_WIDE):
            shelf.clear()
        _, widest_turn = meter.widest
        report = SweepReport(
            ending, digest, sweep.standing, meter.arcs, sweep.share_of_stage, widest_turn
        )
        board = self._board(sweep.values) if sweep.values else None
        return Outcome(prices.score(sweep.standing.least), board, report)

    def _run(self, sweep: "Refutation", shelf: Shelf, meter: Meter) -> Ending:
        saved_at = 0
        try:
            while not sweep.is_settled and (meter.arcs < self.slice_work or not shelf.folder):
                sweep.step()
                if meter.arcs - saved_at > _WORK_BETWEEN_SAVES and not sweep.is_settled:
                    shelf.save(sweep.standing)
                    saved_at = meter.arcs
        except Overrun:
            return Ending.TOO_WIDE if meter.is_out_of_memory else Ending.TOO_LONG
        if sweep.standing.is_refuted or (sweep.has_ended and sweep.values):
            return Ending.SETTLED
        if sweep.has_ended:
            return Ending.SURVIVED
        shelf.save(sweep.standing)
        return Ending.PAUSED

    @contextmanager
    def _own_folder(self, digest: str) -> Iterator[Path | None]:
        """None if this machine cannot have it, or another command is at work on the same case."""
        from filelock import FileLock

        with ExitStack() as stack:
            folder = None
            if self.folder:
                name = hashlib.sha256(repr((digest, self.case)).encode()).hexdigest()[:16]
                with suppress(OSError):  # the lock's `Timeout` is one
                    self.folder.mkdir(parents=True, exist_ok=True)
                    stack.enter_context(FileLock(self.folder / f"{name}.lock", timeout=0))
                    folder = self.folder / name
            yield folder

    def _rotation(self) -> Ints:
        """The sweep's cell c stands for cell `rotation[c]` of the board that fits the marks."""
        rotation: Ints = rotations(self.goal.shape)[dict(self.case).get(ROTATION, 0)]
        return rotation

    def _prices(self) -> Prices:
        goal = self.goal
        marks = goal.marks.table[self._rotation()] if goal.marks else None
        return barring(goal.prices(), allowed_in(self.case, goal.shape, marks), BARRED)

    def _board(self, by_turn: list[int]) -> Board:
        shape = self.goal.shape
        values = np.empty(shape.size, int)
        values[self._rotation()[route_of(shape).cells[: shape.size]]] = by_turn
        return self.goal.filled(Board(shape, values))


def _resumed(shelf: Shelf, budget: int) -> Standing | None:
    """The saved work, if it holds every board within the budget."""
    try:
        standing: Standing | None = msgspec.convert(shelf.restore(), Standing | None)
    except msgspec.ValidationError as error:
        raise Spoilt from error
    if standing and standing.budget >= budget:
        return standing
    shelf.clear()
    return None
