import random

from transport.samples import safe_samples

from symfold import Budget
from symfold.transport import Layout, Plan, Trip, builtin_puzzle, check_plan, solve_crossing


def test_hints_agree_with_brute_force():
    hinted = dead = 0
    for seed, puzzle, space in safe_samples():
        rng = random.Random(seed)
        state, trips = space.start, []
        for _ in range(rng.randint(0, 5) if space.trips(state) else 0):
            load, _, after = rng.choice(space.trips(state))
            trips.append(Trip(state[0], after[0], tuple(sorted(load))))
            state = after
        verdict = check_plan(Plan(puzzle, tuple(trips)))
        assert (verdict.valid, verdict.shortest) == (state in space.goals, space.census()[0]), seed
        if space.best is None:
            assert (verdict.remaining, verdict.hint, verdict.dead_end_trip) == (None, None, 0)
            dead += 1
        elif not verdict.valid:
            to_goal = space.cheapest(space.goals)[0]
            assert verdict.remaining == space.cheapest(space.goals, timed=False)[0][state], seed
            best_trips = [
                (after[0], load)
                for load, time, after in space.trips(state)
                if time + to_goal[after] == to_goal[state]
            ]
            assert (verdict.hint.target, set(verdict.hint.items)) in best_trips, seed
            hinted += 1
    assert min(hinted, dead) > 20


def test_a_detour_is_measured():
    plan = solve_crossing(builtin_puzzle("wolf-goat-cabbage")).plan
    first = plan.trips[0]
    longer = Plan(plan.puzzle, (first, Trip(first.target, first.origin, first.items), *plan.trips))
    assert (
        str(check_plan(longer))
        == "Valid: 9 trips\n  shortest: 7 trips; this plan takes 2 trips more"
    )


def test_the_trip_that_spoils_an_unsafe_start_is_named():
    layout = Layout.from_floors([(2, 1), (1, 4), (3, 2)], elevator=2)
    trips = Trip(2, 1, ("p1 generator",)), Trip(1, 2, ("p1 microchip",))
    verdict = check_plan(Plan(layout, trips), allow_unsafe_start=True)
    assert verdict.shortest is not None
    assert (verdict.remaining, verdict.dead_end_trip) == (None, 1)


def test_a_limit_leaves_the_replay_and_claims_nothing():
    layout = Layout.from_floors([(1, 1)] * 9 + [(2, 3)] * 9)
    record = check_plan(Plan(layout, ()), budget=Budget(work=10, memory="1M")).to_dict()
    assert (record["valid"], record["shortest"], record["remaining"]) == (False, None, None)
    assert (record["dead_end_trip"], record["limit"]) == (None, "the work budget ran out")
