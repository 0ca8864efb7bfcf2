import pytest

from symfold.boards.pictures.progress import History, plot_progress
from symfold.text.errors import InputError


def plotted(histories, folder):
    plot_progress(histories, folder / "p.svg")
    return (folder / "p.svg").read_text(encoding="utf-8")


def test_a_few_shapes_get_a_panel_each_with_the_record_and_the_points(tmp_path):
    svg = plotted([History("hex:3", [(1, 38), (2, 39)], 39), History("$a&b^", [(0, 5)])], tmp_path)
    for text in ("hex:3: 39", "$a&amp;b^: 5", "best known: 39", "total of points"):
        assert text in svg
    assert svg.count("seconds of search") == 1


def test_many_shapes_share_a_panel(tmp_path):
    histories = [History(f"hex:{n}", [(0, n), (50 * n, 2 * n)], 2 * n + 1) for n in range(3, 8)]
    svg = plotted(histories, tmp_path)
    for text in ("hex:7", "below the best known", "best known: 5"):
        assert text in svg
    assert svg.count("seconds of search") == 1


def test_nothing_to_plot_is_refused(tmp_path):
    with pytest.raises(InputError, match="not 0"):
        plotted([], tmp_path)
