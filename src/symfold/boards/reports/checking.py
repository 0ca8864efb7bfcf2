"""What `board check` says of a board and of an entry."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from symfold.boards.formats.positions import cell_name, position
from symfold.boards.model import structure
from symfold.boards.model.board import Board
from symfold.boards.model.check import Violation, is_valid, violations
from symfold.boards.reports import records
from symfold.boards.reports.scores import Fields, board_fields, summary
from symfold.text.plural import counted


@dataclass(frozen=True)
class Verdict:
    """A checked board.

    Attributes:
        board: The board.
        violations: Each cell that breaks the rule.
        details: Whether `summary` and `to_dict` also list the penalty by layer and by ring, and
            the chains and loops.
    """

    board: Board
    violations: tuple[Violation, ...]
    details: bool = False

    @property
    def valid(self) -> bool:
        return not self.violations

    @property
    def dominating_set(self) -> int | None:
        """The number of 1s, if the board is valid and its highest value allowed is 2."""
        if self.valid and self.board.shape.max_value == 2:
            return self.board.shape.size - self.board.raw
        return None

    def summary(self) -> str:
        """The scores on one line, then a line for each bad cell, then any details."""
        lines = [summary(self.board)]
        if self.dominating_set is not None:
            lines[0] += f"; the 1s are a dominating set of size {self.dominating_set}"
        lines += (_complaint(self.board, violation) for violation in self.violations)
        if self.details:
            lines += _detail_lines(self.board)
        return "\n".join(lines)

    def to_dict(self) -> Fields:
        """What `board check --json` prints."""
        shape = self.board.shape
        fields = board_fields(self.board)
        if (best := records.best_known(shape)) is not None:
            fields["best_known"] = best
        if self.dominating_set is not None:
            fields["dominating_set"] = self.dominating_set
        fields["violations"] = [
            position(shape, cell) | {"value": value, "missing": list(missing), "over_cap": over_cap}
            for cell, value, missing, over_cap in self.violations
        ]
        if self.details:
            fields |= _detail_fields(self.board)
        return fields


def check_board(board: Board, *, details: bool = False) -> Verdict:
    """Check and score a board.

    Args:
        board: The board, valid or not.
        details: Also describe where its penalty lies, and its chains and loops.

    Returns:
        The verdict, with each bad cell and the values that it lacks.
    """
    return Verdict(board, tuple(violations(board)), details)


def entry_summary(boards: Sequence[Board]) -> str:
    """One line on `boards`: how many are valid, and their points if any is a contest hexagon."""
    text = f"{counted(len(boards), 'board')}, {sum(map(is_valid, boards))} valid"
    if any(records.best_known(board.shape) for board in boards):
        points = records.format_points(records.total_points(boards))
        text += f", {points} of {len(records.CONTEST_ORDERS)} points"
    return text


def _complaint(board: Board, violation: Violation) -> str:
    faults = []
    if violation.missing:
        faults.append(f"lacks {', '.join(map(str, violation.missing))}")
        highest_listed = int(board.shape.degrees.max()) + 1
        if violation.value > highest_listed + 1:
            faults.append("more")
    if violation.over_cap:
        faults.append("is above the highest value allowed")
    place = cell_name(board.shape, violation.cell)
    return f"  {place}: the {violation.value} {' and '.join(faults)}"


def _detail_fields(board: Board) -> Fields:
    return {
        "penalty_by_layer": _by_text(structure.penalty_by_layer(board)),
        "penalty_by_ring": _by_text(structure.penalty_by_ring(board)),
        "chains": [
            {"kind": chain.kind, "cells": [position(board.shape, cell) for cell in chain.cells]}
            for chain in structure.chains(board)
        ],
    }


def _by_text(penalties: dict[int, int]) -> dict[str, int]:
    """The keys of a JSON object are text."""
    return {str(number): count for number, count in penalties.items()}


def _detail_lines(board: Board) -> Iterator[str]:
    by_layer = _listed(structure.penalty_by_layer(board), "layer")
    by_ring = _listed(structure.penalty_by_ring(board), "ring")
    yield f"  penalty by layer: {by_layer}"
    yield f"  penalty by ring, from the border: {by_ring}"
    chains = structure.chains(board)
    kinds = Counter(chain.kind for chain in chains)
    counts = ", ".join(counted(count, kind) for kind, count in kinds.items())
    least = structure.least_chain_value(board.shape)
    yield f"  chains and loops of the values from {least} up: {counts or 'none'}"
    for kind, cells in chains:
        values = " ".join(map(str, board.values[list(cells)].tolist()))
        yield f"    {kind} of {len(cells)} from {cell_name(board.shape, cells[0])}: {values}"


def _listed(penalties: dict[int, int], noun: str) -> str:
    listed = [f"{count} in {noun} {number}" for number, count in penalties.items() if count]
    return ", ".join(listed) or "none"
