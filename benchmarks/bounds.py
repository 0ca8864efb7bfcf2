"""Proved bounds on the penalty, and how soon they come. Each row starts from an empty store.

python benchmarks/bounds.py [--groups solve prove exact]
python benchmarks/bounds.py --groups exact --orders 13 14 15 16

A row stops at its goal. The goals of `solve` are the least penalties of layer 1 on an open band.
"""

import argparse
import time

from symfold import Budget, parse_shape, prove, solve

SOLVE_GOALS = {
    "hex:13": 27,
    "hex:16": 34,
    "hex:20": 45,
    "hex:27": 63,
    "hex:50": 122,
    "hex:100": 250,
    "square:50": 70,
    "square:100": 150,
}
PROVE_GOALS = {"hex:27": [73, 77], "hex:16": [41]}


def reach(search, spec, goals, budget, **options):
    """The last result, and the second at which the proved penalty reached each goal."""
    shape = parse_shape(spec)
    times = {}

    def is_reached(progress):
        for result in progress.results:
            for goal in goals:
                if len(shape.edges) - result.bound >= goal:
                    times.setdefault(goal, progress.seconds)
        return goals and len(times) == len(goals)

    return search(shape, budget=budget, stop=is_reached, **options), times


def show(command, spec, goals, result, times):
    proved = len(result.board.shape.edges) - result.bound
    reached = [f"{goal}: {times[goal]:.1f} s" if goal in times else f"{goal}: no" for goal in goals]
    cells = command, spec, ", ".join(reached), proved, result.board.penalty, result.lost
    print("|", *(f"{cell} |" for cell in cells), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    groups = ["solve", "prove", "exact"]
    parser.add_argument("--groups", nargs="+", choices=groups, default=groups)
    parser.add_argument("--orders", nargs="+", type=int, default=[10, 11, 12], help="for exact")
    parser.add_argument("--limit", type=float, default=300, help="seconds for a row of prove")
    parser.add_argument("--memory", default="4G")
    parser.add_argument("--store", help="resume from this store, for exact")
    arguments = parser.parse_args()
    budget = Budget(arguments.limit, memory=arguments.memory)
    prove("hex:6")  # compiles the kernels
    print("| Command | Shape | Goal reached | Proved penalty | Best board | Lost tasks |")
    print("|---|---|---|--:|--:|--:|")
    if "solve" in arguments.groups:
        for spec, goal in SOLVE_GOALS.items():
            result, times = reach(solve, spec, [goal], 10)
            show("solve", spec, [goal], result, times)
    if "prove" in arguments.groups:
        for spec, goals in PROVE_GOALS.items():
            show("prove", spec, goals, *reach(prove, spec, goals, budget))
    if "exact" in arguments.groups:
        for order in arguments.orders:
            spec = f"hex:{order}"
            start = time.perf_counter()
            result = prove(spec, budget=budget, store=arguments.store)
            times = {"optimum": time.perf_counter() - start} if result.optimal else {}
            show("prove", spec, ["optimum"], result, times)


if __name__ == "__main__":
    main()
