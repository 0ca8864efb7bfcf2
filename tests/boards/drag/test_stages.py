import itertools
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from symfold.boards import drag
from symfold.boards.drag.chains import with_chain_values
from symfold.boards.drag.grid import Grid
from symfold.boards.drag.lattices import NARROW, WIDE
from symfold.boards.drag.techniques import WALK
from symfold.boards.drag.walks import walked, windowed
from symfold.boards.model import lattice, structure
from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid
from symfold.boards.model.patterns import first_board, repaired
from symfold.boards.model.shape import hexagon, square
from symfold.boards.model.structure import best_run
from symfold.boards.model.symmetry import images
from symfold.text.errors import InputError

techniques = st.sampled_from([each for each in drag.TECHNIQUES.values() if not each.clear])


@st.composite
def boards(draw):
    """Cut patterns, rich in chains and loops, and poor boards from random values."""
    shape = hexagon(draw(st.integers(1, 8)))
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    if draw(st.integers(0, 2)):
        return first_board(shape, rng)
    return repaired(shape, rng.integers(1, 8, shape.size))


def test_the_spiral_runs_clockwise_from_a_corner_to_the_centre():
    assert drag.spiral(hexagon(1)).tolist() == [0]
    assert drag.spiral(hexagon(2)).tolist() == [0, 1, 4, 6, 5, 2, 3]
    shape = hexagon(6)
    cells = drag.spiral(shape)
    assert sorted(cells) == list(range(shape.size))
    assert (lattice.hex_distance(np.diff(shape.places[cells], axis=0)) == 1).all()
    assert (np.diff(shape.rings[cells]) >= 0).all()


@given(boards(), techniques)
def test_a_reduction_is_valid_and_only_lowers_cells_to_1(board, technique):
    for root in range(0, board.shape.size, 7):
        result = drag.reduced(board, root, technique)
        assert is_valid(result)
        assert result.values[root] == 1
        assert set(result.values[result.values != board.values]) <= {1}


@given(boards())
def test_a_reduction_lowers_the_cells_that_a_picture_shows(board):
    for root in range(0, board.shape.size, 5):
        values = board.values.copy()
        values[[root, *structure.dependents(board, root)]] = 1
        assert drag.reduced(board, root).values.tolist() == values.tolist()


def test_several_roots_take_away_a_doubled_support():
    board = Board(hexagon(2), [1, 1, 2, 3, 1, 1, 1])
    assert drag.reduced(board, 0) == drag.reduced(board, 5) == board
    assert drag.reduced(board, [0, 5]).raw == 0
    assert drag.reduced(board, 0, drag.Technique(sole=False)).raw == 0


@given(boards(), st.booleans())
def test_the_stages_run_by_hand_give_what_cycle_gives(board, forward):
    root = drag.roots(board)[-1]
    expected = drag.cycle(board, root)[0 if forward else 1]
    result, met = drag.reduced(board, root), set()
    while result not in met:
        met.add(result)
        result, forward = drag.dragged(result, forward=forward), not forward
    assert drag.stored_form(drag.joined(result)) == expected


@given(boards(), techniques, st.integers(0, 9))
def test_the_stages_compose_with_any_technique(board, technique, seed):
    root = seed * 7 % board.shape.size
    source = drag.stirred(board, technique, seed)
    hollow = drag.reduced(drag.shuffled(source, root, technique, seed), root, technique)
    ends = [drag.settled(hollow, technique, seed, forward=f, source=source) for f in (True, False)]
    by_hand = [drag.stored_form(drag.joined(end)) for end in ends]
    assert by_hand == drag.cycle(board, root, technique, seed)


@given(boards(), st.booleans(), st.booleans())
def test_the_compiled_cycle_of_a_search_is_the_same_as_the_stages(board, sole, local):
    board = drag.filled_chains(board)
    technique = drag.Technique(sole=sole, local=local, highest_root=4)
    for image in images(board)[:2]:
        grid = Grid(image, technique)
        for root in grid.roots()[::9].tolist():
            grid.cycle(root, 1)
            hollow = drag.reduced(image, root, technique)
            assert grid.board == drag.settled(hollow, technique, source=image)
            grid.undo(board.raw)


@given(boards())
def test_cleared_cells_are_refilled_and_the_rest_stay(board):
    root = board.shape.size // 3
    marks = drag.cleared(board, root)
    unknown = [cell for cell, allowed in enumerate(marks.allowed) if allowed is None]
    assert unknown == sorted([root, *board.shape.neighbours[root]])
    result = drag.refilled(marks)
    assert is_valid(result)
    assert set(np.flatnonzero(result.values.clip(1, 5) != board.values.clip(1, 5))) <= set(unknown)


@given(boards(), techniques, st.booleans())
def test_a_trace_replays_move_by_move_and_ends_as_the_cycle_does(board, technique, forward):
    root = drag.roots(board)[0]
    trace = drag.trace(board, root, technique, 3, forward=forward)
    assert trace.result == drag.cycle(board, root, technique, 3)[0 if forward else 1]
    assert json.loads(json.dumps(trace.to_dict()))["steps"][0]["raw"] == board.raw
    for before, step in itertools.pairwise(trace.steps[:-1]):
        assert is_valid(step.board)
        assert step.changed == tuple(np.flatnonzero(before.board.values != step.board.values))
        if step.stage in ("pass", "join"):
            values = before.board.values.clip(1, 5)
            for move in step.moves:
                assert move.value > values[move.cell]
                if move.kind == "exchange":
                    assert values[move.partner] == move.value
                    values[move.partner] = values[move.cell]
                values[move.cell] = move.value
            assert values.tolist() == step.board.values.clip(1, 5).tolist()


