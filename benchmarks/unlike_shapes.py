"""Unlike shapes: `solve` and `prove` beside each single method and CP-SAT.

python benchmarks/unlike_shapes.py [--seconds 5] [--workers 1 2] [--shapes NAME ...] [--no-peer]

Runs with one worker go two at a time. The gap is from the best single method to the worse of
`solve` and `prove`.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor

import networkx as nx
from cpsat import best_score
from watch import heading, row, warm_up

from symfold import InputError, Shape, graph, hexagon, king, prove, solve, square, triangle

CORES = 2
SINGLE_METHODS = ("anneal", "sat", "beam")


def of(network):
    return graph(network.edges, network.nodes)


SHAPES = {
    "cube-6": of(nx.hypercube_graph(6)),
    "cube-9": of(nx.hypercube_graph(9)),
    "tree": of(nx.random_labeled_tree(500, seed=1)),
    "hubs": of(nx.barabasi_albert_graph(300, 3, seed=1)),
    "dense": of(nx.gnp_random_graph(60, 0.5, seed=1)),
    "geometric": of(nx.random_geometric_graph(300, 0.1, seed=1)),
    "two-sided": of(nx.bipartite.random_graph(40, 40, 0.3, seed=1)),
    "two-sided-sparse": of(nx.bipartite.random_graph(100, 100, 0.05, seed=1)),
    "king": king(14),
    "triangle": triangle(30),
    "mask": Shape("hex", 12, 12, blocked=frozenset(range(5, 397, 17))),
    "wrap": square(13).with_rules(wrap=True),
    "cap": hexagon(12).with_rules(max_value=4),
    "weights": square(20).with_rules(weights=(10, 20, 30, 40, 100)),
}


def score(name, run, seconds, workers, seed):
    """The score after so many seconds, or None if the run has no board."""
    shape = SHAPES[name]
    if run == "CP-SAT":
        return best_score(shape, seconds, workers, seed)
    limits = {"budget": seconds, "workers": workers, "seed": seed}
    if run == "prove":
        return prove(shape, **limits).board.score
    try:
        return solve(shape, method="auto" if run == "solve" else run, **limits).board.score
    except InputError:  # too wide for the beam
        return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--workers", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--shapes", nargs="+", default=SHAPES, choices=SHAPES)
    parser.add_argument("--seed", type=int, default=101)
    parser.add_argument("--no-peer", action="store_true", help="leave out CP-SAT")
    options = parser.parse_args()
    runs = ["solve", "prove", *SINGLE_METHODS, *([] if options.no_peer else ["CP-SAT"])]
    warm_up()
    heading("Shape", "Workers", *runs, "Gap")
    for workers in options.workers:
        settings = (options.seconds, workers, options.seed)
        with ProcessPoolExecutor(max(1, CORES // workers)) as pool:
            for name in options.shapes:
                jobs = {run: pool.submit(score, name, run, *settings) for run in runs}
                scores = {run: job.result() for run, job in jobs.items()}
                ours = min(scores["solve"], scores["prove"])
                single = max(scores[method] or 0 for method in SINGLE_METHODS)
                cells = ["none" if found is None else found for found in scores.values()]
                row(name, workers, *cells, f"{1 - ours / single:.1%}")


if __name__ == "__main__":
    main()
