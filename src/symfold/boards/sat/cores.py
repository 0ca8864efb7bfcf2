"""Lower bounds from unsatisfiable cores (the OLL method of Andres, Morgado and others).

The objective is a list of terms, each counting some literals. A core is a set of terms that cannot
all stay at their present count. It raises the bound, and a new term counts its members beyond the
first, so at all times: cost = bound + what the terms exceed.

A core is a list of term numbers. Replaying the same cores on the same terms restores a search, in
any formula that implies the one they were found in. In any other they could prove a false bound, so
stored cores go with the `digest` of their formula.
"""

import hashlib
import marshal
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from pysat.solvers import Solver

from symfold.boards.sat.formula import FALSE, Counter, Formula

Core = Sequence[int]
Model = list[int]
# It looks at its budgets after every conflict. Glucose looks only at a restart, and so can spend
# many times what it was given.
SOLVER = "minisat22"
PROPAGATIONS_PER_SECOND = 4_500_000
CLAUSES_PER_SECOND = 250_000  # to build and to load
_ASSUMPTIONS_PER_SECOND = 2_000_000
_ASSUMPTIONS_PER_CALL = 100  # a call costs this much even if it has none
_SHRINK_CONFLICTS = 30
_SHRINK_PROPAGATIONS = 3000  # a needless member shows at once; this spares building a whole model


@dataclass
class _Term:
    counter: Counter
    weight: int  # the cost of each literal beyond `level`
    level: int
    unpaid: int  # the part of the next literal's cost that is not yet in the bound
    place: float  # the slack is counted in this order

    @property
    def literal(self) -> int:
        return self.counter.exceeds(self.level)


class Objective:
    """A sum of weighted literals to minimise, as rewritten by the cores found so far."""

    def __init__(self, formula: Formula, costs: Iterable[tuple[int, int]] = ()) -> None:
        self.formula = formula
        self.bound = 0
        self.impossible = False  # an empty core: the formula has no model at all
        self.cores: list[Core] = []
        self._terms: list[_Term] = []
        for literal, weight in costs:
            self.charge(Counter(formula, [literal]), weight)

    def charge(self, counter: Counter, weight: int = 1, free: int = 0, place: float = 0) -> None:
        """Add a term: `weight` for each true literal of the counter after the first `free`."""
        self._terms.append(_Term(counter, weight, free, weight, place))

    def digest(self) -> str:
        """A fingerprint of the clauses and the terms. Take it before any core is replayed."""
        terms = [(term.counter.literals, int(term.weight), term.level) for term in self._terms]
        data = marshal.dumps((self.formula.clauses, terms), 2)  # version 2 records no identities
        return hashlib.blake2b(data, digest_size=16).hexdigest()

    def open_terms(self) -> dict[int, int]:
        """For each term that can still grow, the literal that says it does, and its number."""
        literals = {term.literal: number for number, term in enumerate(self._terms)}
        literals.pop(FALSE, None)
        return literals

    def relax(self, core: Core) -> None:
        self.cores.append(core)
        terms = [self._terms[number] for number in core]
        literals = [term.literal for term in terms]
        self.formula.add(*literals)
        if not terms:
            self.impossible = True
            return
        weight = min(term.unpaid for term in terms)
        self.bound += weight
        for term in terms:
            term.unpaid -= weight
            if not term.unpaid:
                term.level = term.level + 1
                term.unpaid = term.weight
        place = fmean(term.place for term in terms)
        self.charge(Counter(self.formula, literals), weight, free=1, place=place)

    def replay(self, cores: Iterable[Core]) -> None:
        for core in cores:
            self.relax(core)

    def exceeds(self, cost: float) -> bool:
        """Whether the cores show that every model costs more."""
        return self.impossible or self.bound > cost

    def excess(self, slack: int) -> list[int]:
        """Literals of which at most `slack` are true just when cost <= bound + slack.

        Each appears as often as it weighs, so this suits small weights or a small slack.
        """
        literals: list[int] = []
        for term in sorted(self._terms, key=lambda term: term.place):
            level = term.level
            weight = term.unpaid
            spent = 0
            while spent <= slack and (literal := term.counter.exceeds(level)) != FALSE:
                literals += [literal] * min(weight, slack + 1)
                level, weight, spent = level + 1, term.weight, spent + weight
        return literals

    def limit(self, cost: int) -> None:
        """From now on, allow only models of at most this cost."""
        slack = cost - self.bound
        self.formula.at_most(self.excess(slack), slack)


