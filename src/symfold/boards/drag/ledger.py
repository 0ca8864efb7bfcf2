"""What each technique has done on one shape, as the store keeps it."""

from collections import Counter
from dataclasses import dataclass

from symfold.boards.drag.tasks import Outcome
from symfold.boards.model.board import Board
from symfold.boards.search.protocol import Checkpoints, restored

_KEY = "drag:1:ledger"


@dataclass(frozen=True)
class Ledger:
    """Counts by technique."""

    cycles: Counter[str]
    better: Counter[str]  # boards that beat the one that they came from
    gains: dict[int, str]  # the technique that first reached each new best score


def read_ledger(checkpoints: Checkpoints) -> Ledger:
    notes = restored(checkpoints, _KEY, {"cycles": {}, "better": {}, "gains": {}})
    counts = [*notes["cycles"].values(), *notes["better"].values()]
    try:
        gains = {int(score): str(name) for score, name in notes["gains"].items()}
    except ValueError as error:
        raise checkpoints.damaged(f"the record {_KEY!r} cannot be read") from error
    if any(type(count) is not int for count in counts):
        raise checkpoints.damaged(f"the record {_KEY!r} cannot be read")
    return Ledger(Counter(notes["cycles"]), Counter(notes["better"]), gains)


def credit(checkpoints: Checkpoints, technique: str, outcome: Outcome, kept: list[Board]) -> None:
    """Enter a task's outcome, before the boards that are kept of it are stored in their order."""
    ledger = read_ledger(checkpoints)
    ledger.cycles[technique] += outcome.cycles
    ledger.better[technique] += outcome.better
    best = max(checkpoints.counts(), default=-1)
    for board in kept:
        if board.raw > best:
            best = board.raw
            ledger.gains[best] = technique
    checkpoints.remember(_KEY, vars(ledger))
