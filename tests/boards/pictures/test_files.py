from dataclasses import replace
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from PIL import Image, ImageColor

from symfold.boards.model.patterns import repaired
from symfold.boards.model.shape import graph, hexagon, king, square, triangle
from symfold.boards.pictures import VIEWS, as_svg, draw, layout
from symfold.drawing import colours

NAMES = ["<script>", "[red]", "a&b"]
GRIDS = [hexagon(1), hexagon(3), triangle(4), replace(square(3, 4), blocked=frozenset({5}))]
SHAPES = [
    *GRIDS,
    *(shape.with_rules(wrap=True) for shape in (king(4), hexagon(3), square(1, 3))),
    graph([], ["alone"]),
    graph([NAMES[:2]], NAMES),
    graph((node, node // 2) for node in range(400)),
]


def filled(shape):
    return repaired(shape, [1] * shape.size)


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall(".//{*}text")]


@pytest.mark.parametrize("shape", SHAPES, ids=repr)
def test_every_view_shows_every_value(shape):
    board = filled(shape)
    first = shape.nodes[0] if shape.nodes else "1,1"
    for view in VIEWS:
        svg = as_svg(board, view=view, cell=first if view == "dependents" else None)
        assert sorted(int(text) for text in texts(svg) if text.isdigit()) == sorted(board.values)
        assert "nan" not in svg


@pytest.mark.parametrize("shape", SHAPES, ids=repr)
def test_no_cells_overlap_and_a_grid_s_neighbours_touch(shape):
    centres = layout.centres(shape)
    gaps = np.linalg.norm(centres[:, None] - centres, axis=2) + 9 * np.eye(shape.size)
    assert gaps.min() > 0.999
    if shape in GRIDS:
        assert np.argwhere(np.triu(gaps < 1.001)).tolist() == shape.edges.tolist()


@pytest.mark.parametrize(
    "network",
    [nx.petersen_graph(), nx.complete_graph(7), nx.hypercube_graph(4), nx.dodecahedral_graph()],
    ids=str,
)
def test_no_edge_runs_through_another_node(network):
    shape = graph(network.edges)
    centres = layout.centres(shape)
    for edge in shape.edges:
        line = np.linspace(*centres[edge], 200)
        others = np.delete(centres, edge, axis=0)
        assert np.linalg.norm(line[:, None] - others, axis=2).min() > 0.55


def test_names_stay_text_in_jupyter():
    assert set(NAMES) <= set(texts(filled(graph([NAMES[:2]], NAMES))._repr_svg_()))


def test_a_png_has_the_colour_of_each_value(tmp_path):
    boards = [filled(shape) for shape in SHAPES[:-1]]
    draw(boards, tmp_path / "sheet.png")
    with Image.open(tmp_path / "sheet.png").convert("RGB") as image:
        seen = {colour for count, colour in image.getcolors(2**24) if count > 100}
    values = {value for board in boards for value in board.values.tolist()}
    assert {ImageColor.getrgb(colours.of_value(value)) for value in values} <= seen


def test_a_contact_sheet_heads_each_board(tmp_path):
    draw(map(filled, GRIDS), tmp_path / "sheet.svg")
    headings = [text for text in texts((tmp_path / "sheet.svg").read_bytes()) if "sum" in text]
    assert [text.partition(": ")[0] for text in headings] == [shape.title for shape in GRIDS]


def test_values_differ_in_lightness_alone():
    greys = [ImageColor.getcolor(colours.of_value(value), "L") for value in range(2, 8)]
    assert np.diff(greys).max() < -20
