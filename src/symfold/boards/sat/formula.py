"""Clauses with constants folded away, and the counters that cardinality needs."""

from collections.abc import Sequence

from pysat.card import CardEnc, EncType, ITotalizer

TRUE, FALSE = 1, -1


class Formula:
    """A growing CNF whose variable 1 is the constant true."""

    def __init__(self) -> None:
        self.top = 1
        self.clauses: list[list[int]] = [[TRUE]]

    def variable(self) -> int:
        self.top += 1
        return self.top

    def add(self, *literals: int) -> None:
        if TRUE not in literals:
            self.clauses.append([lit for lit in literals if lit != FALSE] or [FALSE])

    def at_most(self, literals: Sequence[int], most: int) -> None:
        if most < 0:
            self.add()
        elif most < len(literals):
            cnf = CardEnc.atmost(list(literals), most, top_id=self.top, encoding=EncType.seqcounter)
            self.top = max(self.top, cnf.nv)
            self.clauses += cnf.clauses


class Counter:
    """A totalizer that grows as far as it is asked, so it never undercounts."""

    def __init__(self, formula: Formula, literals: Sequence[int]) -> None:
        self._formula, self.literals = formula, list(literals)
        self._tree: ITotalizer | None = None

    def exceeds(self, count: int) -> int:
        """A literal that must be true when more than `count` of the literals are."""
        if count >= len(self.literals):
            return FALSE
        if len(self.literals) == 1:
            return self.literals[0]
        formula, known = self._formula, 0
        if self._tree is None:
            self._tree = ITotalizer(self.literals, ubound=max(count, 1), top_id=formula.top)
        elif count > self._tree.ubound:
            known = len(self._tree.cnf.clauses)
            self._tree.increase(ubound=count, top_id=formula.top)
        else:
            return int(self._tree.rhs[count])
        formula.clauses += self._tree.cnf.clauses[known:]
        formula.top = max(formula.top, self._tree.top_id)
        return int(self._tree.rhs[count])
