"""What compiling gains: each transport search with its kernels, and in plain Python alone.

    python benchmarks/compiled_searches.py [--time SECONDS]

The times are CPU seconds, with the kernels already loaded.
"""

import argparse
import time
from unittest.mock import patch

from symfold.transport import Item, Layout, Puzzle, solve_crossing, solve_elevator
from symfold.transport.elevator import solve as elevator_solve
from symfold.transport.search import solve as general_solve


def weighed(count):
    """Walkers who all differ in weight and in time, so that symmetry saves nothing."""
    items = [Item(f"w{n}", weight=40 + 7 * n, time=1 + 5 * n % 13) for n in range(count)]
    return Puzzle(items, capacity=3, max_weight=200)


def layout(counts, **building):
    return Layout.from_floors([kind for kind in counts for _ in range(counts[kind])], **building)


PUZZLES = {
    "12 walkers with weights and times": weighed(12),
    "14 walkers with weights and times": weighed(14),
    "230 pairs at (2,2), 280 at (2,3), 90 at (2,4)": layout(
        {(2, 2): 230, (2, 3): 280, (2, 4): 90}, elevator=2
    ),
    "6 floors: 6 at (2,5), 4 at (2,6), 4 at (3,5), 2 at (4,4), 4 at (4,6)": layout(
        {(2, 5): 6, (2, 6): 4, (3, 5): 4, (4, 4): 2, (4, 6): 4}, floors=6, elevator=2
    ),
}


def timed(puzzle, seconds):
    solve = solve_elevator if isinstance(puzzle, Layout) else solve_crossing
    start = time.process_time()
    result = solve(puzzle, budget=seconds)
    outcome = result.cost or f"{result.lower_bound} to {result.upper_bound or 'no plan'}"
    return f"{outcome} in {time.process_time() - start:.1f} s"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--time", type=float, default=10, help="seconds for each puzzle")
    seconds = parser.parse_args().time
    for puzzle in [*PUZZLES.values()][1:3]:
        timed(puzzle, 120)
    print("| Puzzle | Compiled | Plain Python |\n|---|---|---|")
    for name, puzzle in PUZZLES.items():
        compiled = timed(puzzle, seconds)
        with (
            patch.object(elevator_solve, "can_afford_compiled", return_value=False),
            patch.object(general_solve, "can_afford_compiled", return_value=False),
        ):
            print(f"| {name} | {compiled} | {timed(puzzle, seconds)} |", flush=True)


if __name__ == "__main__":
    main()
