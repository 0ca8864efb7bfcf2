"""`symfold board check`."""

from collections import Counter
from collections.abc import Iterator

import click

from symfold.boards.formats.positions import cell_name, position
from symfold.boards.model import structure
from symfold.boards.model.board import Board
from symfold.boards.model.check import Violation, is_valid, violations
from symfold.boards.reports import records
from symfold.cli.board_options import BoardOptions, board_options
from symfold.cli.board_report import score_record, show_picture, summary
from symfold.cli.options import json_option
from symfold.cli.terminal import Exit, note, say, say_json
from symfold.text.decode import source_name
from symfold.text.escape import printable


@click.command("check")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--details", is_flag=True, help="List the penalty by layer and ring, and the chains and loops."
)
@board_options
@json_option
def command(files: tuple[str, ...], details: bool, options: BoardOptions, as_json: bool) -> Exit:
    """Check and score boards. FILE may hold several, and `-` is standard input.

    An invalid board lists each bad cell and the values that it lacks, and the exit code is 1.

    \b
    Example:
      symfold board check examples/hex4.txt --details
    """
    found = [(path, board) for path in files for board in options.boards(path)]
    boards = [board for _, board in found]
    for path, board in found:
        if as_json:
            say_json(_record(board) | (_details_record(board) if details else {}))
            continue
        bad = violations(board)
        if len(boards) == 1:
            show_picture(board, [violation.cell for violation in bad])
        lines = [printable(f"{source_name(path)}: ") * (len(files) > 1) + summary(board)]
        lines += _complaints(board, bad)
        say("\n".join(lines + (_details(board) if details else [])))
    if len(boards) > 1:
        (note if as_json else say)(_totals(boards))
    return Exit.DONE if all(map(is_valid, boards)) else Exit.NO


def _record(board: Board) -> dict[str, object]:
    record = score_record(board)
    if (best := records.best_known(board.shape)) is not None:
        record["best_known"] = best
    record["violations"] = [
        position(board.shape, bad.cell)
        | {"value": bad.value, "missing": bad.missing, "over_cap": bad.over_cap}
        for bad in violations(board)
    ]
    return record


def _complaints(board: Board, found: list[Violation]) -> Iterator[str]:
    highest_listed = int(board.shape.degrees.max()) + 1
    for cell, value, missing, over_cap in found:
        lacks = f"lacks {', '.join(map(str, missing))}" + " and more" * (value > highest_listed + 1)
        faults = [lacks] * bool(missing) + ["is above the highest value allowed"] * over_cap
        yield f"  {cell_name(board.shape, cell)}: the {value} {' and '.join(faults)}"


def _details_record(board: Board) -> dict[str, object]:
    return {
        "penalty_by_layer": structure.penalty_by_layer(board),
        "penalty_by_ring": structure.penalty_by_ring(board),
        "chains": [
            {"kind": chain.kind, "cells": [position(board.shape, cell) for cell in chain.cells]}
            for chain in structure.chains(board)
        ],
    }


def _details(board: Board) -> list[str]:
    lines = [
        f"  penalty by layer: {_listed(structure.penalty_by_layer(board), 'layer')}",
        f"  penalty by ring, from the border: {_listed(structure.penalty_by_ring(board), 'ring')}",
    ]
    chains = structure.chains(board)
    kinds = Counter(chain.kind for chain in chains)
    counts = ", ".join(f"{count} {kind}{'s' * (count > 1)}" for kind, count in kinds.items())
    least = structure.least_chain_value(board.shape)
    lines.append(f"  chains and loops of the values from {least} up: {counts or 'none'}")
    for kind, cells in chains:
        values = " ".join(map(str, board.values[list(cells)].tolist()))
        lines.append(
            f"    {kind} of {len(cells)} from {cell_name(board.shape, cells[0])}: {values}"
        )
    return lines


def _listed(penalties: dict[int, int], noun: str) -> str:
    listed = [f"{count} in {noun} {number}" for number, count in penalties.items() if count]
    return ", ".join(listed) or "none"


def _totals(boards: list[Board]) -> str:
    text = f"{len(boards)} boards, {sum(map(is_valid, boards))} valid"
    if any(records.best_known(board.shape) for board in boards):
        text += f", {records.total_points(boards):.4f} of {len(records.CONTEST_ORDERS)} points"
    return text
