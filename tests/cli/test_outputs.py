import os
import sys
from pathlib import Path

import pytest

MASK = "..x\n...\n...\n"


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        (MASK, "solve in.txt --out in.txt"),
        (MASK, "solve --shape in.txt --out ./in.txt"),
        (MASK, "prove in.txt --out link.txt"),
        (MASK, "prove in.txt --cnf hard.txt"),
        (MASK, "tile square --period 2 --cut in.txt --out in.txt"),
        ("a b\nb c\n", "solve in.txt --out hard.txt"),
        ("(?,?), (?,?,?), (?,1)", "complete in.txt --out in.txt"),
    ],
)
def test_an_input_is_never_overwritten(symfold, text, arguments):
    Path("in.txt").write_text(text)
    os.symlink("in.txt", "link.txt")
    os.link("in.txt", "hard.txt")
    outcome = symfold("board", *arguments.split())
    assert (outcome.code, Path("in.txt").read_text()) == (2, text)
    assert "named twice" in outcome.err


def test_a_board_may_be_improved_in_place(symfold):
    Path("in.txt").write_text("(1,1), (1,1,1), (1,1)")
    assert symfold("board", "solve", "--from", "in.txt", "--out", "in.txt").code == 0
    assert symfold("board", "check", "in.txt", "--json").records[0]["raw"] == 12


def test_points_are_cut_by_every_command(symfold):
    poor = "(4,3,2), (2,1,3,1), (3,1,5,2,4), (2,1,4,3), (2,3,1)"  # 28/39 = 0.71794...
    lower = "(1,1,1), (1,1,1,1), (1,1,2,1,1), (1,1,1,1), (1,1,2)"  # 2/39 = 0.05128...
    assert "0.7179 of 25" in symfold("board", "check", "-", stdin=f"{poor};{poor}").out
    assert "0.0512 of 25" in symfold("board", "check", "-", stdin=f"{lower};{lower}").out


def test_a_saved_entry_does_not_bury_the_summaries_in_a_terminal(symfold, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    outcome = symfold("board", "contest", "--orders", "1-2", "--out", "entry.txt")
    assert (outcome.out, Path("entry.txt").read_text().count(";")) == ("", 1)
    assert "hex:2: valid" in outcome.err


@pytest.mark.parametrize("group", [(), ("board",), ("store",)])
def test_no_summary_in_the_help_is_cut_off(symfold, group):
    commands = symfold(*group, "--help").out.partition("Commands:")[2]
    assert commands.strip().endswith(".")
    assert "..." not in commands
