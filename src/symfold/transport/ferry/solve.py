"""Solving Alcuin's puzzle: by quick bounds if they meet, else by a table, else by SAT."""

from collections.abc import Iterator

from symfold.transport.ferry.definition import Ferry, Walk
from symfold.transport.ferry.table import shortest_walk, table_bytes
from symfold.transport.search.result import Result, finished, stopped
from symfold.transport.search.watch import STOPS, Watch


def search_ferry(ferry: Ferry, watch: Watch) -> Result:
    best = None
    try:
        for walk in _shorter_walks(ferry, watch):
            best = ferry.plan(walk)
            watch.upper_bound = len(best)
        return finished(best, watch)
    except STOPS as cause:
        return stopped(best, watch, cause)


def least_seats(ferry: Ferry) -> int:
    """No fewer seats will do: the first trip leaves at most one item of each of some cliques."""
    left = set(ferry.foes)
    cliques = 0
    for name in _by_fewest_foes(ferry, left):
        cliques += 1
        joinable = ferry.foes[name] & left
        left.remove(name)
        while joinable:
            joining = min(joinable, key=lambda foe: (len(ferry.foes[foe] & left), foe))
            left.remove(joining)
            joinable &= ferry.foes[joining]
    return max(len(ferry.foes) - cliques, 1)


def _shorter_walks(ferry: Ferry, watch: Watch) -> Iterator[Walk]:
    """Walks, each shorter than the one before. If this runs to its end, the last is a shortest."""
    if ferry.seats < least_seats(ferry):
        return
    least = watch.lower_bound = 2 * -(-len(ferry.foes) // ferry.seats) - 1
    if quick := _quick_walk(ferry):
        yield quick
        if len(quick) - 1 == least:
            return
    if table_bytes(ferry) <= watch.budget.memory:
        if walk := shortest_walk(ferry, watch):
            yield walk
        return
    from symfold.transport.ferry.formula import walk_of

    if not quick and not walk_of(ferry, 2, watch):
        return
    while not quick or least < len(quick) - 1:
        if walk := walk_of(ferry, least, watch):
            yield walk
            return
        least = watch.lower_bound = least + 2


def _quick_walk(ferry: Ferry) -> Walk | None:
    """A walk from two independent sets that are found greedily, if they are large enough.

    Either the ferryman leaves one on each bank in turn, or he keeps all but the first on board and
    moves it across in the spare seats.
    """
    first = _independent_set(ferry, set(ferry.foes))
    second = _independent_set(ferry, ferry.foes.keys() - first)
    if ferry.least_left <= 0:
        return [set(), set()]
    if min(len(first), len(second)) >= ferry.least_left:
        return [set(), {*first}, {*second}, set()]
    spare = len(first) - ferry.least_left
    if spare <= 0:
        return None
    walk: Walk = [set()]
    for moved in range(spare, len(first), spare):
        walk += [{*first[moved:]}, {*first[:moved]}]
        if moved >= ferry.least_left:
            break
    return [*walk, set()]


def _independent_set(ferry: Ferry, left: set[str]) -> list[str]:
    chosen = []
    for name in _by_fewest_foes(ferry, left):
        chosen.append(name)
        left -= ferry.foes[name] | {name}
    return chosen


def _by_fewest_foes(ferry: Ferry, left: set[str]) -> Iterator[str]:
    """Again and again the item with the fewest foes in `left`, which the caller shrinks."""
    while left:
        yield min(left, key=lambda name: (len(ferry.foes[name] & left), name))
