import pytest

from symfold import hexagon, is_valid
from symfold.boards.families.family import ANY, Family, Width
from symfold.boards.families.tasks import Survey, WideAttempt

ANYTHING = Family(0, 1, Width(ANY, ANY, ANY, ANY, ANY))


def attempt(order, target):
    shape = hexagon(order)
    cores = Survey(shape, ANYTHING, [], 3, target, 1500, 0)().cores
    return WideAttempt(shape, ANYTHING, cores, [], target, 9, 1, 0, 0, conflicts=10**6)()


@pytest.mark.parametrize("order", [3, 4])  # each has a least penalty of 3
def test_it_finds_the_optimum_and_refutes_anything_better(order):
    found = attempt(order, 3)
    assert (is_valid(found.board), found.board.penalty) == (True, 3)
    assert attempt(order, 2).floor == 3
