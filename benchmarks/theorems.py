"""The proofs of the contest's hexagons: what they cost, that they resume, and a control.

python benchmarks/theorems.py MODE ORDERS [--time S] [--memory 4G] [--keep FOLDER]

whole    One `board prove` for all the orders, such as 3-27, from an empty store.
confirm  `board confirm` for each order, at the penalty of its record.
sliced   `board prove` for each order with `--time`, again and again, until it ends.
killed   The same, but killed at random moments within `--time`.
control  The stages of the proofs that `whole` left in --keep, with the record as their budget. A
         rotation of the record board must be a path of every stage. With --guided the 1s, and
         away from the border the 2s and 3s, may lie only where one rotation has them. That is far
         quicker, and has the same frontiers.
"""

import argparse
import contextlib
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil
from watch import heading, resident_mib, row

from symfold import Budget, confirm, hexagon, parse_orders, prove_range, read_boards
from symfold.boards.diagrams.meter import Meter
from symfold.boards.diagrams.prices import BARRED, barring, score_prices
from symfold.boards.diagrams.sweep.kernels import Level
from symfold.boards.diagrams.sweep.passes import Setting, level_key
from symfold.boards.diagrams.sweep.refutation import Refutation
from symfold.boards.diagrams.sweep.sectors import rotations, route_of
from symfold.boards.diagrams.sweep.shelf import Shelf
from symfold.boards.diagrams.sweep.stages import Stage, rings_of

RECORDS = Path(__file__).parent.parent / "examples" / "boards" / "hexagons.txt"
FREE_RINGS = 4


class Costs:
    """What this process and its workers take for one order after another."""

    def __init__(self, folder):
        self._folder = folder
        self._process = psutil.Process()
        heading("Order", "Outcome", "Seconds", "CPU seconds", "Peak MiB", "Disk MiB")
        self._begin()

    def look(self, _progress):
        if time.monotonic() > self._looked + 1:
            self._looked = time.monotonic()
            self._memory = max(self._memory, resident_mib(self._process))
            with contextlib.suppress(OSError):  # a file has just gone
                size = sum(path.stat().st_size for path in Path(self._folder).rglob("*"))
                self._disk = max(self._disk, size >> 20)

    def show(self, order, outcome):
        seconds = time.monotonic() - self._start
        cpu = self._cpu_seconds() - self._cpu
        row(order, outcome, f"{seconds:.1f}", f"{cpu:.1f}", self._memory, self._disk)
        self._begin()

    def _begin(self):
        self._start = self._looked = time.monotonic()
        self._cpu = self._cpu_seconds()
        self._memory = self._disk = 0

    def _cpu_seconds(self):
        seconds = 0
        for member in (self._process, *self._process.children(recursive=True)):
            with contextlib.suppress(psutil.Error):
                seconds += sum(member.cpu_times()[:4])
        return seconds


def record_of(order):
    (record,) = (board for board in read_boards(RECORDS) if board.shape == hexagon(order))
    return record


def whole(arguments, folder):
    costs = Costs(folder)
    prove_range(
        map(hexagon, arguments.orders),
        budget=Budget("4h", memory=arguments.memory),
        store=f"{folder}/s.db",
        report=f"{folder}/report.json",
        on_progress=costs.look,
        on_term=lambda term: costs.show(term.result.board.shape.height, term.summary()),
    )


def confirmed(arguments, folder):
    costs = Costs(folder)
    budget = Budget("4h", memory=arguments.memory)
    for order in arguments.orders:
        penalty = record_of(order).penalty
        verdict = confirm(hexagon(order), penalty, budget=budget, on_progress=costs.look)
        costs.show(order, verdict.summary())


def resumed(order, arguments, folder):
    """The runs that it took, and the optimal penalty."""
    command = [sys.executable, "-m", "symfold", "board", "prove", f"hex:{order}", "--json"]
    command += ["--store", f"{folder}/{order}.db", "--memory", arguments.memory]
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
        if result["optimal"]:
            return f"penalty {result['penalty']} is optimal, after {runs} runs"


def is_path(values, route, shelf, done):
    """Whether the diagram has the board, within its allowances."""
    node = spent = 0
    for turn in (turn for turn in range(route.lap) if level_key(turn) in shelf):
        level = Level(*shelf[level_key(turn)])
        value = values[route.cells[turn]]
        label = value if route.rings[turn] <= rings_of(done, value) else 0
        arcs = np.flatnonzero((level.sources == node) & (level.labels & 15 == label))
        if not len(arcs):
            return False
        node = np.searchsorted(level.starts, arcs[0], side="right") - 1
        spent += level.costs[arcs[0]]
        if spent > level.allowances[node]:
            return False
    return True


def stages_of(order, folder):
    reports = json.loads(Path(folder, "report.json").read_text())
    (report,) = (each for each in reports if each["question"]["shape"] == f"hex:{order}")
    stages = report["proofs"][0]["cases"][0]["stages"]
    return [Stage(stage["layer"], stage["rings"], stage["closed"]) for stage in stages]


def survives(record, stages, images, allowed, folder):
    """Whether one of the images is a path of every stage."""
    route = route_of(record.shape)
    shelf = Shelf(Path(folder), 1 << 29)
    prices = barring(score_prices(record.shape), allowed, BARRED)
    setting = Setting(route, prices, record.penalty, shelf, Meter(memory=3 << 30))
    sweep = Refutation(setting, lambda done: [*stages, None][len(done)])
    while len(images) and not sweep.is_settled:
        sweep.step()
        done = sweep.standing.done
        if sweep.standing.position is None:
            images = [image for image in images if is_path(image.tolist(), route, shelf, done)]
    shelf.clear()
    return len(images) > 0 and not sweep.standing.is_refuted


def control(order, arguments, folder):
    record = record_of(order)
    stages = stages_of(order, folder)
    images = record.values[rotations(record.shape)]
    allowed = np.ones((record.shape.size, record.shape.top_value), bool)
    for tried in images[:, None] if arguments.guided else [images]:
        if arguments.guided:
            allowed[:, :3] = tried.T == (1, 2, 3)
            allowed[record.shape.rings <= FREE_RINGS, 1:] = True
        if survives(record, stages, tried, allowed, f"{folder}/control"):
            return f"the record is a path of all {len(stages)} stages"
    sys.exit(f"hex:{order}: the record is LOST")


def one_by_one(arguments, folder):
    run = control if arguments.mode == "control" else resumed
    for order in arguments.orders:
        start = time.monotonic()
        outcome = run(order, arguments, folder)
        print(f"hex:{order}: {outcome}, {time.monotonic() - start:.0f} s", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("mode", choices=["whole", "confirm", "sliced", "killed", "control"])
    parser.add_argument("orders", type=parse_orders)
    parser.add_argument("--time", type=float, default=20)
    parser.add_argument("--memory", default="4G")
    parser.add_argument("--guided", action="store_true")
    parser.add_argument("--keep", help="a folder for the store and the report")
    arguments = parser.parse_args()
    run = {"whole": whole, "confirm": confirmed}.get(arguments.mode, one_by_one)
    with tempfile.TemporaryDirectory() as folder:
        run(arguments, arguments.keep or folder)


if __name__ == "__main__":
    main()
