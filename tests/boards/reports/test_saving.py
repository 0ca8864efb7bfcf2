import pytest

from symfold import InputError, parse_boards, save_boards

GOOD = "(2,1,2), (4,3,4), (1,2,1)"
MIRRORED = "(1,2,1), (4,3,4), (2,1,2)"
POOR = "(1,1,1), (1,2,1), (1,1,1)"
HEXAGON = "(1,1), (1,2,1), (1,1)"
KINGS = "shape=king:2\n(1,2), (1,1)"


def saved_over(old, new, folder):
    """The warnings, and the other files that are there afterwards."""
    path = folder / "entry.txt"
    path.write_bytes(old if isinstance(old, bytes) else old.encode())
    warnings = []
    save_boards(parse_boards(new), path, on_warning=warnings.append)
    assert path.read_text() == f"{new}\n"
    return warnings, {file.name: file.read_bytes() for file in folder.iterdir() if file != path}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (GOOD.encode(), POOR),
        (GOOD.encode("utf-16"), POOR),
        (f"{GOOD}; {HEXAGON}".encode(), GOOD),
        (f"{GOOD}; (1,1), (1,2,1), (1".encode(), POOR),
        (POOR.encode(), "(9,9,9), (9,9,9), (9,9,9)"),
        (b"(1,2), (3,4)", KINGS),
        (f"{GOOD}; (?,?), (?,1)".encode(), POOR),
    ],
    ids=["better", "utf-16", "other shape", "cut", "new is invalid", "no header", "with marks"],
)
def test_a_file_is_kept_if_a_board_would_be_lost(old, new, tmp_path):
    (warning,), others = saved_over(old, new, tmp_path)
    assert others == {"entry.old1.txt": old}
    assert warning.endswith(f"kept as {tmp_path / 'entry.old1.txt'}")


@pytest.mark.parametrize(
    "old", ["", "old notes", POOR, GOOD, MIRRORED, "(9,9,9), (9,9,9), (9,9,9)", "(?,?), (?,1)"]
)
def test_it_is_only_replaced_if_none_would(old, tmp_path):
    assert saved_over(old, GOOD, tmp_path) == ([], {})


def test_no_earlier_copy_is_replaced(tmp_path):
    saved_over(GOOD, POOR, tmp_path)
    _, others = saved_over(MIRRORED, POOR, tmp_path)
    assert others == {"entry.old1.txt": GOOD.encode(), "entry.old2.txt": MIRRORED.encode()}


def test_the_file_stays_if_it_cannot_be_copied(tmp_path):
    path = tmp_path / ("long" * 63)
    path.write_text(GOOD)
    with pytest.raises(InputError, match="not replaced"):
        save_boards(parse_boards(POOR), path)
    assert path.read_text() == GOOD


@pytest.mark.parametrize(
    "line",
    [
        "board solve hex:2 --workers 1 --work 1",
        "board contest --orders 3 --workers 1 --work 1",
        "board prove square:1 --workers 1",
        "board tile square --period 3x3 --most 1 --max-value 2 --workers 1",
        "board complete partial.txt --workers 1",
        "store export s.db",
    ],
)
def test_every_command_keeps_it_and_says_so(line, symfold, tmp_path):
    (tmp_path / "entry.txt").write_text(GOOD)
    (tmp_path / "partial.txt").write_text("(1,2), (?,1)")
    symfold("store", "import", "s.db", "-", stdin=POOR)
    code, _, err = symfold(*line.split(), "--out", "entry.txt")
    assert (code, (tmp_path / "entry.old1.txt").read_text()) == (0, GOOD)
    assert "warning: entry.txt holds a square:3 board" in err
