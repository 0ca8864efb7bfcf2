"""The proofs of the contest's hexagons: what they cost, that they resume, and a control.

python benchmarks/theorems.py whole|sliced|killed|control ORDER ... [--time S] [--memory 4G]

whole    `board prove` from an empty store.
sliced   The same with `--time`, again and again, until it ends.
killed   The same, killed at random moments within `--time`, until it ends.
control  The sweep with the record as its budget, through layer 3. It must survive, with a rotation
         of the record board as a path of every stage. With --guided the 1s may lie only where some
         rotation of that board has one, which is far quicker and has the same frontiers.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from symfold import hexagon, read_boards
from symfold.boards.diagrams.meter import Meter
from symfold.boards.diagrams.prices import BARRED, barring, score_prices
from symfold.boards.diagrams.sweep.kernels import Level
from symfold.boards.diagrams.sweep.passes import Setting, level_key
from symfold.boards.diagrams.sweep.refutation import Refutation
from symfold.boards.diagrams.sweep.sectors import rotations, route_of
from symfold.boards.diagrams.sweep.shelf import Shelf
from symfold.boards.diagrams.sweep.stages import Planner, rings_of

RECORDS = Path(__file__).parent.parent / "examples" / "boards" / "hexagons.txt"


def proved(order, arguments, folder):
    """The runs that it took, and the optimal penalty."""
    command = [sys.executable, "-m", "symfold", "board", "prove", f"hex:{order}", "--json"]
    command += ["--store", f"{folder}/s.db", "--memory", arguments.memory]
    command += ["--time", str(arguments.time) if arguments.mode == "sliced" else "2h"]
    rng = random.Random(order)
    runs = 0
    while True:
        runs += 1
        lifetime = rng.uniform(0, arguments.time) if arguments.mode == "killed" else None
        try:
            output = subprocess.run(command, capture_output=True, timeout=lifetime).stdout
        except subprocess.TimeoutExpired:
            continue
        result = json.loads(output)
        if result["optimal"] or arguments.mode == "whole":
            return f"{runs} runs, penalty {result['penalty']}, optimal: {result['optimal']}"


def is_path(values, route, shelf, done):
    node = 0
    for turn in (turn for turn in range(route.lap) if level_key(turn) in shelf):
        level = Level(*shelf[level_key(turn)])
        value = values[route.cells[turn]]
        label = value if route.rings[turn] <= rings_of(done, value) else 0
        arcs = np.flatnonzero((level.sources == node) & (level.labels & 15 == label))
        if not len(arcs):
            return False
        node = np.searchsorted(level.starts, arcs[0], side="right") - 1
    return True


def control(order, arguments, folder):
    shape = hexagon(order)
    (record,) = (board for board in read_boards(RECORDS) if board.shape == shape)
    images = record.values[rotations(shape)]
    allowed = np.ones((shape.size, shape.top_value), bool)
    if arguments.guided:
        allowed[:, 0] = (images == 1).any(axis=0)
    route = route_of(shape)
    shelf = Shelf(Path(folder), 1 << 29)
    prices = barring(score_prices(shape), allowed, BARRED)
    setting = Setting(route, prices, record.penalty, shelf, Meter(memory=3 << 30))
    sweep = Refutation(setting, Planner(12, route.most_rings, 3, route.is_whole))
    while not sweep.is_settled:
        sweep.step()
        done = sweep.standing.done
        if sweep.standing.position is None:
            images = [image for image in images if is_path(image.tolist(), route, shelf, done)]
            if not images:
                sys.exit(f"hex:{order}: the record is LOST in {done[-1].stage}")
    return f"the record is a path of all {len(done)} stages"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("mode", choices=["whole", "sliced", "killed", "control"])
    parser.add_argument("orders", nargs="+", type=int)
    parser.add_argument("--time", type=float, default=20)
    parser.add_argument("--memory", default="4G")
    parser.add_argument("--guided", action="store_true")
    arguments = parser.parse_args()
    run = control if arguments.mode == "control" else proved
    for order in arguments.orders:
        with tempfile.TemporaryDirectory() as folder:
            start = time.monotonic()
            outcome = run(order, arguments, folder)
            print(f"hex:{order}: {outcome}, {time.monotonic() - start:.0f} s", flush=True)


if __name__ == "__main__":
    main()
