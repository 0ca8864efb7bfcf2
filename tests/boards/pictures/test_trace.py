from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageColor

from symfold import InputError, draw_trace, hexagon
from symfold.boards import drag
from symfold.drawing import colours


@pytest.fixture(scope="module")
def trace():
    board = drag.starting_boards(hexagon(5), np.random.default_rng(0), 1)[0]
    return drag.trace(board, drag.roots(board)[3])


def test_each_step_has_a_captioned_panel(trace, tmp_path):
    draw_trace(trace, tmp_path / "cycle.svg")
    texts = list(ElementTree.parse(tmp_path / "cycle.svg").getroot().itertext())
    for number, step in enumerate(trace.steps, 1):
        assert f"{number}. {step.caption}" in texts


def test_exchanged_cells_are_marked(trace, tmp_path):
    draw_trace(trace, tmp_path / "cycle.png")
    with Image.open(tmp_path / "cycle.png").convert("RGB") as image:
        seen = {colour for count, colour in image.getcolors(2**24) if count > 100}
    assert ImageColor.getrgb(colours.LIGHT_BLUE) in seen


def test_another_suffix_is_refused(trace, tmp_path):
    with pytest.raises(InputError, match="must end in"):
        draw_trace(trace, tmp_path / "cycle.gif")
