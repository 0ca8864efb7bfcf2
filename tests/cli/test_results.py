import shlex

import pytest


def test_a_table_has_a_row_for_each_record(symfold):
    records = symfold("board", "results", "square", "--json").records
    head, _, *rows = symfold("board", "results", "square").out.splitlines()
    assert {len(row) for row in rows} == {len(head)}
    names = "shape", "sum", "penalty", "least_penalty"
    expected = [[str(record[name]) for name in names] for record in records]
    assert [row.replace("|", " ").split()[:4] for row in rows] == expected


def test_no_kind_gives_them_all(symfold):
    records = {each["shape"]: each for each in symfold("board", "results", "--json").records}
    assert {name.split(":")[0] for name in records} == {"hex", "square", "triangle", "king"}
    assert records["hex:12"].items() >= {"optimal": True, "confirmed": True, "sum": 1487}.items()
    assert records["king:3"]["commands"]["confirm"] is None


@pytest.mark.parametrize("form", [[], ["--json"]])
@pytest.mark.parametrize("spec", ["king:1-3", "triangle:1-3"])
def test_the_boards_read_back(symfold, spec, form):
    shown = symfold("board", "results", spec, *form).out
    checked = symfold("board", "check", "-", "--json", stdin=shown)
    names = [f"{spec.split(':')[0]}:{size}" for size in (1, 2, 3)]
    assert (checked.code, [record["shape"] for record in checked.records]) == (0, names)


def test_the_commands_repeat_and_confirm_a_row(symfold):
    (row,) = symfold("board", "results", "triangle:4", "--json").records
    repeated, confirmed = (
        symfold(*shlex.split(line)[1:], "--json", "--workers", 1).records[0]
        for line in row["commands"].values()
    )
    assert (repeated["bound"], repeated["optimal"]) == (row["bound"], True)
    assert (confirmed["penalty"], confirmed["confirmed"]) == (row["least_penalty"], True)


@pytest.mark.parametrize(
    ("kind", "cause"),
    [("cube", "choose hex, square"), ("hex:99", "from hex:3 to"), ("square:2x3", "no result")],
)
def test_what_has_no_result_is_refused(symfold, kind, cause):
    code, out, err = symfold("board", "results", kind)
    assert (code, out) == (2, "")
    assert cause in err
