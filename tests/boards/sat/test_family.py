import numpy as np
import pytest

from symfold.boards.check import verified
from symfold.boards.patterns import cosets, first_board
from symfold.boards.sat.family import Family, width_at
from symfold.boards.sat.family_search import FamilySearch
from symfold.boards.sat.family_tasks import Attempt, Survey
from symfold.boards.sat.ideal_search import IdealSearch
from symfold.boards.shape import hexagon
from symfold.boards.store import Store


@pytest.fixture
def store():
    with Store() as store:
        yield store


def work(search, best, most):
    """Run a search in this process. Returns its best board and its tasks."""
    tasks = []
    while len(tasks) < most and (task := search.next_task(best)):
        tasks.append(task)
        findings = search.absorb(task, task())
        assert findings.bound is None  # what holds in a family is no bound on the shape
        best = max([best, *map(verified, findings.boards)], key=lambda board: board.raw)
    return best, tasks


def test_a_familys_board_keeps_its_lattice_and_its_target():
    shape, family = hexagon(11), Family(0, 1, width_at(0))
    cores, bound = Survey(shape, family, [], 2, 99, 2000, 0)()
    board = Attempt(shape, family, cores, 4, 28, 10**6, 0, 0)().board
    assert bound <= verified(board).penalty == 28
    inside = shape.rings > 1
    assert np.array_equal(board.values[inside] == 1, cosets(shape)[inside] == 0)
    assert Attempt(shape, family, cores, 4, 27, 10**6, 0, 0)() == (None, True)


def test_the_schedule_finds_a_record_unaided(store):
    shape, rng = hexagon(12), np.random.default_rng(0)
    best, _ = work(FamilySearch(shape, store.shelf(shape), rng), first_board(shape, rng), 16)
    assert best.raw == 1090


def test_a_second_search_repeats_no_survey_and_widens(store):
    shape, rng = hexagon(9), np.random.default_rng(0)
    best, first = work(FamilySearch(shape, store.shelf(shape), rng), first_board(shape, rng), 9)
    _, second = work(FamilySearch(shape, store.shelf(shape), rng), best, 6)
    surveys = [(t.family, t.layers) for t in first + second if isinstance(t, Survey)]
    assert len(set(surveys)) == len(surveys)
    assert any(task.family.width != width_at(0) for task in second)


def test_the_widening_ends_in_no_assumption():
    assert any(width_at(step).corner >= 27 for step in range(4 * 27))


def test_an_ideal_pattern_loses_about_five_per_order(store):
    shape, rng = hexagon(30), np.random.default_rng(0)
    best, tasks = work(IdealSearch(shape, store.shelf(shape), rng), first_board(shape, rng), 5)
    assert best.penalty < 5 * 30
    assert IdealSearch(shape, store.shelf(shape), rng).next_task(best) not in tasks
