"""A folder with what a reader needs to check the terms of a sequence."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from symfold.boards.model.board import Board
from symfold.boards.questions.dominate import Domination
from symfold.boards.questions.layers import LayerResult
from symfold.boards.questions.question import Question
from symfold.boards.questions.result import Result
from symfold.boards.reports.saving import save_boards
from symfold.boards.search.goal import Goal
from symfold.run.progress import Progress
from symfold.text.atomic import require_writable, write_atomically
from symfold.text.errors import InputError
from symfold.text.outputs import FilePath

_B_FILE = "b-file.txt"
_NOTE = "HOW-TO-CHECK.txt"
_INSTRUCTIONS = """\
{b_file} lists the proved terms: the index, and then the {quantity}.

A board shows that its score can be reached. In it, every cell that holds k has neighbours that hold
each of 1 to k-1. Check that by eye, by your own program, or with: symfold board check BOARD

A formula has a model if any board is better. Its comments say what each variable and clause means,
and what the formula rests on. A DRAT proof shows that there is no model. Check it with a checker
such as drat-trim: drat-trim FORMULA PROOF

A term with no DRAT proof rests on symfold's own proof, until a SAT solver refutes its formula.
A count of boards always rests on symfold alone.

index, term, board, formula, DRAT proof
"""


@dataclass(frozen=True)
class _Entry:
    index: int
    value: int
    name: str
    cases: list[Goal]
    score: int


class EvidenceFolder:
    """Takes each term as it is proved. Then it keeps the `Work` protocol, to write the formulas.

    The note is rewritten with each file, so it is true whenever the run ends.
    """

    def __init__(self, path: FilePath) -> None:
        self._path = Path(path)
        try:
            self._path.mkdir(exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot make the folder: {error.strerror}", str(path)) from error
        require_writable(self._path / _NOTE)
        self._quantity = ""
        self._entries: list[_Entry] = []
        self._formulas: dict[str, str] = {}  # by the entry's name
        self.proofs: dict[int, Path] = {}  # by index
        self._waiting_formulas: list[_Entry] = []
        self._waiting_proofs: list[_Entry] = []
        self._running: dict[Callable[[], Any], _Entry] = {}

    def add(
        self, index: int, quantity: str, value: int, result: Result | LayerResult | Domination
    ) -> None:
        """Write a proved term's board, and its line of the b-file."""
        board = result.board
        name = board.shape.name.replace(":", "-")
        entry = _Entry(index, value, name, *_claim(result))
        save_boards(board, self._path / f"{name}.txt")
        self._quantity = quantity.replace("_", " ") + result.restriction.among()
        self._entries.append(entry)
        self._waiting_formulas.append(entry)
        self._waiting_proofs.append(entry)
        lines = (f"{entry.index} {entry.value}\n" for entry in self._entries)
        write_atomically(self._path / _B_FILE, "".join(lines))
        self._write_note()

    def is_done(self) -> bool:
        return not (self._waiting_formulas or self._waiting_proofs or self._running)

    def next_task(self) -> Callable[[], Any] | None:
        from symfold.boards.prove.evidence import cnf_text, refutation

        task: Callable[[], Any]
        if self._waiting_formulas:
            entry = self._waiting_formulas.pop(0)
            task = partial(cnf_text, entry.cases, entry.score)
        elif self._waiting_proofs:
            entry = self._waiting_proofs.pop(0)
            task = partial(refutation, entry.cases, entry.score)
        else:
            return None
        self._running[task] = entry
        return task

    def absorb(self, task: Callable[[], Any], outcome: Any) -> None:
        entry = self._running.pop(task)
        if outcome is None:  # it outgrew the memory, and so would the larger shapes
            self._waiting_proofs.clear()
            return
        if isinstance(outcome, str):
            write_atomically(self._path / f"{entry.name}.cnf", outcome)
            self._formulas.setdefault(entry.name, f"{entry.name}.cnf")
        else:
            stem = f"{entry.name}-through-layer-{outcome.layers}"
            write_atomically(self._path / f"{stem}.cnf", outcome.cnf)
            write_atomically(self._path / f"{stem}.drat", outcome.drat)
            self._formulas[entry.name] = f"{stem}.cnf"
            self.proofs[entry.index] = self._path / f"{stem}.drat"
        self._write_note()

    def is_stale(self, task: Callable[[], Any]) -> bool:
        return False

    def standing(self) -> Progress:
        return Progress(stage=f"writing DRAT proofs, {len(self.proofs)} of {len(self._entries)}")

    def _write_note(self) -> None:
        text = _INSTRUCTIONS.format(b_file=_B_FILE, quantity=self._quantity)
        for entry in self._entries:
            formula = self._formulas.get(entry.name, "none")
            proof = self.proofs[entry.index].name if entry.index in self.proofs else "none"
            text += f"{entry.index}, {entry.value}, {entry.name}.txt, {formula}, {proof}\n"
        write_atomically(self._path / _NOTE, text)


def _claim(result: Result | LayerResult | Domination) -> tuple[list[Goal], int]:
    """The cases of the question whose optimum the result is, and that optimum."""
    question = Question(result.board.shape, result.restriction)
    if isinstance(result, LayerResult):
        question = question.through(result.layers)
    elif isinstance(result, Domination):  # these weights count the cells outside the set
        question = question.on(replace(question.shape, max_value=None, weights=(0, 1)))
    score = Goal(question.shape, question.layers).score(Board(question.shape, result.board.values))
    return question.goals(), score
