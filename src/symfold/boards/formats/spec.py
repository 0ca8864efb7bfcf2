"""SHAPE on the command line: a grid's name, a range of sizes, or the path of a file."""

import os
import re
from collections.abc import Callable

from symfold.boards.formats.header import KINDS, parse_grid
from symfold.boards.formats.shape_files import FORMATS, ShapeFormat, read_shape_file
from symfold.boards.model.shape import Shape
from symfold.text.decode import read_text, source_name, tidy
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.notices import OnWarning
from symfold.text.plural import counted

MAX_IN_RANGE = 1_000

_RANGE = re.compile(r"((?:[a-z]+:)?(?:[0-9]+x)?)([0-9]{1,9}) ?(?:-|\.\.) ?([0-9]{1,9})(x[0-9]+)?")
_FORMS = "hex:12, square:6, square:5x6, triangle:7, king:4, or the path of a mask or graph file"


def parse_shape(
    spec: str | os.PathLike[str],
    *,
    format: ShapeFormat | None = None,
    header: bool | None = None,
    on_warning: OnWarning | None = None,
    on_read: Callable[[str], object] | None = None,
) -> Shape:
    """The shape that a name or a file describes.

    Args:
        spec: `hex:12`, `12`, `square:5x6`, `king:4`, `triangle:7`, or the path of a mask or graph.
        format: The file's format, where its content and suffix do not settle it.
        header: Whether the first line of an edge list holds column names, where that is not plain.
        on_warning: Told of what was dropped, such as a repeated edge. The default is `warnings`.
        on_read: Given one line on what was read from a file: its format, nodes and edges.

    Returns:
        The shape.

    Raises:
        InputError: `spec` names no shape, or its file is damaged, ambiguous or past a limit.
    """
    if format is not None and format not in FORMATS:
        raise InputError(f"unknown format {quoted(format)}; choose from {', '.join(FORMATS)}")
    if isinstance(spec, str):
        name = tidy(spec).strip().lower()
        if grid := parse_grid(name):
            return grid
        if spec != "-" and not os.path.exists(spec):
            raise InputError(_why_no_shape(spec, name))
    source = source_name(spec)
    try:
        title, shape, notices = read_shape_file(read_text(spec), source, format, header)
    except InputError as error:
        raise InputError(error.cause, source, error.line) from None
    if on_read is not None:
        nodes = counted(shape.size, "node")
        if shape.kind != "graph":
            nodes = f"{shape.title}, {counted(shape.size, 'cell')}"
        on_read(f"{source}: read as {title}: {nodes}, {counted(len(shape.edges), 'edge')}")
    notices.deliver(source, on_warning)
    return shape


def parse_shapes(
    spec: str,
    *,
    format: ShapeFormat | None = None,
    header: bool | None = None,
    on_warning: OnWarning | None = None,
    on_read: Callable[[str], object] | None = None,
) -> list[Shape]:
    """The shapes that a name, a file or a range of sizes describes.

    Args:
        spec: As for `parse_shape`, or a range such as `square:1-10` or `square:3x1-8`.
        format, header, on_warning, on_read: As for `parse_shape`.

    Returns:
        One shape, or one for each size in the range.

    Raises:
        InputError: The range is empty or too long, or as for `parse_shape`.
    """
    found = _RANGE.fullmatch(tidy(spec).strip().lower())
    if not found or os.path.exists(spec):
        return [
            parse_shape(spec, format=format, header=header, on_warning=on_warning, on_read=on_read)
        ]
    sizes = range(int(found[2]), int(found[3]) + 1)
    if not 1 <= len(sizes) <= MAX_IN_RANGE:
        raise InputError(f"{quoted(spec)}: a range runs upwards, to {MAX_IN_RANGE:,} sizes at most")
    return [parse_shape(f"{found[1]}{size}{found[4] or ''}") for size in sizes]


def _why_no_shape(spec: str, name: str) -> str:
    if _RANGE.fullmatch(name):
        return f"{quoted(spec)} is a range, where one shape is needed"
    kind = name.partition(":")[0]
    if kind in KINDS or re.fullmatch(r"[-+0-9.]+", name):
        example = f"{KINDS.get(kind, 'hex')}:6"
        return f"{quoted(spec)}: a size is a whole number of 1 or more, as in {example}"
    return f"{quoted(spec, 200)} is neither a shape nor a file; give {_FORMS}"
