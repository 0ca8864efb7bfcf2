import json
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "elevator.txt"
WOLF = ["crossing", "wolf-goat-cabbage"]


def test_an_unreadable_plan_is_neither_valid_nor_invalid(symfold):
    outcome = symfold(*WOLF, "--check", "-", "--json", stdin="goat\nalone\nwolff\ngoat")
    (record,) = outcome.records
    assert (outcome.code, record["valid"], record["steps"]) == (2, None, None)
    assert "line 3" in record["unreadable"]
    assert symfold(*WOLF, "--check", "-", stdin="wolff")[:2] == (2, "")


@pytest.mark.parametrize("limit", [["--time", 0.1], ["--memory", "20M"]])
def test_limits_hold_while_a_long_plan_is_read(symfold, limit):
    outcome = symfold(*WOLF, "--check", "-", "--json", *limit, stdin="goat\n" * 199_999)
    assert (outcome.code, outcome.records[0]["valid"]) == (3, None)
    assert "ran out" in outcome.records[0]["limit"]


@pytest.mark.parametrize(
    "arguments",
    [
        [*WOLF, "--check", "a.txt", "--check=b.txt"],
        ["elevator", "--floors", 4, EXAMPLE, "--floors", 5],
        ["board", "solve", "hex:3", "--out", "a.txt", "--out", "b.txt"],
    ],
)
def test_an_option_given_twice_is_refused(symfold, arguments):
    code, out, err = symfold(*arguments)
    assert (code, out) == (2, "")
    assert "is given more than once" in err


@pytest.mark.parametrize("options", [["--count"], ["--graph", "g.dot", "--part", 2]])
def test_too_many_pairs_to_count_are_refused_before_any_search(symfold, options):
    code, out, err = symfold("elevator", EXAMPLE, "--add-pairs", 495, *options)
    assert (code, out) == (2, "")
    assert "500 pairs" in err


def test_each_file_that_is_written_is_named(symfold):
    outcome = symfold(*WOLF, "--graph", "g.dot", "--picture", "p.svg", "--write", "w.pddl")
    files = ["w.pddl", "w-domain.pddl", "g.dot", "p.svg"]
    assert outcome.err.splitlines() == [f"wrote {name}" for name in files]
    assert all(Path(name).exists() for name in files)


@pytest.mark.parametrize("name", ["out.txt", "out.toml", "out.json"])
def test_what_is_written_has_the_options_in_it(symfold, name):
    options = ["--floors", 3, "--capacity", 3, "--start-floor", 2, "--add-pairs", 1]
    assert symfold("elevator", EXAMPLE, *options, "--write", name)[:2] == (0, "")
    assert symfold("elevator", name).out == symfold("elevator", EXAMPLE, *options).out
    assert symfold("elevator", name, "--write", name).code == 2
    symfold("crossing", "missionaries", "--size", 5, "--capacity", 3, "--write", name)
    assert symfold("crossing", name).out == "Missionaries and cannibals: 11 trips\n"


@pytest.mark.parametrize("name", ["start.xml", "gone/start.txt"])
def test_a_file_that_cannot_be_written_is_refused_before_any_search(symfold, name):
    assert symfold("elevator", "--hardest", 3, "--write", name)[:2] == (2, "")


def test_grading(symfold):
    lines = [{"id": "a", "layout": "F1 HG HM\nF2 .", "plan": "HG HM"}, {"plan": "HG"}]
    outcome = symfold("elevator", "--grade", "-", stdin="\n".join(map(json.dumps, lines)))
    verdicts = [(record["id"], record["verdict"]) for record in outcome.records]
    assert (outcome.code, verdicts) == (0, [("a", "valid"), (2, "unreadable")])
    assert outcome.err.splitlines()[-1].split() == ["all", "2", "50.0%", "50.0%", "0.0%", "50.0%"]
    assert symfold(*WOLF, "--grade", "gone.jsonl").code == 2
