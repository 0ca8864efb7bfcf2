import math
import random
import threading
from itertools import accumulate

import pytest
from numba.core import event
from transport.brute import elevator_trips

from symfold.run.budget import Budget
from symfold.transport import Layout, Plan, solve_crossing, solve_elevator
from symfold.transport.elevator import layers, solve
from symfold.transport.elevator.astar import shortest_path
from symfold.transport.elevator.bound import NEVER, Detours, crossing_table, least_trips
from symfold.transport.elevator.classic import kernel, kinds
from symfold.transport.elevator.classic import search as classic
from symfold.transport.elevator.classic.abstraction import Caps, safety_bound
from symfold.transport.elevator.definition import as_layout, as_puzzle
from symfold.transport.elevator.moves import Moves
from symfold.transport.elevator.packing import Packing
from symfold.transport.model.plan import goal_danger
from symfold.transport.search import compiling
from symfold.transport.search.solve import search_classes
from symfold.transport.search.watch import Watch

LARGE = [(1, 1)] * 7 + [(2, 3)] * 6 + [(1, None)]  # the lone generator keeps it from being classic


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
    path = layers.exact_path(packing, Watch())
    if path is None:
        return "unsolvable"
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
            packing = Packing(layout)
            bound = least_trips(packing, crossing_table(packing, packing.goal), packing.start)
            assert expected == "unsolvable" or bound <= expected
        seen.add((strict == "unsafe", expected == "unsolvable"))
    assert len(seen) == 4


def test_the_compiled_path_agrees_with_the_plain_one_on_larger_layouts(monkeypatch):
    for seed in range(30):
        layout = random_layout(seed, most_pairs=6).with_pairs(1)
        plain = solve_elevator(layout, allow_unsafe_start=True)
        with monkeypatch.context() as patch:
            patch.setattr(solve, "shortest_path", give_up)
            patch.setattr(solve, "is_classic", lambda _: False)
            compiled = solve_elevator(layout, allow_unsafe_start=True)
        assert outcome(compiled) == outcome(plain), layout


@pytest.mark.parametrize(("floors", "pairs", "lone"), [(3, 7, 1), (4, 7, 0), (5, 4, 0)])
def test_the_bound_with_detours_never_overestimates(floors, pairs, lone):
    """Every trip can be undone, so a search from the goal finds each state's true distance."""
    packing = Packing(Layout.from_floors([(1, 1)] * pairs + [(1, None)] * lone, floors=floors))
    moves = Moves(packing)
    table = crossing_table(packing, packing.goal)
    detours = Detours(packing)
    distances = {packing.goal: 0}
    queue = [packing.goal]
    raised = 0
    for key in queue:
        extra = detours(key, [*accumulate(packing.items_by_floor(key))])
        assert least_trips(packing, table, key) + extra <= distances[key]
        raised += extra > 0
        for after in {key + change for _, loads in moves(key) for change, _ in loads}:
            if after not in distances:
                distances[after] = distances[key] + 1
                queue.append(after)
    assert raised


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


def classic_layouts(count, most_pairs):
    rng = random.Random(count)
    for _ in range(count):
        allowed = kinds.kinds_of(4 * rng.randrange(1, 16))
        chosen = rng.sample(allowed, rng.randint(1, len(allowed)))
        pairs = [(g + 1, c + 1) for g, c in rng.choices(chosen, k=rng.randint(1, most_pairs))]
        layout = Layout.from_floors(pairs, elevator=rng.choice(rng.choice(pairs)))
        if layout.starts != layout.goals:
            yield layout


def test_the_classic_searches_agree_with_the_plain_one():
    bounds = {}
    for layout in classic_layouts(60, 8):
        packing, start = Packing(layout), kinds.start_row(layout)
        if len(layout.pairs) not in bounds:
            bounds[len(layout.pairs)] = safety_bound(kinds.goal_row(layout), Caps(3, 3, 5), Watch())
        bound = bounds[len(layout.pairs)]
        path = shortest_path(packing, Watch(), math.inf)
        rows = classic.exact_rows(start, bound, kernel.NEVER - 1, Watch())
        assert len(rows or ()) == len(path or ()), layout
        if path:
            assert Plan(layout, packing.trips(kinds.keys_of(rows, packing))).fault() is None
            assert kernel.least_trips(bound, start) < len(path)
            assert classic.exact_rows(start, bound, len(path) - 3, Watch()) is None


