"""The problem in the DIMACS formats, and DRAT proofs, for other people's tools. Run in a worker.

The formulas encode every layer and break no symmetry, so they rest on no lemma of ours.
"""

from collections.abc import Iterable, Sequence
from math import gcd

from pysat.solvers import Solver

from symfold.boards.model.shape import Shape
from symfold.boards.sat.encoding import Encoding
from symfold.boards.sat.formula import FALSE, TRUE, Formula
from symfold.text.escape import printable

_MAX_UNARY_CLAUSES = 2_000_000
Costs = Sequence[tuple[int, int]]


def scoring_at_least(shape: Shape, score: int) -> Encoding:
    """An encoding whose models are the valid boards with at least this score."""
    encoding = Encoding(shape, layers=shape.top_value)
    costs = encoding.costs()
    grain = gcd(*(weight for _, weight in costs)) or 1
    costs = [(literal, weight // grain) for literal, weight in costs]
    most = (shape.ceiling - score) // grain
    if most < 0:
        encoding.formula.add()
    elif len(costs) * most <= _MAX_UNARY_CLAUSES and all(weight == 1 for _, weight in costs):
        encoding.formula.at_most([literal for literal, _ in costs], most)
    else:
        _limit_in_binary(encoding.formula, costs, most)
    return encoding


def cnf_text(shape: Shape, score: int) -> str:
    """Satisfiable just when some valid board scores more than `score`."""
    encoding = scoring_at_least(shape, score + 1)
    formula = encoding.formula
    claim = f"each model is a valid board whose {_measure(shape)} is more than {score}"
    header = [*_comments(encoding, claim), f"p cnf {formula.top} {len(formula.clauses)}"]
    return _text(header, formula.clauses)


def wcnf_text(shape: Shape) -> str:
    encoding = Encoding(shape, layers=shape.top_value)
    soft = [[weight, -literal] for literal, weight in encoding.costs()]
    formula, hard = encoding.formula, 1 + sum(weight for weight, _ in soft)
    clauses = [*([hard, *clause] for clause in formula.clauses), *soft]
    claim = f"the best {_measure(shape)} is {shape.ceiling} less the least cost"
    header = [*_comments(encoding, claim), f"p wcnf {formula.top} {len(clauses)} {hard}"]
    return _text(header, clauses)


def drat_text(shape: Shape, optimum: int) -> str:
    """A refutation of `cnf_text(shape, optimum)`."""
    clauses = scoring_at_least(shape, optimum + 1).formula.clauses
    with Solver(name="glucose4", bootstrap_with=clauses, with_proof=True) as solver:
        if solver.solve():
            raise AssertionError(f"a board beats the proved optimum of {shape.title}")
        steps = [step for step in solver.get_proof() if step.strip() != "0"]
    return "\n".join([*steps, "0", ""])


def _measure(shape: Shape) -> str:
    return "raw score" if shape.weights is None else "weighted sum"


def _comments(encoding: Encoding, claim: str) -> list[str]:
    shape = encoding.shape
    lines = [
        f"c {shape.title}: {claim}",
        f"c variable {TRUE} is true and {FALSE} is false",
        "c each cell's variables for the values 1, 2, ... follow; a grid's are in reading order",
    ]
    for cell, degree in enumerate(shape.degrees.tolist()):
        values = range(1, min(degree + 1, shape.top_value) + 1)
        literals = " ".join(str(encoding.holds(cell, value)) for value in values)
        lines.append(f"c cell {printable(shape.nodes[cell]) if shape.nodes else cell}: {literals}")
    return lines


def _text(header: list[str], clauses: Iterable[list[int]]) -> str:
    return "\n".join([*header, *(f"{' '.join(map(str, clause))} 0" for clause in clauses), ""])


def _limit_in_binary(formula: Formula, costs: Costs, most: int) -> None:
    """Add up the weights with full adders, as Joost Warners did, and compare the total."""
    width = max(most, sum(weight for _, weight in costs)).bit_length()
    total, carries = [], list[int]()
    for place in range(width):
        column = carries + [literal for literal, weight in costs if weight >> place & 1]
        carries, done = [], 0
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
    digit, carry = formula.variable(), formula.variable()
    for case in range(8):
        differs = [-literal if case >> n & 1 else literal for n, literal in enumerate(inputs)]
        formula.add(*differs, digit if case.bit_count() & 1 else -digit)
        formula.add(*differs, carry if case.bit_count() > 1 else -carry)
    return digit, carry
