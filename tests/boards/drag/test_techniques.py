import runpy
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import symfold
from symfold import Board, Budget, InputError, hexagon
from symfold.boards import drag
from symfold.boards.drag.processor import Processor
from symfold.boards.drag.techniques import tagged

EXAMPLES = Path(__file__).parents[3] / "examples"


def every_root(board):
    return [drag.reduced(board, root) for root in drag.roots(board)]


def start(seed):
    return drag.starting_boards(hexagon(6), np.random.default_rng(seed), 1)[0]


def test_each_choice_gets_its_own_tag():
    mine = drag.Technique(depth=2, shuffles=5)
    choices = ["plain", drag.TECHNIQUES["wide"], mine, every_root]
    assert list(tagged(choices)) == ["plain", "wide", "depth=2 shuffles=5", "every_root"]
    assert tagged({"a": mine, "b": "plain"}) == {"a": mine, "b": drag.TECHNIQUES["plain"]}
    assert tagged("plain") == tagged(["plain", "plain"])


@pytest.mark.parametrize(
    ("techniques", "message"),
    [
        ([], "at least one"),
        (["plane"], "no technique is named"),
        ([3], "not int"),
        ([lambda board: [board]], "needs a tag"),
        ([partial(every_root)], "needs a tag"),
        ({"plain": every_root}, "belongs to another"),
        ({"race": every_root}, "belongs to another"),
        ({1: every_root}, "must be a text"),
    ],
)
def test_bad_choices_are_refused_before_the_search(techniques, message):
    with pytest.raises(InputError, match=message):
        symfold.solve("hex:5", method="dobrichev", techniques=techniques)


def test_other_methods_take_no_techniques():
    with pytest.raises(InputError, match="techniques are for"):
        symfold.contest([5], techniques=["plain"])


@pytest.mark.parametrize("technique", [drag.Technique(), every_root], ids=["built-in", "function"])
@pytest.mark.parametrize("seed", range(2))
def test_a_batch_stores_what_cycle_gives(technique, seed):
    board = start(seed)
    by_cycle = {result for root in drag.roots(board) for result in drag.cycle(board, root)}
    found = Processor(board, technique, 0).process(board, keeps_equal=True)
    assert found
    assert set(found) <= by_cycle | {drag.stored_form(drag.joined(board))}


@pytest.mark.parametrize("name", drag.TECHNIQUES)
def test_every_built_in_technique_gives_stored_forms_that_are_no_worse(name):
    board = start(0)
    processor = Processor(board, drag.TECHNIQUES[name], 0)
    found = processor.process(board, keeps_equal=True)
    assert processor.cycles > 0
    assert all(each.raw >= board.raw and each == drag.stored_form(each) for each in found)


@pytest.mark.parametrize(
    ("made", "message"),
    [
        (None, "return or yield boards"),
        ([7], "must make boards of hex:6"),
        ([Board(hexagon(2), [1] * 7)], "must make boards of hex:6"),
        ([Board(hexagon(6), [5] * 91)], "invalid board"),
    ],
)
def test_a_function_that_makes_no_valid_boards_is_named(made, message):
    def faulty(board):
        return made

    with pytest.raises(InputError, match=f"faulty .*{message}"):
        Processor(start(0), faulty, 0).process(start(0), keeps_equal=False)


def test_the_example_runs_its_own_reduction_on_the_workers(monkeypatch, capsys):
    solve = symfold.solve
    seen = []
    brief = {"budget": Budget(work=6), "workers": 1, "on_progress": seen.append}
    monkeypatch.setattr(symfold, "solve", lambda shape, **options: solve(shape, **options | brief))
    example = EXAMPLES / "own_reduction.py"
    names = runpy.run_path(str(example), run_name="__main__")
    assert len(example.read_text().splitlines()) < 30
    assert list(names["status"].techniques) == ["both_ends", "start"]
    assert names["mine"].tagged > 0
    assert names["mine"].better > 0
    assert "both_ends gained" in capsys.readouterr().out
    assert any("tagged both_ends" in line for each in seen for line in each.details)
