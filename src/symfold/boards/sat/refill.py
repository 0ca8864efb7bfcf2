"""Re-solving some cells of a valid board exactly, while the others keep their values."""

import math
from collections import Counter as Tally
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from symfold.boards.model.board import Board
from symfold.boards.sat.cores import CoreFinder, Objective, finish
from symfold.boards.sat.encoding import Encoding, costly_layers

_CORE_CONFLICTS = 600


class Refill(NamedTuple):
    board: Board
    is_exact: bool  # whether no filling of the cells is better
    effort: float  # of the search for cores


def refill(
    board: Board,
    cells: Sequence[int],
    conflicts: int,
    rng: np.random.Generator,
    most_effort: float = math.inf,
) -> Refill:
    """A board no worse that differs only in the cells.

    Among equals it tends to return another board than the given one, so that a search can drift.
    """
    shape = board.shape
    values = board.values.tolist()
    layers = costly_layers(shape)
    above = range(layers + 1, shape.top_value + 1)
    choices = [(value,) if value <= layers else above for value in range(shape.top_value + 1)]
    allowed: list[Collection[int] | None] = [choices[value] for value in values]
    for cell in cells:
        allowed[cell] = range(1, shape.top_value + 1)
    touched = {other for cell in cells for other in (cell, *shape.neighbours[cell])}
    ruled = rng.permutation(sorted(touched)).tolist()
    edges = [(a, b) for a in ruled for b in shape.neighbours[a] if a < b or b not in touched]
    held = _cost(board, ruled, edges, layers)

    cores: list[Sequence[int]] = []
    effort = 0.0
    for depth in sorted({min(2, layers), layers}) if shape.weights is None else [layers]:
        encoding = Encoding(shape, layers=depth, allowed=allowed, ruled=ruled)
        costs = encoding.costs() if shape.weights else [(encoding.penalty(*e), 1) for e in edges]
        objective = Objective(encoding.formula, costs)
        objective.replay(cores)
        finder = CoreFinder(objective)
        model = finder.raise_bound(held, _CORE_CONFLICTS, most_effort - effort)
        effort += finder.effort
        cores = objective.cores
    if model:
        return Refill(encoding.decode(model, board), True, effort)
    if objective.bound == held or shape.weights or effort >= most_effort:
        return Refill(board, objective.bound == held, effort)
    objective.limit(held - 1)
    answer = finish(encoding.formula, conflicts)
    if isinstance(answer, list):
        return Refill(encoding.decode(answer, board), False, effort)
    return Refill(board, answer is False, effort)


def _cost(board: Board, ruled: list[int], edges: list[tuple[int, int]], layers: int) -> int:
    """What the window's objective charges the board as it stands."""
    shape = board.shape
    values = board.values.tolist()
    if weights := shape.weights:
        return sum(
            max(weights[: min(len(shape.neighbours[cell]) + 1, shape.top_value)])
            - weights[values[cell] - 1]
            for cell in ruled
        )
    cost = sum(values[a] == values[b] <= layers for a, b in edges)
    for cell in ruled:
        seen = Tally(values[other] for other in shape.neighbours[cell])
        cost += sum(count - 1 for k, count in seen.items() if k < values[cell] and k <= layers)
    return cost
