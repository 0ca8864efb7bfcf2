"""Boards too large to prove: `symfold board solve` beside CP-SAT on the plain model.

python benchmarks/large.py [--seconds S] [--workers N] [--side N] [--nodes N] [--methods auto ...]
"""

import argparse
import contextlib
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil
from cpsat import best_score

from symfold.boards.formats import parse_shape

MEAN_DEGREE = 6


def write_random_graph(path: Path, nodes: int, seed: int) -> None:
    """A DIMACS file of distinct edges drawn uniformly."""
    rng, edges = np.random.default_rng(seed), set()
    while len(edges) < nodes * MEAN_DEGREE // 2:
        a, b = sorted(rng.integers(1, nodes + 1, 2).tolist())
        if a != b:
            edges.add((a, b))
    lines = [f"p edge {nodes} {len(edges)}", *(f"e {a} {b}" for a, b in sorted(edges))]
    path.write_text("\n".join(lines) + "\n")


def resident_bytes(process: psutil.Process) -> int:
    total = 0
    with contextlib.suppress(psutil.Error):
        for member in (process, *process.children(recursive=True)):
            total += member.memory_info().rss
    return total


def run_symfold(spec: str, method: str, options: argparse.Namespace) -> tuple[dict, float, int]:
    """The command's JSON, its wall seconds, and the peak memory of all its processes together."""
    command = [sys.executable, "-m", "symfold", "board", "solve", spec, "--json", "--memory=2G"]
    command += [f"--method={method}", f"--time={options.seconds}", f"--seed={options.seed}"]
    command += [f"--workers={options.workers}"]
    start, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile() as out:
        process = psutil.Popen(command, stdout=out, stderr=subprocess.DEVNULL)
        while process.poll() is None:
            peak = max(peak, resident_bytes(process))
            time.sleep(0.2)
        if process.returncode:
            sys.exit(f"exit code {process.returncode} from {' '.join(command)}")
        out.seek(0)
        return json.load(out), time.perf_counter() - start, peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--side", type=int, default=100)
    parser.add_argument("--nodes", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--methods", nargs="+", default=["auto"])
    options = parser.parse_args()
    print("| Shape | Edges | Solver | Raw score | Proved bound | Seconds | Peak memory |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "random.col")
        write_random_graph(path, options.nodes, options.seed)
        for spec in (f"square:{options.side}", str(path)):
            shape = parse_shape(spec)
            row = f"| {shape.name} | {len(shape.edges)} |"
            for method in options.methods:
                record, seconds, peak = run_symfold(spec, method, options)
                assert record["valid"]
                figures = f"{record['raw']} | {record['bound']} | {seconds:.0f} | {peak >> 20} MiB"
                print(f"{row} symfold {method} | {figures} |", flush=True)
            start = time.perf_counter()
            score = best_score(shape, options.seconds, options.workers, options.seed)
            found = "no board" if score is None else score
            print(f"{row} CP-SAT | {found} | | {time.perf_counter() - start:.0f} | |", flush=True)


if __name__ == "__main__":
    main()
