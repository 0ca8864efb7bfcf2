import itertools

import numpy as np
import pytest

from symfold.boards import drag
from symfold.boards.drag import starting_boards
from symfold.boards.drag.refill import best_values, keeps_rule, neighbour_table
from symfold.boards.model import patterns, structure
from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid, violations
from symfold.boards.model.shape import hexagon
from symfold.boards.model.symmetry import canonical
from symfold.text.errors import InputError


@pytest.mark.parametrize("order", [1, 2, 3, 4, 5, 9, 30])
def test_starting_boards_are_valid_distinct_and_best_first(order):
    boards = starting_boards(hexagon(order), np.random.default_rng(order), 8)
    assert all(map(is_valid, boards))
    assert len(set(map(canonical, boards))) == len(boards) >= (1 if order < 3 else 4)
    scores = [board.raw for board in boards]
    assert scores == sorted(scores, reverse=True)


def test_patches_beat_a_pattern_that_is_only_cut():
    shape, rng = hexagon(20), np.random.default_rng(0)
    cut = max(patterns.first_board(shape, rng).raw for _ in range(8))
    assert starting_boards(shape, rng, 8)[0].raw > cut


@pytest.mark.parametrize("triangles", [True, False])
def test_the_pattern_has_triangles_or_long_chains(triangles):
    shape, rng = hexagon(8), np.random.default_rng(0)
    for _ in range(10):
        board = drag.ideal_pattern(shape, rng, triangles=triangles)
        loops = {len(cells) for kind, cells in structure.chains(board) if kind == "loop"}
        assert loops == ({3} if triangles else set())
        assert {shape.rings[fault.cell] for fault in violations(board)} == {1}


@pytest.mark.parametrize("order", [1, 2, 3, 6, 12])
@pytest.mark.parametrize("seed", range(4))
def test_the_stages_give_a_starting_board(order, seed):
    shape, rng = hexagon(order), np.random.default_rng(seed)
    pattern = drag.ideal_pattern(shape, rng)
    sides = drag.patched_sides(pattern, rng)
    corners = drag.patched_corners(sides, rng)
    inner = shape.rings > 2
    assert (sides.values.clip(1, 5) == pattern.values.clip(1, 5))[inner].all()
    assert is_valid(corners)
    expected = starting_boards(shape, np.random.default_rng(seed), 1)
    assert [canonical(drag.filled_chains(corners))] == expected


def test_only_a_pattern_gets_side_patches():
    rng = np.random.default_rng(0)
    with pytest.raises(InputError, match="ideal_pattern"):
        drag.patched_sides(starting_boards(hexagon(5), rng, 1)[0], rng)


@pytest.mark.parametrize("seed", range(3))
def test_refilling_agrees_with_brute_force(seed):
    shape, rng = hexagon(3), np.random.default_rng(seed)
    values, free = np.minimum(patterns.first_board(shape, rng).values, 5), [0, 1, 3, 4]

    def score(cells):
        near = [{cells[other] for other in others} for others in shape.neighbours]
        if not all(set(range(1, value)) <= seen for value, seen in zip(cells, near, strict=True)):
            return 0
        return cells.sum() + (cells[shape.edges] == 5).all(axis=1).sum()

    result, best = best_values(values, neighbour_table(shape), np.array(free), rng), 0
    for values[free] in itertools.product(range(1, 6), repeat=4):
        best = max(best, score(values))
    assert score(result) == best


def test_the_quick_check_agrees_with_the_checker():
    shape = hexagon(4)
    board = starting_boards(shape, np.random.default_rng(0), 1)[0]
    verdicts = set()
    for cell, value in itertools.product(range(shape.size), [*range(1, 10), 70]):
        changed = Board(shape, np.where(np.arange(shape.size) == cell, value, board.values))
        verdicts.add((keeps_rule(changed.values, neighbour_table(shape)), is_valid(changed)))
    assert verdicts == {(True, True), (False, False)}


def test_a_corner_that_cannot_be_filled_is_reported():
    shape = hexagon(2)
    fives = np.full(7, 5)
    assert (
        best_values(fives, neighbour_table(shape), np.array([0]), np.random.default_rng(0)) is None
    )
