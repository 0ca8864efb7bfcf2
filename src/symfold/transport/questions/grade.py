"""Judging many plans, each for a puzzle of its own if need be. Each puzzle is solved once."""

import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from symfold.run.budget import BudgetLike
from symfold.run.progress import OnProgress, Stop
from symfold.text.errors import InputError
from symfold.text.notices import OnWarning
from symfold.transport.formats.json_lines import json_lines
from symfold.transport.formats.plans.reader import PlanReader
from symfold.transport.model.layout import Layout
from symfold.transport.model.plan import Plan
from symfold.transport.model.puzzle import Puzzle
from symfold.transport.questions.check import CHECK_SECONDS, replay
from symfold.transport.questions.graded_puzzles import SETTINGS, CrossingSource, ElevatorSource
from symfold.transport.questions.solve import answer
from symfold.transport.search.result import Result
from symfold.transport.search.verdict import Verdict
from symfold.transport.search.watch import STOPS, Watch

_READERS_KEPT = 256
_NO_RECORD = re.compile(r"\s*(?:$|#|//|```\w*\s*$)")  # blank, a comment or a code fence
_NO_PLAN = Plan(Layout(()), ())


@dataclass(frozen=True)
class Grade:
    """The verdict on one line.

    Attributes:
        id: The line's own `id`, or else its number.
        verdict: What `check_plan` would give, less the hint for an unfinished plan.
        size: The pairs of its layout, or the size of its puzzle, or else the items. None if the
            line gives no puzzle that can be read.
        warnings: What was skipped in its text.
    """

    id: object
    verdict: Verdict
    size: int | None = None
    warnings: tuple[str, ...] = ()

    @property
    def outcome(self) -> str:
        """One of "valid", "invalid" and "unreadable"; or "limit", if the budget ended first."""
        if self.verdict.is_judged:
            return "valid" if self.verdict.valid else "invalid"
        return "unreadable" if self.verdict.unreadable else "limit"

    def to_dict(self) -> dict[str, object]:
        """The line that `--grade` prints."""
        record = {"id": self.id, "verdict": self.outcome, "size": self.size}
        record |= self.verdict.to_dict()
        return record | ({"warnings": list(self.warnings)} if self.warnings else {})


class GradeSummary:
    """The shares of the verdicts, by size. It prints as a table.

    Attributes:
        counts: For each size, the number of `plans`, of each outcome, and of valid plans that are
            proved `shortest`.
    """

    _COLUMNS = ("valid", "shortest", "invalid", "unreadable")

    def __init__(self, grades: Iterable[Grade] = ()) -> None:
        self.counts: dict[int | None, Counter[str]] = defaultdict(Counter)
        for grade in grades:
            self.add(grade)

    def add(self, grade: Grade) -> None:
        verdict = grade.verdict
        is_shortest = verdict.valid and verdict.plan.cost == verdict.shortest
        self.counts[grade.size].update(["plans", grade.outcome, *["shortest"] * bool(is_shortest)])

    def to_dict(self) -> dict[str, object]:
        """Under `sizes` a row for each size, and under `all` their sum, with shares from 0 to 1."""
        sizes = sorted(self.counts, key=lambda size: (size is None, size))
        rows = [{"size": size} | self._shares(self.counts[size]) for size in sizes]
        return {"sizes": rows, "all": self._shares(sum(self.counts.values(), Counter()))}

    def __str__(self) -> str:
        sizes = sorted(self.counts, key=lambda size: (size is None, size))
        rows = [(str(size or "-"), self.counts[size]) for size in sizes]
        rows.append(("all", sum(self.counts.values(), Counter())))
        lines = [f"{'size':>4}  {'plans':>7}" + "".join(f"  {name:>10}" for name in self._COLUMNS)]
        for size, counts in rows:
            shares = self._shares(counts)
            cells = "".join(f"  {shares[name]:10.1%}" for name in self._COLUMNS)
            lines.append(f"{size:>4}  {counts['plans']:7,}{cells}")
        return "\n".join(lines)

    def _shares(self, counts: Counter[str]) -> dict[str, Any]:
        shares = {name: counts[name] / max(counts["plans"], 1) for name in self._COLUMNS}
        return {"plans": counts["plans"], **shares}


