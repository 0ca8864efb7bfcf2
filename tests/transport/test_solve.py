import random
from dataclasses import replace

import pytest
from transport.brute import crossing_census

from symfold.run.budget import Budget
from symfold.text.errors import InputError
from symfold.transport import (
    Apart,
    Item,
    NeverOutnumbered,
    Puzzle,
    builtin_puzzle,
    solve_crossing,
    take_census,
)
from symfold.transport.elevator.definition import as_layout
from symfold.transport.plan import start_danger
from symfold.transport.search.solve import search_classes
from symfold.transport.watch import Watch

NO = None


def random_puzzle(seed):
    """Copies of a small group with rules among them, and often one thing that spoils the match."""
    rng = random.Random(seed)
    places = ["a", "b", "c"][: rng.choice([2, 2, 3])]
    copies = rng.randint(2, 3)
    roles = "xyz"[: rng.randint(1, 6 // copies if len(places) == 2 else 2)]
    traits = {r: {"time": rng.choice([1, 1, 0.1, 2.5]), "weight": rng.randint(1, 3)} for r in roles}
    items = [Item(f"{role}{n}", **traits[role]) for n in range(copies) for role in roles]
    names = [item.name for item in items]

    def pattern():
        role, reach = rng.choice(roles), rng.choice([{0}, {0}, {1}, {1, 2}, {0, 1, 2}])
        return lambda n: {f"{role}{(n + step) % copies}" for step in reach}

    rules = []
    for _ in range(rng.randint(0, 2)):
        where, one, two, three = rng.choice(["banks", "boat", "both"]), *(pattern() for _ in "123")
        if rng.random() < 0.7:
            rules += [Apart(one(n), two(n), three(n), where) for n in range(copies)]
        else:
            rules += [NeverOutnumbered(one(n), two(n), where) for n in range(copies)]
    spoilers = [{"start": places[1]}, {"goal": "a"}, {"time": 3}, {"weight": 4}, {}, {}, {}]
    items[-1] = replace(items[-1], **rng.choice(spoilers))
    if rng.random() < 0.3:
        rules.append(Apart(*([rng.choice(names)] for _ in "123")))
    return Puzzle(
        items,
        rules,
        capacity=rng.choice([2, 2, 3, 4]),
        max_weight=rng.choice([None, None, 5]),
        drivers=rng.choice([None, None, names[:: len(roles)], names[:1]]),
        places=places,
        links=rng.choice([None, [(a, b) for a in places for b in places if a < b]]),
        on_warning=lambda _: None,
    )


def test_costs_and_counts_agree_with_brute_force():
    solved = folded = 0
    for seed in range(150):
        puzzle = random_puzzle(seed)
        if start_danger(puzzle):
            assert solve_crossing(puzzle).status == "unsafe"
            continue
        result, census = solve_crossing(puzzle), take_census(puzzle)
        cost, plans, states = crossing_census(puzzle)
        assert (result.cost, census.plans) == (cost, plans), seed
        assert states == census.states or (states < census.states and not census.states_exact)
        assert result.plan is None or result.plan.fault() is None
        solved += result.status == "solved"
        folded += census.classes < census.states
    assert min(solved, folded) > 50


@pytest.mark.parametrize(
    ("name", "capacity", "costs"),
    [
        ("missionaries", 2, [1, 5, 11, NO, NO]),
        ("missionaries", 3, [1, 3, 5, 9, 11, NO]),
        ("missionaries", 4, [1, 1, 3, 5, 7, 9, 11, 13, 15, 17]),
        ("jealous-husbands", 2, [1, 5, 11, NO]),
        ("jealous-husbands", 3, [1, 3, 5, 9, 11, NO]),
        ("jealous-husbands-island-stop", 2, [2, 10, 18, 26, 34]),
        ("jealous-husbands-island", 2, [1, 5, 11, 16, 21]),
        ("bridge-and-torch", 2, [1, 2, 6, 11, 16, 22, 28, 35]),
        ("elevator", 2, [3, 15, 27]),
    ],
)
def test_known_optima_by_size(name, capacity, costs):
    for size, cost in enumerate(costs, 1):
        puzzle = builtin_puzzle(name, size=size, capacity=capacity)
        for result in (solve_crossing(puzzle), search_classes(puzzle, Watch())):
            assert (result.status, result.cost) == ("solved" if cost else "unsolvable", cost)


@pytest.mark.parametrize(
    ("name", "times", "cost"),
    [
        ("wolf-goat-cabbage", None, 7),
        ("fox-chicken-grain", None, 7),
        ("family", None, 17),
        ("bridge-and-torch", None, 17),
        ("bridge-and-torch", [1, 2, 5, 8], 15),
        ("bridge-and-torch", [1, 20, 21, 22], 65),
        ("bridge-and-torch", [0.1, 0.2, 0.5, 1], 1.7),
    ],
)
def test_known_optima(name, times, cost):
    assert solve_crossing(builtin_puzzle(name, times=times)).cost == cost


@pytest.mark.parametrize(
    ("name", "plans", "up_to_symmetry"),
    [("missionaries", 8100, 4), ("jealous-husbands", 486, 4), ("wolf-goat-cabbage", 2, 1)],
)
def test_known_numbers_of_plans(name, plans, up_to_symmetry):
    census = take_census(builtin_puzzle(name))
    assert (census.plans, census.plans_up_to_symmetry) == (plans, up_to_symmetry)


def test_groups_are_found_from_the_rules():
    assert take_census(builtin_puzzle("family")).interchangeable == (
        (("son 1",), ("son 2",)),
        (("daughter 1",), ("daughter 2",)),
        (("father", "son 1", "son 2"), ("mother", "daughter 1", "daughter 2")),
    )


def test_couples_are_found_when_each_rule_names_two_people():
    rules = [Apart(f"w{n}", f"h{m}", f"h{n}") for n in range(4) for m in range(4) if m != n]
    puzzle = Puzzle([Item(f"{sex}{n}") for n in range(4) for sex in "hw"], rules, capacity=3)
    assert take_census(puzzle).interchangeable == (tuple((f"h{n}", f"w{n}") for n in range(4)),)


def test_many_couples_need_few_states():
    result = search_classes(builtin_puzzle("jealous-husbands", size=30, capacity=4), Watch())
    assert result.steps == 57
    assert result.states < 200


@pytest.mark.parametrize("change", [{"drivers": ["wife 1"]}, {"max_weight": 9}, {"rules": []}])
def test_only_the_elevators_own_rules_take_its_fast_path(change):
    puzzle = builtin_puzzle("jealous-husbands")
    assert as_layout(puzzle)
    assert as_layout(replace(puzzle, **change)) is None


def test_a_limit_gives_a_true_lower_bound():
    puzzle = builtin_puzzle("bridge-and-torch", size=8)
    result = search_classes(puzzle, Watch(Budget(work=100)))
    assert (result.status, result.cost) == ("limit", None)
    assert 0 < result.lower_bound <= 35
    assert take_census(puzzle, budget=Budget(work=100)) is None


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"capacity": None}, "needs a capacity"),
        ({"rules": [Apart("a", "z")]}, "unknown item 'z'"),
        ({"items": [Item("a"), Item("a")]}, "name of its own"),
        ({"items": [Item("a", time=0)]}, "time of 'a'"),
        ({"items": [Item("a", goal="moon")]}, "unknown place 'moon'"),
        ({"places": ["x", "y", "z"], "links": [("x", "z")]}, "place 'y'"),
    ],
)
def test_a_faulty_puzzle_is_refused(settings, message):
    with pytest.raises(InputError, match=message):
        Puzzle(**{"items": [Item("a")], "capacity": 2} | settings)
