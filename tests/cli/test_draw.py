from pathlib import Path

import pytest

BOARD = "(3,2,1), (1,7,6,4), (3,4,5,3,2), (2,1,2,1), (4,3,4)"


@pytest.mark.parametrize(
    ("options", "caption"),
    [
        ([], "hex:3: sum 58, raw 39, penalty 3"),
        (["--view", "penalty"], "3 penalty edges"),
        (["--layer", "2"], "layer 2: 4 cells"),
        (["--view", "chains"], "0 chains (blue), 1 loop"),
        (["--cell", "3,3"], "row 3, cell 3 has 2 dependents"),
        (["--view", "bad", "--max-value", "5"], "2 bad cells"),
    ],
)
def test_views(symfold, options, caption):
    assert symfold("board", "draw", "-", "--out", "b.svg", *options, stdin=BOARD).code == 0
    assert caption in Path("b.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--out", "b.jpg"], ".svg, .png or .html"),
        (["--out", "no/b.svg"], "folder"),
        (["--out", "b.svg", "--view", "dependents"], "--cell"),
        (["--out", "b.svg", "--cell", "1,4"], "no cell 4 in row 1"),
        (["--out", "b.svg", "--view", "bad", "--layer", "1"], "--layer"),
    ],
)
def test_bad_options_write_nothing(symfold, options, cause):
    outcome = symfold("board", "draw", "-", *options, stdin=BOARD)
    assert outcome.code == 2
    assert cause in outcome.err
    assert not list(Path().iterdir())


def test_a_partial_board_is_drawn(symfold):
    partial = BOARD.replace("7,6", "?,5+6")
    assert symfold("board", "draw", "-", "--out", "b.svg", stdin=partial).code == 0
    svg = Path("b.svg").read_text(encoding="utf-8")
    assert all(text in svg for text in ("2 open cells", ">?<", ">56<"))
