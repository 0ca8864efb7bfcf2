import sys
from dataclasses import replace

import pytest

from symfold import Result, save_boards
from symfold.boards.formats import parse_boards, read_boards
from symfold.boards.model.patterns import repaired
from symfold.boards.model.shape import graph, hexagon, king, square, triangle
from symfold.cli.board_report import show_result

SHAPES = [
    *(hexagon(1), hexagon(4), square(1), square(2), square(2, 4), square(1, 5), square(5, 1)),
    *(triangle(2), triangle(5), king(3), replace(hexagon(3), blocked=frozenset({0, 9}))),
    square(4).with_rules(wrap=True, max_value=4, weights=[1, 2, 4, 8]),
    graph([("a b", "<c>"), ("<c>", "d,e")]),
]
BOARDS = [repaired(shape, [1] * shape.size) for shape in SHAPES]


@pytest.mark.parametrize("style", ["pipe", "terminal", "json"])
@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_what_is_shown_reads_back(capsys, monkeypatch, board, style):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: style == "terminal")
    monkeypatch.setenv("TERM", "xterm")
    show_result(Result(board, board.score + 1, "sat", 1.5), as_json=style == "json")
    out, warnings = capsys.readouterr().out, []
    shape = board.shape if board.shape.kind == "graph" and style == "json" else None
    assert parse_boards(out, shape=shape, on_warning=warnings.append) == [board]
    assert style == "terminal" or not (warnings or "\x1b" in out)


def test_optimal_means_that_the_bound_is_met():
    (board,) = parse_boards("2 1 2\n4 3 4\n1 2 1")
    assert (
        Result(board, 12, "sat", 0).to_dict().items()
        >= {"bound": 12, "sum_bound": 21, "optimal": False}.items()
    )
    assert Result(board, 11, "sat", 0).to_dict().items() >= {"bound": 11, "optimal": True}.items()
    (board,) = parse_boards("2 1 2\n4 3 4\n1 2 1", weights=[0, 0, 0, 50])
    wanted = {"bound": 12, "weighted_sum": 100, "weighted_bound": 150, "optimal": False}
    assert Result(board, 150, "sat", 0).to_dict().items() >= wanted.items()


def test_the_suffix_chooses_what_is_saved(tmp_path):
    save_boards(BOARDS, tmp_path / "all.txt")
    save_boards(BOARDS, tmp_path / "all.SVG")
    assert read_boards(tmp_path / "all.txt") == BOARDS
    assert (tmp_path / "all.SVG").read_text(encoding="utf-8").startswith("<svg")
