"""Orders past the contest: `board solve` beside the release.

python benchmarks/beyond.py --release PYTHON [--orders 28-40] [--seconds 60] [--seed 101]

The two run side by side, each with one worker.
"""

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor

from watch import heading, row, warm_up, watch

from symfold.boards.questions.contest import parse_orders


def solved(order, options, python):
    limits = ("--workers", 1, "--time", options.seconds, "--seed", options.seed)
    (found,) = watch("board", "solve", order, *limits, python=python).records
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", metavar="PYTHON", required=True)
    parser.add_argument("--orders", type=parse_orders, default="28-40")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=101)
    options = parser.parse_args()
    pythons = (sys.executable, options.release)
    savings = []
    with ThreadPoolExecutor(len(pythons)) as pool:
        list(pool.map(warm_up, pythons))
        heading("Order", "Penalty", "Per order", "Found after (s)", "Method", "The release's")
        for order in options.orders:
            jobs = [pool.submit(solved, order, options, python) for python in pythons]
            ours, theirs = (job.result() for job in jobs)
            penalty = ours["penalty"]
            savings.append(theirs["penalty"] - penalty)
            found = (f"{ours['seconds']:.0f}", ours["method"])
            row(order, penalty, f"{penalty / order:.2f}", *found, theirs["penalty"])
    better = sum(saving > 0 for saving in savings)
    worse = sum(saving < 0 for saving in savings)
    print(f"\nPenalty saved in all: {sum(savings)}. Better at {better} orders, worse at {worse}.")


if __name__ == "__main__":
    main()
