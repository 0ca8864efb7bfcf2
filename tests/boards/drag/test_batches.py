import json
import pickle
import subprocess
import sys

import numpy as np
import pytest

from symfold.boards.drag import batches, halving, starting_boards, tasks
from symfold.boards.drag.batches import DragSearch
from symfold.boards.drag.halving import SuccessiveHalving
from symfold.boards.drag.polish import Polish, PolishSearch
from symfold.boards.drag.tasks import Batch, Runner, Starts, Windows
from symfold.boards.model.check import verified
from symfold.boards.model.patterns import first_board
from symfold.boards.model.shape import hexagon
from symfold.boards.store import Store
from symfold.text.errors import InputError


@pytest.fixture(autouse=True)
def _short_tasks(monkeypatch):
    monkeypatch.setattr(tasks, "_WALK_WORK_PER_ORDER", 5_000)
    monkeypatch.setattr(tasks, "_STARTS", 4)
    for module in (tasks, halving, batches):
        monkeypatch.setattr(module, "TASK_WORK", 200_000)
    for task in (Starts, Windows):
        monkeypatch.setattr(task, "effort", 0.008)


@pytest.fixture
def store():
    with Store(None) as opened:
        yield opened


def begin(store, order, **options):
    shape, rng = hexagon(order), np.random.default_rng(0)
    shape_store = store.for_shape(shape)
    shape_store.add(first_board(shape, rng), "pattern", 0)
    return DragSearch(shape, shape_store, rng, **options), shape_store


def drive(search, shape_store, count):
    done = []
    for _ in range(count):
        done.append(search.next_task(shape_store.best().board))
        for board in search.absorb(done[-1], pickle.loads(pickle.dumps(done[-1]))()).boards:
            shape_store.add(verified(board), "drag", 0)
    return done


def stock(shape_store, order, tries):
    for board in starting_boards(hexagon(order), np.random.default_rng(0), tries):
        shape_store.add(board, "drag", 0)


def test_the_coordinator_does_not_import_numba():
    code = "import sys, symfold.boards.drag.batches; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(("order", "raw"), [(1, 0), (2, 12), (3, 39), (4, 87)])
def test_small_orders_reach_their_optimum(store, order, raw):
    search, shape_store = begin(store, order)
    drive(search, shape_store, 40 if order == 4 else 6)
    assert shape_store.best().board.raw == raw


def test_the_largest_order_improves(store):
    search, shape_store = begin(store, 100)
    before = shape_store.best().board.raw
    drive(search, shape_store, 4)
    assert shape_store.best().board.raw > before


def test_a_seed_repeats_its_run():
    def run():
        with Store(None) as store:
            search, shape_store = begin(store, 7)
            return drive(search, shape_store, 12), shape_store.counts()

    assert run() == run()


def test_batches_take_the_lowest_score_with_too_few_boards_above_it(store):
    search, shape_store = begin(store, 8, batch=10)
    stock(shape_store, 8, 40)
    counts = shape_store.counts()
    (score,) = {board.raw for board in search._next_batch(0).boards}
    above = sum(count for other, count in counts.items() if other > score)
    assert above < 10 <= above + counts[score]


def test_no_board_gets_a_technique_twice_even_after_a_resume(store):
    search, shape_store = begin(store, 6, batch=20)
    done = drive(search, shape_store, 25) + drive(begin(store, 6, batch=20)[0], shape_store, 25)
    tried = [(b, task.technique) for task in done if isinstance(task, Batch) for b in task.boards]
    assert len(set(tried)) == len(tried) > 10
    assert sum(isinstance(task, Starts) for task in done) == 1


def test_running_boards_are_not_handed_out_twice_and_killed_ones_come_back(store):
    search, shape_store = begin(store, 6)
    stock(shape_store, 6, 5)

    def all_batches():
        return list(iter(lambda: search._next_batch(0), None))

    def pairs(found):
        return [(board, task.technique) for task in found for board in task.boards]

    running = all_batches()
    assert len(set(pairs(running))) == len(pairs(running)) == 5 * sum(shape_store.counts().values())
    for task in running:
        assert not search.absorb(task, None).boards
    assert set(pairs(all_batches())) == set(pairs(running))


def test_a_board_from_elsewhere_is_worked_on(store):
    search, shape_store = begin(store, 9)
    given = Windows(shape_store.best().board, 0)()[0]
    shape_store.add(given, "given", 0)
    handed = [search.next_task(given) for _ in range(60)]
    assert [task.board for task in handed if isinstance(task, Polish)] == [given]
    assert {task.board.raw for task in handed if isinstance(task, Windows)} == {given.raw}


def test_each_best_score_is_polished_once(store):
    _, shape_store = begin(store, 9)
    board, rng = shape_store.best().board, np.random.default_rng(0)
    search = PolishSearch(board.shape, shape_store, rng)
    task = search.next_task(board)
    assert search.next_task(board) is None
    better = search.absorb(task, task()).boards
    assert min(verified(each).raw for each in better) > board.raw
    resumed = PolishSearch(board.shape, shape_store, rng)
    assert resumed.next_task(board) is None
    assert resumed.next_task(better[0]).board == better[0]


def test_the_race_promotes_its_best_and_survives_kills_and_resumes():
    shape = hexagon(8)
    first = SuccessiveHalving(shape, None)
    task = first.next_task(0)
    finishers = first.absorb(task, task())
    promoted = first.next_task(1).runners[0]
    assert (promoted.round, promoted.best.raw) == (1, max(b.raw for b in finishers[:4]))
    resumed = SuccessiveHalving(shape, json.loads(json.dumps(first.notes)))
    task = resumed.next_task(2)
    assert task.runners[0] == promoted
    resumed.absorb(task, None)
    assert resumed.next_task(3).runners[0] == promoted


@pytest.mark.parametrize("notes", [7, {}, {"best": 1, "rounds": [[3, ["7" * 19]]], "runners": []}])
def test_damaged_notes_start_a_new_race(notes):
    assert set(SuccessiveHalving(hexagon(3), notes).next_task(0).runners) == {Runner()}


@pytest.mark.parametrize("batch", [0, 100_001])
def test_a_batch_out_of_range_is_refused(store, batch):
    with pytest.raises(InputError, match="from 1 to 100,000"):
        begin(store, 3, batch=batch)
