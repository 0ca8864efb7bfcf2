import tempfile

import pytest

from symfold import InputError, confirm, hexagon


def test_a_true_claim_is_confirmed(symfold):
    outcome = symfold("board", "confirm", "hex:4", "--penalty", 3, "--json")
    assert outcome.code == 0
    assert outcome.records == [{"shape": "hex:4", "penalty": 3, "confirmed": True}]


def test_a_false_claim_gets_a_board_that_reads_back(symfold):
    outcome = symfold("board", "confirm", "square:5", "--penalty", 3)
    assert outcome.code == 1
    (record,) = symfold("board", "check", "-", "--json", stdin=outcome.out).records
    assert (record["shape"], record["valid"], record["penalty"]) == ("square:5", True, 2)


@pytest.mark.parametrize(("option", "amount"), [("time", "0.2"), ("memory", "40M")])
def test_a_limit_leaves_the_claim_open_and_no_files(symfold, tmp_path, monkeypatch, option, amount):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    outcome = symfold(
        "board", "confirm", "hex:26", "--penalty", 87, f"--{option}", amount, "--json"
    )
    assert outcome.code == 3
    assert [(record["confirmed"], record["limit"]) for record in outcome.records] == [
        (None, option)
    ]
    assert not list(tmp_path.iterdir())


def test_the_caller_hears_of_the_stages_and_can_stop():
    verdict = confirm("hex:26", 87, stop=lambda progress: "layer 1 open" in progress.stage)
    assert (verdict.confirmed, verdict.interrupted) == (None, True)


@pytest.mark.parametrize("shape", ["king:4", "square:3x4", hexagon(4).with_rules(max_value=3)])
def test_other_shapes_are_refused(shape):
    with pytest.raises(InputError, match="takes only hex:N, square:N and triangle:N"):
        confirm(shape, 3)


@pytest.mark.parametrize("penalty", [-1, 2.5, "3"])
def test_a_penalty_is_a_whole_number(penalty):
    with pytest.raises(InputError, match="whole number"):
        confirm("hex:3", penalty)
