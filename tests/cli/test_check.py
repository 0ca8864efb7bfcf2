from pathlib import Path

import pytest

SAMPLE = "(4,3,2), (2,1,3,1), (3,1,5,2,4), (2,1,4,3), (2,3,1)"
RECORD = "(3,2,1), (1,7,6,4), (3,4,5,3,2), (2,1,2,1), (4,3,4)"
EXAMPLES = Path(__file__).parents[2] / "examples"


def test_a_valid_board(symfold):
    line = "hex:3: valid, sum 47, raw 28, penalty 14, 11 below the best known (39)\n"
    assert symfold("board", "check", "-", stdin=SAMPLE.encode("utf-16")) == (0, line, "")
    (record,) = symfold("board", "check", "-", "--json", stdin=SAMPLE).records
    assert record.pop("rows")[0] == [4, 3, 2]
    assert record == {
        "shape": "hex:3",
        "valid": True,
        "sum": 47,
        "raw": 28,
        "penalty": 14,
        "points": 28 / 39,
        "best_known": 39,
        "violations": [],
    }


def test_an_invalid_board_lists_each_bad_cell(symfold):
    board = RECORD.replace("(4,3,4)", "(4,3,6)")
    outcome = symfold("board", "check", "-", "--max-value", 6, stdin=board)
    assert outcome.code == 1
    assert outcome.out.splitlines()[1:] == [
        "  row 2, cell 2: the 7 is above the highest value allowed",
        "  row 5, cell 3: the 6 lacks 4, 5",
    ]
    (record,) = symfold("board", "check", "-", "--json", stdin=board).records
    bad = {"row": 5, "column": 3, "value": 6, "missing": [4, 5], "over_cap": False}
    assert (record["valid"], record["points"], record["violations"]) == (False, 0, [bad])


def test_the_best_board_of_each_order_earns_the_points(symfold):
    arguments = "board", "check", "-", EXAMPLES / "entry.txt"
    assert symfold(*arguments, stdin=SAMPLE).out.endswith("3 valid, 2.0000 of 25 points\n")
    outcome = symfold(*arguments, "--json", stdin=SAMPLE)
    assert [record["raw"] for record in outcome.records] == [28, 39, 87]
    assert "2.0000" in outcome.err


def test_details(symfold):
    out = symfold("board", "check", "-", "--details", stdin=RECORD).out
    assert "loop of 3 from row 2, cell 2: 7 6 5" in out
    (record,) = symfold("board", "check", "-", "--details", "--json", stdin=RECORD).records
    assert sum(record["penalty_by_layer"].values()) == sum(record["penalty_by_ring"].values()) == 3


def test_the_options_set_the_rules(symfold):
    options = "--shape", "king:2", "--weights", "1,10,100,1000", "--zero-based", "--json"
    (record,) = symfold("board", "check", "-", *options, stdin="0 1\n2 3").records
    assert (record["shape"], record["valid"], record["weighted_sum"]) == ("king:2", True, 1111)


def test_a_node_s_name_stays_text(symfold):
    Path("graph.txt").write_text("[red] a\x7f&b\n")
    out = symfold("board", "check", "-", "--shape", "graph.txt", stdin="2 2").out
    assert "node '[red]': the 2 lacks 1" in out
    assert "node 'a\\x7f&b'" in out


@pytest.mark.parametrize("arguments", [["absent"], ["-"], ["-", "--weights", "a"], []])
def test_bad_input_gets_one_message(symfold, arguments):
    outcome = symfold("board", "check", *arguments)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)


def test_a_pace_solution_is_checked_as_a_dominating_set(symfold):
    Path("star.gr").write_text("p ds 4 3\n1 2\n1 3\n1 4\n")
    arguments = "board", "check", "-", "--shape", "star.gr"
    code, out, err = symfold(*arguments, stdin="c best\n1\n1\n")
    assert (code, err) == (0, "star.gr: read as DIMACS: 4 nodes, 3 edges\n")
    assert "dominating set of size 1" in out
    (record,) = symfold(*arguments, "--json", stdin="2\n1\n4").records
    assert (record["valid"], record["dominating_set"]) == (True, 2)
    outcome = symfold(*arguments, stdin="1\n2\n")
    assert outcome.code == 1
    assert "node '3': the 2 lacks 1" in outcome.out


def test_format_names_the_format_of_the_graph(symfold):
    Path("graph.txt").write_text("1 2 3 4\n")
    arguments = "board", "check", "-", "--shape", "graph.txt"
    outcome = symfold(*arguments, "--format", "adjacency", stdin="1 2 2 2")
    assert outcome.code == 0
    assert outcome.err == "graph.txt: read as an adjacency list: 4 nodes, 3 edges\n"
