"""Boards as SVG, as PNG and as a page to edit them in, and plots of a search's progress.

A view (`views`) says what to bring out, `panel` makes that a figure, and `symfold.drawing`
paints it.
"""

from symfold.boards.pictures.files import SUFFIXES, Boards, as_svg, draw, listed_boards
from symfold.boards.pictures.views import VIEWS, View

__all__ = [
    "SUFFIXES",
    "VIEWS",
    "Boards",
    "View",
    "as_svg",
    "draw",
    "listed_boards",
]
