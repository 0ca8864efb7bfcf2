import re
from dataclasses import replace

import pytest
from transport.samples import random_puzzle

from symfold.text.errors import InputError
from symfold.transport import (
    Custom,
    Item,
    Layout,
    Pair,
    Puzzle,
    builtin_puzzle,
    parse_layout,
    parse_puzzle,
    puzzle_text,
    read_puzzle,
    solve_crossing,
    solve_elevator,
    write_puzzle,
)
from symfold.transport.formats.catalogue import builtin_names

FORMATS = ["txt", "toml", "json"]
LAYOUTS = [
    Layout.from_floors([(2, 1), (3, 1)]),
    Layout.from_floors([(2, 2), (1, None), (None, 3)], floors=3, capacity=1, elevator=2),
    Layout([Pair("argon", 6, 6), Pair("H", 1, 2), Pair("ELE", 1, 1)], floors=16, capacity=5),
    Layout.from_floors([(1, 2)], floors=2),
]


def ignore(message):
    pass


@pytest.mark.parametrize("format", FORMATS)
def test_layouts_read_back(format):
    for layout in LAYOUTS:
        assert parse_layout(puzzle_text(layout, format), on_warning=ignore) == layout


@pytest.mark.parametrize("format", FORMATS)
def test_puzzles_read_back(format):
    puzzles = [*map(builtin_puzzle, builtin_names()), *map(random_puzzle, range(40))]
    puzzles.append(
        Puzzle([Item('a "b", and c.', goal="any", aliases=["x"]), Item("狼")], capacity=1)
    )
    for puzzle in puzzles:
        if any(isinstance(rule, Custom) for rule in puzzle.rules):
            with pytest.raises(InputError, match="is a function"):
                puzzle_text(puzzle, format)
        else:
            assert parse_puzzle(puzzle_text(puzzle, format), on_warning=ignore) == puzzle


def test_a_layouts_toml_is_the_same_crossing_puzzle(tmp_path):
    for layout in LAYOUTS[:2]:
        (path,) = write_puzzle(layout, tmp_path / "layout.toml")
        puzzle = read_puzzle(path, on_warning=ignore)
        assert solve_crossing(puzzle).steps == solve_elevator(layout).steps


def test_a_puzzle_file_with_other_rules_is_no_layout():
    text = puzzle_text(LAYOUTS[0], "toml").replace('"banks"', '"boat"')
    with pytest.raises(InputError, match="symfold crossing"):
        parse_layout(text)


def test_what_would_not_read_back_is_not_written(tmp_path):
    with pytest.raises(InputError, match="read back"):
        write_puzzle(Layout([Pair("two words", 1, 1)]), tmp_path / "layout.txt")
    assert not list(tmp_path.iterdir())


def test_a_sentence_that_is_changed_is_read_or_refused():
    puzzle = builtin_puzzle("wolf-goat-cabbage")
    text = puzzle_text(puzzle)
    assert parse_puzzle(text.replace("room for 2", "room for 3")) == replace(puzzle, capacity=3)
    for changed in (text.replace("for 2", "for 2 by day"), text + "The goat can swim."):
        with pytest.raises(InputError, match=r"line \d+"):
            parse_puzzle(changed)


def test_pddl_names_are_plain_and_distinct(tmp_path):
    names = ["a 1", "A 1", "a-1", "(not)", "狼", "1", "left bank"]
    problem, domain = write_puzzle(Puzzle([*map(Item, names)], capacity=2), tmp_path / "p.pddl")
    assert domain.name == "p-domain.pddl"
    items = re.search(r"(.*) - item\n", domain.read_text())[1].split()
    assert len({*items} - {"left-bank", "not"}) == len(names)
    assert all(re.fullmatch(r"[a-z][a-z\d_-]*", item) for item in items)
    assert problem.read_text().count("(load-2 ") == 21
