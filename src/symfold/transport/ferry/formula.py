"""Walks of a given length by SAT, for graphs whose table of sets would be too large."""

from itertools import pairwise

from pysat.card import CardEnc, EncType
from pysat.formula import IDPool
from pysat.solvers import Minisat22

from symfold.transport.ferry.definition import Ferry, Walk
from symfold.transport.search.watch import Watch

_CONFLICTS = 2_000  # between two looks at the budget
_CLAUSE_BYTES = 200


def walk_of(ferry: Ferry, trips: int, watch: Watch) -> Walk | None:
    """A walk of so many trips, or None if there is none.

    With 2 trips it is not a plan, but it holds a set that the first trip can leave behind.
    """
    pool = IDPool()
    steps = [{name: pool.id((step, name)) for name in ferry.foes} for step in range(trips + 1)]
    with Minisat22() as solver:
        solver.append_formula([-stays] for step in (steps[0], steps[-1]) for stays in step.values())
        for number, (one, other) in enumerate(pairwise(steps)):
            for name, foes in ferry.foes.items():
                solver.append_formula([-other[name], -other[foe]] for foe in foes if foe < name)
                solver.add_clause([-one[name], -other[name]])
                solver.add_clause([one[name], other[name], pool.id((number, name, "rides"))])
            for group in ferry.twins:
                order = group if number % 2 else group[::-1]
                solver.append_formula([other[a], -other[b]] for a, b in pairwise(order))
            load = [pool.id((number, name, "rides")) for name in ferry.foes]
            seats = CardEnc.atmost(load, ferry.seats, vpool=pool, encoding=EncType.kmtotalizer)
            solver.append_formula(seats.clauses)
            watch.check(solver.nof_clauses() * _CLAUSE_BYTES)
        is_solved = None
        while is_solved is None:
            watch.check()
            solver.conf_budget(_CONFLICTS)
            # Otherwise PySAT takes over Ctrl-C, and raises an error of its own.
            is_solved = solver.solve_limited(expect_interrupt=True)
            watch.states += _CONFLICTS
        if not is_solved:
            return None
        true = set(solver.get_model())
        return [{name for name, stays in step.items() if stays in true} for step in steps]
