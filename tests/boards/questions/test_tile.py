from itertools import product

import numpy as np
import pytest

from symfold.boards.model.check import is_valid
from symfold.boards.model.lattice import STEPS, point_group
from symfold.boards.model.shape import hexagon, square
from symfold.boards.prove.optimal_boards import distinct, optimal_boards
from symfold.boards.questions.tile import Pattern, best_cut, tile
from symfold.boards.search.goal import Goal
from symfold.boards.tiling.torus import Torus
from symfold.text.errors import InputError

IDEAL = Pattern("hex", tuple(tuple((r + 2 * c) % 7 + 1 for c in range(7)) for r in range(7)))


def keeps_the_rule(grid, rows):
    def at(r, c):
        return rows[r % len(rows)][c % len(rows[0])]

    return all(
        {at(r + down, c + right) for down, right in STEPS[grid]}.issuperset(range(1, at(r, c)))
        for r, c in product(range(len(rows)), range(len(rows[0])))
    )


def plane_class(grid, rows):
    """The least view, in a window that holds every image's period, of a pattern of the plane."""
    values = np.array(rows)
    window = np.argwhere(np.ones((side := np.lcm(*values.shape), side)))
    return min(
        tuple(values[tuple(((window @ matrix + shift) % values.shape).T)].tolist())
        for matrix in point_group(grid)
        for shift in np.argwhere(values)
    )


@pytest.mark.parametrize(
    ("grid", "height", "width", "cap"),
    [
        ("square", 2, 3, 4),
        ("square", 2, 4, 2),
        ("hex", 1, 6, 3),
        ("hex", 2, 4, 3),
        ("king", 2, 3, 3),
    ],
)
def test_the_patterns_agree_with_brute_force_on_the_plane(grid, height, width, cap):
    periods = product(product(range(1, cap + 1), repeat=width), repeat=height)
    valid = [rows for rows in periods if keeps_the_rule(grid, rows)]
    total = max(map(np.sum, valid))
    expected = {plane_class(grid, rows) for rows in valid if np.sum(rows) == total}
    torus = Torus(grid, height, width, cap)
    found = distinct(
        optimal_boards(Goal(torus.shape), total - height * width), torus.canonical, 1000
    )
    classes = [plane_class(grid, board.values.reshape(height, width)) for board in found]
    assert sorted(classes) == sorted(expected)


def test_period_seven_wastes_no_edge_and_the_ideal_pattern_comes_first():
    tiling = tile("triangle", (7, 7), listed=5, workers=1)
    assert (tiling.optimal, tiling.complete, len(set(tiling.patterns))) == (True, False, 5)
    assert all(p.penalty == 0 and keeps_the_rule("hex", p.rows) for p in tiling.patterns)
    assert all(sorted(row) == [1, 2, 3, 4, 5, 6, 7] for row in tiling.patterns[0].rows)


def test_a_cut_pattern_is_valid_and_loses_only_at_the_border():
    board = best_cut([IDEAL], hexagon(6), seed=0, tries=600)
    assert is_valid(board)
    assert board.penalty <= 30  # the number of border cells


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: tile("cube", (2, 2)), "not a grid"),
        (lambda: tile("hex", (0, 2)), "1 or more"),
        (lambda: tile("hex", (31, 30)), "limit of 900"),
        (lambda: tile("hex", (7, 7), cut=square(4)), "not cut from the hex grid"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_progress_names_the_grid_and_the_period():
    trace = []
    tile("square", (2, 3), workers=1, on_progress=trace.append)
    assert all("square grid, period 2x3" in each.stage and not each.results for each in trace)
