import pytest


def test_every_pattern_is_one_record(symfold):
    records = symfold(
        "board", "tile", "square", "--period", "1x3", "--json", "--workers", 1
    ).records
    facts = [(r["rows"], r["penalty"], r["optimal"], r["complete"]) for r in records]
    assert facts == [([[1, 2, 3]], 3, True, True)]


def test_a_cut_board_keeps_the_rules_and_reads_back(symfold):
    arguments = "square --period 5x5 --most 2 --cut square:9 --out start.txt"
    assert symfold("board", "tile", *arguments.split()).code == 0
    (record,) = symfold("board", "check", "start.txt", "--json").records
    assert (record["shape"], record["valid"]) == ("square:9", True)
    assert record["penalty"] <= 20


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("hex --period seven", "rows by columns"),
        ("hex --period 7x7 --cut square:5", "not cut from"),
        ("hex --period 7x7 --out a.svg", "add --cut"),
    ],
)
def test_refusals(symfold, arguments, cause):
    outcome = symfold("board", "tile", *arguments.split())
    assert outcome.code == 2
    assert cause in outcome.err
