"""Orders past the contest: `board solve` beside a naive loop.

python benchmarks/beyond.py [--orders 28-34] [--seconds 300] [--cores 2]

The naive loop takes the four lattices with 0, 2 and 4 inner penalties in turn. It extracts cores
from all five layers, asks Kissat for a better board until it fails, and doubles Kissat's conflicts
each time round. It has one core, so `board solve` gets one worker. The loop's time is CPU time.
"""

import argparse
import itertools
import multiprocessing
import signal
from concurrent.futures import ThreadPoolExecutor

from watch import watch

from symfold import hexagon
from symfold.boards.families.family import ANY, LATTICES, Family, Width
from symfold.boards.model.check import verified
from symfold.boards.sat.cores import CoreFinder, Objective, finish
from symfold.boards.sat.formula import Counter
from symfold.cli.contest import parse_orders

FIRST_CONFLICTS, MAX_SLACK, RIM = 50_000, 6, 4


def encode(shape, offset, coset, most_inner):
    """The 2s are free in ring 1 alone, the 3s everywhere, and one term counts all inner edges."""
    encoding = Family(offset, coset, Width(1, ANY, 0, ANY, ANY)).rules(shape, 5)
    formula, objective = encoding.formula, Objective(encoding.formula)
    depths = {edge: shape.rings[list(edge)].sum() for edge in encoding.penalties}
    inner = [encoding.penalties[edge] for edge, depth in depths.items() if depth >= RIM]
    if most_inner:
        counter = Counter(formula, inner)
        formula.add(-counter.exceeds(most_inner))
        objective.charge(counter)
    else:
        formula.clauses += [[-penalty] for penalty in inner]
    for edge in sorted(depths, key=depths.get, reverse=True):
        if depths[edge] < RIM:
            objective.charge(Counter(formula, [encoding.penalties[edge]]))
    return encoding, objective


def naive_loop(order, seconds, best):
    signal.setitimer(signal.ITIMER_PROF, seconds)  # its signal ends the process
    shape, cores = hexagon(order), {}
    families = [(*pair, inner) for inner in (0, 2, 4) for pair in LATTICES]
    for lap in itertools.count():
        for family in list(families):
            if family not in cores:
                _, objective = encode(shape, *family)
                CoreFinder(objective).raise_bound(best.value - 1, 3000)
                cores[family] = objective.cores
            while True:
                encoding, objective = encode(shape, *family)
                objective.replay(cores[family])
                target = min(best.value - 1, objective.bound + MAX_SLACK + lap)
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


def solved(order, seconds):
    (found,) = watch("board", "solve", order, "--workers", 1, "--time", seconds).records
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--orders", type=parse_orders, default="28-34")
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--cores", type=int, default=2, help="runs side by side")
    options = parser.parse_args()
    print("| Order | Raw score | Penalty | Per order | Found after (s) | Naive loop's penalty |")
    print("|---|---|---|---|---|---|", flush=True)
    with ThreadPoolExecutor(options.cores) as pool:
        runs = [
            (order, *(pool.submit(job, order, options.seconds) for job in (solved, naive_penalty)))
            for order in options.orders
        ]
        for order, ours, naive in runs:
            found, theirs = ours.result(), naive.result()
            cells = [order, found["raw"], found["penalty"], f"{found['penalty'] / order:.2f}"]
            cells += [f"{found['seconds']:.0f}"]
            cells += ["no board" if theirs == hexagon(order).ceiling else theirs]
            print("| " + " | ".join(map(str, cells)) + " |", flush=True)


if __name__ == "__main__":
    main()
