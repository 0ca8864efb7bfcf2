import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from symfold import Board, Store, square
from symfold.boards.store import write_back

ROW = square(1, 3)
FLAT = Board(ROW, [1, 1, 1])
GOOD = Board(ROW, [1, 2, 1])
BEST = Board(ROW, [2, 1, 2])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "s.db"


def in_the_file_alone(path):
    with Store(shutil.copy(path, path.with_name("copy.db")), create=False) as store:
        return store.boards(ROW)


def test_a_new_best_board_is_in_the_file_at_once(path):
    with Store(path) as store:
        for board in (FLAT, GOOD, BEST):
            store.add(board)
            assert in_the_file_alone(path)[0] == board


def test_other_boards_are_in_it_on_closing_though_another_program_has_it_open(path):
    with Store(path):
        with Store(path) as store:
            store.merge([BEST])
            store.merge([GOOD])
        assert in_the_file_alone(path) == [BEST, GOOD]


def test_it_does_without_its_process(path, monkeypatch):
    with Store(path) as store:
        store.add(FLAT)
        store._database._write_back._process.kill()
        store.add(GOOD)
        assert in_the_file_alone(path)[0] == GOOD
        monkeypatch.setattr(write_back.sys, "executable", "no such program")
        store.add(BEST)
        assert in_the_file_alone(path)[0] == BEST


def test_a_reader_that_stays_only_delays_it(path):
    with Store(path) as store:
        store.add(FLAT)
        with closing(sqlite3.connect(path, isolation_level=None)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM boards").fetchall()
            store.add(GOOD)
        store.add(BEST)
        assert in_the_file_alone(path) == [BEST, GOOD, FLAT]


def test_boards_that_were_left_in_the_side_files_are_read_and_moved_to_the_file(path, symfold):
    with Store(path.with_name("whole.db")) as store:
        store.merge([GOOD, BEST])
    with closing(sqlite3.connect(path.with_name("whole.db"))) as whole:
        dump = "\n".join(whole.iterdump())
    settings = "journal_mode = WAL", "application_id = 1398361414", "user_version = 1"
    script = "".join(f"PRAGMA {setting};" for setting in settings) + dump
    code = (
        "import os, sqlite3, sys; (db := sqlite3.connect(sys.argv[1])).executescript(sys.argv[2])"
    )
    subprocess.run([sys.executable, "-c", f"{code}; os._exit(0)", path, script], check=True)
    assert path.with_name("s.db-wal").stat().st_size > path.stat().st_size
    assert symfold("store", "status", path, "--json").records[0]["boards"] == 2
    assert in_the_file_alone(path) == [BEST, GOOD]
