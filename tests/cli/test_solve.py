import re
from pathlib import Path

import pytest

from symfold import store_status

POOR = "(4,3,2), (2,1,3,1), (3,1,5,2,4), (2,1,4,3), (2,3,1)"


def test_json_has_the_promised_fields(symfold):
    (record,) = symfold("board", "solve", "hex:4", "--json").records
    assert len(record.pop("rows")) == 7
    assert record.pop("seconds") > 0
    assert record.pop("method")
    scores = {"sum": 124, "raw": 87, "penalty": 3, "bound": 87, "sum_bound": 124, "points": 1}
    assert record == {"shape": "hex:4", "valid": True, "optimal": True, "seed": 0, **scores}


def test_the_output_and_the_saved_file_read_back(symfold):
    code, out, err = symfold("board", "solve", 7, "--stop-at", 325, "--out", "best.txt")
    assert code == 0
    assert "raw 325, equals the record, " in err
    assert re.search(r"raw \d+, \d+ below the record, \d+ below the bound of 342", err)
    assert "\x1b" not in out + err
    for checked in (("-",), ("best.txt",)):
        assert symfold("board", "check", *checked, "--json", stdin=out).records[0]["raw"] == 325


@pytest.mark.parametrize(
    ("shape", "text"), [((), POOR), ((3,), POOR), ((3,), f"(1,1), (1,2,1), (1,1); {POOR}")]
)
def test_a_users_board_is_improved(symfold, shape, text):
    outcome = symfold("board", "solve", *shape, "--from", "-", "--json", stdin=text)
    assert "raw 28" in outcome.err
    assert outcome.records[0]["raw"] == 39


@pytest.mark.parametrize("command", ["solve 6", "contest --orders 6"])
def test_only_the_chosen_techniques_tag_boards(symfold, command):
    chosen = "--method dobrichev --technique border --technique wide"
    symfold("board", *f"{command} {chosen} --work 8 --workers 1 --store s.db".split())
    (status,) = store_status("s.db").shapes
    assert {tag for tag, counts in status.techniques.items() if counts.tagged} == {"border", "wide"}


@pytest.mark.parametrize(
    "arguments",
    [
        "solve",
        "solve 0",
        "solve hex:101",
        "solve 5 --time soon",
        "solve 5 --workers 0",
        "solve 5 --colour",
        "solve 5 --batch 9",
        "solve 5 --technique plain",
        "solve 5 --method drag --technique stired",
        "solve 5 --from missing.txt",
        "solve 5 --out missing/best.txt",
        "solve 5 --store missing/s.db",
        "solve 5 --store s.db --out s.db",
        "contest --orders 0-5",
        "contest --orders 9-3",
        "contest --orders 3-101",
        "contest --orders all",
    ],
)
def test_bad_usage_is_one_message_and_code_2(symfold, arguments):
    code, out, err = symfold("board", *arguments.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert err.startswith("error: ")
    assert not list(Path().iterdir())


def test_a_contest_writes_its_entry_and_resumes_from_its_store(symfold):
    code, out, err = symfold("board", "contest", "--orders", "3-4", "--out", "entry.txt")
    assert code == 0
    assert "contest.db" in err
    assert err.endswith("total 2.0000 points\n")
    assert Path("entry.txt").read_text() == out
    assert out.count(";") == 1
    again = symfold("board", "contest", "--orders", "3,4", "--work", 1, "--json").records
    assert [(record["raw"], record["optimal"]) for record in again] == [(39, True), (87, True)]


def test_an_entry_is_not_replaced_by_one_of_its_boards(symfold):
    Path("entry.txt").write_text(f"(1,1), (1,2,1), (1,1); {POOR}")
    assert symfold("board", "solve", 3, "--from", "entry.txt", "--out", "entry.txt").code == 2
    assert Path("entry.txt").read_text() == f"(1,1), (1,2,1), (1,1); {POOR}"


def test_a_later_limit_or_seed_overrides_an_earlier(symfold):
    line = ("board", "solve", 3, "--json", "--seed", 1, "--time", "2h", "--workers", 1)
    (record,) = symfold(*line, "--seed", 2, "--time", 0.01).records
    assert record["seed"] == 2
