"""The peer: OR-Tools CP-SAT on the plain model, with one Boolean per cell and value."""

from ortools.sat.python import cp_model

from symfold.boards.model.board import Board
from symfold.boards.model.check import verified


def best_score(shape, seconds, workers, seed=0):
    """The score of the best board that CP-SAT finds, or None if it finds none."""
    model = cp_model.CpModel()
    holds = [
        [model.new_bool_var("") for _ in range(min(len(around) + 1, shape.top_value))]
        for around in shape.neighbours
    ]
    for cell, around in enumerate(shape.neighbours):
        model.add_exactly_one(holds[cell])
        for high, literal in enumerate(holds[cell]):
            for low in range(high):
                support = [holds[other][low] for other in around if low < len(holds[other])]
                model.add_bool_or([~literal, *support])
    worth = shape.weights or range(shape.top_value)
    model.maximize(sum(worth[k] * literal for cell in holds for k, literal in enumerate(cell)))

    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.num_workers = workers
    solver.parameters.random_seed = seed
    if solver.solve(model) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return None
    values = [[solver.value(literal) for literal in cell].index(1) + 1 for cell in holds]
    return verified(Board(shape, values)).score
