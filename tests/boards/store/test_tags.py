import numpy as np
import pytest

from symfold import Board, InputError, Store, hexagon, store_status
from symfold.boards.model.patterns import first_board
from symfold.boards.model.symmetry import images

SHAPE = hexagon(4)


@pytest.fixture
def store(tmp_path):
    rng = np.random.default_rng(0)
    with Store(tmp_path / "s.db") as opened:
        opened.merge(first_board(SHAPE, rng) for _ in range(40))
        yield opened


def test_a_tagged_board_is_no_longer_untagged(store):
    counts = store.counts(SHAPE)
    assert list(counts) == sorted(counts, reverse=True)
    score = max(counts, key=counts.get)
    first, *rest = store.untagged(SHAPE, score, "mine")
    assert len(rest) + 1 == counts[score] > 1
    store.tag(images(first)[3], "mine")
    assert store.untagged(SHAPE, score, "mine") == rest
    assert store.untagged(SHAPE, score, "other") == [first, *rest]
    assert (store.tags(first), store.tags(rest[0])) == (["mine"], [])
    assert store.tag_counts(SHAPE) == {"mine": 1}


def test_a_board_that_is_not_stored_stops_all_tagging(store):
    with pytest.raises(InputError, match="not stored"):
        store.tag([store.best(SHAPE), Board(SHAPE, [1] * 37)], "mine")
    assert store.tag_counts(SHAPE) == {}


def test_an_unknown_shape_has_nothing(store):
    other = hexagon(2)
    assert (store.counts(other), store.tag_counts(other)) == ({}, {})
    assert store.untagged(other, 0, "mine") == store.tags(Board(other, [1] * 7)) == []


def test_the_status_counts_boards_by_score_and_by_tag(store, tmp_path):
    store.tag(store.boards(SHAPE)[:3], "mine")
    (status,) = store_status(tmp_path / "s.db").shapes
    assert status.scores == store.counts(SHAPE)
    assert status.to_dict()["techniques"]["mine"]["tagged"] == 3
    assert "mine: 3 tagged" in status.summary()
