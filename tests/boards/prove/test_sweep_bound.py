import errno
from dataclasses import replace
from math import inf

import msgspec
import numpy as np
import pytest
from brute_boards import score, valid_boards
from filelock import FileLock
from hypothesis import given, settings
from hypothesis import strategies as st

from symfold import Marks, Store, prove, store_status
from symfold.boards.diagrams.sweep import passes, shelf
from symfold.boards.model.board import Board
from symfold.boards.model.check import verified
from symfold.boards.model.shape import hexagon, king, square, triangle
from symfold.boards.prove import sweep_task
from symfold.boards.prove.folder import ProofFolder
from symfold.boards.prove.search import ProofSearch
from symfold.boards.prove.sweep_bound import PARAMS, SweepBound
from symfold.boards.search.goal import Goal, Terms
from symfold.text.errors import InputError

ANY_SIZE = replace(PARAMS, least_cells=0)


def climb(method, goal, bound, best=None, until=-99, tasks=999):
    """The best score and the bound, once they meet. The notes go through JSON at each step."""
    best = goal.score(Board(goal.shape, [1] * goal.shape.size)) if best is None else best
    while bound > max(best, until) and tasks and (task := method.task(best, bound)):
        tasks -= 1
        outcome = task()
        proved = method.absorb(task, outcome)
        notes = msgspec.json.encode(method.notes)
        method.notes = msgspec.json.decode(notes, type=type(method.notes))
        assert method.casework.is_sound
        if outcome.board:
            assert goal.admits(outcome.board)
            best = max(best, goal.score(verified(outcome.board)))
        if proved is not None:
            bound = min(bound, proved)
    return best, bound


@pytest.mark.parametrize(
    ("shape", "penalty"), [(hexagon(8), 20), (square(10), 9), (triangle(14), 14)]
)
def test_a_sweep_finds_and_proves_the_optimum_by_itself(shape, penalty):
    goal = Goal(shape)
    method = SweepBound(goal, Terms(leading=True))
    assert climb(method, goal, goal.ceiling - penalty + 3) == (goal.ceiling - penalty,) * 2


def test_the_first_layers_alone():
    goal = Goal.through(hexagon(7), 2)
    assert climb(SweepBound(goal, Terms(leading=True)), goal, -12, -30) == (-15, -15)


@settings(max_examples=30)
@given(st.sampled_from([hexagon(2), square(3), triangle(4)]), st.randoms(use_true_random=False))
def test_marks_agree_with_brute_force(shape, random):
    boards = np.array(valid_boards(shape))
    cells = random.sample(range(shape.size), 2)
    values = random.choice(boards.tolist())
    allowed = [{values[cell]} if cell in cells else None for cell in range(shape.size)]
    fitting = boards[(boards[:, cells] == np.array(values)[cells]).all(axis=1)]
    optimum = max(score(shape, board) for board in fitting.tolist())
    goal = Goal(shape, marks=Marks(shape, allowed))
    method = SweepBound(goal, Terms(leading=True), ANY_SIZE)
    assert climb(method, goal, goal.ceiling, -1) == (optimum, optimum)


def test_a_case_that_is_too_wide_is_split_and_more_memory_joins_it_again(tmp_path):
    goal = Goal(hexagon(7))
    terms = Terms(leading=True, memory=2_500_000, folder=tmp_path)
    method = SweepBound(goal, terms)
    assert climb(method, goal, 326, 325, tasks=1) == (325, 326)
    assert method.casework.cases.is_split
    notes = method.notes
    assert climb(method, goal, 326, 325, tasks=40) == (325, 325)
    assert len(method.account()["cases"]) >= 7
    method.notes = notes
    terms.memory = 1 << 30
    assert method.task(325, 326).case == ()


def test_a_cluster_gets_a_case_for_each_worker():
    goal = Goal(hexagon(8))
    terms = Terms(leading=True, workers=6, is_cluster=True)
    method = SweepBound(goal, terms, replace(PARAMS, cluster_work=0))
    tasks = [method.task(442, 443) for _ in range(7)]
    assert [method.absorb(task, task()) for task in tasks] == [None] * 6 + [442]


