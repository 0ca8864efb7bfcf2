import random
import threading
from itertools import combinations_with_replacement, product

import pytest
from numba.core import event
from transport.brute import elevator_trips

from symfold.run.budget import Budget
from symfold.transport import Layout, Plan, solve_crossing, solve_elevator
from symfold.transport.elevator import searches, solve
from symfold.transport.elevator.crossings import NEVER
from symfold.transport.elevator.definition import as_layout, as_puzzle
from symfold.transport.elevator.packing import Packing
from symfold.transport.model.plan import goal_danger
from symfold.transport.search import compiling
from symfold.transport.search.solve import search_classes
from symfold.transport.search.watch import Watch

LARGE = [(2, 2)] * 23 + [(2, 3)] * 28 + [(2, 4)] * 9  # the bound is 2 trips short


def outcome(result):
    return result.steps if result.status == "solved" else result.status


def random_layout(seed, most_pairs=3):
    rng = random.Random(seed)
    floors = rng.randint(2, 5)
    pairs = []
    for _ in range(rng.randint(1, most_pairs)):
        one, other = rng.randint(1, floors), rng.randint(1, floors)
        shapes = [(one, one), (one, other), (one, None), (None, one)]
        pairs += rng.choices(shapes, [8, 8, 3, 1])
    elevator = rng.choice([floor for pair in pairs for floor in pair if floor] + [1])
    capacity = rng.choice([1, 2, 2, 2, 3, 3, 4, 9])
    return Layout.from_floors(pairs, floors=floors, capacity=capacity, elevator=elevator)


def compiled_trips(layout):
    packing = Packing(layout)
    search = searches.AStar(packing, None, Watch())
    assert search.advance(10**7, NEVER)
    if search.goal is None:
        return "unsolvable"
    path = search.keys(search.goal)
    assert Plan(layout, packing.trips(path)).fault(allow_unsafe_start=True) is None
    return len(path) - 1


def test_every_search_agrees_with_brute_force():
    seen = set()
    for seed in range(120):
        layout = random_layout(seed)
        expected = elevator_trips(layout, allow_unsafe_start=True)
        strict = elevator_trips(layout)
        assert outcome(solve_elevator(layout)) == strict, layout
        assert outcome(solve_crossing(as_puzzle(layout))) == strict, layout
        assert outcome(solve_elevator(layout, allow_unsafe_start=True)) == expected, layout
        assert outcome(search_classes(as_puzzle(layout), Watch())) == expected, layout
        if expected != 0 and not goal_danger(layout):
            assert compiled_trips(layout) == expected, layout
        seen.add((strict == "unsafe", expected == "unsolvable"))
    assert len(seen) == 4


@pytest.mark.parametrize(("floors", "capacity"), [(4, 2), (5, 3), (6, 4)])
def test_every_start_of_two_pairs_agrees_with_brute_force(floors, capacity):
    """`benchmarks/elevator_agreement.py` goes on to three pairs, in every building."""
    for pairs in combinations_with_replacement(product(range(1, floors + 1), repeat=2), 2):
        layout = Layout.from_floors(pairs, floors=floors, capacity=capacity)
        assert outcome(solve_elevator(layout)) == elevator_trips(layout), layout


def test_the_compiled_path_agrees_with_the_plain_one_on_larger_layouts(monkeypatch):
    for seed in range(30):
        layout = random_layout(seed, most_pairs=6).with_pairs(1)
        plain = solve_elevator(layout, allow_unsafe_start=True)
        with monkeypatch.context() as patch:
            patch.setattr(solve, "shortest_path", give_up)
            compiled = solve_elevator(layout, allow_unsafe_start=True)
        assert outcome(compiled) == outcome(plain), layout


def give_up(*_):
    raise solve.TooLarge


@pytest.mark.parametrize(
    ("pairs", "part_1", "part_2"),
    [
        ([(1, 1), (1, 2), (1, 2), (3, 3), (3, 3)], 31, 55),
        ([(1, 1)] + [(2, 3)] * 4, 33, 57),
        ([(1, 1), (1, 1), (2, 2), (2, 2), (2, 3)], 37, 61),
        ([(1, 1)] * 3 + [(1, 2)] * 2, 47, 71),
        ([(2, 1), (3, 1)], 11, "unsafe"),
        ([(1, 4), (3, 2)], "unsolvable", "unsolvable"),
    ],
)
def test_known_layouts(pairs, part_1, part_2):
    layout = Layout.from_floors(pairs)
    assert outcome(solve_elevator(layout)) == part_1
    assert outcome(solve_elevator(layout.part_two())) == part_2


def test_layouts_with_equal_counts_per_floor_can_differ():
    assert solve_elevator(Layout.from_floors([(1, 2), (3, 4)])).steps == 5
    assert solve_elevator(Layout.from_floors([(1, 4), (3, 2)])).status == "unsolvable"


def test_an_unsafe_start_may_be_allowed():
    layout = Layout.from_floors([(2, 1), (3, 4)]).part_two()
    assert "fries the p1 microchip (floor 1)" in solve_elevator(layout).reason
    assert solve_elevator(layout, allow_unsafe_start=True).steps == 27


