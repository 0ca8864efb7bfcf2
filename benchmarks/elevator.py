"""Whole commands on transport puzzles, beside the write-up's method.

    python benchmarks/elevator.py [TABLE...]

real: the four layouts of real puzzle inputs, both parts. large: 25, 50 and 1,000 pairs, and 100
couples. floors: 20 and 200 pairs at each number of floors and capacity. starts: 1,000 generated
starts, and the hardest. alcuin: the least boat for some graphs. bridge: 20, 30 and 1,000 walkers.
random: seeded safe layouts, of `--pairs`, `--floors` and `--capacity`. curve: time and memory
against pairs.

Bytecode and compiled kernels are cached first, as they are for an installed package that has been
run once. It needs Linux or macOS.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from itertools import product
from pathlib import Path
from typing import NamedTuple

import networkx as nx

SYMFOLD = [sys.executable, "-m", "symfold"]
WRITE_UP = [sys.executable, str(Path(__file__).with_name("elevator_write_up.py"))]
REAL = {
    "a": [(1, 1), (1, 2), (1, 2), (3, 3), (3, 3)],
    "b": [(1, 1)] + [(2, 3)] * 4,
    "c": [(1, 1), (1, 1), (2, 2), (2, 2), (2, 3)],
    "d": [(1, 1)] * 3 + [(1, 2)] * 2,
}
ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"]
LARGE = [(25, 0), (13, 12), (26, 24), (1000, 0), (501, 499)]  # on floor 1, and at (2, 3)
BRIDGES = [(20, 2), (1000, 2), (30, 3), (1000, 3)]  # walkers with times from 1, and the capacity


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
    for floor, ordinal in enumerate(ORDINALS[: max(4, *map(max, pairs))], 1):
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


def outcome(run):
    """Each part's cost, or what is known of it."""
    texts = []
    for record in map(json.loads, run.output.splitlines()):
        if record.get("status") == "limit":
            texts.append(f"{record['lower_bound']} to {record['upper_bound'] or 'no plan'}")
        else:
            texts.append(str(record.get("cost") or record["steps"] or record["status"]))
    return "/".join(texts)


def elevator_arguments(pairs, folder):
    return ["elevator", written(pairs, folder), "--part", "1"]


def solve(together, split, folder, options):
    arguments = elevator_arguments([(1, 1)] * together + [(2, 3)] * split, folder)
    return measure([*SYMFOLD, *arguments, "--json", "--time", str(options.time)])


def print_heading(*columns):
    print(f"| {' | '.join(columns)} |\n|{'---|' * len(columns)}")


def time_each(rows, options):
    """A table with a row for each (name, arguments)."""
    print_heading("Puzzle", "Result", "Seconds", "MiB")
    for name, arguments in rows:
        run = measure([*SYMFOLD, *arguments, "--json", "--time", str(options.time)])
        print(f"| {name} | {outcome(run)} | {run.seconds:.1f} | {run.mib:.0f} |", flush=True)


def real(folder, options):
    """The median of seven runs."""
    print_heading("Layout", "Trips", "symfold, s", "Write-up's method, s", "Times faster")
    for name, pairs in REAL.items():
        path = written(pairs, folder)
        ours = sorted(measure([*SYMFOLD, "elevator", path, "--json"]) for _ in range(7))[3]
        write_up = measure([*WRITE_UP, path])
        times = f"{ours.seconds:.3f} | {write_up.seconds:.3f}"
        ratio = write_up.seconds / ours.seconds
        print(f"| {name} | {outcome(ours)} | {times} | {ratio:.1f} |", flush=True)


def large(folder, options):
    def rows():
        couples = ["crossing", "jealous-husbands", "--size", "100", "--capacity", "4"]
        yield "100 jealous couples, boat of 4", couples
        for together, split in LARGE:
            name = f"{together:,} pairs on floor 1" + (f", {split} at (2,3)" if split else "")
            yield name, elevator_arguments([(1, 1)] * together + [(2, 3)] * split, folder)

    time_each(rows(), options)


