"""The layers above a diagram's, by SAT.

A beam loses its way in the fourth layer of a large grid, whose stripes cross the course. So Kissat
gets the diagram as clauses, and chooses a path and the layers above it together.
"""

import numpy as np

from symfold.boards.beam.course import Course
from symfold.boards.beam.diagram import Diagram
from symfold.boards.diagrams.kernels import SOURCE, TARGET, VALUE
from symfold.boards.model.lattice import Ints
from symfold.boards.sat.cores import finish
from symfold.boards.sat.encoding import costly_layers
from symfold.boards.sat.formula import FALSE, TRUE, Formula
from symfold.boards.sat.rows import layer_rows, stacked, truth

_DEPTH = 6  # the top layers may waste only the edges whose cells' rings add up to less


def complete_path(
    diagram: Diagram, course: Course, layers: int, budget: int, conflicts: int
) -> Ints | None:
    """The values, in the course's order, of a board that has the diagram's first `layers`.

    It costs at most the budget, and its 0s are to be filled greedily. The answer is None if no such
    board turns up. The grid has no cap, no weights and no wrap.
    """
    shape = course.shape
    formula = Formula()
    taken = _path_literals(formula, diagram)
    values = np.arange(layers + 1, costly_layers(shape) + 1)

    is_low = diagram.arcs[:, VALUE] > 0
    may_be_high = np.bincount(diagram.turns, ~is_low) > 0
    may_hold = np.column_stack(
        [np.bincount(diagram.turns, is_low) > 0, course.options[:, values - 1]]
    )
    is_open = may_hold & may_be_high[:, None]
    literals = np.full(may_hold.shape, FALSE)  # by turn: it is low, and it holds each of the values
    literals[~may_be_high, 0] = TRUE
    literals[is_open] = formula.variables(int(is_open.sum()))
    implied = literals[diagram.turns, 0] * np.where(is_low, 1, -1)
    _add_equivalences(formula, implied[implied != TRUE], taken[implied != TRUE])

    holds = np.full((shape.size + 1, 1 + len(values)), FALSE)
    holds[:-1, 0] = TRUE
    holds[course.cells] = literals
    slack = budget - diagram.cost
    penalties = np.full(len(shape.edges) + 1, FALSE)
    costly = np.flatnonzero(shape.rings[shape.edges].sum(axis=1) < _DEPTH * (slack > 0))
    turn_of = np.zeros(shape.size, dtype=np.int64)
    turn_of[course.cells] = np.arange(len(course.cells))
    penalties[costly] = formula.variables(len(costly))
    blocks = []
    for column, value in enumerate(values.tolist(), 2):
        is_ruled = holds[:-1, 0] != TRUE
        blocks += layer_rows(shape, holds[:, :column], penalties, is_ruled, shape.degrees >= value)
    formula.add_rows(stacked(blocks))

    excess_turns, excess = _excess_literals(formula, diagram, taken)
    turns = np.concatenate([turn_of[shape.edges[costly]].max(axis=1), excess_turns])
    losses = np.concatenate([penalties[costly], excess])
    formula.at_most(losses[np.argsort(turns, kind="stable")].tolist(), slack)
    model = finish(formula, conflicts)
    if not isinstance(model, list):
        return None
    return diagram.path(truth(taken, model)) + truth(literals[:, 1:], model) @ values


def _path_literals(formula: Formula, diagram: Diagram) -> Ints:
    """A literal for each arc, with clauses by which the true ones form paths from end to end.

    A run of arcs with no fork and no junction shares one variable.
    """
    sources = diagram.arcs[:, SOURCE]
    targets = diagram.arcs[:, TARGET]
    nodes = len(diagram.to_go)
    is_branch = np.bincount(sources)[sources] > 1
    is_junction = np.bincount(targets)[targets] > 1

    # Nodes are named from 0, and arcs after them. Each takes the name of the start of its run.
    arc_names = nodes + np.arange(len(sources))
    names = np.concatenate([np.arange(nodes), np.where(is_branch, arc_names, sources)])
    names[targets[~is_junction]] = arc_names[~is_junction]
    while (names != names[names]).any():
        names = names[names]
    starts = np.flatnonzero(names == np.arange(len(names)))
    variables = np.zeros(len(names), dtype=np.int64)
    variables[starts] = formula.variables(len(starts))
    reached, taken = np.split(variables[names], [nodes])

    formula.add(int(reached[0]))
    _add_equivalences(formula, reached[sources[is_branch]], taken[is_branch])
    _add_equivalences(formula, reached[targets[is_junction]], taken[is_junction])
    return taken


def _add_equivalences(formula: Formula, wholes: Ints, parts: Ints) -> None:
    """Each literal in `wholes` is true just when one of the `parts` listed beside it is."""
    formula.add_rows(np.column_stack([wholes, -parts]))
    by_whole = np.argsort(wholes, kind="stable")
    heads, starts = np.unique(wholes[by_whole], return_index=True)
    literals = np.insert(parts[by_whole], starts, -heads)
    formula.add_runs(literals, np.diff(starts, append=len(parts)) + 1)


def _excess_literals(formula: Formula, diagram: Diagram, taken: Ints) -> tuple[Ints, Ints]:
    """Literals that count what a path costs beyond the diagram's best, and their turns."""
    excess = diagram.excess
    all_turns = [np.zeros(0, dtype=np.int64)]
    all_literals = [np.zeros(0, dtype=np.int64)]
    for least in range(1, excess.max() + 1):
        turns, number = np.unique(diagram.turns[excess >= least], return_inverse=True)
        literals = formula.variables(len(turns))
        formula.add_rows(np.column_stack([literals[number], -taken[excess >= least]]))
        all_turns.append(turns)
        all_literals.append(literals)
    return np.concatenate(all_turns), np.concatenate(all_literals)
