"""docs/results.md and examples/boards agree with the package's results, and the script keeps so."""

import importlib.util
import shutil
from pathlib import Path

import pytest

from symfold import (
    Board,
    Restriction,
    Store,
    hexagon,
    is_valid,
    king,
    known_results,
    read_boards,
    square,
)
from symfold.boards.reports.results import decode_results

ROOT = Path(__file__).parent.parent


@pytest.fixture
def script(tmp_path):
    """benchmarks/results.py, at work on a copy of its files."""
    spec = importlib.util.spec_from_file_location("results", ROOT / "benchmarks" / "results.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.ROOT = tmp_path
    (tmp_path / "examples" / "boards").mkdir(parents=True)
    for path in (module.DATA, module.PAGE):
        (tmp_path / path).parent.mkdir(parents=True)
        shutil.copy(ROOT / path, tmp_path / path)
    return module


def written(script):
    return {each.board.shape: each for each in decode_results(data_of(script))}


def data_of(script):
    return (script.ROOT / script.DATA).read_bytes()


def test_the_page_and_the_boards_are_written_from_the_results(script):
    page = (ROOT / script.PAGE).read_text(encoding="utf-8")
    for path, data in script.contents(known_results(), page).items():
        is_current = (ROOT / path).read_text(encoding="utf-8") == data.decode()
        assert is_current, f"{path} is out of date; run benchmarks/results.py"


def test_the_example_files_read_back_as_the_boards():
    files = (ROOT / "examples" / "boards").glob("*.txt")
    boards = {board for file in files for board in read_boards(file)}
    assert boards == {result.board for result in known_results()}


def test_a_store_adds_only_what_is_better(script, tmp_path):
    before = written(script)
    with Store(tmp_path / "new.db") as store:
        for shape in (hexagon(5), king(60), square(2, 3)):
            store.add(Board(shape, [1] * shape.size))
    script.main(["--stores", str(tmp_path / "new.db")])
    after = written(script)
    assert after.pop(king(60)).least_penalty == 0
    assert after == before
    assert "| king:60 | 3600 |" in (tmp_path / script.PAGE).read_text(encoding="utf-8")


def test_a_new_bound_loses_the_confirmation_and_the_costs_of_the_old(script, tmp_path):
    shape = hexagon(50)
    script.main(["--confirmed", "hex:49", "hex:50=7", "--costs", "hex:50=4000"])
    old = written(script)[shape]
    assert (old.confirmed, old.confirm_seconds, old.proof_seconds) == (True, 7, 4000)
    assert old.commands["repeat"] == "symfold board prove hex:50 --time 3h"
    assert "| yes | 4,000 | 7.0 |" in (tmp_path / script.PAGE).read_text(encoding="utf-8")
    with Store(tmp_path / "new.db") as store:
        store.add(old.board)
        store.for_shape(shape).prove(len(shape.edges) - old.least_penalty - 1)
    script.main(["--stores", str(tmp_path / "new.db")])
    assert written(script)[shape] == type(old)(old.board, old.least_penalty + 1)


@pytest.mark.parametrize(
    "words", ["--confirmed king:3", "--confirmed hex:99", "--costs hex:5", "--costs hex:5=nan"]
)
def test_a_bad_note_changes_nothing(script, words):
    before = data_of(script)
    with pytest.raises(SystemExit):
        script.main(words.split())
    assert data_of(script) == before


def test_the_symmetric_hexagons_are_those_of_their_table():
    page = (ROOT / "docs" / "results.md").read_text(encoding="utf-8")
    boards = read_boards(ROOT / "examples" / "symmetric-hexagons.txt")
    for first in range(0, len(boards), 4):
        row = boards[first : first + 4]
        for board, kind in zip(row, ("turn2", "turn3", "turn6", "mirror"), strict=True):
            assert is_valid(board)
            assert Restriction(symmetric=kind).admits(board)
        cells = " | ".join(f"{board.sum} ({board.penalty})" for board in row)
        assert f"| {row[0].shape.height} | {cells} |" in page
