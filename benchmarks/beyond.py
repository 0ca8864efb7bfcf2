"""Orders past the contest: `board solve` beside a naive loop.

python benchmarks/beyond.py [--orders 28-34] [--seconds 300] [--until-matched]

The naive loop takes the four lattices with 0, 2 and 4 inner penalties in turn. It extracts cores
from all five layers, asks Kissat for a better board until it fails, and doubles Kissat's conflicts
each time round. It has one core, and its time is counted in CPU seconds.
"""

import argparse
import itertools
import multiprocessing
import signal
from concurrent.futures import ThreadPoolExecutor

from watch import watch

from symfold import hexagon
from symfold.boards.check import verified
from symfold.boards.sat.cores import CoreFinder, finish
from symfold.boards.sat.family import LATTICES, Family, Width
from symfold.cli.contest import parse_orders

FIRST_CONFLICTS, MOST_SLACK = 50_000, 6


def naive_loop(order, seconds, best):
    signal.setitimer(signal.ITIMER_PROF, seconds)  # its signal ends the process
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


def naive_penalty(order, seconds):
    context = multiprocessing.get_context("spawn")
    best = context.Value("i", hexagon(order).ceiling, lock=False)
    naive = context.Process(target=naive_loop, args=(order, seconds, best))
    naive.start()
    naive.join()
    return best.value


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--orders", type=parse_orders, default="28-34")
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--until-matched", action="store_true", help="stop at the loop's penalty")
    options = parser.parse_args()
    with ThreadPoolExecutor(options.workers) as pool:
        naive = list(pool.map(naive_penalty, options.orders, itertools.repeat(options.seconds)))
    print(f"The naive loop's penalties: {naive}\n")
    print("| Order | Raw score | Penalty | Per order | Found after (s) | Naive loop's penalty |")
    print("|---|---|---|---|---|---|", flush=True)
    for order, penalty in zip(options.orders, naive, strict=True):
        command = ["board", "solve", order, "--workers", options.workers, "--time", options.seconds]
        if options.until_matched:
            command += ["--stop-at", hexagon(order).ceiling - penalty]
        (found,) = watch(*command).records
        cells = [order, found["raw"], found["penalty"], f"{found['penalty'] / order:.2f}"]
        cells += [f"{found['seconds']:.0f}", penalty]
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)


if __name__ == "__main__":
    main()
