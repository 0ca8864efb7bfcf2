"""Fast Downward's optimal search on our PDDL, beside our own search.

python benchmarks/planner.py [--layouts 10] [--seconds 60] [NAME ...]

Each built-in puzzle, some variants and some random layouts are written with `--write`. The planner
runs A* with the blind heuristic, and its plan goes through `--check`. Both times are CPU seconds of
the whole command. It needs the package up-fast-downward.
"""

import argparse
import json
import random
import resource
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from symfold.transport import Layout, layout_sentences, list_puzzles, solve_elevator

PLANNER = Path(find_spec("up_fast_downward").origin).with_name("downward") / "fast-downward.py"
UNSOLVABLE = (10, 11)  # the planner's exit codes, from its translator and from its search
VARIANTS = {
    "margin": """items = [{name = "missionary", count = 6}, {name = "cannibal", count = 3}]
        vehicle.capacity = 3
        rules = [{keep = "missionary", not_outnumbered_by = "cannibal", margin = 1}]""",
    "free-goal": """items = [{name = "pilot", goal = "any"}, {name = "guest", count = 3}]
        vehicle = {capacity = 2, drivers = "pilot", empty = true}""",
    "passing": """places = ["left", "island", "right"]
        links = [["left", "island"], ["island", "right"],
                 {from = "left", to = "right", past = "island"}]
        items = [{name = "husband", count = 3}, {name = "wife", count = 3}]
        vehicle.capacity = 2
        rules = [{keep = "wife", apart_from = "husband", unless_own = "husband"}]""",
    "unsolvable": """items = [{name = "missionary", count = 4}, {name = "cannibal", count = 4}]
        vehicle.capacity = 2
        rules = [{keep = "missionary", not_outnumbered_by = "cannibal"}]""",
}


def cases(folder, layouts):
    """Each puzzle's name, and its command."""
    for puzzle in list_puzzles():
        yield puzzle.name, ["crossing", puzzle.name]
    for name, text in VARIANTS.items():
        (folder / f"{name}.toml").write_text(text)
        yield name, ["crossing", f"{name}.toml"]
    rng = random.Random(0)
    for number in range(1, layouts + 1):
        floors, capacity, pairs = rng.randint(3, 5), rng.randint(2, 3), rng.randint(2, 4)
        layout = None
        while not layout or not solve_elevator(layout).steps:
            at = [(rng.randint(1, floors), rng.randint(1, floors)) for _ in range(pairs)]
            layout = Layout.from_floors(at, floors=floors, capacity=capacity)
        (folder / f"{number}.txt").write_text(layout_sentences(layout))
        name = f"{pairs} pairs, {floors} floors, capacity {capacity}"
        yield name, ["elevator", f"{number}.txt", "--part", "1"]


def run(folder, *arguments):
    """A finished Python command, and its CPU time."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)
    return done, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def compare(folder, command, seconds):
    """Our cost and time, and the planner's."""
    symfold = ["-m", "symfold", *command]
    ours, our_time = run(folder, *symfold, "--json")
    run(folder, *symfold, "--write", "p.pddl")[0].check_returncode()
    limits = ["--overall-time-limit", str(seconds), "--overall-memory-limit", "2G"]
    search = ["p-domain.pddl", "p.pddl", "--search", "astar(blind())"]
    planner, its_time = run(folder, PLANNER, *limits, *search)
    cost = json.loads(ours.stdout)["cost"] or "unsolvable"
    its_cost = "unsolvable" if planner.returncode in UNSOLVABLE else f"exit {planner.returncode}"
    if planner.returncode == 0:
        verdict = json.loads(run(folder, *symfold, "--check", "sas_plan", "--json")[0].stdout)
        its_cost = verdict["cost"] if verdict["valid"] else "not valid"
    return cost, its_cost, our_time, its_time


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--layouts", type=int, default=10)
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    print(
        "| Puzzle | Our cost | Its cost | symfold (s) | Fast Downward (s) |\n|---|---|---|---|---|"
    )
    with tempfile.TemporaryDirectory() as temporary:
        for name, command in cases(Path(temporary), options.layouts):
            if not options.names or name in options.names:
                cost, its_cost, ours, its = compare(Path(temporary), command, options.seconds)
                print(f"| {name} | {cost} | {its_cost} | {ours:.2f} | {its:.2f} |", flush=True)


if __name__ == "__main__":
    main()
