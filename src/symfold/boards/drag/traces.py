"""One cycle, step by step."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from symfold.boards.drag import passes, reductions
from symfold.boards.drag.grid import Grid
from symfold.boards.drag.layout import MAX_PASSES
from symfold.boards.drag.techniques import PLAIN, Technique
from symfold.boards.model.board import Board
from symfold.text.plural import counted

Stage = Literal["start", "shuffle", "reduction", "refill", "chains", "pass", "join", "stored form"]


@dataclass(frozen=True)
class Move:
    """One change within a pass. Here 5 stands for any of 5, 6 and 7.

    Attributes:
        cell: The cell whose value rose.
        value: Its new value.
        partner: In an exchange, the cell that held that value and took the old one. None in an
            upgrade.
    """

    cell: int
    value: int
    partner: int | None = None

    @property
    def kind(self) -> Literal["exchange", "upgrade"]:
        """Which of the two it is."""
        return "upgrade" if self.partner is None else "exchange"

    def to_dict(self) -> dict[str, Any]:
        """The kind and the attributes, as JSON data."""
        return {"kind": self.kind, "cell": self.cell, "value": self.value, "partner": self.partner}


@dataclass(frozen=True)
class Step:
    """The board after one stage or pass of a cycle.

    Attributes:
        stage: What was done.
        caption: The same in words, such as "pass 2, backward: 3 exchanges, 1 upgrade".
        board: The board afterwards, which is valid.
        changed: The cells that differ from the step before. Empty for the stored form, which may
            be turned or mirrored.
        moves: The exchanges and upgrades of a pass or a join, in their order.
    """

    stage: Stage
    caption: str
    board: Board
    changed: tuple[int, ...] = ()
    moves: tuple[Move, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The attributes as JSON data, with the board as `raw` and `values`."""
        return {
            "stage": self.stage,
            "caption": self.caption,
            "raw": self.board.raw,
            "values": self.board.values.tolist(),
            "changed": list(self.changed),
            "moves": [move.to_dict() for move in self.moves],
        }


@dataclass(frozen=True)
class Trace:
    """The steps of one cycle. `symfold.draw_trace` makes a picture of it.

    Attributes:
        root: The cell from which the board was reduced.
        steps: From the given board to the stored form. A shuffle, a renumbering of the chains or
            a join that changes nothing is left out.
    """

    root: int
    steps: tuple[Step, ...]

    @property
    def result(self) -> Board:
        """The stored form, as `cycle` returns it."""
        return self.steps[-1].board

    def __str__(self) -> str:
        return "\n".join(f"raw {step.board.raw}  {step.caption}" for step in self.steps)

    def to_dict(self) -> dict[str, Any]:
        """The root and the steps, as JSON data."""
        return {"root": self.root, "steps": [step.to_dict() for step in self.steps]}


def trace(
    board: Board, root: int, technique: Technique = PLAIN, seed: int = 0, *, forward: bool = True
) -> Trace:
    """Run one cycle, and record each of its stages and passes.

    Args:
        board, root, technique, seed: As for `cycle`.
        forward: The direction of the first pass.

    Returns:
        The trace. Its result is the board that `cycle` gives for that direction.

    Raises:
        InputError: As for `cycle`.
    """
    steps = [Step("start", "start", board)]
    source = reductions.stirred(board, technique, seed)
    mixed = reductions.shuffled(source, root, technique, seed)
    if mixed != board:
        _add(steps, "shuffle", "shuffle", mixed)
    hollow = reductions.reduced_or_refilled(mixed, root, technique, seed)
    if technique.clear is None:
        lowered = counted(len(_differing(mixed, hollow)), "cell")
        _add(steps, "reduction", f"reduction: {lowered} set to 1", hollow)
    else:
        _add(steps, "refill", "cleared and refilled", hollow)
    grid = passes.ready_to_settle(hollow, technique, seed, source)
    if grid.board != hollow:
        _add(steps, "chains", "chains renumbered", grid.board)
    grid.start_log()
    _add_passes(steps, grid, forward)
    for _ in range(MAX_PASSES):
        if not grid.join_once():
            break
        _add_moves(steps, "join", "join", grid)
    form = passes.stored_form(grid.board)
    caption = "stored form"
    if form.raw > grid.score:
        caption += f": a morph gains {form.raw - grid.score}"
    steps.append(Step("stored form", caption, form))
    return Trace(int(root), tuple(steps))


def _add_passes(steps: list[Step], grid: Grid, forward: bool) -> None:
    first = passes.direction_of(forward)
    number = 0
    goes_on = True
    while goes_on:
        goes_on = grid.next_pass(first)
        number += 1
        way = "forward" if forward else "backward"
        _add_moves(steps, "pass", f"pass {number}, {way}", grid)
        forward = not forward


def _add_moves(steps: list[Step], stage: Stage, name: str, grid: Grid) -> None:
    moves = tuple(Move(cell, value, partner) for cell, partner, value in grid.take_log())
    exchanges = sum(move.kind == "exchange" for move in moves)
    counts = f"{counted(exchanges, 'exchange')}, {counted(len(moves) - exchanges, 'upgrade')}"
    _add(steps, stage, f"{name}: {counts}", grid.board, moves)


def _add(
    steps: list[Step], stage: Stage, caption: str, board: Board, moves: tuple[Move, ...] = ()
) -> None:
    steps.append(Step(stage, caption, board, _differing(steps[-1].board, board), moves))


def _differing(before: Board, after: Board) -> tuple[int, ...]:
    return tuple(np.flatnonzero(before.values != after.values).tolist())
