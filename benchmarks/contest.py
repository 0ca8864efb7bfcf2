"""The whole contest from an empty store: the time to each goal and each record.

python benchmarks/contest.py [--seeds 101 102 103] [--plot FILE]

Each run ends when it has 25 points. A first run, which has to compile its kernels, ends at 24.99.
With --peer-seconds, CP-SAT gets the same cores for that long, shared equally among the orders.
"""

import argparse
import math

from cpsat import best_score
from watch import heading, row, warm_up, watch

from symfold import hexagon
from symfold.boards.reports.records import CONTEST_ORDERS, best_known, format_points

RECORDS = {order: best_known(hexagon(order)) for order in CONTEST_ORDERS}
GOALS = (24.9, 24.99, 25)


def points(best):
    return sum((raw or 0) / RECORDS[order] for order, raw in best.items())


def curve(run):
    return [(seconds, points(run.best(seconds))) for seconds, _, _ in run.log]


def seconds_to(run, goal):
    return next((seconds for seconds, total in curve(run) if total >= goal), math.inf)


def shown(seconds, run):
    return f"{seconds:.1f}" if seconds < math.inf else f"over {run.seconds:.0f}"


def contest(label, seed, seconds, goal, options, **how):
    run = watch(
        *("board", "contest", "--time", seconds, "--method", options.method),
        *("--workers", options.workers, "--seed", seed),
        goal=lambda best: points(best) >= goal,
        **how,
    )
    times = [shown(seconds_to(run, each), run) if each <= goal else "" for each in GOALS]
    row(label, seed, *times, format_points(points(run.best())), run.peak_mib)
    return run


def plot(runs, peer, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    for seed, run in runs.items():
        seconds, totals = zip(*curve(run), strict=True)
        axes.step(seconds, [25 - t for t in totals], where="post", label=f"symfold, seed {seed}")
    if peer:
        axes.plot(peer[0], 25 - peer[1], "kD", label="CP-SAT")
    axes.set_yscale("symlog", linthresh=1e-4, linscale=0.5)
    axes.set(xlabel="seconds", ylabel="points short of 25", ylim=(10, -2e-5))
    axes.legend(loc="upper left")
    axes.grid(alpha=0.3)
    figure.savefig(path, dpi=110)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[101, 102, 103])
    parser.add_argument("--seconds", type=float, default=300, help="the limit of each of our runs")
    parser.add_argument("--goal", type=float, default=25, help="points")
    parser.add_argument("--method", default="auto")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--peer-seconds", type=float, default=0)
    parser.add_argument("--plot")
    options = parser.parse_args()

    warm_up()
    heading("Run", "Seed", *(f"{goal} (s)" for goal in GOALS), "Points", "Peak MiB")
    limits = (options.seconds, options.goal, options)
    runs = {seed: contest("symfold", seed, *limits) for seed in options.seeds}
    first_goal = min(options.goal, 24.99)
    contest("first run", options.seeds[0], options.seconds, first_goal, options, compiled=False)

    seconds = options.peer_seconds
    peer = {}
    heading("Order", "Record", *(f"Seed {seed} (s)" for seed in runs), "CP-SAT's raw score")
    for order, record in RECORDS.items():
        if seconds:
            peer[order] = best_score(hexagon(order), seconds / len(RECORDS), options.workers)
        times = []
        for run in runs.values():
            moments = (moment for moment, n, raw in run.log if n == order and raw >= record)
            times.append(shown(next(moments, math.inf), run))
        row(order, record, *times, peer.get(order) or "")
    if peer:
        print(f"\nCP-SAT has {format_points(points(peer))} points in {seconds:.0f} s")
    if options.plot:
        plot(runs, peer and (seconds, points(peer)), options.plot)


if __name__ == "__main__":
    main()
