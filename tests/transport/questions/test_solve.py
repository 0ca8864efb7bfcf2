import random
import threading
from dataclasses import replace

import pytest
from transport.brute import Space, loads, obeys
from transport.samples import random_puzzle, safe_samples

from symfold import Budget, InputError
from symfold.transport import (
    Apart,
    Custom,
    Item,
    Layout,
    Link,
    NeverOutnumbered,
    NeverOutweighed,
    OnlyWith,
    Plan,
    Puzzle,
    Trip,
    builtin_puzzle,
    check_plan,
    solve_crossing,
    solve_elevator,
    solve_parts,
    solve_range,
    state_graph,
    take_census,
)
from symfold.transport.bridge.solve import quickest_plan
from symfold.transport.elevator.definition import as_layout
from symfold.transport.search import solve as general
from symfold.transport.search.solve import search_classes
from symfold.transport.search.watch import Watch

NO = None


def test_costs_and_counts_agree_with_brute_force():
    solved = folded = 0
    for seed, puzzle, space in safe_samples():
        result = solve_crossing(puzzle, count=True)
        census = result.census
        cost, plans, states = space.census()
        assert (result.cost, census.plans) == (cost, plans), seed
        assert states == census.states or (states < census.states and not census.states_exact)
        assert result.plan is None or result.plan.fault() is None
        solved += result.status == "solved"
        folded += census.classes < census.states
    assert min(solved, folded) > 50


def test_the_samples_have_solvable_puzzles_with_every_sort_of_rule():
    solvable = [puzzle for _, puzzle, space in safe_samples() if space.best]
    sorts = {type(rule) for puzzle in solvable for rule in puzzle.rules}
    assert sorts == {Apart, NeverOutnumbered, NeverOutweighed, OnlyWith, Custom}
    assert any(puzzle.empty for puzzle in solvable)
    assert any(isinstance(link, Link) for puzzle in solvable for link in puzzle.links or ())


def test_an_unsafe_start_is_reported():
    puzzle = Puzzle([Item("a"), Item("b")], [Apart("a", "b")], capacity=2)
    assert solve_crossing(puzzle).summary == "unsafe start: a is with b (left bank)"


def test_a_rule_is_called_idle_only_if_no_set_breaks_it():
    idle = 0
    for seed in range(200):
        puzzle = random_puzzle(seed)
        for rule in puzzle.rules:
            warnings = []
            alone = replace(puzzle, rules=[rule], on_warning=warnings.append)
            sets = [set(), *loads(alone.starts, len(alone.items))]
            if rule.where != "boat" and not isinstance(rule, Custom):
                assert bool(warnings) == all(obeys(rule, each, alone.weights) for each in sets)
            elif warnings:
                assert not any("on board)" in (alone.refusal(each) or "") for each in sets if each)
            idle += len(warnings)
    assert idle > 20


def test_a_custom_rule_gets_the_symmetry_that_it_declares():
    def no_jealousy(present):
        husbands = {name[1:] for name in present if name[0] == "h"}
        return not husbands or all(name[1:] in husbands for name in present)

    items = [Item(f"{sex}{n}") for n in range(3) for sex in "hw"]
    couples = [(f"h{n}", f"w{n}") for n in range(3)]
    told = take_census(Puzzle(items, [Custom(no_jealousy, alike=[couples])], capacity=2))
    untold = take_census(Puzzle(items, [Custom(no_jealousy)], capacity=2))
    assert (told.plans, told.classes) == (
        486,
        take_census(builtin_puzzle("jealous-husbands")).classes,
    )
    assert (untold.plans, untold.classes) == (486, told.states)
    with pytest.raises(InputError, match="'no_jealousy' tells"):
        solve_crossing(Puzzle(items, [Custom(no_jealousy, alike=[["w0", "w1"]])], capacity=2))


