from collections import Counter
from dataclasses import dataclass, fields

import numpy as np
import pytest

from symfold import Board, Budget, graph, hexagon, king, prove, prove_layers, solve
from symfold.boards.schedule.arm import Arm
from symfold.boards.schedule.methods import lineup_of
from symfold.boards.schedule.portfolio import Portfolio
from symfold.boards.schedule.shape_run import ShapeRun
from symfold.boards.search.goal import Goal
from symfold.boards.search.params import DEFAULT_PARAMS, ScheduleParams
from symfold.boards.search.protocol import Findings
from symfold.boards.store import Store
from symfold.run.progress import Monitor

CUBE = graph((node, node ^ (1 << bit)) for node in range(64) for bit in range(6))
PAIRS = graph((2 * pair, 2 * pair + 1) for pair in range(200))


@dataclass(eq=False)
class Job:
    name: str
    best: Board
    effort: float = 1.0


class Fruitless:
    name = "fruitless"

    def next_task(self, best):
        return Job(self.name, best)

    def absorb(self, task, result):
        return Findings()

    def is_stale(self, task, best):
        return False


class Lucky(Fruitless):
    """On `PAIRS`, each of its tasks gains one."""

    name = "lucky"

    def absorb(self, task, result):
        values = task.best.values.copy()
        values[2 * task.best.raw] = 2
        return Findings([Board(PAIRS, values)])


class Cheap(Fruitless):
    name = "cheap"
    is_cheap = True

    def absorb(self, task, result):
        self.is_cheap = False
        return Findings()


@pytest.fixture
def portfolio_of():
    with Store() as store:

        def build(shapes, lineup):
            monitor = Monitor(Budget(), None, None)
            ones = [Board(shape, np.ones(shape.size, dtype=int)) for shape in shapes]
            return Portfolio(
                [ShapeRun(Goal(b.shape), lineup, store, monitor, start=b) for b in ones]
            )

        yield build


def one_by_one(portfolio, count):
    tasks = []
    for _ in range(count):
        tasks.append(portfolio.next_task())
        portfolio.absorb(tasks[-1], None)
    return tasks


def test_a_method_that_always_gains_leads_but_starves_no_other(portfolio_of):
    portfolio = portfolio_of([PAIRS], lambda *_: [Arm(Lucky()), Arm(Fruitless())])
    turns = Counter(task.name for task in one_by_one(portfolio, 120))
    assert 15 <= turns["fruitless"] <= 25


def test_the_shape_whose_unit_is_worth_more_points_goes_first(portfolio_of):
    portfolio = portfolio_of([hexagon(20), hexagon(6)], lambda *_: [Arm(Fruitless())])
    orders = [task.best.shape.height for task in one_by_one(portfolio, 10)]
    assert orders[0] == 6
    assert 20 in orders


def test_a_cheap_task_gets_its_turn_whatever_its_handicap_and_wait(portfolio_of):
    arms = [Arm(Fruitless()), Arm(Cheap(), handicap=1e9, wait=99)]
    portfolio = portfolio_of([PAIRS], lambda *_: arms)
    names = [task.name for task in one_by_one(portfolio, 9)]
    assert names.index("cheap") == DEFAULT_PARAMS.bound_wait
    assert names.count("cheap") == 1


def test_only_one_worker_waits_for_the_compiler(portfolio_of):
    arms = [Arm(Lucky(), kernels="lucky"), Arm(Fruitless(), wait=99)]
    portfolio = portfolio_of([PAIRS], lambda *_: arms)
    first, *others = (portfolio.next_task() for _ in range(3))
    assert [task.name for task in (first, *others)] == ["lucky", "fruitless", "fruitless"]
    portfolio.absorb(first, None)
    assert portfolio.next_task().name == "lucky"


def test_a_stand_in_works_only_until_the_kernels_are_loaded(portfolio_of):
    compiled = Arm(Lucky(), handicap=1e9, wait=99, kernels="lucky", has_stand_in=True)
    portfolio = portfolio_of(
        [PAIRS], lambda *_: [compiled, Arm(Fruitless(), stands_in_for="lucky")]
    )
    tasks = [portfolio.next_task() for _ in range(3)]
    assert [task.name for task in tasks] == ["fruitless", "lucky", "fruitless"]
    portfolio.absorb(tasks[1], None)
    assert {task.name for task in one_by_one(portfolio, 5)} == {"lucky"}


@pytest.mark.parametrize("shapes", [[CUBE], [hexagon(30)], [hexagon(n) for n in range(3, 28)]])
def test_there_is_work_for_64_workers(portfolio_of, shapes):
    portfolio = portfolio_of(shapes, lineup_of("auto", shapes))
    assert all(portfolio.next_task() for _ in range(64))


@pytest.mark.parametrize("question", [solve, prove])
def test_one_worker_gets_a_good_board_of_the_cube_first(question):
    assert question(CUBE, budget=Budget(work=3), workers=1).board.raw >= 160


@pytest.mark.parametrize("question", [solve, prove])
def test_the_beam_gets_a_pass_before_annealing_has_given_up(question):
    found = question(king(14), budget=Budget(work=10), workers=1, seed=4)
    assert found.board.raw >= 685  # annealing alone has about 660


def test_every_setting_is_documented():
    assert all(field.name in ScheduleParams.__doc__ for field in fields(ScheduleParams))


def test_a_proof_on_a_small_dense_graph_starts_from_a_good_board():
    cube = graph((node, node ^ (1 << bit)) for node in range(32) for bit in range(5))
    assert prove(cube, budget=Budget(work=1), workers=1).board.sum >= 98


def test_a_proof_of_the_first_layers_starts_from_a_good_board():
    assert prove_layers(hexagon(27), 2, budget=Budget(work=1), workers=1).penalty <= 90
