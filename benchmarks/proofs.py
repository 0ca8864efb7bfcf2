"""Proofs beside the published values, each from an empty store.

python benchmarks/proofs.py [--groups published squares hexagons layers far] [--hexagons N]
python benchmarks/proofs.py --groups drat --limit 30
"""

import argparse
import tempfile
import time

from symfold import count_optimal, dominate, prove, prove_layers, prove_range
from symfold.boards.model.shape import hexagon, king, square, triangle
from symfold.run.budget import GIB, Budget

HEXAGON_SUMS = [58, 124, 208, 318, 452, 611, 793, 999, 1233, 1487, 1761, 2064, 2392, 2744]


def best_sum(shape, **options):
    result = prove(shape, **options)
    return result.board.score if shape.weights else result.board.sum, result.optimal


def census(field):
    def count(shape, **options):
        result = prove(shape, **options)
        found = count_optimal(result, budget=options["budget"]) if result.optimal else None
        return found and getattr(found, field), bool(found)

    return count


def domination_number(shape, **options):
    result = dominate(shape, **options)
    return len(result.cells), result.optimal


def first_layer(shape, **options):
    result = prove_layers(shape, 1, **options)
    return result.penalty, result.optimal


def drat_reach(shape, **options):
    """The largest size up to the shape's that gets a DRAT proof, with one limit for them all."""
    with tempfile.TemporaryDirectory() as folder:
        terms = prove_range(f"{shape.kind}:1-{shape.height}", folder=folder, **options)
    sizes = [term.index for term in terms if term.drat]
    return max(sizes, default=0), bool(sizes)


QUANTITIES = {
    "last size with DRAT": drat_reach,
    "sum": best_sum,
    "weighted sum": best_sum,
    "optimal boards": census("count"),
    "up to symmetry": census("count_up_to_symmetry"),
    "domination number": domination_number,
    "layer 1 penalty": first_layer,
}


def series(make, first, quantity, values):
    return [(make(size), quantity, value) for size, value in enumerate(values, first)]


def cases(last_hexagon):
    """(shape, quantity, published value) by group. docs/results.md gives the sources."""
    return {
        "published": [
            *series(square, 1, "sum", [1, 7, 20, 39, 63, 93, 128, 170]),
            (square(5).with_rules(max_value=4), "sum", "61 (44 s)"),
            (square(5, 6).with_rules(max_value=4), "sum", "74 (422 s)"),
            (square(6).with_rules(max_value=4), "sum", "90 (7182 s)"),
            (square(4).with_rules(weights=[10, 20, 30, 40, 100]), "weighted sum", 440),
            *series(triangle, 2, "sum", [6, 13, 26, 43, 62]),
            *series(king, 2, "sum", [10, 27]),
            (hexagon(2), "sum", 19),
            *series(hexagon, 3, "optimal boards", [144, 1152, 468864]),
            *series(square, 4, "up to symmetry", [10, 20]),
            *series(triangle, 4, "up to symmetry", [6, 4]),
            (square(7), "domination number", 12),
            (square(10), "domination number", 24),
            (triangle(10), "domination number", 10),
            (king(7), "domination number", 9),
            (hexagon(4), "domination number", 7),
            (hexagon(6), "domination number", 16),
        ],
        "squares": series(square, 9, "sum", ["216 to 226", "269 to 288", "", ""]),
        "hexagons": series(hexagon, 3, "sum", HEXAGON_SUMS[: last_hexagon - 2]),
        "layers": series(hexagon, 3, "layer 1 penalty", [2, 0, 7, 10, 12, 14, 18, 22, 18])[
            : last_hexagon - 2
        ],
        "drat": [
            (shape, "last size with DRAT", "")
            for shape in (hexagon(6), square(11), triangle(12), king(5))
        ],
        "far": [*series(square, 13, "sum", [""] * 6), *series(triangle, 7, "sum", [""] * 11)],
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    groups = list(cases(3))
    parser.add_argument("--groups", nargs="+", choices=groups, default=groups[:-2])
    parser.add_argument("--hexagons", type=int, default=11, help="the last order")
    parser.add_argument("--limit", type=float, default=600, help="seconds for each row")
    parser.add_argument("--memory", type=int, default=4, help="GiB")
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    budget = Budget(arguments.limit, memory=arguments.memory * GIB)
    print("| Shape | Quantity | Published | Found | Proved | Seconds |\n|---|---|--:|--:|---|--:|")
    for group in arguments.groups:
        for shape, quantity, published in cases(arguments.hexagons)[group]:
            start = time.perf_counter()
            value, proved = QUANTITIES[quantity](shape, budget=budget, workers=arguments.workers)
            cells = shape.title, quantity, published, value, "yes" if proved else "no"
            print("|", *(f"{cell} |" for cell in cells), f"{time.perf_counter() - start:.1f} |")


if __name__ == "__main__":
    main()
