"""Orders past the contest: `board solve` on one core, beside a naive loop on another.

python benchmarks/beyond.py [--orders 28-34] [--seconds 300]

The naive loop takes the four lattices with 0, 2 and 4 inner penalties in turn. It extracts cores
from all five layers, asks Kissat for a better board until it fails, and doubles Kissat's conflicts
each time round.
"""

import argparse
import itertools
import multiprocessing

from watch import watch

from symfold import hexagon
from symfold.boards.check import verified
from symfold.boards.sat.cores import CoreFinder, finish
from symfold.boards.sat.family import LATTICES, Family, Width
from symfold.cli.contest import parse_orders

FIRST_CONFLICTS, MOST_SLACK = 50_000, 6


def naive_loop(order, best):
    shape, cores = hexagon(order), {}
    families = [Family(*pair, Width(inner, 1, 0, 4)) for inner in (0, 2, 4) for pair in LATTICES]
    for lap in itertools.count():
        for family in list(families):
            if family not in cores:
                _, objective = family.encode(shape, 5)
                CoreFinder(objective).raise_bound(best.value - 1, 3000)
                cores[family] = objective.cores
            while True:
                encoding, objective = family.encode(shape, 5)
                objective.replay(cores[family])
                target = min(best.value - 1, objective.bound + MOST_SLACK + lap)
                objective.limit(target)
                answer = finish(encoding.formula, FIRST_CONFLICTS << lap)
                if not answer:
                    break
                best.value = verified(encoding.decode(answer)).penalty
            if answer is False and target == best.value - 1:
                families.remove(family)
        if not families:
            return


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--orders", type=parse_orders, default="28-34")
    parser.add_argument("--seconds", type=float, default=300)
    options = parser.parse_args()
    print("| Order | Raw score | Penalty | Per order | Found after (s) | Naive loop's penalty |")
    print("|---|---|---|---|---|---|")
    for order in options.orders:
        edges = hexagon(order).ceiling
        best = multiprocessing.Value("i", edges, lock=False)
        naive = multiprocessing.Process(target=naive_loop, args=(order, best))
        naive.start()
        try:
            (found,) = watch(
                "board", "solve", order, "--workers=1", "--time", options.seconds
            ).records
        finally:
            naive.kill()
        cells = [order, found["raw"], found["penalty"], f"{found['penalty'] / order:.2f}"]
        cells += [f"{found['seconds']:.0f}", best.value if best.value < edges else "no board"]
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)


if __name__ == "__main__":
    main()
