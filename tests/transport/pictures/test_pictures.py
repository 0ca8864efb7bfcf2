from xml.etree import ElementTree

from symfold.transport import Item, Layout, Puzzle, parse_layout, solve_crossing, solve_elevator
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
