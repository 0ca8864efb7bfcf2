"""The problem in the DIMACS formats, and DRAT proofs, for other people's tools. Run in a worker.

The formulas break no symmetry and use no bound of the search. They rest on two facts: a cell with
d neighbours holds at most d+1; and, where there are no weights, raw score + penalty = edges, since
it is the penalty that they limit. A formula of the first layers also rests on their penalty being
part of the whole. A DRAT checker vouches for none of that, nor for the code that writes clauses.
"""

from collections.abc import Iterable, Sequence
from math import gcd
from typing import NamedTuple

from symfold.boards.model.shape import Shape
from symfold.boards.prove.formula_notes import (
    BINARY_LIMIT,
    UNARY_LIMIT,
    comments,
    paragraph,
    restriction_notes,
)
from symfold.boards.sat.drat import drat_proof
from symfold.boards.sat.encoding import Encoding
from symfold.boards.sat.formula import FALSE, Formula
from symfold.boards.search.clauses import encoded
from symfold.boards.search.goal import Goal

_MAX_UNARY_CLAUSES = 2_000_000
_MAX_FIRST_LAYERS = 4  # past these, a layer seldom adds a penalty
Costs = Sequence[tuple[int, int]]


class Refutation(NamedTuple):
    layers: int
    cnf: str
    drat: str


def scoring_at_least(goal: Goal, score: int) -> Encoding:
    """An encoding whose models are the goal's valid boards with at least this score."""
    encoding = encoded(goal, goal.whole.top_value)
    _limit(encoding.formula, encoding.costs(), goal.ceiling - score)
    return encoding


def cnf_text(cases: Sequence[Goal], score: int) -> str:
    """Satisfiable just when a valid board of one of the cases scores more than `score`."""
    return _beating(cases, score, _all_layers(cases[0]))[0]


def wcnf_text(cases: Sequence[Goal]) -> str:
    shape = cases[0].whole
    claim = f"the best {_measure(shape)} is {shape.ceiling} less the least cost"
    formula, costs, header = _problem(cases, shape.top_value, claim)
    soft = [[weight, -literal] for literal, weight in costs]
    hard = 1 + sum(weight for weight, _ in soft)
    clauses = [*([hard, *clause] for clause in formula.clauses), *soft]
    header += paragraph("Those clauses are hard. A soft clause for each cost follows them.")
    return _text([*header, f"p wcnf {formula.top} {len(clauses)} {hard}"], clauses)


def drat_text(cases: Sequence[Goal], optimum: int) -> str:
    """A refutation of `cnf_text(cases, optimum)`."""
    proof = drat_proof(_beating(cases, optimum, _all_layers(cases[0]))[1])
    if proof is None:
        raise AssertionError(f"a board beats the proved optimum of {cases[0].whole.title}")
    return proof


def refutation(cases: Sequence[Goal], optimum: int) -> Refutation:
    """The formula of the fewest layers that rule out a better board, and its DRAT proof."""
    shape = cases[0].whole
    top = _all_layers(cases[0])
    fewer = range(1, min(top, _MAX_FIRST_LAYERS + 1)) if shape.weights is None else ()
    for layers in (*fewer, top):
        cnf, formula = _beating(cases, optimum, layers)
        if (proof := drat_proof(formula)) is not None:
            return Refutation(layers, cnf, proof)
    raise AssertionError(f"a board beats the proved optimum of {shape.title}")


def _all_layers(goal: Goal) -> int:
    """The layers that tell whether a board belongs to the goal, and what it scores."""
    return goal.whole.top_value if goal.is_restricted else goal.layers or goal.shape.top_value


def _problem(cases: Sequence[Goal], layers: int, claim: str) -> tuple[Formula, Costs, list[str]]:
    """The plain formula of the shape, then clauses for any restriction; its costs; its comments."""
    encoding = Encoding(cases[0].whole, layers=layers, charged=cases[0].layers)
    formula = encoding.formula
    costs = encoding.costs()
    header = comments(encoding, claim, costs)
    if cases[0].is_restricted:
        known = len(formula.clauses)
        choices = [formula.variable() for _ in cases]
        formula.add(*choices)
        for choice, goal in zip(choices, cases, strict=True):
            _restrict(encoding, goal, choice)
        header += restriction_notes(range(known + 1, len(formula.clauses) + 1), choices)
    return formula, costs, header


