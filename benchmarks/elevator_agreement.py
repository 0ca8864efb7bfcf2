"""The elevator's search against a plain one, on every start of up to 3 pairs and on random ones.

    python benchmarks/elevator_agreement.py [--floors 4 5 6] [--capacity 2 3 4] [--random 100]

The plain search is breadth-first over named items, with no symmetry and no bound. Every trip
between safe states can be undone, so one search from the goal gives the trips of every safe start.
Starts that differ only in their names are tried once, with the elevator on each floor. The exit
code is 1 if any result differs.
"""

import argparse
import random
import sys
from functools import cache
from itertools import combinations, combinations_with_replacement, product

from symfold.transport import Layout, solve_elevator


def plain_trips(pairs, floors, capacity):
    """The fewest trips from each state that can be solved.

    A state is the elevator's floor and each floor's items, as bits: the generators, then the chips.
    """
    everything = (1 << 2 * pairs) - 1

    @cache
    def is_safe(items):
        generators, chips = items % (1 << pairs), items >> pairs
        return not generators or not chips & ~generators

    @cache
    def loads(items):
        bits = [1 << at for at in range(2 * pairs) if items >> at & 1]
        every = (sum(load) for n in range(1, capacity + 1) for load in combinations(bits, n))
        return [load for load in every if is_safe(items - load)]

    goal = floors - 1, (0,) * (floors - 1) + (everything,)
    trips = {goal: 0}
    queue = [goal]
    for state in queue:
        here, contents = state
        for there in {here - 1, here + 1} - {-1, floors}:
            for load in loads(contents[here]):
                if is_safe(contents[there] + load):
                    after = list(contents)
                    after[here] -= load
                    after[there] += load
                    if (key := (there, tuple(after))) not in trips:
                        trips[key] = trips[state] + 1
                        queue.append(key)
    return trips


def is_safe_start(pairs):
    powered = {generator for generator, _ in pairs}
    return all(chip == generator or chip not in powered for generator, chip in pairs)


def expected(pairs, elevator, floors, trips):
    if not is_safe_start(pairs):
        return "unsafe"
    if all(pair == (floors, floors) for pair in pairs):
        return 0  # wherever the elevator is
    contents = [0] * floors
    for number, (generator, chip) in enumerate(pairs):
        contents[generator - 1] += 1 << number
        contents[chip - 1] += 1 << len(pairs) + number
    return trips.get((elevator - 1, tuple(contents)), "unsolvable")


def every_start(count, floors):
    numbers = range(1, floors + 1)
    return product(combinations_with_replacement(product(numbers, repeat=2), count), numbers)


def random_starts(count, floors, many, rng):
    """Safe starts, with the elevator beside an item."""
    while many:
        pairs = [(rng.randint(1, floors), rng.randint(1, floors)) for _ in range(count)]
        if is_safe_start(pairs):
            many -= 1
            yield pairs, rng.choice(rng.choice(pairs))


def compare(starts, count, floors, capacity):
    """Print a row, and return the number of starts on which the searches differ."""
    trips = plain_trips(count, floors, capacity)
    tried = solved = wrong = 0
    for pairs, elevator in starts:
        layout = Layout.from_floors(pairs, floors=floors, capacity=capacity, elevator=elevator)
        result = solve_elevator(layout)
        ours = result.steps if result.status == "solved" else result.status
        tried += 1
        solved += result.status == "solved"
        if ours != expected(pairs, elevator, floors, trips):
            wrong += 1
            print(f"differs: {pairs}, elevator on floor {elevator}: {ours}", file=sys.stderr)
    print(f"| {floors} | {capacity} | {count} | {tried:,} | {solved:,} | {wrong} |", flush=True)
    return wrong


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--floors", type=int, nargs="+", default=[4, 5, 6])
    parser.add_argument("--capacity", type=int, nargs="+", default=[2, 3, 4])
    parser.add_argument("--random", type=int, default=100, help="larger starts in each building")
    parser.add_argument("--pairs", type=int, default=4, help="their pairs")
    parser.add_argument("--seed", type=int, default=0, help="their seed")
    options = parser.parse_args()
    rng = random.Random(options.seed)
    print("| Floors | Capacity | Pairs | Starts | Solvable | Differ |\n|--:|--:|--:|--:|--:|--:|")
    wrong = 0
    for floors, capacity in product(options.floors, options.capacity):
        for count in (1, 2, 3):
            wrong += compare(every_start(count, floors), count, floors, capacity)
        if options.random:
            starts = random_starts(options.pairs, floors, options.random, rng)
            wrong += compare(starts, options.pairs, floors, capacity)
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
