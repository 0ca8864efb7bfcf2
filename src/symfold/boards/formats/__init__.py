"""Shapes, boards and partial boards as text, in and out.

A board is read in stages: `scan` finds runs of rows in the text, `outline` cuts the runs into
drafts of one board each, `fit` gives each draft its shape, and `reader` gives its cells values.
"""

from symfold.boards.formats.header import parse_weights
from symfold.boards.formats.reader import parse_boards, parse_marks, read_boards, read_marks
from symfold.boards.formats.spec import parse_shape, parse_shapes
from symfold.boards.formats.writer import format_boards

__all__ = [
    "format_boards",
    "parse_boards",
    "parse_marks",
    "parse_shape",
    "parse_shapes",
    "parse_weights",
    "read_boards",
    "read_marks",
]
