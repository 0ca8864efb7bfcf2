"""The whole contest from an empty store: time to each record, and points against time.

python benchmarks/contest.py [--seeds 1 2 3] [--plot docs/points.png]

Each run ends when it has the goal. CP-SAT then gets the same cores and --peer-seconds, shared
equally among the orders, and is compared with the runs at that moment.
"""

import argparse

from cpsat import best_score
from watch import watch

from symfold import hexagon
from symfold.boards.reports.records import CONTEST_ORDERS, best_known, format_points

RECORDS = {order: best_known(hexagon(order)) for order in CONTEST_ORDERS}


def points(best):
    return sum((raw or 0) / RECORDS[order] for order, raw in best.items())


def curve(run):
    return [(seconds, points(run.best(seconds))) for seconds, _, _ in run.log]


def first(moments):
    return next((f"{seconds:.0f}" for seconds in moments), "missed")


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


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
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--time", default="30m")
    parser.add_argument("--goal", type=float, default=25, help="points")
    parser.add_argument("--method", default="auto")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--peer-seconds", type=float, default=300, help="0 leaves CP-SAT out")
    parser.add_argument("--plot")
    options = parser.parse_args()

    runs = {}
    row(
        "Seed",
        "Points",
        "At 5 min",
        "24.98 (s)",
        "25.0000 (s)",
        "Ran (s)",
        "Peak MiB",
        "Ctrl-C (s)",
    )
    row(*["---"] * 8)
    for seed in options.seeds:
        run = runs[seed] = watch(
            *("board", "contest", "--time", options.time, "--method", options.method),
            *("--workers", options.workers, "--seed", seed),
            goal=lambda best: points(best) >= options.goal,
        )
        totals = [format_points(points(run.best(until))) for until in (float("inf"), 300)]
        reached = [first(s for s, total in curve(run) if total >= goal) for goal in (24.98, 25)]
        stop = f"{run.seconds_to_stop:.1f}" if run.seconds_to_stop else ""
        row(seed, *totals, *reached, f"{run.seconds:.0f}", run.peak_mib, stop)

    seconds, peer = options.peer_seconds, {}
    print()
    row("Order", "Record", *(f"Seed {seed} (s)" for seed in runs), "CP-SAT's raw score")
    row(*["---"] * (len(runs) + 3))
    for order, record in RECORDS.items():
        if seconds:
            peer[order] = best_score(hexagon(order), seconds / len(RECORDS), options.workers)
        logs = (run.log for run in runs.values())
        times = [first(s for s, n, raw in log if n == order and raw >= record) for log in logs]
        row(order, record, *times, peer.get(order) or "none")
    if peer:
        ours = ", ".join(format_points(points(run.best(seconds))) for run in runs.values())
        print(f"\nPoints in {seconds:.0f} s: CP-SAT {format_points(points(peer))}; symfold {ours}")
    if options.plot:
        plot(runs, peer and (seconds, points(peer)), options.plot)


if __name__ == "__main__":
    main()
