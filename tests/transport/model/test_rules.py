import pytest

from symfold.text.errors import InputError
from symfold.transport import Item, NeverOutnumbered, NeverOutweighed, Plan, Puzzle, Trip

WEIGHTS = {"a": 3, "b": 1, "x": 2, "y": 1}


@pytest.mark.parametrize(
    ("sort", "margin", "present", "breach"),
    [
        (NeverOutnumbered, 0, "axy", "x, y outnumber a"),
        (NeverOutnumbered, 1, "ax", "the lead of a over x is less than 1"),
        (NeverOutnumbered, 1, "abx", None),
        (NeverOutnumbered, 2, "a", None),
        (NeverOutnumbered, 2, "xy", None),
        (NeverOutnumbered, -1, "axy", None),
        (NeverOutweighed, 0, "bx", "x outweighs b"),
        (NeverOutweighed, 1, "ax", None),
        (NeverOutweighed, 1.5, "ax", "the lead of a over x is less than 1.5"),
    ],
)
def test_a_margin_holds_where_both_sides_are(sort, margin, present, breach):
    assert sort(["a", "b"], ["x", "y"], margin=margin).breach(set(present), WEIGHTS) == breach


def test_a_margin_in_items_is_whole():
    with pytest.raises(InputError, match="whole number"):
        NeverOutnumbered("a", "x", margin=0.5)


def test_an_item_may_end_anywhere_unless_a_place_is_called_so():
    items = [Item("a"), Item("b", goal="any")]
    for last, is_valid in (("there", True), ("any", False)):
        puzzle = Puzzle(items, capacity=1, places=["here", last])
        assert (Plan(puzzle, (Trip("here", last, ("a",)),)).fault() is None) == is_valid