def grade_plans(
    lines: str | os.PathLike[str] | Iterable[str | Mapping[str, Any]],
    puzzle: Layout | Puzzle | str | os.PathLike[str] | None = None,
    *,
    size: int | None = None,
    capacity: int | None = None,
    times: Sequence[float] | None = None,
    floors: int | None = None,
    start_floor: int | None = None,
    part: int = 1,
    allow_unsafe_start: bool = False,
    budget: BudgetLike = None,
    on_progress: OnProgress | None = None,
    stop: Stop | None = None,
    on_warning: OnWarning | None = None,
) -> Iterator[Grade]:
    """Judge many plans. A line that cannot be read is `unreadable`, and never ends the run.

    Args:
        lines: A file of JSON lines, "-" for standard input, or the lines as text or as mappings.
            Each has a `plan`, as text or as a list of trips. It may have an `id`, and a `layout`,
            `size`, `capacity`, `times`, `floors`, `start_floor` or `part` to replace those given
            here.
        puzzle: A `Layout`, a `Puzzle`, or a crossing as `load_puzzle` takes it. With None, each
            line gives its own elevator layout.
        size: As for `load_puzzle`.
        capacity: Replaces the capacity of each puzzle or layout.
        times: As for `load_puzzle`.
        floors: As for `parse_layout`.
        start_floor: As for `parse_layout`.
        part: The part of the elevator puzzle that the plans are for.
        allow_unsafe_start: As for `check_plan`.
        budget: A `Budget`, or a time limit such as 30 or "5m", for the whole run. A puzzle's search
            may take half of the time that is left, or with no limit 10 s.
        on_progress: Called with a `Progress` several times a second.
        stop: Called with the same `Progress`. If it returns true, the run ends as on Ctrl-C.
        on_warning: As for `read_puzzle`. Warnings about a line are in its grade.

    Returns:
        A grade for each line that is neither blank nor a comment, in order. One that is
        `interrupted` is the last.

    Raises:
        InputError: The file or `puzzle` cannot be read, or the budget is not above zero.
    """
    source: ElevatorSource | CrossingSource
    if puzzle is None or isinstance(puzzle, Layout):
        source = ElevatorSource(puzzle)
    else:
        source = CrossingSource(puzzle, on_warning)
    given = (None, size, capacity, times, floors, start_floor, None if part == 1 else part)
    defaults = {key: value for key, value in zip(SETTINGS, given, strict=True) if value is not None}
    if puzzle is not None:
        source.make(defaults, [])
    grader = _Grader(source, defaults, allow_unsafe_start, budget, on_progress, stop)
    return grader.grades(json_lines(lines) if isinstance(lines, str | os.PathLike) else lines)


class _Grader:
    def __init__(
        self,
        source: ElevatorSource | CrossingSource,
        defaults: dict[str, Any],
        allow_unsafe_start: bool,
        budget: BudgetLike,
        on_progress: OnProgress | None,
        stop: Stop | None,
    ) -> None:
        self._source = source
        self._defaults = defaults
        self._allow_unsafe_start = allow_unsafe_start
        self._callbacks = on_progress, stop
        self._watch = Watch(budget, on_progress, stop)
        self._watch.stage = "grading"
        self._solved: dict[Layout | Puzzle, Result] = {}
        self._prepared = lru_cache(_READERS_KEPT)(self._prepare)

    def grades(self, lines: Iterable[str | Mapping[str, Any]]) -> Iterator[Grade]:
        for number, line in enumerate(lines, 1):
            if isinstance(line, str) and _NO_RECORD.match(line):
                continue
            grade = self._grade(line, number)
            yield grade
            if grade.verdict.interrupted:
                return

    def _grade(self, line: str | Mapping[str, Any], number: int) -> Grade:
        grade = Grade(number, Verdict(_NO_PLAN, None, Result("limit"), is_judged=False))
        try:
            record = _record(line)
            grade = replace(grade, id=record.get("id", number))
            self._watch.check()
            settings = self._defaults | self._source.settings_of(record)
            reader, size, best, warnings = self._prepared(json.dumps(settings, default=str))
        except (InputError, RecursionError) as error:
            cause = str(error) if isinstance(error, InputError) else "nested too deeply"
            return replace(grade, verdict=replace(grade.verdict, unreadable=cause))
        except STOPS as error:
            limit = self._watch.explain(error)
            unjudged = replace(grade.verdict, limit=limit, interrupted=self._watch.interrupted)
            return replace(grade, verdict=unjudged)
        warnings = list(warnings)
        if isinstance(written := record.get("plan"), dict):
            written = json.dumps(written, default=str)
        if isinstance(written, str | list | tuple | Plan):
            written = str(written) if isinstance(written, Plan) else written
            verdict = replay(reader, written, self._watch, None, warnings.append)
        else:
            verdict = replace(grade.verdict, unreadable="the line needs a 'plan': text, or a list")
        limit = verdict.limit or (best.reason if best.status == "limit" else "")
        interrupted = verdict.interrupted or best.interrupted
        verdict = replace(verdict, best=best, limit=limit, interrupted=interrupted)
        return Grade(grade.id, verdict, size, tuple(warnings))

    def _prepare(self, key: str) -> tuple[PlanReader, int, Result, list[str]]:
        """The reader of plans for the puzzle with these settings, its size, and its solution."""
        settings = json.loads(key)
        warnings: list[str] = []
        puzzle, size = self._source.make(settings, warnings)
        if puzzle not in self._solved:
            whole = self._watch.budget
            seconds = max(self._watch.clock.remaining / 2, 1e-3) if whole.seconds else CHECK_SECONDS
            watch = Watch(replace(whole, seconds=seconds), *self._callbacks)
            self._solved[puzzle] = answer(puzzle, watch, self._allow_unsafe_start)
        reader = PlanReader(puzzle, settings.get("part", 1), self._allow_unsafe_start)
        return reader, size, self._solved[puzzle], warnings


def _record(line: str | Mapping[str, Any]) -> Mapping[str, Any]:
    try:  # NaN is kept as a word, since no JSON that is printed may hold it
        is_text = isinstance(line, str)
        record = json.loads(str(line).rstrip(", \r\n"), parse_constant=str) if is_text else line
    except ValueError as error:
        raise InputError(f"the line is not valid JSON: {str(error).partition(':')[0]}") from None
    if not isinstance(record, Mapping):
        raise InputError("the line must be a JSON object with a 'plan'")
    return record
