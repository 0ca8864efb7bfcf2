"""The baseline: the method of the elevator write-up, in plain Python.

Sets of named items, searched breadth first, with states merged when each floor has the same
numbers of generators and microchips, listed commonest first. That key can merge states that
differ, so this is a yardstick for speed only.

    python benchmarks/elevator_write_up.py FILE [PARTS]
"""

import re
import sys
from collections import Counter, deque
from itertools import combinations


def is_safe(floor):
    powered = {element for element, kind in floor if kind == "generator"}
    return not powered or all(element in powered for element, _ in floor)


def key(elevator, floors):
    tallies = (Counter(kind for _, kind in floor) for floor in floors)
    return elevator, tuple(tuple(tally.most_common()) for tally in tallies)


def fewest_trips(start):
    queue, seen = deque([(0, 0, start)]), set()
    while queue:
        trips, here, floors = queue.popleft()
        if not any(floors[:-1]):
            return trips
        for load in [*combinations(floors[here], 2), *combinations(floors[here], 1)]:
            for there in (here - 1, here + 1):
                if 0 <= there < len(floors):
                    after = [*floors]
                    after[here] = floors[here].difference(load)
                    after[there] = floors[there].union(load)
                    if is_safe(after[here]) and is_safe(after[there]):
                        merged = key(there, after)
                        if merged not in seen:
                            seen.add(merged)
                            queue.append((trips + 1, there, after))
    return None


def main(path, parts="2"):
    with open(path, encoding="utf-8") as file:
        item = r"(\w+?)(?:-compatible)? (generator|microchip)"
        floors = [set(re.findall(item, line)) for line in file]
    print(fewest_trips(floors))
    if parts == "2":
        floors[0] |= {(e, k) for e in ("elerium", "dilithium") for k in ("generator", "microchip")}
        print(fewest_trips(floors))


if __name__ == "__main__":
    main(*sys.argv[1:])