def test_the_safety_bound_is_consistent_along_a_random_walk():
    """A bound that is 0 at the goal, and falls by at most 1 a trip, never overestimates."""
    layout = Layout.from_floors([(4, 4)] * 12, elevator=4)
    packing, goal = Packing(layout), kinds.goal_row(layout)
    bound = safety_bound(goal, classic.TURNS[0][0], Watch())
    assert kernel.least_trips(bound, goal) == 0
    moves, rng = Moves(packing), random.Random(0)
    state = goal
    for _ in range(3000):
        found, facts = classic._neighbours(bound, state[None], 2 * kernel.NEVER)
        (key,) = kinds.keys_of([state], packing)
        plain = {key + change for _, loads in moves(key) for change, _ in loads}
        assert set(kinds.keys_of([*found], packing)) == plain
        assert set(facts[:, kernel.LEAST] - kernel.least_trips(bound, state)) <= {-1, 1}
        state = found[rng.choices(range(len(found)), 2.0 ** (facts[:, kernel.LEAST] / 2))[0]]


def test_fifty_pairs_are_proved_by_the_safety_bound():
    result = solve_elevator(Layout.from_floors([(1, 1)] * 26 + [(2, 3)] * 24))
    assert result.steps == 531
    assert result.states < 50_000


def test_a_gap_that_the_bound_leaves_is_closed_by_the_exact_search(monkeypatch):
    monkeypatch.setattr(classic, "TURNS", ((Caps(3, 3, 5), 24),))
    monkeypatch.setattr(solve, "shortest_path", give_up)
    stages = []
    layout = Layout.from_floors([(3, 3)] * 12, elevator=3)
    assert solve_elevator(layout, on_progress=lambda now: stages.append(now.stage)).steps == 53
    assert "every state" in stages[-1]


def test_a_budget_too_small_for_numba_still_leaves_a_plan():
    layout = Layout.from_floors([(1, 1)] * 26 + [(2, 3)] * 24)
    result = solve_elevator(layout, budget=Budget(work=20_000, memory="100M"))
    assert result.lower_bound <= 531 <= result.upper_bound


def test_a_stop_does_not_wait_for_the_compiler(monkeypatch):
    release = threading.Event()

    def compile_slowly(_):
        event.start_event("numba:run_pass")
        release.wait(60)

    monkeypatch.setattr(classic, "warm_up", compile_slowly)
    layout = Layout.from_floors([(1, 1)] * 26 + [(2, 3)] * 24)
    result = solve_elevator(layout, stop=lambda now: now.upper_bound)
    is_compiling = any(thread.name == "symfold compiler" for thread in threading.enumerate())
    release.set()
    assert is_compiling
    assert result.interrupted
    assert result.plan.fault() is None


def test_keys_of_many_words():
    layout = Layout.from_floors([(1, 1), (2, 3), (7, None)], floors=8, capacity=3)
    assert Packing(layout).words > 2
    assert compiled_trips(layout) == solve_elevator(layout).steps


def test_a_limit_gives_true_bounds_and_the_best_plan(monkeypatch):
    monkeypatch.setattr(solve, "PLAIN_MOVES", 0)
    layout, reports = Layout.from_floors(LARGE), []
    shortest = solve_elevator(layout, on_progress=reports.append).steps
    assert shortest == compiled_trips(layout)
    assert reports
    result = solve_elevator(layout, budget=Budget(work=20_000))
    assert (result.status, result.steps) == ("limit", None)
    assert result.lower_bound < shortest <= result.upper_bound == len(result.plan)
    assert result.plan.fault() is None


@pytest.mark.parametrize("memory", [1 << 20, 200 << 20])
def test_the_memory_budget_holds(memory, monkeypatch):
    monkeypatch.setattr(solve, "PLAIN_MOVES", 0)
    monkeypatch.setattr(compiling, "LOADING_BYTES", 100 << 20)
    result = solve_elevator(Layout.from_floors(LARGE), budget=Budget(memory=memory))
    assert (result.status, result.reason) == ("limit", "the memory budget ran out")


def test_an_interrupt_keeps_the_best_plan(monkeypatch):
    def interrupt(progress):
        if progress.upper_bound:
            raise KeyboardInterrupt

    monkeypatch.setattr(solve, "PLAIN_MOVES", 0)
    result = solve_elevator(Layout.from_floors(LARGE), on_progress=interrupt)
    assert result.interrupted
    assert result.plan.fault() is None


def test_the_exact_search_keeps_to_its_limit():
    packing = Packing(Layout.from_floors([(1, 1)] + [(2, 3)] * 4))
    assert layers.exact_path(packing, Watch(), 31) is None
    assert len(layers.exact_path(packing, Watch(), 33)) == 34
    assert len(layers.beam_path(packing, Watch(), NEVER, 64, 2)) >= 34


def test_the_elevator_is_recognised_among_puzzles():
    layout = Layout.from_floors([(1, 1), (2, 3)], floors=5, capacity=3, elevator=2)
    again = as_layout(as_puzzle(layout))
    assert [pair[1:] for pair in again.pairs] == [(1, 1), (2, 3)]
    assert (again.floors, again.capacity, again.elevator) == (5, 3, 2)
