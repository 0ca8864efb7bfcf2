"""The tables of docs/results.md agree with the boards in examples/boards."""

import re
from pathlib import Path

from symfold import best_known, read_boards, violations

ROOT = Path(__file__).parent.parent
ROW = re.compile(r"^\| (\w+:\d+) \| (\d+) \| (\d+) \| (\d+) \| (\w*) \|", re.MULTILINE)


def test_each_row_has_a_valid_board_that_its_bound_does_not_pass():
    files = sorted((ROOT / "examples" / "boards").glob("*.txt"))
    boards = {board.shape.name: board for file in files for board in read_boards(file)}
    rows = ROW.findall((ROOT / "docs" / "results.md").read_text())
    assert sorted(row[0] for row in rows) == sorted(boards)
    assert len(files) == 4
    for name, total, penalty, least, optimal in rows:
        board = boards[name]
        assert not violations(board)
        assert (board.sum, board.penalty) == (int(total), int(penalty))
        assert int(least) <= len(board.shape.edges) - max(board.raw, best_known(board.shape) or 0)
        assert (optimal == "yes") == (least == penalty)