def test_roots_follow_the_technique():
    board = first_board(hexagon(9), np.random.default_rng(0))
    assert sorted(drag.roots(board)) == np.flatnonzero(board.values == 1).tolist()
    shallow = drag.roots(board, drag.Technique(depth=2, highest_root=3))
    wanted = (board.values <= 3) & (board.shape.rings <= 2)
    assert sorted(shallow) == np.flatnonzero(wanted).tolist()
    near = drag.roots(board, drag.Technique(near_penalty=True))
    assert set() < set(near) < set(drag.roots(board))


@given(boards(), st.booleans())
def test_no_pass_lowers_the_score(board, forward):
    board = drag.reduced(board, drag.roots(board)[0])
    for _ in range(4):
        after = drag.dragged(board, forward=forward)
        assert is_valid(after)
        assert after.raw >= board.raw
        board, forward = after, not forward


def test_passes_drag_small_values_in_opposite_directions():
    rng = np.random.default_rng(1)
    board = walked(first_board(hexagon(7), rng), 500_000, 0.5, 0.1, rng, WIDE).best
    forward, backward = drag.dragged(board), drag.dragged(board, forward=False)
    assert forward.raw == backward.raw
    along = drag.spiral(board.shape)
    assert forward.values[along].clip(1, 5).tolist() < backward.values[along].clip(1, 5).tolist()


@given(boards())
def test_the_12_images_give_one_stored_form_which_is_its_own(board):
    (form,) = {drag.stored_form(image) for image in images(board)}
    assert is_valid(form)
    assert form == drag.morphs(board)[0] == drag.stored_form(form)
    assert all(form.raw >= morph.raw >= board.raw for morph in drag.morphs(board))


@given(boards(), techniques)
def test_a_cycle_keeps_count_of_the_score_and_can_be_undone(board, technique):
    grid = Grid(board, technique)
    before, score = grid.board, grid.score
    for root in grid.roots()[:8]:
        grid.cycle(root, 1)
        assert is_valid(grid.board)
        assert grid.board.raw == grid.score
        grid.undo(score)
        assert grid.board == before
    assert [is_valid(result) for result in drag.cycle(board, 0, technique)] == [True, True]


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("length", range(1, 10))
def test_chain_values_are_the_best_by_brute_force(length, closed):
    closed = closed and length > 2

    def keeps_rule(run):
        padded = [run[-1], *run, run[0]] if closed else [0, *run, 0]
        triples = zip(padded, run, padded[2:], strict=False)
        return all(set(range(5, value)) <= {left, right} for left, value, right in triples)

    best = max(map(sum, filter(keeps_rule, itertools.product((5, 6, 7), repeat=length))))
    run = best_run(length, closed)
    assert (len(run), keeps_rule(run), sum(run)) == (length, True, best)


def test_lone_fives_are_joined_to_chains():
    def lone(board):
        high, neighbours = board.values >= 5, board.shape.neighbours
        return sum(not high[list(neighbours[cell])].any() for cell in np.flatnonzero(high))

    rng = np.random.default_rng(0)
    cut = [first_board(hexagon(6), rng) for _ in range(30)]
    cut = [with_chain_values(board.shape, board.values) for board in cut]
    pairs = [(board, drag.joined(board)) for board in cut]
    assert all(is_valid(after) and after.raw >= before.raw for before, after in pairs)
    assert any(lone(after) < lone(before) and after.raw > before.raw for before, after in pairs)


@given(boards())
def test_walks_return_valid_boards_that_are_no_worse(board):
    rng = np.random.default_rng(0)
    last, best, _ = walked(board, 20_000, 0.9, 0.5, rng, NARROW)
    found = [best, windowed(board, 20_000, 0.9, 0.2, rng, NARROW).best]
    assert is_valid(last)
    assert best.raw >= last.raw
    assert all(is_valid(each) and each.raw >= board.raw for each in found)


def test_a_walk_solves_order_4_from_all_ones():
    ones = Board(hexagon(4), [1] * 37)
    assert walked(ones, 2_000_000, 0.85, 0.25, np.random.default_rng(0), WIDE).best.raw == 87


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: drag.dragged(Board(square(2), [1] * 4)), "plain hexagons only"),
        (lambda: drag.spiral(hexagon(101)), "limit of order 100"),
        (lambda: drag.stored_form(Board(hexagon(2), [7] * 7)), "only a valid board"),
        (lambda: drag.reduced(Board(hexagon(2), [1] * 7), 7), "from 0 to 6"),
        (lambda: drag.Technique(highest_root=5), "from 1 to 4"),
        (lambda: drag.Technique(depth=0), "depth"),
        (lambda: drag.Technique(clear=3), "1 or 2 steps"),
        (lambda: drag.reduced(Board(hexagon(2), [1] * 7), "1,1"), "from 0 to 6"),
        (lambda: drag.settled(Board(hexagon(2), [1] * 7), WALK), "need `source`"),
        (lambda: drag.refilled(drag.cleared(Board(hexagon(4), [1] * 37), 18, 3)), "limit is 19"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()
