"""Orders past the contest: the penalty that `board solve` reaches in a fixed time.

python benchmarks/beyond.py [--orders 28-40] [--seconds 60] [--workers 1] [--seed 101]
"""

import argparse

from watch import heading, row, warm_up, watch

from symfold.boards.questions.contest import parse_orders


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--orders", type=parse_orders, default="28-40")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=101)
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    limits = ("--workers", options.workers, "--time", options.seconds, "--seed", options.seed)
    warm_up()
    heading("Order", "Penalty", "Per order", "Found after (s)", "Method")
    for order in options.orders:
        (found,) = watch("board", "solve", order, *limits).records
        penalty = found["penalty"]
        row(order, penalty, f"{penalty / order:.2f}", f"{found['seconds']:.0f}", found["method"])


if __name__ == "__main__":
    main()
