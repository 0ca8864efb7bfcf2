"""Shapes, boards and partial boards as text, in and out.

The kind of file is decided first: by `drafts` for boards, and by `shape_files` for shapes.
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
