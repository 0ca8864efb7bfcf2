"""How soon each kind of search ends after another thread asks it to. The goal is 2 s.

python benchmarks/stopping.py
"""

import threading
import time
from functools import partial

import symfold
from symfold import transport

RUN_SECONDS = 1.5
LARGE = symfold.hexagon(30)


def searches():
    proved = symfold.prove("square:12")
    blank = symfold.Marks(LARGE, (None,) * LARGE.size)
    pairs = [(1, 1)] * 26 + [(2, 3)] * 24
    layout = transport.Layout([transport.Pair(f"p{n}", *floors) for n, floors in enumerate(pairs)])
    couples = transport.builtin_puzzle("jealous-husbands-island", size=40)
    return {
        "solve": partial(symfold.solve, "hex:100"),
        "contest": symfold.contest,
        "prove": partial(symfold.prove, LARGE),
        "prove_layers": partial(symfold.prove_layers, LARGE, 3),
        "dominate": partial(symfold.dominate, LARGE),
        "complete": partial(symfold.complete, blank),
        "tile": partial(symfold.tile, "hex", (20, 20), cut=LARGE),
        "count_optimal": partial(symfold.count_optimal, proved, listed=10**6),
        "evidence": partial(symfold.evidence, proved, "drat"),
        "solve_elevator": partial(transport.solve_elevator, layout),
        "solve_crossing": partial(transport.solve_crossing, couples),
        "take_census": partial(transport.take_census, layout),
    }


def seconds_to_stop(search):
    """Negative if the search ended before it was asked to."""
    asked = threading.Event()
    start = time.monotonic()
    threading.Timer(RUN_SECONDS, asked.set).start()
    search(stop=lambda _: asked.is_set())
    return time.monotonic() - start - RUN_SECONDS


def main():
    print("| Search | Seconds to stop |\n|---|--:|")
    for name, search in searches().items():
        print(f"| `{name}` | {seconds_to_stop(search):.2f} |", flush=True)


if __name__ == "__main__":
    main()
