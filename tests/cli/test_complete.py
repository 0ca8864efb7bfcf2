from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
BLANK = "(?,?,?), (?,?,?,?), (?,?,?,?,?), (?,?,?,?), (?,?,?)"
COMPLETE = ("board", "complete", "--workers", 1)


@pytest.mark.parametrize("solver", ["sat", "tuples", "pencilmarks"])
def test_each_solver_fills_order_3_and_saves_it(symfold, solver):
    outcome = symfold(*COMPLETE, "-", "--solver", solver, "--json", "--out", "b.txt", stdin=BLANK)
    (record,) = outcome.records
    assert (outcome.code, record["raw"], record["bound"], record["optimal"]) == (0, 39, 39, True)
    assert symfold("board", "check", "b.txt", "--json").records[0]["rows"] == record["rows"]


def test_the_printed_board_can_be_checked(symfold):
    outcome = symfold(*COMPLETE, EXAMPLES / "partial-hex4.txt")
    assert "optimal given the marks" in outcome.err
    assert symfold("board", "check", "-", "--json", stdin=outcome.out).records[0]["raw"] == 87


def test_weights_decide_what_is_best(symfold):
    outcome = symfold(
        *COMPLETE, "-", "--weights", "10,20,30,40,100", "--json", stdin="? ? ? ?\n" * 4
    )
    assert outcome.records[0]["weighted_sum"] == outcome.records[0]["weighted_bound"] == 440


def test_an_area_is_scored_alone_and_names_the_supports_that_it_assumes(symfold):
    outcome = symfold(*COMPLETE, "-", "--json", "--out", "a.txt", stdin="(?,*), (*,*,*), (*,*)")
    (record,) = outcome.records
    assert (record["sum"], record["raw"], record["penalty"], record["optimal"]) == (4, 3, 0, True)
    assert record["rows"] == [[4, None], [None] * 3, [None] * 2]
    assert sorted(cell["value"] for cell in record["outside"]) == [1, 2, 3]
    assert Path("a.txt").read_text() == "(4,*), (*,*,*), (*,*)\n"


def test_a_printed_area_reads_back(symfold):
    first = symfold(*COMPLETE, EXAMPLES / "partial-corner.txt")
    assert "16 cells inside: sum 61, raw 45, optimal" in first.out
    assert symfold(*COMPLETE, "-", stdin=first.out).out == first.out


def test_a_contradiction_names_its_cell(symfold):
    marks = "(?,?), (?,?,7), (?,?)"
    outcome = symfold(*COMPLETE, "-", stdin=marks)
    assert outcome.code == 1
    assert "row 2, cell 3: a 7 needs 6 neighbours" in outcome.out
    (record,) = symfold(*COMPLETE, "-", "--json", stdin=marks).records
    assert (record["status"], record["contradiction"]["column"]) == ("unsolvable", 3)


def test_marks_can_be_impossible_at_no_single_cell(symfold):
    outcome = symfold(*COMPLETE, "-", stdin="shape=square:1x4\n(2,?,3,1)")
    assert outcome.code == 1
    assert "at no single cell" in outcome.out


def test_a_limit_before_any_completion_is_not_a_no(symfold):
    marks = BLANK.replace("(?,?,?,?,?)", "(?,7,6,?,?)")
    outcome = symfold(*COMPLETE, "-", "--solver", "sat", "--work", 1, "--json", stdin=marks)
    assert (outcome.code, outcome.records[0]["status"]) == (3, "limit")


def test_among_several_boards_the_partial_ones_are_filled_and_the_others_kept(symfold):
    text = "(1,1), (1,3);\n(?,2), (2,1);\n(1,1), (1,1,1), (1,1);\n(23,*), (*,*,*), (*,*)\n"
    filled = text.replace("?", "1").replace("23", "3")
    outcome = symfold(*COMPLETE, "-", "--out", "all.txt", stdin=text)
    assert (outcome.code, Path("all.txt").read_text()) == (0, filled)
    assert outcome.out.startswith("# board 2, square:2")
    assert outcome.out.endswith(filled)


def test_a_board_with_no_completion_stays_partial_among_the_others(symfold):
    text = "(?,?), (?,?,7), (?,5+6);\n(1,1), (1,1);\n(?,2), (2,1)\n"
    outcome = symfold(*COMPLETE, "-", "--json", "--out", "all.txt", stdin=text)
    impossible, kept, filled = outcome.records
    assert (outcome.code, impossible["status"], kept["kept"]) == (1, "unsolvable", True)
    assert filled["optimal"]
    assert Path("all.txt").read_text() == text.replace("(?,2)", "(1,2)")


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("? ?\n? ?", ["--solver", "tuples"], "only whole hexagons"),
        (BLANK, ["--solver", "pencilmarks", "--weights", "1,2"], "only whole hexagons"),
        (BLANK, ["--solver", "pencilmarks", "--wrap"], "only whole hexagons"),
        ("(?,*), (*,*,*), (*,*)", ["--out", "a.svg"], "only as text"),
        ("(1,2), (2,1); (1,1), (1,1)", [], "no board has an open cell"),
        (BLANK, ["--out", "missing/b.txt"], "cannot write"),
    ],
)
def test_bad_usage_is_refused_before_the_search(symfold, text, options, message):
    outcome = symfold(*COMPLETE, "-", *options, stdin=text)
    assert (outcome.code, outcome.out) == (2, "")
    assert message in outcome.err
