"""The drag method: starting boards, cycles per second, its variants, and the contest.

python benchmarks/drag.py [starts] [speed] [variants] [contest] [--target 24.85] [--minutes 30]
"""

import argparse
import itertools
import os
import pickle
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np
import psutil

from symfold import Progress
from symfold.boards.drag import Technique, starting_boards
from symfold.boards.drag.grid import Grid
from symfold.boards.drag.improve import swept, walked
from symfold.boards.drag.tasks import COLD, HOT, WORK_PER_SECOND
from symfold.boards.drag.techniques import PLAIN, SWEEPS, WALK
from symfold.boards.model.board import Board
from symfold.boards.model.patterns import first_board
from symfold.boards.model.shape import hexagon
from symfold.boards.questions.contest import contest
from symfold.boards.reports import records
from symfold.run.budget import Budget

Variant = Callable[[Board, float], int]  # the raw score reached in about so many CPU seconds


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def starts(options: argparse.Namespace) -> None:
    heading("Patterns per order", "Points", "CPU s")
    rng, tries = np.random.default_rng(options.seed), options.tries
    makers = {
        "cut and repaired (baseline)": lambda shape: [first_board(shape, rng) for _ in range(20)],
        "patched, 567 in triangles": lambda s: starting_boards(s, rng, tries // 2, triangles=True),
        "patched, 567 in chains": lambda s: starting_boards(s, rng, tries // 2, triangles=False),
    }
    patched, spent = [], 0.0
    for name, make in makers.items():
        began = time.process_time()
        boards = [board for order in records.CONTEST_ORDERS for board in make(hexagon(order))]
        seconds = time.process_time() - began
        count = tries // 2 if name.startswith("patched") else 20
        row(f"{name}, {count} of them", f"{records.total_points(boards):.4f}", f"{seconds:.1f}")
        if name.startswith("patched"):
            patched, spent = patched + boards, spent + seconds
    row("patched, both", f"{records.total_points(patched):.4f}", f"{spent:.1f}")


class PlainRecord:
    """The kernels' record as Python lists, far faster than NumPy's for an uncompiled kernel."""

    def __init__(self, record: np.void) -> None:
        self.__dict__.update({name: record[name].tolist() for name in record.dtype.names})

    def __getitem__(self, name: str) -> object:
        return getattr(self, name)


def cycle_rates(board: Board, compiled: bool) -> tuple[float, float]:
    """Plain cycles a second from the roots of the board, and cycles a second of a walk."""
    grid, walker = Grid(board, PLAIN), Grid(board, WALK)
    score, roots = grid.score, np.random.default_rng(0).permutation(grid.roots()).tolist()
    turns = itertools.cycle(itertools.product(roots, (1, -1)))

    def plain() -> int:
        grid.cycle(*next(turns))
        grid.undo(score)
        return 1

    if not compiled:
        grid.record, walker.record = PlainRecord(grid.record), PlainRecord(walker.record)
    area, work = np.arange(board.shape.size), 1_000_000 if compiled else 20_000
    return rate(plain), rate(lambda: walker.walk(area, work, 0.5, 0.5).cycles)


def rate(step: Callable[[], int]) -> float:
    step()
    began, count = time.process_time(), 0
    while (seconds := time.process_time() - began) < 0.5:
        count += step()
    return count / seconds


def speed(_: argparse.Namespace) -> None:
    heading("Order", "Cycle", "Per second", "Uncompiled (baseline)", "Ratio")
    for order in (10, 27):
        rng = np.random.default_rng(0)
        _, board = walked(starting_boards(hexagon(order), rng, 1)[0], 3_000_000, HOT, COLD, rng)
        slow = subprocess.check_output(
            [sys.executable, __file__, "--uncompiled"],
            input=pickle.dumps(board),
            env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
        )
        pairs = zip(cycle_rates(board, compiled=True), map(float, slow.split()), strict=True)
        for name, (fast, base) in zip(("plain", "in a walk"), pairs, strict=True):
            row(order, name, f"{fast:,.0f}", f"{base:,.1f}", f"{fast / base:,.0f}")


def sweeping(technique: Technique) -> Variant:
    def improve(board: Board, seconds: float) -> int:
        rng, end = np.random.default_rng(0), time.process_time() + seconds
        while time.process_time() < end:
            board = max([*swept(board, technique, 1, rng), board], key=lambda each: each.raw)
        return board.raw

    return improve


def walking(technique: Technique, hot: float = HOT, cold: float = COLD) -> Variant:
    def improve(board: Board, seconds: float) -> int:
        area, work = np.arange(board.shape.size), int(seconds * WORK_PER_SECOND)
        return Grid(board, technique).walk(area, work, hot, cold).score

    return improve


def all_variants() -> Iterator[tuple[str, Variant]]:
    yield "starting boards (baseline)", lambda board, _: board.raw
    for name, technique in SWEEPS.items():
        yield f"sweeps: {name}", sweeping(technique)
    yield "walk of plain cycles, no heat", walking(PLAIN, 0, 0)
    yield "walk of plain cycles", walking(PLAIN)
    yield "walk", walking(WALK)
    yield "walk, no heat", walking(WALK, 0, 0)
    changes = {
        "roots anywhere": {"near_penalty": False},
        "only 1s as roots": {"highest_root": 1},
        "1s to 4s as roots": {"highest_root": 4},
        "every higher neighbour depends": {"sole": False},
        "no shuffle": {"shuffles": 0},
        "farthest exchange": {"scatter": False},
        "passes until a repeat": {"patience": PLAIN.patience},
    }
    for name, change in changes.items():
        yield f"walk, {name}", walking(replace(WALK, **change))


def variants(options: argparse.Namespace) -> None:
    rng, orders = np.random.default_rng(options.seed), (8, 14, 20)
    groups = [starting_boards(hexagon(order), rng, 20)[: options.boards] for order in orders]
    walking(WALK)(groups[0][0], 0.001)  # compile
    heading("Variant", *(f"Mean gap, order {order}" for order in orders), "CPU s per board")
    for name, improve in all_variants():
        began = time.process_time()
        gaps = [
            statistics.mean(records.best_known(b.shape) - improve(b, 0.1) for b in boards)
            for boards in groups
        ]
        seconds = (time.process_time() - began) / sum(map(len, groups))
        row(name, *(f"{gap:.1f}" for gap in gaps), f"{seconds:.2f}")


def whole_contest(options: argparse.Namespace) -> None:
    heading(f"Points by drag, {options.workers} workers", "Seconds", "Peak MiB")
    marks = sorted({mark for mark in (24.7, 24.85, 24.9, 24.96) if mark < options.target})
    marks.append(options.target)
    peak, me = 0, psutil.Process()

    def watch(progress: Progress) -> None:
        nonlocal peak
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(p.memory_info().rss for p in [me, *me.children(recursive=True)]))
        points = records.total_points(result.board for result in progress.results)
        while marks and points >= marks[0]:
            row(marks.pop(0), f"{progress.seconds:.0f}", peak >> 20)
        if not marks:
            raise KeyboardInterrupt

    budget = Budget(seconds=60 * options.minutes)
    results = contest(
        budget=budget, method="drag", seed=options.seed, workers=options.workers, on_progress=watch
    )
    if marks:
        points = records.total_points(result.board for result in results)
        row(f"{points:.4f}, at the limit", f"{budget.seconds:.0f}", peak >> 20)


def main() -> None:
    parts = {"starts": starts, "speed": speed, "variants": variants, "contest": whole_contest}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; default: all")
    parser.add_argument("--tries", type=int, default=200, help="patterns per order")
    parser.add_argument("--boards", type=int, default=6, help="boards per order and variant")
    parser.add_argument("--target", type=float, default=24.85, help="points that end the contest")
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--uncompiled", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.uncompiled:
        print(*cycle_rates(pickle.load(sys.stdin.buffer), compiled=False))
        return
    for name in options.parts or parts:
        parts[name](options)


if __name__ == "__main__":
    main()
