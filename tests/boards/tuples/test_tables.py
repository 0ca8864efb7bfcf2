from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from symfold.boards.model import lattice
from symfold.boards.model.patterns import repaired
from symfold.boards.model.shape import hexagon
from symfold.boards.tuples.tables import (
    AGAINST_BORDER,
    AGAINST_CORNER,
    BORDER,
    CORNER,
    INTERIOR,
    INVALID,
    table,
)
from symfold.text.errors import InputError

SIZES = {
    INTERIOR: 173_506,
    AGAINST_BORDER: 74_382,
    AGAINST_CORNER: 31_228,
    BORDER: 1_718,
    CORNER: 230,
}


@pytest.mark.parametrize(("position", "size"), SIZES.items())
def test_the_tables_have_the_known_sizes(position, size):
    found = table(position)
    assert len(found) == found.counts.flat[0] == size


def test_all_the_look_ups_fit_in_128_mib():
    arrays = [a for p in SIZES for a in (table(p).least, table(p).counts, table(p).free_counts)]
    assert sum(array.nbytes for array in arrays) < 64 << 20


def test_the_corner_table_is_the_definition_spelt_out():
    def lacks(value, *seen):
        return len(set(range(1, value)) - set(seen))

    expected = {
        (centre, a, b, c)
        for centre, a, b, c in product(range(1, 8), repeat=4)
        if not lacks(centre, a, b, c)
        and lacks(a, centre, b) <= 2
        and lacks(b, centre, a, c) <= 3
        and lacks(c, centre, b) <= 2
    }
    assert set(map(tuple, table(CORNER).completions([0] * 4).values.tolist())) == expected


def placed_tuples(board):
    """Each cell's tuple, with its position, turned so that the border comes where tables put it."""
    shape = board.shape
    for cell, place in enumerate(shape.places):
        ring = shape.cells_at(place + np.array(lattice.HEX_STEPS)).tolist()
        count = int(shape.degrees[cell])
        turns = [turn for at in range(6) if -1 not in (turn := (ring + ring)[at : at + count])]
        by_degrees = {tuple(shape.degrees[turn].tolist()): turn for turn in turns}
        position, turn = {3: CORNER, 4: BORDER, 6: INTERIOR}[count], turns[0]
        for degrees, tighter in (
            ((4, 4, 6, 6, 6, 6), AGAINST_BORDER),
            (
                (3, 4, 6, 6, 6, 4),
                AGAINST_CORNER,
            ),
        ):
            if degrees in by_degrees:
                position, turn = tighter, by_degrees[degrees]
        yield position, board.values[[cell, *turn]].tolist()


@given(st.integers(3, 5), st.integers(0, 10**6))
def test_a_valid_board_is_made_of_tuples_that_add_up_to_its_penalty(order, seed):
    shape = hexagon(order)
    board = repaired(shape, np.random.default_rng(seed).integers(1, 8, shape.size))
    halves = 0
    for position, values in placed_tuples(board):
        found = table(position).completions(values)
        assert found.values.tolist() == [values]
        halves += int(found.half_penalties[0])
    assert halves == 2 * board.penalty


@given(st.lists(st.sampled_from([0, 0, 1, 2, 3, 4, 5, 6, 7]), min_size=7, max_size=7))
def test_completions_match_what_is_known_and_come_cheapest_first(known):
    interior = table(INTERIOR)
    found, key = interior.completions(known), tuple(known)
    halves = found.half_penalties.tolist()
    assert ((found.values == known) | (np.array(known) == 0)).all()
    assert halves == sorted(halves)
    assert interior.counts[key] == len(halves)
    assert interior.free_counts[key] == found.free == halves.count(0)
    assert interior.least[key] == min(halves, default=INVALID)


def test_a_strong_link_is_a_support_with_no_double():
    found = table(INTERIOR).completions([4, 1, 2, 2, 3, 4, 5])
    assert found.strong_links.tolist() == [0b001001]
    assert found.half_penalties.tolist() == [3]


@pytest.mark.parametrize("known", [[0, 0, 0], [8, 0, 0, 0], [-1, 0, 0, 0]])
def test_a_look_up_that_does_not_fit_is_refused(known):
    with pytest.raises(InputError, match="4 values"):
        table(CORNER).completions(known)
