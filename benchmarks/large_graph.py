"""Whether `board solve` keeps its budget on the largest graph that is searched.

python benchmarks/large_graph.py [--budgets 2s/200M 5s/500M 5s/900M]

The graph is random, with 50,000 nodes and 499,000 edges. Time and memory count from the moment
when the file has been read. Memory is that of the command and its workers, with shared pages once.
"""

import argparse
import contextlib
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import networkx as nx
import psutil
from watch import heading, row

from symfold.run.memory import MIB, together, usage_of


def measure(path, seconds, memory):
    limits = ["--time", seconds, "--memory", memory]
    command = [sys.executable, "-m", "symfold", "board", "solve", path, *limits]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    next(line for line in process.stderr if "read as" in line)
    start = time.monotonic()
    peak = 0
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            members = [process, *process.children(recursive=True)]
            peak = max(peak, together(map(usage_of, members)).total)
        time.sleep(0.1)
    last_line = process.stderr.read().splitlines()[-1].strip()
    row(seconds, memory, f"{time.monotonic() - start:.1f}", peak // MIB, last_line)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--budgets", nargs="+", default=["2s/200M", "5s/500M", "5s/900M"])
    options = parser.parse_args()
    heading("--time", "--memory", "Seconds", "Peak MiB", "Last message")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "graph.edges")
        nx.write_edgelist(nx.gnm_random_graph(50_000, 499_000, seed=1), path, data=False)
        for budget in options.budgets:
            measure(path, *budget.split("/"))


if __name__ == "__main__":
    main()
