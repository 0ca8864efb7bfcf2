"""Clauses with constants folded away, and the counters that cardinality needs."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from pysat.card import CardEnc, EncType, ITotalizer

from symfold.boards.model.lattice import Ints

TRUE = 1
FALSE = -1


class Formula:
    """A growing CNF whose variable 1 is the constant true."""

    def __init__(self) -> None:
        self.top = 1
        self.clauses: list[list[int]] = [[TRUE]]

    def variable(self) -> int:
        self.top += 1
        return self.top

    def variables(self, count: int) -> Ints:
        self.top += count
        return np.arange(self.top - count, self.top) + 1

    def add(self, *literals: int) -> None:
        if TRUE in literals:
            return
        if FALSE in literals or not literals:
            self.clauses.append([lit for lit in literals if lit != FALSE] or [FALSE])
        else:
            self.clauses.append(list(literals))

    def add_rows(self, rows: Ints) -> None:
        """Add a clause for each row. FALSE fills up the shorter ones."""
        is_kept = rows != FALSE
        is_kept[~is_kept.any(axis=1), 0] = True
        self.add_runs(rows[is_kept], is_kept.sum(axis=1))

    def add_runs(self, literals: Ints, lengths: Ints) -> None:
        """Add clauses of these lengths, whose literals are laid end to end."""
        flat = literals.tolist()
        ends = np.cumsum(lengths).tolist()
        self.clauses += [flat[start:end] for start, end in pairwise([0, *ends])]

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
        self._formula = formula
        self.literals = list(literals)
        self._tree: ITotalizer | None = None

    def exceeds(self, count: int) -> int:
        """A literal that must be true when more than `count` of the literals are."""
        if count >= len(self.literals):
            return FALSE
        if len(self.literals) == 1:
            return self.literals[0]
        formula = self._formula
        known = 0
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
