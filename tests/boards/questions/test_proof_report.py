import json
import shlex
from importlib import metadata
from pathlib import Path

import pytest

from symfold import InputError, Store, known_results, prove_range


@pytest.fixture
def report(symfold):
    def write(*arguments):
        outcome = symfold("board", "prove", *arguments, "--workers", 1, "--report", "proof.json")
        assert outcome.code == 0, outcome.err
        return json.loads(Path("proof.json").read_text())

    return write


def test_a_finished_store_gives_the_same_report(report, symfold):
    first = report("hex:7", "--store", "work.db")
    assert first["version"] == metadata.version("symfold")
    assert (first["penalty"], first["bound"], first["optimal"]) == (17, 325, True)
    assert first["commands"] == {
        "repeat": "symfold board prove hex:7",
        "confirm": "symfold board confirm hex:7 --penalty 17",
    }
    (proof,) = first["proofs"]
    assert (proof["claim"], proof["method"]) == ("no board does better than penalty 17", "stages")
    for case in proof["cases"]:
        assert case["stages"][0]["layer"] == 1
        assert case["stages"][0]["arcs_made"] > 0
    assert proof["cases"]
    assert report("hex:7", "--store", "work.db", "--seed", 5, "--time", 0.001) == first
    assert symfold("board", "check", "proof.json", "--json").records[0]["penalty"] == 17


def test_a_range_ends_with_the_shape_that_is_not_proved(report):
    assert [each["sum"] for each in report("square:1-3")] == [1, 7, 20]
    (last,) = report("hex:8-9", "--time", 0.001)
    assert last["optimal"] is False
    assert last["statement"].startswith("Not proved optimal. hex:8")
    least = last["raw"] + last["penalty"] - last["bound"]
    assert last["commands"]["confirm"].endswith(f"--penalty {least}")


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("square:2 --wrap --weights=-1,5,9", ""),
        ("square:4 --symmetric mirror --layers 2 --max-value 3", ""),
        ("--marks in.txt --symmetric mirror", "(1,2,?), (?,?,?), (3,?,?)"),
        ("in.txt --max-value 3 --count", "square:3\n.#.\n...\n..."),
        ("in.txt --dominate --format edges", "hub a\nhub b\nb it's\n"),
    ],
)
def test_a_report_alone_repeats_its_question(report, words, text):
    Path("in.txt").write_text(text)
    first = report(*words.split())
    assert first["optimal"]
    assert first["commands"]["confirm"] is None
    assert "store" not in [proof["method"] for proof in first["proofs"]]
    Path("in.txt").unlink()
    for name, content in first["files"].items():
        Path(name).write_text(content)
    again = report(*shlex.split(first["commands"]["repeat"])[3:])
    for name in first.keys() - {"rows", "values", "proofs"}:
        assert again[name] == first[name]


def test_a_mirror_that_the_marks_rule_out_is_accounted_for(report):
    Path("in.txt").write_text("(1,?,2), (?,?,?), (1,?,2)")
    proofs = report("--marks", "in.txt", "--symmetric", "mirror")["proofs"]
    assert {proof["method"] == "fit" for proof in proofs} == {True, False}
    assert {len(proof["orbits"]) for proof in proofs} == {9}


def test_a_bound_with_no_account_is_credited_to_the_store(report):
    (known,) = known_results("hex:5")
    with Store("work.db") as store:
        store.add(known.board)
        store.for_shape(known.board.shape).prove(known.board.raw)
    (proof,) = report("hex:5", "--store", "work.db")["proofs"]
    assert proof == {"claim": "no board does better than penalty 9", "method": "store"}


@pytest.mark.parametrize(
    "words",
    ["-", "no/such.json", "a --store a", "a --out a", "a --cnf a", "a --evidence a", "in.txt"],
)
def test_the_file_is_checked_before_the_search(symfold, words):
    Path("in.txt").write_text("a b\nb c\n")
    code, out, _ = symfold("board", "prove", "in.txt", "--report", *words.split())
    assert (code, out) == (2, "")
    assert [path.name for path in Path().iterdir()] == ["in.txt"]


def test_the_library_checks_the_file_too(tmp_path):
    with pytest.raises(InputError, match="named twice"):
        prove_range("hex:3", report=tmp_path / "a", store=tmp_path / "a")
