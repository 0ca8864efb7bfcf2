"""Dominating sets of generated graphs, beside CP-SAT with the same time on the same cores.

python benchmarks/domination.py [--sizes 200 1000 5000] [--components 2000] [--limit 10]
    [--files GRAPH ...]

Times are wall seconds. Ours include starting the workers, and CP-SAT's leave out making its model.
A row is "behind" if CP-SAT has a smaller set, or proves its set where we do not.
"""

import argparse
import json
import subprocess
import sys
import time

import networkx as nx
import numpy as np

from symfold import Budget, dominate, graph, parse_shape

CP_SAT_WORKERS = 8  # whatever the cores; with fewer it leaves out its stronger searches

# HiGHS and OR-Tools ship different builds of one library, so CP-SAT has a process of its own.
CP_SAT = """
import json, math, sys
from ortools.sat.python import cp_model
neighbours, seconds, workers = json.load(sys.stdin)
model = cp_model.CpModel()
chosen = [model.new_bool_var("") for _ in neighbours]
for cell, others in enumerate(neighbours):
    model.add_bool_or([chosen[other] for other in [cell, *others]])
model.minimize(sum(chosen))
solver = cp_model.CpSolver()
solver.parameters.max_time_in_seconds = seconds
solver.parameters.num_workers = workers
found = solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE)
size = round(solver.objective_value) if found else len(neighbours)
bound = math.ceil(solver.best_objective_bound - 1e-6)
print(json.dumps([size, bound, solver.wall_time]))
"""


def roads(size, seed):
    """A street grid that has lost 30% of its streets."""
    side = round(size**0.5)
    network = nx.convert_node_labels_to_integers(nx.grid_2d_graph(side, side))
    rng = np.random.default_rng(seed)
    network.remove_edges_from([edge for edge in list(network.edges) if rng.random() < 0.3])
    return network


def components(count, seed):
    """Cycles, trees, and regular and random graphs, of 5 to 30 nodes each."""
    rng = np.random.default_rng(seed)
    kinds = [
        lambda size, seed: nx.cycle_graph(size),
        lambda size, seed: nx.barabasi_albert_graph(size, 1, seed),
        lambda size, seed: nx.random_regular_graph(4, size, seed),
        lambda size, seed: nx.connected_watts_strogatz_graph(size, 4, 0.3, seed=seed),
    ]
    sizes = rng.integers(5, 31, count).tolist()
    return nx.disjoint_union_all(kinds[n % 4](size, seed + n) for n, size in enumerate(sizes))


KINDS = {
    "hubs, 2 links a node": lambda size, seed: nx.barabasi_albert_graph(size, 2, seed),
    "hubs, 4 links a node": lambda size, seed: nx.barabasi_albert_graph(size, 4, seed),
    "roads": roads,
}


def compare(name, shape, seconds, workers):
    start = time.perf_counter()
    found = dominate(shape, budget=seconds, workers=workers)
    ours = len(found.cells), found.lower_bound, f"{time.perf_counter() - start:.1f}"
    problem = json.dumps([shape.neighbours, seconds, CP_SAT_WORKERS])
    answer = subprocess.check_output([sys.executable, "-c", CP_SAT], input=problem, text=True)
    size, bound, taken = json.loads(answer)
    is_behind = len(found.cells) > size or (bound >= size and not found.optimal)
    cells = name, shape.size, *ours, size, bound, f"{taken:.1f}", "yes" if is_behind else "no"
    print("|", *(f"{cell} |" for cell in cells), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", nargs="*", type=int, default=[200, 1000, 5000])
    parser.add_argument("--components", type=int, default=2000)
    parser.add_argument("--files", nargs="*", default=[])
    parser.add_argument("--limit", type=float, default=10, help="seconds for each solver and graph")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    dominate(nx.hypercube_graph(7), budget=Budget(work=4), workers=1)  # so that no row compiles
    print("| Graph | Nodes | Set | Bound | Seconds | CP-SAT: set | Bound | Seconds | Behind |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|---|")
    for path in arguments.files:
        compare(path, parse_shape(path), arguments.limit, arguments.workers)
    for name, make in KINDS.items():
        for size in arguments.sizes:
            network = make(size, arguments.seed)
            compare(name, graph(network), arguments.limit, arguments.workers)
    if arguments.components:
        network = components(arguments.components, arguments.seed)
        name = f"{arguments.components} components"
        compare(name, graph(network), arguments.limit, arguments.workers)


if __name__ == "__main__":
    main()
