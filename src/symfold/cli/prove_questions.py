"""The questions that `board prove` answers about one shape."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from symfold.boards.model.board import Board
from symfold.boards.model.shape import Shape
from symfold.boards.proofs.census import Census
from symfold.boards.questions.prove import count_optimal, dominate, evidence, prove, prove_layers
from symfold.boards.schedule.result import Result
from symfold.cli.board_report import board_record, score_record, summary
from symfold.cli.heartbeat import Stages, heartbeat
from symfold.cli.live import LiveReport
from symfold.cli.terminal import Exit, note, warn
from symfold.text.atomic import write_atomically

Form = Literal["cnf", "wcnf", "drat"]
Record = dict[str, object]
_SEARCH_SHARE = 0.8  # of the time, when a formula must be written whether or not the proof ends


@dataclass
class Answer:
    """Filled in as the work goes, so that what is known can be shown however it ends."""

    boards: list[Board] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)  # one for each board
    lines: list[str] = field(default_factory=list)
    is_settled: bool = False
    code: Exit = Exit.DONE

    def hold(self, board: Board, record: Record, line: str, interrupted: bool) -> None:
        self.boards, self.records, self.lines = [board], [record], [line]
        self.is_settled = bool(record["optimal"])
        self.code = Exit.INTERRUPTED if interrupted else Exit.DONE


@dataclass(frozen=True)
class LeastPenalty:
    layers: int

    def answer(self, shape: Shape, stages: Stages, answer: Answer) -> None:
        with heartbeat("proving"):
            result = prove_layers(shape, self.layers, **stages.arguments())
        facts: Record = {"layers": self.layers, "penalty": result.penalty}
        claim = f"penalty {result.penalty} through layer {self.layers}"
        standing = _standing(result.optimal, result.lower_bound)
        record = _record(result.board, facts, result.optimal, result.lower_bound)
        answer.hold(result.board, record, f"{shape.title}: {claim}, {standing}", result.interrupted)


@dataclass(frozen=True)
class DominatingSet:
    def answer(self, shape: Shape, stages: Stages, answer: Answer) -> None:
        with heartbeat("proving"):
            result = dominate(shape, **stages.arguments())
        size = len(result.cells)
        record = _record(result.board, {"dominating_set": size}, result.optimal, result.lower_bound)
        del record["max_value"]
        claim = f"the 1s are a dominating set of size {size}"
        standing = _standing(result.optimal, result.lower_bound)
        answer.hold(result.board, record, f"{shape.title}: {claim}, {standing}", result.interrupted)


@dataclass(frozen=True)
class Optimum:
    counts: bool
    listed: int
    files: Mapping[Form, str]

    def answer(self, shape: Shape, stages: Stages, answer: Answer) -> None:
        share = _SEARCH_SHARE if self.files.keys() - {"drat"} else 1.0
        live = LiveReport()
        try:
            with live:
                live.hold([prove(shape, on_progress=live, **stages.arguments(share))])
        finally:
            for result in live.results:
                self._hold(result, answer)
        if answer.code == Exit.DONE and self.files:
            answer.code = Exit.DONE if all(list(self._write(result, stages))) else Exit.LIMIT
        if answer.code != Exit.INTERRUPTED and self.counts:
            self._count(result, stages, answer)

    def _hold(self, result: Result, answer: Answer) -> None:
        record = board_record(result.board, bound=result.bound, seconds=result.seconds)
        line = summary(result.board, bound=result.bound, seconds=result.seconds)
        answer.hold(result.board, record, line, result.interrupted)
        if self.counts:
            record |= {"count": None, "count_up_to_symmetry": None}
            answer.is_settled = False

    def _write(self, result: Result, stages: Stages) -> Iterator[bool]:
        for form, path in self.files.items():
            if form == "drat" and not result.optimal:
                warn(f"{path} is not written: the optimum is not proved")
                yield False
                continue
            with heartbeat(f"working on the {form.upper()} file"):
                scheduler = stages.search.scheduler
                text = evidence(result, form, budget=stages.budget(), scheduler=scheduler)
            if text is None:
                warn(f"{path} is not written: it needs more --time or --memory")
            else:
                write_atomically(path, text)
            yield text is not None

    def _count(self, result: Result, stages: Stages, answer: Answer) -> None:
        census, scheduler = None, stages.search.scheduler
        if result.optimal:
            with heartbeat("counting"):
                census = count_optimal(
                    result, listed=self.listed, budget=stages.budget(), scheduler=scheduler
                )
        if census is None:
            warn(f"{result.board.shape.title} is not counted: it needs more --time or --memory")
            return
        answer.is_settled = True
        answer.boards = list(census.boards) or answer.boards
        counts = {"count": census.count, "count_up_to_symmetry": census.count_up_to_symmetry}
        answer.records = [
            board_record(board, bound=result.bound, seconds=result.seconds) | counts
            for board in answer.boards
        ]
        answer.lines.append(_count_line(census, result.board.shape))
        if 0 < self.listed < census.count_up_to_symmetry:
            note(f"listing the first {self.listed}; --most raises that")


def _count_line(census: Census, shape: Shape) -> str:
    line = f"optimal boards: {census.count} in all, {census.count_up_to_symmetry} up to symmetry"
    return line + " (a graph is given no symmetry)" * (shape.kind == "graph")


def _standing(is_optimal: bool, lower_bound: int) -> str:
    return "optimal" if is_optimal else f"proved lower bound {lower_bound}"


def _record(board: Board, facts: Record, is_optimal: bool, lower_bound: int) -> Record:
    whole = score_record(board)
    rules = {key: whole[key] for key in ("shape", "wrap", "max_value") if key in whole}
    cells = {key: whole[key] for key in ("rows", "values") if key in whole}
    return rules | facts | {"optimal": is_optimal, "lower_bound": lower_bound} | cells
