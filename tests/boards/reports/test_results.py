from dataclasses import replace

import pytest

from symfold import Board, InputError, best_known, known_results, violations
from symfold.boards.reports.results import decode_results, encode_results


def test_every_board_is_valid_and_no_bound_passes_a_record():
    for result in known_results():
        board = result.board
        assert not violations(board)
        best = max(board.raw, best_known(board.shape) or 0)
        assert result.least_penalty <= len(board.shape.edges) - best


def test_what_is_new():
    published, better = known_results("square:8-9")
    assert (published.published_sum, published.new) == (170, ())
    assert (better.board.sum, better.published_sum, better.new) == (218, 216, ("board", "proof"))


def test_damaged_results_are_refused():
    (result,) = known_results("square:2")
    for data, cause in [
        (encode_results([replace(result, board=Board(result.board.shape, [2] * 4))]), "invalid"),
        (encode_results([replace(result, least_penalty=2)]), "beats its bound"),
        (encode_results([result])[:-9], "truncated"),
    ]:
        with pytest.raises(InputError, match=f"results.jsonl.*damaged.*{cause}"):
            decode_results(data)
