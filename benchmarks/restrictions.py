"""Questions under marks and required symmetries, beside the same questions with neither.

python benchmarks/restrictions.py symmetric [--orders 2-10] [--kinds turn2 mirror] [--out FILE]
python benchmarks/restrictions.py marks [--orders 10-14] [--cells 5]
python benchmarks/restrictions.py corner [--orders 27] [--limit 60]

CPU seconds are those of this process and its workers.
"""

import argparse
import os

import numpy as np

import symfold
from symfold import Marks, hexagon

KINDS = ["turn2", "turn3", "turn6", "mirror"]


def timed(question, *arguments, **options):
    before = sum(os.times()[:4])
    result = question(*arguments, **options)
    return result, sum(os.times()[:4]) - before


def row(*cells):
    print("|", *(f"{cell} |" for cell in cells), flush=True)


def standing(result, seconds):
    penalty = result.board.penalty
    least = len(result.board.shape.edges) - result.bound
    return f"{penalty if result.optimal else f'{least} to {penalty}'} ({seconds:.1f} s)"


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
    """Random cells are fixed, in a random image of an optimal board."""
    row("Order", "No marks", "prove", "complete")
    rng = np.random.default_rng(arguments.seed)
    for order in symfold.parse_orders(arguments.orders or "10-14"):
        free, seconds = timed(symfold.prove, hexagon(order), **running)
        board = symfold.canonical(free.board)
        fixed = fixing(board, rng.choice(board.shape.size, arguments.cells, replace=False))
        proved = timed(symfold.prove, marks=fixed, **running)
        completed = timed(symfold.complete, fixed, **running)
        row(order, standing(free, seconds), standing(*proved), standing(*completed))


def corner(arguments, running):
    """Every value that a corner can hold is tried, so one is that of any record board."""
    row("Order", "Corner", "Penalty", "Below the record")
    for order in symfold.parse_orders(arguments.orders or "27"):
        shape = hexagon(order)
        for value in arguments.values:
            fixed = Marks(shape, (frozenset([value]), *[None] * (shape.size - 1)))
            board = symfold.solve(marks=fixed, **running).board
            row(order, value, board.penalty, symfold.best_known(shape) - board.raw)


def main():
    tables = {table.__name__: table for table in (symmetric, marks, corner)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("table", choices=tables)
    parser.add_argument("--orders")
    parser.add_argument("--kinds", nargs="*", default=KINDS)
    parser.add_argument("--cells", type=int, default=5)
    parser.add_argument("--values", nargs="*", type=int, default=[1, 2, 3, 4])
    parser.add_argument("--limit", type=float, default=60, help="seconds for each question")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", help="where `symmetric` writes its boards")
    arguments = parser.parse_args()
    running = {"budget": arguments.limit, "workers": arguments.workers, "seed": arguments.seed}
    tables[arguments.table](arguments, running)


if __name__ == "__main__":
    main()
