"""Fit `ScheduleParams`, and show what each of its rules is worth, by replaying whole contests.

python benchmarks/schedule.py replay|fit|ablate [--traces FILE] [--seeds 1] [--set NAME=VALUE ...]

The real schedule runs against two simulated workers. A task is run once, and its outcome and CPU
seconds are kept in the file of traces. A later replay that asks for the same task reads them, so
replays soon cost next to nothing. Each seed has its own traces. Times leave out the start of the
processes, and the loading and compiling of kernels.

`fit` changes one number at a time, keeps what lowers the cost, and prints the result for
`search/params.py`. The cost is the geometric mean of the times to 24.9, 24.99 and 25 points, in
which the last counts three times. Past the contest's orders there are no records, so a replay of
those runs to the limit, and only its penalty tells.
"""

import argparse
import heapq
import math
import pickle
import time
from collections import Counter
from dataclasses import fields, replace
from pathlib import Path
from statistics import fmean

from symfold import Budget, hexagon
from symfold.boards.find.beam.tasks import Pass
from symfold.boards.find.lattice.tasks import Build, Measure
from symfold.boards.questions.contest import parse_orders
from symfold.boards.reports.records import best_known
from symfold.boards.schedule.methods import lineup_of
from symfold.boards.schedule.portfolio import Portfolio
from symfold.boards.schedule.shape_run import ShapeRun
from symfold.boards.search.goal import Goal
from symfold.boards.search.params import DEFAULT_PARAMS
from symfold.boards.store import Store
from symfold.run.progress import Monitor

WORKERS = 2
SHORTFALLS = {0.1: 1, 0.01: 1, 0: 3}  # points short of the records, and the weight in the cost
NAMES = [field.name for field in fields(DEFAULT_PARAMS)]
FITTED = ["crowding", *NAMES[NAMES.index("first_patience") :]]
FACTORS = (1.5, 1 / 1.5)
ABLATIONS = {
    "nothing": {},
    "worth in points": {"worth_power": 0.0},
    "crowding": {"crowding": 0.0},
    "the beam": {"beam_chance": 1e-12},
    "windows": {"windows_handicap": 1e12},
    "the cost of the upper layers": {"upper_layers_share": 0.0},
    "savings from widening": {"widening_share": 0.0},
    "the discount of wider scopes": {"widening_discount": 1.0},
    "the effort of more slack": {"slack_growth": 1.0},
}


class Traces:
    """The outcome and the CPU seconds of every task that has been run."""

    def __init__(self, path):
        self._path = Path(path)
        self._known = pickle.loads(self._path.read_bytes()) if self._path.exists() else {}

    def outcome(self, key, task):
        if key not in self._known:
            start = time.process_time()
            outcome = task()
            seconds = time.process_time() - start
            self._known[key] = (seconds, pickle.dumps(outcome))
            if seconds > 0.5:
                self.save()
        seconds, outcome = self._known[key]
        return seconds, pickle.loads(outcome)

    def save(self):
        self._path.write_bytes(pickle.dumps(self._known))


def likeness(task, run):
    """What two tasks must share for one's trace to stand for the other's."""
    shape = run.best.board.shape
    best = run.best.board
    if isinstance(task, Measure):
        return shape.height, "measure", task.offset
    if isinstance(task, Build):
        patience = round(2 * math.log2(task.patience))
        scope = tuple(task.scope)
        return shape.height, type(task).__name__, task.offset, scope, task.target, patience
    if isinstance(task, Pass):
        return shape.height, "beam", task.lattice, round(math.log2(task.width)), task.score
    return shape.height, type(task).__name__, best.score, run.bound, round(task.effort, 1)


def brief(outcome):
    names = ("bound", "exact", "least", "reach")
    told = {name: getattr(outcome, name, None) for name in names}
    told["penalty"] = getattr(getattr(outcome, "board", None), "penalty", None)
    if two_layers := getattr(outcome, "two_layers", None):
        told["cost"] = two_layers.diagram.cost
    return " ".join(f"{name}={value}" for name, value in told.items() if value is not None)


