"""Small random puzzles with every sort of rule, each with its states by brute force."""

import random
from dataclasses import replace
from functools import cache

from transport.brute import Space

from symfold.transport import (
    Apart,
    Custom,
    Item,
    Link,
    NeverOutnumbered,
    NeverOutweighed,
    OnlyWith,
    Puzzle,
)
from symfold.transport.model.plan import start_danger


def random_puzzle(seed):
    """Copies of a small group with rules among them, and often one thing that spoils the match."""
    rng = random.Random(seed)
    places = ["a", "b", "c"][: rng.choice([2, 2, 3])]
    copies = rng.randint(2, 3)
    roles = "xyz"[: rng.randint(1, (6 if len(places) == 2 else 4) // copies)]
    traits = {r: {"time": rng.choice([1, 1, 0.1, 2.5]), "weight": rng.randint(1, 3)} for r in roles}
    items = [Item(f"{role}{n}", **traits[role]) for n in range(copies) for role in roles]
    names = [item.name for item in items]

    def pattern():
        role, reach = rng.choice(roles), rng.choice([{0}, {0}, {1}, {1, 2}, {0, 1, 2}])
        return lambda n: {f"{role}{(n + step) % copies}" for step in reach}

    def not_one_whole_group(present):
        return len(present) < 2 or len({name[1] for name in present}) > 1

    rules = []
    for _ in range(rng.randint(0, 2)):
        where, one, two, three = rng.choice(["banks", "boat", "both"]), *(pattern() for _ in "123")
        sort = rng.choice([Apart, Apart, NeverOutnumbered, NeverOutweighed, OnlyWith, Custom])
        if sort is Apart:
            rules += [Apart(one(n), two(n), three(n), where) for n in range(copies)]
        elif sort is Custom:
            groups = [[f"{role}{n}" for role in roles] for n in range(rng.randint(1, copies))]
            rules.append(Custom(not_one_whole_group, alike=[groups], where=where))
        else:
            rules += [sort(one(n), two(n), where) for n in range(copies)]
    spoilers = [{"start": places[1]}, {"goal": "a"}, {"time": 3}, {"weight": 4}, {}, {}, {}]
    items[-1] = replace(items[-1], **rng.choice(spoilers))
    if rng.random() < 0.3:
        rules.append(Apart(*([rng.choice(names)] for _ in "123")))
    triangles = [[("a", "b"), ("b", "c"), far] for far in (("a", "c"), Link("a", "c", "b"))]
    return Puzzle(
        items,
        rules,
        capacity=rng.choice([1, 2, 2, 2, 3, 4]),
        max_weight=rng.choice([None, None, 5]),
        drivers=rng.choice([None, None, names[:: len(roles)], names[:1]]),
        places=places,
        links=rng.choice([None, *triangles]) if len(places) == 3 else None,
        empty=rng.random() < 0.25,
        on_warning=lambda _: None,
    )


def loosened(puzzle, seed):
    """The puzzle with some items that may end anywhere, margins, and a rule about nobody."""
    rng = random.Random(seed)
    free = rng.choice(["x", "y", "x0", "none"])
    items = [replace(i, goal="any") if i.name.startswith(free) else i for i in puzzle.items]
    margins = {NeverOutnumbered: [-1, 1], NeverOutweighed: [-1.5, -1, 0.5, 1]}
    names = [item.name for item in items]
    rules = [*puzzle.rules, rng.choice([Apart, NeverOutnumbered, OnlyWith])([], names)]
    for _ in range(rng.randint(0, 2)):
        sort = rng.choice([*margins])
        these = rng.sample(names, rng.randint(1, len(names) - 1))
        rules.append(sort(these, {*names} - {*these}, margin=rng.choice(margins[sort])))
    return replace(puzzle, items=items, rules=rules, on_warning=lambda _: None)


@cache
def safe_samples(count=170):
    """The seed, the puzzle and its space, for each puzzle with a safe start."""
    puzzles = {seed: random_puzzle(seed) for seed in range(count)}
    puzzles |= {seed: loosened(random_puzzle(seed), seed) for seed in range(count, count + 50)}
    return [(seed, each, Space(each)) for seed, each in puzzles.items() if not start_danger(each)]
