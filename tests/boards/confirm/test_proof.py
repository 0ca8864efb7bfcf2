"""The second prover against brute force, published optima and the best known boards."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from brute_boards import best_boards

from symfold import Board, is_valid, parse_shape, read_boards
from symfold.boards.confirm import diagram, proof, walk
from symfold.boards.confirm.diagram import Means, Refinement, Shelf
from symfold.boards.confirm.kernels import COST_SHIFT, VALUE, Level
from symfold.boards.confirm.proof import board_below, board_within, stages
from symfold.boards.confirm.walk import Stage, Walk, distances

EXAMPLES = Path(__file__).parents[3] / "examples" / "boards"


def assert_least_penalty(name, least, find):
    """`find` takes a budget."""
    assert least == 0 or find(least - 1) is None
    board = Board(parse_shape(name), find(least))
    assert is_valid(board)
    assert board.penalty == least


def finder(name):
    shape = parse_shape(name)
    return lambda budget: board_below(shape.kind, shape.height, budget + 1, Means())


@pytest.mark.parametrize(
    "name", ["hex:1", "hex:2", "square:1", "square:2", "square:3", "triangle:1", "triangle:3"]
)
def test_brute_force_agrees(name):
    shape = parse_shape(name)
    assert_least_penalty(name, len(shape.edges) - best_boards(shape)[0], finder(name))


@pytest.mark.parametrize(
    ("name", "total"),  # Rokicki's write-up, OEIS A228882 and A337433
    [
        *[("hex:3", 58), ("hex:4", 124), ("hex:5", 208), ("hex:6", 318)],
        *[("square:6", 93), ("square:7", 128), ("square:8", 170)],
        *[("triangle:4", 26), ("triangle:5", 43), ("triangle:6", 62)],
    ],
)
def test_published_optima(name, total):
    shape = parse_shape(name)
    assert_least_penalty(name, len(shape.edges) + shape.size - total, finder(name))


def test_a_claim_far_too_high_gets_a_board():
    board = Board(parse_shape("hex:4"), board_below("hex", 4, 10**9, Means()))
    assert is_valid(board)


@pytest.mark.parametrize(("name", "least"), [("hex:5", 9), ("square:7", 5), ("triangle:6", 4)])
def test_stages_in_any_order_and_any_means_give_the_same_answer(name, least, monkeypatch):
    monkeypatch.setattr(proof, "_DIVES", 0)
    monkeypatch.setattr(diagram, "MOVES_PER_BATCH", 200)
    monkeypatch.setattr(walk, "SLOTS_PER_WORD", 7)  # so that closed stages need two words
    shape = parse_shape(name)
    route = Walk(shape.kind, shape.height)
    rng = random.Random(least)
    plan = []
    for layer in range(1, len(route.steps) + 1):
        plan += [Stage(rng.randint(1, layer), rng.randint(1, 5), rng.random() < 0.5) for _ in "ab"]
        plan.append(Stage(layer, 99, True))
    with ThreadPoolExecutor(2) as pool:
        means = Means(segment_bytes=2000, spread=pool.map)
        assert_least_penalty(name, least, lambda budget: board_within(route, budget, plan, means))


@pytest.mark.parametrize("name", ["hex:7", "square:6", "square:7", "triangle:7", "triangle:8"])
def test_the_walk_has_the_shapes_edges_and_a_rotation_shifts_its_sectors(name):
    shape = parse_shape(name)
    route = Walk(shape.kind, shape.height)
    number = {cell: index for index, cell in enumerate(sorted(route.lap))}
    links = route.links(Stage(1, 99, True))
    for turn, cell in enumerate(route.lap):
        linked = sorted(number[route.lap[other]] for other in links[turn])
        assert tuple(linked) == shape.neighbours[number[cell]]
    away = [distances(shape.kind, shape.height, cell) for cell in route.lap]
    size = len(away) // route.sides
    for turn in range(size * (route.sides - 1)):
        assert away[turn + size] == (away[turn][-1], *away[turn][:-1])
    for turn, others in route.links(Stage(1, 99, False)).items():
        assert all(abs(other - turn) <= 2 * size for other in others)


def cost_as_a_path(route, values, budget):
    """What layer 1, open and then closed, charges one board. None if the limits cut it off."""
    one = np.arange(2, dtype=np.int32)
    extra = [cell for cell in route.lap if route.sector[cell] == 0]
    with closing(Shelf()) as coarse, closing(Shelf()) as opened, closing(Shelf()) as closed:
        for turn, cell in enumerate([*route.lap, route.lap[0], *extra]):
            coarse[turn] = Level(one, one[:1], np.int32([values[cell]]), np.int16([budget]))
        for old, new in ((coarse, opened), (opened, closed)):
            stage = Stage(1, 99, new is closed)
            if not Refinement(old, route, stage, budget, Means()).build(new, None):
                return None
        labels = [closed[turn].labels.item() for turn in range(route.restart)]
    assert [label & VALUE for label in labels] == [values[cell] for cell in route.lap]
    return sum(label >> COST_SHIFT for label in labels)


def test_some_rotation_of_a_large_board_fits_the_limits_at_exactly_its_cost():
    (board,) = [b for b in read_boards(EXAMPLES / "hexagons.txt") if b.shape.name == "hex:18"]
    ones = board.values == 1
    cost = int(ones[board.shape.edges].any(axis=1).sum() - (~ones).sum())
    route = Walk("hex", 18)
    assert len(route.visits(Stage(1, 99, True))[0].own) == 2
    away = {cell: distances("hex", 18, cell) for cell in sorted(route.lap)}
    value_at = dict(zip(away.values(), board.values.tolist(), strict=True))
    turned = ({cell: value_at[d[k:] + d[:k]] for cell, d in away.items()} for k in range(6))
    assert cost in (cost_as_a_path(route, values, cost) for values in turned)


def test_the_plan_closes_every_layer_in_all_the_rings():
    plan = stages(Walk("hex", 27))
    assert {Stage(layer, 27, True) for layer in range(1, 7)} <= set(plan)
