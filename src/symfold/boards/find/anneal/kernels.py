"""The hot loops of annealing. Boards here may be invalid.

An error is a lower value that a cell lacks. A defect is an equal neighbour or a doubled lower
value. Since raw score = edges - defects + errors, charging a price per error against the score is
the same as charging 1 per defect and that price less 1 per error. This form also fits weights.

The prices rise as the board cools. A missing low value costs more than a missing high one, since
dropping below it loses more. An error that lasts grows dearer until it is mended, and the surcharge
then fades.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from symfold.boards.model.lattice import Ints
from symfold.run.compiled import kernel

Floats = NDArray[np.float64]

NOISE_BITS = 15
OVERTIME_GROWTH, OVERTIME_COOLING = 1.03, 0.97  # of the surcharge and the heat, in each sweep


class Graph(NamedTuple):
    starts: Ints
    neighbours: Ints
    tops: Ints  # each cell's highest value
    rows: Ints  # where each cell's entries start in `CellCounts.seen` and `CellCounts.prices`
    worths: Ints  # of each value, from index 1


class CellCounts(NamedTuple):
    values: Ints
    seen: Ints  # at `rows[cell] + value`: the neighbours that hold it, for values below the top
    errors: Ints  # of each cell
    prices: Floats  # at `rows[cell] + value`: the price of lacking it


class Schedule(NamedTuple):
    """A stretch of cooling, with temperatures and prices in units of score."""

    sweeps: int
    overtime: int  # further sweeps at most: a quench, in which prices only rise
    first_heat: float
    last_heat: float
    first_price: float
    last_price: float
    slope: float  # added to a price for each layer between the missing value and the cell's top
    surcharge: float  # added to an error's price in each sweep that it lasts
    fade: float  # the part of the surcharges that is dropped in each sweep


@kernel
def assign(graph: Graph, counts: CellCounts, cell: int, new: int) -> int:
    """Give a cell a value, and return the change in the number of errors."""
    values = counts.values
    seen = counts.seen
    errors = counts.errors
    rows = graph.rows
    old = values[cell]
    change = -errors[cell]
    values[cell] = new
    errors[cell] = 0
    for lower in range(1, new):
        errors[cell] += seen[rows[cell] + lower] == 0
    change += errors[cell]
    for slot in range(graph.starts[cell], graph.starts[cell + 1]):
        other = graph.neighbours[slot]
        step = 0
        if old < graph.tops[other]:
            seen[rows[other] + old] -= 1
            step += old < values[other] and seen[rows[other] + old] == 0
        if new < graph.tops[other]:
            step -= new < values[other] and seen[rows[other] + new] == 0
            seen[rows[other] + new] += 1
        errors[other] += step
        change += step
    return int(change)


@kernel
def assign_all(graph: Graph, counts: CellCounts, cells: Ints, values: Ints) -> int:
    change = 0
    for index in range(len(cells)):
        change += assign(graph, counts, np.int64(cells[index]), np.int64(values[index]))  # type: ignore[arg-type]
    return change


@kernel
def cool(
    graph: Graph,
    counts: CellCounts,
    cells: Ints,
    schedule: Schedule,
    noise: Floats,
    seed: int,
    least_gain: int,
    best: Ints,
) -> bool:
    """Sweep the cells with heat-bath moves: each takes a value with Boltzmann's probability.

    Only the first `len(best)` cells move; the rest have just their prices kept up. Of the states
    with no error that gain `least_gain` or more, the best goes to `best`. False if there was none.
    """
    starts, neighbours, tops, rows, worths = graph
    values, seen, errors, prices = counts
    relief = np.zeros(len(worths))  # for each value, the price of the errors that it would prevent
    error_count = errors.sum()
    gain = 0
    found = False
    surcharge = schedule.surcharge
    fade = schedule.fade
    random = np.uint64(seed)
    for sweep in range(schedule.sweeps + schedule.overtime):
        progress = min(sweep / schedule.sweeps, 1.0)
        heat = schedule.first_heat + (schedule.last_heat - schedule.first_heat) * progress
        price = schedule.first_price + (schedule.last_price - schedule.first_price) * progress
        if sweep >= schedule.sweeps:
            heat *= OVERTIME_COOLING ** (sweep - schedule.sweeps)
            if error_count == 0 and heat < schedule.last_heat / 3:
                break
            surcharge = surcharge * OVERTIME_GROWTH
            fade = 0.0
        for index in range(len(cells)):
            cell = np.int64(cells[index])
            old = np.int64(values[cell])
            own = rows[cell]
            for lower in range(1, tops[cell]):
                base = price + schedule.slope * (tops[cell] - lower - 1)
                is_error = (lower < old) & (seen[own + lower] == 0)
                prices[own + lower] += (base - prices[own + lower]) * fade + surcharge * is_error
            if index >= len(best):
                continue

            needed = 0.0
            for slot in range(starts[cell], starts[cell + 1]):
                other = neighbours[slot]
                row = rows[other]
                needed += prices[row + old] * ((old < values[other]) & (seen[row + old] == 1))
                if errors[other]:
                    for lower in range(1, min(values[other], tops[cell] + 1)):
                        relief[lower] += prices[row + lower] * (seen[row + lower] == 0)
            relief[old] += needed

            # With Gumbel noise added to each merit, the highest is a draw from Boltzmann's law.
            random = random * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
            draw = np.int64(random >> np.uint64(64 - NOISE_BITS))
            new = old
            highest = -np.inf
            charge = 0.0
            for value in range(1, tops[cell] + 1):
                merit = worths[value] + relief[value] - charge + heat * noise[draw + value]
                relief[value] = 0.0
                charge += prices[own + value] * (seen[own + value] == 0)
                if merit > highest:
                    new = np.int64(value)
                    highest = merit
            if new != old:
                error_count += assign(graph, counts, cell, new)  # type: ignore[arg-type]
                gain += worths[new] - worths[old]
        if error_count == 0 and gain >= least_gain:
            least_gain = gain
            found = True
            for index in range(len(best)):
                best[index] = values[cells[index]]
    return found
