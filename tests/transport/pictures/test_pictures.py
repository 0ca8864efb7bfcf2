from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PIL import Image

from symfold.transport import (
    Item,
    Layout,
    Plan,
    Puzzle,
    Trip,
    builtin_puzzle,
    check_plan,
    parse_layout,
    solve_crossing,
    solve_elevator,
)
from symfold.transport.pictures import storyboard
from symfold.transport.pictures.floors import diagrams

LAYOUT = Layout.from_floors([(2, 1), (3, 1)])


def texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).iter() if node.tag.endswith("text")]


def test_a_storyboard_has_a_panel_for_each_trip():
    result = solve_elevator(LAYOUT)
    shown = texts(result._repr_svg_())
    assert shown[0] == "Elevator (shortest): 11 trips"
    assert {"Start", "1. to floor 2", "11. to floor 4", "p1 generator"} <= set(shown)
    assert texts(LAYOUT._repr_svg_())[0] == "Elevator: the start"


def test_a_storyboard_has_times_and_weights_and_the_shape_of_a_page():
    bridge = solve_crossing(builtin_puzzle("bridge-and-torch"))._repr_svg_()
    assert {"time 10, so far 14", "walker 4 (time 10)"} <= set(texts(bridge))
    heavy = Puzzle([Item("ox", weight=7)], max_weight=9)
    assert "weight 7 of 9" in texts(solve_crossing(heavy)._repr_svg_())
    page = ElementTree.fromstring(solve_elevator(LAYOUT)._repr_svg_())
    assert 0.5 < float(page.get("height")) / float(page.get("width")) < 1.5


def test_the_torch_is_not_a_boat():
    plan = solve_crossing(builtin_puzzle("bridge-and-torch")).plan
    assert "-*-" in plan.describe(places=True)
    by_boat = Plan(replace(plan.puzzle, vehicle_name="boat"), plan.trips)
    assert by_boat._repr_svg_() != plan._repr_svg_()


@pytest.mark.parametrize("trip", [Trip(1, 2, ("p2 microchip",)), Trip(3, 9, ("nobody",))])
def test_a_bad_plan_shows_its_illegal_trip_and_the_reason(trip):
    verdict = check_plan(Plan(LAYOUT, (trip,)))
    shown = texts(verdict._repr_svg_())
    assert f"1. to floor {trip.target}: illegal" in shown
    assert str(verdict.fault) in " ".join(shown)


def test_a_png_is_as_large_as_the_svg(tmp_path):
    plan = solve_crossing(Puzzle([Item("$x$ \u72fc \\")], capacity=1)).plan
    plan.draw(tmp_path / "plan.png")
    page = ElementTree.fromstring(plan._repr_svg_())
    with Image.open(tmp_path / "plan.png") as image:
        assert image.size == (int(page.get("width")), int(page.get("height")))
        assert len(image.getcolors(2**24)) > 50


def test_names_stay_text():
    names = ["<script>", "[red]", "a&b"]
    puzzle = Puzzle(list(map(Item, names)), capacity=2, places=["<i>", '"&'], title="</svg>\x1b")
    svg = solve_crossing(puzzle)._repr_svg_()
    assert {*names, "<i>", '"&'} <= set(texts(svg))
    assert "<script>" not in svg


def test_a_long_storyboard_is_cut_short_and_says_so(monkeypatch):
    monkeypatch.setattr(storyboard, "MAX_TOKENS", 32)
    shown = texts(solve_elevator(LAYOUT)._repr_svg_())
    assert "of which the first 3 are drawn" in " ".join(shown)
    assert not any(text.startswith("4. ") for text in shown)


def test_each_drawn_step_reads_back_as_a_layout_one_trip_nearer():
    steps = [parse_layout("\n".join(rows)) for rows in diagrams(solve_elevator(LAYOUT).plan)]
    assert [solve_elevator(step).steps for step in steps] == list(range(11, -1, -1))