def _restrict(encoding: Encoding, goal: Goal, choice: int) -> None:
    """If `choice` is true, the board fits the goal's marks and has its symmetry."""
    add = encoding.formula.add
    values = range(1, encoding.layers + 1)
    for cell in range(goal.whole.size):
        node = goal.fold.orbits[cell] if goal.fold else cell
        if goal.marks and (allowed := goal.marks.allowed[node]) is not None:
            if max(allowed, default=0) <= encoding.layers:
                add(-choice, *(encoding.holds(cell, value) for value in values if value in allowed))
            for value in set(values) - allowed:
                add(-choice, -encoding.holds(cell, value))
        if goal.fold and (first := int(goal.fold.first_cells[node])) != cell:
            for value in values:
                add(-choice, -encoding.holds(cell, value), encoding.holds(first, value))
                add(-choice, encoding.holds(cell, value), -encoding.holds(first, value))


def _beating(cases: Sequence[Goal], score: int, layers: int) -> tuple[str, Formula]:
    """A formula that has a model if a board scores more, and its text."""
    goal = cases[0]
    shape = goal.whole
    most = goal.ceiling - score - 1
    if goal.layers is not None:
        claim = f"there is a model if a valid board has less than {goal.claim(score)}"
    elif layers < shape.top_value:
        claim = f"there is a model if a valid board's {_measure(shape)} is more than {score}"
    else:
        claim = f"each model is a valid board whose {_measure(shape)} is more than {score}"
    formula, costs, header = _problem(cases, layers, claim)
    rest = f"The clauses after {len(formula.clauses)}, and the variables after {formula.top},"
    means = _limit(formula, costs, most)
    header += paragraph(f"{rest} keep the total cost to at most {most}: {means}.")
    header.append(f"p cnf {formula.top} {len(formula.clauses)}")
    return _text(header, formula.clauses), formula


def _limit(formula: Formula, costs: Costs, most: int) -> str:
    """Keep the total cost to `most`, and say by what means."""
    grain = gcd(*(weight for _, weight in costs)) or 1
    costs = [(literal, weight // grain) for literal, weight in costs]
    most //= grain
    if most < 0:
        formula.add()
        return "no cost is negative, so that is one false clause"
    if len(costs) * most <= _MAX_UNARY_CLAUSES and all(weight == 1 for _, weight in costs):
        formula.at_most([literal for literal, _ in costs], most)
        return f"{UNARY_LIMIT}. It counts in units of {grain}"
    _limit_in_binary(formula, costs, most)
    return f"{BINARY_LIMIT}. They count in units of {grain}"


def _measure(shape: Shape) -> str:
    return "raw score" if shape.weights is None else "weighted sum"


def _text(header: list[str], clauses: Iterable[list[int]]) -> str:
    return "\n".join([*header, *(f"{' '.join(map(str, clause))} 0" for clause in clauses), ""])


def _limit_in_binary(formula: Formula, costs: Costs, most: int) -> None:
    """Add up the weights with full adders, as Joost Warners did, and compare the total."""
    width = max(most, sum(weight for _, weight in costs)).bit_length()
    total = []
    carries: list[int] = []
    for place in range(width):
        column = carries + [literal for literal, weight in costs if weight >> place & 1]
        carries = []
        done = 0
        while len(column) - done > 1:
            inputs = [*column[done : done + 3], FALSE][:3]
            done = min(done + 3, len(column))
            digit, carry = _add(formula, inputs)
            column.append(digit)
            carries.append(carry)
        total.append(column[-1] if column else FALSE)
    for place, digit in enumerate(total):
        if not most >> place & 1:
            higher = (-total[above] for above in range(place + 1, width) if most >> above & 1)
            formula.add(-digit, *higher)


def _add(formula: Formula, inputs: list[int]) -> tuple[int, int]:
    digit = formula.variable()
    carry = formula.variable()
    for case in range(8):
        differs = [-literal if case >> n & 1 else literal for n, literal in enumerate(inputs)]
        formula.add(*differs, digit if case.bit_count() & 1 else -digit)
        formula.add(*differs, carry if case.bit_count() > 1 else -carry)
    return digit, carry
