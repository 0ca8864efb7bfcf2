"""Boards too large to prove: `symfold board solve` beside CP-SAT on the plain model.

python benchmarks/large.py [--seconds S] [--workers N] [--side N] [--nodes N] [--methods auto ...]
"""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np
from cpsat import best_score
from watch import watch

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
                run = watch(
                    *("board", "solve", spec, "--memory=2G", "--method", method),
                    *("--time", options.seconds, "--seed", options.seed),
                    *("--workers", options.workers),
                )
                scores = "{raw} | {bound}".format(**run.records[0])
                figures = f"{scores} | {run.seconds:.0f} | {run.peak_mib} MiB"
                print(f"{row} symfold {method} | {figures} |", flush=True)
            start = time.perf_counter()
            score = best_score(shape, options.seconds, options.workers, options.seed)
            found = "no board" if score is None else score
            print(f"{row} CP-SAT | {found} | | {time.perf_counter() - start:.0f} | |", flush=True)


if __name__ == "__main__":
    main()