class CoreFinder:
    """An incremental solver that raises an objective's bound. Not picklable: keep the cores."""

    def __init__(self, objective: Objective) -> None:
        self.objective = objective
        self._solver = Solver(name=SOLVER)
        self._loaded = 0
        self._literals_assumed = 0

    def solve(
        self, assumptions: Sequence[int], conflicts: int, propagations: int | None = None
    ) -> bool | None:
        """Whether a model with these literals exists; None if a budget ran out first."""
        clauses = self.objective.formula.clauses
        if len(clauses) > self._loaded:
            self._solver.append_formula(clauses[self._loaded :])
            self._loaded = len(clauses)
        self._literals_assumed += len(assumptions) + _ASSUMPTIONS_PER_CALL
        self._solver.conf_budget(-1)  # lifts both budgets
        self._solver.conf_budget(conflicts)
        if propagations:
            self._solver.prop_budget(propagations)
        answer: bool | None = self._solver.solve_limited(assumptions=assumptions)
        return answer

    @property
    def propagations(self) -> int:
        """All that the solver has made so far. Its time is nearly in proportion to them."""
        return int(self._solver.accum_stats()["propagations"])

    @property
    def effort(self) -> float:
        """The seconds of the work so far, clauses included, estimated without a clock."""
        calls = self._literals_assumed / _ASSUMPTIONS_PER_SECOND
        clauses = len(self.objective.formula.clauses) / CLAUSES_PER_SECOND
        return self.propagations / PROPAGATIONS_PER_SECOND + calls + clauses

    def model(self) -> Model:
        return list(self._solver.get_model())

    def raise_bound(self, ceiling: float, conflicts: int, effort: float = math.inf) -> Model | None:
        """Take rounds of disjoint cores until the bound passes `ceiling` or a call gets expensive.

        A model, if one turns up, costs exactly the bound and so is the formula's best.
        No round begins once the finder has spent `effort`.
        """
        objective = self.objective
        while not objective.exceeds(ceiling) and self.effort < effort:
            terms = objective.open_terms()
            found = False
            while not objective.exceeds(ceiling):
                patience = conflicts // 6 + 1 if found else conflicts
                answer = self.solve([-literal for literal in terms], patience)
                if answer is not False:
                    break
                objective.relax([terms.pop(literal) for literal in self._shrunk(self._core())])
                found = True
            if not found:
                return self.model() if answer else None
        return None

    def _core(self) -> list[int]:
        return [-literal for literal in self._solver.get_core() or ()]

    def _shrunk(self, core: list[int]) -> list[int]:
        kept = 0
        while kept < len(core) > 1:
            rest = core[:kept] + core[kept + 1 :]
            assumptions = [-literal for literal in rest]
            if self.solve(assumptions, _SHRINK_CONFLICTS, _SHRINK_PROPAGATIONS) is False:
                needed = set(self._core())
                core = [literal for literal in rest if literal in needed]
            else:
                kept += 1
        return core


def finish(formula: Formula, conflicts: int) -> Model | bool | None:
    """One call of a fresh Kissat: a model, False if there is none, None if conflicts ran out.

    Kissat first guesses that a variable is true, and nearly all of ours are false in a good board.
    So it is given their negations, and so starts near a good board.
    """
    negated = ([-literal for literal in clause] for clause in formula.clauses)
    with Solver(name="kissat404", bootstrap_with=negated) as solver:
        solver.conf_budget(conflicts)
        answer: bool | None = solver.solve_limited()
        return [-literal for literal in solver.get_model()] if answer else answer
