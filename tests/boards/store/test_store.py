import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from shapes import graphs, grids, ruled, valid_boards

from symfold.boards.model.board import Board
from symfold.boards.model.patterns import first_board
from symfold.boards.model.shape import hexagon, square
from symfold.boards.model.symmetry import canonical, images
from symfold.boards.store import Store
from symfold.text.errors import InputError


def some_board(shape, seed=0):
    return first_board(shape, np.random.default_rng(seed))


def sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


@given(valid_boards(ruled(graphs() | grids)))
def test_a_board_and_its_images_are_stored_once(board):
    with Store() as store:
        assert sum(store.add(image) for image in images(board)) == 1
        assert store.shapes() == [board.shape]
        assert list(map(canonical, store.boards(board.shape))) == [canonical(board)]


def test_caps_weights_masks_and_wrapping_keep_boards_apart(tmp_path):
    plain = square(3)
    shapes = {plain, replace(plain, blocked=frozenset({4}))}
    shapes |= {plain.with_rules(**r) for r in ({"max_value": 2}, {"weights": [3]}, {"wrap": True})}
    with Store(tmp_path / "s?#.db") as store:
        assert all(store.add(Board(shape, [1] * shape.size)) for shape in shapes)
    with Store(tmp_path / "s?#.db") as store:
        assert set(store.shapes()) == shapes


def test_the_log_holds_only_improvements():
    with Store() as store:
        shape_store = store.for_shape(square(1, 3))
        for method, values in (("a", [1, 2, 1]), ("b", [1, 1, 1]), ("c", [2, 1, 2])):
            shape_store.add(Board(shape_store.shape, values), method)
        assert [(step.score, step.method) for step in shape_store.improvements()] == [
            (1, "a"),
            (2, "c"),
        ]
        assert shape_store.counts() == {0: 1, 1: 1, 2: 1}


def test_tags_follow_a_board_through_its_images():
    board = some_board(hexagon(4))
    with Store() as store:
        shape_store = store.for_shape(board.shape)
        shape_store.add(board, "test")
        shape_store.tag([images(board)[5]], "tried")
        assert shape_store.untagged(board.score, "tried", 9) == []
        assert shape_store.untagged(board.score, "other", 9) == [canonical(board)]


def test_an_invalid_board_is_refused():
    with Store() as store, pytest.raises(InputError, match="invalid"):
        store.add(Board(hexagon(1), [2]))


def newer_store(path):
    Store(path).close()
    sql(path, "PRAGMA user_version = 2")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: path.write_text("1"), "not a symfold store"),
        (lambda path: path.write_text("(1)" * 999), "not a symfold store"),
        (lambda path: sql(path, "CREATE TABLE mine (x)"), "another program"),
        (lambda path: path.write_bytes(b"SQLite format 3\0" + b"x" * 999), "not a symfold store"),
        (newer_store, "upgrade symfold"),
    ],
)
def test_a_file_that_cannot_be_used_is_left_as_it_is(tmp_path, make, cause):
    path = tmp_path / "file"
    make(path)
    before = path.read_bytes()
    with pytest.raises(InputError, match=cause):
        Store(path)
    assert path.read_bytes() == before


def test_a_damaged_board_is_never_shown(tmp_path):
    with Store(tmp_path / "s.db") as store:
        store.add(some_board(hexagon(3)))
    sql(tmp_path / "s.db", "UPDATE boards SET cells = x'00'")
    with Store(tmp_path / "s.db") as store, pytest.raises(InputError, match="damaged"):
        store.best(hexagon(3))


def test_a_full_disk_keeps_what_was_stored(tmp_path):
    shape, kept = hexagon(30), []

    def fill(store):
        for seed in range(999):
            if store.add(board := some_board(shape, seed)):
                kept.append(canonical(board))

    with Store(tmp_path / "s.db") as store:
        store._database.run("PRAGMA max_page_count = 12")
        with pytest.raises(InputError, match="disk is full"):
            fill(store)
    with Store(tmp_path / "s.db") as store:
        assert kept
        assert set(store.boards(shape)) == set(kept)


def test_a_store_of_format_1_opens_whole(tmp_path, symfold):
    sql(tmp_path / "s.db", Path(__file__).with_name("format-1.sql").read_text())
    with Store(tmp_path / "s.db", create=False) as store:
        best = {shape.title: store.best(shape).score for shape in store.shapes()}
        assert best == {"graph:3": 3, "hex:3": 39, "square:2 (1 blocked, weights 5 7)": 19}
        shape_store = store.for_shape(hexagon(3))
        assert not shape_store.add(shape_store.best().board, "again")
        log = [(step.score, step.method) for step in shape_store.improvements()]
        assert log == [(30, "pattern"), (39, "proof")]
        assert (shape_store.bound, store.tags(store.best(hexagon(3)))) == (39, ["tried"])
    no_time_to_count = ("--time", 0.001, "--store", "s.db", "--json")
    (record,) = symfold("board", "prove", "hex:3", "--count", *no_time_to_count).records
    assert (record["optimal"], record["count"], record["count_up_to_symmetry"]) == (True, 144, 12)


def test_a_bound_on_layers_holds_at_once_though_only_its_proofs_record_has_it(tmp_path, symfold):
    with Store(tmp_path / "s.db") as store:
        store.for_shape(hexagon(5)).remember("proof 1 layers 2", {"bound": -8})
    no_time_to_prove = ("--time", 0.001, "--store", "s.db", "--json")
    (record,) = symfold("board", "prove", "hex:5", "--layers", 2, *no_time_to_prove).records
    assert record["lower_bound"] == 8
