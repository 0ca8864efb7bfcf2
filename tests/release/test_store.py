"""A store that the release wrote, with a run of each kind in it, opens whole and resumes."""

import shlex
import sqlite3
from contextlib import closing

import pytest
from release.record import PINS as FOLDER
from release.record import load

PINS = load("store")
pytestmark = pytest.mark.usefixtures("release_files", "store")


@pytest.fixture
def store(tmp_path):
    with closing(sqlite3.connect(tmp_path / "release.db")) as database:
        database.executescript((FOLDER / "store.sql").read_text())


def assert_holds(new, old):
    """Equal, but for fields that were added."""
    if isinstance(old, dict):
        for key in old:
            assert_holds(new[key], old[key])
    elif isinstance(old, list):
        for new_item, old_item in zip(new, old, strict=True):
            assert_holds(new_item, old_item)
    else:
        assert new == old


def assert_no_worse(new, old):
    """The board is as good, and so is the bound."""
    if "layers" in old:
        assert new["penalty"] <= old["penalty"]
    for rising in old.keys() & {"raw", "weighted_sum", "lower_bound", "optimal"}:
        assert new[rising] >= old[rising], rising
    for falling in old.keys() & {"bound", "weighted_bound", "dominating_set"}:
        assert new[falling] <= old[falling], falling


@pytest.mark.parametrize("line", PINS["contents"])
def test_it_opens_whole(line, symfold):
    outcome = symfold(*shlex.split(line), "--json")
    assert outcome.code == 0, outcome.err
    assert_holds(outcome.records, PINS["contents"][line])


@pytest.mark.parametrize("line", PINS["runs"])
def test_one_more_task_starts_from_all_that_a_run_had_found_and_proved(line, symfold):
    resumed = ("--store", "release.db", "--workers", 1, "--json")
    if not line.startswith("board complete"):  # which stores its boards, and searches afresh
        resumed += ("--work", 1)
    outcome = symfold(*shlex.split(line), *resumed)
    assert outcome.records, outcome.err
    for new, old in zip(outcome.records, PINS["runs"][line], strict=False):
        assert_no_worse(new, old)


def test_an_unfinished_proof_is_finished(symfold):
    outcome = symfold("board", "prove", "square:7", "--store", "release.db", "--json")
    (record,) = outcome.records
    assert (record["sum"], record["optimal"]) == (128, True)  # OEIS A228882
