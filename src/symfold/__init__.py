"""Hexagonal Neighbors boards and transport puzzles, searched up to symmetry.

The names here are the library for boards; `symfold.transport` has that for transport puzzles. Each
is imported when first used, since NumPy alone takes longer to load than an elevator does to solve.
"""

from typing import TYPE_CHECKING

from symfold.run.late import late_names

if TYPE_CHECKING:
    from symfold.boards.board import Board as Board
    from symfold.boards.check import is_valid as is_valid
    from symfold.boards.check import violations as violations
    from symfold.boards.complete import complete as complete
    from symfold.boards.formats import format_boards as format_boards
    from symfold.boards.formats import parse_boards as parse_boards
    from symfold.boards.formats import parse_marks as parse_marks
    from symfold.boards.formats import parse_shape as parse_shape
    from symfold.boards.formats import read_boards as read_boards
    from symfold.boards.penalty import penalty_edges as penalty_edges
    from symfold.boards.pictures import draw as draw
    from symfold.boards.prove import count_optimal as count_optimal
    from symfold.boards.prove import prove as prove
    from symfold.boards.shape import Shape as Shape
    from symfold.boards.shape import graph as graph
    from symfold.boards.shape import hexagon as hexagon
    from symfold.boards.shape import king as king
    from symfold.boards.shape import square as square
    from symfold.boards.shape import triangle as triangle
    from symfold.boards.solve import Progress as Progress
    from symfold.boards.solve import Result as Result
    from symfold.boards.solve import contest as contest
    from symfold.boards.solve import solve as solve
    from symfold.boards.store import Store as Store
    from symfold.boards.symmetry import canonical as canonical
    from symfold.boards.tile import tile as tile
    from symfold.run.budget import Budget as Budget
    from symfold.text.errors import InputError as InputError
else:
    _NAMES = {
        "boards.board": ["Board"],
        "boards.check": ["is_valid", "violations"],
        "boards.complete": ["complete"],
        "boards.formats": [
            "format_boards",
            "parse_boards",
            "parse_marks",
            "parse_shape",
            "read_boards",
        ],
        "boards.penalty": ["penalty_edges"],
        "boards.pictures": ["draw"],
        "boards.prove": ["count_optimal", "prove"],
        "boards.shape": ["Shape", "graph", "hexagon", "king", "square", "triangle"],
        "boards.solve": ["Progress", "Result", "contest", "solve"],
        "boards.store": ["Store"],
        "boards.symmetry": ["canonical"],
        "boards.tile": ["tile"],
        "run.budget": ["Budget"],
        "text.errors": ["InputError"],
    }
    __getattr__, __dir__, __all__ = late_names(__name__, _NAMES)
