"""Questions under marks and required symmetries, beside the same questions with neither.

python benchmarks/restrictions.py symmetric [--orders 2-10] [--kinds turn2 mirror] [--out FILE]
python benchmarks/restrictions.py marks [--orders 10-14] [--cells 5]
python benchmarks/restrictions.py corner [--orders 27] [--limit 60]

Times are wall seconds. A small proof goes first, untimed, so that no row pays for compiling.
"""

import argparse
import time
from pathlib import Path

import numpy as np

import symfold
from symfold import Marks, hexagon

KINDS = ["turn2", "turn3", "turn6", "mirror"]
RECORDS = Path(__file__).parents[1] / "examples" / "boards" / "hexagons.txt"
SLOWEST_ALLOWED = 10  # times the unmarked proof


def timed(question, *arguments, **options):
    before = time.perf_counter()
    result = question(*arguments, **options)
    return result, time.perf_counter() - before


def row(*cells):
    print("|", *(f"{cell} |" for cell in cells), flush=True)


def standing(result, seconds):
    penalty = result.board.penalty
    least = len(result.board.shape.edges) - result.bound
    return f"{penalty if result.optimal else f'{least} to {penalty}'} ({seconds:.1f} s)"


def record(order):
    return next(board for board in symfold.read_boards(RECORDS) if board.shape == hexagon(order))


def fixing(board, cells):
    allowed = [None] * board.shape.size
    for cell in cells:
        allowed[cell] = frozenset([int(board.values[cell])])
    return Marks(board.shape, tuple(allowed))


def symmetric(arguments, running):
    row("Order", *arguments.kinds)
    lines = []
    for order in symfold.parse_orders(arguments.orders or "2-10"):
        cells = []
        for kind in arguments.kinds:
            result, seconds = timed(symfold.prove, hexagon(order), symmetric=kind, **running)
            cells.append(standing(result, seconds))
            lines += [f"# {result.summary()}", symfold.format_boards([result.board])]
        row(order, *cells)
    if arguments.out:
        with open(arguments.out, "w", encoding="utf-8") as file:
            print(*lines, sep="\n", file=file)


def marks(arguments, running):
    """Random cells are fixed, of a published optimal board that no search here has seen."""
    row("Order", "No marks", "prove", "complete", "Slower by")
    rng = np.random.default_rng(arguments.seed)
    for order in symfold.parse_orders(arguments.orders or "10-14"):
        board = record(order)
        free, seconds = timed(symfold.prove, board.shape, **running)
        fixed = fixing(board, rng.choice(board.shape.size, arguments.cells, replace=False))
        patient = running | {"budget": max(arguments.limit, SLOWEST_ALLOWED * seconds)}
        proved = timed(symfold.prove, marks=fixed, **patient)
        completed = timed(symfold.complete, fixed, **patient)
        factor = f"{max(proved[1], completed[1]) / seconds:.1f}"
        if not (free.optimal and proved[0].optimal and completed[0].optimal):
            factor = "not proved"
        row(order, standing(free, seconds), standing(*proved), standing(*completed), factor)


def corner(arguments, running):
    """One run, with the first cell fixed as it is in a record board."""
    row("Order", "Corner", "Penalty", "Below the record", "Found after (s)")
    for order in symfold.parse_orders(arguments.orders or "27"):
        best = record(order)
        result = symfold.solve(marks=fixing(best, [0]), stop_at=best.raw, **running)
        gap = symfold.best_known(best.shape) - result.board.raw
        row(order, best.values[0], result.board.penalty, gap, f"{result.seconds:.1f}")


def main():
    tables = {table.__name__: table for table in (symmetric, marks, corner)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("table", choices=tables)
    parser.add_argument("--orders")
    parser.add_argument("--kinds", nargs="*", default=KINDS)
    parser.add_argument("--cells", type=int, default=5)
    parser.add_argument("--limit", type=float, default=60, help="seconds for each question")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", help="where `symmetric` writes its boards")
    arguments = parser.parse_args()
    running = {"budget": arguments.limit, "workers": arguments.workers, "seed": arguments.seed}
    symfold.prove(hexagon(7), **running)
    tables[arguments.table](arguments, running)


if __name__ == "__main__":
    main()
