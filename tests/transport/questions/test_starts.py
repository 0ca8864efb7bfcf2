from collections import Counter
from itertools import combinations_with_replacement, product

import pytest
from transport.brute import elevator_trips

from symfold import Budget, InputError
from symfold.transport import Layout, generate_starts, hardest_starts, parse_layout, solve_elevator
from symfold.transport.questions import starts


def kinds(layout):
    return tuple(sorted(pair[1:] for pair in layout.pairs))


@pytest.mark.parametrize(("floors", "capacity", "elevator"), [(4, 2, 1), (3, 3, 2), (3, 2, 3)])
def test_the_starts_are_just_those_that_brute_force_solves(floors, capacity, elevator):
    building = {"floors": floors, "capacity": capacity, "elevator": elevator}
    expected = {}
    for pairs in combinations_with_replacement(product(range(1, floors + 1), repeat=2), 2):
        trips = elevator_trips(Layout.from_floors(pairs, **building))
        if isinstance(trips, int) and trips:
            expected[pairs] = trips
    made = generate_starts(2, many=1000, seed=1, **building)
    assert {kinds(start.layout): start.steps for start in made} == expected
    assert (made.reason, made.at_limit) == (f"there are only {len(expected)} such starts", False)
    hardest = hardest_starts(2, many=3, **building)
    assert [start.steps for start in hardest] == sorted(expected.values())[::-1][:3]


def test_the_hardest_starts():
    assert [hardest_starts(pairs)[0].steps for pairs in range(1, 6)] == [3, 15, 27, 39, 51]


@pytest.mark.parametrize(("pairs", "trips"), [(5, (31, 35)), (14, (101, 105)), (12, 61)])
def test_a_seed_repeats_distinct_starts_in_the_range(pairs, trips):
    made = generate_starts(pairs, trips=trips, many=3, seed=7)
    assert made == generate_starts(pairs, trips=trips, many=3, seed=7)
    assert made != generate_starts(pairs, trips=trips, many=3, seed=8)
    assert len(Counter(kinds(start.layout) for start in made)) == 3
    low, high = trips if isinstance(trips, tuple) else (trips, trips)
    for start in made:
        assert parse_layout(start.text) == start.layout == start.plan.puzzle
        assert start.plan.fault() is None
        assert low <= start.steps == solve_elevator(start.layout).steps <= high


def test_a_range_that_no_start_has(monkeypatch):
    assert generate_starts(3, trips=(100, 200)).reason == "there is no such start"
    monkeypatch.setattr(starts, "MAX_FAILURES", 5)
    made = generate_starts(30, trips=(1000, 2000))
    assert (len(made), made.at_limit) == (0, True)


def test_a_limit_claims_no_hardest_start():
    made = hardest_starts(5, budget=Budget(work=1000))
    assert made.at_limit
    assert made.reason == "not proved the hardest: the work budget ran out"
    assert made[0].steps == solve_elevator(made[0].layout).steps < 51
    assert generate_starts(30, many=50, stop=lambda _: True).interrupted


@pytest.mark.parametrize("bad", [{"pairs": 0}, {"many": 0}, {"trips": (9, 3)}, {"elevator": 5}])
def test_numbers_out_of_range(bad):
    with pytest.raises(InputError):
        generate_starts(**{"pairs": 3} | bad)
