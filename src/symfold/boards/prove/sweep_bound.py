"""Bounds and proofs for a plain hexagon, triangle or square: which target the sweep takes next."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from symfold.boards.diagrams.prices import BARRED
from symfold.boards.diagrams.sweep.sectors import rotations, route_of, suits_sweep
from symfold.boards.diagrams.sweep.stages import Measured
from symfold.boards.prove.cases import ROTATION, Case, Cases, case_to_list
from symfold.boards.prove.casework import Casework
from symfold.boards.prove.sweep_task import Ending, SweepReport, SweepTask
from symfold.boards.search.goal import Goal, Outcome, Terms


@dataclass(frozen=True)
class SweepParams:
    """No number here can make a result wrong, only late. Work is counted in moves."""

    least_cells: int = 100  # the diagram by rows settles a smaller shape at once
    work_per_second: float = 6e7
    first_work_per_cell: float = 10_000  # expected of the first target
    growth: float = 1.9  # of the work, with each further score to refute
    ring_growth: float = 2.15  # of the first stage's work, with each further ring
    first_stage_share: float = 1 / 20  # of a refutation's work, at the best width of its first band
    least_rings: int = 10  # a narrower first band prunes so little that it is no cheaper
    most_rings: int = 13  # and a wider one prunes no better
    border_cells_per_score: int = 50  # a step refutes two scores, and one more for so many cells
    widest_leap: int = 9  # the most scores to refute at once, on the way to the best board
    leap_work_per_cell: float = 300_000  # a step that is dearer gives way to that leap
    dear_step_under_marks: int = 2  # in place of the leap
    hunt_share: float = 0.25  # of a leap's effort, for which the best board stands before it
    most_hunt: float = 120
    least_hunt_aside: float = 15  # where the proof is not the run's purpose, before any step
    hunt_share_aside: float = 1
    overdraft: float = 10  # a step is given up after so many times the work expected of it
    least_allowance: float = 1e9
    most_work_aside: float = 1.5e9  # of a step, where the proof is not the run's purpose
    slice_work: float = 1e9  # between two such tasks, the hunt for boards gets its turn
    shared_work: float = 3e8  # a refutation of more takes every worker
    cluster_work: float = 3e9  # and one of more is split into cases, to spread over a cluster


PARAMS = SweepParams()


@dataclass(frozen=True)
class CaseAccount:
    """One case of a proof, for its report."""

    case: Case
    stages: tuple[Measured, ...]
    work: int

    def to_dict(self) -> dict[str, Any]:
        stages = [
            {
                "layer": each.stage.layer,
                "rings": each.stage.rings,
                "closed": each.stage.is_closed,
                "arcs_made": each.made,
                "arcs_kept": each.kept,
            }
            for each in self.stages
        ]
        return {"case": case_to_list(self.case), "moves": self.work, "stages": stages}


@dataclass(frozen=True)
class SweepNotes:
    step: int  # the scores to refute at once
    last_work: float  # of one case of the last target
    rings: int  # of the last first stage
    first_stage_work: float
    cases: Cases = field(default_factory=Cases)
    expected: float = 0.0  # the work of one case of the present target
    is_step: bool = True  # whether that target is given up if it takes far longer
    is_spent: bool = False  # whether the widest band has given all that it can
    stage: str = ""  # where the last task paused
    account: tuple[CaseAccount, ...] = ()


class SweepBound:
    """Lowers the bound by short steps while they are cheap, and then leaps to the best board.

    The steps give the user a bound to see, and the other methods time to find that board. The
    work doubles with each score, so all the steps together cost less than the leap.
    """

    name = "stages"

    def __init__(self, goal: Goal, terms: Terms, params: SweepParams = PARAMS) -> None:
        shape = goal.shape
        self._goal = goal
        self._terms = terms
        self._params = params
        self.applies = suits_sweep(shape) and shape.size >= params.least_cells
        self.casework = Casework(goal, terms, _roots(goal) if self.applies else [()])
        self._longest_step = 2 + int((shape.rings == 1).sum()) // params.border_cells_per_score
        work = params.first_work_per_cell * shape.size
        self._notes = SweepNotes(self._longest_step, work, params.least_rings, work)
        self._memory_share = 1.0  # falls whenever a task is killed for its memory
        self._is_short_of_memory = False

    @property
    def notes(self) -> SweepNotes:
        return replace(self._notes, cases=self.casework.cases)

    @notes.setter
    def notes(self, notes: SweepNotes) -> None:
        self._notes = notes
        self.casework.cases = notes.cases

    @property
    def is_open(self) -> bool:
        return self.applies and not (self._notes.is_spent or self.casework.is_stuck)

    def hunt_wanted(self, score: int, bound: int) -> float:
        """The effort for which the best board should have stood before the next task.

        Each score that the hunt gains halves the work of a leap.
        """
        params = self._params
        step = self._next_step(bound - score)
        effort = self._expected(step) / params.work_per_second
        if not self._terms.leading:
            return params.least_hunt_aside + params.hunt_share_aside * effort
        if step < bound - score or self.casework.is_under_way(bound):
            return 0.0
        return min(params.hunt_share * effort, params.most_hunt)

    def task(self, score: int, bound: int) -> SweepTask | None:
        casework = self.casework
        if not self.is_open:
            return None
        casework.use_more_memory()
        if not casework.is_under_way(bound):
            if casework.running or not self._begin(score, bound):
                return None
        elif not self._terms.leading and self._notes.expected > self._params.most_work_aside:
            return None
        if self._takes_every_worker and casework.running:
            return None
        case = casework.next_case(score)
        return None if case is None else self._task(case)

    def absorb(self, task: SweepTask, outcome: Outcome) -> int | None:
        """Returns the bound on all boards, if the task has shown one."""
        report: SweepReport = outcome.notes
        casework = self.casework
        casework.running.remove(task.case)
        casework.cases = casework.cases.checked(report.digest)
        assert outcome.bound is not None
        is_only_case = casework.cases.open + casework.cases.refuted == (task.case,)
        others = (each for each in self._notes.account if each.case != task.case)
        account = (*others, CaseAccount(task.case, report.standing.done, report.standing.work))
        self._notes = replace(self._notes, stage=_stage_of(report), account=account)
        if report.ending is Ending.SETTLED:
            casework.cases = casework.cases.with_refuted(task.case, outcome.bound)
            self._learn(report)
            if outcome.board and not self._goal.admits(outcome.board):  # above the goal's layers
                self._notes = replace(self._notes, is_spent=True)
        elif report.ending is Ending.TOO_WIDE:
            self._make_room(task, report)
        elif report.ending is not Ending.PAUSED:
            self._shorten_step(report)
        return outcome.bound if is_only_case else casework.bound

    def lose(self, task: SweepTask, *, was_stale: bool) -> None:
        """Its folder has its work. Unless it was cancelled, it may have outgrown the memory."""
        self.casework.running.remove(task.case)
        if not was_stale:
            self._memory_share *= 0.7

    def describe(self, bound: int) -> str | None:
        if not (self._terms.leading and self.casework.is_under_way(bound)):
            return None
        return ", ".join(filter(None, [self.casework.describe(), self._notes.stage]))

    def effort_of(self, outcome: Outcome) -> float:
        report: SweepReport = outcome.notes
        return report.work / self._params.work_per_second

    def account(self) -> dict[str, Any]:
        """The cases of the last target, each with its stages and their sizes."""
        latest = {each.case: each for each in self._notes.account}
        cases = self.casework.cases
        listed = [latest[case].to_dict() for case in cases.refuted + cases.open if case in latest]
        return {"digest": cases.digest, "cases": listed}

    def _begin(self, score: int, bound: int) -> bool:
        params = self._params
        step = self._next_step(bound - score)
        expected = self._expected(step)
        target = bound - step + 1
        if expected > params.most_work_aside and not self._terms.leading:
            return False
        if self._goal.prices().budget(target) >= BARRED:
            return False
        is_step = not (self._terms.leading and step in (1, bound - score))
        self._notes = replace(self._notes, expected=expected, is_step=is_step, stage="", account=())
        self.casework.begin(target)
        if self._terms.is_cluster and expected > params.cluster_work:
            self._spread()
        return True

    def _next_step(self, gap: int) -> int:
        """The scores to refute at once. A leap takes the whole gap to the best board."""
        params = self._params
        step = self._notes.step
        if not self._terms.leading:
            steps = range(1, (gap if gap <= step + 1 else step) + 1)
            return max((n for n in steps if self._expected(n) <= params.most_work_aside), default=1)
        is_dear = self._expected(step) > params.leap_work_per_cell * self._goal.shape.size
        if self._goal.marks:  # few finders keep to marks, so the best board may be far from optimal
            return min(gap, step, params.dear_step_under_marks if is_dear else step)
        may_leap = is_dear and gap <= params.widest_leap
        return gap if may_leap or gap <= step + 1 else step

    def _expected(self, step: int) -> float:
        return self._notes.last_work * self._params.growth**step

    @property
    def _takes_every_worker(self) -> bool:
        is_large = self._notes.expected > self._params.shared_work or self._is_short_of_memory
        return is_large and self._terms.leading and not self._terms.is_cluster

    def _task(self, case: Case) -> SweepTask:
        """On a cluster the next task may not see this one's folder, so a case is never paused."""
        params = self._params
        terms = self._terms
        notes = self._notes
        wanted = notes.expected * params.first_stage_share / notes.first_stage_work
        rings = notes.rings + round(math.log(wanted, params.ring_growth))
        most = max(params.overdraft * notes.expected, params.least_allowance)
        if not terms.leading:
            most = min(most, 2 * params.most_work_aside)
        threads = terms.workers if self._takes_every_worker else 1
        slice_work = math.inf if terms.is_cluster else params.slice_work * threads
        return SweepTask(
            self._goal,
            case,
            self.casework.cases.target,
            first_rings=min(max(rings, params.least_rings), params.most_rings),
            slice_work=slice_work,
            most_work=most if notes.is_step else math.inf,
            memory=self._memory_share * terms.memory * threads,
            effort=min(notes.expected, slice_work) / params.work_per_second,
            folder=terms.folder if terms.leading else None,
            threads=threads,
        )

    def _learn(self, report: SweepReport) -> None:
        notes = self._notes
        standing = report.standing
        work = max(1, *(each.work for each in notes.account))
        step = notes.step
        if not self.casework.cases.open:
            is_flat = work < 3 * notes.last_work
            step = min(step + 1, self._longest_step) if is_flat else max(step - 1, min(step, 2))
            notes = replace(notes, step=step, last_work=work)
        if standing.done:
            first = standing.done[0]
            notes = replace(notes, rings=first.stage.rings, first_stage_work=max(first.made, 1))
        self._notes = notes

    def _shorten_step(self, report: SweepReport) -> None:
        """The target is given up, as too far for now or too far for the band."""
        notes = self._notes
        if notes.step == 1 and report.ending is Ending.SURVIVED:
            notes = replace(notes, is_spent=True)
        elif notes.step == 1:
            notes = replace(notes, last_work=max(notes.last_work, report.standing.work))
        self._notes = replace(notes, step=max(1, notes.step // 2))
        self.casework.cases = replace(self.casework.cases, target=self._goal.ceiling + 1)

    def _make_room(self, task: SweepTask, report: SweepReport) -> None:
        terms = self._terms
        if not terms.leading:
            self.casework.is_stuck = True
        elif task.threads == 1 and terms.workers > 1 and not terms.is_cluster:
            self._is_short_of_memory = True
        else:
            # A closed walk's frontier has the first spoke too, so every other split goes there.
            position = report.standing.position
            is_at_start = position and position.stage.is_closed and len(task.case) % 2 == 0
            turn = 2 * int(self._goal.shape.rings.max()) if is_at_start else report.widest_turn
            self.casework.split(task.case, self._cells_near(turn), lacked_memory=True)

    def _spread(self) -> None:
        """Split until every worker has a case. Most of the work lies in the last two sectors."""
        casework = self.casework
        route = route_of(self._goal.shape)
        cells = self._cells_near(route.lap - 3 * route.sectors.shape[1] // 2)
        while 2 * len(casework.cases.open) < self._terms.workers and not casework.is_stuck:
            casework.split(casework.cases.open[0], cells, lacked_memory=False)

    def _cells_near(self, turn: int) -> list[int]:
        """The cells to split at, the best first: deep in the first band, just before the turn."""
        route = route_of(self._goal.shape)
        rings = route.rings[: route.lap]
        spoke = int(rings.max())
        spokes_away = abs(np.arange(route.lap) + spoke - turn % route.lap) // spoke
        depth = min(self._params.least_rings - 1, 2 * spoke // 3)
        cells: list[int] = route.cells[np.argsort(3 * spokes_away + abs(rings - depth))].tolist()
        return cells


def _roots(goal: Goal) -> list[Case]:
    """The cycle lemma turns a board, and so its marks. Each rotation of them is a case."""
    if goal.marks is None:
        return [()]
    tables = [goal.marks.table[rotation].tobytes() for rotation in rotations(goal.shape)]
    return [((ROTATION, tables.index(table)),) for table in dict.fromkeys(tables)]


def _stage_of(report: SweepReport) -> str:
    if report.ending is not Ending.PAUSED:
        return ""
    ended = len(report.standing.done)
    position = report.standing.position
    if position is None:
        return f"stage {ended} done"
    return f"stage {ended + 1} ({position.stage}) {int(100 * report.share_of_stage)}% done"
