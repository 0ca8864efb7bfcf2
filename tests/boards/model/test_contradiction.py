import pytest

from symfold import Marks, graph
from symfold.boards.model.contradiction import find_contradiction

CLIQUE = graph((first, second) for first in range(7) for second in range(first))


@pytest.mark.parametrize(
    ("around", "reason"),
    [
        ("1 2 3 4 5 1", "a 6 beside it, and no neighbour can be one"),
        ("1 2 3 4 1 1", "5 and 6 beside it, and no neighbour can hold them"),
        ("12 3 3 4 4 4", "1, 2, 5 and 6 beside it, and too few neighbours can hold them"),
    ],
)
def test_the_reason_names_every_value_that_may_be_missing(around, reason):
    allowed = tuple(frozenset(map(int, digits)) for digits in f"7 {around}".split())
    assert find_contradiction(Marks(CLIQUE, allowed)) == (0, f"a 7 needs {reason}")
