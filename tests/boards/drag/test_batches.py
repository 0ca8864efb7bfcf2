import json
import pickle
import subprocess
import sys
from dataclasses import replace
from itertools import takewhile

import numpy as np
import pytest

from symfold.boards import drag
from symfold.boards.drag import batches, halving, search, tasks
from symfold.boards.drag.batches import Batches
from symfold.boards.drag.halving import SuccessiveHalving
from symfold.boards.drag.ledger import read_ledger
from symfold.boards.drag.search import BATCH_SEARCHES, batch_settings
from symfold.boards.drag.tasks import Batch, Ready, Starts, Windows
from symfold.boards.drag.techniques import tagged
from symfold.boards.model.check import verified
from symfold.boards.model.patterns import first_board
from symfold.boards.model.shape import hexagon
from symfold.boards.store import Store
from symfold.text.errors import InputError

both_methods = pytest.mark.parametrize("method", BATCH_SEARCHES)


@pytest.fixture(autouse=True)
def _short_tasks(monkeypatch):
    monkeypatch.setattr(tasks, "_WALK_WORK_PER_ORDER", 5_000)
    monkeypatch.setattr(tasks, "_START_WORK", 10_000)
    for module in (tasks, halving, search):
        monkeypatch.setattr(module, "TASK_WORK", 200_000)


@pytest.fixture
def store():
    with Store(None) as opened:
        yield opened


def begin(store, method, order, batch=None, techniques=None):
    shape, rng = hexagon(order), np.random.default_rng(0)
    shape_store = store.for_shape(shape)
    shape_store.add(first_board(shape, rng), "pattern", 0)
    settings = batch_settings(method, [shape], batch, techniques)
    return BATCH_SEARCHES[method](shape, shape_store, rng, settings), shape_store


def drive(search, shape_store, count):
    """Run some tasks, and return each with its result."""
    done = []
    for _ in range(count):
        task = search.next_task(shape_store.best().board)
        done.append((task, pickle.loads(pickle.dumps(task))()))
        for board in search.absorb(*done[-1]).boards:
            shape_store.add(verified(board), search.name, 0)
    return done


def stocked(store, order, tries, size):
    shape, rng = hexagon(order), np.random.default_rng(0)
    store.merge(drag.starting_boards(shape, rng, tries))
    return Batches(shape, store.for_shape(shape), rng, tagged(["plain", "wide"]), size)


def test_the_coordinator_does_not_import_numba():
    code = "import sys, symfold.boards.drag.search; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@both_methods
@pytest.mark.parametrize(("order", "raw"), [(1, 0), (2, 12), (3, 39), (4, 87)])
def test_small_orders_reach_their_optimum(store, method, order, raw):
    search, shape_store = begin(store, method, order)
    for _ in range(100):
        drive(search, shape_store, 3)
        if shape_store.best().board.raw == raw:
            return
    pytest.fail(f"it ended at {shape_store.best().board.raw}")


@both_methods
def test_the_largest_order_improves(store, method):
    search, shape_store = begin(store, method, 100, batch=1)
    before = shape_store.best().board.raw
    drive(search, shape_store, 2)
    assert shape_store.best().board.raw > before


@both_methods
def test_a_seed_repeats_its_run(method):
    def run():
        with Store(None) as store:
            search, shape_store = begin(store, method, 7)
            return drive(search, shape_store, 10), shape_store.counts()

    assert run() == run()


@pytest.mark.parametrize("ends_first", [0, -1])
def test_an_idle_worker_makes_the_next_starting_boards_and_none_is_lost(store, ends_first):
    search, shape_store = begin(store, "dobrichev", 6, batch=1)
    running = []
    made = 0
    handed_in_later = 0
    for _ in range(80):
        while len(running) < 2 and (task := search.next_task(shape_store.best().board)):
            running.append(task)
        task = running.pop(ends_first)
        boards = search.absorb(task, task()).boards
        for board in boards:
            shape_store.add(verified(board), search.name, 0)
        made += isinstance(task, Starts) and not boards
        handed_in_later += isinstance(task, Ready) and bool(boards)
    assert handed_in_later > 0
    assert made - handed_in_later <= 1


def test_dobrichev_has_only_starts_and_batches_which_grow_when_stuck(store, monkeypatch):
    sizes = []
    reopen = Batches.reopen
    monkeypatch.setattr(
        Batches, "reopen", lambda queue, size: sizes.append(size) or reopen(queue, size)
    )
    done = drive(*begin(store, "dobrichev", 6, batch=1), 80)
    assert {type(task) for task, _ in done} == {Starts, Batch}
    assert sizes[:3] == [2, 4, 8]


def test_a_reopened_climb_takes_old_boards_from_two_below_the_best(store):
    queue = stocked(store, 8, 30, size=4)
    counts = store.counts(hexagon(8))
    queue.reopen(50)
    scores = {task.boards[0].raw for task in iter(lambda: queue.next_task(0), None)}
    assert scores == {score for score in counts if score >= max(counts) - 2}
    assert len(scores) > 1


def test_a_climb_never_goes_back_to_a_lower_score(store):
    search, shape_store = begin(store, "dobrichev", 9)
    first, *rest = [task for task, _ in drive(search, shape_store, 15)]
    assert isinstance(first, Starts)
    climb = takewhile(lambda task: isinstance(task, Batch), rest)
    scores = [task.boards[0].raw for task in climb]
    assert scores == sorted(scores)
    assert scores[0] < scores[-1]


def test_batches_take_the_lowest_score_with_too_few_boards_above_it(store):
    task = stocked(store, 8, 30, size=10).next_task(0)
    counts = store.counts(hexagon(8))
    (score,) = {board.raw for board in task.boards}
    above = sum(count for other, count in counts.items() if other > score)
    assert above < 10 <= above + counts[score]
    assert task.wanted == 10 - above


