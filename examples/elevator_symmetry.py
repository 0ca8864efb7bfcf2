"""How much symmetry saves on the elevator puzzle, and why counting items per floor is not enough.

    python examples/elevator_symmetry.py [FILE]

One breadth-first search runs three times. Only its key changes: what makes two states the same.
A state is the elevator's floor and, for each element, the floors of its generator and its chip.
"""

import sys
import time
from collections import deque
from itertools import combinations
from pathlib import Path

from symfold.transport import Layout, read_layout, solve_elevator


def named_items(elevator, pairs):
    """No symmetry: every item keeps its name."""
    return elevator, pairs


def counts_per_floor(elevator, pairs):
    """The usual write-up's key: how many generators and how many chips each floor has."""
    generators, chips = zip(*pairs, strict=True)
    return elevator, tuple(sorted(generators)), tuple(sorted(chips))


def classes(elevator, pairs):
    """symfold's key: the pairs without their names. Each chip stays tied to its generator."""
    return elevator, tuple(sorted(pairs))


def is_safe(pairs):
    powered = {generator for generator, _ in pairs}
    return all(chip == generator or chip not in powered for generator, chip in pairs)


def successors(elevator, pairs, floors):
    flat = [floor for pair in pairs for floor in pair]
    here = [item for item, floor in enumerate(flat) if floor == elevator]
    for load in [*combinations(here, 2), *combinations(here, 1)]:
        for target in {elevator - 1, elevator + 1}.intersection(range(1, floors + 1)):
            moved = [target if item in load else floor for item, floor in enumerate(flat)]
            after = tuple(zip(moved[::2], moved[1::2], strict=True))
            if is_safe(after):
                yield target, after


def search(layout, key):
    """The fewest trips, or None if there is no way, and the number of states stored."""
    start = layout.elevator, tuple((pair.generator, pair.microchip) for pair in layout.pairs)
    seen = {key(*start)}
    queue = deque([(0, start)])
    while queue:
        trips, (elevator, pairs) = queue.popleft()
        if set(pairs) == {(layout.floors, layout.floors)}:
            return trips, len(seen)
        for state in successors(elevator, pairs, layout.floors):
            if key(*state) not in seen:
                seen.add(key(*state))
                queue.append((trips + 1, state))
    return None, len(seen)


def compare_keys(layout):
    print(f"{'':24}{'trips':>6}{'states':>12}{'seconds':>9}")
    for key in (named_items, counts_per_floor, classes):
        began = time.perf_counter()
        trips, states = search(layout, key)
        print_row(key.__name__.replace("_", " "), trips, states, began)
    began = time.perf_counter()
    result = solve_elevator(layout)
    print_row("classes, with a bound", result.steps, result.states, began)


def print_row(name, trips, states, began):
    print(f"{name:24}{trips!s:>6}{states:>12,}{time.perf_counter() - began:>9.3f}")


def show_a_wrong_merge():
    starts = [((1, 2), (3, 4)), ((1, 4), (3, 2))]
    assert counts_per_floor(1, starts[0]) == counts_per_floor(1, starts[1])
    print("These two starts have the same counts per floor, but they are different puzzles:")
    for pairs in starts:
        result = solve_elevator(Layout.from_floors(pairs))
        print(f"  (generator floor, chip floor) {pairs[0]} and {pairs[1]}: {result.summary}")


if __name__ == "__main__":
    path = sys.argv[1] if len(sys.argv) > 1 else Path(__file__).with_name("elevator.txt")
    given = read_layout(path)
    if any(None in pair for pair in given.pairs) or solve_elevator(given).status == "unsafe":
        sys.exit("this example needs a safe start with every item in a pair")
    compare_keys(given)
    print()
    show_a_wrong_merge()
