"""The comments of a DIMACS file, which say what each kind of variable and clause means."""

from textwrap import wrap

from symfold.boards.sat.encoding import Encoding
from symfold.boards.sat.formula import FALSE, TRUE
from symfold.text.escape import printable

_RULE = (
    "The rule: a cell that holds k has a neighbour that holds each of 1 to k-1. So a cell with d "
    "neighbours holds at most d+1, and has no variable for more. No symmetry is broken."
)
_IDENTITY = (
    "A cell that holds k uses k-1 of its edges, one to each lower value. Every other edge is a "
    "penalty: it joins equal values, or is a further edge from a cell to the same lower value. "
    "So raw score + penalty = edges, where the raw score is the sum less the number of cells."
)
_FIRST_LAYERS = (
    "Only the values up to {layers} are encoded, and a cell with no true variable holds something "
    "higher. Only the penalties whose lower end holds at most {layers} are counted. Every valid "
    "board gives a model of the rule, in which no more than its whole penalty is counted."
)
_RULE_CLAUSES = [
    "one value: (-a -b) for two values of a cell; and (a b ...) over all its values, unless it may "
    "hold a value that is not encoded",
    "support: for a cell and a value k, the cell holds at most k, or some neighbour holds k",
]
_PENALTY_CLAUSES = [
    "equal: (p -a -b), the edge p is a penalty if both its ends hold the same value",
    "doubled: (p -a -b ...), if two neighbours hold k and the cell holds more, then the edge p to "
    "the later of the two, in a fixed order, is a penalty",
]
_SHORTFALL_CLAUSES = [
    "shortfall: (s a b ...), s is true unless the cell holds a value that is worth at least some "
    "level. It costs the step from the level below. A cell has an s for each level but its lowest",
]
_SHORTHAND = (
    "shorthand: (-x a b ...) and (x -a), (x -b) ... make x equal to the or of more than 8 "
    "literals, and x then stands for them in the clauses above"
)
_RESTRICTION = (
    "The claim is only about the boards that keep to a restriction, which is clauses {first} to "
    "{last}. Each of these variables chooses one way to keep to it, and one must be true: "
    "{choices}. Under its choice s, (-s -a) forbids a value that the marks exclude, (-s a b ...) "
    "asks for one that they allow, and (-s -a b) with (-s a -b) gives the same value to two cells "
    "that a symmetry exchanges. Where there are several ways to have the symmetry, those that are "
    "images of an earlier one, marks and all, are left out."
)
UNARY_LIMIT = (
    "a sequential counter (Carsten Sinz), from PySAT. Each of its variables is forced true once "
    "some number of the first so many costs are true, and its clauses forbid one too many"
)
BINARY_LIMIT = (
    "full adders (Joost Warners). Each has a digit and a carry variable, and 16 clauses for its "
    "truth table. They add up the costs in binary, and the last clauses compare the total with "
    "the limit"
)


def comments(encoding: Encoding, claim: str, costs: list[tuple[int, int]]) -> list[str]:
    """The notes on the rule and the costs. Call this before a limit is added to the formula."""
    shape = encoding.shape
    formula = encoding.formula
    lines = paragraph(f"{shape.title}: {claim}")
    lines += paragraph(_RULE)
    if shape.weights is None:
        lines += paragraph(_IDENTITY)
    if encoding.layers < shape.top_value:
        lines += paragraph(_FIRST_LAYERS.format(layers=encoding.layers))
    if encoding.charged < encoding.layers:
        lines += paragraph(
            f"The question counts only the penalties through layer {encoding.charged}."
        )
    lines += paragraph(
        f"Clause 1 makes variable {TRUE} true, so {FALSE} is false. Clauses 2 to "
        f"{len(formula.clauses)} are of these kinds, less those that a constant satisfies:"
    )
    cost_clauses = _PENALTY_CLAUSES if shape.weights is None else _SHORTFALL_CLAUSES
    for kind in [*_RULE_CLAUSES, *cost_clauses, _SHORTHAND]:
        lines += paragraph(f"- {kind}")
    lines += paragraph(
        "Each cell's variables for the values 1, 2, ... follow; a grid's cells are in reading "
        f"order. Then come the costs. Any other variable up to {formula.top} is shorthand."
    )
    names = [printable(name) for name in shape.nodes] or list(map(str, range(shape.size)))
    for cell, degree in enumerate(shape.degrees.tolist()):
        values = range(1, min(degree + 1, encoding.layers) + 1)
        literals = " ".join(str(encoding.holds(cell, value)) for value in values)
        lines.append(f"c cell {names[cell]}: {literals}")
    if shape.weights is not None:
        return lines + [f"c shortfall of {weight}: {literal}" for literal, weight in costs]
    edges = sorted(encoding.penalties.items())
    return lines + [f"c penalty of edge {names[a]} {names[b]}: {flag}" for (a, b), flag in edges]


def restriction_notes(clauses: range, choices: list[int]) -> list[str]:
    listed = " ".join(map(str, choices))
    return paragraph(_RESTRICTION.format(first=clauses[0], last=clauses[-1], choices=listed))


def paragraph(text: str) -> list[str]:
    return wrap(text, 100, initial_indent="c ", subsequent_indent="c   ")
