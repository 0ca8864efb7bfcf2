"""What a store keeps for one goal. A bound under a restriction is never stored as the shape's."""

import hashlib
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid
from symfold.boards.prove.search import checkpoint_key
from symfold.boards.search.goal import Goal
from symfold.boards.search.protocol import WORK_VERSION, Checkpoints, restored
from symfold.boards.store import ShapeStore, Store
from symfold.boards.store.shape_store import Entry


class GoalLedger:
    """The best board and the bound of a goal other than the shape's own optimum.

    It has those methods of a `ShapeStore` that a run needs. Its boards are the goal's, and they go
    to the shape's store too, unfolded.
    """

    def __init__(self, store: Store, goal: Goal) -> None:
        self._goal = goal
        self._shape_store = store.for_shape(goal.whole)
        self._records = checkpoints_for(goal, self._shape_store)
        self._bound_key = f"bound/{WORK_VERSION} through layer {goal.layers}"
        self._board_key = f"least penalty through layer {goal.layers}"
        self._best = self._remembered()

    def add(self, board: Board, method: str, seconds: float | None = None) -> None:
        goal = self._goal
        self._shape_store.add(goal.unfolded(board), method, seconds)
        if goal.admits(board) and not self.best(above=goal.score(board) - 1):
            self._best = Entry(board, method)
            self._records.remember(self._board_key, board.values.tolist())

    def best(self, above: float = -math.inf) -> Entry | None:
        return self._best if self._best and self._goal.score(self._best.board) > above else None

    @property
    def bound(self) -> int:
        """The shape's own bound holds under any restriction."""
        goal = self._goal
        known = self._shape_store.bound if goal.layers is None else self._bound_on_layers()
        stored = self._records.recall(self._bound_key)
        if stored is not None and type(stored) is not int:
            raise self._records.damaged("a bound is not a whole number")
        bound = known if stored is None else min(known, stored)
        if self.best(above=bound):
            raise self._records.damaged("a board beats the stored bound")
        return bound

    def prove(self, bound: int) -> None:
        self._records.remember(self._bound_key, min(bound, self.bound))

    def _bound_on_layers(self) -> int:
        """The bound in the unrestricted proof's checkpoint. Some stores have it only there."""
        key = checkpoint_key(self._goal.layers)
        bound: int = restored(self._shape_store, key, {"bound": self._goal.ceiling})["bound"]
        return bound

    def _remembered(self) -> Entry | None:
        values = self._records.recall(self._board_key)
        if values is None:
            return None
        with suppress(ValueError):
            board = Board(self._goal.shape, values)
            if is_valid(board) and self._goal.admits(board):
                return Entry(board, "store")
        raise self._records.damaged(f"the record {self._board_key!r} is not a valid board")


def ledger_of(store: Store, goal: Goal) -> ShapeStore | GoalLedger:
    return store.for_shape(goal.shape) if goal == Goal(goal.shape) else GoalLedger(store, goal)


def run_checkpoints(store: Store, goal: Goal) -> Checkpoints:
    """Those that a run gives its searches. Most know nothing of marks, and share their work."""
    return checkpoints_for(replace(goal, marks=None), store.for_shape(goal.whole))


def checkpoints_for(goal: Goal, checkpoints: Checkpoints) -> Checkpoints:
    """Where the work on a goal is kept: apart from the shape's, if it is restricted."""
    return _Apart(goal, checkpoints) if goal.is_restricted else checkpoints


class _Apart:
    """Keeps the `Checkpoints` protocol, under keys that name the restriction. It shows no board."""

    def __init__(self, goal: Goal, checkpoints: Checkpoints) -> None:
        fold = goal.fold and hashlib.blake2b(repr(goal.fold.orbits).encode()).hexdigest()[:32]
        self._prefix = f"fold {fold} marks {goal.marks and goal.marks.digest}: "
        self._checkpoints = checkpoints
        self.damaged = checkpoints.damaged

    def recall(self, key: str) -> Any:
        return self._checkpoints.recall(self._prefix + key)

    def remember(self, key: str, data: Any) -> None:
        self._checkpoints.remember(self._prefix + key, data)

    def counts(self) -> dict[int, int]:
        return {}

    def untagged(self, score: int, tag: str, most: int) -> list[Board]:
        return []

    def tag(self, boards: Sequence[Board], tag: str) -> None:
        raise NotImplementedError("batches take no restriction")

    def tag_counts(self) -> dict[str, int]:
        return {}