@both_methods
def test_no_board_gets_a_technique_twice_even_after_a_resume(store, method):
    done = []
    for _ in range(2):
        done += drive(*begin(store, method, 6, 20, ["plain", "stirred"]), 20)
    batched = [(task, outcome) for task, outcome in done if isinstance(task, Batch)]
    tried = [
        (board, task.tag) for task, outcome in batched for board in task.boards[: outcome.done]
    ]
    assert len(set(tried)) == len(tried) > 10
    assert sum(store.tag_counts(hexagon(6)).values()) == len(tried)
    assert sum(task.count for task, _ in done if isinstance(task, Starts)) in (0, 20)


def test_running_boards_are_not_handed_out_twice_and_killed_ones_come_back(store):
    queue = stocked(store, 6, 5, size=50)

    def all_batches():
        return list(iter(lambda: queue.next_task(0), None))

    def pairs(found):
        return [(board, task.tag) for task in found for board in task.boards]

    running = all_batches()
    assert len(set(pairs(running))) == len(pairs(running)) == 2 * len(store.boards(hexagon(6)))
    for task in running:
        queue.absorb(task, None)
    assert set(pairs(all_batches())) == set(pairs(running))


@both_methods
def test_a_board_from_elsewhere_is_worked_on(store, method):
    search, shape_store = begin(store, method, 16)
    drive(search, shape_store, 1)
    given = shape_store.best().board
    for seed in range(3):
        (given,) = Windows(given, seed)().boards
    assert shape_store.add(given, "given", 0)
    handed = [search.next_task(given) for _ in range(30)]
    assert next(task for task in handed if isinstance(task, Batch)).boards[0].raw >= given.raw - 1
    assert {task.board for task in handed if isinstance(task, Windows)} <= {given}


@both_methods
def test_every_gain_is_credited_to_a_technique_and_described(store, method):
    search, shape_store = begin(store, method, 9)
    drive(search, shape_store, 12)
    gains = read_ledger(shape_store).gains
    assert list(gains) == [step.score for step in shape_store.improvements()[1:]]
    best = shape_store.best().board.raw
    assert f"boards {shape_store.counts()[best]} at {best}" in search.describe()
    assert f"(last {gains[best]})" in search.describe()


@pytest.mark.parametrize(
    ("key", "notes"),
    [
        ("batch", {"earlier": [3]}),
        ("batch", {"size": "many"}),
        ("ledger", {"gains": {"best": "plain"}}),
        ("ledger", {"cycles": {"plain": None}}),
    ],
)
def test_damaged_records_are_reported(store, key, notes):
    store.for_shape(hexagon(3)).remember(f"drag:1:{key}", notes)
    with pytest.raises(InputError, match="damaged"):
        drive(*begin(store, "dobrichev", 3), 1)


def test_the_race_promotes_its_best_and_survives_kills_and_resumes():
    shape, rng = hexagon(8), np.random.default_rng(0)
    first = SuccessiveHalving(shape, None, rng)
    task = first.next_task(0)
    runners, outcome = task()
    first.absorb(task, runners)
    promoted = first.next_task(1).runners[0]
    assert (promoted.round, promoted.best.raw) == (1, max(b.raw for b in outcome.boards))
    resumed = SuccessiveHalving(shape, json.loads(json.dumps(first.notes)), rng)
    task = resumed.next_task(2)
    assert task.runners[0] == promoted
    resumed.absorb(task, None)
    assert resumed.next_task(3).runners[0] == promoted


@pytest.mark.parametrize("notes", [7, {}, {"best": 1, "rounds": [[3, ["7" * 19]]], "runners": []}])
def test_damaged_notes_start_a_new_race(notes):
    race = SuccessiveHalving(hexagon(3), notes, np.random.default_rng(0))
    assert {(runner.round, runner.board) for runner in race.next_task(0).runners} == {(0, None)}


def test_the_race_prefers_the_lattice_that_did_best_and_later_explores_all():
    notes = {"best": 0, "rounds": [], "runners": [], "lattices": [[90], [91], [110], [92]]}
    race = SuccessiveHalving(hexagon(5), notes, np.random.default_rng(0))
    runners = [runner for seed in range(40) for runner in race.next_task(seed).runners]
    assert not any(runner.explores for runner in runners[:20])
    assert {runner.lattice for runner in runners if not runner.explores} == {2}
    assert {runner.lattice for runner in runners if runner.explores} == {0, 1, 2, 3}


def test_every_runner_explores_once_first_walks_keep_reaching_the_best_score():
    notes = {"best": 99, "rounds": [], "runners": [], "lattices": [[99, 99, 99], [91], [90], [92]]}
    race = SuccessiveHalving(hexagon(5), notes, np.random.default_rng(0))
    assert all(runner.explores for runner in race.next_task(0).runners)


@pytest.mark.parametrize("batch", [0, batches.MAX_BATCH + 1])
def test_a_batch_out_of_range_is_refused(store, batch):
    with pytest.raises(InputError, match="1 to 100,000"):
        begin(store, "dobrichev", 3, batch=batch)


def test_drifting_takes_a_board_further_than_one_round_of_its_roots():
    start = drag.starting_boards(hexagon(12), np.random.default_rng(0), 5, triangles=True)[0]
    drifting = drag.TECHNIQUES["drifting"]
    gains = []
    for technique in (replace(drifting, drift=0), drifting):
        boards = Batch((start,), "tag", technique, 1, True, 0)().boards
        assert all(verified(board).raw >= start.raw for board in boards)
        gains.append(max(board.raw for board in boards) - start.raw)
    assert gains[1] >= gains[0] + 3
