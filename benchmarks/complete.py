"""The three solvers of `board complete`, side by side, and the cost of the tuple tables.

python benchmarks/complete.py [--boards FILE] [--orders 8 13] [--samples N] [--limit SECONDS]
"""

import argparse
import statistics
import time
import tracemalloc
from collections.abc import Callable, Iterator

import numpy as np

from symfold.boards import formats
from symfold.boards.completion.sat_solver import SatCompletion
from symfold.boards.completion.tuple_solvers import TupleCompletion
from symfold.boards.model.board import Board
from symfold.boards.model.marks import Marks
from symfold.boards.model.shape import hexagon
from symfold.boards.questions.complete import SOLVERS, complete
from symfold.boards.questions.solve import solve
from symfold.boards.reports import records
from symfold.boards.tuples import tables
from symfold.run.budget import Budget

Rng = np.random.Generator
Case = Callable[[Board, Rng], Marks]


def blank(order: int) -> Marks:
    return Marks(hexagon(order), (None,) * hexagon(order).size)


def adjoining(board: Board, count: int, rng: Rng) -> set[int]:
    """A random connected set of cells: at times a blob, at times a winding strip."""
    cells, strip = [int(rng.integers(board.shape.size))], rng.random() < 0.5
    while len(cells) < min(count, board.shape.size):
        grown = cells[-1] if strip and rng.random() < 0.8 else rng.choice(cells)
        if (cell := int(rng.choice(board.shape.neighbours[grown]))) not in cells:
            cells.append(cell)
    return set(cells)


def opened(board: Board, cells: set[int]) -> Marks:
    values = enumerate(board.values.tolist())
    return Marks(board.shape, tuple(None if c in cells else frozenset([v]) for c, v in values))


def hole(count: int) -> Case:
    return lambda board, rng: opened(board, adjoining(board, count, rng))


def scattered(board: Board, rng: Rng) -> Marks:
    return opened(board, set(np.flatnonzero(rng.random(board.shape.size) < 0.4).tolist()))


def kept(*groups: set[int]) -> Case:
    """Each cell keeps only which group its value is in."""
    of_value = {value: frozenset(group) for group in groups for value in group}
    return lambda board, _: Marks(board.shape, tuple(map(of_value.get, board.values.tolist())))


def area(board: Board, rng: Rng) -> Marks:
    outside = frozenset(range(board.shape.size)) - adjoining(board, 25, rng)
    return Marks(board.shape, (None,) * board.shape.size, outside)


CASES: dict[str, Case] = {
    **{f"{count} adjoining cells open": hole(count) for count in (20, 40, 80, 120)},
    "40% of the cells open, scattered": scattered,
    "layers 1 and 2 fixed": kept({1}, {2}, {3, 4, 5, 6, 7}),
    "the chains' places fixed": kept({1, 2, 3, 4}, {5, 6, 7}),
    "25 cells among `*`": area,
}


def cpu_seconds(marks: Marks, name: str, limit: float) -> float:
    """The solver's tasks, run in this process up to the proof. Infinite if it is not in time."""
    rng, start = np.random.default_rng(0), time.process_time()
    solver = SatCompletion(marks, rng) if name == "sat" else TupleCompletion(marks, name, rng)
    best, score, bound = None, marks.floor - 1, marks.ceiling
    while score < bound:
        if time.process_time() - start > limit:
            return np.inf
        task = solver.next_task(best)
        findings = solver.absorb(task, task())
        for board in findings.boards:
            assert marks.admits(board)
            if marks.score(board) > score:
                best, score = board, marks.score(board)
        bound = bound if findings.bound is None else min(bound, findings.bound)
    return time.process_time() - start


def wall_seconds(marks: Marks, name: str, least: int) -> float:
    start = time.perf_counter()
    result = complete(marks, solver=name, budget=Budget(10), workers=1)
    return time.perf_counter() - start if result.optimal and result.score >= least else np.inf


def record_boards(path: str | None, orders: list[int]) -> Iterator[Board]:
    given = formats.read_boards(path) if path else []
    for shape in map(hexagon, orders):
        best = records.best_known(shape)
        held = [board for board in given if board.shape == shape]
        board = held[0] if held else solve(shape, stop_at=best).board
        print(f"{shape.name}: raw {board.raw}, best known {best}")
        yield board


def show_tables() -> None:
    positions = ("INTERIOR", "AGAINST_BORDER", "AGAINST_CORNER", "BORDER", "CORNER")
    tracemalloc.start()
    start = time.perf_counter()
    built = [tables.Table(getattr(tables, name)) for name in positions]
    assert all(t.least.size == t.counts.size == t.free_counts.size for t in built)
    seconds, peak = time.perf_counter() - start, tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print("\n| Tuples | Ready in | Peak memory |\n|---|---|---|")
    print(f"| {' + '.join(f'{len(t):,}' for t in built)} | {seconds:.2f} s | {peak >> 20} MiB |")


def heading(title: str) -> None:
    print(f"\n| {title} | {' | '.join(SOLVERS)} |\n|---|---|---|---|")


def show_row(name: str, times: list[list[float]], pick: Callable[[list[float]], float]) -> None:
    cells = []
    for samples in times:
        missed = samples.count(np.inf)
        figure = "unfinished" if pick(samples) == np.inf else f"{pick(samples):.2f}"
        cells.append(figure + f" ({missed} of {len(samples)} late)" * (0 < missed < len(samples)))
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", help="record boards; by default they are searched for")
    parser.add_argument("--orders", type=int, nargs="+", default=[8, 13])
    parser.add_argument("--samples", type=int, default=2, help="of each case on each board")
    parser.add_argument("--limit", type=float, default=1.5, help="CPU seconds for one sample")
    options = parser.parse_args()
    boards, rng = list(record_boards(options.boards, options.orders)), np.random.default_rng(1)
    show_tables()
    for name in SOLVERS:
        cpu_seconds(blank(3), name, np.inf)  # compiles the kernels

    heading("Whole call of `complete`, worst wall seconds")
    show_row("order 3 from blank", [[wall_seconds(blank(3), s, 39)] for s in SOLVERS], max)
    holes = [(hole(20)(board, rng), board.raw) for board in boards]
    times = [[wall_seconds(marks, s, raw) for marks, raw in holes] for s in SOLVERS]
    show_row("20 adjoining cells open", times, max)

    heading(f"To the proof, median CPU seconds (late past {options.limit:g})")
    for order in (3, 4):
        times = [[cpu_seconds(blank(order), s, options.limit)] for s in SOLVERS]
        show_row(f"order {order} from blank", times, max)
    for name, case in CASES.items():
        samples = list(dict.fromkeys(case(b, rng) for b in boards for _ in range(options.samples)))
        times = [[cpu_seconds(marks, s, options.limit) for marks in samples] for s in SOLVERS]
        show_row(name, times, statistics.median_low)


if __name__ == "__main__":
    main()
