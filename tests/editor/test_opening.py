"""What FILE or SHAPE opens, and how a file is saved."""

import gzip
from pathlib import Path

import pytest

from symfold import InputError, Store, hexagon, is_valid, parse_boards
from symfold.editor.document import NeedsConsentError
from symfold.editor.opening import open_document

EXAMPLES = Path(__file__).parents[2] / "examples"
ROWS = "(3,2,1), (1,7,6,4), (3,4,5,3,2), (2,1,2,1), (4,3,4)\n"


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "board.txt"
    path.write_text(ROWS)
    return path


@pytest.mark.parametrize(
    ("name", "title", "is_saved_in_place"),
    [
        ("hex4.txt", "hex:4", True),
        ("partial-corner.txt", "hex:5", True),
        ("courtyard.txt", "square:5 (3 blocked)", False),
        ("petersen.txt", "graph:10", False),
    ],
)
def test_a_file_is_boards_or_else_a_shape(name, title, is_saved_in_place):
    document = open_document(EXAMPLES / name, None, {})
    assert document.snapshot.boards[0].shape.title == title
    assert document.name == (name if is_saved_in_place else None)


def test_two_columns_of_numbers_may_be_a_graph_or_a_board_so_an_option_must_say(path):
    path.write_text("1 2\n2 3\n3 4\n4 1\n")
    with pytest.raises(InputError, match="--format edges or --shape square:4x2"):
        open_document(path, None, {})
    document = open_document(path, None, {"format": "edges"})
    assert (document.snapshot.boards[0].shape.name, document.name) == ("graph:4", None)
    assert open_document(path, None, {"shape": "square:4x2"}).name == path.name
    assert open_document(path, None, {"header": False}).snapshot == document.snapshot
    path.write_text("0 1\n1 2\n")
    with pytest.raises(InputError, match="--format edges"):
        open_document(path, None, {})


def test_a_compressed_file_is_not_rewritten(path):
    path.write_bytes(gzip.compress(ROWS.encode()))
    document = open_document(path, None, {})
    assert (document.snapshot.boards[0].raw, document.name) == (39, None)


def test_a_damaged_board_is_not_taken_for_a_graph(path):
    path.write_text(ROWS.replace("7,", ""))
    with pytest.raises(InputError, match="line 1"):
        open_document(path, None, {})


def test_a_shape_starts_from_the_store_s_best_or_a_valid_board(tmp_path):
    (fresh,) = open_document("hex:3", None, {"max_value": 4}).snapshot.boards
    assert is_valid(fresh)
    assert fresh.shape == hexagon(3).with_rules(max_value=4)
    with Store(tmp_path / "boards.db") as store:
        store.add(*parse_boards(ROWS))
    assert open_document("3", tmp_path / "boards.db", {}).snapshot.boards[0].raw == 39


def test_a_zero_based_file_is_not_rewritten(path):
    path.write_text("(0,1), (1,0)")
    with pytest.raises(InputError, match="not started on a file"):
        open_document(path, None, {"zero_based": True}).save("(1,2), (2,1)", None, True)


def test_a_save_from_an_older_version_needs_consent(path):
    document = open_document(path, None, {})
    opened = document.snapshot.version
    saved = document.save("(1,2), (2,1)\n", opened, has_consent=False)
    assert saved.version == document.version() != opened
    with pytest.raises(NeedsConsentError, match="changed on disk"):
        document.save(ROWS, opened, has_consent=False)
    assert [each.name for each in path.parent.iterdir()] == [path.name]
    assert path.read_text() == "(1,2), (2,1)\n"