def floors(folder, options):
    """Half the pairs on floor 1 and half at (2,3). Each cell has the trips and the seconds."""
    print_heading("Pairs", "Floors", *(f"{capacity} a trip" for capacity in (2, 3, 4)))
    for pairs, height in product((20, 200), (4, 5, 6)):
        arguments = elevator_arguments([(1, 1), (2, 3)] * (pairs // 2), folder)
        arguments += [f"--floors={height}", "--json", f"--time={options.time}"]
        runs = [measure([*SYMFOLD, *arguments, f"--capacity={most}"]) for most in (2, 3, 4)]
        cells = " | ".join(f"{outcome(run)} in {run.seconds:.1f} s" for run in runs)
        print(f"| {pairs} | {height} | {cells} |", flush=True)


def starts(folder, options):
    run = measure([*SYMFOLD, "elevator", "--generate=7", "--many=1000", "--json"])
    texts = {json.loads(line)["text"] for line in run.output.splitlines()}
    print(f"{len(texts):,} starts of 7 pairs in {run.seconds:.1f} s\n")
    time_each([(f"Hardest of {n}", ["elevator", f"--hardest={n}"]) for n in range(1, 8)], options)


def alcuin(folder, options):
    graphs = {
        "Petersen graph": nx.petersen_graph(),
        "4x4 grid": nx.grid_2d_graph(4, 4),
        "4x6 grid": nx.grid_2d_graph(4, 6),
        "5x5 grid": nx.grid_2d_graph(5, 5),
        "Path of 24": nx.path_graph(24),
        "Star of 24": nx.star_graph(23),
        "Binary tree of 24": nx.full_rary_tree(2, 24),
        "Path of 101": nx.path_graph(101),
    }
    path = Path(folder, "graph.txt")
    print_heading("Graph", "Least capacity", "Trips", "Seconds")
    for name, graph in graphs.items():
        nx.write_edgelist(nx.convert_node_labels_to_integers(graph), path, data=False)
        arguments = ["crossing", f"--conflicts={path}", "--format=edges", "--least-capacity"]
        run = measure([*SYMFOLD, *arguments, "--json", f"--time={options.time}"])
        capacity = json.loads(run.output).get("capacity")
        print(f"| {name} | {capacity} | {outcome(run)} | {run.seconds:.1f} |", flush=True)


def bridge(folder, options):
    rows = []
    for size, capacity in BRIDGES:
        arguments = ["crossing", "bridge-and-torch", f"--size={size}", f"--capacity={capacity}"]
        rows.append((f"{size:,} walkers, {capacity} at a time", arguments))
    time_each(rows, options)


def random_pairs(rng, count, height):
    """A safe start: some floors hold generators, and some kinds of pair are rare."""
    powered = rng.sample(range(1, height + 1), rng.randint(1, height))
    kinds = [(g, c) for g in powered for c in range(1, height + 1) if c == g or c not in powered]
    kinds = rng.sample(kinds, rng.randint(2, len(kinds)))
    return rng.choices(kinds, [rng.choice([1, 1, 0.3, 4 / count]) for _ in kinds], k=count)


def random_layouts(folder, options):
    print_heading("Pairs at (generator floor, chip floor)", "Result", "Seconds", "MiB")
    rng = random.Random(options.seed)
    for _ in range(options.layouts):
        pairs = random_pairs(rng, options.pairs, options.floors)
        arguments = [*elevator_arguments(pairs, folder), "--start-floor", str(min(map(min, pairs)))]
        arguments += [f"--floors={options.floors}", f"--capacity={options.capacity}"]
        run = measure([*SYMFOLD, *arguments, "--json", "--time", str(options.time)])
        name = ", ".join(
            f"{count} at ({g},{c})" for (g, c), count in sorted(Counter(pairs).items())
        )
        print(f"| {name} | {outcome(run)} | {run.seconds:.1f} | {run.mib:.0f} |", flush=True)


def curve(folder, options):
    lines = {"symfold, all on floor 1": {}, "symfold, half at (2,3)": {}}
    lines["write-up's method, all on floor 1"] = baseline = {}
    for points, share in zip(lines.values(), (0, 0.5), strict=False):
        for pairs in (4, 6, 8, 12, 25, 100, 300, 1000):
            split = int(pairs * share)
            run = solve(pairs - split, split, folder, options)
            if not outcome(run).isdecimal():  # the time ran out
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


TABLES = {table.__name__: table for table in (real, large, floors, starts, alcuin, bridge, curve)}
TABLES["random"] = random_layouts


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tables", nargs="*", default=[*TABLES])
    parser.add_argument("--time", type=float, default=15, help="seconds for each puzzle")
    parser.add_argument("--baseline-time", type=float, default=6, help="the same, for baselines")
    parser.add_argument("--layouts", type=int, default=10, help="how many random layouts")
    parser.add_argument("--pairs", type=int, default=1000, help="their pairs")
    parser.add_argument("--floors", type=int, default=4, choices=range(4, 9), help="their floors")
    parser.add_argument("--capacity", type=int, default=2, help="their capacity")
    parser.add_argument("--seed", type=int, default=0, help="their seed")
    parser.add_argument("--plot", help="save the curve here")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = folder
        pairs = [(1, 1)] * 2 if options.tables == ["real"] else [(1, 1), (2, 3)] * 500
        measure([*SYMFOLD, *elevator_arguments(pairs, folder), "--floors=6"])
        measure([*SYMFOLD, "crossing", "bridge-and-torch"])
        for table in options.tables:
            TABLES[table](folder, options)
            print()


if __name__ == "__main__":
    main()
