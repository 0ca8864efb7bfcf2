"""Our PDDL, searched by a small interpreter that knows nothing of the puzzles."""

import heapq
import re
from functools import cache
from itertools import count, product

import pytest
from transport.samples import safe_samples

from symfold.transport import (
    Custom,
    Layout,
    builtin_puzzle,
    parse_plan,
    parse_puzzle,
    solve_crossing,
)
from symfold.transport.formats.pddl import as_pddl


def parsed(text):
    stack = [[]]
    for word in re.findall(r"[()]|[^\s()]+", re.sub(r";.*", "", text)):
        if word == "(":
            stack.append([])
        else:
            done = tuple(stack.pop()) if word == ")" else word
            stack[-1].append(done)
    return stack[0][0]


def typed(words):
    """Each name of a typed list, with its type."""
    groups = re.findall(r"(.+?) - (\w+)", " ".join(words))
    return [(name, kind) for names, kind in groups for name in names.split()]


def best_plan(domain, problem):
    """The cost and the actions of a cheapest plan, or None."""
    sections = [*parsed(domain)[2:], *parsed(problem)[2:]]
    one = {section[0]: section[1:] for section in sections}
    derived = {s[1][0]: (typed(s[1][1:]), s[2]) for s in sections if s[0] == ":derived"}
    costs = {fact[1]: int(fact[2]) for fact in one[":init"] if fact[0] == "="}

    @cache
    def choices(variables):
        names, kinds = zip(*typed(variables), strict=True)
        objects = [[name for name, k in typed(one[":constants"]) if k == kind] for kind in kinds]
        return [dict(zip(names, values, strict=True)) for values in product(*objects)]

    def ground(atom, bound):
        return tuple(bound.get(word, word) for word in atom)

    @cache
    def is_derived(atom, state):
        variables, body = derived[atom[0]]
        return holds(body, state, {v: x for (v, _), x in zip(variables, atom[1:], strict=True)})

    def holds(formula, state, bound):
        head, *parts = formula
        if head in ("and", "or"):
            return (all if head == "and" else any)(holds(part, state, bound) for part in parts)
        if head in ("forall", "exists"):
            cases = (holds(parts[1], state, bound | more) for more in choices(parts[0]))
            return all(cases) if head == "forall" else any(cases)
        if head in ("not", "imply"):
            return not holds(parts[0], state, bound) or any(
                holds(p, state, bound) for p in parts[1:]
            )
        atom = ground(formula, bound)
        if head in derived:
            return is_derived(atom, state)
        return atom[1] == atom[2] if head == "=" else atom in state

    order = count()
    heap = [(0, 0, frozenset(one[":init"]), [])]
    seen = set()
    while heap:
        cost, _, state, plan = heapq.heappop(heap)
        if state in seen:
            continue
        seen.add(state)
        if holds(one[":goal"][0], state, {}):
            return cost, plan
        for _, name, _, variables, _, needs, _, effects in (
            s for s in sections if s[0] == ":action"
        ):
            for bound in choices(variables):
                if holds(needs, state, bound):
                    gone = {ground(e[1], bound) for e in effects[1:] if e[0] == "not"}
                    come = {ground(e, bound) for e in effects[1:] if e[0] in ("at", "vehicle-at")}
                    time = costs[ground(effects[-1][2], bound)] if costs else 1
                    action = f"({name} {' '.join(bound.values())})"
                    heapq.heappush(
                        heap, (cost + time, next(order), state - gone | come, [*plan, action])
                    )
    return None


def least_cost(puzzle):
    """The cost of the interpreter's plan, which must read back as a valid plan of that cost."""
    domain, problem = as_pddl(puzzle)
    if not (found := best_plan(domain, problem)):
        return None
    plan = parse_plan("\n".join([*found[1], "; cost = 1 (unit cost)"]), puzzle)
    scale = re.search(r"A cost of (\d+)", problem)
    assert (plan.fault(), plan.cost) == (None, found[0] / int(scale[1] if scale else 1))
    return plan.cost


MARGIN = """items = [{name = "m", count = %d}, {name = "c", count = 2, goal = "%s"}]
vehicle.capacity = 3
rules = [{keep = "m", not_outnumbered_by = "c", margin = 1}]"""


@pytest.mark.parametrize(
    ("puzzle", "cost"),
    [
        (builtin_puzzle("wolf-goat-cabbage"), 7),
        (builtin_puzzle("missionaries"), 11),
        (builtin_puzzle("bridge-and-torch"), 17),
        (Layout.from_floors([(2, 1), (3, 1)], floors=3), 6),
    ],
)
def test_known_optima(puzzle, cost):
    assert least_cost(puzzle) == cost


def test_margins_and_free_goals_agree_with_the_search():
    puzzles = [parse_puzzle(MARGIN % each) for each in product((3, 4), ("right bank", "any"))]
    costs = [solve_crossing(puzzle).cost for puzzle in puzzles]
    assert [*map(least_cost, puzzles)] == costs
    assert len(set(costs)) > 2


def test_random_puzzles_agree_with_brute_force():
    small = [
        (seed, puzzle, space)
        for seed, puzzle, space in safe_samples()
        if len(puzzle.items) <= 4 and not any(isinstance(rule, Custom) for rule in puzzle.rules)
    ]
    for seed, puzzle, space in small[:20]:
        assert least_cost(puzzle) == space.census()[0], seed
