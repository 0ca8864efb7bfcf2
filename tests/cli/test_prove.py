from pathlib import Path

import pytest
from dratify import check_proof, parse_dimacs

from symfold.cli.progress import ProgressDisplay


@pytest.fixture
def prove(symfold):
    return lambda *arguments: symfold("board", "prove", *arguments, "--workers", 1)


def test_weights_are_proved_and_counted(prove):
    (record,) = prove("square:4", "--weights", "10,20,30,40,100", "--count", "--json").records
    assert (record["weighted_sum"], record["weighted_bound"], record["optimal"]) == (440, 440, True)
    assert record["count"] >= record["count_up_to_symmetry"] >= 1


def test_listed_boards_read_back(prove, symfold):
    outcome = prove("triangle:4", "--list", "--out", "all.txt")
    assert "6 up to symmetry" in outcome.out
    for read in (
        symfold("board", "check", "all.txt", "--json"),
        symfold("board", "check", "-", "--json", stdin=outcome.out),
    ):
        assert [(record["valid"], record["sum"]) for record in read.records] == [(True, 26)] * 6


def test_a_range_makes_a_b_file(prove):
    assert prove("square:1-3", "--b-file").out == "1 1\n2 7\n3 20\n"
    assert prove("square:1x2-3", "--term", "raw").out == "2 1\n3 2\n"


def test_a_b_file_holds_no_unproved_term(prove):
    outcome = prove("hex:20-22", "--b-file", "--time", "0.01")
    assert (outcome.code, outcome.out) == (0, "")
    assert "the range stops at hex:20" in outcome.err


def test_layers_are_proved_and_remembered(prove):
    arguments = "hex:4", "--layers", 2, "--json", "--store", "work.db"
    expected = {"shape": "hex:4", "layers": 2, "penalty": 2, "optimal": True}
    assert prove(*arguments).records[0].items() >= expected.items()
    assert prove(*arguments, "--time", "0.001").records[0].items() >= expected.items()


def test_a_dominating_set_of_a_graph(prove):
    Path("star.txt").write_text("hub a\nhub b\nhub c\nx y\n")
    (record,) = prove("star.txt", "--dominate", "--json").records
    assert (record["dominating_set"], record["optimal"], record["values"]["hub"]) == (2, True, 1)


def test_evidence_is_written(prove):
    assert prove("square:4", "--cnf", "a.cnf", "--drat", "a.drat", "--wcnf", "a.wcnf").code == 0
    assert check_proof(parse_dimacs(Path("a.cnf").read_text()), Path("a.drat").read_text()).ok
    assert "\np wcnf " in Path("a.wcnf").read_text()


def test_out_of_time_gives_a_board_and_a_bound_but_no_count_or_proof(prove):
    outcome = prove("hex:20", "--count", "--cnf", "a", "--drat", "b", "--time", "0.01", "--json")
    (record,) = outcome.records
    assert (record["valid"], record["optimal"], record["count"]) == (True, False, None)
    assert record["bound"] > record["raw"]
    assert (outcome.code, Path("b").exists()) == (3, False)


def test_ctrl_c_while_counting_still_prints_the_board(prove, monkeypatch):
    def interrupt(_, progress):
        if progress.stage == "counting":
            raise KeyboardInterrupt

    monkeypatch.setattr(ProgressDisplay, "__call__", interrupt)
    outcome = prove("square:1", "--count", "--json")
    assert (outcome.code, outcome.records[0]["sum"], outcome.records[0]["count"]) == (130, 1, None)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("square:4 --layers 1 --count", "neither together"),
        ("square:4 --dominate --max-value 3", "no values"),
        ("square:4 --drat a", "needs --cnf"),
        ("square:4-5 --cnf a", "not a range"),
        ("square:4 --cnf a --wcnf a", "named twice"),
        ("square:4 --cnf missing/a", "folder does not exist"),
        ("square:4 --b-file --json", "b-file"),
        ("hex:99-101", "order 100"),
    ],
)
def test_refusals(prove, arguments, cause):
    outcome = prove(*arguments.split())
    assert (outcome.code, outcome.out) == (2, "")
    assert cause in outcome.err


@pytest.mark.parametrize(
    ("arguments", "b_file"),
    [
        (["square:1-5"], "1 1\n2 7\n3 20\n4 39\n5 63\n"),
        (["square:2-4", "--dominate"], "2 2\n3 3\n4 4\n"),
        (["hex:3-4", "--layers", 1], "3 2\n4 0\n"),
    ],
)
def test_a_folder_holds_checkable_evidence_for_each_term(prove, symfold, arguments, b_file):
    assert prove(*arguments, "--evidence", "terms").code == 0
    folder = Path("terms")
    assert (folder / "b-file.txt").read_text() == b_file
    rows = (folder / "HOW-TO-CHECK.txt").read_text().split("DRAT proof\n")[-1].splitlines()
    assert len(rows) == b_file.count("\n")
    for row in rows:
        board, formula, proof = (folder / name for name in row.split(", ")[2:])
        assert symfold("board", "check", board).code == 0
        assert check_proof(parse_dimacs(formula.read_text()), proof.read_text()).ok


def test_a_file_is_no_folder_for_evidence(prove):
    Path("taken").write_text("mine")
    outcome = prove("square:2", "--evidence", "taken")
    assert (outcome.code, Path("taken").read_text()) == (2, "mine")


def test_counts_are_stored(prove):
    arguments = "square:4", "--count", "--json", "--store", "work.db"
    assert prove(*arguments).records[0]["count_up_to_symmetry"] == 10
    assert prove(*arguments, "--time", "0.001").records[0]["count_up_to_symmetry"] == 10


def test_a_bound_names_its_unit(prove):
    assert "sum at most 4447 (penalty at least 0)" in prove("hex:20", "--time", "0.001").out


def test_marks_and_a_symmetry_restrict_the_proof_and_its_counts(symfold, tmp_path):
    (tmp_path / "m.txt").write_text("(?,?), (?,1,?), (?,?)")
    arguments = "--marks", "m.txt", "--symmetric", "turn3", "--workers", 1
    (record,) = symfold("board", "prove", *arguments, "--count", "--json").records
    assert (record["raw"], record["optimal"], record["count"]) == (9, True, 2)
    assert record["restriction"] == {"marked_cells": 1, "symmetric": "turn3"}
    solved = symfold("board", "solve", *arguments).out
    assert "optimal among the boards that fit the marks and are symmetric" in solved
    assert symfold("board", "check", "-", stdin=solved).code == 0


def test_a_restriction_that_no_board_keeps_to_is_a_no(symfold):
    arguments = "--marks", "-", "--symmetric", "turn2", "--json", "--workers", 1
    outcome = symfold("board", "prove", *arguments, stdin="(1,?), (?,?,?), (?,2)")
    assert (outcome.code, outcome.records[0]["status"]) == (1, "unsolvable")


def test_a_count_that_is_not_reached_is_a_limit(symfold):
    assert symfold("board", "prove", "hex:20", "--count", "--work", 1, "--workers", 1).code == 3
