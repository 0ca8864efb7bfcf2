"""Large hexagons: the seconds to a penalty of 5.2, and of 4.0, times the order.

python benchmarks/large_orders.py [--orders 43,...] [--seconds 180]

Each run ends at --per-order times its order, but order 100 goes on to a penalty of 369.
"""

import argparse

from watch import heading, row, warm_up, watch

from symfold import hexagon
from symfold.boards.questions.contest import parse_orders

ORDERS = "43,48,53,58,63,68,71,76,87,100"  # every remainder by 7
GOAL_AT_100 = 369


def solved(order, penalty, options):
    limits = ("--stop-at", hexagon(order).ceiling - penalty, "--time", options.seconds)
    how = ("--workers", options.workers, "--seed", options.seed)
    return watch("board", "solve", order, *limits, *how)


def seconds_to(run, order, penalty):
    least = hexagon(order).ceiling - penalty
    return next((f"{seconds:.1f}" for seconds, _, raw in run.log if raw >= least), "missed")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--orders", type=parse_orders, default=ORDERS)
    parser.add_argument("--per-order", type=float, default=4.0)
    parser.add_argument("--seconds", type=float, default=180)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--seed", type=int, default=101)
    options = parser.parse_args()
    warm_up()
    heading("Order", "5.2 (s)", "4.0 (s)", "Penalty", "Per order", "After (s)")
    for order in options.orders:
        goal = int(options.per_order * order)
        if order == 100:
            goal = min(goal, GOAL_AT_100)
        run = solved(order, goal, options)
        (found,) = run.records
        times = [seconds_to(run, order, rate * order) for rate in (5.2, 4.0)]
        penalty = found["penalty"]
        row(order, *times, penalty, f"{penalty / order:.2f}", f"{found['seconds']:.0f}")


if __name__ == "__main__":
    main()