def replay(params, traces, seed, options):
    """The seconds to each goal, the orders that lack their record, and the penalty of all.

    A goal that is missed counts as the limit, and more for each such order.
    """
    shapes = [hexagon(order) for order in options.orders]
    records = [best_known(shape) or shape.ceiling for shape in shapes]
    lineup = lineup_of("auto", shapes, params=params)
    reached = {}
    running = []
    repeats = Counter()
    now = 0.0
    with Store() as store:
        runs = [
            ShapeRun(Goal(shape), lineup, store, Monitor(Budget(), None, None), seed)
            for shape in shapes
        ]
        portfolio = Portfolio(runs, params)
        while now < options.limit and len(reached) < len(SHORTFALLS):
            while len(running) < WORKERS and (task := portfolio.next_task()):
                alike = likeness(task, portfolio.run_of(task))
                repeats[alike] += 1
                seconds, outcome = traces.outcome((seed, alike, repeats[alike]), task)
                heapq.heappush(running, (now + seconds, repeats.total(), task, outcome))
                if options.verbose:
                    print(f"{now:.1f}", f"{seconds:.2f}", *alike, brief(outcome), sep="\t")
            now, _, task, outcome = heapq.heappop(running)
            portfolio.absorb(task, outcome)
            lacks = [
                1 - run.best.board.raw / record for run, record in zip(runs, records, strict=True)
            ]
            for shortfall in SHORTFALLS:
                if sum(lacks) <= shortfall:
                    reached.setdefault(shortfall, now)
    traces.save()
    missed = [shape.height for shape, lack in zip(shapes, lacks, strict=True) if lack > 0]
    times = [reached.get(goal, options.limit * (1 + len(missed) / 4)) for goal in SHORTFALLS]
    return times, missed, sum(run.best.board.penalty for run in runs)


def report(label, params, traces, options):
    """Print a row for these settings, and return their cost."""
    replays = [replay(params, traces, seed, options) for seed in options.seeds]
    all_times, all_missed, penalties = zip(*replays, strict=True)
    times = [fmean(column) for column in zip(*all_times, strict=True)]
    cost = math.exp(fmean(map(math.log, times), list(SHORTFALLS.values())))
    missed = sorted({order for orders in all_missed for order in orders})
    cells = [label, *(f"{seconds:.1f}" for seconds in (*times, cost)), missed or ""]
    print("|", " | ".join(map(str, [*cells, fmean(penalties)])), "|", flush=True)
    return cost


def fit(params, traces, options):
    least = report("start", params, traces, options)
    for name in options.names:
        for factor in FACTORS:
            value = round(getattr(params, name) * factor, 3)
            if name.endswith(("discount", "chance")) and value >= 1:
                continue
            trial = replace(params, **{name: value})
            cost = report(f"{name} = {value}", trial, traces, options)
            if cost < 0.98 * least:  # a smaller gain is noise
                params = trial
                least = cost
                break
    print(f"\n{params}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=["replay", "fit", "ablate"])
    parser.add_argument("--traces", default="traces.pickle", help="only a file that this wrote")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1])
    parser.add_argument("--orders", type=parse_orders, default="3-27")
    parser.add_argument("--limit", type=float, default=200, help="simulated seconds")
    parser.add_argument("--set", nargs="+", default=[], metavar="NAME=VALUE")
    parser.add_argument("--names", nargs="+", default=FITTED, choices=NAMES, help="to fit")
    parser.add_argument("--verbose", action="store_true", help="print each task")
    options = parser.parse_args()
    changes = {name: float(value) for name, value in (pair.split("=") for pair in options.set)}
    params = replace(DEFAULT_PARAMS, **changes)
    traces = Traces(options.traces)
    Pass(hexagon(5), None, 10, 0, 0, 0)()  # loads the kernels

    title = "Without" if options.command == "ablate" else "Settings"
    print(f"| {title} | 24.9 (s) | 24.99 (s) | 25 (s) | Cost | Orders missed | Penalty |")
    print("|---|--:|--:|--:|--:|---|--:|")
    if options.command == "replay":
        report("as given", params, traces, options)
    elif options.command == "fit":
        fit(params, traces, options)
    else:
        for label, changes in ABLATIONS.items():
            report(label, replace(params, **changes), traces, options)


if __name__ == "__main__":
    main()
