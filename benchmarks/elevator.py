"""Whole commands on transport puzzles, beside the write-up's method. Needs Linux or macOS.

    python benchmarks/elevator.py [real] [large] [curve] [--plot OUT.png]

real: the four layouts of real puzzle inputs, both parts. large: 25, 50 and 1,000 pairs, and 100
couples. curve: time and memory against pairs. Bytecode and compiled kernels are cached first, as
they are for an installed package that has been run once.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import NamedTuple

SYMFOLD = [sys.executable, "-m", "symfold"]
WRITE_UP = [sys.executable, str(Path(__file__).with_name("elevator_write_up.py"))]
REAL = {
    "a": [(1, 1), (1, 2), (1, 2), (3, 3), (3, 3)],
    "b": [(1, 1)] + [(2, 3)] * 4,
    "c": [(1, 1), (1, 1), (2, 2), (2, 2), (2, 3)],
    "d": [(1, 1)] * 3 + [(1, 2)] * 2,
}
LARGE = [(25, 0), (21, 4), (13, 12), (50, 0), (1000, 0)]  # pairs on floor 1, and at (2, 3)


class Run(NamedTuple):
    seconds: float
    mib: float
    output: str


def measure(command, most_seconds=600):
    """One run of a command. Its output is empty if it had to be stopped."""
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        child = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        timer = threading.Timer(most_seconds, child.terminate)
        timer.start()
        _, child.returncode, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        timer.cancel()
        output.seek(0)
        mib = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Run(seconds, mib, output.read())


def written(pairs, folder):
    """The path of a file with the layout in the puzzle's sentences."""
    lines = []
    for floor, ordinal in enumerate(["first", "second", "third", "fourth"], 1):
        items = [
            f"a x{number}{kind}"
            for number, pair in enumerate(pairs)
            for kind, at in zip((" generator", "-compatible microchip"), pair, strict=True)
            if at == floor
        ]
        lines.append(f"The {ordinal} floor contains {', '.join(items) or 'nothing relevant'}.\n")
    path = Path(folder, "layout.txt")
    path.write_text("".join(lines), encoding="utf-8")
    return str(path)


def trips(run):
    return "/".join(
        str(r["steps"] or r["status"]) for r in map(json.loads, run.output.splitlines())
    )


def solve(together, split, folder, options):
    path = written([(1, 1)] * together + [(2, 3)] * split, folder)
    limit = ["--time", str(options.time)]
    return measure([*SYMFOLD, "elevator", path, "--part", "1", "--json", *limit])


def real(folder, options):
    print("| Layout | Trips | symfold, s | Write-up's method, s | Times faster |")
    print("|---|---|---|---|---|")
    for name, pairs in REAL.items():
        path = written(pairs, folder)
        runs = sorted(measure([*SYMFOLD, "elevator", path, "--json"]) for _ in range(5))
        ours, theirs = runs[2], measure([*WRITE_UP, path])
        times = f"{ours.seconds:.3f} | {theirs.seconds:.2f} | {theirs.seconds / ours.seconds:.0f}"
        print(f"| {name} | {trips(ours)} | {times} |", flush=True)


def large(folder, options):
    def row(name, run):
        print(f"| {name} | {trips(run)} | {run.seconds:.1f} | {run.mib:.0f} |", flush=True)

    print("| Puzzle | Trips | Seconds | MiB |\n|---|---|---|---|")
    couples = ["crossing", "jealous-husbands", "--size", "100", "--capacity", "4", "--json"]
    row("100 jealous couples, boat of 4", measure([*SYMFOLD, *couples]))
    for together, split in LARGE + [(26, 24)] * (not options.quick):
        name = f"{together:,} pairs on floor 1" + f", {split} at (2,3)" * bool(split)
        row(name, solve(together, split, folder, options))


def curve(folder, options):
    lines = {"symfold, all on floor 1": {}, "symfold, half at (2,3)": {}}
    lines["write-up's method, all on floor 1"] = baseline = {}
    for points, share in zip(lines.values(), (0, 0.5), strict=False):
        for pairs in (4, 6, 8, 12, 18, 25, 32) if share else (4, 6, 8, 12, 25, 100, 300, 1000):
            split = int(pairs * share)
            run = solve(pairs - split, split, folder, options)
            if not trips(run).isdecimal():  # the time ran out
                break
            points[pairs] = run
    for pairs in range(4, 26, 2):
        run = measure([*WRITE_UP, written([(1, 1)] * pairs, folder), "1"], options.baseline_time)
        if not run.output:
            break
        baseline[pairs] = run
    print(f"| Pairs | {' | '.join(lines)} |\n|---|---|---|---|")
    for pairs in sorted({pairs for points in lines.values() for pairs in points}):
        runs = [points.get(pairs) for points in lines.values()]
        cells = [f"{run.seconds:.2f} s, {run.mib:.0f} MiB" if run else "" for run in runs]
        print(f"| {pairs} | {' | '.join(cells)} |")
    if options.plot:
        plot(lines, options.plot)


def plot(lines, path):
    from matplotlib.figure import Figure
    from matplotlib.ticker import LogLocator

    figure = Figure(figsize=(9, 3.6), layout="constrained")
    for axes, field, label in zip(
        figure.subplots(1, 2), ("seconds", "mib"), ("Seconds", "Peak memory, MiB"), strict=True
    ):
        for (name, points), marker in zip(lines.items(), "os^", strict=True):
            values = [getattr(run, field) for run in points.values()]
            axes.loglog([*points], values, marker=marker, label=name)
        axes.set(xlabel="Pairs", ylabel=label)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(LogLocator(subs=(1, 3)))
            axis.set_major_formatter("{x:g}")
        axes.minorticks_off()
        axes.grid(alpha=0.3)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside upper center", ncols=3)
    figure.savefig(path, dpi=110)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tables", nargs="*", default=["real", "large", "curve"])
    parser.add_argument("--quick", action="store_true", help="leave out the hard 50-pair layout")
    parser.add_argument("--time", type=float, default=300, help="seconds for each layout")
    parser.add_argument("--baseline-time", type=float, default=10, help="the same, for the curve")
    parser.add_argument("--plot", help="save the curve here")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = folder
        solve(*((2, 0) if options.tables == ["real"] else (9, 8)), folder, options)
        for table in options.tables:
            {"real": real, "large": large, "curve": curve}[table](folder, options)
            print()


if __name__ == "__main__":
    main()
