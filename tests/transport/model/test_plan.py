import random

import pytest

from symfold.transport import Apart, Item, Layout, Plan, Puzzle, Trip, builtin_puzzle

LAYOUT = Layout.from_floors([(1, 1), (1, 1)], floors=3)
LEFT, RIGHT = "left bank", "right bank"
G1, M1, G2 = "p1 generator", "p1 microchip", "p2 generator"


@pytest.mark.parametrize(
    ("trip", "reason"),
    [
        (Trip(1, 2, (G1,)), "the vehicle is at floor 2"),
        (Trip(2, 4, (G1,)), "no single trip"),
        (Trip(2, 1, ()), "cannot travel empty"),
        (Trip(2, 1, (G1, G1)), "twice"),
        (Trip(2, 1, (G2,)), "p2 generator is not at floor 2"),
        (Trip(2, 1, (M1,)), "the p2 generator fries the p1 microchip (floor 1)"),
    ],
)
def test_the_first_illegal_trip_is_named(trip, reason):
    fault = Plan(LAYOUT, (Trip(1, 2, (G1, M1)), trip, trip)).fault()
    assert fault.trip == 2
    assert reason in fault.reason


def test_judging_only_what_moved_gives_the_same_verdicts():
    rng = random.Random(0)
    layout = Layout.from_floors([(1, 1)] * 12 + [(1, None), (None, 1)])
    names = list(layout.starts)
    for _ in range(1000):
        before = set(rng.sample(names, rng.randint(0, len(names))))
        before |= {name.replace("microchip", "generator") for name in before} & {*names}
        before = {name for name in before if "chip" in name} if rng.random() < 0.3 else before
        moved = set(rng.sample(names, rng.randint(1, 2)))
        for after in (before | moved, before - moved) if not layout.danger(before) else ():
            assert layout.danger(after, moved) == layout.danger(after)


def test_an_unfinished_plan_has_no_trip_to_blame():
    fault = Plan(LAYOUT, (Trip(1, 2, (G1, M1)),)).fault()
    assert fault == (None, "the plan ends before p1 generator reaches floor 3")


@pytest.mark.parametrize(
    ("load", "reason"),
    [
        ("abcd", "holds 3"),
        ("ad", "weighs 0.4"),
        ("b", "nobody on board can drive"),
        ("ac", "a is with c (on board)"),
        ("ab", "the plan ends"),
    ],
)
def test_the_vehicles_rules(load, reason):
    weights = {"a": 0.1, "b": 0.2, "c": 0, "d": 0.3}
    items = [Item(name, weight=weight) for name, weight in weights.items()]
    rules = [Apart("a", "c", where="boat")]
    puzzle = Puzzle(items, rules, capacity=3, max_weight=0.3, drivers=["a"])
    assert reason in Plan(puzzle, (Trip(LEFT, RIGHT, tuple(load)),)).fault().reason


def test_the_bank_that_is_left_is_judged():
    plan = Plan(builtin_puzzle("missionaries"), (Trip(LEFT, RIGHT, ("missionary 1",)),))
    assert "outnumber missionary 2, missionary 3 (left bank)" in plan.fault().reason
