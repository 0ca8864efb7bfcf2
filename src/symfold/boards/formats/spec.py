"""SHAPE on the command line: a grid's name, a range of sizes, or the path of a file."""

import os
import re

from symfold.boards.formats.graphs import parse_graph
from symfold.boards.formats.header import KINDS, parse_grid
from symfold.boards.formats.masks import parse_mask
from symfold.boards.model.shape import Shape
from symfold.text.decode import read_text, source_name, tidy
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.notices import Notices, OnWarning

MAX_IN_RANGE = 1_000

_RANGE = re.compile(r"((?:[a-z]+:)?(?:[0-9]+x)?)([0-9]{1,9}) ?(?:-|\.\.) ?([0-9]{1,9})(x[0-9]+)?")
_FORMS = "hex:12, square:6, square:5x6, triangle:7, king:4, or the path of a mask or graph file"


def parse_shape(spec: str | os.PathLike[str], *, on_warning: OnWarning | None = None) -> Shape:
    """`hex:12`, `12`, `square:5x6`, `king:4`, `triangle:7`, or the path of a mask or graph file."""
    if isinstance(spec, str):
        name = tidy(spec).strip().lower()
        if grid := parse_grid(name):
            return grid
        if spec != "-" and not os.path.exists(spec):
            raise InputError(_why_no_shape(spec, name))
    text, notices = tidy(read_text(spec)), Notices()
    try:
        shape = parse_mask(text, notices) or parse_graph(text, os.fspath(spec), notices)
    except InputError as error:
        raise InputError(error.cause, source_name(spec), error.line) from None
    notices.deliver(source_name(spec), on_warning)
    return shape


def parse_shapes(spec: str, *, on_warning: OnWarning | None = None) -> list[Shape]:
    """One shape, or one for each size in a range such as `square:1-10` or `square:3x1-8`."""
    found = _RANGE.fullmatch(tidy(spec).strip().lower())
    if not found or os.path.exists(spec):
        return [parse_shape(spec, on_warning=on_warning)]
    sizes = range(int(found[2]), int(found[3]) + 1)
    if not 1 <= len(sizes) <= MAX_IN_RANGE:
        raise InputError(
            f"{quoted(spec)}: a range runs upwards, over {MAX_IN_RANGE:,} sizes at most"
        )
    return [parse_shape(f"{found[1]}{size}{found[4] or ''}") for size in sizes]


def _why_no_shape(spec: str, name: str) -> str:
    if _RANGE.fullmatch(name):
        return f"{quoted(spec)} is a range, where one shape is needed"
    kind = name.partition(":")[0]
    if kind in KINDS or re.fullmatch(r"[-+0-9.]+", name):
        example = f"{KINDS.get(kind, 'hex')}:6"
        return f"{quoted(spec)}: a size is a whole number of 1 or more, as in {example}"
    return f"{quoted(spec, 200)} is neither a shape nor a file; give {_FORMS}"
