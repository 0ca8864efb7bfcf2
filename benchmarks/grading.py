"""How long `--grade` takes for 10,000 plans of about 50 trips, over 100 layouts.

python benchmarks/grading.py [--plans 10000] [FORM ...]

A tenth of the plans are cut short, and a tenth lack a trip. The baseline is one `--check` process
for each plan, timed on three of them.
"""

import argparse
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from symfold.transport import Layout, Pair, layout_sentences, solve_elevator

ELEMENTS = ["argon", "barium", "cerium", "helium", "nickel", "tin", "xenon"]


def way(trip):
    return "up" if trip.target > trip.origin else "down"


def short(trip):
    return [name[0].upper() + name.split()[1][0].upper() for name in trip.items]


FORMS = {
    "json": lambda trips: [trip.to_dict() for trip in trips],
    "printed": lambda trips: "\n".join(f"{n}. {trip}" for n, trip in enumerate(trips, 1)),
    "sentences": lambda trips: "\n".join(
        f"Step {n}: Take the {' and the '.join(trip.items)} {way(trip)} to floor {trip.target}."
        for n, trip in enumerate(trips, 1)
    ),
    "short": lambda trips: "\n".join(f"{way(trip)}: {' '.join(short(trip))}" for trip in trips),
    "lists": lambda trips: f"moves = {[[way(trip), *short(trip)] for trip in trips]}",
}


def solved_layouts(rng):
    plans = {}
    while len(plans) < 100:
        floors = [rng.choice([(1, 1), (1, 1), (2, 2), (3, 3), (1, 2)]) for _ in ELEMENTS]
        layout = Layout([Pair(name, *at) for name, at in zip(ELEMENTS, floors, strict=True)])
        if (plan := solve_elevator(layout).plan) and 45 <= len(plan) <= 55:
            plans[layout] = plan
    return list(plans.values())


def lines(plans, form, count, rng):
    for number in range(count):
        plan = rng.choice(plans)
        trips = list(plan.trips)
        if number % 10 == 0:
            del trips[-1]
        elif number % 10 == 1:
            del trips[-2]
        yield {"id": number, "layout": layout_sentences(plan.puzzle), "plan": FORMS[form](trips)}


def timed(*arguments):
    """The output of a command, its wall time and its CPU time."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    started = time.monotonic()
    command = [sys.executable, "-m", "symfold", "elevator", *map(str, arguments)]
    out = subprocess.run(command, capture_output=True, text=True).stdout
    cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return out, time.monotonic() - started, cpu


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("forms", nargs="*", default=list(FORMS), metavar="FORM")
    parser.add_argument("--plans", type=int, default=10_000)
    options = parser.parse_args()
    rng = random.Random(0)
    plans = solved_layouts(rng)
    print("| Form | Plans | Valid | Invalid | Wall (s) | CPU (s) |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "plans.jsonl")
        for form in options.forms:
            with path.open("w") as file:
                for line in lines(plans, form, options.plans, rng):
                    print(json.dumps(line), file=file)
            out, wall, cpu = timed("--grade", path)
            verdicts = Counter(json.loads(line)["verdict"] for line in out.splitlines())
            counts = f"{verdicts.total():,} | {verdicts['valid']:,} | {verdicts['invalid']:,}"
            print(f"| {form} | {counts} | {wall:.1f} | {cpu:.1f} |", flush=True)
        seconds = 0
        for plan in plans[:3]:
            path.write_text(str(plan))
            Path(folder, "layout.txt").write_text(layout_sentences(plan.puzzle))
            seconds += timed(Path(folder, "layout.txt"), "--check", path)[2] / 3
        print(f"One --check for each plan: {seconds * options.plans:,.0f} CPU seconds")


if __name__ == "__main__":
    main()
