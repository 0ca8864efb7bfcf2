"""Refute a hexagon's penalty a second time, sharing as little as is affordable with `prove`.

python benchmarks/confirm.py ORDER PENALTY [--from-corner] [--no-symmetry] [--memory GIB]

It claims that no board has a penalty below PENALTY. `prove` takes every row from the left, and this
takes every other row from the right. With --from-corner it goes from a corner to the opposite one,
which shares no frontier with `prove`, but needs over 5 GiB at order 12. It uses no border bound,
no cases and no stored result. It does use the same kernel.
"""

import argparse
import time

import numpy as np

from symfold import hexagon
from symfold.boards.diagrams.meter import Meter, Overrun
from symfold.boards.diagrams.ordering import ordering_along
from symfold.boards.diagrams.prices import score_prices
from symfold.boards.diagrams.whole import Floors, best_boards


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("order", type=int)
    parser.add_argument("penalty", type=int)
    parser.add_argument("--from-corner", action="store_true")
    parser.add_argument("--no-symmetry", action="store_true", help="far slower past order 8")
    parser.add_argument("--memory", type=float, default=8, help="GiB")
    arguments = parser.parse_args()
    shape = hexagon(arguments.order)
    row, column = shape.places.T
    cells = np.lexsort((np.where(row % 2, column, -column), row))
    if arguments.from_corner:
        cells = np.lexsort((row, row + column))
    ordering = ordering_along(shape, cells)
    meter = Meter(memory=arguments.memory * 2**30)
    is_plain = arguments.no_symmetry
    floors = Floors([0], learning=not is_plain)
    budgets = [arguments.penalty - 1]
    try:
        (diagram,) = best_boards(
            ordering, score_prices(shape), budgets, meter, every_image=is_plain, floors=floors
        )
        verdict = "a board has it" if diagram else f"refuted in layer {meter.layer}"
    except Overrun:
        verdict = "out of memory"
    print("| Shape | Penalty at most | Symmetry used | Verdict | Million arcs | CPU seconds |")
    print("|---|--:|---|---|--:|--:|")
    used = "no" if is_plain else "yes"
    cells = shape.name, budgets[0], used, verdict, meter.arcs // 10**6, round(time.process_time())
    print("|", *(f"{cell} |" for cell in cells))


if __name__ == "__main__":
    main()
