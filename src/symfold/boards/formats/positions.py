"""How a cell is named to the user: by row and place in the row, from 1, or as a graph's node."""

import re

import numpy as np

from symfold.boards.model.lattice import Ints
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError
from symfold.text.escape import quoted


def position(shape: Shape, cell: int) -> dict[str, int | str]:
    """The cell as fields of a JSON object."""
    if shape.kind == "graph":
        return {"node": shape.nodes[cell]}
    row, column = shape.places[cell].tolist()
    return {"row": row + 1, "column": column - _first_column(shape, row) + 1}


def cell_name(shape: Shape, cell: int) -> str:
    if shape.kind == "graph":
        return f"node {quoted(shape.nodes[cell])}"
    return "row {row}, cell {column}".format_map(position(shape, cell))


def parse_cell(shape: Shape, name: str) -> int:
    """The cell called `ROW,CELL`, or the node of that name."""
    if shape.kind == "graph":
        if name not in shape.nodes:
            raise InputError(f"the graph has no node {quoted(name)}")
        return shape.nodes.index(name)
    found = re.fullmatch(r"\(?([0-9]{1,9}) *[, ] *([0-9]{1,9})\)?", name.strip())
    if not found:
        raise InputError(f"name a cell by its row and its place in the row, not {quoted(name)}")
    row = int(found[1]) - 1
    place = int(found[2]) - 1
    cells: Ints = np.flatnonzero((shape.places == (row, place + _first_column(shape, row))).all(1))
    if not cells.size:
        raise InputError(f"{shape.title} has no cell {place + 1} in row {row + 1}")
    return int(cells[0])


def _first_column(shape: Shape, row: int) -> int:
    return max(0, row - shape.height + 1) if shape.kind == "hex" else 0
