"""`board solve` on one order at a time, until it holds the record or a given penalty.

python benchmarks/orders.py [--orders 3-16] [--seeds 1 2 3] [--time 60] [--penalty P]
"""

import argparse

from watch import watch

from symfold import hexagon
from symfold.boards.questions.contest import parse_orders
from symfold.boards.reports.records import best_known


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--orders", type=parse_orders, default="3-16")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--time", default="60")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--penalty", type=int, help="0 uses all the time")
    options = parser.parse_args()
    print("| Order | Goal | Raw score (penalty) and seconds to it, by seed | Ran (s) | Peak MiB |")
    print("|---|---|---|---|---|")
    for order in options.orders:
        shape = hexagon(order)
        goal = best_known(shape) if options.penalty is None else None
        goal = goal or shape.ceiling - (options.penalty or 0)
        command = ("board", "solve", order, "--stop-at", goal, "--time", options.time)
        runs = [watch(*command, "--workers", options.workers, "--seed", s) for s in options.seeds]
        found = ", ".join("{raw} ({penalty}) {seconds:.1f}".format(**r.records[0]) for r in runs)
        longest, peak = max(r.seconds for r in runs), max(r.peak_mib for r in runs)
        print(f"| {order} | {goal} | {found} | {longest:.1f} | {peak} |", flush=True)


if __name__ == "__main__":
    main()
