"""Dobrichev's method: starting boards, cycles per second, its techniques, and the contest.

python benchmarks/drag.py [starts] [speed] [own] [techniques] [drag] [dobrichev]

A contest ends as soon as it has its goal. `drag --plot docs/drag-progress.png` redraws that plot.
"""

import argparse
import itertools
import tempfile
import time
from collections.abc import Callable, Iterator

import numpy as np

import symfold
from symfold import Board, hexagon
from symfold.boards import drag

ORDERS = range(3, 28)
MARKS = (24.85, 24.9, 24.92, 24.94, 24.96)


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: object) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def starts(options: argparse.Namespace) -> None:
    from symfold.boards.model.patterns import first_board

    heading("Best of 50 patterns per order", "Points", "CPU s")
    rng = np.random.default_rng(options.seeds[0])
    makers = {
        "cut and repaired (baseline)": lambda shape: [first_board(shape, rng) for _ in range(50)],
        "patched, 567 in triangles": lambda s: drag.starting_boards(s, rng, 50, triangles=True),
        "patched, 567 in chains": lambda s: drag.starting_boards(s, rng, 50, triangles=False),
    }
    for name, make in makers.items():
        began = time.process_time()
        points = symfold.total_points(board for order in ORDERS for board in make(hexagon(order)))
        row(name, symfold.format_points(points), f"{time.process_time() - began:.1f}")


def rate(step: Callable[[], int]) -> float:
    """The sum of what the step returns, per CPU second."""
    step()
    began = time.process_time()
    count = 0
    while (seconds := time.process_time() - began) < 0.5:
        count += step()
    return count / seconds


def loop_rate(order: int) -> float:
    """Cycles per second of a user's loop over `drag.cycle`, which runs two."""
    board = drag.starting_boards(hexagon(order), np.random.default_rng(1), 10, triangles=True)[0]
    roots = itertools.cycle(drag.roots(board))
    return rate(lambda: len(drag.cycle(board, next(roots))))


def walk_rate(order: int) -> float:
    from symfold.boards.drag.lattices import WIDE
    from symfold.boards.drag.walks import walked

    rng = np.random.default_rng(1)
    board = drag.starting_boards(hexagon(order), rng, 10, triangles=True)[0]
    return rate(lambda: walked(board, 3_000_000, 0.5, 0.5, rng, WIDE).cycles)


def speed(_: argparse.Namespace) -> None:
    heading("Order", "Cycles per CPU second in a walk", "In a loop over `cycle` (baseline)")
    for order in (10, 27):
        row(order, f"{walk_rate(order):,.0f}", f"{loop_rate(order):,.0f}")


def both_ends(board: Board) -> Iterator[Board]:
    """The reduction of examples/own_reduction.py."""
    edges = board.shape.edges
    for edge in edges[board.shape.rings[edges].max(axis=1) <= 2].tolist():
        yield drag.reduced(board, edge)


def tallied(order: int, technique: object, budget: object, **options: object) -> tuple:
    """The best raw score and the technique's tally, after a search with it alone."""
    with tempfile.TemporaryDirectory() as folder:
        store = f"{folder}/run.db"
        options |= {"method": "dobrichev", "techniques": {"it": technique}, "store": store}
        result = symfold.solve(hexagon(order), budget=budget, **options)
        (status,) = symfold.store_status(store).shapes
    return result.board.raw, status.techniques.get("it", symfold.TechniqueTally())


def own(options: argparse.Namespace) -> None:
    heading("A user's reduction at order 7", "Cycles per second")
    row("a loop over `cycle`, one core (baseline)", f"{loop_rate(7):,.0f}")
    seconds = 20
    tallied(7, both_ends, symfold.Budget(work=3), workers=1)  # compiles
    _, tally = tallied(7, both_ends, seconds, workers=options.workers, seed=options.seeds[0])
    row(f"in the batches, {options.workers} workers, {seconds} s", f"{tally.cycles / seconds:,.0f}")


def techniques(options: argparse.Namespace) -> None:
    heading("Technique alone, order 12, 5 s", "Gap", "Cycles", "Better boards")
    for name in drag.TECHNIQUES:
        raw, tally = tallied(12, name, 5, workers=options.workers, seed=options.seeds[0])
        row(name, symfold.best_known(hexagon(12)) - raw, f"{tally.cycles:,}", f"{tally.better:,}")


def contest_run(
    records: list[int],
    method: str,
    seed: int,
    workers: int,
    goal: float,
    seconds: float,
    store: str | None = None,
) -> list[str]:
    """The seconds to each mark, and the points at the end."""
    times = {}
    points = 0.0

    def watch(progress: symfold.Progress) -> None:
        nonlocal points
        boards = [result.board for result in progress.results]
        points = sum(board.raw / record for board, record in zip(boards, records, strict=False))
        for mark in MARKS:
            if points >= mark:
                times.setdefault(mark, f"{progress.seconds:.0f}")
        if points >= goal:
            raise KeyboardInterrupt

    symfold.solve(hexagon(9), method=method, budget=symfold.Budget(work=16), workers=1)  # compiles
    budget = symfold.Budget(seconds=seconds)
    symfold.contest(
        budget=budget, method=method, seed=seed, workers=workers, store=store, on_progress=watch
    )
    return [*(times.get(mark, "") for mark in MARKS), f"{int(points * 1e4) / 1e4:.4f}"]


def best_known() -> list[int]:
    return [symfold.best_known(hexagon(order)) for order in ORDERS]


def contest_heading(options: argparse.Namespace) -> None:
    heading(f"Seconds to points, {options.workers} workers", "Seed", *MARKS, "Points at the end")


def by_drag(options: argparse.Namespace) -> None:
    contest_heading(options)
    limits = (options.workers, options.drag_goal, options.drag_seconds)
    runs = [(best_known(), "drag", seed, *limits) for seed in options.seeds]
    for run in runs:
        with tempfile.TemporaryDirectory() as folder:
            store = f"{folder}/run.db"
            row("drag", run[2], *contest_run(*run, store))
            if options.plot and run is runs[0]:
                symfold.store_status(store).plot(options.plot)


def by_dobrichev(options: argparse.Namespace) -> None:
    contest_heading(options)
    seed = options.seeds[0]
    limits = (options.dobrichev_goal, options.dobrichev_seconds)
    row("dobrichev", seed, *contest_run(best_known(), "dobrichev", seed, options.workers, *limits))


def main() -> None:
    parts = {"starts": starts, "speed": speed, "own": own, "techniques": techniques}
    parts |= {"drag": by_drag, "dobrichev": by_dobrichev}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; default: all")
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2], help="drag uses all")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--drag-seconds", type=float, default=60)
    parser.add_argument("--drag-goal", type=float, default=24.96)
    parser.add_argument("--plot", metavar="FILE", help="draw the first contest by drag")
    parser.add_argument("--dobrichev-seconds", type=float, default=600)
    parser.add_argument("--dobrichev-goal", type=float, default=24.96)
    options = parser.parse_args()
    for name in options.parts or parts:
        parts[name](options)


if __name__ == "__main__":
    main()
