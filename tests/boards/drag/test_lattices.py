import numpy as np
import pytest

from symfold.boards.drag.grid import Grid
from symfold.boards.drag.lattices import LATTICES, NARROW, banned_like
from symfold.boards.drag.starts import patched_pattern
from symfold.boards.drag.techniques import WALK
from symfold.boards.model.board import Board
from symfold.boards.model.shape import hexagon
from symfold.boards.model.symmetry import images

SHAPE = hexagon(12)
INNER = SHAPE.rings > max(NARROW)


def strays(values, banned):
    return np.count_nonzero(banned[INNER] >> np.minimum(values[INNER], 5) & 1)


def start(lattice):
    rng = np.random.default_rng(0)
    return patched_pattern(SHAPE, lattice.random_pattern(rng), rng, ties=1)


@pytest.mark.parametrize("lattice", LATTICES)
def test_the_lattice_is_recognised_in_every_image(lattice):
    for image in images(start(lattice)):
        banned = banned_like(image, NARROW)
        assert strays(image.values, banned) == 0
        assert not banned[SHAPE.rings == 1].any()
        shares = [np.mean(banned[INNER] >> value & 1) for value in range(1, 6)]
        assert shares == pytest.approx([6 / 7, 5 / 7, 5 / 7, 5 / 7, 0], abs=0.02)


def test_a_value_that_follows_no_lattice_is_left_free():
    values = start(LATTICES[0]).values
    swapped = np.select([values == 3, values == 4], [4, 3], values)
    banned = banned_like(Board(SHAPE, swapped), NARROW)
    assert np.bitwise_or.reduce(banned) == 1 << 1 | 1 << 2


def test_a_hot_walk_keeps_to_the_lattice_only_if_told_to():
    board = start(LATTICES[0])
    banned = banned_like(board, NARROW)
    counts = []
    for bans in (banned, 0 * banned):
        grid = Grid(board, WALK)
        grid.ban(bans)
        grid.walk(np.arange(SHAPE.size), 300_000, 1.0, 1.0)
        counts.append(strays(grid.values, banned))
    assert counts[0] < 5 < 10 < counts[1]
