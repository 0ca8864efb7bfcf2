"""Proved bounds on the penalty, and how soon they come. Each row starts from an empty store.

python benchmarks/bounds.py [--groups border contest prove] [--orders 3-27] [--seed 0]

border   `solve`, until it has the least penalty of layer 1 on an open band.
contest  `solve` at each order, until it has the record and a bound within 15%, or for its minute.
prove    `prove`, until it passes some bounds on its way.
"""

import argparse
import math

from watch import heading, row

from symfold import best_known, hexagon, parse_orders, parse_shape, prove, solve

BORDER_GOALS = {
    "hex:13": 27,
    "hex:16": 34,
    "hex:20": 45,
    "hex:27": 63,
    "hex:50": 122,
    "hex:100": 250,
    "square:50": 70,
    "square:100": 150,
}
PROVE_GOALS = {"hex:26": 74, "hex:27": 77, "hex:50": 140}


def reach(search, shape, least, seconds, seed, record=None):
    """Print the seconds until the proved penalty is `least`, and until any record is found."""
    times = {}

    def is_reached(progress):
        for result in progress.results:
            if len(shape.edges) - result.bound >= least:
                times.setdefault("bound", f"{progress.seconds:.1f}")
            if record is None or result.board.raw >= record:
                times.setdefault("record", f"{progress.seconds:.1f}" if record else "")
        return len(times) == 2

    result = search(shape, budget=seconds, stop=is_reached, seed=seed)
    cells = (times.get(goal, "missed") for goal in ("bound", "record"))
    proved = len(shape.edges) - result.bound
    row(search.__name__, shape.name, least, *cells, proved, result.board.penalty)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    groups = ["border", "contest", "prove"]
    parser.add_argument("--groups", nargs="+", choices=groups, default=groups)
    parser.add_argument("--orders", type=parse_orders, default="3-27")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    prove("hex:10")  # compiles the kernels
    heading("Command", "Shape", "Goal", "Bound (s)", "Record (s)", "Proved penalty", "Best board")
    if "border" in arguments.groups:
        for spec, least in BORDER_GOALS.items():
            reach(solve, parse_shape(spec), least, 10, arguments.seed)
    if "contest" in arguments.groups:
        for shape in map(hexagon, arguments.orders):
            record = best_known(shape)
            least = math.ceil(0.85 * (len(shape.edges) - record))
            reach(solve, shape, least, 60, arguments.seed, record)
    if "prove" in arguments.groups:
        for spec, least in PROVE_GOALS.items():
            reach(prove, parse_shape(spec), least, 60, arguments.seed)


if __name__ == "__main__":
    main()
