import pytest

from symfold.run.budget import Budget, parse_duration, parse_memory
from symfold.text.errors import InputError


def test_durations_and_sizes_are_read_with_their_units():
    assert [parse_duration(t) for t in ("90", "90s", "5m", "2h", "1.5 M")] == [
        90,
        90,
        300,
        7200,
        90,
    ]
    assert [parse_memory(t) for t in ("500M", "4GiB")] == [500 << 20, 4 << 30]


@pytest.mark.parametrize("text", ["", "0", "-1", "nan", "inf", "5x", "1,5m", "9" * 400])
def test_other_durations_are_refused(text):
    with pytest.raises(InputError, match="is not a time"):
        parse_duration(text)


@pytest.mark.parametrize("limit", [{"seconds": 0}, {"seconds": float("nan")}, {"work": -1}])
def test_a_budget_must_be_positive(limit):
    with pytest.raises(InputError):
        Budget(**limit)