def test_a_place_that_is_passed_must_be_safe():
    items = [Item("hen"), Item("fox", start="isle", goal="isle")]
    links = [Link("a", "b", past="isle")]
    puzzle = Puzzle(
        items, [Apart("hen", "fox")], capacity=2, places=["a", "isle", "b"], links=links
    )
    assert solve_crossing(puzzle).status == "unsolvable"
    assert solve_crossing(replace(puzzle, rules=[])).steps == 1
    fault = Plan(puzzle, (Trip("a", "b", ("hen",)),)).fault()
    assert fault.reason == "hen is with fox (passing isle)"


def test_the_bridge_agrees_with_brute_force():
    for seed in range(40):
        rng = random.Random(seed)
        times = [rng.randint(1, rng.choice([3, 30])) for _ in range(rng.randint(1, 6))]
        puzzle = builtin_puzzle("bridge-and-torch", times=times, capacity=rng.randint(2, 4))
        assert quickest_plan(puzzle, Watch()).cost == Space(puzzle).best, seed


@pytest.mark.parametrize(
    ("size", "capacity", "cost"), [(20, 2, 155), (1000, 2, 252_995), (30, 3, 205)]
)
def test_large_bridges_need_no_search(size, capacity, cost):
    result = solve_crossing(builtin_puzzle("bridge-and-torch", size=size, capacity=capacity))
    assert (result.cost, result.states) == (cost, 0)


def slow_puzzle():
    """Thirty walkers, with a rule that keeps the bridge's own method out."""
    walkers = builtin_puzzle("bridge-and-torch", size=30, capacity=3)
    return replace(walkers, rules=[Apart("walker 29", "walker 30", where="boat")])


def test_a_limit_leaves_a_plan_and_both_bounds():
    result = solve_crossing(slow_puzzle(), budget=Budget(work=500))
    assert result.status == "limit"
    assert 0 < result.lower_bound < result.upper_bound < 2 * result.lower_bound
    assert result.plan.fault() is None


def test_a_long_search_turns_to_compiled_code(monkeypatch):
    monkeypatch.setattr(general, "PLAIN_TRIPS", 0)
    stages = []
    puzzle = builtin_puzzle("bridge-and-torch", size=12, capacity=3)
    result = search_classes(puzzle, Watch(on_progress=lambda now: stages.append(now.stage)))
    assert any("compiled" in stage for stage in stages)
    assert result.cost == solve_crossing(puzzle).cost


LARGE = Layout.from_floors([(1, 1)] * 150 + [(2, 3)] * 150, floors=5)


@pytest.mark.parametrize(
    "search",
    [
        lambda **given: solve_crossing(slow_puzzle(), **given),
        lambda **given: solve_elevator(LARGE, **given),
        lambda **given: [*solve_parts(LARGE, **given)][-1],
        lambda **given: [*solve_range(lambda _: slow_puzzle(), sizes=[1, 2], **given)][-1],
        lambda **given: check_plan(Plan(LARGE, ()), **given),
        lambda **given: state_graph(LARGE, **given),
        lambda **given: solve_elevator(Layout.from_floors([(1, 1)] * 60), count=True, **given),
    ],
)
def test_another_thread_can_stop_a_search(search):
    event = threading.Event()
    threading.Timer(0.05, event.set).start()
    assert search(stop=lambda _: event.is_set(), budget="1h").interrupted


def test_a_stopped_census_is_none():
    assert take_census(LARGE, stop=lambda _: True) is None


def test_a_count_past_its_limit_is_refused_before_the_search():
    with pytest.raises(InputError, match="500 pairs"):
        solve_elevator(Layout.from_floors([(4, 4)] * 500 + [(3, 3)], elevator=3), count=True)


def test_a_result_prints_its_plan():
    result = solve_crossing(builtin_puzzle("bridge-and-torch", times=[1, 2]), budget=5)
    assert str(result) == "1 trip, time 2\n  1. near side -> far side: walker 1, walker 2 (time 2)"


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
        ("thieves", None, 13),
        ("monkeys", None, 13),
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
