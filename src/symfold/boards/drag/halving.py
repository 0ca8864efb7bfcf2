"""A race among starting boards, by successive halving.

How far a board can go depends on its lattice and on the luck of its first walk, and its starting
score hardly shows it. So every starting board gets a short walk, and one in three of each round
goes on to a longer one.
"""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from symfold.boards.drag.lattices import LATTICES
from symfold.boards.drag.tasks import TASK_WORK, Legs, Runner
from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid
from symfold.boards.model.shape import Shape

_FINISHERS_PER_PROMOTION = 3
_MAX_WAITING = 6
_MAX_RUNNERS = 12  # in one task
_STARTS_BEFORE_EXPLORING = 20
_REPEATS = 3
_EXPLORERS_PER_PROMOTION = 12  # once the usual runners are exhausted
_MAX_EXPLORERS = 0.6  # the share of new runners that they approach
_SCORES_KEPT = 20  # of each lattice
_NOISE = 1.0  # in units of score; it keeps a lattice in play that had an unlucky start


@dataclass
class _Round:
    credit: int = 0  # finishers that no promotion has used up
    waiting: list[Board] = field(default_factory=list)  # the best not yet promoted, best first


class SuccessiveHalving:
    def __init__(self, shape: Shape, notes: Any, rng: np.random.Generator) -> None:
        """Begin a race, or go on with the one whose `notes` are given."""
        self._shape = shape
        self._rng = rng
        self._running: list[Runner] = []
        self._started = 0
        self._begin()
        try:
            self._restore(notes)
        except (KeyError, TypeError, ValueError):  # absent or damaged notes cost only time
            self._begin()

    def _begin(self) -> None:
        self._rounds: list[_Round] = []
        self._ready: list[Runner] = []
        self._scores: list[list[int]] = [[] for _ in LATTICES]  # after the first walk
        self.best_score = 0

    @property
    def notes(self) -> Any:
        """All that is needed to go on, as JSON data."""
        return {
            "best": self.best_score,
            "rounds": [[each.credit, list(map(_digits, each.waiting))] for each in self._rounds],
            "runners": [
                [runner.round, runner.leg, _digits(runner.board), _digits(runner.best)]
                for runner in self._ready + self._running
                if runner.board and runner.best
            ],
            "lattices": self._scores,
        }

    def next_task(self, seed: int) -> Legs:
        runners: list[Runner] = []
        work = 0
        most = _MAX_RUNNERS if self._rounds else len(LATTICES)  # an early first result
        while work < TASK_WORK * 0.7 and len(runners) < most:
            runners.append(self._ready.pop(0) if self._ready else self._new_runner())
            work += runners[-1].work(self._shape)
        self._running += runners
        return Legs(self._shape, tuple(runners), seed)

    def absorb(self, task: Legs, advanced: list[Runner] | None) -> None:
        """Take the runners back. Those of a killed task run again."""
        for runner in task.runners:
            self._running.remove(runner)
        if advanced is None:
            self._ready += [runner for runner in task.runners if runner.board]
            return
        for runner in advanced:
            if runner.best and runner.leg >= runner.legs(self._shape):
                self._finish(runner, runner.best)
            else:
                self._ready.append(runner)
        self._promote()

    @property
    def _is_exhausted(self) -> bool:
        """Whether first walks keep reaching the best score, so that only explorers can pass it."""
        return sum(scores.count(self.best_score) for scores in self._scores) >= _REPEATS

    def _new_runner(self) -> Runner:
        """The lattices take turns at first. Then each is drawn as often as it does best.

        The best board may be a rare find on a lattice that does poorly as a rule. So in a long
        race, more and more runners explore a lattice drawn at random.
        """
        self._started += 1
        if not all(self._scores):
            return Runner(lattice=self._started % len(LATTICES))
        share = _MAX_EXPLORERS * (1 - _STARTS_BEFORE_EXPLORING / self._started)
        if self._is_exhausted or self._rng.random() < share:
            return Runner(lattice=int(self._rng.integers(len(LATTICES))), explores=True)
        draws = [self._rng.choice(scores) + self._rng.normal(0, _NOISE) for scores in self._scores]
        return Runner(lattice=int(np.argmax(draws)))

    def _finish(self, runner: Runner, board: Board) -> None:
        self.best_score = max(self.best_score, board.raw)
        if runner.lattice is not None and not runner.explores:
            scores = self._scores[runner.lattice]
            scores.append(board.raw)
            del scores[:-_SCORES_KEPT]
        while len(self._rounds) <= runner.round:
            self._rounds.append(_Round())
        this = self._rounds[runner.round]
        boards = dict.fromkeys([board, *this.waiting])
        this.waiting = sorted(boards, key=lambda each: -each.raw)[:_MAX_WAITING]
        this.credit += 1

    def _promote(self) -> None:
        for number, this in enumerate(self._rounds):
            needed = _FINISHERS_PER_PROMOTION
            if number == 0 and self._is_exhausted:
                needed = _EXPLORERS_PER_PROMOTION
            while this.credit >= needed and this.waiting:
                this.credit -= needed
                winner = this.waiting.pop(0)
                self._ready.append(Runner(number + 1, 0, winner, winner))

    def _restore(self, notes: Any) -> None:
        self.best_score = int(notes["best"])
        for credit, waiting in notes["rounds"]:
            self._rounds.append(_Round(int(credit), list(map(self._board, waiting))))
        for number, leg, board, best in notes["runners"]:
            if not 0 <= number <= len(self._rounds):
                raise ValueError("a runner is in no round")
            self._ready.append(Runner(int(number), int(leg), self._board(board), self._board(best)))
        for scores, stored in zip(self._scores, notes.get("lattices", ()), strict=False):
            scores += map(int, stored)

    def _board(self, digits: str) -> Board:
        board = Board(self._shape, np.array(list(map(int, digits))))
        if not is_valid(board):
            raise ValueError("a board in the notes is invalid")
        return board


def _digits(board: Board) -> str:
    return (board.values + ord("0")).astype(np.uint8).tobytes().decode()
