from pathlib import Path

import pytest

from symfold.transport.formats.catalogue import builtin_names, builtin_text


def test_the_list(symfold):
    assert [line.split()[0] for line in symfold("crossing").out.splitlines()] == builtin_names()
    assert {"name": "family", "scales": False}.items() <= (
        symfold("crossing", "--list", "--json").records[2].items()
    )


def test_json(symfold):
    (record,) = symfold("crossing", "bridge-and-torch", "--times", "1,2,5,8", "--json").records
    assert (record["status"], record["steps"], record["cost"]) == ("solved", 5, 15)
    assert record["plan"][0] == {
        "from": "near side",
        "to": "far side",
        "items": ["walker 1", "walker 2"],
    }


def test_unsolvable(symfold):
    outcome = symfold("crossing", "missionaries", "--size", 4, "--json")
    assert outcome.code == 1
    assert (outcome.records[0]["status"], outcome.records[0]["cost"]) == ("unsolvable", None)


@pytest.mark.parametrize("name", builtin_names())
def test_a_shown_puzzle_and_a_printed_plan_read_back(symfold, name):
    Path("mine.toml").write_text(symfold("crossing", name, "--show", "--capacity", 3).out)
    solved = symfold("crossing", name, "--draw", "--count", "--capacity", 3)
    assert symfold("crossing", "mine.toml", "--draw", "--count") == solved
    checked = symfold("crossing", "mine.toml", "--check", "-", stdin=solved.out)
    assert (checked.code, checked.out[:6], checked.err) == (0, "Valid:", "")


def test_counting(symfold):
    out = symfold("crossing", "missionaries", "--count").out
    assert "shortest plans: 8,100 (through 4 different sequences of classes of states)" in out
    assert "15 with symmetry, 61 without" in out


def test_checking_names_the_first_illegal_trip(symfold):
    plan = "goat\nalone\nwolf\nalone\ncabbage"
    outcome = symfold("crossing", "wolf-goat-cabbage", "--check", "-", "--json", stdin=plan)
    assert outcome.code == 1
    assert outcome.records[0]["illegal_trip"] == 4
    assert outcome.records[0]["reason"] == "goat is with wolf without ferryman (right bank)"


def test_an_unfinished_plan_gets_a_hint(symfold):
    outcome = symfold(
        "crossing", "wolf-goat-cabbage", "--check", "-", "--json", stdin="goat\nalone"
    )
    (record,) = outcome.records
    assert (outcome.code, record["shortest"], record["remaining"]) == (1, 7, 5)
    assert record["hint"]["from"] == "left bank"


def test_an_empty_trip_reads_back(symfold):
    Path("f.toml").write_text('items = ["van", "bus"]\nvehicle = {capacity = 1, empty = true}')
    out = symfold("crossing", "f.toml", "--plan", "--graph", "g.dot").out
    assert "2. right bank -> left bank: empty" in out
    assert symfold("crossing", "f.toml", "--check", "-", stdin=out).out.startswith("Valid: 3 trips")


def test_a_range_gives_a_table(symfold):
    outcome = symfold("crossing", "missionaries", "--size", "3-4", "--capacity", "2-3", "--json")
    rows = [(record["size"], record["capacity"], record["steps"]) for record in outcome.records]
    assert (outcome.code, rows) == (0, [(3, 2, 11), (3, 3, 5), (4, 2, None), (4, 3, 9)])
    lines = symfold("crossing", "-", "--size", "1-2", stdin=builtin_text("missionaries")).out
    assert [line.split() for line in lines.splitlines()[1:]] == [
        ["1", "2", "1", "trip"],
        ["2", "2", "5", "trips"],
    ]


def test_the_graph_of_an_unsolvable_puzzle(symfold):
    outcome = symfold("crossing", "missionaries", "--size", 4, "--graph", "g.svg", "--json")
    assert (outcome.code, outcome.records[0]["graph"]["shortest"]) == (1, None)
    assert "unsolvable" in Path("g.svg").read_text(encoding="utf-8")


def test_an_input_is_not_overwritten(symfold):
    Path("p.svg").write_text(builtin_text("missionaries"))
    assert symfold("crossing", "p.svg", "--picture", "p.svg").code == 2
    assert Path("p.svg").read_text() == builtin_text("missionaries")


def test_names_stay_text(symfold):
    text = 'items = ["<script>", "[red]", "a&b", "bell\\u0008"]\nvehicle.capacity = 4'
    out = symfold("crossing", "-", "--draw", stdin=text).out
    assert "<script>, [red], a&b, bell\\x08" in out
    assert "\b" not in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["misionaries"], "did you mean 'missionaries'"),
        (["missionaries", "--size", "5-2"], "a range such as"),
        (["missionaries", "--size", "1-999999999"], "at most 1,000 puzzles"),
        (["missionaries", "--graph", "g.pdf"], ".dot or .graphml"),
        (["gone.toml"], "gone.toml: cannot read"),
        (["family", "--size", 3], "no size"),
        (["missionaries", "--times", "1,2"], "no time"),
        (["missionaries", "--size", 10**9], "limit of 1,000 items"),
        (["bridge-and-torch", "--times", "1,x"], "not a list of times"),
        (["bridge-and-torch", "--times", "0,1"], "above 0"),
    ],
)
def test_bad_input(symfold, arguments, message):
    code, out, err = symfold("crossing", *arguments)
    assert (code, out) == (2, "")
    assert message in err


def test_conflicts_from_a_graph_file(symfold):
    Path("farm.txt").write_text("wolf goat\ngoat cabbage\n")
    (record,) = symfold("crossing", "--conflicts", "farm.txt", "--json").records
    assert (record["capacity"], record["steps"]) == (2, 7)
    assert record["plan"][0]["items"] == ["ferryman", "goat"]
    assert symfold("crossing", "--conflicts", "farm.txt", "--capacity", "1").code == 1
    rows = symfold("crossing", "--conflicts", "farm.txt", "--capacity", "2-4", "--json").records
    assert [(row["capacity"], row["steps"], row.get("size")) for row in rows] == [
        (2, 7, None),
        (3, 3, None),
        (4, 1, None),
    ]
    assert symfold("crossing", "--conflicts", "square:4", "--write", "grid.toml").code == 0
    assert symfold("crossing", "grid.toml").out == "Alcuin's crossing: 3 trips\n"


def test_the_least_capacity(symfold):
    code, out, _ = symfold("crossing", "missionaries", "--size", "6", "--least-capacity")
    assert (code, out) == (0, "Missionaries and cannibals, at the least capacity of 4: 9 trips\n")
    assert symfold("crossing", "missionaries", "--least-capacity", "--capacity", "2").code == 2
    assert symfold("crossing", "missionaries", "--conflicts", "square:2").code == 2