def test_a_plan_that_meets_the_bound_needs_few_states():
    result = solve_elevator(Layout.from_floors([(1, 1)] * 200))
    assert result.steps == 2391
    assert result.states < 20_000


@pytest.mark.parametrize(
    ("floors", "capacity", "trips"),
    [(4, 2, 199), (4, 3, 97), (4, 4, 61), (5, 2, 270), (5, 3, 132), (5, 4, 84), (6, 2, 341)],
)
def test_twenty_pairs_are_proved_in_few_states(floors, capacity, trips):
    layout = Layout.from_floors([(1, 1), (2, 3)] * 10, floors=floors, capacity=capacity)
    assert solve_elevator(layout, budget=Budget(work=20_000)).steps == trips


def test_folded_states_close_a_gap_that_holds_too_many_true_ones():
    layout = Layout.from_floors(LARGE * 3, elevator=2)
    assert solve_elevator(layout, budget=Budget(work=300_000)).steps == 1592
    assert not searches.AStar(Packing(layout), None, Watch()).advance(500_000, 1590)


def test_a_budget_too_small_for_numba_still_leaves_a_plan(monkeypatch):
    monkeypatch.setattr(solve, "HURRIED_MOVES", 0)
    layout = Layout.from_floors([(1, 1)] * 26 + [(2, 3)] * 24)
    result = solve_elevator(layout, budget=Budget(work=20_000, memory="100M"))
    assert result.lower_bound <= 531 <= result.upper_bound


def test_a_stop_does_not_wait_for_the_compiler(monkeypatch):
    release = threading.Event()

    def compile_slowly(_):
        event.start_event("numba:run_pass")
        release.wait(60)

    monkeypatch.setattr(solve, "PLAIN_MOVES", 0)
    monkeypatch.setattr(solve, "COMPILING_MOVES", 0)
    monkeypatch.setattr(searches, "warm_up", compile_slowly)
    layout = Layout.from_floors([(1, 1)] * 26 + [(2, 3)] * 24)
    result = solve_elevator(layout, stop=lambda now: now.upper_bound)
    is_compiling = any(thread.name == "symfold compiler" for thread in threading.enumerate())
    release.set()
    assert is_compiling
    assert result.interrupted
    assert result.plan.fault() is None


def test_many_floors_and_more_loads_than_the_first_buffer_holds(monkeypatch):
    monkeypatch.setattr(searches, "FIRST_STATES", 4)
    layout = Layout.from_floors([(1, 1), (2, 3), (7, None)], floors=16, capacity=3)
    assert compiled_trips(layout) == solve_elevator(layout).steps
    packing = Packing(layout)
    path = searches.Beam(packing, 64, Watch()).path(NEVER)
    assert Plan(layout, packing.trips(path)).fault() is None


def test_a_limit_gives_true_bounds_and_the_best_plan(monkeypatch):
    monkeypatch.setattr(solve, "PLAIN_MOVES", 0)
    layout, reports = Layout.from_floors(LARGE, elevator=2), []
    shortest = solve_elevator(layout, on_progress=reports.append).steps
    assert shortest == 520
    assert reports
    result = solve_elevator(layout, budget=Budget(work=7_000))
    assert (result.status, result.steps) == ("limit", None)
    assert result.lower_bound < shortest <= result.upper_bound == len(result.plan)
    assert result.plan.fault() is None


@pytest.mark.parametrize("memory", [1 << 20, 200 << 20])
def test_the_memory_budget_holds(memory, monkeypatch):
    monkeypatch.setattr(solve, "PLAIN_MOVES", 0)
    monkeypatch.setattr(compiling, "LOADING_BYTES", 100 << 20)
    result = solve_elevator(Layout.from_floors(LARGE, elevator=2), budget=Budget(memory=memory))
    assert (result.status, result.reason) == ("limit", "the memory budget ran out")


def test_an_interrupt_keeps_the_best_plan(monkeypatch):
    def interrupt(progress):
        if progress.upper_bound:
            raise KeyboardInterrupt

    monkeypatch.setattr(solve, "PLAIN_MOVES", 0)
    result = solve_elevator(Layout.from_floors(LARGE, elevator=2), on_progress=interrupt)
    assert result.interrupted
    assert result.plan.fault() is None


def test_the_exact_search_keeps_to_its_limit():
    packing = Packing(Layout.from_floors([(1, 1)] + [(2, 3)] * 4))
    for limit, is_found in ((31, False), (33, True)):
        search = searches.AStar(packing, None, Watch())
        assert search.advance(10**6, limit)
        assert (search.goal is not None) == is_found


def test_the_elevator_is_recognised_among_puzzles():
    layout = Layout.from_floors([(1, 1), (2, 3)], floors=5, capacity=3, elevator=2)
    again = as_layout(as_puzzle(layout))
    assert [pair[1:] for pair in again.pairs] == [(1, 1), (2, 3)]
    assert (again.floors, again.capacity, again.elevator) == (5, 3, 2)
