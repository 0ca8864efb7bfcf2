"""Shapes, boards and partial boards as text, in and out.

A file's kind is decided first, by `drafts` for boards and by `shape_files` for shapes. Each kind
then has its own grammar. For boards, `lists` and `lines` find the rows, `cut` parts them into
boards, `skipped` accounts for every other line, and `reader` gives the cells their values.
"""

from symfold.boards.formats.header import parse_weights
from symfold.boards.formats.reader import parse_boards, parse_marks, read_boards, read_marks
from symfold.boards.formats.shape_files import ShapeFormat
from symfold.boards.formats.spec import parse_shape, parse_shapes
from symfold.boards.formats.writer import format_boards

__all__ = [
    "ShapeFormat",
    "format_boards",
    "parse_boards",
    "parse_marks",
    "parse_shape",
    "parse_shapes",
    "parse_weights",
    "read_boards",
    "read_marks",
]
