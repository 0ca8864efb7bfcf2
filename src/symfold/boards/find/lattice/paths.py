"""The paths of a diagram as clauses."""

from itertools import pairwise

import numpy as np

from symfold.boards.diagrams.rows import SOURCE, TARGET, VALUE
from symfold.boards.find.beam.diagram import Diagram
from symfold.boards.model.lattice import Ints
from symfold.boards.sat.formula import FALSE, TRUE, Formula


def path_literals(formula: Formula, diagram: Diagram) -> Ints:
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


def low_literals(formula: Formula, diagram: Diagram, taken: Ints) -> Ints:
    """By turn, a literal for whether the path gives the cell its value.

    Cells that depend on the same arcs, as along a stripe, share a variable.
    """
    is_low = diagram.arcs[:, VALUE] > 0
    may_be_low = np.bincount(diagram.turns, is_low) > 0
    may_be_high = np.bincount(diagram.turns, ~is_low) > 0
    literals = np.where(may_be_low, TRUE, FALSE)
    levels = list(pairwise(np.searchsorted(diagram.turns, np.arange(len(literals) + 1)).tolist()))
    literal_of: dict[frozenset[int], int] = {}
    for turn in np.flatnonzero(may_be_low & may_be_high).tolist():
        level = slice(*levels[turn])
        lows = frozenset(taken[level][is_low[level]].tolist())
        if lows not in literal_of:
            highs = frozenset(taken[level][~is_low[level]].tolist())
            literal_of[lows] = formula.variable()
            literal_of[highs] = -literal_of[lows]
            for arcs in (lows, highs):
                formula.add(-literal_of[arcs], *arcs)
                formula.clauses += [[literal_of[arcs], -arc] for arc in arcs]
        literals[turn] = literal_of[lows]
    return literals


def excess_literals(formula: Formula, diagram: Diagram, taken: Ints) -> dict[int, list[int]]:
    """By turn, literals that count what the path costs there beyond the diagram's best."""
    excess = diagram.excess
    by_turn: dict[int, list[int]] = {}
    for least in range(1, excess.max() + 1):
        turns, number = np.unique(diagram.turns[excess >= least], return_inverse=True)
        literals = formula.variables(len(turns))
        formula.add_rows(np.column_stack([literals[number], -taken[excess >= least]]))
        for turn, literal in zip(turns.tolist(), literals.tolist(), strict=True):
            by_turn.setdefault(turn, []).append(literal)
    return by_turn


def _add_equivalences(formula: Formula, wholes: Ints, parts: Ints) -> None:
    """Each literal in `wholes` is true just when one of the `parts` listed beside it is."""
    formula.add_rows(np.column_stack([wholes, -parts]))
    by_whole = np.argsort(wholes, kind="stable")
    heads, starts = np.unique(wholes[by_whole], return_index=True)
    literals = np.insert(parts[by_whole], starts, -heads)
    formula.add_runs(literals, np.diff(starts, append=len(parts)) + 1)
