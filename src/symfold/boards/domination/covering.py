"""Domination as set cover: reductions that keep the optimum, and solvers for what is left."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:
    import highspy

# For each cell that is not yet dominated, the cells that may be chosen to dominate it.
Needs = dict[int, set[int]]
Costs = Sequence[int]  # by cell, of choosing it

# HiGHS works in floating point, to tolerances of 1e-6 and below. Sizes are whole numbers, so its
# bound is rounded up, but only after this much is taken off.
_MARGIN = 1e-3
_CORE_CONFLICTS = 2_000
# Good covers come from the local search, so HiGHS spends its time on the bound.
_BRANCHING: dict[str, bool | float] = {
    "mip_rel_gap": 0.0,
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_root_reduced_cost": False,
    "mip_pscost_minreliable": 1,
    "mip_allow_restart": False,
}


class Cover(NamedTuple):
    chosen: set[int]
    lower_bound: int  # on the cost of any cover


def reduced(needs: Needs, costs: Costs) -> tuple[set[int], Needs]:
    """Some cells to choose, and needs such that a least cover of those completes a least cover.

    These are Karsten Weihe's rules. A need with one option forces it. A need is dropped if meeting
    another always meets it. An option is dropped if another, no dearer, meets all its needs.
    """
    needs = {need: set(options) for need, options in needs.items()}
    meets = transposed(needs)
    forced = set()
    changed_needs = set(needs)
    changed_options = set(meets)

    def drop_need(need: int) -> None:
        for option in needs.pop(need):
            meets[option].remove(need)
            changed_options.add(option)

    def is_needless(option: int) -> bool:
        if not meets[option]:
            return True
        return any(costs[other] <= costs[option] for other in _supersets(option, meets, needs))

    while changed_needs or changed_options:
        if changed_needs:
            need = changed_needs.pop()
            if need not in needs:
                continue
            for other in _supersets(need, needs, meets):
                drop_need(other)
            if len(needs[need]) == 1:
                forced |= needs[need]
                drop_need(need)
            continue
        option = changed_options.pop()
        if option in meets and is_needless(option):
            for need in meets.pop(option):
                needs[need].remove(option)
                changed_needs.add(need)
    return forced, needs


def components(needs: Needs) -> Iterator[Needs]:
    """The parts that share no option, and so can be covered each on its own."""
    meets = transposed(needs)
    unseen = set(needs)
    for first in needs:
        if first not in unseen:
            continue
        unseen.remove(first)
        part = [first]
        for need in part:  # the list grows as it is read
            for option in needs[need]:
                part += meets[option] & unseen
                unseen -= meets[option]
        yield {need: needs[need] for need in part}


def cover_by_cores(needs: Needs, costs: Costs, most_effort: float) -> set[int] | None:
    """A least cover, if cores show one in time. On a small part that is far quicker than HiGHS."""
    from symfold.boards.sat.cores import CoreFinder, Objective
    from symfold.boards.sat.formula import Formula

    formula = Formula()
    literals = {option: formula.variable() for option in sorted(transposed(needs))}
    for options in needs.values():
        formula.add(*(literals[option] for option in options))
    objective = Objective(formula, [(literals[option], costs[option]) for option in literals])
    model = CoreFinder(objective).raise_bound(np.inf, _CORE_CONFLICTS, most_effort)
    if model is None:
        return None
    return {option for option, literal in literals.items() if model[literal - 1] > 0}


def least_cover(needs: Needs, costs: Costs, known: Collection[int], most_nodes: int) -> Cover:
    """The best cover that branch and bound finds within so many nodes, or else the `known` one."""
    import highspy

    options = sorted(transposed(needs))
    solver = _programme(needs, costs, options)
    columns = np.arange(len(options), dtype=np.int32)
    solver.changeColsIntegrality(len(options), columns, np.ones(len(options), dtype=np.uint8))
    solver.setOptionValue("mip_max_nodes", most_nodes)
    for option, value in _BRANCHING.items():
        solver.setOptionValue(option, value)
    best = completed(needs, set(known).intersection(options))
    solver.setSolution(len(options), columns, np.array([float(cell in best) for cell in options]))
    solver.run()
    ends = highspy.HighsModelStatus
    if solver.getModelStatus() not in (ends.kOptimal, ends.kSolutionLimit):  # that of the nodes
        return Cover(best, 1)
    values = solver.getSolution().col_value
    found = {cell for cell, value in zip(options, values, strict=True) if value > 0.5}
    best = min(completed(needs, found), best, key=lambda cells: cost_of(cells, costs))
    return Cover(best, ceil(max(solver.getInfo().mip_dual_bound, 1) - _MARGIN))


def rounded_cover(needs: Needs, costs: Costs) -> Cover:
    """A cover and a bound from the linear relaxation alone, for a part too large to wait on."""
    meets = transposed(needs)
    options = sorted(meets)
    solver = _programme(needs, costs, options)
    solver.setOptionValue("solver", "ipm")
    solver.setOptionValue("run_crossover", "off")
    solver.run()
    solution = solver.getSolution()
    if not (solution.value_valid and solution.dual_valid):
        return Cover(completed(needs, set()), 1)
    shares = dict(zip(options, solution.col_value, strict=True))
    # Weigh the needs. If no option meets more than w per unit of cost, a cover costs total / w.
    weights = {
        need: max(0, int(dual * 10**9)) for need, dual in zip(needs, solution.row_dual, strict=True)
    }
    heaviest = max(Fraction(sum(weights[n] for n in meets[cell]), costs[cell]) for cell in options)
    return Cover(completed(needs, set(), shares), ceil(sum(weights.values()) / (heaviest or 1)))


def cost_of(chosen: Collection[int], costs: Costs) -> int:
    return sum(costs[cell] for cell in chosen)


def _programme(needs: Needs, costs: Costs, options: list[int]) -> "highspy.Highs":
    """Choose the cheapest amounts of the options, with at least 1 for every need."""
    import highspy

    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("threads", 1)
    count = len(options)
    solver.addVars(count, np.zeros(count), np.full(count, highspy.kHighsInf))
    prices = np.array([float(costs[option]) for option in options])
    solver.changeColsCost(count, np.arange(count, dtype=np.int32), prices)
    rows = [sorted(row) for row in needs.values()]
    starts = np.cumsum([0, *map(len, rows[:-1])], dtype=np.int32)
    entries = np.searchsorted(options, np.concatenate(rows)).astype(np.int32)
    least = np.ones(len(rows))
    most = np.full(len(rows), highspy.kHighsInf)
    solver.addRows(len(rows), least, most, len(entries), starts, entries, np.ones(len(entries)))
    return solver


def completed(
    needs: Needs, chosen: set[int], shares: Mapping[int, float] | None = None
) -> set[int]:
    """A cover that extends `chosen` greedily, less any option that turns out to be needless."""
    meets = transposed(needs)
    chosen = set(chosen)
    unmet = {need for need, options in needs.items() if not options & chosen}

    def merit(option: int) -> float:
        return len(meets[option] & unmet) * (0.1 + shares[option] if shares else 1)

    for need in sorted(unmet, key=lambda need: -max(map(merit, needs[need]))):
        if need in unmet:
            option = max(needs[need], key=merit)
            chosen.add(option)
            unmet -= meets[option]
    for option in sorted(chosen):
        if all(len(needs[need] & chosen) > 1 for need in meets[option]):
            chosen.remove(option)
    return chosen


def transposed(needs: Needs) -> dict[int, set[int]]:
    """For each option, the needs that it meets."""
    meets: dict[int, set[int]] = {}
    for need, options in needs.items():
        for option in options:
            meets.setdefault(option, set()).add(need)
    return meets


def _supersets(key: int, sets: Needs, holders: Needs) -> list[int]:
    """The other keys whose sets hold all of this key's, which must not be empty."""
    rarest = min(sets[key], key=lambda member: len(holders[member]))
    return [other for other in holders[rarest] if other != key and sets[key] <= sets[other]]
