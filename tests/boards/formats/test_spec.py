from dataclasses import replace

import pytest

from symfold.boards.formats import parse_shape, parse_shapes
from symfold.boards.model.shape import graph, hexagon, king, square, triangle
from symfold.text.errors import InputError

PATH = graph([(1, 2), (2, 3), (3, 4)])
RING = replace(square(3), blocked=frozenset({4}))


@pytest.fixture
def shape_in(tmp_path):
    def read(text, name="shape.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        warnings = []
        return parse_shape(str(tmp_path / name), on_warning=warnings.append), " ".join(warnings)

    return read


def test_names_and_ranges():
    names = ["12", "HEX:12", "square:5x6", " square: 5\xd76", "king:4", "triangle:7"]
    shapes = [hexagon(12), hexagon(12), square(5, 6), square(5, 6), king(4), triangle(7)]
    assert list(map(parse_shape, names)) == shapes
    assert parse_shapes("square:1\u20133") == [square(1), square(2), square(3)]
    assert parse_shapes("king:2x3-4") == [king(2, 3), king(2, 4)]
    assert parse_shapes("3-4") == [hexagon(3), hexagon(4)]
    assert parse_shapes("3") == [hexagon(3)]


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("hex:0", "1 or more"),
        ("hex:-3", "whole number"),
        ("hex:3x4", "one size"),
        ("square:501", "250,000"),
        ("cube:3", "neither a shape nor a file"),
        ("square:5-2", "upwards"),
        ("1-999999", "1,000 sizes"),
    ],
)
def test_bad_names(spec, cause):
    with pytest.raises(InputError, match=cause):
        parse_shapes(spec)


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("...\n.#.\n...", RING),
        ("# a ring of 8 cells\r\n. . .\r\n. X .\r\n. . .\r\n", RING),
        ("My mask\n\nooo\no.o\nooo", RING),
        ("1,1,1\n1,0,1\n1,1,1", RING),
        ("king:3\n...\n.#.\n...", replace(RING, kind="king")),
        ("shape=square:3 wrap\n...\n.#.\n...", replace(RING, wrap=True)),
        (" # .\n. . .\n . #", replace(hexagon(2), blocked=frozenset({0, 6}))),
        ("##\n#.", replace(square(2), blocked=frozenset({0, 1, 2}))),
    ],
)
def test_masks(shape_in, text, shape):
    assert shape_in(text)[0] == shape


@pytest.mark.parametrize(
    "text",
    [
        "1 2\n2 3\n3 4",
        "My graph\n1 2\n2 3\n3 4",
        "#\n# a path\n3\t4\n\n2\t3 # middle\n1\t2\n",
        'Source,Target\n"1","2"\n2,3\n3,4',
        "1 -- 2;\n2 -> 3\n3-4",
        "(1, 2),\n(2, 3),\n(3, 4)",
        "1 2 {'weight': 3}\n2 3 {}\n3 4 {}",
        "c a path\np edge 4 3\ne 1 2\ne 2 3\nE 3 4",
        "4 3\n1 2\n2 3\n3 4",
        "p ds 4 3\n1 2\n2 3\n3 4",
        "shape=graph:4 edges=1-2,2-3,3-4\n(1,2,3,1)",
    ],
)
def test_graphs(shape_in, text):
    assert shape_in(text) == (PATH, "")


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("1 2\n2 2\n2 3\n3 4", "1 self-loop"),
        ("1 2\n2 1\n2 3\n3 4", "1 repeated edge"),
        ("1 2 0.5\n2 3 1\n3 4 2", "no weights"),
        ("Roads from A to B\n1 2\n2 3\n3 4", "title 'Roads from A to B'"),
    ],
)
def test_what_a_graph_loses_is_said(shape_in, text, warning):
    shape, warnings = shape_in(text)
    assert shape == PATH
    assert warning in warnings


@pytest.mark.parametrize("text", ["...\n...\n@@@", "TTT\n...\n...", "...\n...\n\n...\n..."])
def test_a_mask_that_may_have_other_rows_is_refused(shape_in, text):
    with pytest.raises(InputError, match="cannot tell"):
        shape_in(text)


def test_names_and_isolated_nodes(shape_in):
    named = graph([("New York", "<b>"), ("<b>", "Rome")], ["New York", "<b>", "Rome", "Alone"])
    assert shape_in("New York,<b>\n<b>,Rome\nAlone")[0] == named
    assert shape_in("0 1\n1 10\n10 11")[0] == graph([(0, 1), (1, 10), (10, 11)])
    assert shape_in("p edge 3 0")[0] == graph([], [1, 2, 3])


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", None, "empty"),
        ("...\n..\n...", 2, "row 2 has 2 cells"),
        ("...\n...\n.z.", 3, "'z' is neither open"),
        ("##\n##", None, "no mask or graph"),
        ("0 1 1\n1 0 1\n1 1 0", 1, "adjacency matrix"),
        ("torus\n...\n.#.\n...", 1, "a rule or a remark"),
        ("king:2\n..\n..\nking:2\n.#\n..", 4, "second mask"),
        ("1 2\n2 3 4 5", 2, "two ends of an edge"),
        ("p edge 2 1\ne 1 3", 2, "1 to 2"),
        ("p edge 3 2\ne 1 2", 1, "promises 2 edges"),
        ("e 1 2\np edge 2 1", 1, "comes before"),
        ("p edge 999999999 0", 1, "limit of 250,000"),
        ("DQ", 1, "wrong length"),
        ("DQc\nDQc", 2, "second graph"),
    ],
)
def test_malformed_files(shape_in, text, line, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        shape_in(text)
    assert refusal.value.line == line
