"""Domination as set cover: reductions that keep the optimum, and HiGHS for what is left."""

from collections.abc import Collection, Iterator, Mapping
from math import ceil
from typing import NamedTuple

import highspy
import numpy as np

# For each cell that is not yet dominated, the cells that may be chosen to dominate it.
Needs = dict[int, set[int]]

# HiGHS works in floating point, to tolerances of 1e-6 and below. Sizes are whole numbers, so its
# bound is rounded up, but only after this much is taken off.
_MARGIN = 1e-3


class Cover(NamedTuple):
    chosen: set[int]
    lower_bound: int  # on the size of any cover


def reduced(needs: Needs) -> tuple[set[int], Needs]:
    """Some cells to choose, and needs such that a least cover of those completes a least cover.

    These are Karsten Weihe's rules. A need with one option forces it. A need is dropped if meeting
    another always meets it. An option is dropped if another meets all the needs that it does.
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
        if option in meets and (not meets[option] or _supersets(option, meets, needs)):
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


def least_cover(needs: Needs, known: Collection[int], most_nodes: int) -> Cover:
    """The best cover that branch and bound finds within so many nodes, or else the `known` one."""
    options = sorted(transposed(needs))
    solver = _programme(needs, options)
    columns = np.arange(len(options), dtype=np.int32)
    solver.changeColsIntegrality(len(options), columns, np.ones(len(options), dtype=np.uint8))
    solver.setOptionValue("mip_max_nodes", most_nodes)
    solver.setOptionValue("mip_rel_gap", 0.0)
    best = completed(needs, set(known).intersection(options))
    solver.setSolution(len(options), columns, np.array([float(cell in best) for cell in options]))
    solver.run()
    ends = highspy.HighsModelStatus
    if solver.getModelStatus() not in (ends.kOptimal, ends.kSolutionLimit):  # that of the nodes
        return Cover(best, 1)
    values = solver.getSolution().col_value
    found = {cell for cell, value in zip(options, values, strict=True) if value > 0.5}
    best = min(completed(needs, found), best, key=len)
    return Cover(best, ceil(max(solver.getInfo().mip_dual_bound, 1) - _MARGIN))


def rounded_cover(needs: Needs) -> Cover:
    """A cover and a bound from the linear relaxation alone, for a part too large to wait on."""
    meets = transposed(needs)
    options = sorted(meets)
    solver = _programme(needs, options)
    solver.setOptionValue("solver", "ipm")
    solver.setOptionValue("run_crossover", "off")
    solver.run()
    solution = solver.getSolution()
    if not (solution.value_valid and solution.dual_valid):
        return Cover(completed(needs, set()), 1)
    shares = dict(zip(options, solution.col_value, strict=True))
    # Weigh the needs. If no option meets more than a weight w, a cover has at least total / w.
    weights = {
        need: max(0, int(dual * 10**9)) for need, dual in zip(needs, solution.row_dual, strict=True)
    }
    heaviest = max(sum(weights[need] for need in met) for met in meets.values())
    return Cover(completed(needs, set(), shares), -(-sum(weights.values()) // max(heaviest, 1)))


def _programme(needs: Needs, options: list[int]) -> highspy.Highs:
    """Choose the least total of the options, with at least 1 for every need."""
    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("threads", 1)
    count = len(options)
    solver.addVars(count, np.zeros(count), np.full(count, highspy.kHighsInf))
    solver.changeColsCost(count, np.arange(count, dtype=np.int32), np.ones(count))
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