def test_a_paused_or_killed_sweep_goes_on_from_its_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(passes, "_MOVES_PER_STEP", 10**5)
    monkeypatch.setattr(sweep_task, "_WORK_BETWEEN_SAVES", 10**5)
    method = SweepBound(Goal(hexagon(8)), Terms(leading=True, folder=tmp_path))
    task = method.task(442, 443)
    whole = task().notes.standing
    sliced = replace(task, slice_work=whole.work // 4)
    works = [sliced().notes.standing.work for _ in range(2)]
    assert 0 < works[0] < works[1] < whole.work
    outcome = task()
    assert outcome.notes.standing == whole
    assert outcome.notes.work == whole.work - works[1]
    sliced()
    for file in tmp_path.glob("*/*"):
        file.write_bytes(file.read_bytes() if file.suffix else b"spoilt")
    assert task().notes.standing == whole
    assert not list(tmp_path.glob("*/*"))


def test_a_full_disk_is_one_error_and_loses_no_saved_work(tmp_path, monkeypatch):
    def no_space(folder, arrays):
        raise OSError(errno.ENOSPC, "No space left on device")

    task = SweepBound(Goal(hexagon(7)), Terms(leading=True, folder=tmp_path)).task(325, 326)
    sliced = replace(task, slice_work=1)
    saved = sliced().notes.standing.work
    with monkeypatch.context() as patch:
        patch.setattr(shelf, "_written", no_space)
        with pytest.raises(InputError, match="No space left") as caught:
            sliced()
    assert caught.value.source == str(tmp_path)
    outcome = task()
    assert outcome.bound == 325
    assert outcome.notes.work == outcome.notes.standing.work - saved < outcome.notes.standing.work


def test_a_disk_that_keeps_spoiling_files_is_one_error(tmp_path, monkeypatch):
    checksums = map(str, range(10**6))
    monkeypatch.setattr(shelf, "_checksum", lambda arrays: next(checksums))
    monkeypatch.setattr(sweep_task, "_SHELF_SHARE", 0)
    task = SweepBound(Goal(hexagon(7)), Terms(leading=True, folder=tmp_path)).task(325, 326)
    with pytest.raises(InputError, match="do not read back"):
        task()


def test_a_level_too_wide_to_number_is_split_whatever_the_memory(monkeypatch):
    monkeypatch.setattr(passes, "_MAX_MOVES", 100)
    goal = Goal(hexagon(7))
    method = SweepBound(goal, Terms(leading=True, memory=1 << 40))
    assert climb(method, goal, 326, 325, tasks=1) == (325, 326)
    assert method.casework.cases.is_split


def test_tidying_spares_the_users_folders_and_another_commands_work(tmp_path):
    folder = ProofFolder(tmp_path / "s.db")
    in_use = folder.of(Goal(hexagon(8)))
    users = in_use.with_name("hex-8-evidence")
    in_use.mkdir(parents=True)
    users.mkdir()
    with FileLock(in_use / "case.lock"):
        folder.close()
        assert in_use.exists()
    folder.close()
    assert list(users.parent.iterdir()) == [users]


def test_cases_that_were_refuted_under_another_digest_are_refuted_again():
    goal = Goal(hexagon(7))
    terms = Terms(leading=True, workers=6, is_cluster=True)
    method = SweepBound(goal, terms, replace(PARAMS, cluster_work=0))
    climb(method, goal, 326, 325, tasks=6)
    method.casework.cases = replace(method.casework.cases, digest="another walk")
    assert climb(method, goal, 326, 325, tasks=1) == (325, 326)
    assert len(method.casework.cases.open) == 6


def test_a_shape_too_wide_to_close_gets_a_bound_from_its_band():
    goal = Goal(hexagon(34))
    _, bound = climb(SweepBound(goal, Terms()), goal, goal.ceiling - 70, tasks=1)
    assert 72 <= goal.ceiling - bound <= 115


@pytest.mark.parametrize("shape", [king(12), square(12, 13), square(12).with_rules(max_value=3)])
def test_other_shapes_are_left_to_other_methods(shape):
    assert SweepBound(Goal(shape), Terms(leading=True)).task(0, shape.ceiling) is None


def test_a_finished_proof_leaves_only_the_store(tmp_path):
    store = tmp_path / "s.db"
    assert prove("hex:8", store=store, workers=1).optimal
    assert [path.name for path in tmp_path.iterdir()] == ["s.db"]
    assert store_status(store).shapes[0].proof is None


def test_a_leap_waits_for_the_hunt_in_only_one_run(monkeypatch):
    monkeypatch.setattr(SweepBound, "hunt_wanted", lambda *_: 100.0)
    shape = hexagon(8)
    best = Board(shape, [1] * shape.size)
    with Store() as store:
        first = ProofSearch(Goal(shape), store.for_shape(shape), leading=True)
        while first.is_cheap:
            task = first.next_task(best)
            first.absorb(task, task())
        assert [first.timely_price(1, best, stood) for stood in (0, 99, 100)] == [inf, inf, 1]
        second = ProofSearch(Goal(shape), store.for_shape(shape), leading=True)
        assert second.timely_price(1, best, stood=0) == 1
        better = Board(shape, [2] + [1] * (shape.size - 1))
        assert second.timely_price(1, better, stood=0) == inf
