"""A damaged store is an error, and never a false claim or a traceback."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from symfold import Board, Merged, Store, hexagon, solve, square
from symfold.boards.prove.core_bound import Cores, CoreTask
from symfold.boards.sat.encoding import Encoding
from symfold.boards.search.goal import Goal

ONES = Board(square(2), [1] * 4)


@pytest.fixture(scope="module")
def sound_store(tmp_path_factory):
    path = tmp_path_factory.mktemp("sound") / "s.db"
    solve(square(4), method="sat", store=path, workers=1, start=Board(square(4), [1] * 16))
    return path


def damage(source, script):
    shutil.copy(source, "s.db")
    with closing(sqlite3.connect("s.db")) as connection:
        connection.executescript(script)


def assert_refused(outcome):
    assert (outcome.code, outcome.out) == (2, "")
    assert "s.db: the store is damaged" in outcome.err


@pytest.mark.parametrize(
    "command",
    ["board prove square:4 --b-file --store s.db", "store status s.db", "store export s.db"],
)
@pytest.mark.parametrize(
    "script",
    [
        "UPDATE work SET data = '20' WHERE key = 'bound/1'",
        "UPDATE work SET data = 'oops' WHERE key = 'bound/1'",
        "UPDATE work SET data = '[]' WHERE key = 'bound/1'",
        "UPDATE boards SET score = 99 WHERE score = 0",
        "UPDATE boards SET score = -1 WHERE score = 23",
        "UPDATE boards SET score = 'high' WHERE score = 0",
        "UPDATE boards SET found = 'never'",
    ],
)
def test_an_edited_bound_or_score_is_found_out(symfold, sound_store, script, command):
    damage(sound_store, script)
    assert_refused(symfold(*command.split()))


@pytest.mark.parametrize(
    ("key", "data", "options"),
    [
        ("runs", '"many"', ()),
        ("proof 1 layers None", "{", ()),
        ("proof 1 layers None", "[1]", ()),
        ("proof 1 layers None", '{"bound": 3}', ()),
        ("proof 1 layers None", '{"cores": {"conflicts": "x"}}', ()),
        ("proof 1 layers 1", '{"bound": -9}', ("--layers", 1)),
        ("least penalty through layer 1", "[9]", ("--layers", 1)),
    ],
)
def test_a_checkpoint_that_makes_no_sense_is_found_out(symfold, sound_store, key, data, options):
    damage(sound_store, f"INSERT OR REPLACE INTO work VALUES (1, '{key}', '{data}')")
    assert_refused(symfold("board", "prove", "square:4", "--store", "s.db", *options))


def test_cores_of_another_formula_are_not_replayed(monkeypatch):
    goal = Goal(hexagon(3))
    cores = CoreTask(goal, 39, Cores([], ""), 5000)().notes
    assert cores.found
    costs = Encoding.costs
    monkeypatch.setattr(Encoding, "costs", lambda self: costs(self)[::2] + costs(self)[1::2])
    poisoned = Cores([*cores.found, []], cores.digest)  # an empty core says that no board exists
    outcome = CoreTask(goal, 30, poisoned, 5000)()
    assert outcome.bound >= 39
    assert outcome.notes.digest != cores.digest


def test_a_link_in_a_read_only_folder_shows_the_latest_boards(tmp_path, monkeypatch):
    (tmp_path / "links").mkdir()
    (tmp_path / "links" / "s.db").symlink_to(tmp_path / "s.db")
    monkeypatch.setattr(os, "access", lambda path, _: not str(path).endswith("links"))
    with Store(tmp_path / "s.db") as writer:
        writer.add(ONES)
        with Store(tmp_path / "links" / "s.db") as reader:
            assert reader.best(square(2)) == ONES


def test_an_absent_shape_is_looked_up_without_writing(tmp_path, monkeypatch):
    Store(tmp_path / "s.db").close()
    monkeypatch.setattr(os, "access", lambda *_: False)
    with Store(tmp_path / "s.db") as store:
        assert (store.best(hexagon(5)), store.boards(hexagon(5))) == (None, [])


def test_stores_and_lists_are_merged(sound_store):
    with Store() as store:
        assert store.merge([ONES, Board(square(1), [2]), ONES]) == Merged(1, 1, (2,))
        assert store.merge(sound_store).added >= 2
        assert store.best(square(4)).sum == 39
