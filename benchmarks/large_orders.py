"""Large hexagons: the penalty after 10 s, after a minute, and at the end.

python benchmarks/large_orders.py [--orders 55,...] [--seconds 60] [--seeds 101 ...]

The orders take the seeds in turn.
"""

import argparse
from itertools import cycle
from statistics import fmean

from watch import heading, row, warm_up, watch

from symfold import hexagon, parse_orders

ORDERS = "55,59,64,70,74,79,82,88,93,100"  # every remainder by 7


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--orders", type=parse_orders, default=ORDERS)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--seeds", type=int, nargs="+", default=[101])
    options = parser.parse_args()
    warm_up()
    moments = sorted({min(moment, options.seconds) for moment in (10, 60, options.seconds)})
    heading("Order", "Seed", *(f"After {moment:g} s" for moment in moments), "Per order", "Bound")
    rates = []
    for order, seed in zip(options.orders, cycle(options.seeds)):
        how = ("--time", options.seconds, "--workers", options.workers, "--seed", seed)
        run = watch("board", "solve", order, *how)
        (found,) = run.records
        edges = hexagon(order).ceiling
        earlier = [edges - run.best(moment)[order] for moment in moments[:-1]]
        rates.append(found["penalty"] / order)
        row(order, seed, *earlier, found["penalty"], f"{rates[-1]:.2f}", edges - found["bound"])
    print(f"\nThe mean is {fmean(rates):.3f} per order")


if __name__ == "__main__":
    main()
