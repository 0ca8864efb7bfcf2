"""What the patches are worth to the bound on a large graph, at equal counted work.

python benchmarks/patches.py [--effort 4]
"""

import argparse
import math
from unittest import mock

import networkx as nx
import numpy as np
from domination import roads

from symfold import Store, graph
from symfold.boards.model.patterns import first_board
from symfold.boards.prove import patch_bound
from symfold.boards.prove.search import ProofSearch
from symfold.boards.search.goal import Goal

LARGE = {
    "Tree of 3,000 nodes": lambda: nx.barabasi_albert_graph(3000, 1, 1),
    "Roads, 3,025 nodes": lambda: roads(3000, 1),
    "Geometric, 1,000 nodes": lambda: nx.random_geometric_graph(1000, 0.04, seed=1),
}


def least_penalty(shape, effort):
    """What the proof shows with so much effort."""
    board = first_board(shape, np.random.default_rng(0))
    with Store() as store:
        search = ProofSearch(Goal(shape), store.for_shape(shape), leading=True)
        while effort > 0 and (task := search.next_task(board)):
            search.absorb(task, task())
            effort -= task.effort
    return len(shape.edges) - search.bound


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--effort", type=float, default=4, help="estimated seconds for each bound")
    effort = parser.parse_args().effort
    print("| Graph | Proved penalty | With no patches |")
    for name, make in LARGE.items():
        shape = graph(make())
        with_patches = least_penalty(shape, effort)
        with mock.patch.object(patch_bound, "_LEAST_CELLS", math.inf):
            print(f"| {name} | {with_patches} | {least_penalty(shape, effort)} |", flush=True)


if __name__ == "__main__":
    main()
